// Tuning as a batch. A step is one seed, on which two sets of values each play the opponent from both seats. The last
// steps are the test, in which the sets are the chosen values and the bot's own defaults. All follows from the results.
import { type Param, valueAt } from '../../core/params';
import { listOf } from '../../core/text';
import { estimateGain, type Gain, type Scores } from '../stats/gain';
import { type Place, Spsa } from '../stats/spsa';
import { type BatchPlan, type MatchResult, placesIn } from '../plan';

export const STEP_GAMES = 4;
/** The search keeps where it stood after each step. */
export const MAX_TUNING_GAMES = 1_000_000;
const MIN_TEST_GAMES = 100;
const MAX_POINTS = 100;
/** A value within this share of its range from a bound is at it. */
const EDGE = 0.05;

export const inSteps = (games: number): number => Math.ceil(games / STEP_GAMES) * STEP_GAMES;
export const usualTestGames = (games: number): number => inSteps(Math.max(MIN_TEST_GAMES, games / 4));

export interface TuningSummary {
  /** `path` has the best guess after each number of matches in `played`, and ends with `value`. */
  params: (Param & { value: number; path: number[] })[];
  played: number[];
  /** Once it has begun. `scores` are those of the chosen values and of the defaults, from 0 to 1. */
  test?: Gain & { games: number; scores: Scores };
  conclusion: string;
}

export class Tuner {
  private readonly params: Param[];
  private readonly steps: number;
  private readonly search: Spsa;
  /** The results of steps that are not yet whole. */
  private readonly begun = new Map<number, MatchResult[]>();
  private readonly tests: Scores[] = [];
  private chosen: Place | undefined;
  /** Whether the two sides of any step played differently. */
  private matters = false;

  constructor(private readonly plan: BatchPlan) {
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
    const [a, b, c, d] = results.map(scoreIn) as [number, number, number, number];
    const courses = results.map(({ winner, ranks, turns, reason }) => [winner, ranks, turns, reason].join());
    this.matters ||= courses[0] !== courses[2] || courses[1] !== courses[3];
    if (step >= this.steps) return void this.tests.push([(a + b) / 2, (c + d) / 2]);
    this.search.record(step, (a + b - c - d) / 2);
    if (this.search.taken === this.steps) this.chosen = this.search.estimate();
  }

  get summary(): TuningSummary {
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
        ? { ...estimateGain(tests), games: tests.length * STEP_GAMES, scores: [mean(0), mean(1)] as const }
        : undefined;
    return {
      params,
      played: steps.map((step) => step * STEP_GAMES),
      test,
      conclusion: this.conclude(test) + (test && this.matters ? tellEdges(params) : ''),
    };
  }

  private conclude(test: TuningSummary['test']): string {
    const [bot, opponent] = this.plan.bots.map(({ name }) => name) as [string, string];
    if (!test || test.games < this.plan.tuning!.testGames)
      return 'These values have not been tested in full yet.';
    if (!this.matters)
      return `There is no real gain: the values made no difference to any match. Check that ${bot} reads them from its environment.`;
    if (test.eloLow > 0)
      return `The tuned values beat the defaults of ${bot} against ${opponent}, by more than luck would explain.`;
    if (test.eloHigh < 0)
      return `There is no real gain: the tuned values did worse than the defaults of ${bot}. Keep those.`;
    const [tuned, usual] = test.scores;
    const hint =
      Math.min(tuned, usual) > 0.95
        ? 'Both win nearly always, so tune against a stronger opponent.'
        : Math.max(tuned, usual) < 0.05
          ? 'Both lose nearly always, so tune against a weaker opponent.'
          : 'The difference could be luck.';
    return `The test shows no real gain over the defaults of ${bot}. ${hint}`;
  }
}

function tellEdges(params: TuningSummary['params']): string {
  const names = params
    .filter(({ low, high, value }) => Math.min(value - low, high - value) <= EDGE * (high - low))
    .map(({ name }) => name);
  return names.length > 0
    ? ` The best value of ${listOf(names, 'and')} may lie outside the range given.`
    : '';
}

/** The first bot's. */
function scoreIn(result: MatchResult): number {
  const [own, other] = placesIn(result).sort((a, b) => a.bot - b.bot);
  return (1 + Math.sign(other!.rank - own!.rank)) / 2;
}
