// Small charts for reports. A `tone` is a class that sets `--tone`.
import type { VNode } from 'preact';

function at(value: number, max: number): string {
  return `${(100 * value) / max}%`;
}

interface BarProps {
  value: number;
  low?: number;
  high?: number;
  max: number;
  tone: string;
}

/** A bar from 0, with a whisker over its interval. The figures belong in text beside it. */
export function IntervalBar({ value, low = value, high = value, max, tone }: BarProps): VNode {
  return (
    <div class="bar" aria-hidden="true">
      <span class={`fill ${tone}`} style={{ width: at(value, max) }} />
      <span class="whisker" style={{ left: at(low, max), width: at(high - low, max) }} />
    </div>
  );
}

export interface Part {
  label: string;
  percent: number;
  tone: string;
}

export function StackedBar({ parts }: { parts: readonly Part[] }): VNode {
  const tell = ({ label, percent }: Part): string => `${label} ${percent.toFixed(2)}%`;
  return (
    <div class="bar stacked" role="img" aria-label={parts.map(tell).join(', ')}>
      {parts.map((part) => (
        <span
          key={part.label}
          class={`fill ${part.tone}`}
          style={{ width: at(part.percent, 100) }}
          title={tell(part)}
        >
          <span>{part.percent.toFixed(1)}</span>
        </span>
      ))}
    </div>
  );
}

interface HistogramProps {
  /** The percentage at each whole number from 0. */
  percents: readonly number[];
  unit: string;
  /** One or two. The lower is labelled to its left and the higher to its right, so they never collide. */
  marks: readonly { label: string; value: number }[];
}

/** The tail is left out where its bars would be this much lower than the tallest. */
const INVISIBLE = 0.002;
const TICK = 10;

export function Histogram({ percents, unit, marks }: HistogramProps): VNode {
  const tallest = Math.max(...percents);
  const last =
    Math.ceil((percents.findLastIndex((percent) => percent > tallest * INVISIBLE) + 1) / TICK) * TICK;
  const middleOf = (value: number): string => at(value + 0.5, last + 1);
  const told = marks.map(({ label }) => label).join(', ');
  return (
    <div class="histogram" role="img" aria-label={`Histogram of ${unit}: ${told}`}>
      <span class="peak">{tallest.toFixed(1)}%</span>
      {Array.from({ length: last + 1 }, (_, value) => (
        <span key={value} class="column" title={`${value} ${unit}: ${(percents[value] ?? 0).toFixed(2)}%`}>
          <span style={{ height: at(percents[value] ?? 0, tallest) }} />
        </span>
      ))}
      {Array.from({ length: last / TICK + 1 }, (_, tick) => (
        <span key={`tick ${tick}`} class="tick" style={{ left: middleOf(tick * TICK) }}>
          {tick * TICK}
        </span>
      ))}
      {marks
        .toSorted((a, b) => a.value - b.value)
        .map(({ label, value }, index) => (
          <span key={label} class={index === 0 ? 'marker lower' : 'marker'} style={{ left: middleOf(value) }}>
            <span>{label}</span>
          </span>
        ))}
    </div>
  );
}
