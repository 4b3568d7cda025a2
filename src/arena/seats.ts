import type { ReadyBot } from '../bots/build/prepare';
import { checkUntouched } from '../bots/past/untouched';
import type { BotHost } from '../bots/run/process-tree';
import { seatBot, type SeatedBot, seatPlayer, warmUpBot } from '../bots/seat';
import { seatSeed } from '../core/seed';
import { silent } from '../match/player';
import type { Lineup } from './lineup';

export interface SeatOptions {
  signal?: AbortSignal;
  /** Whether to note, as the bots run, which statements print and hang. */
  trace?: boolean;
  /** By seat, what starts its program, if not the usual way. */
  hosts?: readonly (BotHost | undefined)[];
  /** Fills a seat in place of the usual way, if it returns anything. */
  start?: (seat: number) => SeatedBot | undefined;
}

/** Gives no line, at once. */
const ABSENT = seatPlayer({ ask: ({ seat }) => silent(seat, 'barred') });

/** Starts the bots for `play`, and ends them when it is over or cancelled. A seat with no bot stays silent. */
export async function withSeats<T>(
  { game, bots }: Lineup<ReadyBot | undefined>,
  seed: bigint,
  { signal, trace, start, hosts }: SeatOptions,
  play: (seats: readonly SeatedBot[]) => Promise<T>,
): Promise<T> {
  for (const bot of bots) if (bot) await warmUpBot(bot, game, signal);
  signal?.throwIfAborted();
  const seats: SeatedBot[] = [];
  const stopAll = (): Promise<unknown> => Promise.all(seats.map((seat) => seat.stop()));
  const onAbort = (): void => void stopAll();
  signal?.addEventListener('abort', onAbort);
  try {
    for (const [seat, bot] of bots.entries())
      seats.push(
        start?.(seat) ?? (bot ? seatBot(bot, game, seatSeed(seed, seat), trace, hosts?.[seat]) : ABSENT),
      );
    return await play(seats);
  } finally {
    signal?.removeEventListener('abort', onAbort);
    await stopAll();
    for (const bot of bots) if (bot) checkUntouched(bot);
  }
}

/** The lineup with every seat empty but one. */
export function alone(lineup: Lineup<ReadyBot | undefined>, own: number): Lineup<ReadyBot | undefined> {
  return { ...lineup, bots: lineup.bots.map((bot, seat) => (seat === own ? bot : undefined)) };
}
