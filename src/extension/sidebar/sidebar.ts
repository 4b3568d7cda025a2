import * as vscode from 'vscode';
import type { Settings } from '../../core/settings';
import { isFolder } from '../../storage/files';
import { reported } from '../notify';
import type { Services } from '../services';
import { botList } from './bots';
import { batchList, matchList } from './history';
import { leagueList } from './leagues';

export function registerSidebar(services: Services): vscode.Disposable {
  const { memory, matches, batches } = services;
  const lists = [botList(services), leagueList(services), batchList(batches), matchList(matches)];
  return vscode.Disposable.from(
    ...lists,
    vscode.commands.registerCommand('showdown.refreshSidebar', () => lists.forEach((list) => list.refresh())),
    vscode.commands.registerCommand('showdown.openGame', ({ file }: { file: vscode.Uri }) =>
      isFolder(file.fsPath)
        ? vscode.commands.executeCommand('revealInExplorer', file)
        : vscode.window.showTextDocument(file),
    ),
    vscode.commands.registerCommand(
      'showdown.openMatch',
      reported((path: string) => matches.show({ path })),
    ),
    vscode.commands.registerCommand(
      'showdown.useSettings',
      ({ game, settings }: { game: string; settings: Settings }) => memory.rememberSettings(game, settings),
    ),
  );
}
