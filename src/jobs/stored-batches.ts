// The editor's batches, each in a folder with its record, its journal and its replays.
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { UserError } from '../core/result';
import type { Replay } from '../replay/replay';
import {
  type BatchRequest,
  journalOf,
  KEPT_BATCHES,
  pruneBatches,
  readBatch,
  replaysOf,
  writeRecord,
} from '../storage/batch-store';
import { fileFailure } from '../storage/failure';
import { filesIn, isFile, statOf } from '../storage/files';
import { REPLAY_EXTENSION } from '../storage/replay-file';
import type { MatchOptions } from '../arena/lineup';
import { lineupNow, playAgain } from '../batch/replays/again';
import { Batch } from '../batch/batch';
import type { BatchLineup } from '../batch/entrants/entrants';
import { prepareEntrants } from '../batch/entrants/entrants';
import { readPlan, readResults } from '../batch/journal/read';
import { keptReplay, KeptReplays } from '../batch/replays/kept';
import type { MatchQuery } from '../batch/results/match-index';
import { type BatchView, DetailedResults } from '../batch/results/detailed';

/** How often a running batch's record is brought up to date. */
const UPDATE_MS = 1000;

export interface StoredRun extends MatchOptions {
  /** For the replays of all the batches that are stored, of which this one has its share. */
  budgetMiB: number;
  /** Called once the bots are built. What it returns is called with each update. */
  watch(batch: Batch): () => void;
}

/** Holds two batches at most: the one that runs or ran last, and the last other one that was looked at. */
export class StoredBatches {
  private own: { folder: string; batch: Batch<DetailedResults> } | undefined;
  private read: { folder: string; size?: number; results: Promise<DetailedResults> } | undefined;

  /** Begins or resumes one. */
  async run(folder: string, request: BatchRequest, options: StoredRun): Promise<void> {
    const { kind, bots, game, settings, seats, games, sprt, params, gauntlet } = request;
    const refs = gauntlet ? [bots[gauntlet]!, ...bots.toSpliced(gauntlet, 1)] : bots;
    const { signal } = options;
    const lineup = await prepareEntrants(kind, refs, { ...options, game, settings, seats });
    signal?.throwIfAborted();
    await mkdir(folder, { recursive: true }).catch((error: unknown) => {
      throw fileFailure('create', folder, error);
    });
    await pruneBatches(dirname(folder));

    const [seed, journal] = [BigInt(request.seed), journalOf(folder)];
    const batch = await Batch.open(lineup, {
      games,
      sprt,
      params,
      gauntlet: gauntlet !== undefined,
      seed,
      journal,
      Results: DetailedResults,
    });
    const { results } = batch;
    this.own = { folder, batch };
    if (this.read?.folder === folder) this.read = undefined;

    const budget = (options.budgetMiB * 2 ** 20) / KEPT_BATCHES;
    const replays = new KeptReplays(
      replaysOf(folder),
      budget,
      (match) => results.index.row(match) !== undefined,
    );
    const onUpdate = options.watch(batch);
    const inOrder = {
      ...request,
      bots: batch.lineup.bots.map(({ ref }) => ref),
      gauntlet: results.plan.gauntlet,
    };
    let saving = Promise.resolve();
    const update = (): void => {
      onUpdate();
      const record = {
        request: inOrder,
        ...results.progress,
        result: results.finished ? results.result : undefined,
      };
      const write = (): Promise<void> => writeRecord(folder, record);
      // Only the last write's failure counts.
      saving = saving.then(write, write);
      saving.catch(() => undefined);
    };
    update();
    const timer = setInterval(update, UPDATE_MS);
    try {
      await batch.run({ keepers: [replays], signal });
    } finally {
      clearInterval(timer);
      update();
      replays.tidy();
      await saving;
    }
  }

  /** Null while it has no journal yet. */
  async view(folder: string, query: MatchQuery): Promise<BatchView | null> {
    if (!isFile(journalOf(folder))) return null;
    const view = await (await this.resultsOf(folder)).view(query);
    const kept = filesIn(replaysOf(folder)).filter((path) => path.endsWith(REPLAY_EXTENSION));
    return { ...view, keptReplays: kept.length };
  }

  /** The replay that was kept, else the match played again from its seed. */
  async replay(
    folder: string,
    match: number,
    options: MatchOptions,
  ): Promise<{ path: string } | { replay: Replay; remark: string | undefined }> {
    const path = keptReplay(replaysOf(folder), match);
    if (path) return { path };
    const results = await this.resultsOf(folder);
    const row = results.index.row(match);
    if (!row) throw new UserError(`This batch has no match ${match + 1}.`);
    return playAgain(results, await this.lineupOf(folder, options, row.bots), row, options.signal);
  }

  /** With at least these bots ready to play, or all. */
  async lineupOf(folder: string, options: MatchOptions, bots?: readonly number[]): Promise<BatchLineup> {
    const [{ plan }, stored] = [await this.resultsOf(folder), await readBatch(folder)];
    if (this.own?.folder === folder && this.own.batch.results.plan === plan) return this.own.batch.lineup;
    if (!stored) throw new UserError('This batch is no longer stored.');
    return lineupNow(plan, stored.request, bots ?? [...plan.bots.keys()], options);
  }

  async resultsOf(folder: string): Promise<DetailedResults> {
    // Another window may have played on.
    const size = statOf(journalOf(folder))?.size;
    if (this.own?.folder === folder && this.own.batch.journal!.size === size) return this.own.batch.results;
    if (this.read?.folder !== folder || this.read.size !== size) {
      this.read = { folder, size, results: readAll(journalOf(folder)) };
      // A journal that the user mends is read again.
      this.read.results.catch(() => (this.read = undefined));
    }
    return this.read.results;
  }
}

async function readAll(journal: string): Promise<DetailedResults> {
  const results = new DetailedResults(await readPlan(journal));
  await readResults(journal, results.plan, (result) => results.add(result));
  return results;
}
