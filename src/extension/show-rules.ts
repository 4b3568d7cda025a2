import { basename } from 'node:path';
import * as vscode from 'vscode';
import { nameOfGame } from '../core/game';
import { UserError } from '../core/result';
import { BUILTIN_GAMES } from '../games';
import { ReadRules } from '../messages/games';
import type { ListedGame } from '../messages/server';
import { GAME_EXTENSION } from '../storage/game-files';
import { BotPicker, workspaceFolders } from './pick/bots';
import { pickGame } from './pick/game';
import { askLeague } from './pick/settings';
import type { Services } from './services';
import type { StatementPanel } from './statement-panel';

async function preview(page: vscode.Uri): Promise<void> {
  // Each preview would otherwise open beside the one before, in ever narrower columns.
  const earlier = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input, label }) =>
        input instanceof vscode.TabInputWebview &&
        input.viewType.endsWith('markdown.preview') &&
        label.includes(` ${basename(page.path)}`),
    );
  await vscode.window.tabGroups.close(earlier);
  await vscode.commands.executeCommand('markdown.showPreviewToSide', page);
}

export function showPage(extensionUri: vscode.Uri, name: string, heading = ''): Promise<void> {
  return preview(vscode.Uri.joinPath(extensionUri, 'docs', `${name}.md`).with({ fragment: heading }));
}

/** A user's game has its page beside it, under the same name. Failing that, its code is its rules. */
export async function showRules(
  { engine, memory }: Services,
  statements: StatementPanel,
  extensionUri: vscode.Uri,
): Promise<void> {
  // Our own pages must open whatever is wrong with the workspace.
  const games = await new BotPicker(engine, memory).games().catch(() => BUILTIN_GAMES);
  const game = await pickGame<ListedGame>('Show Rules', games);
  if (game.file === undefined) return showPage(extensionUri, game.id);
  const open = async (file: string): Promise<void> => {
    await vscode.window.showTextDocument(vscode.Uri.file(file), { viewColumn: vscode.ViewColumn.Beside });
  };
  if (game.unloaded && GAME_EXTENSION.test(game.file)) return open(game.file);
  const league = await askLeague(game, memory, 'Show Rules');
  const rules = await engine.request(ReadRules, {
    game: nameOfGame(game),
    league,
    cwd: workspaceFolders()[0]!,
  });
  if (rules.html !== undefined) {
    statements.show(rules);
    return;
  }
  if (rules.page === undefined) throw new UserError(`${game.title} has neither a statement nor a README.md.`);
  await (rules.page.endsWith('.md') ? preview(vscode.Uri.file(rules.page)) : open(rules.page));
}

/** Opens the section on a violation's code. */
export function explainCode(extensionUri: vscode.Uri, code: string): Promise<void> {
  return showPage(extensionUri, 'violations', code);
}
