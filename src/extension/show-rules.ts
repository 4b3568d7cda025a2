import * as vscode from 'vscode';
import { pickGame } from './pick/game';

export async function showRules(extensionUri: vscode.Uri): Promise<void> {
  const game = await pickGame('Show Rules');
  await vscode.commands.executeCommand(
    'markdown.showPreviewToSide',
    vscode.Uri.joinPath(extensionUri, 'docs', `${game.id}.md`),
  );
}
