// Finds the place of a fault after its match, by feeding the bot its recorded input again.
import { seatSeed } from '../core/seed';
import type { Violation } from '../core/violation';
import type { ReadyBot } from '../bots/build/prepare';
import { Placer } from '../bots/source/placer';
import { traceOfDebugBuild } from '../bots/trace/debug-build';
import { askOf, inputUpTo, type Replay } from '../replay/replay';
import type { Lineup } from './lineup';
import { alone, withSeats } from './seats';

/** Gives a line to each crash of an optimised program, where a debug build crashes too. */
export async function placeNativeCrashes(
  { bots }: Lineup<ReadyBot | undefined>,
  replay: Replay,
  signal?: AbortSignal,
): Promise<Replay> {
  const violations: Violation[] = [];
  for (const violation of replay.violations) {
    const { code, placedBy, seat, turn } = violation;
    const { start, source } = bots[seat] ?? {};
    let placed = violation;
    if (code === 'crash' && placedBy === 'guess' && start?.kind === 'program' && source) {
      const env = { ...start.env, SHOWDOWN_SEED: String(seatSeed(BigInt(replay.seed), seat)) };
      const stderrTail = await traceOfDebugBuild({ ...start, env }, inputUpTo(replay, seat, turn), signal);
      if (stderrTail !== '') placed = new Placer(source, { cwd: start.cwd, stderrTail }).place(violation);
    }
    violations.push(placed);
  }
  return { ...replay, violations };
}

async function retraceSeat(
  lineup: Lineup<ReadyBot | undefined>,
  replay: Replay,
  seat: number,
  signal?: AbortSignal,
): Promise<Violation[]> {
  const own = replay.violations.filter((violation) => violation.seat === seat);
  const start = lineup.bots[seat]?.start;
  const traceable = start?.kind === 'program' && start.tracing !== undefined;
  if (!traceable || own.every(({ placedBy }) => placedBy === 'trace')) return own;

  return withSeats(alone(lineup, seat), BigInt(replay.seed), { signal, trace: true }, async (seats) => {
    const seated = seats[seat]!;
    const repeated = new Set<number>();
    for (let turn = 0; turn <= own.at(-1)!.turn; turn++) {
      const recorded = replay.turns[turn]!.seats[seat]!;
      const ask = askOf(recorded, seat);
      if (!ask) continue;
      const { lines, silence } = await seated.player.ask(ask, { turn, limits: replay.limits });
      if (silence === recorded.silence && (silence || lines.join('\n') === recorded.output))
        repeated.add(turn);
    }
    await seated.stop();
    signal?.throwIfAborted();
    // A bot that plays at random may not make the same mistake again.
    return own.map((violation) =>
      repeated.has(violation.turn) && violation.placedBy !== 'trace' ? seated.place(violation) : violation,
    );
  });
}

/** Places the violations of a match that was played without tracing as exactly as if it had been on. */
export async function retrace(
  lineup: Lineup<ReadyBot | undefined>,
  replay: Replay,
  signal?: AbortSignal,
): Promise<Replay> {
  const violations: Violation[] = [];
  for (const seat of lineup.bots.keys())
    violations.push(...(await retraceSeat(lineup, replay, seat, signal)));
  violations.sort((a, b) => a.turn - b.turn);
  return placeNativeCrashes(lineup, { ...replay, violations }, signal);
}
