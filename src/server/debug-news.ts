import { setTimeout as sleep } from 'node:timers/promises';
import type { DebugWatch } from '../jobs/debug/run';
import { plural, printableLines } from '../core/text';
import type { DebugNews } from '../messages/debug';

const MAX_WAITING_LINES = 2000;
/** Lines come in bursts, which go as one message. */
const GATHER_MS = 30;

/** What a debug run has to tell, kept until the extension asks. */
export class NewsQueue implements DebugWatch {
  private lines: string[] = [];
  private dropped = 0;
  private differences: string[] = [];
  private ending: Promise<DebugNews['end']> | undefined;
  private wake = (): void => undefined;

  log(line: string): void {
    if (this.lines.push(line) >= 2 * MAX_WAITING_LINES)
      this.dropped += this.lines.splice(0, MAX_WAITING_LINES).length;
    this.wake();
  }

  differs(message: string): void {
    this.differences.push(message);
    this.wake();
  }

  restart(): void {
    this.lines = [];
    this.dropped = 0;
    this.differences = [];
  }

  /** If `done` fails, so does the last call of `next`. */
  endWith(done: Promise<DebugNews['end']>): void {
    const settle = (): void => {
      this.ending = done;
      this.wake();
    };
    done.then(settle, settle);
  }

  async next(): Promise<DebugNews> {
    if (this.empty && !this.ending) await new Promise<void>((resolve) => (this.wake = resolve));
    await sleep(GATHER_MS);
    if (this.empty && this.ending) return { lines: [], differences: [], end: await this.ending };
    const cut = this.dropped > 0 ? [`[${plural(this.dropped, 'line')} left out]`] : [];
    const news = { lines: [...cut, ...this.lines.map(printableLines)], differences: this.differences };
    this.restart();
    return news;
  }

  private get empty(): boolean {
    return this.lines.length + this.differences.length === 0;
  }
}
