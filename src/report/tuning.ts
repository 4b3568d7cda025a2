import type { TuningState } from '../batch/kinds/tuner';
import type { BatchPlan } from '../batch/plan';
import type { Results } from '../batch/results/results';
import { printParam } from '../core/params';
import { listOf, listOfSome, percent, plural, printable, signedElo } from '../core/text';
import { batchJson, roundElo } from './batch';
import type { TuningReport } from './documents';
import { sparkline, titledTable } from './measures';
import type { View } from './violations';

/** A value within this share of its range from a bound is at it. */
const EDGE = 0.05;

export interface TuningSummary extends TuningState {
  conclusion: string;
}

const opponentsOf = ({ bots }: BatchPlan): string => listOfSome(bots.slice(1).map(({ name }) => name));

function conclude({ test, matters }: TuningState, plan: BatchPlan): string {
  const [bot, opponent] = [plan.bots[0]!.name, opponentsOf(plan)];
  if (!test || test.games < plan.tuning!.testGames) return 'These values have not been tested in full yet.';
  if (!matters)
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

function tellEdges(params: TuningSummary['params']): string {
  const names = params
    .filter(({ low, high, value }) => Math.min(value - low, high - value) <= EDGE * (high - low))
    .map(({ name }) => name);
  return names.length > 0
    ? ` The best value of ${listOf(names, 'and')} may lie outside the range given.`
    : '';
}

export function summariseTuning({ course, plan }: Results): TuningSummary {
  const { state } = course.tuner!;
  return {
    ...state,
    conclusion: conclude(state, plan) + (state.test && state.matters ? tellEdges(state.params) : ''),
  };
}

export function tuningLines(results: Results, view: View): string[] {
  const { plan } = results;
  const { params, test, conclusion } = summariseTuning(results);
  const rows = params.map((param) => [
    printParam(param),
    param.value,
    sparkline(param.path, param.low, param.high, 40),
  ]);
  const tested = test
    ? [
        printable(
          `In ${plural(test.games, 'match', 'matches')} on fresh seeds against ${opponentsOf(plan)}, these scored ${percent(test.scores[0])} and the defaults ${percent(test.scores[1])}.`,
        ),
        `Elo of the tuned values: ${signedElo(test.elo)} (95% interval: ${signedElo(test.eloLow)} to ${signedElo(test.eloHigh)})`,
      ]
    : [];
  return [
    ...titledTable([['Range', 'Chosen', 'As it settled'], ...rows], [0, 2], view),
    '',
    ...tested,
    view.style('bold', printable(conclusion)),
  ];
}

export function tuningJson(results: Results): TuningReport {
  const { params, test, conclusion } = summariseTuning(results);
  return {
    ...batchJson(results),
    bots: results.plan.bots.map(({ name }) => ({ name })),
    params: Object.fromEntries(params.map(({ name, value }) => [name, value])),
    testGames: test?.games ?? 0,
    elo: roundElo(test?.elo ?? null),
    eloLow: roundElo(test?.eloLow ?? null),
    eloHigh: roundElo(test?.eloHigh ?? null),
    conclusion,
  };
}
