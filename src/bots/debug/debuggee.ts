import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import type { Player } from '../../match/player';
import { READY_MARK } from '../run/stderr-log';
import type { SeatedBot } from '../seat';
import type { Attachment, Debuggers } from './debuggers';
import type { Plan } from './plan';

/** Eleven days, as a timer cannot be set to much more. */
const NO_LIMITS = { startMs: 1e9, turnMs: 1e9 };
const MAX_SHOWN_LINE = 4096;
/** What Node says of its inspector, on the bot's standard error. */
const CHATTER =
  /^(Debugger (listening|ending) on ws:.*|For help, see: https:\/\/nodejs\.org.*|Debugger attached\.|Waiting for the debugger to disconnect\.\.\.)\r?\n/gm;

export type OnLine = (stream: 'out' | 'err', line: string) => void;

function onLines(stream: Readable, listener: (line: string) => void): void {
  const decoder = new StringDecoder();
  let rest = '';
  stream.on('data', (chunk: Buffer) => {
    const lines = (rest + decoder.write(chunk)).replace(READY_MARK, '').replace(CHATTER, '').split(/\r?\n/);
    rest = lines.at(-1)!.length > MAX_SHOWN_LINE ? '' : lines.pop()!;
    for (const line of lines) listener(line);
  });
  stream.on('close', () => rest !== '' && listener(rest));
}

/** A bot with no deadline, which is charged no time, and whose lines are passed on as it prints them. */
export function offClock(seated: SeatedBot, onLine: OnLine): SeatedBot {
  if (seated.tree) {
    onLines(seated.tree.stdout, (line) => onLine('out', line));
    onLines(seated.tree.stderr, (line) => onLine('err', line));
  }
  const player: Player = {
    async ask(ask, occasion) {
      const answer = await seated.player.ask(
        { ...ask, limitMs: undefined },
        { ...occasion, limits: NO_LIMITS },
      );
      return { ...answer, ms: 0, stderr: answer.stderr.replace(CHATTER, '') };
    },
  };
  return {
    ...seated,
    player,
    linesPerInput: undefined,
    lastWords: () => seated.lastWords().replace(CHATTER, ''),
  };
}

export interface Debuggee extends SeatedBot {
  /** Whether it has come to its stop, though a debugger may not be able to attach yet. */
  reached(): boolean;
  /** Settles once it waits for its debugger. Undefined if it ends first. */
  attachment(name: string): Promise<Attachment | undefined>;
  /** After all that it has been asked so far. */
  endInput(): void;
  /** The debugger has attached. */
  release?(): void;
}

export interface DebuggeeOptions {
  plan: Plan;
  debuggers: Debuggers;
  onLine: OnLine;
}

/** The bot's streams belong to the referee, which shows them itself. */
export const ATTACHING = { request: 'attach', internalConsoleOptions: 'neverOpen' } as const;
export const LOOPBACK = '127.0.0.1';
export const POLL_MS = 20;
