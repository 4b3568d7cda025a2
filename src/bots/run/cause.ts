// The words for each way in which a program fails to give a line.
import { duration, printable, quote, shorten } from '../../core/text';
import type { Cause } from '../../match/player';
import { MAX_LINE_BYTES } from './line-reader';
import { type Exit, wasKilled } from './process-tree';

const SIGNALS: Readonly<Record<string, string>> = {
  SIGSEGV: 'a bad memory access, such as a null pointer, an index out of range or a stack overflow',
  SIGBUS: 'a bad memory access',
  SIGABRT: 'an abort, such as a failed assertion or an uncaught exception',
  SIGFPE: 'an arithmetic fault, usually a division by zero',
  SIGILL: 'an illegal instruction, often a function that ends without returning its value',
  SIGKILL: 'killed from outside, perhaps for using too much memory',
};

/** Windows reports these faults as exit statuses. */
const WINDOWS_FAULTS: Readonly<Record<number, NodeJS.Signals>> = {
  0xc0000005: 'SIGSEGV',
  0xc00000fd: 'SIGSEGV',
  0xc0000094: 'SIGFPE',
  0xc000001d: 'SIGILL',
  0xc0000409: 'SIGABRT',
};
/** A DLL is missing, lacks a function, or is for another processor. */
const DLL_FAULTS = [0xc0000135, 0xc0000139, 0xc000007b];

/** `lines` are those that came in time. */
export function timeoutCause(
  {
    limitMs,
    graceMs,
    due,
    lines,
  }: { limitMs: number; graceMs?: number; due: number; lines: readonly string[] },
  halfLine: string,
  waiting: boolean,
): Cause {
  const grace = graceMs === undefined ? '' : `, nor in ${duration(graceMs)} of grace`;
  const late = `${lines.length === 0 ? 'no line' : `only ${lines.length} of ${due} lines`} came within ${duration(limitMs)}${grace}`;
  if (halfLine !== '') {
    const message = `${late}: the bot printed ${quote(halfLine)} but no newline after it. End each line with one.`;
    return { code: 'timeout', message, output: shorten(halfLine, 1000) };
  }
  return {
    code: 'timeout',
    message: waiting ? `${late}: the bot was itself waiting for input.` : `${late}.`,
    output: lines.length > 0 ? shorten(lines.join('\n'), 1000) : undefined,
    waiting,
  };
}

export function overflowCause(line: string): Cause {
  const message = `the bot printed a line of more than ${MAX_LINE_BYTES / 1024} KiB. Look for a loop that prints with no newline.`;
  return { code: 'output-limit', message, output: shorten(line, 200) };
}

export function memoryCause(limitMiB: number): Cause {
  return {
    code: 'memory-limit',
    message: `the bot used more than ${limitMiB} MiB of memory. Look for a list or a cache that only grows.`,
  };
}

export function limitCause(deed: string): Cause {
  return { code: 'crash', message: `the bot ${deed}, which a confined one may not.` };
}

export function threadCause(cause = 'an uncaught error'): Cause {
  const account = printable(shorten(cause, 200)).replace(/\.$/, '');
  return { code: 'crash', message: `a thread of the bot crashed: ${account}.`, advice: '' };
}

/** `cause` is the program's own account, such as the last line of a traceback. */
export function endingCause(ending: Exit, cause: string | undefined): Cause {
  if ('failure' in ending) return { code: 'crash', message: `the bot could not start: ${ending.failure}.` };
  if ('status' in ending && ending.status === 0) {
    return {
      code: 'exited',
      message: 'the bot ended while a line was due. It should loop until it is stopped.',
    };
  }
  if ('status' in ending && DLL_FAULTS.includes(ending.status))
    return {
      code: 'crash',
      message:
        'the bot could not start: Windows cannot load a DLL that it needs. Link it with -static, or put its DLLs on the PATH.',
    };
  const signal = 'signal' in ending ? ending.signal : WINDOWS_FAULTS[ending.status];
  const meaning = signal && SIGNALS[signal] ? ` (${SIGNALS[signal]})` : '';
  const how = 'signal' in ending ? `by ${ending.signal}` : `with status ${ending.status}`;
  const account = cause ? `: ${printable(shorten(cause, 200)).replace(/\.$/, '')}` : '';
  return { code: 'crash', message: `the bot crashed ${how}${meaning}${account}.`, killed: wasKilled(ending) };
}
