// A live match with no clocks, and a debugger on every bot that can have one.
import type { Lineup } from '../../arena/lineup';
import { playLineup } from '../../arena/match';
import { type Debuggee, offClock, type OnLine } from '../../bots/debug/debuggee';
import { asDebuggable, type Attachment, makeDebuggable } from '../../bots/debug/debuggers';
import { seatBot, type SeatedBot } from '../../bots/seat';
import { seatSeed } from '../../core/seed';
import { distinctNames } from '../../core/text';
import { unfinished } from '../../match/record';
import type { Replay, Turn } from '../../replay/replay';
import { type DebugOptions, type DebugPlace, type DebugRun, seatDebuggee, streamLine } from './run';

/** The first bot is the user's own, so it must have a debugger. */
export async function debugMatch(
  lineup: Lineup,
  seed: bigint,
  { debuggers, watch, signal, onBuild }: DebugOptions,
): Promise<DebugRun<Replay>> {
  const { game, bots } = lineup;
  const own = await makeDebuggable(bots[0]!, debuggers, { signal, onStart: () => onBuild?.(bots[0]!.label) });
  signal.throwIfAborted();
  const names = distinctNames(bots.map(({ label }) => label));
  const width = Math.max(...names.map(({ length }) => length));
  const debuggees = new Map<number, Debuggee>();

  const start = (seat: number): SeatedBot => {
    const bot = bots[seat]!;
    const onLine: OnLine = (stream, line) =>
      watch.log(`${names[seat]!.padEnd(width)} ${streamLine(stream, line)}`);
    const debuggable = seat === 0 ? own : asDebuggable(bot, debuggers);
    if (!debuggable) return offClock(seatBot(bot, game, seatSeed(seed, seat), true), onLine);
    const plan = { stop: 'never', bytes: 0, lines: 0 } as const;
    const debuggee = seatDebuggee(debuggable, seatSeed(seed, seat), { plan, debuggers, onLine });
    debuggees.set(seat, debuggee);
    return debuggee;
  };
  const turns: Turn[] = [];
  const onTurn = (turn: Turn): void => void turns.push(turn);
  let done!: Promise<Replay>;
  // All seats are started at once, but only when the built-in bots are ready.
  await new Promise<void>((started, failed) => {
    done = playLineup(lineup, seed, { signal, onTurn, start: (seat) => (started(), start(seat)) });
    done.catch(failed);
  });

  const attachments: Attachment[] = [];
  for (const [seat, debuggee] of debuggees) {
    // A bot that does not even start has none, and the match says why.
    const attachment = await debuggee.attachment(names[seat]!);
    if (attachment) attachments.push(attachment);
  }
  signal.throwIfAborted();
  const place = (): DebugPlace => {
    const soFar = unfinished({ ...lineup, seed }, names, `Turn ${turns.length} is in the debugger.`);
    return { turn: turns.length, soFar: turns.length > 0 ? { ...soFar, turns } : undefined };
  };
  return { attachments, done, file: own.source?.file, release: () => debuggees.get(0)!.release?.(), place };
}
