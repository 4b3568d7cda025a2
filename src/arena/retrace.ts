// Finds the place of a fault after its match, by feeding the bot its recorded input again.
import type { ReadyBot } from '../bots/build/prepare';
import { atHome } from '../bots/manifest/relocate';
import { MachineTrouble } from '../bots/run/trouble';
import { Placer } from '../bots/source/placer';
import { traceOfDebugBuild } from '../bots/trace/debug-build';
import { UserError } from '../core/result';
import { seatSeed } from '../core/seed';
import { placed, type SourceLocation, type Violation } from '../core/violation';
import { askOf, inputUpTo, type Replay } from '../replay/replay';
import { recordOf, type SeatRecord } from '../replay/seat-record';
import type { Lineup } from './lineup';
import { heaviestOf, placeKey, sample, samplerOf } from './sample';
import { alone, withSeats } from './seats';
import type { ReadyProgramBot } from './watch';

/** A slow turn may be a little quicker the next time, so it is cut off at this share of its limit. */
const EARLY = 0.9;
const LAST_SHARE = 0.25;
const MAX_ASKS = 6;

/** Gives a line to each crash of an optimised program, where a debug build crashes too. */
async function placeNativeCrashes(
  { bots }: Lineup<ReadyBot | undefined>,
  replay: Replay,
  signal?: AbortSignal,
): Promise<Replay> {
  const violations: Violation[] = [];
  for (const violation of replay.violations) {
    const { code, placedBy, seat, turn } = violation;
    const { start, source } = bots[seat] ?? {};
    let moved = violation;
    if (code === 'crash' && placedBy === 'guess' && start?.kind === 'program' && source) {
      const env = { ...start.env, SHOWDOWN_SEED: String(seatSeed(BigInt(replay.seed), seat)) };
      const stderrTail = await traceOfDebugBuild({ ...start, env }, inputUpTo(replay, seat, turn), signal);
      if (stderrTail !== '')
        moved = atHome(
          new Placer(source, { cwd: start.cwd, stderrTail }).place(violation),
          start.homes ?? (start.past?.home && [start.past.home]),
        );
    }
    violations.push(moved);
  }
  return { ...replay, violations };
}

/** Where the bot is as its time on a turn runs out: the line that most of the last samples are on. */
async function slowLineOf(
  bot: ReadyProgramBot,
  record: SeatRecord,
  turn: number,
  signal?: AbortSignal,
): Promise<SourceLocation | undefined> {
  const cutAtMs = record.exchanges[turn]!.limitMs * EARLY;
  const { samples, wasCut } = await sample(bot, record, { turns: [turn, turn], cutAtMs }, { signal });
  const last = samples.slice(-Math.ceil(samples.length * LAST_SHARE)).filter(({ location }) => location);
  // One that only waits is on the line where it does.
  const busy = last.filter(({ isIdle }) => !isIdle);
  return wasCut ? heaviestOf(busy.length > last.length / 20 ? busy : last, placeKey)[0]?.location : undefined;
}

/** Puts a timeout, or an answer that came late but was taken, on the line that was slow. */
async function placeSlowTurns(
  lineup: Lineup<ReadyBot | undefined>,
  replay: Replay,
  signal?: AbortSignal,
): Promise<Replay> {
  const violations: Violation[] = [];
  /** A last strike is a timeout too. */
  const found = new Map<string, SourceLocation | undefined>();
  for (const violation of replay.violations) {
    const { code, seat, turn, placedBy, output } = violation;
    const bot = lineup.bots[seat] as ReadyProgramBot | undefined;
    const isSlow =
      code === 'time-strike' ||
      code === 'timeout' ||
      (code === 'no-name' && replay.turns[0]!.seats[seat]!.silence === 'late');
    // With no output, a place by its print is that of what left the answer in a buffer.
    const isOpen = isSlow && placedBy !== 'deadline' && (placedBy !== 'print' || output !== undefined);
    const key = `${seat} ${turn}`;
    if (isOpen && bot?.source && samplerOf(bot) && !found.has(key))
      found.set(
        key,
        await slowLineOf(bot, recordOf(replay, seat), turn, signal).catch((error: unknown) => {
          if (error instanceof UserError && !(error instanceof MachineTrouble)) return undefined;
          throw error;
        }),
      );
    const location = isOpen ? found.get(key) : undefined;
    violations.push(location ? placed(violation, { location, placedBy: 'deadline' }) : violation);
  }
  return { ...replay, violations };
}

/** Plays a seat's input to its bot again, traced. What it does again gets its place; the rest is returned as it was. */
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

/** A bot with no sampler is asked where it is. One time in four that crashes .NET, so it is asked until it answers. */
async function placeByAskingAgain(
  lineup: Lineup<ReadyBot | undefined>,
  replay: Replay,
  signal?: AbortSignal,
): Promise<Replay> {
  const violations: Violation[] = [];
  for (let violation of replay.violations) {
    const { code, seat } = violation;
    const bot = lineup.bots[seat] as ReadyProgramBot | undefined;
    const isAsked = code === 'timeout' && bot?.start.tracing === 'launcher' && !samplerOf(bot);
    for (let asks = 0; isAsked && violation.placedBy === 'guess' && asks < MAX_ASKS; asks++) {
      const [again] = await retraceSeat(lineup, { ...replay, violations: [violation] }, seat, signal);
      if (again === violation) break;
      violation = again!;
    }
    violations.push(violation);
  }
  return { ...replay, violations };
}

/** Places what not even a traced match can. */
export async function placeByRunningAgain(
  lineup: Lineup<ReadyBot | undefined>,
  replay: Replay,
  signal?: AbortSignal,
): Promise<Replay> {
  let result = replay;
  for (const place of [placeNativeCrashes, placeSlowTurns, placeByAskingAgain])
    result = await place(lineup, result, signal);
  return result;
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
  return placeByRunningAgain(lineup, { ...replay, violations }, signal);
}
