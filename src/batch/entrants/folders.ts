import { dirname, relative, resolve } from 'node:path';
import type { GameChoice } from '../../arena/choose-game';
import { hashOfFile } from '../../bots/build/cache';
import type { BotRef } from '../../bots/find/bot';
import { NO_CONFIG } from '../../bots/find/config';
import { type FoundFile, surveyFolder } from '../../bots/find/discover';
import { requireGame } from '../../bots/find/games';
import { isProject } from '../../bots/find/main-file';
import type { Recognition } from '../../bots/find/recognise';
import type { GameRef } from '../../core/game';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { builtinGame } from '../../games';
import { filesIn, isFile, isFolder } from '../../storage/files';

/** Each entrant may hand in a copy of the game, under any name. */
function playsGame(own: GameRef, game: GameRef, others: readonly Pick<Recognition, 'missing'>[]): boolean {
  if (own.id === game.id) return true;
  if (own.file === undefined || game.file === undefined) return false;
  const isCopy = isFile(own.file) && isFile(game.file) && hashOfFile(own.file) === hashOfFile(game.file);
  return isCopy || others.some(({ missing }) => missing?.toLowerCase() === own.id);
}

type Tell = (path: string, why: string) => void;

async function botsIn(
  folder: string,
  game: GameRef | undefined,
  alone: boolean,
  tell: Tell,
  areRivals: boolean,
): Promise<string[] | undefined> {
  const { bots, others, barren } = await surveyFolder(
    folder,
    game !== undefined && !builtinGame(game.id),
    areRivals,
  );
  const isOneProject = filesIn(folder).some((file) => isProject(NO_CONFIG, file));
  // A project is one bot, even if nothing in it shows what it plays.
  if (bots.length === 0 && isOneProject) return undefined;
  const isSolo = (own: GameRef): boolean => builtinGame(own.id)?.seats[1] === 1;
  const plays = ({ basis, game: own }: FoundFile): boolean =>
    basis === 'doubtful' || (game ? playsGame(own!, game, bots) : alone || !isSolo(own!));
  if (!bots.some(plays))
    throw new UserError(
      printable(`There are no ${game === undefined ? '' : `${game.id} `}bots in ${folder}.`),
    );

  const hint = 'so it is left out. Name it to have it play.';
  for (const file of others) tell(file, `does not read like a bot, ${hint}`);
  for (const { file, game: own } of bots.filter((bot) => !plays(bot)))
    if (!isSolo(own!) || dirname(file) !== folder) tell(file, `seems to play ${own!.id}, ${hint}`);
  if (!alone && !(isOneProject && bots.length === 1))
    for (const path of barren) tell(path, 'has no program that Showdown can find, so it is left out.');
  return bots.filter(plays).map(({ file }) => file);
}

const pathOf = (ref: BotRef): string => resolve(ref.cwd, ref.words.join(' '));

/** Those that may stand for the bots in them. */
export const foldersAmong = (refs: readonly BotRef[]): string[] => refs.map(pathOf).filter(isFolder);

/**
 * Puts a folder's bots in its place, and names whatever it leaves out: an entrant will want to know. Bots of a solo game
 * count only with `alone`.
 */
export async function expandFolders(
  given: readonly BotRef[],
  { game: named, cwd = process.cwd(), notify, sandbox }: GameChoice,
  alone = false,
): Promise<BotRef[]> {
  const folders = foldersAmong(given);
  const game =
    typeof named !== 'string'
      ? named
      : folders.length > 0
        ? requireGame(named, [cwd, ...folders])
        : undefined;
  const refs: BotRef[] = [];
  const isListed = (path: string): boolean => [...given, ...refs].some((ref) => pathOf(ref) === path);
  const tell: Tell = (path, why) => {
    if (!isListed(path)) notify?.(printable(`${relative(cwd, path)} ${why}`));
  };
  for (const ref of given) {
    const files =
      ref.words.length === 1 && isFolder(pathOf(ref))
        ? await botsIn(pathOf(ref), game, alone, tell, !alone && sandbox !== false)
        : undefined;
    refs.push(
      ...(files?.filter((file) => !isListed(file)).map((file) => ({ words: [file], cwd: ref.cwd })) ?? [ref]),
    );
  }
  return refs;
}
