import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { CHECK_MARK, CheckReader, MAX_CHECKS } from '../../core/checks';

const TURN_BYTES = 16 * 1024;
const MATCH_BYTES = 1024 * 1024;
const TAIL_BYTES = 128 * 1024;

/** What a launcher writes first, to say that the runtime is up. Standard error is the one channel that every platform has. */
export const READY_MARK = '\0showdown:ready\0';

/** A bot's standard error: always drained, and kept by the turn within limits. */
export class StderrLog {
  ended = false;
  private readonly decoder = new StringDecoder();
  private text = '';
  private taken = '';
  private turnBytes = 0;
  private matchBytes = 0;
  private cut = false;
  private exhausted = false;
  /** Of what was cut, the bot's own checks. */
  private checks: string[] = [];
  private cutLog: CheckReader | undefined;
  private isMuted = false;
  private readonly lastChunks: Buffer[] = [];
  private lastBytes = 0;

  constructor(
    stream: Readable,
    onEnd: () => void,
    private onReady?: () => void,
  ) {
    stream.on('data', (chunk: Buffer) => this.add(this.onReady ? this.withoutMark(chunk) : chunk));
    stream.on('error', () => undefined);
    stream.on('close', () => {
      this.ended = true;
      onEnd();
    });
  }

  /** The end of the stream, whatever the limits cut: a stack trace comes last. */
  get tail(): string {
    return Buffer.concat(this.lastChunks).subarray(-TAIL_BYTES).toString();
  }

  /** Of this turn and the last. */
  get recent(): string {
    return this.taken + this.text;
  }

  beginMatch(): void {
    this.matchBytes = this.turnBytes;
    this.exhausted = this.isMuted = false;
  }

  /** What has come since the last call. */
  take(): string {
    let { text } = this;
    if (this.cut && !this.exhausted) {
      this.exhausted = this.matchBytes >= MATCH_BYTES;
      this.decoder.end();
      text += `\n[cut: over ${this.exhausted ? '1 MiB in this match' : '16 KiB on this turn'}]\n`;
    }
    for (const check of this.checks.splice(0)) text += `${CHECK_MARK} ${check}\n`;
    if (!this.exhausted) this.cutLog = undefined;
    this.taken = this.text;
    this.text = '';
    this.turnBytes = 0;
    this.cut = false;
    return text;
  }

  /** Keeps nothing more: what follows is our doing, such as the bot's complaint that its input has ended. */
  mute(): void {
    this.isMuted = true;
    this.exhausted = true;
    this.matchBytes = MATCH_BYTES;
  }

  private withoutMark(chunk: Buffer): Buffer {
    const at = chunk.indexOf(READY_MARK);
    if (at < 0) return chunk;
    this.onReady?.();
    this.onReady = undefined;
    return Buffer.concat([chunk.subarray(0, at), chunk.subarray(at + READY_MARK.length)]);
  }

  private findChecksIn(cut: Buffer): void {
    // The line that the limit falls in is read whole, here.
    const begun = this.cutLog ? '' : this.text.slice(this.text.lastIndexOf('\n') + 1);
    if (begun.trimStart().startsWith(CHECK_MARK)) this.text = this.text.slice(0, -begun.length);
    const found = (this.cutLog ??= new CheckReader()).read(begun + cut.toString());
    this.checks = [...this.checks, ...found].slice(0, MAX_CHECKS);
  }

  private add(chunk: Buffer): void {
    const kept = Math.min(chunk.length, TURN_BYTES - this.turnBytes, MATCH_BYTES - this.matchBytes);
    if (kept > 0) this.text += this.decoder.write(chunk.subarray(0, kept));
    this.turnBytes += kept;
    this.matchBytes += kept;
    this.cut ||= kept < chunk.length;
    if (kept < chunk.length && !this.isMuted) this.findChecksIn(chunk.subarray(kept));

    this.lastChunks.push(chunk);
    this.lastBytes += chunk.length;
    while (this.lastBytes - this.lastChunks[0]!.length >= TAIL_BYTES) {
      this.lastBytes -= this.lastChunks.shift()!.length;
    }
  }
}
