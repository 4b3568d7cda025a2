// What a launcher notes while its bot runs. Each record is a line of fields with spaces between them:
//
//   print TEXT FILE LINE FILE LINE …   the bot is about to write TEXT, from these frames, innermost first
//   at TEXT FILE LINE …                where the bot is, in answer to the file `<trace>.ask`; the main thread comes first.
//                                      TEXT is "input" if it is known to wait for that
//   load PATH                          it has loaded this file, or looks for modules in this folder
//
// TEXT, FILE and PATH are UTF-8 in hexadecimal. On POSIX, Python answers a signal with faulthandler's dump instead, and Bash
// keeps a line of that form in the file while it reads.
import type { TraceFrame } from '../languages/dialect';

/** A piece of output, and who wrote it. */
export interface Piece {
  /** Where it starts in its line. */
  start: number;
  frames: TraceFrame[];
}

export interface PrintedLine {
  text: string;
  pieces: Piece[];
}

export function unhex(field = ''): string {
  return Buffer.from(field, 'hex').toString();
}

function framesOf(fields: readonly string[]): TraceFrame[] {
  const frames: TraceFrame[] = [];
  for (let at = 2; at + 1 < fields.length; at += 2)
    frames.push({ file: unhex(fields[at]), line: Number(fields[at + 1]) });
  return frames.filter(({ line }) => Number.isInteger(line) && line > 0);
}

/** The bot's output as far as it went through the launcher. The last line may be unfinished. */
export function printedLines(trace: string): PrintedLine[] {
  const lines: PrintedLine[] = [{ text: '', pieces: [] }];
  for (const record of trace.split('\n')) {
    if (!record.startsWith('print ')) continue;
    const fields = record.split(' ');
    const frames = framesOf(fields);
    const parts = unhex(fields[1]).split(/\r?\n/);
    for (const [index, part] of parts.entries()) {
      if (index > 0) lines.push({ text: '', pieces: [] });
      const line = lines.at(-1)!;
      if (part !== '' || index < parts.length - 1) line.pieces.push({ start: line.text.length, frames });
      line.text += part;
    }
  }
  return lines;
}

/** faulthandler writes what is not ASCII as an escape, and Bash as it is. */
function unescape(path: string): string {
  return Buffer.from(path, 'latin1')
    .toString()
    .replace(
      /\\(?:x([89a-f][\da-f])|u([\da-f]{4})|U(000[\da-f]{5}))/g,
      (_escape, ...digits: (string | undefined)[]) =>
        String.fromCodePoint(parseInt(digits.find(Boolean)!, 16)),
    );
}

export function loadedPaths(trace: string): string[] {
  return [...trace.matchAll(/^load (\w+)/gm)].map(([, path]) => unhex(path));
}

export function saidToWait(trace: string): boolean {
  return [...trace.matchAll(/^at (\w+)/gm)].some(([, text]) => unhex(text) === 'input');
}

/** Where a Python thread is that only waits for another. */
const WAITS = /[\\/](?:threading|queue|futures[\\/]\w+)\.py$/;

/** The threads of one of faulthandler's dumps, the main one first. */
export function dumpedStacks(dump: string): TraceFrame[][] {
  const stacks = dump.split(/^(?:Current t|T)hread 0x/m).map((thread) =>
    [...thread.matchAll(/^ {2}File "(.+)", line (\d+) in (.*)\n/gm)].map(([, file, line, name]) => ({
      file: unescape(file!),
      line: Number(line),
      name: unescape(name!),
    })),
  );
  return stacks.filter(({ length }) => length > 0).reverse();
}

export const waitsForThread = ([innermost]: readonly TraceFrame[]): boolean =>
  !innermost || WAITS.test(innermost.file);

/** Where the bot was when asked: its main thread, unless that waits for another. Undefined until it has answered. */
export function placeWhenAsked(trace: string): TraceFrame[] | undefined {
  const answers = [...trace.matchAll(/^at .*(?=\n)/gm)].map(([record]) => framesOf(record.split(' ')));
  const stacks = answers.length > 0 ? answers : dumpedStacks(trace);
  return stacks.find((stack) => !waitsForThread(stack)) ?? stacks[0];
}
