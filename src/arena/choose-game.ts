import { basename } from 'node:path';
import type { Game, GameRef } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import {
  parseSetting,
  resolveSettings,
  type Setting,
  type Settings,
  type SettingValue,
} from '../core/settings';
import { listOf, printable, quote } from '../core/text';
import { BUILTIN_GAMES } from '../games';
import { loadGame } from '../game-hosts/load';
import { type Bot, likelyFilesOf } from '../bots/find/bot';
import { findConfig } from '../bots/find/config';
import { findGame, isGameSource, requireGame } from '../bots/find/games';
import { recognise, type Recognition } from '../bots/find/recognise';
import type { BuildOptions } from '../bots/build/prepare';

export interface GameChoice extends Partial<BuildOptions> {
  /** As `--game` takes it, or one that a script has defined. */
  game?: string | Game;
  /** Where `game` is looked for, if not in the current folder. */
  cwd?: string;
  /** Those that the game does not have are passed over. */
  settings?: Settings;
  /** The same, but the game must have them all. */
  set?: Settings;
  /** In place of a built-in game's defaults, where nothing else has a say. */
  fallbackSettings?: Settings;
}

export function recogniseBot({ origin, configured, config }: Bot): Recognition {
  if (origin.kind === 'builtin') {
    const game = BUILTIN_GAMES.find(({ builtins }) => builtins.some(({ name }) => name === origin.name));
    return { game: game && { id: game.id }, basis: game ? 'declared' : 'doubtful', settings: {} };
  }
  const files = likelyFilesOf(origin);
  if (files[0] && isGameSource(files[0]))
    throw new UserError(
      printable(`${basename(files[0].path)} is a game, not a bot. Name it with --game, before the bots.`),
    );
  return recognise(configured, files, config);
}

type Known = Recognition & { label: string; builtin: boolean };

/** Each student may have a copy of the game. Then it is the one that can be found from `cwd`. */
function oneCopyOf(copies: readonly GameRef[], cwd: string): GameRef {
  const [first] = copies as [GameRef];
  const other = copies.find(({ file }) => file !== first.file);
  const game = other ? findGame(first.id, cwd, findConfig(cwd)) : first;
  if (game) return game;
  throw new UserError(
    printable(`${first.id} could be ${first.file!} or ${other!.file!}. Name one with --game.`),
  );
}

/** The game that most of the bots are known to play. Between two bots, what one declares outweighs the other's words. */
function voteOnGame(all: readonly Known[], cwd: string, notify: (notice: string) => void): GameRef {
  // A user's game may have a built-in bot of the same name as one of ours.
  const known = all.some(({ game }) => game?.file) ? all.filter(({ builtin }) => !builtin) : all;
  const declared = known.filter(({ basis }) => basis === 'declared');
  const votes =
    all.length === 2 && declared.length > 0 ? declared : known.filter(({ basis }) => basis !== 'doubtful');
  const alike = (game: GameRef): GameRef[] =>
    votes.flatMap((vote) => (vote.game!.id === game.id ? vote.game! : []));
  const winner = votes.find(({ game }) => alike(game!).length > votes.length / 2);
  if (winner) return oneCopyOf(alike(winner.game!), cwd);
  const [first] = votes;
  if (first) {
    const other = votes.find(({ game }) => game!.id !== first.game!.id)!;
    throw new UserError(
      printable(
        `${first.label} plays ${first.game!.id}, but ${other.label} plays ${other.game!.id}. Choose bots of one game, or name it with --game.`,
      ),
    );
  }
  const lost = known.find(({ missing, game }) => missing !== undefined && !game);
  if (lost)
    throw new UserError(
      `${lost.label} plays ${quote(lost.missing!)}, but no such game was found. Give its file with --game.`,
    );
  const usual = BUILTIN_GAMES[0]!;
  if (!known.some(({ game }) => game?.id === usual.id)) {
    const bots =
      known.length > 2 ? 'these bots' : listOf([...new Set(known.map(({ label }) => label))], 'or');
    notify(`Nothing in ${bots} says which game is meant, so the duel was assumed. Name another with --game.`);
  }
  return usual;
}

/**
 * Where bots ask for different values, the last in the setting's own order, so that their order does not matter.
 * Among many bots, one that asks for a wrong value is not heard.
 */
function askedValue(setting: Setting, known: readonly Known[]): SettingValue | undefined {
  const asked = known.flatMap(({ label, settings }) => {
    const given = settings[setting.key];
    const parsed = given === undefined ? undefined : parseSetting(setting, given);
    return !parsed || (!parsed.ok && known.length > 2) ? [] : orRefuse(parsed, `${label}: `);
  });
  const rank = (value: SettingValue): number =>
    setting.choices?.findIndex((one) => one.value === value) ?? Number(value);
  return asked.sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1)).at(-1);
}

function chooseSettings(game: Game, known: readonly Known[], choice: GameChoice): Settings {
  const given = { ...choice.settings };
  for (const [name, value] of Object.entries(choice.set ?? {})) {
    const setting = game.settings.find(({ key, flag }) => name === key || name === flag);
    if (!setting && !game.takesAnySetting) {
      const keys = listOf(
        game.settings.map(({ flag }) => flag),
        'and',
      );
      throw new UserError(
        printable(`${game.title} has no setting called ${quote(name)}. It has ${keys || 'none'}.`),
      );
    }
    const flagged = setting && choice.settings?.[setting.key];
    if (flagged !== undefined && String(flagged) !== String(value))
      throw new UserError(printable(`${name} is given twice, as ${flagged} and as ${value}.`));
    given[setting?.key ?? name] =
      !setting && String(Number(value)) === value && Number.isFinite(Number(value)) ? Number(value) : value;
  }
  // What a bot says for a built-in game is not meant for a user's, nor the other way round.
  const heard = known.filter((bot) =>
    game.isBuiltin ? bot.game?.file === undefined : bot.game?.file !== undefined,
  );
  for (const setting of game.settings) {
    const value = given[setting.key] ?? askedValue(setting, heard);
    if (value !== undefined) given[setting.key] = value;
  }
  const fallback = (game.isBuiltin && choice.fallbackSettings) || {};
  const declared = orRefuse(resolveSettings(game.settings, [given, fallback]), `${printable(game.title)}: `);
  return game.takesAnySetting ? { ...given, ...declared } : declared;
}

/** What these bots play: the explicit choice, else what is known of them, else the first of the built-in games. */
export async function chooseGame(
  bots: readonly Bot[],
  choice: GameChoice,
): Promise<{ game: Game; settings: Settings; notice?: string }> {
  const { game: named, cwd = process.cwd() } = choice;
  const known = bots.map((bot) => ({
    label: printable(bot.label),
    builtin: bot.origin.kind === 'builtin',
    ...recogniseBot(bot),
  }));
  const folders = [cwd, ...bots.map(({ config }) => config.folder || cwd)];
  let notice: string | undefined;
  const game =
    typeof named === 'object'
      ? named
      : await loadGame(
          named === undefined
            ? voteOnGame(known, cwd, (text) => (notice = text))
            : requireGame(named, folders),
          choice,
        );
  return { game, settings: chooseSettings(game, known, choice), notice };
}
