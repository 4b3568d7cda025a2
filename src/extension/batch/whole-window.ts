// Gives the active editor the whole window, and gives it back. An extension cannot ask which side bars and panels are
// open, but Zen Mode notes that, and restores it.
import * as vscode from 'vscode';

/** It is stored, as Zen Mode outlives a reload. */
const TAKEN = 'layout before presenting';

interface Taken {
  groups: number;
  layout: unknown;
}

const act = (action: string): Thenable<unknown> =>
  vscode.commands.executeCommand(`workbench.action.${action}`);

export async function takeWholeWindow(state: vscode.Memento): Promise<void> {
  const groups = vscode.window.tabGroups.all.length;
  const taken: Taken = { groups, layout: await vscode.commands.executeCommand('vscode.getEditorLayout') };
  await state.update(TAKEN, taken);
  await act('exitZenMode');
  await act('toggleZenMode');
  if (vscode.workspace.getConfiguration('zenMode').get('centerLayout')) await act('toggleCenteredLayout');
  if (groups > 1) await act('maximizeEditorHideSidebar');
}

/** Does nothing unless we have taken it. */
export async function giveWindowBack(state: vscode.Memento): Promise<void> {
  const taken = state.get<Taken>(TAKEN);
  if (!taken) return;
  await act('exitZenMode');
  // A group that closes ends the maximising by itself.
  if (taken.groups > 1 && vscode.window.tabGroups.all.length === taken.groups)
    await vscode.commands.executeCommand('vscode.setEditorLayout', taken.layout);
  await state.update(TAKEN, undefined);
}
