import { CpuMeter } from './cpu-meter';
import {
  coresOf,
  familyThreads,
  HAS_PROCFS,
  isBusy,
  processCpuMs,
  type ThreadTimes,
  TICKS_ERROR_MS,
  timesOf,
} from './procfs';

/** Where we cannot see a bot's waits for a core, it gets this much on top of every limit. */
const SLACK_MS = 20;
/** The most that a turn is excused for waiting. */
const MAX_EXCUSED_MS = 1000;
/** Looking at the threads costs up to half a millisecond, so quick turns are never looked at. */
const FIRST_LOOK_MS = 5;
const POLL_MS = 2;
/** A timer later than this shows that we were stalled ourselves. */
const STALL_MS = 15;

interface Usage {
  /** The least that its work could have taken: that of the busiest thread, or that of all, shared among the cores. */
  cpuMs: number;
  /** Wall time, less the longest that others kept a thread from a core. */
  ownMs: number;
  /** Some thread wants a core now, so its present wait is not counted yet. */
  busy: boolean;
}

/** A bot's deadline on each turn. It charges a bot for its own time only: not for a busy machine, nor for our delays. Waiting behind its own threads is its own time. */
export class TurnClock {
  private readonly meter: CpuMeter;
  /** Setting a timer for each of a run of quick turns would cost more than the turns, so one is left to run out. */
  private timer: NodeJS.Timeout | undefined;
  private ringsAt = Infinity;
  /** Tells one turn from the next. Undefined between turns. */
  private turn: object | undefined;
  private dueMs = 0;
  private graceMs = 0;
  private startedAt = 0;
  /** When the next look is due. */
  private dueAt = 0;
  private baseline: Map<string, ThreadTimes> | undefined;
  private baselineCpuMs = 0;
  /** By thread, its time on this turn. It is remembered, as a thread takes its figures along when it ends. */
  private readonly usedMs = new Map<string, number>();
  /** How late the baseline was taken. Of that time, only what the meter saw is charged. */
  private unseenMs = 0;
  private chargedMs = 0;

  constructor(
    private pid: number,
    private readonly onLate: () => void,
  ) {
    this.meter = new CpuMeter(pid);
  }

  /** For later turns. A confined program has a process only once its sandbox is made. */
  follow(pid: number): void {
    if (pid === this.pid) return;
    this.pid = pid;
    this.meter.follow(`/proc/${pid}/task/${pid}`);
  }

  /** `wake` sends the bot its input. */
  start(limitMs: number, graceMs = 0, wake?: () => void): void {
    // Before the input: the bot that it wakes may take our core at once, and do all its thinking unseen.
    if (HAS_PROCFS) this.meter.beginTurn(performance.now());
    wake?.();
    this.turn = {};
    this.dueMs = limitMs;
    this.graceMs = graceMs;
    this.startedAt = performance.now();
    this.baseline = undefined;
    this.unseenMs = this.chargedMs = 0;
    this.lookAt(this.startedAt + (HAS_PROCFS ? FIRST_LOOK_MS : limitMs + SLACK_MS));
  }

  cancel(): void {
    this.turn = undefined;
  }

  /** After the last turn. */
  close(): void {
    this.cancel();
    clearTimeout(this.timer);
    this.ringsAt = Infinity;
    this.meter.close();
  }

  /** The time to charge for an answer that has just been read. It is over the limit only if the bot surely was. */
  stop(): number {
    this.cancel();
    const wallMs = this.wallMs();
    if (wallMs < this.limitMs / 2) return wallMs;
    const stalled = performance.now() > this.dueAt + STALL_MS;
    if (!this.baseline) return Math.max(this.meter.usedMs, stalled ? 0 : Math.min(wallMs, this.limitMs));
    const { cpuMs, ownMs } = this.usage();
    return Math.max(cpuMs, Math.min(stalled ? this.chargedMs : ownMs, this.limitMs));
  }

  /** The next limit that it has not surely passed. */
  private get limitMs(): number {
    return this.chargedMs > this.dueMs ? this.dueMs + this.graceMs : this.dueMs;
  }

  private wallMs(): number {
    return performance.now() - this.startedAt;
  }

  private lookAt(dueAt: number): void {
    this.dueAt = dueAt;
    if (this.ringsAt <= dueAt) return;
    clearTimeout(this.timer);
    this.ringsAt = dueAt;
    this.timer = setTimeout(() => this.ring(), Math.max(1, Math.ceil(dueAt - performance.now())));
  }

  private ring(): void {
    const { turn, dueAt, ringsAt } = this;
    this.ringsAt = Infinity;
    if (!turn) return;
    if (dueAt > ringsAt && dueAt > performance.now()) return this.lookAt(dueAt);
    const chargedMs = this.charge(performance.now() > dueAt + STALL_MS);
    // An answer may be in the pipe already. Pending reads come before this callback, and cancel the clock.
    setImmediate(() => {
      if (this.turn !== turn) return;
      this.chargedMs = this.chargedMs > this.dueMs ? Math.max(this.chargedMs, chargedMs) : chargedMs;
      if (chargedMs > this.limitMs) return this.onLate();
      const ms = Math.max(POLL_MS, Math.min(this.limitMs - chargedMs, this.limitMs / 4));
      this.lookAt(performance.now() + ms);
    });
  }

  private charge(stalled: boolean): number {
    const wallMs = this.wallMs();
    if (!HAS_PROCFS) return wallMs - SLACK_MS;
    if (!this.baseline) {
      const threads = familyThreads(this.pid);
      this.baseline = new Map(threads.map((thread) => [thread, timesOf(thread)]));
      this.baselineCpuMs = processCpuMs(this.pid);
      this.usedMs.clear();
      this.unseenMs = Math.max(0, this.wallMs() - FIRST_LOOK_MS);
      return this.meter.usedMs;
    }
    const { cpuMs, ownMs, busy } = this.usage();
    // After a stall the whole machine may have been held, so a bot gets one more poll to show up.
    if (stalled && this.chargedMs < this.limitMs)
      return Math.max(cpuMs, Math.min(busy ? 0 : ownMs, this.limitMs));
    return Math.max(busy ? cpuMs : ownMs, wallMs - this.unseenMs - MAX_EXCUSED_MS);
  }

  private usage(): Usage {
    const wallMs = this.wallMs() - this.unseenMs;
    const threads = familyThreads(this.pid);
    // States come first: a thread that is not busy has had all its waits counted.
    const busy = threads.some(isBusy);
    const waits = threads.map((thread) => {
      const [now, before] = [timesOf(thread), this.baseline?.get(thread)];
      const usedMs = Math.max(now.cpuMs - (before?.cpuMs ?? 0), this.usedMs.get(thread) ?? 0);
      this.usedMs.set(thread, usedMs);
      return { thread, usedMs, waitMs: now.waitMs - (before?.waitMs ?? 0) };
    });
    const busiest = waits.toSorted((a, b) => b.usedMs - a.usedMs)[0];
    if (busiest && busiest.usedMs > 0) this.meter.follow(busiest.thread);
    const all = [...this.usedMs.values()];
    const longestMs = Math.max(this.meter.usedMs, ...all);
    const totalMs = Math.max(
      all.reduce((sum, ms) => sum + ms, 0),
      processCpuMs(this.pid) - this.baselineCpuMs - TICKS_ERROR_MS,
    );
    const sharedMs = totalMs > longestMs + POLL_MS ? totalMs / coresOf(threads) : 0;
    // With more threads than cores, each waits for the others until the work of all is done.
    const excusedMs = Math.max(
      0,
      ...waits.map(({ usedMs, waitMs }) => waitMs - Math.max(0, sharedMs - usedMs)),
    );
    const cpuMs = Math.max(longestMs, Math.min(sharedMs, this.wallMs()));
    return { cpuMs, ownMs: Math.max(cpuMs, wallMs - Math.min(excusedMs, MAX_EXCUSED_MS)), busy };
  }
}
