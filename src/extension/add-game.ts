import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { tellSeats } from '../core/game';
import { UserError } from '../core/result';
import { AddGame } from '../messages/games';
import type { Engine } from './engine';
import { answered, offer } from './notify';
import { workspaceFolders } from './pick/bots';
import { pathOnDisk } from './real-files';

const TITLE = 'Add Game';

/** Windows and Linux have no dialog that takes a folder or a file. */
async function pickPlace(home: string): Promise<vscode.Uri> {
  const kinds = [
    {
      label: '$(folder-opened) A Clone of the Game’s Repository…',
      description: 'needs a JDK and Maven',
      isFolder: true,
    },
    { label: '$(file-zip) A JAR of the Game…', description: 'needs a JDK', isFolder: false },
  ];
  const { isFolder } = await answered(
    vscode.window.showQuickPick(kinds, {
      title: TITLE,
      placeHolder: 'Any multiplayer game on CodinGame’s SDK',
    }),
  );
  const kind = isFolder ? { canSelectFolders: true, canSelectFiles: false } : { filters: { JAR: ['jar'] } };
  const options = { title: TITLE, openLabel: 'Add', defaultUri: vscode.Uri.file(dirname(home)), ...kind };
  return (await answered(vscode.window.showOpenDialog(options)))[0]!;
}

export async function addGame(engine: Engine, given: vscode.Uri | undefined): Promise<void> {
  const [folder] = workspaceFolders();
  if (folder === undefined)
    throw new UserError('Open the folder of your bots first: the game is added to its showdown.json.');
  const path = pathOnDisk(given ?? (await pickPlace(folder)));
  const game = await engine.runJob(`Adding ${basename(path)}`, AddGame, { path, folder });
  offer(
    `${game.title}, for ${tellSeats(game)}, is in showdown.json. A bot says that it plays it with the comment "showdown: ${game.id}".`,
    {
      'Show Rules': () => vscode.commands.executeCommand('showdown.showRules'),
      'New Bot': () => vscode.commands.executeCommand('showdown.newBot'),
      'Run Showdown': () => vscode.commands.executeCommand('showdown.run'),
    },
  );
}
