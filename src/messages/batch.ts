// Every message of a series or a tournament, from the extension to the server. A batch is known by its folder.
import { RequestType } from 'vscode-languageserver-protocol';
import type { ValueEdits } from '../jobs/apply-values';
import type { StoredRequest } from '../storage/batch-store';
import type { BatchView, MatchQuery } from './batch-panel';
import type { BotRef, Job, PlayedMatch } from './server';

/** In one batch of the editor's. The server keeps a few bytes for each, to list them. */
export const MAX_MATCHES = 2_000_000;

export interface BatchJob {
  folder: string;
  request: StoredRequest;
  /** For the replays of this batch and its siblings together. */
  budgetMiB: number;
  /** Resume though its bots have changed, or may have. */
  sameBots?: boolean;
}

export interface BatchEnding {
  /** Why its journal cannot be resumed. */
  mismatch?: string;
  /** With `sameBots` it could be. */
  isOfBots?: boolean;
}

/** Begins or resumes a batch, and is answered at its end. */
export const RunBatch = new RequestType<Job & BatchJob, BatchEnding, void>('showdown/runBatch');

/** Null while a batch has no journal yet. Asking, and not being told, costs nothing while nobody looks. */
export const ViewBatch = new RequestType<{ folder: string; query: MatchQuery }, BatchView | null, void>(
  'showdown/viewBatch',
);

export interface BatchMatch {
  match: number;
  played: PlayedMatch;
  /** For a match that was played again, how it differs from the one that was counted. */
  remark?: string;
}

/** The replay that was kept, else the match played again from its seed, and saved in `store`. */
export const OpenBatchMatch = new RequestType<
  Job & { folder: string; match: number; store: string },
  BatchMatch,
  void
>('showdown/openBatchMatch');

/** The same for the presentation's match of that number. Null while there is none to show. */
export const FeatureBatchMatch = new RequestType<
  Job & { folder: string; number: number },
  BatchMatch | null,
  void
>('showdown/featureBatchMatch');

export const ExportStandings = new RequestType<{ folder: string; path: string }, void, void>(
  'showdown/exportStandings',
);

/** Is answered with the path of the site's first page. */
export const ExportSite = new RequestType<Job & { folder: string; path: string }, string, void>(
  'showdown/exportSite',
);

export const FindValueEdits = new RequestType<
  { bot: BotRef; values: Record<string, number> },
  ValueEdits,
  void
>('showdown/findValueEdits');
