import type { MatchResult } from '../plan';
import type { Pentanomial } from '../stats/pairs';
import { rateApart } from '../stats/rate-apart';
import { MatchIndex } from './match-index';
import { Results } from './results';
import type { Standing } from './standings';

/** Fitting more takes long enough to disturb the clocks of a match in this process: 200 take over a second. */
const FITTED_HERE = 20;

const MAX_MOMENTS = 160;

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

  get progress(): { played: number; total: number; finished: boolean } {
    return { played: this.games, total: this.schedule.total, finished: this.finished };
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

  private async fit(): Promise<Standing[]> {
    if (this.plan.bots.length <= FITTED_HERE) return this.standings();
    return this.standings(await rateApart(this.evidence));
  }

  private get now(): Moment {
    return { played: this.games, points: this.points, pairs: this.headToHead.samples };
  }

  get history(): Moment[] {
    return [...this.moments.filter(({ played }) => played < this.games), this.now];
  }
}
