import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { nameOfGame } from '../../core/game';
import { tellImport } from '../../core/learning';
import { UserError } from '../../core/result';
import { ImportGames } from '../../messages/learn';
import { answered, offer } from '../notify';
import { BotPicker, workspaceFolders } from '../pick/bots';
import { pickGame } from '../pick/game';
import { pathOnDisk } from '../real-files';
import type { Services } from '../services';

const TITLE = 'Import a CodinGame Replay';
const FOLDER = 'arena-replays';

/** `given` are files or folders from the explorer. */
export async function importGames({ engine, memory, matches }: Services, given: vscode.Uri[]): Promise<void> {
  const [home] = workspaceFolders();
  if (home === undefined) throw new UserError('Open the folder of your bots first.');
  const dialog = { title: TITLE, canSelectMany: true, filters: { JSON: ['json', 'gz'] } };
  const files = (given.length > 0 ? given : await answered(vscode.window.showOpenDialog(dialog))).map(
    pathOnDisk,
  );
  // Of the built-in games, only Clash is on the site.
  const games = (await new BotPicker(engine, memory).games()).filter(
    ({ id, file }) => file !== undefined || id === 'clash',
  );
  const game = await pickGame(TITLE, games.toReversed(), memory.lastMatch?.game);
  const { replays, failures } = await engine.runJob(`Importing games of ${game.title}`, ImportGames, {
    game: nameOfGame(game),
    files,
    out: join(home, FOLDER),
  });
  const failed = failures.slice(0, 3).map(({ file, message }) => `${basename(file)}: ${message}`);
  if (replays.length === 0) throw new UserError(failed.join(' '));
  await matches.show({ path: replays[0]!.file });
  const folder = vscode.Uri.file(replays.length > 1 ? join(home, FOLDER) : replays[0]!.file);
  offer([tellImport(replays, failures.length), ...failed, `Look in ${FOLDER}.`].join(' '), {
    'What Would My Bot Do Now?': () => vscode.commands.executeCommand('showdown.diffReplays', folder),
  });
}
