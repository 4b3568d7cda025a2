// A live match with no clocks, and a debugger on every bot that can have one.
import { seatSeed } from '../../core/seed';
import { distinctNames } from '../../core/text';
import { type Debuggee, offClock, type OnLine, seatDebuggee } from '../../bots/debug/debuggee';
import { type Attachment, attachmentOf, debuggerOf, requireDebugger } from '../../bots/debug/debuggers';
import { seatBot, type SeatedBot } from '../../bots/seat';
import type { Replay } from '../../replay/replay';
import { type DebugOptions, type DebugRun, streamLine } from './run';
import type { Lineup } from '../../arena/lineup';
import { playLineup } from '../../arena/match';

/** The first bot is the user's own, so it must have a debugger. */
export async function debugMatch(
  lineup: Lineup,
  seed: bigint,
  { debuggers, watch, signal }: DebugOptions,
): Promise<DebugRun<Replay>> {
  const { game, bots } = lineup;
  requireDebugger(bots[0]!, debuggers);
  signal.throwIfAborted();
  const names = distinctNames(bots.map(({ label }) => label));
  const width = Math.max(...names.map(({ length }) => length));
  const debuggees = new Map<number, Debuggee>();

  const start = (seat: number): SeatedBot => {
    const bot = bots[seat]!;
    const onLine: OnLine = (stream, line) =>
      watch.log(`${names[seat]!.padEnd(width)} ${streamLine(stream, line)}`);
    if (!debuggerOf(bot, debuggers)) return offClock(seatBot(bot, game, seatSeed(seed, seat), true), onLine);
    const plan = { stop: 'never', bytes: 0, lines: 0 } as const;
    const debuggee = seatDebuggee(bot, seatSeed(seed, seat), { plan, debuggers, onLine });
    debuggees.set(seat, debuggee);
    return debuggee;
  };
  let done!: Promise<Replay>;
  // All seats are started at once, but only when the built-in bots are ready.
  await new Promise<void>((started, failed) => {
    done = playLineup(lineup, seed, { signal, start: (seat) => (started(), start(seat)) });
    done.catch(failed);
  });

  const attachments: Attachment[] = [];
  for (const [seat, debuggee] of debuggees) {
    // A bot that does not even start has no port, and the match says why.
    const port = await debuggee.port();
    if (port !== undefined)
      attachments.push(attachmentOf(requireDebugger(bots[seat]!, debuggers), names[seat]!, port));
  }
  signal.throwIfAborted();
  return { attachments, done, file: bots[0]!.source?.file };
}
