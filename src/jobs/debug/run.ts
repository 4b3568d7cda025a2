// What debugging a turn and debugging a match have in common.
import type { Debuggee, DebuggeeOptions } from '../../bots/debug/debuggee';
import type { Attachment, Debuggable, Debuggers } from '../../bots/debug/debuggers';
import { seatHeld } from '../../bots/debug/held';
import { seatLaunched } from '../../bots/debug/launched';
import { tellTurnNumber } from '../../core/violation';
import type { Replay } from '../../replay/replay';

export interface DebugWatch {
  /** One line of the exchange, or of ours about it. */
  log(line: string): void;
  /** The bot starts again, so all that was told so far is void. */
  restart(): void;
  /** The bot has not done what the recording has. */
  differs(message: string): void;
}

export interface DebugOptions {
  debuggers: Debuggers;
  watch: DebugWatch;
  /** Ends the bots, at any time. */
  signal: AbortSignal;
  onBuild?: (label: string) => void;
}

/** The turn that the bots have come to. A match that is being played has the turns before it. */
export interface DebugPlace {
  turn: number;
  soFar?: Replay;
}

/** Bots that are waiting for their debuggers. */
export interface DebugRun<Result> {
  attachments: Attachment[];
  /** The first source file of the user's bot. */
  file: string | undefined;
  /** Settles once every bot has ended. */
  done: Promise<Result>;
  /** The debuggers have attached. */
  release(): void;
  place(): DebugPlace;
}

export const isHeld = ({ type }: Debuggable): boolean => type !== 'node' && type !== 'debugpy';

export function seatDebuggee(bot: Debuggable, seed: bigint, options: DebuggeeOptions): Debuggee {
  return (isHeld(bot) ? seatHeld : seatLaunched)(bot, seed, options);
}

export function turnHeading(turn: number): string {
  return `── ${tellTurnNumber(turn)} ──`;
}

export function streamLine(stream: 'in' | 'out' | 'err', line: string): string {
  return `${stream.padEnd(3)} │ ${line}`;
}
