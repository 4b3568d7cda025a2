// What debugging a turn and debugging a match have in common.
import { tellTurnNumber } from '../../core/violation';
import type { Attachment, Debuggers } from '../../bots/debug/debuggers';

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
}

/** Bots that are waiting for their debuggers. */
export interface DebugRun<Result> {
  attachments: Attachment[];
  /** The first source file of the user's bot. */
  file: string | undefined;
  /** Settles once every bot has ended. */
  done: Promise<Result>;
}

export function turnHeading(turn: number): string {
  return `── ${tellTurnNumber(turn)} ──`;
}

export function streamLine(stream: 'in' | 'out' | 'err', line: string): string {
  return `${stream.padEnd(3)} │ ${line}`;
}
