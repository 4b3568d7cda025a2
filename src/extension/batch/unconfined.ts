import { dirname, join, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { type GameRef, pathOfGame } from '../../core/game';
import { FindObstacle } from '../../messages/sandbox';
import type { BotInfo } from '../../messages/server';
import { commonFolder, isInside } from '../../storage/files';
import type { Engine } from '../engine';
import { answered, inert } from '../notify';

const ALLOWED = 'allowsUnconfined';
const RISK =
  'Until then, a bot in a tournament can read and change your files, and use the network. You are asked once for this workspace.';

export const isConfining = (): boolean =>
  vscode.workspace.getConfiguration('showdown').get('sandbox') !== false;

/** Comes before a tournament's bots are built. It returns only if they will be confined, or the user does without. */
export async function allowUnconfined(engine: Engine, workspaceState: vscode.Memento): Promise<void> {
  if (workspaceState.get(ALLOWED) || !isConfining()) return;
  const obstacle = await engine.request(FindObstacle, {});
  if (obstacle === null) return;
  await answered(
    vscode.window.showWarningMessage(
      'Run these bots with no sandbox?',
      { modal: true, detail: `${inert(obstacle)}\n\n${RISK}` },
      'Run Unconfined',
    ),
  );
  await workspaceState.update(ALLOWED, true);
}

/** A game is not confined. So it returns only if this one lies in no entrant's folder, or the user takes it even so. */
export async function allowEntrantsGame({ file }: GameRef, entrants: readonly BotInfo[]): Promise<void> {
  const homes = entrants.flatMap((bot) => (bot.file === undefined ? [] : dirname(bot.file)));
  if (file === undefined || homes.length === 0 || !isConfining()) return;
  const shelf = commonFolder(homes);
  const owner = homes
    .filter((home) => home !== shelf)
    .map((home) => join(shelf, relative(shelf, home).split(sep)[0]!))
    .find((folder) => isInside(folder, pathOfGame(file)));
  if (owner === undefined) return;
  const [game, folder] = [pathOfGame(file), owner].map((path) => vscode.workspace.asRelativePath(path));
  await answered(
    vscode.window.showWarningMessage(
      inert(`Run the game that came with the bot in ${folder!}?`),
      {
        modal: true,
        detail: inert(
          `A game is not confined, so ${game!} could read and change your files, and favour a bot. If you have not read it, put your own copy at the top of the workspace.`,
        ),
      },
      'Run This Game',
    ),
  );
}
