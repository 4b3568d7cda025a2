import * as vscode from 'vscode';
import { pickGame } from './pick/game';

async function showPage(extensionUri: vscode.Uri, name: string, heading = ''): Promise<void> {
  const page = vscode.Uri.joinPath(extensionUri, 'docs', `${name}.md`);
  // Each preview would otherwise open beside the one before, in ever narrower columns.
  const earlier = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input, label }) =>
        input instanceof vscode.TabInputWebview &&
        input.viewType.endsWith('markdown.preview') &&
        label.includes(` ${name}.md`),
    );
  await vscode.window.tabGroups.close(earlier);
  await vscode.commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: heading }));
}

export async function showRules(extensionUri: vscode.Uri): Promise<void> {
  await showPage(extensionUri, (await pickGame('Show Rules')).id);
}

/** Opens the section on a violation's code. */
export function explainCode(extensionUri: vscode.Uri, code: string): Promise<void> {
  return showPage(extensionUri, 'violations', code);
}
