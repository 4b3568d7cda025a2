import { plural, shorten, signedElo } from '../../core/text';
import type { TimeUse } from '../../core/time-use';
import { inWorker } from '../../bots/run/worker';
import { type EloEstimate, estimateElo, type Pentanomial, SPRT_BOUND } from '../stats/pairs';
import { MatchIndex, type MatchPage, type MatchQuery } from './match-index';
import type { FigureSummary } from './measures';
import { isSameCode, type MatchResult } from '../plan';
import { type BatchViolation, Results, type Standing } from './results';
import { type SeriesSummary, summariseSeries, warningsOf } from '../../report/summary';
import type { TuningSummary } from '../kinds/tuner';

export interface EloPoint extends EloEstimate {
  played: number;
}

export interface SeriesView extends SeriesSummary {
  /** The Elo leads that the sequential test decides between, and the LLR at which it does. */
  test?: { elos: [number, number]; bound: number };
  history: EloPoint[];
  /** Whether the two bots have the same code. */
  twins: boolean;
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
  series?: SeriesView;
  tournament?: TournamentView;
  tuning?: TuningSummary;
  /** Of the first bot, or in a tournament the one that the query names. */
  figures?: { bot: number; all: FigureSummary[] };
  /** By bot. */
  times: (TimeUse | null)[];
  /** The commonest, and how many kinds there are in all. */
  violations: BatchViolation[];
  violationKinds: number;
  matches: MatchPage;
  keptReplays: number;
}

/** Fitting more takes long enough to disturb the clocks of a match in this process: 200 take over a second. */
const FITTED_HERE = 20;

// What a view holds at most.
const MAX_MOMENTS = 160;
const MAX_CROSS_TABLE = 24;
const MAX_LINES = 8;
const MAX_VIOLATIONS = 40;
const MAX_REASON = 400;

/** How a batch stood after some of its matches. */
interface Moment {
  played: number;
  points: number[];
  pairs: Pentanomial;
}

/** Results that can also list their matches, and tell how they stood along the way. */
export class DetailedResults extends Results {
  readonly index = new MatchIndex(this.schedule.total, this.schedule.seats);
  readonly absent = this.plan.bots.map(({ broken }) => broken !== undefined);
  private moments: Moment[] = [];
  /** Matches from one moment to the next. It doubles whenever there are too many. */
  private stride = 2;
  private fitted: { played: number; standings: Promise<Standing[]> } | undefined;

  override add(result: MatchResult): void {
    super.add(result);
    this.index.add(result);
    if (this.games % this.stride !== 0 || this.moments.push(this.now) < MAX_MOMENTS) return;
    this.stride *= 2;
    this.moments = this.moments.filter(({ played }) => played % this.stride === 0);
  }

  get progress(): Pick<BatchView, 'played' | 'total' | 'finished'> {
    return { played: this.games, total: this.schedule.total, finished: this.finished };
  }

  /** In a few words. */
  get result(): string {
    const test = this.tuner?.summary.test;
    if (test) return test.eloLow > 0 ? `gained ${signedElo(test.elo)} Elo` : 'no real gain';
    if (this.plan.kind !== 'tournament') {
      const { wins, draws, elo } = summariseSeries(this);
      return `${wins[0]}–${draws}–${wins[1]}, Elo ${signedElo(elo, wins[0] - wins[1])} for ${this.plan.bots[0]!.name}`;
    }
    // Where points decide, no ratings need fitting.
    const level = this.schedule.isEven
      ? this.points.map(() => ({ elo: 0, eloLow: 0, eloHigh: 0 }))
      : undefined;
    const winners = this.standings(level).filter(({ rank }) => rank === 1);
    return winners.length === 1 ? `${winners[0]!.bot} won` : `${plural(winners.length, 'bot')} tied`;
  }

  /** The standings, without holding this process up. */
  fitStandings(): Promise<Standing[]> {
    const played = this.games;
    if (this.fitted?.played !== played) {
      this.fitted = { played, standings: this.fit() };
      this.fitted.standings.catch(() => (this.fitted = undefined));
    }
    return this.fitted.standings;
  }

  async view(query: MatchQuery): Promise<Omit<BatchView, 'keptReplays'>> {
    const { kind, bots } = this.plan;
    const side = kind === 'tournament' ? query.bot : 0;
    // A broken bot's forfeits say nothing that its reason does not.
    const violations = this.violations.filter(
      ({ bot, match }) => match === undefined || bots.find(({ name }) => name === bot)!.broken === undefined,
    );
    return {
      bots: bots.map(({ name, broken }) => ({ name, broken: broken && shorten(broken, MAX_REASON) })),
      seats: this.schedule.seats,
      ...this.progress,
      warnings: kind === 'series' ? [] : warningsOf(this),
      figures: side === undefined ? undefined : { bot: side, all: this.measures[side]!.figures },
      times: this.measures.map(({ time }) => time ?? null),
      violations: violations.sort((a, b) => b.count - a.count).slice(0, MAX_VIOLATIONS),
      violationKinds: violations.length,
      matches: this.index.page(query, side, this.absent),
      ...(kind === 'tournament'
        ? { tournament: await this.tournament() }
        : this.tuner
          ? { tuning: this.tuner.summary }
          : { series: this.series() }),
    };
  }

  private async fit(): Promise<Standing[]> {
    if (this.plan.bots.length <= FITTED_HERE) return this.standings();
    return this.standings(await inWorker((call) => call.rate(this.evidence)));
  }

  private get now(): Moment {
    return { played: this.games, points: this.points, pairs: this.headToHead.pairs };
  }

  private get history(): Moment[] {
    return [...this.moments.filter(({ played }) => played < this.games), this.now];
  }

  private series(): SeriesView {
    const { sprt, bots } = this.plan;
    return {
      ...summariseSeries(this),
      test: sprt && { elos: sprt, bound: SPRT_BOUND },
      history: this.history
        .filter(({ pairs }) => pairs.some((count) => count > 0))
        .map(({ played, pairs }) => ({ played, ...estimateElo(pairs) })),
      twins: isSameCode(bots[0]!, bots[1]!),
    };
  }

  private async tournament(): Promise<TournamentView> {
    const { history } = this;
    const standings = await this.fitStandings();
    return {
      standings: standings.map((row, place) => ({
        ...row,
        broken: row.broken && shorten(row.broken, MAX_REASON),
        against: place < MAX_CROSS_TABLE ? row.against.slice(0, MAX_CROSS_TABLE) : [],
      })),
      isEven: this.schedule.isEven,
      race: {
        played: [0, ...history.map(({ played }) => played)],
        lines: standings
          .slice(0, MAX_LINES)
          .map(({ index }) => ({ bot: index, points: [0, ...history.map(({ points }) => points[index]!)] })),
      },
    };
  }
}
