// Every message between the extension and the panel of a series or a tournament. None grows with the batch.
import type { MatchQuery, MatchRow } from '../batch/results/match-index';
import type { Standing } from '../batch/results/standings';
import type { Replay } from '../replay/replay';
import type { BatchView, EloPoint, SeriesView, TournamentView } from '../report/batch-view';
import type { TuningSummary } from '../report/tuning';

export type {
  BatchView,
  EloPoint,
  MatchQuery,
  MatchRow,
  SeriesView,
  Standing,
  TournamentView,
  TuningSummary,
};

/** `elsewhere` is running, but in another window. */
export type BatchState = 'preparing' | 'running' | 'elsewhere' | 'stopping' | 'stopped' | 'finished';

export interface BatchNews {
  type: 'batch';
  title: string;
  subtitle: string;
  state: BatchState;
  budgetMiB: number;
  query: MatchQuery;
  /** Absent until the bots are built, or the journal is read. */
  view?: BatchView;
  /** Why it is not going on, or cannot be shown. */
  failure?: string;
  /** It would go on if its bots were taken to be unchanged. */
  offersSameBots?: boolean;
}

/** For the presentation: the next match to show. With no replay, there is none yet. */
export interface Feature {
  type: 'feature';
  match?: number;
  replay?: Replay;
  /** How it differs from the match that was counted, or why it cannot be shown. */
  remark?: string;
}

/** From the extension to the panel. */
export type ToBatchPanel = BatchNews | Feature;

/** From the panel to the extension. */
export type FromBatchPanel =
  | { type: 'ready' | 'stop' | 'resume' | 'sameBots' | 'afresh' | 'exportCsv' | 'openBudget' }
  | { type: 'grow' | 'exportSite' | 'applyValues' | 'copyValues' | 'present' | 'leave' | 'nextFeature' }
  | { type: 'query'; query: MatchQuery }
  | { type: 'watch'; match: number }
  /** An index into the view's list. */
  | { type: 'openSource'; violation: number };
