import type { SeatedBot } from '../bots/seat';
import type { Violation } from '../core/violation';
import { recordMatch } from '../match/record';
import type { Watch } from '../match/referee';
import { HUMAN_NAME, isHuman } from '../replay/human';
import type { Replay } from '../replay/replay';
import type { Lineup } from './lineup';
import { placeByRunningAgain } from './retrace';
import { runningAhead } from './running-ahead';
import { type SeatOptions, withSeats } from './seats';

export interface RunOptions extends SeatOptions, Pick<Watch, 'onTurn' | 'human'> {}

function placed(violations: readonly Violation[], seats: readonly SeatedBot[]): Violation[] {
  return violations.map((violation) => seats[violation.seat]!.place(violation));
}

/** One match with its replay, and each violation placed in its bot's source. */
export function playLineup(lineup: Lineup, seed: bigint, options: RunOptions = {}): Promise<Replay> {
  const bots = lineup.bots.map(({ label, ref, fingerprint }) => ({
    label,
    fingerprint,
    ...ref,
    ...(isHuman(ref) && { name: HUMAN_NAME }),
  }));
  return withSeats(lineup, seed, { trace: true, ...options }, async (seats) => {
    const players = seats.map(({ player }) => player);
    const replay = await recordMatch({ ...lineup, seed }, bots, players, options);
    if (options.trace !== false) {
      const ahead = await Promise.all(seats.map((bot, seat) => runningAhead(lineup.game, replay, seat, bot)));
      replay.violations.push(...ahead.flat());
    }
    await Promise.all(seats.map((seat) => seat.stop()));
    for (const [seat, exchange] of replay.turns.at(-1)!.seats.entries())
      exchange.stderr += seats[seat]!.lastWords();
    return placeByRunningAgain(
      lineup,
      { ...replay, violations: placed(replay.violations, seats) },
      options.signal,
    );
  });
}
