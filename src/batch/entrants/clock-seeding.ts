import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import { type Difference, firstDifference, record } from '../../arena/echo';
import type { Lineup } from '../../arena/lineup';
import type { ReadyProgramBot } from '../../arena/watch';
import type { ReadyBot } from '../../bots/build/prepare';
import { readSources } from '../../bots/source/source-file';
// A bot that seeds its generator with the time in seconds plays alike in all the matches of one second. Where no launcher
// prevents that, it is found by asking the bot the same things twice at once, and again in another second.

const READS_CLOCK =
  /\b(?:time|Time|now|Now|UtcNow|date|gettimeofday|clock_gettime|currentTimeMillis|EPOCHSECONDS|systime)\b/;
const DRAWS = /rand|seed|rng|shuffle|mt19937|xorshift/i;
/** A bot that only tosses a coin may do the same in the next second. */
const [FEW_SECONDS, MANY_SECONDS] = [1, 4];
const CONFIRMATIONS = 2;
const RECORD_MS = 50;
const [SEED, OTHER_SEED] = [1n, 2n];

/** How many further seconds it is worth asking it in. */
function secondsFor(bot: ReadyProgramBot): number {
  const code = bot.source
    ? readSources(bot.source)
        .map((file) => file.code)
        .join('\n')
    : undefined;
  if (code === undefined) return FEW_SECONDS;
  if (!READS_CLOCK.test(code.replace(/\btime\.sleep\b|\bimport time\b/g, ''))) return 0;
  return DRAWS.test(code) ? MANY_SECONDS : FEW_SECONDS;
}

/** Until just after the next second has begun. */
function nextSecond(signal?: AbortSignal): Promise<void> {
  return sleep(1010 - (Date.now() % 1000), undefined, { signal });
}

const sameDifference = (a?: Difference, b?: Difference): boolean =>
  a?.index === b?.index && a?.answer.lines.join() === b?.answer.lines.join();

/** `limit` keeps too many bots from running at once. */
export async function isClockSeeded(
  bot: ReadyBot,
  lineup: Omit<Lineup, 'bots'>,
  limit: LimitFunction,
  signal?: AbortSignal,
): Promise<boolean> {
  const { start } = bot;
  const seconds =
    start.kind === 'program' && start.manifest.learns.length === 0 ? secondsFor({ ...bot, start }) : 0;
  if (seconds === 0) return false;
  const own = { ...lineup, bots: [bot] };
  const recording = await limit(() => record(own, SEED, { signal, forMs: RECORD_MS }));
  const ask = (seed = SEED): Promise<Difference | undefined> => firstDifference(own, seed, recording, signal);
  for (let second = 0; second < seconds; second++) {
    await nextSecond(signal);
    if (!(await limit(ask))) {
      // Its chance is the same in another second, and not for another seed: it comes from the match.
      if (second === 0 && seconds > 1 && (await limit(() => ask(OTHER_SEED)))) return false;
      continue;
    }
    // One that differs by true chance, or searches until its time is up, does not do so alike within one second.
    return limit(async () => {
      for (let round = 0; round < CONFIRMATIONS; round++) {
        await nextSecond(signal);
        const runs = await Promise.all([ask(), ask(), ask()]);
        if (!runs.every((one) => sameDifference(one, runs[0])) || runs[0]?.answer.silence) return false;
      }
      return true;
    });
  }
  return false;
}
