import * as vscode from 'vscode';
import { pickGame } from './pick/game';

async function showPage(extensionUri: vscode.Uri, name: string, heading = ''): Promise<void> {
  const page = vscode.Uri.joinPath(extensionUri, 'docs', `${name}.md`);
  await vscode.commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: heading }));
}

export async function showRules(extensionUri: vscode.Uri): Promise<void> {
  await showPage(extensionUri, (await pickGame('Show Rules')).id);
}

/** Opens the section on a violation's code. */
export function explainCode(extensionUri: vscode.Uri, code: string): Promise<void> {
  return showPage(extensionUri, 'violations', code);
}
