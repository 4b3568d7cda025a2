// The editor's batches, each in a folder with its record, its journal and its replays.
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { MatchOptions } from '../arena/lineup';
import type { Batch } from '../batch/batch';
import { type BatchLineup, disband, type EntrantOptions } from '../batch/entrants/entrants';
import { readPlan, readResults } from '../batch/journal/read';
import { kindOf } from '../batch/kinds';
import { lineupNow, playAgain } from '../batch/replays/again';
import { keptReplay, KeptReplays } from '../batch/replays/kept';
import { DetailedResults } from '../batch/results/detailed';
import { KindsOfMatch } from '../batch/results/kinds-of-match';
import type { MatchQuery } from '../batch/results/match-index';
import { UserError } from '../core/result';
import type { Replay } from '../replay/replay';
import { type BatchView, tellResult, viewOfBatch } from '../report/batch-view';
import {
  isBeingPlayed,
  journalOf,
  KEPT_BATCHES,
  pruneBatches,
  readBatch,
  replaysOf,
  type StoredRequest,
  writeRecord,
} from '../storage/batch-store';
import { fileFailure } from '../storage/failure';
import { filesIn, isFile, statOf } from '../storage/files';
import { checkOutputFolder } from '../storage/outputs';
import { REPLAY_EXTENSION } from '../storage/replay-file';
import { type BatchWatch, playBatch } from './batch';
import { homeOfSite, Site } from './site';

/** How often a running batch's record is brought up to date. */
const UPDATE_MS = 1000;

export interface StoredRun extends EntrantOptions {
  jobs?: number;
  sameBots?: boolean;
  /** For the replays of all the batches that are stored, of which this one has its share. */
  budgetMiB: number;
  /** Called once the bots are built. What it returns is called with each update. */
  watch(batch: Batch): () => void;
}

/** Keeps a running batch's record up to date. What it returns writes the last one. */
function keepRecord(
  folder: string,
  request: StoredRequest,
  lineup: BatchLineup,
  results: DetailedResults,
  onUpdate: () => void,
): () => Promise<void> {
  const inOrder = { ...request, bots: lineup.bots.map(({ ref }) => ref), gauntlet: results.plan.gauntlet };
  let saving = Promise.resolve();
  const update = (): void => {
    onUpdate();
    const record = {
      request: inOrder,
      ...results.progress,
      result: results.finished ? tellResult(results) : undefined,
    };
    const write = (): Promise<void> => writeRecord(folder, record);
    // Only the last write's failure counts.
    saving = saving.then(write, write);
    saving.catch(() => undefined);
  };
  update();
  const timer = setInterval(update, UPDATE_MS);
  return () => {
    clearInterval(timer);
    update();
    return saving;
  };
}

/** Holds two batches at most: the one that runs or ran last, and the last other one that was looked at. */
export class StoredBatches {
  private own: { folder: string; batch: Batch; results: DetailedResults } | undefined;
  private kinds: KindsOfMatch | undefined;
  private read: { folder: string; size?: number; results: Promise<DetailedResults> } | undefined;

  /** Begins or resumes one. */
  async run(folder: string, request: StoredRequest, options: StoredRun): Promise<void> {
    const { kind, bots, game, settings, seats, games, sprt, params, gauntlet, seedsFrom } = request;
    const { jobs, sameBots } = options;
    const refs = gauntlet ? [bots[gauntlet]!, ...bots.toSpliced(gauntlet, 1)] : bots;
    const terms = {
      games: seedsFrom === undefined ? games : undefined,
      seedsFrom,
      sprt,
      params,
      gauntlet: gauntlet !== undefined,
      seed: BigInt(request.seed),
    };
    let end = (): Promise<void> => Promise.resolve();
    const watch: BatchWatch = {
      isDetailed: true,
      keepsLineup: true,
      async onReady() {
        await mkdir(folder, { recursive: true }).catch((error: unknown) => {
          throw fileFailure('create', folder, error);
        });
        await pruneBatches(dirname(folder));
      },
      onBegin: (batch) => {
        const { results } = batch;
        if (!(results instanceof DetailedResults)) throw new Error('Its matches must be listed.');
        if (this.own) disband(this.own.batch.lineup);
        this.own = { folder, batch, results };
        if (this.read?.folder === folder) this.read = undefined;
        const budget = (options.budgetMiB * 2 ** 20) / KEPT_BATCHES;
        const replays = new KeptReplays(
          replaysOf(folder),
          budget,
          (match) => results.index.row(match) !== undefined,
        );
        const stopRecording = keepRecord(folder, request, batch.lineup, results, options.watch(batch));
        end = () => {
          const written = stopRecording();
          replays.tidy();
          return written;
        };
        return [replays];
      },
    };
    await playBatch(
      { ...terms, kind, bots: refs, areSingle: true, journal: journalOf(folder), jobs, sameBots },
      { ...options, game, settings, seats, fields: request.fields, isWarned: true },
      watch,
    ).finally(() => end());
  }

  /** Null while it has no journal yet. */
  async view(folder: string, query: MatchQuery): Promise<BatchView | null> {
    if (!isFile(journalOf(folder))) return null;
    const results = await this.resultsOf(folder);
    const { plan, finished } = results;
    const bot = kindOf(plan).isField ? (query.bot ?? plan.gauntlet) : plan.tuning ? undefined : 0;
    const isRunning = !finished && isBeingPlayed(folder);
    this.kinds =
      bot === undefined
        ? undefined
        : await KindsOfMatch.of(journalOf(folder), results, bot, isRunning, this.kinds);
    const view = await viewOfBatch(results, query, this.kinds);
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
    return this.withLineup(folder, options, row.bots, (lineup) =>
      playAgain(results, lineup, row, options.signal),
    );
  }

  /** Resolves to the path of its first page. */
  async writeSite(folder: string, path: string, options: MatchOptions): Promise<string> {
    await checkOutputFolder(path, 'The site', true);
    const results = await this.resultsOf(folder);
    const site = new Site(path, results);
    await this.withLineup(folder, options, [...results.plan.bots.keys()], (lineup) =>
      site.write(lineup, options.signal, (match) => keptReplay(replaysOf(folder), match)),
    );
    return homeOfSite(path);
  }

  /** With at least these bots ready to play. */
  private async withLineup<T>(
    folder: string,
    options: MatchOptions,
    bots: readonly number[],
    use: (lineup: BatchLineup) => Promise<T>,
  ): Promise<T> {
    const [{ plan }, stored] = [await this.resultsOf(folder), await readBatch(folder)];
    if (this.own?.folder === folder && this.own.results.plan === plan) return use(this.own.batch.lineup);
    if (!stored) throw new UserError('This batch is no longer stored.');
    const lineup = await lineupNow(plan, stored.request, bots, options);
    return use(lineup).finally(() => disband(lineup));
  }

  async resultsOf(folder: string): Promise<DetailedResults> {
    // Another window may have played on.
    const size = statOf(journalOf(folder))?.size;
    if (this.own?.folder === folder && this.own.batch.journal!.size === size) return this.own.results;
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
