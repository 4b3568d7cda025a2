import { appendFileSync, closeSync, fstatSync, openSync, truncateSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { UserError } from '../../core/result';
import { listOf, plural, printable, shorten } from '../../core/text';
import { errorCode, fileFailure } from '../../storage/failure';
import { statOf, writeAtomically } from '../../storage/files';
import { readPlan, readResults } from './read';
import { type BatchPlan, isSameCode, type MatchResult } from '../plan';
import type { Results } from '../results/results';
import { lock } from '../../storage/lock';
import { printParam } from '../../core/params';
import { sequelOf } from './growth';

/** A journal cannot be resumed, as what it holds would not belong with what is played now. */
export class JournalMismatch extends UserError {
  constructor(
    path: string,
    readonly difference: string,
  ) {
    super(
      printable(`Cannot resume ${path}: ${difference}. To start afresh, delete it or name another journal.`),
    );
  }
}

/** How the way in which the game is played differs, if it does. */
export function differenceOfGame(was: BatchPlan, now: BatchPlan): string | undefined {
  if (was.game !== now.game) return `it is of ${was.game}, not ${now.game}`;
  if (was.about?.fingerprint !== now.about?.fingerprint) return `the game ${was.game} has changed`;
  if (was.seats !== now.seats) return `its matches have ${was.seats ?? 2} seats, not ${now.seats ?? 2}`;
  const key = Object.keys({ ...was.settings, ...now.settings }).find(
    (one) => was.settings[one] !== now.settings[one],
  );
  return key && `its ${key} is ${was.settings[key] ?? 'not set'}, not ${now.settings[key] ?? 'not set'}`;
}

/** The first way in which two batches differ, but for their shards and their bots' code. */
export function differenceOf(was: BatchPlan, now: BatchPlan): string | undefined {
  const facets: [string, (plan: BatchPlan) => string][] = [
    ['it is of', ({ kind }) => (kind === 'tune' ? 'a tuning' : `a ${kind}`)],
    [
      'its bots are',
      ({ bots }) =>
        listOf(
          bots.map(({ name }) => name),
          'and',
        ),
    ],
    ['its seed is', ({ seed }) => seed],
    ['its number of games is', ({ games }) => String(games)],
    [
      'it is',
      ({ gauntlet, bots }) =>
        gauntlet === undefined ? 'a round robin' : `a gauntlet for ${bots[gauntlet]!.name}`,
    ],
    ['it has grown', ({ earlier = [] }) => plural(earlier.length, 'time')],
    ['it tunes', ({ tuning }) => tuning?.params.map(printParam).join(' ') ?? ''],
    ['its test has', ({ tuning }) => plural(tuning?.testGames ?? 0, 'match', 'matches')],
    ['its SPRT is', ({ sprt }) => sprt?.join() ?? 'off'],
    ['its memory limit is', ({ memoryMiB }) => `${memoryMiB} MiB`],
    ['its time limits are', ({ limits }) => `${limits.startMs} and ${limits.turnMs} ms`],
    [
      "the game's own limits are",
      ({ limits: { askScale = 1 } }) => (askScale === 0 ? 'replaced' : `multiplied by ${askScale}`),
    ],
  ];
  const facet = facets.find(([, of]) => of(was) !== of(now));
  return differenceOfGame(was, now) ?? (facet && `${facet[0]} ${facet[1](was)}, not ${facet[1](now)}`);
}

/** Of two plans with the same bots. Results with a bot and without it do not belong in one table. */
function differenceOfBots(was: BatchPlan, now: BatchPlan): string | undefined {
  for (const [index, before] of was.bots.entries()) {
    const bot = now.bots[index]!;
    const how = (reason: string): string => shorten(reason, 300).replace(/\.$/, '');
    if (before.broken === undefined && bot.broken !== undefined)
      return `the bot ${bot.name} played then, but is broken now (${how(bot.broken)})`;
    if (before.broken !== undefined && bot.broken === undefined)
      return `the bot ${bot.name} was broken and has forfeited its matches, but is mended now`;
    if (!isSameCode(before, bot)) return `the bot ${bot.name} has changed`;
  }
  return undefined;
}

/** The plan of the journal at `path`, if one has been begun there. */
async function planAt(path: string): Promise<BatchPlan | undefined> {
  const stats = statOf(path);
  return !stats || (stats.isFile() && stats.size === 0) ? undefined : readPlan(path);
}

/** The plan by which a journal goes on. */
function resumedPlan(path: string, was: BatchPlan, asked: BatchPlan): BatchPlan {
  const sequel = sequelOf(was, asked);
  const now = sequel ?? asked;
  const { bots, games, gauntlet, earlier } = now;
  const otherShard =
    was.shard.join() !== now.shard.join() &&
    `it is of shard ${was.shard.join('/')}, not ${now.shard.join('/')}`;
  const difference =
    differenceOf(sequel ? { ...was, bots, games, gauntlet, earlier } : was, now) ??
    differenceOfBots(was, now) ??
    otherShard;
  if (difference) throw new JournalMismatch(path, difference);
  return now;
}

/** Begins a journal, or counts what it already holds. It is left ready to be added to. */
async function resume(path: string, was: BatchPlan | undefined, results: Results): Promise<Set<number>> {
  const { plan } = results;
  const head = `${JSON.stringify(plan)}\n`;
  if (!was) await writeAtomically(path, head);
  const { done, end, whole } = await readResults(path, plan, (result) => results.add(result));
  truncateSync(path, end);
  if (!whole) appendFileSync(path, '\n');
  if (was && differenceOf(was, plan)) {
    const bytes = await readFile(path);
    await writeAtomically(path, Buffer.concat([Buffer.from(head), bytes.subarray(bytes.indexOf('\n') + 1)]));
  }
  return done;
}

/** A batch's results on disk, a line each, so that it can be stopped at any moment and resumed. */
export class Journal {
  private readonly file: number;
  /** In bytes, as we last left it. */
  size: number;

  private constructor(
    private readonly path: string,
    private readonly unlock: () => Promise<void>,
    /** The matches that it had when it was opened. */
    readonly done: ReadonlySet<number>,
  ) {
    this.file = openSync(path, 'a');
    this.size = fstatSync(this.file).size;
  }

  /** `planWith` is given the plan that the journal has, if any. */
  static async open<Kept extends Results>(
    path: string,
    planWith: (was?: BatchPlan) => BatchPlan,
    resultsOf: (plan: BatchPlan) => Kept,
  ): Promise<{ journal: Journal; results: Kept }> {
    const unlock = await lock(path);
    if (!unlock)
      throw new UserError(
        printable(`The journal ${path} is in use by another run. Wait for that, or name another journal.`),
      );
    try {
      const was = await planAt(path);
      const results = resultsOf(was ? resumedPlan(path, was, planWith(was)) : planWith());
      return { journal: new Journal(path, unlock, await resume(path, was, results)), results };
    } catch (error) {
      await unlock();
      throw errorCode(error) === undefined ? error : fileFailure('write', path, error);
    }
  }

  append(results: readonly MatchResult[]): void {
    // A lock does not keep out an editor, nor a run that began while this one was suspended.
    if (statOf(this.path)?.size !== this.size || fstatSync(this.file).nlink === 0)
      throw new UserError(printable(`The journal ${this.path} was changed or removed during the batch.`));
    const bytes = Buffer.from(results.map((result) => `${JSON.stringify(result)}\n`).join(''));
    try {
      appendFileSync(this.file, bytes);
    } catch (error) {
      throw fileFailure('write', this.path, error);
    }
    this.size += bytes.length;
  }

  close(): Promise<void> {
    closeSync(this.file);
    return this.unlock();
  }
}
