// The context keys that tick off the walkthrough's steps.
import * as vscode from 'vscode';
import type { Replay } from '../replay/replay';

type Step = 'made' | 'played' | 'broke' | 'mended' | 'beatBoss';

let broken = false;

export function reached(step: Step): void {
  void vscode.commands.executeCommand('setContext', `showdown.${step}`, true);
}

export function noteMatch({ violations }: Replay): void {
  const faulty = violations.some(({ severity }) => severity === 'error');
  reached('played');
  if (faulty || broken) reached(faulty ? 'broke' : 'mended');
  broken ||= faulty;
}

export async function openWalkthrough({ extension }: vscode.ExtensionContext): Promise<void> {
  const open = (): Thenable<unknown> =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extension.id}#firstBot`);
  // On a fresh profile, the first call shows the editor's own walkthrough in place of ours.
  await open();
  await open();
}
