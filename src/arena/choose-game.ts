import { basename } from 'node:path';
import type { BuildOptions } from '../bots/build/prepare';
import type { Bot } from '../bots/find/bot';
import { findConfig } from '../bots/find/config';
import { findGame, isGameSource, requireGame } from '../bots/find/games';
import { likelyFilesOf } from '../bots/find/origin';
import { recognise, type Recognition } from '../bots/find/recognise';
import { type Game, type GameRef, inLeague } from '../core/game';
import { UserError } from '../core/result';
import type { Settings } from '../core/settings';
import { listOf, printable, quote } from '../core/text';
import { loadGame } from '../game-hosts/load';
import { BUILTIN_GAMES } from '../games';
import { chooseSettings, type Known } from './choose-settings';
import { checkGameIsNoEntrants } from './confinement';

export interface GameChoice extends Partial<BuildOptions> {
  /** As `--game` takes it, or one that a script has defined. */
  game?: string | Game;
  /** Where `game` is looked for, if not in the current folder. */
  cwd?: string;
  /** Those that the game does not have are passed over. */
  settings?: Settings;
  /** The same, but the game must have them all. */
  set?: Settings;
  /** The bots are other people's, so a setting is theirs only if they all name the same. */
  needsConsent?: boolean;
  /** In place of a built-in game's defaults, where nothing else has a say. */
  fallbackSettings?: Settings;
}

export function recogniseBot({ origin, configured, config }: Bot, played?: GameRef): Recognition {
  if (origin.kind === 'builtin') {
    const game = BUILTIN_GAMES.find(({ builtins }) => builtins.some(({ name }) => name === origin.name));
    return { game: game && { id: game.id }, basis: game ? 'declared' : 'doubtful', settings: {} };
  }
  const files = likelyFilesOf(origin);
  if (files[0] && isGameSource(files[0]))
    throw new UserError(
      printable(`${basename(files[0].path)} is a game, not a bot. Name it with --game, before the bots.`),
    );
  return recognise(configured, files, config, played);
}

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

/** What these bots play: the explicit choice, else what is known of them, else the first of the built-in games. */
export async function chooseGame(
  bots: readonly Bot[],
  choice: GameChoice,
): Promise<{ game: Game; settings: Settings; notice?: string; remarks: string[] }> {
  const { game: named, cwd = process.cwd() } = choice;
  const knownAs = (played?: GameRef): Known[] =>
    bots.map((bot) => ({
      label: printable(bot.label),
      builtin: bot.origin.kind === 'builtin',
      ...recogniseBot(bot, played),
    }));
  const known = knownAs();
  const folders = [cwd, ...bots.map(({ config }) => config.folder || cwd)];
  let notice: string | undefined;
  const load = (name: string | undefined): Promise<Game> => {
    const ref =
      name === undefined ? voteOnGame(known, cwd, (text) => (notice = text)) : requireGame(name, folders);
    checkGameIsNoEntrants(ref, bots, name);
    // A referee is the user's own, and needs the user's files.
    return loadGame(ref, { ...choice, sandbox: false, hidesShell: false });
  };
  const game = typeof named === 'object' ? named : await load(named);
  const remarks: string[] = [];
  const settings = chooseSettings(game, game.isBuiltin ? known : knownAs(game), choice, remarks);
  return { game: inLeague(game, settings), settings, notice, remarks };
}
