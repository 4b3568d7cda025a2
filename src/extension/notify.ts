import * as vscode from 'vscode';
import { messageOf, UserError } from '../core/result';
import { printable } from '../core/text';

/** A refusal that comes with a way forward: a button, and the command that it runs. */
export class RefusalWithAction extends UserError {
  constructor(
    message: string,
    readonly button: string,
    readonly command: string,
    readonly args: unknown[] = [],
  ) {
    super(message);
  }
}

/** Notifications turn `[text](target)` into a link, and labels turn `$(name)` into an icon. Foreign text gets neither. */
export function inert(text: string): string {
  return printable(text).replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

async function show(error: unknown): Promise<void> {
  if (error instanceof vscode.CancellationError) return;
  if (!(error instanceof UserError)) console.error(error);
  const message = inert(error instanceof UserError ? error.message : `Showdown failed: ${messageOf(error)}`);
  const action = error instanceof RefusalWithAction ? error : undefined;
  // With no button, a notification is cut off after one line, often before the cause.
  const clicked = await vscode.window.showErrorMessage(message, action?.button ?? 'OK');
  if (action && clicked) await vscode.commands.executeCommand(action.command, ...action.args);
}

/** Whatever ends `run` early is shown as one message, unless the user backed out. */
export function reported<Args extends unknown[]>(
  run: (...args: Args) => unknown,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await run(...args);
    } catch (error) {
      void show(error);
    }
  };
}

/** News, with a button for each thing that might follow. Nobody waits for it to be read. */
export function offer(
  message: string,
  actions: Record<string, () => unknown> = { OK: () => undefined },
  tone: 'showInformationMessage' | 'showWarningMessage' = 'showInformationMessage',
): void {
  void vscode.window[tone](inert(message), ...Object.keys(actions)).then(
    reported((clicked) => clicked && actions[clicked]!()),
  );
}

/** The answer to a question. Backing out of one ends the whole command, quietly. */
export async function answered<T>(question: Thenable<T | undefined>): Promise<T> {
  const answer = await question;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}
