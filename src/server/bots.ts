import { basename } from 'node:path';
import pLimit from 'p-limit';
import { recogniseBot } from '../arena/choose-game';
import { findBot } from '../bots/find/bot';
import { findConfig } from '../bots/find/config';
import { surveyFolder } from '../bots/find/discover';
import { findGame, requireGame } from '../bots/find/games';
import { likelyFilesOf, sourceOf } from '../bots/find/origin';
import { wordsOfBot } from '../bots/find/words';
import { type GameInfo, type GameRef, MAX_SEATS, nameOfGame } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import { describeGame, describeStranger } from '../game-hosts/load';
import type { BotInfo, BotRef, Found, ListedGame } from '../messages/server';

const LOADED_AT_ONCE = 4;

function infoOf(ref: BotRef): BotInfo {
  const bot = findBot(ref);
  const { game, basis, settings } = recogniseBot(bot);
  return {
    ref,
    label: bot.label,
    file: sourceOf(bot.origin)?.file,
    game: game && nameOfGame(game),
    basis,
    settings,
  };
}

/** An entry whose file is gone is still listed: running it says what is wrong. */
function entryInfo(name: string, cwd: string): BotInfo {
  const ref = { words: [name], cwd };
  try {
    return infoOf(ref);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ref, label: name, basis: 'doubtful', settings: {} };
  }
}

async function foundIn(
  cwd: string,
  anyGame?: boolean,
  areRivals?: boolean,
): Promise<Omit<Found, 'games'> & { games: GameRef[] }> {
  const entries = Object.keys(findConfig(cwd).data.bots ?? {}).map((name) => entryInfo(name, cwd));
  const { bots, games, others, barren } = await surveyFolder(cwd, anyGame, areRivals);
  const files = bots
    .filter(({ file }) => !entries.some((entry) => entry.file === file))
    .map(({ file, game, basis, settings }) => {
      return {
        ref: { words: [file], cwd },
        label: basename(file),
        file,
        game: game && nameOfGame(game),
        basis,
        settings,
      };
    });
  // A bot may name a game that lies above the folder.
  return {
    bots: [...entries, ...files],
    games: [...games, ...bots.flatMap(({ game }) => (game?.file ? game : []))],
    others,
    barren,
  };
}

export async function gameInfo({ game }: { game: string }): Promise<GameInfo> {
  return describeGame(requireGame(game, [process.cwd()]));
}

/**
 * One copy of each game: each student may have one, and each that is loaded takes a process. It is the user's own, which
 * `--game ID` means in one of these folders (in it or above it, in `games`, or named by its showdown.json), else the first.
 */
function oneOfEach(
  games: readonly GameRef[],
  folders: readonly string[],
): { game: GameRef; isOwn: boolean }[] {
  const homes = folders.map((folder) => ({ folder, config: findConfig(folder) }));
  const ids = [...new Set(games.map(({ id }) => id))].sort((a, b) => a.localeCompare(b));
  return ids.map((id) => {
    const copies = games.filter((game) => game.id === id);
    const own = copies.find(({ file }) =>
      homes.some(({ folder, config }) => findGame(id, folder, config)?.file === file),
    );
    return { game: own ?? copies[0]!, isOwn: own !== undefined };
  });
}

/** One that lies further down may have come with an entrant's bot. */
async function listGame(ref: GameRef, isOwn: boolean): Promise<ListedGame> {
  const describe = async (): Promise<GameInfo | undefined> =>
    isOwn ? gameInfo({ game: nameOfGame(ref) }) : describeStranger({ id: ref.id, file: ref.file! });
  const info = await describe().catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return undefined;
  });
  return (
    info ?? {
      ...ref,
      title: ref.id,
      seats: [1, MAX_SEATS],
      limits: { startMs: 0, turnMs: 0 },
      settings: [],
      builtins: [],
      drills: [],
      unloaded: true,
    }
  );
}

export async function findBots({
  folders,
  anyGame,
  areRivals,
}: {
  folders: string[];
  anyGame?: boolean;
  areRivals?: boolean;
}): Promise<Found> {
  const found = await Promise.all(folders.map((folder) => foundIn(folder, anyGame, areRivals)));
  const chosen = oneOfEach(
    found.flatMap(({ games }) => games),
    folders,
  );
  return {
    bots: found.flatMap(({ bots }) => bots),
    games: await pLimit(LOADED_AT_ONCE).map(chosen, ({ game, isOwn }) => listGame(game, isOwn)),
    others: found.flatMap(({ others }) => others),
    barren: found.flatMap(({ barren }) => barren),
  };
}

/** A bot's first file, and the others that it is likely to be made of. */
export function sourceFilesOf(ref: BotRef): string[] {
  return likelyFilesOf(findBot(ref).origin).map(({ path }) => path);
}

export async function findBotsUsing({
  files,
  folder,
}: {
  files: string[];
  folder: string;
}): Promise<BotInfo[]> {
  return (await foundIn(folder)).bots.filter(
    ({ file, ref }) => file !== undefined && sourceFilesOf(ref).some((path) => files.includes(path)),
  );
}

export function describeBot({ text, cwd }: { text: string; cwd: string }): BotInfo {
  return infoOf({ words: orRefuse(wordsOfBot(text, cwd)), cwd });
}
