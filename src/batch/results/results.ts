import { type CountedViolation, isFatal, ViolationCounter } from '../../core/violation';
import { kindOf } from '../kinds';
import type { Course } from '../kinds/kind';
import { type BatchPlan, type MatchResult, placesIn, shareIn } from '../plan';
import { Schedule } from '../schedule';
import type { Pentanomial } from '../stats/pairs';
import { type Evidence, rate } from '../stats/ratings';
import { Blocks } from './blocks';
import { Measures } from './measures';
import { Repeats } from './repeats';
import { gamesOf, pointsOf, type Score, type Standing, standingsOf } from './standings';

/** A violation's seat means nothing across many matches, so its bot is named. */
export interface BatchViolation extends CountedViolation {
  bot: string;
  /** The first match that had it. Absent for what was found before any was played. */
  match?: number;
}

const noScore = (): Score => ({ wins: 0, draws: 0, losses: 0 });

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
  /** How many matches are left out of the ratings and tests, as repeats. */
  repeated = 0;
  /** Of merged journals, those that lack matches. */
  readonly unfinished: { journal: string; played: number; planned: number }[] = [];
  readonly measures: Measures[];
  readonly course: Course;
  /** By bot, the files that it was first seen to write during the batch, and whether it reads them too. */
  readonly rewrites: Map<string, boolean>[];
  /** By bot and opponent. */
  readonly scores: Score[][];
  /** The evidence: of all matches but repeats. */
  private readonly blocks: Blocks;
  /** The first two bots' wins, draws and losses in every match, for showing. */
  private readonly shown: Blocks;
  private readonly repeats: Repeats;
  private readonly counters: ViolationCounter<BatchViolation>[];

  constructor(readonly plan: BatchPlan) {
    const { bots } = plan;
    this.schedule = new Schedule(plan);
    this.records = bots.map(noScore);
    this.measures = bots.map(() => new Measures());
    this.course = kindOf(plan).courseOf(this);
    this.rewrites = bots.map(() => new Map<string, boolean>());
    this.failures = bots.map(() => 0);
    this.scores = bots.map(() => bots.map(noScore));
    const { rotation, seats } = this.schedule;
    // Two bots in a game for more take every other seat, and every seat of one meets every seat of the other.
    const meetings = rotation === 2 ? Math.ceil(seats / 2) * Math.floor(seats / 2) : 1;
    this.blocks = new Blocks(bots.length, rotation, 2 * meetings);
    this.shown = new Blocks(2, rotation, 2);
    this.repeats = new Repeats(plan, rotation);
    this.counters = bots.map(() => new ViolationCounter());
  }

  /** The matches of a block have the same `block`, and nothing else does. */
  add(result: MatchResult, block = this.schedule.blockOf(result.match)): void {
    this.games++;
    const places = placesIn(result);
    const isRepeat = this.repeats.isRepeat(result, block);
    if (isRepeat) this.repeated++;
    for (const { bot, rank } of places) {
      let record: keyof Score = 'wins';
      for (const other of places) {
        if (other.bot === bot) continue;
        const against = rank < other.rank ? 'wins' : rank > other.rank ? 'losses' : 'draws';
        this.scores[bot]![other.bot]![against]++;
        if (against !== 'wins' && record !== 'losses') record = against;
        if (bot === 0 && other.bot === 1) this.shown.add(block, 0, 1, (1 + Math.sign(other.rank - rank)) / 2);
        if (bot < other.bot && !isRepeat)
          this.blocks.add(block, bot, other.bot, shareIn(result, bot, other.bot));
      }
      this.records[bot]![record]++;
      if (result.figures ?? result.times) this.measures[bot]!.add(result, bot, record);
    }
    this.course.add?.(result);
    const { findings, bots, match, winner, turns, rewrote } = result;
    for (const { seat, file, isRead } of rewrote ?? []) {
      const known = this.rewrites[bots[seat]!]!;
      known.set(file, isRead || known.get(file) === true);
    }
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

  /** The files that a bot reads and rewrites, so that it changes as it plays. */
  learnedBy(bot: number): string[] {
    const found = [...this.rewrites[bot]!].flatMap(([file, isRead]) => (isRead ? file : []));
    return [...new Set([...(this.plan.bots[bot]!.learns ?? []), ...found])].sort();
  }

  note(bot: number, counted: CountedViolation, match?: number): void {
    this.counters[bot]!.add({ ...counted, bot: this.plan.bots[bot]!.name, match });
  }

  get finished(): boolean {
    return this.games >= this.schedule.share || this.course.isDecided === true;
  }

  /** By bot. */
  get points(): number[] {
    return this.scores.map((row) => row.reduce((sum, score) => sum + pointsOf(score), 0));
  }

  /** Of the first bot against the second. `pairs` goes by who won each match, and `samples` is what to judge by. */
  get headToHead(): Score & { pairs: Pentanomial; samples: Pentanomial } {
    return { ...this.scores[0]![1]!, pairs: this.shown.ofFirstTwo, samples: this.blocks.ofFirstTwo };
  }

  /** Whether every two bots have met equally often, one against one, so that points can rank them. */
  get isEven(): boolean {
    const usual = gamesOf(this.scores[0]![1]!);
    return (
      this.schedule.rotation <= 2 &&
      this.scores.every((row, bot) => row.every((score, other) => other === bot || gamesOf(score) === usual))
    );
  }

  get violations(): BatchViolation[] {
    return this.counters.flatMap(({ all }) => all);
  }

  standings(ratings = rate(this.evidence)): Standing[] {
    return standingsOf(this, ratings);
  }

  get evidence(): Evidence {
    const sound = this.plan.bots.map(({ broken }) => broken === undefined);
    return { sound, samples: this.blocks.samples, table: this.schedule.rotation };
  }
}
