// A batch as the editor's panel shows it. None of it grows with the number of matches.
import { kindOf } from '../batch/kinds';
import type { DetailedResults } from '../batch/results/detailed';
import type { KindsOfMatch, SplitView } from '../batch/results/kinds-of-match';
import type { MatchPage, MatchQuery } from '../batch/results/match-index';
import type { FigureSummary } from '../batch/results/measures';
import type { BatchViolation } from '../batch/results/results';
import type { Standing } from '../batch/results/standings';
import { type EloEstimate, estimateElo, SPRT_BOUND } from '../batch/stats/pairs';
import { plural, shorten, signedElo } from '../core/text';
import type { TimeUse } from '../core/time-use';
import { remarksOn, type SeriesSummary, summariseSeries, tellConfinement, warningsOf } from './summary';
import { summariseTuning, type TuningSummary } from './tuning';

export interface EloPoint extends EloEstimate {
  played: number;
}

export interface SeriesView extends SeriesSummary {
  /** The Elo leads that the sequential test decides between, and the LLR at which it does. */
  test?: { elos: [number, number]; bound: number };
  history: EloPoint[];
  /** Whether the two bots have the same code. */
  twins: boolean;
  /** Whether more matches can be added to it. */
  mayGrow: boolean;
}

export interface TournamentView {
  /** Only the leaders have `against`, and only against each other. */
  standings: Standing[];
  /** Whether points rank them. */
  isEven: boolean;
  /** The leaders' points, after each of these numbers of matches. */
  race: { played: number[]; lines: { bot: number; points: number[] }[] };
}

export interface BatchView {
  /** In each match. */
  seats: number;
  bots: { name: string; broken?: string }[];
  played: number;
  total: number;
  finished: boolean;
  /** What to know before reading the standings. */
  warnings: string[];
  /** For the heading. */
  confinement?: string;
  series?: SeriesView;
  tournament?: TournamentView;
  tuning?: TuningSummary;
  /** Of the first bot, or in a tournament the one that the query names. */
  figures?: { bot: number; all: FigureSummary[] };
  /** Of the same bot. */
  split?: SplitView;
  /** By bot. */
  times: (TimeUse | null)[];
  /** The commonest, and how many kinds there are in all. */
  violations: BatchViolation[];
  violationKinds: number;
  matches: MatchPage;
  keptReplays: number;
}

// What a view holds at most.
const MAX_CROSS_TABLE = 24;
const MAX_LINES = 8;
const MAX_VIOLATIONS = 40;
const MAX_REASON = 400;

/** In a few words. */
export function tellResult(results: DetailedResults): string {
  const test = results.course.tuner?.state.test;
  if (test) return test.eloLow > 0 ? `gained ${signedElo(test.elo)} Elo` : 'no real gain';
  if (!kindOf(results.plan).isField) {
    const { wins, draws, elo } = summariseSeries(results);
    return `${wins[0]}–${draws}–${wins[1]}, Elo ${signedElo(elo, wins[0] - wins[1])} for ${results.plan.bots[0]!.name}`;
  }
  // Where points decide, no ratings need fitting.
  const standings = results.standings(results.isEven ? [] : undefined);
  const winners = standings.filter(({ rank }) => rank === 1);
  return winners.length === 1 ? `${winners[0]!.bot} won` : `${plural(winners.length, 'bot')} tied`;
}

export async function viewOfBatch(
  results: DetailedResults,
  query: MatchQuery,
  kinds?: KindsOfMatch,
): Promise<Omit<BatchView, 'keptReplays'>> {
  const { bots } = results.plan;
  const { isField } = kindOf(results.plan);
  const { tuner } = results.course;
  const side = isField ? query.bot : 0;
  const { split, only } = kinds?.view(query.by, query.group) ?? {};
  // A broken bot's forfeits say nothing that its reason does not.
  const violations = results.violations.filter(
    ({ bot, match }) => match === undefined || bots.find(({ name }) => name === bot)!.broken === undefined,
  );
  return {
    bots: bots.map(({ name, broken }) => ({ name, broken: broken && shorten(broken, MAX_REASON) })),
    seats: results.schedule.seats,
    ...results.progress,
    warnings: isField || tuner ? warningsOf(results) : remarksOn(results),
    confinement: tellConfinement(results.plan)[0],
    figures: side === undefined ? undefined : { bot: side, all: results.measures[side]!.figures },
    times: results.measures.map(({ time }) => time ?? null),
    violations: violations.sort((a, b) => b.count - a.count).slice(0, MAX_VIOLATIONS),
    violationKinds: violations.length,
    matches: results.index.page(query, side, results.absent, only),
    split,
    ...(isField
      ? { tournament: await tournamentView(results) }
      : tuner
        ? { tuning: summariseTuning(results) }
        : { series: seriesView(results) }),
  };
}

function seriesView(results: DetailedResults): SeriesView {
  const { sprt, bots } = results.plan;
  return {
    ...summariseSeries(results),
    test: sprt && { elos: sprt, bound: SPRT_BOUND },
    history: results.history
      .filter(({ pairs }) => pairs.some((count) => count > 0))
      .map(({ played, pairs }) => ({ played, ...estimateElo(pairs) })),
    mayGrow: !sprt && !results.plan.seeds,
    twins: bots[0]!.fingerprint === bots[1]!.fingerprint,
  };
}

async function tournamentView(results: DetailedResults): Promise<TournamentView> {
  const { history } = results;
  const standings = await results.fitStandings();
  return {
    standings: standings.map((row, place) => ({
      ...row,
      broken: row.broken && shorten(row.broken, MAX_REASON),
      against: place < MAX_CROSS_TABLE ? row.against.slice(0, MAX_CROSS_TABLE) : [],
    })),
    isEven: results.isEven,
    race: {
      played: [0, ...history.map(({ played }) => played)],
      lines: standings
        .slice(0, MAX_LINES)
        .map(({ index }) => ({ bot: index, points: [0, ...history.map(({ points }) => points[index]!)] })),
    },
  };
}
