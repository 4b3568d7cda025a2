import { setTimeout as sleep } from 'node:timers/promises';
import type { Ask, MaybePromise, Silence } from '../../core/session';
import { type Answer, type Cause, type Occasion, type Player, silent } from '../../match/player';
import type { Trace } from '../languages/dialect';
import { endingCause, limitCause, memoryCause, overflowCause, threadCause, timeoutCause } from './cause';
import { LineReader } from './line-reader';
import { guardMemory, guardSandbox } from './memory-guard';
import { type BotHost, type Command, type Exit, ProcessTree } from './process-tree';
import { awaitsInput, familyThreads, HAS_PROCFS, isBusy } from './procfs';
import { StderrLog } from './stderr-log';
import { troubleInCrash } from './trouble';
import { TurnClock } from './turn-clock';

/** How long a runtime may take to come up before the bot's own clock starts anyway. */
const RUNTIME_START_MS = 10_000;
/** How long to wait for the streams of a program that has ended. A stray child may hold them open. */
const DRAIN_MS = 200;

/** How long to wait after a match for a bot to read on, and for one that has shown itself to be ahead. */
const [SETTLE_MS, PATIENT_MS] = [100, 1000];
const MAX_AHEAD = 500;

export interface Launch extends Command {
  /** Our launcher is in use, and will say when the runtime is up. */
  signalsReady: boolean;
  memoryMiB: number;
}

/** Looks into a bot that has just missed its deadline. */
export interface Probe {
  /** Resolves to whether the bot is waiting for input, which the system may have told us already. */
  examine(tree: ProcessTree, waiting: boolean): Promise<boolean>;
}

/** What the bot's language makes of its failures. */
export interface Reading {
  /** A program's own account of a crash, from its standard error. */
  traceOf(stderr: string): Pick<Trace, 'cause' | 'inThread'>;
  /** Asked when it waits for input while a line is due: how to flush its output, if that may be why. */
  flushAdvice(): string | undefined;
  /** If it is confined: a sentence on the wall that these last words point at. */
  wallIn?(said: string): string | undefined;
}

interface Question {
  seat: number;
  /** Those that have come, and how many are due in all. */
  lines: string[];
  due: number;
  limitMs: number;
  graceMs: number | undefined;
  /** The first line of a bot that was sent nothing for it: its name. */
  greeting: boolean;
  surplus: string | undefined;
  resolve: (answer: Answer) => void;
  reject: (trouble: Error) => void;
}

/** A bot that is a program: it is sent text, and its lines are awaited on the clock. */
export class ProcessPlayer implements Player {
  readonly tree: ProcessTree;
  private readonly clock: TurnClock;
  private readonly reader: LineReader;
  private readonly log: StderrLog;
  private question: Question | undefined;
  private asked = false;
  private starting: boolean;
  private drainTimer: NodeJS.Timeout | undefined;
  private drained = false;
  private silence: Silence | undefined;
  private overLimit: Cause | undefined;

  constructor(
    private readonly launch: Launch,
    private readonly reading: Reading,
    private readonly probe?: Probe,
    host?: BotHost,
  ) {
    const check = (): void => this.check();
    this.tree = new ProcessTree(launch, host);
    this.starting = launch.signalsReady || this.tree.sandbox !== undefined;
    this.clock = new TurnClock(this.tree.pid, () => void this.timeOut());
    this.reader = new LineReader(this.tree.stdout, check);
    this.log = new StderrLog(
      this.tree.stderr,
      check,
      launch.signalsReady ? () => this.runtimeIsUp() : undefined,
    );
    if (this.starting && !launch.signalsReady) void this.awaitSandbox();
    void this.tree.ended.then(this.guard()).then(check);
  }

  /** Returns the way to stop watching. */
  private guard(): () => void {
    const { tree, launch } = this;
    const { memoryMiB, walls } = launch;
    const stopFor = (cause: Cause): void => {
      this.overLimit = cause;
      void tree.stop();
      this.check();
    };
    if (!tree.sandbox) return guardMemory(tree.pid, memoryMiB, () => stopFor(memoryCause(memoryMiB)));
    const notes = walls?.mounts.flatMap((mount) => (mount.kind === 'write' ? mount.from : []));
    return guardSandbox(
      tree.sandbox.root,
      memoryMiB,
      (deed, isMemory) => stopFor(isMemory ? memoryCause(memoryMiB) : limitCause(deed)),
      { notes },
    );
  }

  /** Making the sandbox is not on the bot's clock. */
  private async awaitSandbox(): Promise<void> {
    const { tree } = this;
    while (this.starting && !tree.ending && tree.sandbox!.programPid === undefined) await sleep(1);
    if (this.starting && !tree.ending) this.runtimeIsUp();
  }

  get stderrTail(): string {
    return this.log.tail;
  }

  /** What it wrote to standard error after its last answer. */
  lastWords(): string {
    return this.log.take();
  }

  async whenUp(): Promise<void> {
    for (let waited = 0; this.starting && !this.tree.ending && waited < RUNTIME_START_MS; waited++)
      await sleep(1);
  }

  begin(): void {
    this.log.beginMatch();
  }

  ask(
    { seat, input, lines: due = 1, limitMs: own, graceMs }: Ask,
    { limits }: Occasion,
  ): MaybePromise<Answer> {
    if (this.silence) return silent(seat, this.silence);
    if (due === 0) {
      this.tree.send(input);
      return { seat, lines: [], ms: 0, stderr: '' };
    }
    const first = !this.asked;
    this.asked = true;
    const limitMs = own ?? (first ? limits.startMs : limits.turnMs);
    // With nothing to wait for, a bot may answer as soon as it likes.
    const surplus = !first && input !== '' && this.reader.hasLine ? this.reader.peek() : undefined;
    return new Promise((resolve, reject) => {
      this.clock.start(limitMs + (first && this.starting ? RUNTIME_START_MS : 0), graceMs, () =>
        this.tree.send(input),
      );
      this.question = {
        seat,
        lines: [],
        due,
        limitMs,
        graceMs,
        greeting: first && input === '',
        surplus,
        resolve,
        reject,
      };
      this.check();
    });
  }

  /**
   * After its match, how many lines it prints for each of this input. Undefined unless it is ahead, and reads. Nothing
   * that it does meanwhile is kept.
   */
  async linesPerInput(input: string): Promise<number | undefined> {
    if (this.silence || !(await this.linesOnceIdle())) return undefined;
    this.log.mute();
    const counts = [];
    for (let round = 0; round < 2; round++) {
      this.tree.send(input);
      counts.push((await this.linesOnceIdle(PATIENT_MS)) ?? 0);
    }
    return Math.min(...counts);
  }

  /** Takes all that it prints until it waits for input. Undefined if it does not come to that. */
  private async linesOnceIdle(limitMs = SETTLE_MS): Promise<number | undefined> {
    const { tree, reader } = this;
    const startedAt = performance.now();
    for (let count = 0, idle = false; !tree.ending && count < MAX_AHEAD;) {
      await sleep(HAS_PROCFS ? 1 : SETTLE_MS / 4);
      const before = count;
      while (reader.take(false) !== undefined) count++;
      if (idle && count === before) return count;
      if (performance.now() - startedAt > (count > 0 ? PATIENT_MS : limitMs)) break;
      const threads = HAS_PROCFS ? familyThreads(tree.pid) : undefined;
      idle = threads ? !threads.some(isBusy) && threads.some(awaitsInput) : count === before;
    }
    return undefined;
  }

  /** Ends the program and all that it started. An open question is answered with silence. */
  async stop(): Promise<void> {
    this.fallSilent('gone');
    this.clock.close();
    clearTimeout(this.drainTimer);
    await this.tree.stop();
  }

  private runtimeIsUp(): void {
    this.starting = false;
    this.clock.follow(this.tree.pid);
    if (this.question) this.clock.start(this.question.limitMs, this.question.graceMs);
  }

  /** Answers the open question, if what has come so far allows. */
  private check(): void {
    const { question, reader, tree } = this;
    if (!question) return;
    if (this.overLimit) return this.fallSilent('barred', this.overLimit);
    const over = tree.ending !== undefined && (this.drained || (reader.ended && this.log.ended));
    for (;;) {
      if (reader.overflowing) return this.fallSilent('barred', overflowCause(reader.peek()));
      const line = reader.take(over);
      if (line === undefined) break;
      if (question.lines.push(line) === question.due) return this.speak(question);
    }
    if (over) return this.end(question, tree.ending!);
    if (tree.ending) this.awaitDrain(question);
  }

  private end(question: Question, ending: Exit): void {
    const { tail } = this.log;
    const { cwd, walls } = this.launch;
    // A confined bot writes on no disk, and its word must not stop a tournament.
    const trouble = 'failure' in ending ? ending.trouble : !walls && troubleInCrash(tail, cwd);
    if (trouble) question.reject(trouble);
    const isClean = 'status' in ending && ending.status === 0;
    const cause = (isClean && this.threadCrash()) || endingCause(ending, this.reading.traceOf(tail).cause);
    const wall = this.reading.wallIn?.(this.log.recent === '' ? '' : tail);
    this.fallSilent('gone', wall ? { ...cause, message: `${cause.message} ${wall}` } : cause);
  }

  private threadCrash(): Cause | undefined {
    const { inThread, cause } = this.reading.traceOf(this.log.recent);
    return inThread ? threadCause(cause) : undefined;
  }

  private awaitDrain(question: Question): void {
    // A program that has ended cannot be late.
    this.clock.cancel();
    clearTimeout(this.drainTimer);
    this.drainTimer = setTimeout(() => {
      setImmediate(() => {
        this.drained = this.question === question;
        this.check();
      });
    }, DRAIN_MS);
  }

  private speak({ seat, lines, limitMs, graceMs, greeting, surplus, resolve }: Question): void {
    const ms = this.clock.stop();
    if (this.starting && !this.launch.signalsReady) {
      this.starting = false;
      this.clock.follow(this.tree.pid);
    }
    if (ms > limitMs + (graceMs ?? 0))
      return this.fallSilent(
        'late',
        timeoutCause({ limitMs, graceMs, due: lines.length, lines: [] }, '', false),
      );
    this.question = undefined;
    // Standard error that was written before the line is read by the end of this round of the event loop.
    setImmediate(() => {
      // A first move often follows the name at once. What was logged meanwhile is about the move.
      const stderr = greeting && this.reader.hasLine ? '' : this.log.take();
      resolve({ seat, lines, ms, limitMs, surplus, stderr });
    });
  }

  private async timeOut(): Promise<void> {
    const { question, tree } = this;
    if (!question) return;
    // The verdict is final from here: what the bot does while it is examined does not count.
    this.question = undefined;
    this.silence = 'late';
    const { seat, limitMs, resolve } = question;
    const [crash, halfLine, stderr] = [this.threadCrash(), this.reader.peek(), this.log.take()];
    let waiting = HAS_PROCFS && familyThreads(tree.pid).some(awaitsInput);
    if (this.probe && !crash) {
      this.log.mute();
      waiting = await this.probe.examine(tree, waiting);
    }
    const advice =
      !crash && halfLine === '' && (waiting || !HAS_PROCFS) ? this.reading.flushAdvice() : undefined;
    const cause = crash ?? { ...timeoutCause(question, halfLine, waiting), advice };
    resolve({ ...silent(seat, 'late', cause), ms: limitMs, stderr });
  }

  private fallSilent(silence: Silence, cause?: Cause): void {
    const { question } = this;
    this.silence ??= silence;
    this.question = undefined;
    if (!question) return;
    const ms = this.clock.stop();
    question.resolve({
      ...silent(question.seat, silence, cause),
      ms: silence === 'late' ? question.limitMs : Math.min(ms, question.limitMs),
      stderr: this.log.take(),
    });
  }
}
