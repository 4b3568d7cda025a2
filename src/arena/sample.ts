// Feeds a bot its recorded input again, with its language's sampler at work.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep, setImmediate as tick } from 'node:timers/promises';
import type { CompileOptions } from '../bots/build/compile';
import type { ReadyProgram } from '../bots/build/prepare';
import { builtFor, withPreloaded } from '../bots/build/rebuild';
import { MAX_INPUT_BYTES } from '../bots/build/tracked';
import { languageCalled, languageOfPath, LANGUAGES } from '../bots/languages';
import { toolchainOf } from '../bots/languages/toolchains';
import { aside } from '../bots/manifest/aside';
import { locationAtHome } from '../bots/manifest/relocate';
import { awaitsInput, familyThreads, HAS_PROCFS, type ThreadTimes, timesOf } from '../bots/run/procfs';
import { type Sample, type Sampler, samplesIn } from '../bots/sample/samples';
import { sharing } from '../bots/sandbox/walls';
import { seatProgram } from '../bots/seat';
import { Placer } from '../bots/source/placer';
import { seatSeed } from '../core/seed';
import type { SourceLocation } from '../core/violation';
import { asksIn, linesDue, type SeatRecord } from '../replay/seat-record';
import { readBytes, statOf } from '../storage/files';
import { removeScratch, requireScratch } from '../storage/scratch';
import { patiently } from './answer-again';
import type { ReadyProgramBot } from './watch';

const [LEAST_INTERVAL_US, MOST_INTERVAL_US] = [100, 5000];
const WANTED_PER_RUN = 1000;
const END_MS = 3000;
const NO_TIME: ThreadTimes = { cpuMs: 0, waitMs: 0 };

/** Where some of a bot's time went. */
export interface OwnSample {
  /** Absent if none of the user's code was on the stack. */
  location?: SourceLocation;
  name?: string;
  weight: number;
  isIdle: boolean;
}

export interface Sampling {
  /** The first turn and the last. */
  turns: [number, number];
  /** For the last, if the bot is not to be waited for. */
  cutAtMs?: number;
  /** Whether to run it once more. */
  again?(samples: readonly OwnSample[]): boolean;
}

export interface Sampled {
  /** In the order of time, within each run. */
  samples: OwnSample[];
  runs: number;
  /** Of the time that the bot wanted a core, the share in which it had none. It is 0 where the system does not tell. */
  waited: number;
  /** Of the last run: whether it was cut off, and the first turn on which it did not do as recorded. */
  wasCut: boolean;
  strayedOn?: number;
}

export function samplerOf({ start, source }: ReadyProgramBot): Sampler | undefined {
  const language = languageCalled(start.language ?? '') ?? (source && languageOfPath(LANGUAGES, source.file));
  const sampler = language && toolchainOf(language).sampler;
  return sampler?.compiled || start.tracing ? sampler : undefined;
}

/**
 * Until `answered` settles. The first signal comes at any moment of the interval, so a short turn has its chance. Between
 * signals this thread sleeps: if the bot's answer could wake it, the line that prints would get too many.
 */
async function signalWhile(answered: Promise<unknown>, pid: number, intervalMs: number): Promise<void> {
  const state = { isOver: false };
  void Promise.allSettled([answered]).then(() => (state.isOver = true));
  const never = new Int32Array(new SharedArrayBuffer(4));
  for (let pauseMs = Math.random() * intervalMs; ; pauseMs = intervalMs) {
    Atomics.wait(never, 0, 0, pauseMs);
    await tick();
    if (state.isOver) return;
    try {
      if (!HAS_PROCFS || !awaitsInput(`/proc/${pid}`)) process.kill(pid, 'SIGURG');
    } catch {
      // It has ended.
    }
  }
}

/** Gives a function for the times, from now on, of the thread that works most. */
function watchBusiest(pid: number): () => ThreadTimes {
  const threads = (): string[] => (HAS_PROCFS ? familyThreads(pid) : []);
  const before = new Map(threads().map((thread) => [thread, timesOf(thread)]));
  return () =>
    threads()
      .map((thread) => {
        const [now, then] = [timesOf(thread), before.get(thread) ?? NO_TIME];
        return { cpuMs: now.cpuMs - then.cpuMs, waitMs: now.waitMs - then.waitMs };
      })
      .reduce((most, one) => (one.cpuMs > most.cpuMs ? one : most), NO_TIME);
}

async function sampleOnce(
  { start, source }: ReadyProgramBot,
  sampler: Sampler,
  record: SeatRecord,
  { turns: [first, last], cutAtMs }: Sampling,
  signal?: AbortSignal,
): Promise<Pick<Sampled, 'wasCut' | 'strayedOn'> & { samples: Sample[]; times: ThreadTimes }> {
  const { exchanges, limits } = record;
  const sumOf = (
    from: number,
    to: number,
    valueOf: (one: SeatRecord['exchanges'][number]) => number,
  ): number => exchanges.slice(from, to).reduce((sum, one) => sum + valueOf(one), 0);
  const wantedUs = (1000 * sumOf(first, last + 1, ({ ms }) => ms)) / WANTED_PER_RUN;
  const intervalUs = Math.round(
    Math.min(MOST_INTERVAL_US, Math.max(LEAST_INTERVAL_US * (sampler.needsSignals ? 4 : 1), wantedUs)),
  );
  const scratch = requireScratch();
  const path = join(scratch, 'samples');
  writeFileSync(path, '');
  const SHOWDOWN_SAMPLE = `${intervalUs} ${sumOf(0, first, linesDue)} ${sumOf(0, last + 1, linesDue)} ${path}`;
  const seated = seatProgram(
    sharing({ ...start, env: { ...start.env, SHOWDOWN_SAMPLE } }, path),
    source,
    seatSeed(BigInt(record.seed), record.seat),
    false,
  );
  const stop = (): void => void seated.stop();
  signal?.addEventListener('abort', stop);
  try {
    let [from, wasCut, strayedOn]: [number?, boolean?, number?] = [];
    let timesSince = (): ThreadTimes => NO_TIME;
    for (const { turn, ask } of asksIn(record).filter((one) => one.turn <= last)) {
      if (turn >= first && from === undefined) {
        // A signal would be lost on a runtime that is not up.
        await seated.whenUp?.();
        timesSince = watchBusiest(seated.tree!.pid);
        from = statOf(path)!.size;
      }
      const limitMs = (turn === last ? cutAtMs : undefined) ?? patiently(exchanges[turn]!.limitMs);
      const answered = Promise.resolve(
        seated.player.ask({ ...ask, limitMs, graceMs: undefined }, { turn, limits }),
      );
      if (turn >= first && sampler.needsSignals)
        await signalWhile(answered, seated.tree!.pid, intervalUs / 1000);
      const { lines, silence } = await answered;
      const recorded = exchanges[turn]!;
      if (!recorded.silence && (silence ? turn < last : lines.join('\n') !== (recorded.output ?? '')))
        strayedOn ??= turn;
      wasCut = silence === 'late' && turn === last;
      if (silence) break;
    }
    const to = statOf(path)!.size;
    const times = timesSince();
    const read = (): Buffer => readBytes(path, MAX_INPUT_BYTES);
    writeFileSync(`${path}.ask`, '');
    for (
      let waited = 0;
      sampler.writesAtEnd && waited < END_MS && !read().includes('end\n') && !seated.tree!.ending;
      waited += 10
    )
      await sleep(10);
    await seated.stop();
    signal?.throwIfAborted();
    const whole = read();
    const text = (sampler.writesAtEnd ? whole : whole.subarray(from ?? to, to)).toString();
    const samples = sampler.read
      ? await sampler.read(text, whole.toString(), start, signal)
      : samplesIn(text);
    return { samples, times, wasCut: wasCut === true, strayedOn };
  } finally {
    signal?.removeEventListener('abort', stop);
    await seated.stop();
    removeScratch(scratch);
  }
}

async function preparedFor(
  { compiled }: Sampler,
  start: ReadyProgram,
  options: CompileOptions,
): Promise<ReadyProgram> {
  if (!compiled) return start;
  compiled.check(start);
  const built = (await builtFor(start, 'sample', options)) ?? start;
  return compiled.preloads === undefined ? built : withPreloaded(compiled.preloads, built, options.signal);
}

/** The bot must have a sampler and a source. */
export async function sample(
  bot: ReadyProgramBot,
  record: SeatRecord,
  sampling: Sampling,
  options: CompileOptions,
): Promise<Sampled> {
  const sampler = samplerOf(bot)!;
  const start = await preparedFor(sampler, bot.start, options);
  return aside({ ...bot, start }, async (moved, reset) => {
    const placer = new Placer(moved.source!, { cwd: moved.start.cwd, stderrTail: '' });
    const samples: OwnSample[] = [];
    let [cpuMs, waitMs] = [0, 0];
    for (let runs = 1; ; runs++) {
      const { times, ...run } = await sampleOnce(moved, sampler, record, sampling, options.signal);
      cpuMs += times.cpuMs;
      waitMs += times.waitMs;
      for (const { frames, weight, isIdle } of run.samples) {
        const own = placer.ownFrame(frames);
        samples.push({
          weight,
          isIdle,
          name: own?.name,
          location: own && locationAtHome(own.location, moved.start.homes),
        });
      }
      if (sampling.again?.(samples) !== true)
        return { ...run, samples, runs, waited: waitMs / (cpuMs + waitMs) || 0 };
      reset();
    }
  });
}

export const placeKey = ({ location }: OwnSample): string => `${location!.file}:${location!.line}`;

/** Adds up those with one key. Each sum has the place of its first part. */
export function heaviestOf(samples: readonly OwnSample[], keyOf: (sample: OwnSample) => string): OwnSample[] {
  const sums = new Map<string, OwnSample>();
  for (const one of samples) {
    const known = sums.get(keyOf(one));
    sums.set(keyOf(one), known ? { ...known, weight: known.weight + one.weight } : one);
  }
  return [...sums.values()].sort((a, b) => b.weight - a.weight);
}
