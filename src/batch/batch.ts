import { EventEmitter, once } from 'node:events';
import pLimit from 'p-limit';
import { availableParallelism } from 'node:os';
import { UserError } from '../core/result';
import { randomSeed } from '../core/seed';
import { HAS_PROCFS } from '../bots/run/procfs';
import type { BatchLineup } from './entrants/entrants';
import { Journal } from './journal/journal';
import { interestOf, type ReplayKeeper } from './replays/kept';
import { isPortable, type MatchWorker, matchWorker } from './play/match-worker';
import type { MatchResult } from './plan';
import { aboutOf, type BatchPlan, JOURNAL_FORMAT, versionFor } from './plan';
import type { Results } from './results/results';
import type { Fixture } from './schedule';
import { schedulerOf } from './scheduler';
import type { Param } from '../core/params';
import { inJournalOrder } from './journal/growth';
import { inSteps, usualTestGames } from './kinds/tuner';

/** A worker is handed as many matches as it plays in about this time, so that quick ones are not all messages. */
const CHUNK_MS = 40;
const MAX_CHUNK = 2048;
/** With less time than this for a turn, bots are likely to use all of it. */
const TIGHT_TURN_MS = 500;

export interface BatchOptions<Kept extends Results> extends Pick<BatchPlan, 'games' | 'sprt'> {
  /** If left out, the journal's, or a random one. */
  seed?: bigint;
  shard?: BatchPlan['shard'];
  journal?: string;
  /** The first bot plays the rest, and they do not play each other. */
  gauntlet?: boolean;
  /** For tuning. */
  params?: Param[];
  testGames?: number;
  /** How much is kept of the results. */
  Results: new (plan: BatchPlan) => Kept;
}

export interface PlayingOptions {
  jobs?: number;
  keepers?: readonly ReplayKeeper[];
  signal?: AbortSignal;
  /** Some more results have been counted. */
  onProgress?: () => void;
}

/** A match for each core; but where time is tight, or waiting for a core counts, a core for each thinking bot. */
function defaultJobs({ bots, limits, seats }: BatchLineup): number {
  const programs = Math.min(seats, bots.filter(({ frozen }) => frozen?.bot.start.kind === 'program').length);
  const tight = limits.turnMs < TIGHT_TURN_MS || !HAS_PROCFS;
  return Math.max(1, Math.floor(availableParallelism() / (tight ? Math.max(1, programs) : 1)));
}

/** Many matches, played by worker processes and counted here. */
export class Batch<Kept extends Results = Results> {
  private constructor(
    readonly lineup: BatchLineup,
    readonly results: Kept,
    readonly journal: Journal | undefined,
  ) {}

  /** Counts what the journal holds, if there is one. `run` must follow, as it closes the journal. */
  static async open<Kept extends Results>(
    lineup: BatchLineup,
    options: BatchOptions<Kept>,
  ): Promise<Batch<Kept>> {
    const { kind, game, seats, paired, settings, limits, memoryMiB } = lineup;
    const { games, sprt, shard = [1, 1], journal, params } = options;
    let { bots } = lineup;
    if (shard[1] > 1 && options.seed === undefined)
      throw new UserError('--shard needs --seed, so that every shard follows the same schedule.');
    if (options.shard && sprt)
      throw new UserError('--sprt cannot go with --shard: the test has to see every result, in order.');
    if (sprt && bots.length > 2) throw new UserError(`--sprt compares two bots, not ${bots.length}.`);
    if (journal !== undefined && !isPortable(game))
      throw new UserError(
        "A journal must notice when the game changes, so it needs the game's file as `game`.",
      );
    const planWith = (was?: BatchPlan): BatchPlan => {
      bots = inJournalOrder(bots, was);
      const plan = {
        kind,
        game: game.id,
        about: aboutOf(game),
        seats: seats === 2 ? undefined : seats,
        paired,
        settings,
        limits,
        memoryMiB,
        seed: String(options.seed ?? was?.seed ?? randomSeed()),
        games: params ? inSteps(games) : kind === 'series' && bots.length === 2 ? games + (games % 2) : games,
        gauntlet: options.gauntlet ? bots.findIndex(({ isFirst }) => isFirst) : undefined,
        tuning: params && { params, testGames: inSteps(options.testGames ?? usualTestGames(games)) },
        sprt,
        shard,
        bots: bots.map(({ name, fingerprint, inputs, broken }) => ({ name, fingerprint, inputs, broken })),
      };
      return { format: JOURNAL_FORMAT, version: versionFor(plan), ...plan };
    };
    const resultsOf = (plan: BatchPlan): Kept => {
      const results = new options.Results(plan);
      for (const [bot, { violations }] of bots.entries())
        for (const violation of violations) results.note(bot, { violation, count: 1 });
      return results;
    };
    if (journal === undefined) return new Batch(lineup, resultsOf(planWith()), undefined);
    const opened = await Journal.open(journal, planWith, resultsOf);
    for (const [bot, match] of opened.results.soundIn) bots[bot]!.soundIn = opened.results.fixture(match);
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
          for (const result of counted) await keeper.take(result, interestOf(result, lineup.kind));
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
      await journal?.close();
    }
  }
}
