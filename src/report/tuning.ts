import type { Results } from '../batch/results/results';
import { printParam } from '../core/params';
import { plural, printable, signedElo } from '../core/text';
import { batchJson, roundElo } from './batch';
import type { TuningReport } from './documents';
import { sparkline, titledTable } from './measures';
import type { View } from './violations';

export function tuningLines({ tuner, plan }: Results, view: View): string[] {
  const { params, test, conclusion } = tuner!.summary;
  const rows = params.map((param) => [
    printParam(param),
    param.value,
    sparkline(param.path, param.low, param.high, 40),
  ]);
  const percent = (score: number): string => `${(100 * score).toFixed(0)}%`;
  const tested = test
    ? [
        printable(
          `In ${plural(test.games, 'match', 'matches')} on fresh seeds against ${plan.bots[1]!.name}, these scored ${percent(test.scores[0])} and the defaults ${percent(test.scores[1])}.`,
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
  const { params, test, conclusion } = results.tuner!.summary;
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
