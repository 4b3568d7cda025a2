import { appendFileSync, closeSync, fstatSync, openSync, truncateSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { UserError } from '../../core/result';
import { listOfSome, printable, shorten } from '../../core/text';
import { errorCode, fileFailure } from '../../storage/failure';
import { statOf, writeAtomically } from '../../storage/files';
import { lock } from '../../storage/lock';
import { type BatchPlan, type Identity, type MatchResult, planSchema } from '../plan';
import type { Results } from '../results/results';
import { differenceOf } from './differences';
import { sequelOf } from './growth';
import { carriedOver, changeOf } from './identity';
import { MAX_LINE_BYTES, readPlan, readResults } from './read';

/** A journal cannot be resumed, as what it holds would not belong with what is played now. */
export class JournalMismatch extends UserError {
  constructor(
    path: string,
    readonly difference: string,
    /** It is only that bots have changed, or may have, so the user can say that they are the same. */
    readonly isOfBots = false,
  ) {
    const vouch = isOfBots ? ' If that makes no difference to the matches, go on with --same-bots.' : '';
    super(
      printable(
        `Cannot resume ${path}: ${difference}. To start afresh, delete it or name another journal.${vouch}`,
      ),
    );
  }
}

/** Of two plans with the same bots. Results with a bot and without it do not belong in one table. */
function differenceOfBroken(was: BatchPlan, now: BatchPlan): string | undefined {
  for (const [index, before] of was.bots.entries()) {
    const bot = now.bots[index]!;
    const how = (reason: string): string => shorten(reason, 300).replace(/\.$/, '');
    if (before.broken === undefined && bot.broken !== undefined)
      return `the bot ${bot.name} played then, but is broken now (${how(bot.broken)})`;
    if (before.broken !== undefined && bot.broken === undefined)
      return `the bot ${bot.name} was broken and has forfeited its matches, but is mended now`;
  }
  return undefined;
}

/** The plan of the journal at `path`, if one has been begun there. */
async function planAt(path: string): Promise<BatchPlan | undefined> {
  const stats = statOf(path);
  return !stats || (stats.isFile() && stats.size === 0) ? undefined : readPlan(path);
}

/** The plan by which a journal goes on. */
function resumedPlan(path: string, was: BatchPlan, asked: BatchPlan, sameBots: boolean): BatchPlan {
  const sequel = sequelOf(was, asked);
  const now = sequel ?? asked;
  const { bots, games, gauntlet, earlier } = now;
  const otherShard =
    was.shard.join() !== now.shard.join() &&
    `it is of shard ${was.shard.join('/')}, not ${now.shard.join('/')}`;
  const difference =
    differenceOf(sequel ? { ...was, bots, games, gauntlet, earlier } : was, now) ??
    differenceOfBroken(was, now) ??
    otherShard;
  if (difference) throw new JournalMismatch(path, difference);
  const changes = was.bots.flatMap((bot, index) => {
    const change = changeOf(bot, bots[index]!);
    return change === undefined ? [] : `the bot ${bot.name} ${change}`;
  });
  if (changes.length > 0 && !sameBots) throw new JournalMismatch(path, listOfSome(changes), true);
  return {
    ...now,
    bots: bots.map((bot, index) => (was.bots[index] ? carriedOver(was.bots[index], bot) : bot)),
  };
}

/** The schema drops what only this run needs to know. */
function firstLineOf(plan: BatchPlan): string {
  const head = `${JSON.stringify(planSchema.parse(plan))}\n`;
  if (Buffer.byteLength(head) <= MAX_LINE_BYTES) return head;
  throw new UserError('These bots have too many files between them for a journal to list.');
}

/** Rewrites the first line, if it has anything new to say. */
async function updateHead(path: string, was: BatchPlan, plan: BatchPlan): Promise<void> {
  if (firstLineOf({ ...was, version: plan.version }) === firstLineOf(plan)) return;
  const bytes = await readFile(path);
  await writeAtomically(
    path,
    Buffer.concat([Buffer.from(firstLineOf(plan)), bytes.subarray(bytes.indexOf('\n') + 1)]),
  );
}

/** Begins a journal, or counts what it already holds. It is left ready to be added to. */
async function resume(path: string, was: BatchPlan | undefined, results: Results): Promise<Set<number>> {
  const { plan } = results;
  if (!was) await writeAtomically(path, firstLineOf(plan));
  const { done, end, whole } = await readResults(path, plan, (result) => results.add(result));
  truncateSync(path, end);
  if (!whole) appendFileSync(path, '\n');
  if (was) await updateHead(path, was, plan);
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

  /** `planWith` is given the plan that the journal has, if any. `sameBots` says of that whether to take its bots as unchanged. */
  static async open(
    path: string,
    planWith: (was?: BatchPlan) => BatchPlan,
    resultsOf: (plan: BatchPlan) => Results,
    sameBots: (was: BatchPlan) => boolean,
  ): Promise<{ journal: Journal; results: Results }> {
    const unlock = await lock(path);
    if (!unlock)
      throw new UserError(
        printable(`The journal ${path} is in use by another run. Wait for that, or name another journal.`),
      );
    try {
      const was = await planAt(path);
      const results = resultsOf(was ? resumedPlan(path, was, planWith(was), sameBots(was)) : planWith());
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

  /** `bots` are as this run leaves them. */
  async close(plan: BatchPlan, bots: Identity[]): Promise<void> {
    closeSync(this.file);
    try {
      if (statOf(this.path)?.size !== this.size) return;
      await updateHead(this.path, plan, { ...plan, bots });
      this.size = statOf(this.path)!.size;
    } finally {
      await this.unlock();
    }
  }
}
