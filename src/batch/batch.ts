import { EventEmitter, once } from 'node:events';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { HAS_PROCFS } from '../bots/run/procfs';
import { UserError } from '../core/result';
import { randomSeed } from '../core/seed';
import { printable } from '../core/text';
import { JOURNAL_FORMAT } from '../storage/journal-format';
import type { BatchLineup } from './entrants/entrants';
import { inJournalOrder } from './journal/growth';
import { asLeft } from './journal/identity';
import { Journal } from './journal/journal';
import { kindOf } from './kinds';
import type { Terms } from './kinds/kind';
import { aboutOf, type BatchPlan, type Identity, JOURNAL_VERSION, type MatchResult } from './plan';
import { isPortable, type MatchWorker, matchWorker } from './play/match-worker';
import { interestOf, type ReplayKeeper } from './replays/kept';
import type { Results } from './results/results';
import type { Fixture } from './schedule';
import { schedulerOf } from './scheduler';

/** A worker is handed as many matches as it plays in about this time, so that quick ones are not all messages. */
const CHUNK_MS = 40;
const MAX_CHUNK = 2048;
/** With less time than this for a turn, bots are likely to use all of it. */
const TIGHT_TURN_MS = 500;

export interface BatchOptions extends Terms {
  /** If left out, the journal's, or a random one. */
  seed?: bigint;
  shard?: BatchPlan['shard'];
  journal?: string;
  /** Resume though the journal's bots have changed, or may have. It may depend on the journal. */
  sameBots?: boolean | ((was: BatchPlan) => boolean);
  /** How much is kept of the results. */
  Results: new (plan: BatchPlan) => Results;
}

export interface PlayingOptions {
  jobs?: number;
  keepers?: readonly ReplayKeeper[];
  signal?: AbortSignal;
  /** Some more results have been counted. */
  onProgress?: () => void;
}

/** A match for each core; but where time is tight, or waiting for a core counts, a core for each thinking bot. */
function defaultJobs({ game, bots, limits, seats }: BatchLineup): number {
  // Where waiting for a core counts, a referee's own threads need one too.
  const atOnce = game.asksOneAtATime ? (HAS_PROCFS ? 1 : 2) : seats;
  const programs = Math.min(atOnce, bots.filter(({ frozen }) => frozen?.bot.start.kind === 'program').length);
  const tight = limits.turnMs < TIGHT_TURN_MS || !HAS_PROCFS;
  return Math.max(1, Math.floor(availableParallelism() / (tight ? Math.max(1, programs) : 1)));
}

/** Many matches, played by worker processes and counted here. */
export class Batch {
  private constructor(
    readonly lineup: BatchLineup,
    readonly results: Results,
    readonly journal: Journal | undefined,
  ) {}

  /** Counts what the journal holds, if there is one. `close` must follow. */
  static async open(lineup: BatchLineup, options: BatchOptions): Promise<Batch> {
    const { kind, game, seats, paired, settings, limits, memoryMiB } = lineup;
    const { sprt, shard = [1, 1], journal, sameBots = false } = options;
    let { bots } = lineup;
    if (shard[1] > 1 && options.seed === undefined)
      throw new UserError('--shard needs --seed, so that every shard follows the same schedule.');
    if (options.shard && sprt)
      throw new UserError('--sprt cannot go with --shard: the test has to see every result, in order.');
    if (journal !== undefined && !isPortable(game))
      throw new UserError(
        "A journal must notice when the game changes, so it needs the game's file as `game`.",
      );
    const planWith = (was?: BatchPlan): BatchPlan => {
      if (was?.confined && !lineup.confined)
        throw new UserError(
          printable(
            `The bots of ${journal!} were confined, so it cannot go on unless they are. Name another journal.`,
          ),
        );
      bots = inJournalOrder(bots, was);
      return {
        format: JOURNAL_FORMAT,
        version: JOURNAL_VERSION,
        kind,
        game: game.id,
        about: aboutOf(game),
        seats: seats === 2 ? undefined : seats,
        paired,
        inRounds: was ? was.inRounds : true,
        settings,
        limits,
        memoryMiB,
        confined: was ? was.confined : lineup.confined,
        seed: String(options.seed ?? was?.seed ?? randomSeed()),
        ...kindOf(lineup).planOf(options, bots),
        shard,
        bots: bots.map(({ name, fingerprint, files, launch, learns, earlier, clockSeeded, broken }) => ({
          name,
          fingerprint,
          files,
          launch,
          learns,
          earlier,
          clockSeeded,
          broken,
        })),
      };
    };
    const resultsOf = (plan: BatchPlan): Results => {
      const results = new options.Results(plan);
      for (const [bot, { violations }] of bots.entries())
        for (const violation of violations) results.note(bot, { violation, count: 1 });
      return results;
    };
    if (journal === undefined) return new Batch(lineup, resultsOf(planWith()), undefined);
    const opened = await Journal.open(
      journal,
      planWith,
      resultsOf,
      typeof sameBots === 'boolean' ? () => sameBots : sameBots,
    );
    for (const [bot, match] of opened.results.soundIn)
      bots[bot]!.soundIn = opened.results.course.fixture(match);
    return new Batch({ ...lineup, bots }, opened.results, opened.journal);
  }

  /** Whatever ends it early, what has been counted stays counted. */
  async run({
    jobs = defaultJobs(this.lineup),
    keepers = [],
    signal,
    onProgress,
  }: PlayingOptions): Promise<void> {
    const { lineup, results, journal } = this;
    const scheduler = schedulerOf(results, journal?.done ?? new Set());
    const workers: MatchWorker[] = [];
    const stopAll = (): Promise<unknown> => Promise.all(workers.map((worker) => worker.stop()));
    const inTurn = pLimit(1);
    const count = async (played: MatchResult[]): Promise<void> => {
      for (const counted of scheduler.record(played)) {
        for (const keeper of keepers)
          for (const result of counted) await keeper.take(result, interestOf(result, lineup));
        journal?.append(counted);
        for (const result of counted) results.add(result);
      }
    };
    const news = new EventEmitter().setMaxListeners(0);
    const take = async (size: number): Promise<Fixture[]> => {
      const fixtures: Fixture[] = [];
      for (let next; fixtures.length < size && (next = scheduler.next());) {
        if (next !== 'wait') fixtures.push(next);
        else if (fixtures.length > 0) break;
        else await once(news, 'counted');
      }
      return fixtures;
    };
    const work = async (worker: MatchWorker): Promise<void> => {
      for (let size = 1, fixtures; (fixtures = await take(size)).length > 0;) {
        const startedAt = performance.now();
        const played = await worker.play(
          fixtures,
          keepers.map(({ wish }) => wish),
        );
        await inTurn(() => count(played));
        news.emit('counted');
        onProgress?.();
        if (results.finished) await stopAll();
        size =
          performance.now() - startedAt < CHUNK_MS / 2 ? Math.min(MAX_CHUNK, size * 2) : Math.ceil(size / 2);
      }
    };
    try {
      const left = results.finished ? 0 : results.schedule.share - results.games;
      while (workers.length < Math.min(jobs, left)) workers.push(matchWorker(lineup, signal));
      await Promise.all(workers.map(work));
    } catch (error) {
      // A verdict stops the other workers in the middle of their matches.
      if (!results.finished) throw error;
    } finally {
      await stopAll();
      await inTurn(() => undefined);
    }
  }

  /** Lets go of the journal. */
  async close(): Promise<void> {
    const { lineup, results, journal } = this;
    const left = (bot: Identity, index: number): Identity => {
      const ready = lineup.bots[index]!.frozen?.original;
      return ready ? asLeft(bot, ready, results.learnedBy(index), [...results.rewrites[index]!.keys()]) : bot;
    };
    await journal?.close(results.plan, results.plan.bots.map(left));
  }
}
