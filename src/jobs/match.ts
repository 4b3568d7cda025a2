// Plays one match, for the command, the editor and the library alike.
import {
  buildLineup,
  checkSeats,
  chooseLineup,
  guest,
  type Lineup,
  type MatchOptions,
} from '../arena/lineup';
import { playLineup, type RunOptions } from '../arena/match';
import { type BotRef, findBot } from '../bots/find/bot';
import type { SeatedBot } from '../bots/seat';
import type { Game } from '../core/game';
import { randomSeed } from '../core/seed';
import type { Replay } from '../replay/replay';

/** A player that is no program. */
export interface Guest {
  label: string;
  seat(): SeatedBot;
}

export interface MatchWatch extends Pick<RunOptions, 'onTurn'> {
  /** It is known which game is meant. */
  onGame?: (game: Game) => void;
}

const isGuest = (bot: BotRef | Guest): bot is Guest => 'seat' in bot;

export async function playOneMatch(
  { bots, seed = randomSeed() }: { bots: readonly (BotRef | Guest)[]; seed?: bigint },
  options: MatchOptions,
  { onGame, onTurn }: MatchWatch = {},
): Promise<{ replay: Replay; lineup: Lineup }> {
  const { signal, cwd = process.cwd() } = options;
  const chosen = await chooseLineup(
    bots.flatMap((bot) => (isGuest(bot) ? [] : findBot(bot))),
    options,
  );
  onGame?.(chosen.game);
  checkSeats(chosen.game, bots.length);
  const { bots: built, ...rest } = await buildLineup(chosen, options);
  const lineup = {
    ...rest,
    bots: bots.map((bot) => (isGuest(bot) ? guest({ words: [], cwd }, bot.label) : built.shift()!)),
  };
  const start = (seat: number): SeatedBot | undefined => {
    const bot = bots[seat]!;
    return isGuest(bot) ? bot.seat() : undefined;
  };
  return { lineup, replay: await playLineup(lineup, seed, { signal, onTurn, start }) };
}
