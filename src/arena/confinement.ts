// Whether a lineup's bots are confined, and what each may then see.
import { dirname } from 'node:path';
import type { BuildOptions } from '../bots/build/prepare';
import type { Bot } from '../bots/find/bot';
import { findObstacle, requireBubblewrap } from '../bots/sandbox/bubblewrap';
import { isIn, territoriesOf } from '../bots/sandbox/territory';
import { type GameRef, pathOfGame } from '../core/game';
import { UserError } from '../core/result';
import { printable } from '../core/text';

export interface ConfinementOptions extends Pick<BuildOptions, 'sandbox' | 'hidesShell' | 'notify'> {
  /** The folders that stood for the bots in them. */
  fields?: readonly string[];
  /** The user has been told already if they cannot be confined. */
  isWarned?: boolean;
  /** Others who take part, though they are not to play now. */
  rivals?: readonly Bot[];
}

const UNCONFINED =
  'Until then they can read and change your files, and use the network. For bots that you trust, --no-sandbox turns this warning off.';

/** For other people's bots: unless the user has chosen, they get all the walls that this machine has. */
export async function guarded<Options extends ConfinementOptions>(
  bots: readonly Bot[],
  options: Options,
): Promise<Options> {
  if (options.sandbox !== undefined) return options;
  const obstacle = await findObstacle();
  if (obstacle === null) return { ...options, sandbox: true };
  if (!options.isWarned && bots.some(({ origin }) => origin.kind !== 'builtin'))
    options.notify?.(`${obstacle} ${UNCONFINED}`);
  return { ...options, sandbox: false, hidesShell: true };
}

/** Comes before anything is run or built. */
export async function withTerritories<Found extends Bot>(
  bots: Found[],
  { sandbox, fields, rivals = [] }: ConfinementOptions,
): Promise<Found[]> {
  if (!sandbox) return bots;
  await requireBubblewrap();
  const territories = territoriesOf([...bots, ...rivals], fields);
  return bots.map((bot, index) => ({ ...bot, territory: territories[index] }));
}

/** A game runs with no walls, so an entrant's copy does only if the user has named that very file. */
export function checkGameIsNoEntrants(
  { file }: GameRef,
  bots: readonly Bot[],
  named: string | undefined,
): void {
  if (file === undefined || named?.includes('/')) return;
  const path = pathOfGame(file);
  const owner = bots.find(
    ({ territory }) => territory?.folder !== undefined && isIn({ ...territory, files: [] }, path),
  );
  if (owner)
    throw new UserError(
      printable(
        `The game in ${dirname(path)} came with ${owner.label}, and a game is not confined. Name your own copy with --game, by its path.`,
      ),
    );
}
