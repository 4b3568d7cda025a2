import { type CountedViolation, isFatal, ViolationCounter } from '../../core/violation';
import { type Pentanomial, type Sprt, testSequentially } from '../stats/pairs';
import type { Evidence } from '../stats/ratings';
import { rate, type Rating, type Samples } from '../stats/ratings';
import { Measures } from './measures';
import { type BatchPlan, type MatchResult, placesIn } from '../plan';
import { type Fixture, Schedule } from '../schedule';
import { Tuner } from '../kinds/tuner';

export interface Score {
  wins: number;
  draws: number;
  losses: number;
}

/** A win is a sole first place, a draw a shared one, and a loss any other. */
export interface Standing extends Score, Rating {
  bot: string;
  /** Its place in the batch's list of bots. */
  index: number;
  /** From 1. Bots that are level share one. */
  rank: number;
  games: number;
  /** One for each bot that it outranked in a match, and half for a tie. */
  points: number;
  /** Its score against each row of the standings, in their order. */
  against: Score[];
  broken?: string;
}

/** A violation's seat means nothing across many matches, so its bot is named. */
export interface BatchViolation extends CountedViolation {
  bot: string;
  /** The first match that had it. Absent for what was found before any was played. */
  match?: number;
}

const noScore = (): Score => ({ wins: 0, draws: 0, losses: 0 });
export const gamesOf = ({ wins, draws, losses }: Score): number => wins + draws + losses;
export const pointsOf = ({ wins, draws }: Score): number => wins + draws / 2;

/** How a batch stands. It counts results in any order, in memory that does not grow with their number. */
export class Results {
  games = 0;
  readonly schedule: Schedule;
  /** By bot. */
  readonly records: Score[];
  /** By bot, how many matches it did not win after a crash or a timeout of its own. */
  readonly failures: number[];
  /** How many matches had one of those. */
  failed = 0;
  /** By bot, a match that it played out. */
  readonly soundIn = new Map<number, number>();
  /** Whether it is of several batches. */
  isMerged = false;
  /** Of merged journals, those that lack matches. */
  readonly unfinished: { journal: string; played: number; planned: number }[] = [];
  readonly measures: Measures[];
  readonly tuner: Tuner | undefined;
  /** By bot and opponent. */
  private readonly scores: Score[][];
  /** By the lower and then the higher index of two bots, how many blocks gave the lower each number of half points. */
  private readonly blocks: number[][][];
  private readonly counters: ViolationCounter<BatchViolation>[];
  /** The same for two bots whose block is not yet whole. */
  private readonly waiting = new Map<string, { halves: number; matches: number }>();
  private tested: { games: number; sprt: Sprt } = { games: 0, sprt: { llr: 0, verdict: null } };

  constructor(readonly plan: BatchPlan) {
    const { bots } = plan;
    this.schedule = new Schedule(plan);
    this.records = bots.map(noScore);
    this.measures = bots.map(() => new Measures());
    this.tuner = plan.tuning && new Tuner(plan);
    this.failures = bots.map(() => 0);
    this.scores = bots.map(() => bots.map(noScore));
    const halves = 2 * Math.max(2, this.schedule.rotation);
    this.blocks = bots.map(() => bots.map(() => Array<number>(halves + 1).fill(0)));
    this.counters = bots.map(() => new ViolationCounter());
  }

  /** The matches of a block have the same `block`, and nothing else does. */
  add(result: MatchResult, block = this.schedule.blockOf(result.match)): void {
    this.games++;
    const places = placesIn(result);
    for (const { bot, rank } of places) {
      let record: keyof Score = 'wins';
      for (const other of places) {
        if (other.bot === bot) continue;
        const against = rank < other.rank ? 'wins' : rank > other.rank ? 'losses' : 'draws';
        this.scores[bot]![other.bot]![against]++;
        if (against !== 'wins' && record !== 'losses') record = against;
        if (block !== null && bot < other.bot)
          this.addToBlock(block, bot, other.bot, 1 + Math.sign(other.rank - rank));
      }
      this.records[bot]![record]++;
      if (result.figures ?? result.times) this.measures[bot]!.add(result, bot, record);
    }
    this.tuner?.add(result);
    const { findings, bots, match, winner, turns } = result;
    for (const counted of findings ?? []) this.note(bots[counted.violation.seat]!, counted, match);
    const failing =
      findings?.filter(({ violation }) => isFatal(violation)).map(({ violation }) => violation.seat) ?? [];
    const beaten = failing.filter((seat) => seat !== winner).map((seat) => bots[seat]!);
    if (beaten.length > 0) {
      this.failed++;
      for (const bot of new Set(beaten)) this.failures[bot]!++;
    }
    if (this.soundIn.size < this.records.length && failing.length === 0 && turns > 0)
      for (const bot of bots) if (!this.soundIn.has(bot)) this.soundIn.set(bot, match);
  }

  /** Undefined while it depends on results that are not in. */
  fixture(match: number): Fixture | undefined {
    if (!this.tuner) return this.schedule.fixture(match);
    const env = this.tuner.envOf(match);
    return env && { ...this.schedule.fixture(match), env };
  }

  note(bot: number, counted: CountedViolation, match?: number): void {
    this.counters[bot]!.add({ ...counted, bot: this.plan.bots[bot]!.name, match });
  }

  /** Of a sequential test, after the last whole pair. */
  get sprt(): Sprt | undefined {
    if (!this.plan.sprt) return undefined;
    const games = this.games - (this.games % 2);
    if (games !== this.tested.games)
      this.tested = { games, sprt: testSequentially(this.headToHead.pairs, this.plan.sprt) };
    return this.tested.sprt;
  }

  get finished(): boolean {
    return this.games >= this.schedule.share || Boolean(this.sprt?.verdict);
  }

  /** By bot. */
  get points(): number[] {
    return this.scores.map((row) => row.reduce((sum, score) => sum + pointsOf(score), 0));
  }

  /** Of the first bot against the second. */
  get headToHead(): Score & { pairs: Pentanomial } {
    return { ...this.scores[0]![1]!, pairs: [...this.blocks[0]![1]!] };
  }

  get violations(): BatchViolation[] {
    return this.counters.flatMap(({ all }) => all);
  }

  /** Best first: by points, then by rating. Where not all meet equally often, by rating alone. */
  standings(ratings: readonly Rating[] = rate(this.evidence)): Standing[] {
    const { points } = this;
    const rows = this.plan.bots.map(({ name, broken }, index) => {
      const record = this.records[index]!;
      return {
        bot: name,
        index,
        games: gamesOf(record),
        ...record,
        points: points[index]!,
        ...ratings[index]!,
        broken,
      };
    });
    const merit = (row: (typeof rows)[number]): number =>
      this.schedule.isEven ? row.points : row.broken === undefined ? Math.round(row.elo) : -Number.MAX_VALUE;
    rows.sort(
      (a, b) => merit(b) - merit(a) || Math.round(b.elo) - Math.round(a.elo) || (a.bot < b.bot ? -1 : 1),
    );
    return rows.map((row) => ({
      ...row,
      rank: rows.findIndex((other) => merit(other) === merit(row)) + 1,
      against: rows.map(({ index }) => ({ ...this.scores[row.index]![index]! })),
    }));
  }

  get evidence(): Evidence {
    const sound = this.plan.bots.map(({ broken }) => broken === undefined);
    return { sound, samples: this.samples(), table: this.schedule.rotation };
  }

  /** Whole blocks, and then the matches that are in none. */
  private samples(): Samples[] {
    const matches = this.schedule.rotation;
    return this.blocks.flatMap((row, a) =>
      row.flatMap((counts, b) => {
        if (b <= a) return [];
        const score = this.scores[a]![b]!;
        const samples = counts.map((count, halves) => ({ a, b, matches, points: halves / 2, count }));
        const singles = gamesOf(score) - samples.reduce((sum, { count }) => sum + matches * count, 0);
        const points =
          pointsOf(score) - samples.reduce((sum, sample) => sum + sample.count * sample.points, 0);
        if (singles > 0) samples.push({ a, b, matches: 1, points: points / singles, count: singles });
        return samples.filter(({ count }) => count > 0);
      }),
    );
  }

  private addToBlock(block: string, low: number, high: number, halves: number): void {
    const key = `${block} ${low} ${high}`;
    const before = this.waiting.get(key);
    const sum = { halves: halves + (before?.halves ?? 0), matches: 1 + (before?.matches ?? 0) };
    if (sum.matches < this.schedule.rotation) return void this.waiting.set(key, sum);
    this.waiting.delete(key);
    this.blocks[low]![high]![sum.halves]!++;
  }
}
