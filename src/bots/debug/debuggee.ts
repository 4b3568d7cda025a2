import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { Player } from '../../match/player';
import type { ReadyBot } from '../build/prepare';
import { READY_MARK } from '../run/stderr-log';
import { type SeatedBot, seatProgram } from '../seat';
import type { Debuggers } from './debuggers';
import { type Plan, StatusFile } from './plan';

const POLL_MS = 20;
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
  /** Whether it has come to its stop, though its port may not be open yet. */
  reached(): boolean;
  /** Where it waits for a debugger. Undefined if it ends first. */
  port(): Promise<number | undefined>;
}

/** `bot` must be one that has a debugger. */
export function seatDebuggee(
  bot: ReadyBot,
  seed: bigint,
  { plan, debuggers, onLine }: { plan: Plan; debuggers: Debuggers; onLine: OnLine },
): Debuggee {
  const { start, source, label } = bot;
  if (start.kind !== 'program') throw new Error('Only a program can be debugged.');
  const status = new StatusFile();
  const library = start.language === 'python' ? debuggers.debugpy?.library : undefined;
  const env = {
    ...start.env,
    SHOWDOWN_DEBUG: status.variableFor(plan),
    ...(library && { SHOWDOWN_DEBUGPY: library }),
  };
  const seated = offClock(seatProgram({ ...start, env }, source, seed, true), onLine);
  return {
    ...seated,
    stop: () => seated.stop().then(() => status.remove()),
    reached: () => status.read().reached,
    async port() {
      for (;;) {
        const ended = seated.tree!.ending !== undefined;
        const { port, failure } = status.read();
        if (failure !== undefined) {
          const advice =
            'Install debugpy for that Python, or name another in the setting showdown.pythonPath.';
          throw new UserError(
            printable(`${start.program} could not start debugpy for ${label} (${failure}). ${advice}`),
          );
        }
        if (ended) return undefined;
        if (port !== undefined) return port;
        await sleep(POLL_MS);
      }
    },
  };
}
