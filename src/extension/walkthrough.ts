// The context keys that tick off the walkthrough's steps.
import * as vscode from 'vscode';
import type { Replay } from '../replay/replay';
import type { Memory } from './memory';
import { offer } from './notify';
import { Progress, type Step } from './walkthrough-steps';

export function reached(step: Step): void {
  void vscode.commands.executeCommand('setContext', `showdown.${step}`, true);
}

/** Returns whether a step is done for the first time. */
function note(memory: Memory, stepsOf: (progress: Progress) => Step[]): boolean {
  const { done = [] } = memory.walkthrough ?? {};
  const progress = new Progress(memory.walkthrough);
  const steps = stepsOf(progress);
  steps.forEach(reached);
  memory.walkthrough = { ...progress.known, done: [...new Set([...done, ...steps])] };
  return steps.some((step) => !done.includes(step));
}

export function noteNewBot(memory: Memory, { fsPath }: vscode.Uri): void {
  note(memory, (progress) => [progress.made(fsPath)]);
}

/** For a match that has just been played, and not for one that is opened. */
export function noteMatch(memory: Memory, replay: Replay): void {
  const isNew = note(memory, (progress) => progress.played(replay));
  // The replay has covered the welcome page, whose tab may not lead back to our walkthrough.
  const hasPage = vscode.window.tabGroups.all.some(({ tabs }) =>
    tabs.some(({ input }) => input === undefined),
  );
  if (isNew && hasPage)
    offer('That is a step of Your First Game Bot done.', {
      'Back to the Tour': () => vscode.commands.executeCommand('showdown.getStarted'),
    });
}

export async function openWalkthrough({ extension }: vscode.ExtensionContext): Promise<void> {
  const open = (): Thenable<unknown> =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extension.id}#firstBot`);
  // On a fresh profile, the first call shows the editor's own walkthrough in place of ours.
  await open();
  await open();
}
