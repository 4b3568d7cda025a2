// Tuning as a batch. A step is one seed, on which two sets of values each play the opponent from both seats. The last
// steps are the test, in which the sets are the chosen values and the bot's own defaults. All follows from the results.
import { type Param, valueAt } from '../../core/params';
import { type BatchPlan, type MatchResult, shareIn } from '../plan';
import { Repeats } from '../results/repeats';
import { estimateGain, type Gain, type Scores } from '../stats/gain';
import { type Place, Spsa } from '../stats/spsa';

export const STEP_GAMES = 4;
/** The search keeps where it stood after each step. */
export const MAX_TUNING_GAMES = 1_000_000;
const MAX_POINTS = 100;
export interface TuningState {
  /** `path` has the best guess after each number of matches in `played`, and ends with `value`. */
  params: (Param & { value: number; path: number[] })[];
  played: number[];
  /** Once it has begun. `scores` are those of the chosen values and of the defaults, from 0 to 1. */
  test?: Gain & { games: number; scores: Scores };
  /** Whether the values have made a difference to any match. */
  matters: boolean;
}

export class Tuner {
  private readonly params: Param[];
  private readonly steps: number;
  private readonly search: Spsa;
  /** The results of steps that are not yet whole. */
  private readonly begun = new Map<number, MatchResult[]>();
  private readonly tests: Scores[] = [];
  private readonly repeats: Repeats;
  /** Of the test's matches, with the repeats. */
  private tested = 0;
  private chosen: Place | undefined;
  /** Whether the two sides of any step played differently. */
  private matters = false;

  constructor(plan: BatchPlan) {
    this.repeats = new Repeats(plan, STEP_GAMES);
    this.params = plan.tuning!.params;
    this.steps = plan.games / STEP_GAMES;
    const grains = this.params.map(({ low, high, whole }) => (whole ? 1 / (high - low + 1) : 0));
    this.search = new Spsa(grains, this.steps, BigInt(plan.seed));
  }

  /** What the bot is given in a match. Undefined while that depends on matches that are not in. */
  envOf(match: number): Record<string, string> | undefined {
    const step = Math.floor(match / STEP_GAMES);
    const side = Math.floor((match % STEP_GAMES) / 2);
    if (step >= this.steps && side === 1) return {};
    const place = step < this.steps ? this.search.sides(step)?.[side] : this.chosen;
    return (
      place &&
      Object.fromEntries(
        this.params.map((param, index) => [param.name, String(valueAt(param, place[index]!))]),
      )
    );
  }

  add(result: MatchResult): void {
    const step = Math.floor(result.match / STEP_GAMES);
    const results = [...(this.begun.get(step) ?? []), result].sort((a, b) => a.match - b.match);
    if (results.length < STEP_GAMES) return void this.begun.set(step, results);
    this.begun.delete(step);
    const [a, b, c, d] = results.map((one) => shareIn(one, 0, Math.max(...one.bots))) as [
      number,
      number,
      number,
      number,
    ];
    const courses = results.map(({ winner, ranks, turns, reason, answers }) =>
      [winner, ranks, turns, reason, answers].join(),
    );
    this.matters ||= courses[0] !== courses[2] || courses[1] !== courses[3];
    if (step >= this.steps) {
      const repeats = results.map((one) => this.repeats.isRepeat(one, String(step)));
      if (!repeats[0]) this.tests.push([(a + b) / 2, (c + d) / 2]);
      this.tested += STEP_GAMES;
      return;
    }
    this.search.record(step, (a + b - c - d) / 2);
    if (this.search.taken === this.steps) this.chosen = this.search.estimate();
  }

  get state(): TuningState {
    const { search, tests } = this;
    const points = Math.min(MAX_POINTS, search.taken);
    const steps = Array.from({ length: points + 1 }, (_, point) =>
      Math.round((point * search.taken) / (points || 1)),
    );
    const places = steps.map((taken) => search.estimate(taken));
    const params = this.params.map((param, index) => {
      const path = places.map((place) => valueAt(param, place[index]!));
      return { ...param, value: path.at(-1)!, path };
    });
    const mean = (side: 0 | 1): number => tests.reduce((sum, scores) => sum + scores[side], 0) / tests.length;
    const test =
      tests.length > 0
        ? { ...estimateGain(tests), games: this.tested, scores: [mean(0), mean(1)] as const }
        : undefined;
    return {
      params,
      played: steps.map((step) => step * STEP_GAMES),
      test,
      matters: this.matters,
    };
  }
}
