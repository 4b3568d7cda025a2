import { timesOf, WatchedThread } from './procfs';

/** A reading is reused for this long, so that a run of quick turns pays for few. */
const FRESH_MS = 2;

/**
 * The CPU time of the thread that a bot thinks on, from the very start of a turn. On a busy machine our first full
 * look at the bot can come too late to see most of its work.
 */
export class CpuMeter {
  private watched: WatchedThread;
  private readAt = -Infinity;
  private readMs = 0;
  /** The most that the thread can have used when the turn began. */
  private start = { thread: '', cpuMs: 0 };

  constructor(pid: number) {
    this.watched = new WatchedThread(`/proc/${pid}/task/${pid}`);
  }

  /** For later turns. Java, for one, does not think on its first thread. */
  follow(thread: string): void {
    if (thread === this.watched.thread) return;
    this.close();
    [this.watched, this.readAt] = [new WatchedThread(thread), -Infinity];
  }

  beginTurn(now: number): void {
    if (now - this.readAt > FRESH_MS) [this.readAt, this.readMs] = [now, this.watched.times.cpuMs];
    this.start = { thread: this.watched.thread, cpuMs: this.readMs + (now - this.readAt) };
  }

  /** Never more than it has really used on this turn. */
  get usedMs(): number {
    return Math.max(0, timesOf(this.start.thread).cpuMs - this.start.cpuMs);
  }

  close(): void {
    this.watched.close();
  }
}
