import { relative, resolve } from 'node:path';
import type { GameRef } from '../../core/game';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { builtinGame } from '../../games';
import type { BotRef } from '../../bots/find/bot';
import type { GameChoice } from '../../arena/choose-game';
import { surveyFolder } from '../../bots/find/discover';
import { requireGame } from '../../bots/find/games';
import { filesIn, isFolder } from '../../storage/files';
import { NO_CONFIG } from '../../bots/find/config';
import { isProject } from '../../bots/find/main-file';

export interface Entries {
  refs: BotRef[];
  /** Source files in the folders that do not read like bots. Their authors will want to know. */
  passedOver: string[];
}

/** Puts a folder's bots in its place. Those that are known to play another game than `game`, or unless `alone` a solo game, are left out. */
export async function expandFolders(
  given: readonly BotRef[],
  { game: named, cwd = process.cwd() }: GameChoice,
  alone = false,
): Promise<Entries> {
  const folders = given.map((ref) => resolve(ref.cwd, ref.words[0] ?? '')).filter(isFolder);
  const game =
    typeof named === 'string' && folders.length > 0
      ? requireGame(named, [cwd, ...folders])
      : typeof named === 'object'
        ? named
        : undefined;
  const isOwn = game !== undefined && !builtinGame(game.id);
  const plays = (own: GameRef): boolean =>
    game ? own.id === game.id : alone || builtinGame(own.id)?.seats[1] !== 1;
  const entries: Entries = { refs: [], passedOver: [] };
  for (const ref of given) {
    const path = resolve(ref.cwd, ref.words[0] ?? '');
    if (ref.words.length !== 1 || !isFolder(path)) {
      entries.refs.push(ref);
      continue;
    }
    const { bots, others } = await surveyFolder(path, isOwn);
    const playing = bots.filter((bot) => bot.basis === 'doubtful' || plays(bot.game!));
    // A project is one bot, even if nothing in it shows what it plays.
    if (bots.length === 0 && filesIn(path).some((file) => isProject(NO_CONFIG, file))) {
      entries.refs.push(ref);
      continue;
    }
    if (playing.length === 0)
      throw new UserError(
        printable(`There are no ${game === undefined ? '' : `${game.id} `}bots in ${path}.`),
      );
    const listed = new Set(
      [...given, ...entries.refs].map(({ cwd, words }) => resolve(cwd, words.join(' '))),
    );
    entries.refs.push(
      ...playing.filter(({ file }) => !listed.has(file)).map(({ file }) => ({ words: [file], cwd: ref.cwd })),
    );
    // With a game that has no words of its own, a guess at another is worth a warning.
    const guessed = bots.filter((bot) => isOwn && bot.basis === 'clear').map(({ file }) => file);
    entries.passedOver.push(...[...others, ...guessed].filter((file) => !listed.has(file)));
  }
  return entries;
}

export function tellPassedOver(file: string, cwd: string): string {
  return printable(
    `${relative(cwd, file)} does not read like a bot, so it is left out. Name it to have it play.`,
  );
}
