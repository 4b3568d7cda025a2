import type { Readable } from 'node:stream';

export const MAX_LINE_BYTES = 64 * 1024;

const LF = 10;
const CR = 13;
const NOTHING = Buffer.alloc(0);

/** A bot's standard output, a line at a time. A bot that prints far ahead is held back by its pipe. */
export class LineReader {
  ended = false;
  private pending: Buffer = NOTHING;
  private first = true;

  constructor(
    private readonly stream: Readable,
    onChange: () => void,
  ) {
    stream.on('data', (chunk: Buffer) => {
      this.pending = this.pending.length === 0 ? chunk : Buffer.concat([this.pending, chunk]);
      if (this.full) stream.pause();
      onChange();
    });
    stream.on('error', () => undefined);
    stream.on('close', () => {
      this.ended = true;
      onChange();
    });
  }

  get hasLine(): boolean {
    return this.pending.length > 0 && this.pending.includes(LF);
  }

  /** Whether the next line is too long, whether or not its end has come. */
  get overflowing(): boolean {
    if (this.pending.length <= MAX_LINE_BYTES) return false;
    return this.textEnd(this.pending.indexOf(LF)) > MAX_LINE_BYTES;
  }

  /** The next line, or as much of it as there is. */
  peek(newline = this.pending.indexOf(LF)): string {
    const text = this.pending.toString('utf8', 0, this.textEnd(newline));
    return this.first ? text.replace(/^\ufeff/, '') : text;
  }

  /** With `unfinished`, a last line counts without its newline. */
  take(unfinished: boolean): string | undefined {
    const { pending, full } = this;
    if (pending.length === 0) return undefined;
    const newline = pending.indexOf(LF);
    if (newline < 0 && !unfinished) return undefined;
    const line = this.peek(newline);
    this.first = false;
    this.pending = newline < 0 || newline === pending.length - 1 ? NOTHING : pending.subarray(newline + 1);
    if (full && !this.full) this.stream.resume();
    return line;
  }

  /** Enough to tell a longest line, with its CR and LF, from one that is too long. */
  private get full(): boolean {
    return this.pending.length > MAX_LINE_BYTES + 2;
  }

  private textEnd(newline: number): number {
    const end = newline < 0 ? this.pending.length : newline;
    return this.pending[end - 1] === CR ? end - 1 : end;
  }
}
