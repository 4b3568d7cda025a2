import * as vscode from 'vscode';
import { SURE_SHARE } from '../core/game';
import { GAMES } from '../games';
import type { Memory } from './memory';

const MAX_CHARACTERS = 500_000;
const PROSE = new Set(['markdown', 'json', 'jsonc', 'log', 'html', 'css', 'yaml']);

/** The file in the active editor, if it reads like a bot. Only its own text is looked at. */
export function activeBotFile(memory: Memory): vscode.Uri | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.scheme !== 'file' || PROSE.has(document.languageId)) return undefined;
  const text = document.getText(
    new vscode.Range(document.positionAt(0), document.positionAt(MAX_CHARACTERS)),
  );
  const played = memory.lastMatch?.bots.some(({ words }) => words[0] === document.uri.fsPath);
  const marked = (id: string): boolean => new RegExp(String.raw`\bshowdown:\s*${id}\b`, 'i').test(text);
  return played || GAMES.some((game) => marked(game.id) || game.recognise(text) >= SURE_SHARE)
    ? document.uri
    : undefined;
}

/** Keeps the context key that shows the play button. */
export function trackActiveBot(memory: Memory): vscode.Disposable {
  const update = (): void => {
    void vscode.commands.executeCommand(
      'setContext',
      'showdown.activeIsBot',
      activeBotFile(memory) !== undefined,
    );
  };
  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidSaveTextDocument(update),
  );
}
