import { basename } from 'node:path';
import pLimit from 'p-limit';
import { type GameInfo, type GameRef, MAX_SEATS, nameOfGame } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import type { BotInfo, BotRef, Found, ListedGame } from '../messages/server';
import { findBot, likelyFilesOf, sourceOf } from '../bots/find/bot';
import { recogniseBot } from '../arena/choose-game';
import { findConfig } from '../bots/find/config';
import { surveyFolder } from '../bots/find/discover';
import { requireGame } from '../bots/find/games';
import { wordsOfBot } from '../bots/find/words';
import { describeGame } from '../game-hosts/load';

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

async function foundIn(cwd: string, anyGame?: boolean): Promise<Omit<Found, 'games'> & { games: GameRef[] }> {
  const entries = Object.keys(findConfig(cwd).data.bots ?? {}).map((name) => entryInfo(name, cwd));
  const { bots, games, others } = await surveyFolder(cwd, anyGame);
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
  };
}

export async function gameInfo({ game }: { game: string }): Promise<GameInfo> {
  return describeGame(requireGame(game, [process.cwd()]));
}

function listGame(ref: GameRef): Promise<ListedGame> {
  return gameInfo({ game: nameOfGame(ref) }).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    const limits = { startMs: 0, turnMs: 0 };
    return {
      ...ref,
      title: ref.id,
      seats: [1, MAX_SEATS],
      limits,
      settings: [],
      builtins: [],
      drills: [],
      unloaded: true,
    };
  });
}

export async function findBots({
  folders,
  anyGame,
}: {
  folders: string[];
  anyGame?: boolean;
}): Promise<Found> {
  const found = await Promise.all(folders.map((folder) => foundIn(folder, anyGame)));
  // Each student may have a copy of one game, and each that is loaded takes a process.
  const refs = new Map(
    found
      .flatMap(({ games }) => games)
      .toReversed()
      .map((game) => [game.id, game]),
  );
  return {
    bots: found.flatMap(({ bots }) => bots),
    games: await pLimit(LOADED_AT_ONCE).map(
      [...refs.values()].sort((a, b) => a.id.localeCompare(b.id)),
      listGame,
    ),
    others: found.flatMap(({ others }) => others),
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
