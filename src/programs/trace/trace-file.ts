// What a launcher notes while its bot runs. Each record is a line of fields with spaces between them:
//
//   print TEXT FILE LINE FILE LINE …   the bot is about to write TEXT, from these frames, innermost first
//   at  FILE LINE …                    where the bot is, in answer to the file `<trace>.ask`
//
// TEXT and FILE are UTF-8 in hexadecimal. On POSIX, Python answers a signal with faulthandler's dump instead.
import type { TraceFrame } from '../dialects/dialect';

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

function unhex(field = ''): string {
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

/** faulthandler writes what is not ASCII as an escape. */
function unescape(path: string): string {
  return path.replace(
    /\\(?:x([89a-f][\da-f])|u([\da-f]{4})|U(000[\da-f]{5}))/g,
    (_escape, ...digits: (string | undefined)[]) => String.fromCodePoint(parseInt(digits.find(Boolean)!, 16)),
  );
}

/** Where the bot was when asked. Undefined until it has answered. */
export function placeWhenAsked(trace: string): TraceFrame[] | undefined {
  const answer = /^at .*(?=\n)/m.exec(trace);
  if (answer) return framesOf(answer[0].split(' '));
  const dump = [...trace.matchAll(/^ {2}File "(.+)", line (\d+) in .*\n/gm)];
  return dump.length > 0
    ? dump.map(([, file, line]) => ({ file: unescape(file!), line: Number(line) }))
    : undefined;
}
