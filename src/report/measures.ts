// Figures and times, for the terminal.
import type { Means } from '../batch/results/measures';
import type { Results } from '../batch/results/results';
import { type Plot, printFigure } from '../core/figures';
import { shorten } from '../core/text';
import { TIME_HEADINGS, timeCells, type TimeUse } from '../core/time-use';
import { plotsIn } from '../replay/measures';
import { displayNames, type Replay } from '../replay/replay';
import { tableLines } from './table';
import type { View } from './violations';

const BARS = '▁▂▃▄▅▆▇█';
const SPARK_WIDTH = 24;

/** Values as a row of bars, which run from `low` to `high`. */
export function sparkline(values: readonly number[], low: number, high: number, width = SPARK_WIDTH): string {
  const length = Math.min(width, values.length);
  return Array.from({ length }, (_, column) => {
    const value = values[Math.round((column * (values.length - 1)) / (length - 1 || 1))]!;
    return BARS[Math.round(((value - low) / (high - low || 1)) * (BARS.length - 1))];
  }).join('');
}

/** Several series on the same two axes. */
function sparklines(series: readonly Plot['points'][]): string[] {
  const all = series.flat();
  const [low, high, end] = all.reduce<[number, number, number]>(
    ([least, most, last], [turn, value]) => [
      Math.min(least, value),
      Math.max(most, value),
      Math.max(last, turn),
    ],
    [Infinity, -Infinity, 0],
  );
  const turns = Array.from({ length: Math.min(SPARK_WIDTH, end + 1) }, (_, column) => column).map(
    (column, _, { length }) => (column * end) / (length - 1 || 1),
  );
  return series.map((points) => {
    if (points.length < 2) return '';
    const values = turns
      .filter((turn) => turn <= points.at(-1)![0])
      .map((turn) => (points.findLast(([at]) => at <= turn) ?? points[0]!)[1]);
    return sparkline(values, low, high);
  });
}

export function titledTable(rows: (string | number)[][], left: number[], { style }: View): string[] {
  const [heading = '', ...rest] = tableLines(rows, left);
  return rest.length > 0 ? [style('bold', heading), ...rest] : [];
}

function timeLines(names: readonly string[], times: readonly (TimeUse | undefined)[], view: View): string[] {
  const rows = times.flatMap((time, bot) => (time ? [[shorten(names[bot]!, 48), ...timeCells(time)]] : []));
  return titledTable([['Time', ...TIME_HEADINGS], ...rows], [0], view);
}

/** Times are left out, so that one seed gives one text. */
export function figureLines(replay: Replay, view: View): string[] {
  const [names, plots] = [displayNames(replay), plotsIn(replay)];
  const rows = [...new Set(plots.map(({ name }) => name))].flatMap((name) => {
    const alike = plots.filter((plot) => plot.name === name);
    const bars = sparklines(alike.map(({ points }) => points));
    return alike.map(({ seat, points }, index) => [
      index === 0 ? name : '',
      seat === null ? 'the match' : names[seat]!,
      printFigure(points.at(-1)![1]),
      bars[index]!,
    ]);
  });
  return titledTable([['Figure', 'Of', 'At the end', 'By turn'], ...rows], [0, 1, 3], view);
}

/** The figures are those of one bot, if any. */
export function batchMeasures({ plan, measures }: Results, bot: number | undefined, view: View): string[][] {
  const names = plan.bots.map(({ name }) => name);
  const mean = (means: Means | null): string => (means ? printFigure(means.mean) : '–');
  const rows = (bot === undefined ? [] : measures[bot]!.figures).map(({ name, wins, losses }) => {
    const [won = '', lost = ''] = sparklines([wins?.byTurn ?? [], losses?.byTurn ?? []]);
    return [name, mean(wins), won, mean(losses), lost];
  });
  return [
    titledTable(
      [[`Means for ${shorten(names[bot ?? 0]!, 32)}`, 'In wins', '', 'In losses', ''], ...rows],
      [0, 2, 4],
      view,
    ),
    timeLines(
      names,
      measures.map(({ time }) => time),
      view,
    ),
  ];
}
