// A line plot that stretches to its box. Shapes are SVG in percent; words are HTML, so they keep their size.
import type { ComponentChildren, VNode } from 'preact';
import { figure } from './words';

/** Points in the plot's own units, as the `points` of a polyline. */
type Trace = (points: readonly (readonly [number, number])[]) => string;

interface Props {
  label: string;
  matches: number;
  /** What falls outside is drawn on the edge. */
  range: [number, number];
  tell: (value: number) => string;
  children: (trace: Trace) => ComponentChildren;
}

/** A few round whole numbers. */
function ticks(from: number, to: number): number[] {
  const rough = Math.max(1, (to - from) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough)! * power;
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, tick) => (first + tick) * step);
}

export function Plot({ label, matches, range: [low, high], tell, children }: Props): VNode {
  const x = (match: number): number => (100 * match) / Math.max(1, matches);
  const y = (value: number): number => (100 * (high - Math.max(low, Math.min(high, value)))) / (high - low);
  const trace: Trace = (points) =>
    points.map(([match, value]) => `${x(match).toFixed(2)},${y(value).toFixed(2)}`).join(' ');
  return (
    <div class="plot" role="img" aria-label={label}>
      {ticks(low, high).map((value) => (
        <span key={value} class={value === 0 ? 'level zero' : 'level'} style={{ top: `${y(value)}%` }}>
          <span>{tell(value)}</span>
        </span>
      ))}
      {ticks(0, matches).map((match) => (
        <span key={`match ${match}`} class="tick" style={{ left: `${x(match)}%` }}>
          {figure(match)}
        </span>
      ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        {children(trace)}
      </svg>
    </div>
  );
}
