// One seat's side of a replay: all that it takes to give a bot its input again.
import type { Limits } from '../core/game';
import type { Ask } from '../core/session';
import { askOf, type Exchange, limitOn, type Replay } from './replay';

export interface SeatRecord {
  seed: string;
  seat: number;
  limits: Limits;
  /** Of the bot that played. */
  fingerprint?: string;
  /** By turn. Each has the limit that applied. */
  exchanges: (Omit<Exchange, 'stderr'> & { limitMs: number })[];
}

export function recordOf(replay: Replay, seat: number): SeatRecord {
  const { seed, limits, bots, turns } = replay;
  const exchanges = turns.map(({ seats }, turn) => ({
    ...seats[seat]!,
    stderr: undefined,
    limitMs: limitOn(replay, seat, turn),
  }));
  return { seed, seat, limits, fingerprint: bots[seat]!.fingerprint, exchanges };
}

export function linesDue(recorded: SeatRecord['exchanges'][number]): number {
  return askOf(recorded, 0) ? (recorded.lines ?? 1) : 0;
}

/** Up to the turn on which it fell silent, if it did. */
export function asksIn({ exchanges, seat }: SeatRecord): { turn: number; ask: Ask }[] {
  const silent = exchanges.findIndex(({ silence }) => silence !== undefined);
  return exchanges.slice(0, silent < 0 ? undefined : silent + 1).flatMap((recorded, turn) => {
    const ask = askOf(recorded, seat);
    return ask ? { turn, ask } : [];
  });
}

/** The first turn from `wanted` on that the bot had to answer, else its last. */
export function turnTakenUp(record: SeatRecord, wanted: number): number {
  const answered = asksIn(record).filter(({ ask }) => ask.lines !== 0);
  return (answered.find(({ turn }) => turn >= wanted) ?? answered.at(-1))?.turn ?? 0;
}
