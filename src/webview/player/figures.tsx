import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Plot, printFigure } from '../../core/figures';
import { timesIn } from '../../replay/measures';
import type { Replay } from '../../replay/replay';
import { type Line, SmallPlot, Times } from '../report/measures';

interface Props {
  replay: Replay;
  plots: readonly Plot[];
  names: readonly string[];
  turn: number;
}

/** The legends have the values of the turn in view. */
export function Figures({ replay, plots, names, turn }: Props): VNode {
  const times = useMemo(() => timesIn(replay), [replay]);
  const lineOf = ({ name, seat, points: all }: Plot): Line => {
    const changes = plots.some(
      (plot) => plot.name === name && plot.points.some(([, value]) => value !== plot.points[0]![1]),
    );
    const points = changes ? all : all.slice(0, 1);
    const point = points.length === 1 ? points[0] : points.findLast(([at]) => at <= turn);
    return {
      label: point ? printFigure(point[1]) : '–',
      tone: seat === null ? 'line-7' : `line-${seat} of-seat-${seat}`,
      points,
    };
  };
  return (
    <div class="inspector" role="region" aria-label="Figures" tabIndex={0}>
      <div class="plots">
        {[...new Set(plots.map(({ name }) => name))].map((name) => (
          <SmallPlot
            key={name}
            name={name}
            lines={plots.filter((plot) => plot.name === name).map(lineOf)}
            end={replay.turns.length - 1}
            now={turn}
          />
        ))}
      </div>
      <Times {...{ names, times }} />
    </div>
  );
}
