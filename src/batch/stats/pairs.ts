// What pairs of matches say about the difference between two bots. A pair is one sample, because its two
// matches share a seed and are far from independent.

/** How many pairs gave the first bot 0, ½, 1, 1½ and 2 points. Where each bot has several seats, the steps are finer. */
export type Pentanomial = readonly number[];

export interface EloEstimate {
  /** Each is null where it is unbounded. */
  elo: number | null;
  eloLow: number | null;
  eloHigh: number | null;
}

export interface Sprt {
  llr: number;
  verdict: 'H0' | 'H1' | null;
}

/** Half the 95% point of χ² with one degree of freedom. */
const INTERVAL_DROP = 3.841 / 2;
/** Pairs added on the side of an interval's end. Without them, five wins in a row would count as proof. */
const PADDING = 0.75;
/** For α = β = 0.05. */
export const SPRT_BOUND = Math.log(0.95 / 0.05);
/** A hypothesis that falls this far short is wrong beyond doubt. */
const REFUTED = 12;
const HALVINGS = 45;

export function scoreOfElo(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

function eloOfScore(score: number): number | null {
  return score > 0 && score < 1 ? 400 * Math.log10(score / (1 - score)) : null;
}

function meanScore(counts: Pentanomial): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce((sum, count, points) => sum + (count * points) / (counts.length - 1), 0) / total;
}

/** The point between `from` and `to` at which `holds` stops holding. */
function boundary(from: number, to: number, holds: (value: number) => boolean): number {
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (from + to) / 2;
    if (holds(middle)) from = middle;
    else to = middle;
  }
  return from;
}

/**
 * How far the log-likelihood of the counts falls when the true mean score must be `score`. The best such
 * distribution may give weight to results that were never seen, so counts with no spread need no special case.
 */
function shortfall(counts: Pentanomial, score: number): number {
  const sum = (term: (gap: number) => number): number =>
    counts.reduce(
      (total, count, points) =>
        count > 0 ? total + count * term(points / (counts.length - 1) - score) : total,
      0,
    );
  const tilt = boundary(-1 / (1 - score), 1 / score, (t) => sum((gap) => gap / (1 + t * gap)) > 0);
  return sum((gap) => Math.log1p(tilt * gap));
}

/** One end of the likelihood-ratio interval. */
function intervalEnd(counts: Pentanomial, side: 0 | 1): number | null {
  if (meanScore(counts) === side) return null;
  const end = side * (counts.length - 1);
  const padded = counts.with(end, counts[end]! + PADDING);
  return eloOfScore(boundary(meanScore(padded), side, (score) => shortfall(padded, score) < INTERVAL_DROP));
}

export function estimateElo(counts: Pentanomial): EloEstimate {
  if (counts.every((count) => count === 0)) return { elo: null, eloLow: null, eloHigh: null };
  return {
    elo: eloOfScore(meanScore(counts)),
    eloLow: intervalEnd(counts, 0),
    eloHigh: intervalEnd(counts, 1),
  };
}

/** The generalised sequential test of "the difference is `elo0`" against "it is `elo1`". */
export function testSequentially(counts: Pentanomial, [elo0, elo1]: readonly [number, number]): Sprt {
  const [score0, score1] = [scoreOfElo(elo0), scoreOfElo(elo1)];
  const [short0, short1] = [shortfall(counts, score0), shortfall(counts, score1)];
  const llr = short0 - short1;
  if (Math.abs(llr) >= SPRT_BOUND) return { llr, verdict: llr > 0 ? 'H1' : 'H0' };
  // Only draws, tested from -5 to 5, would never reach a bound. But they do show that it is less than `elo1`.
  const between = meanScore(counts) > score0 && meanScore(counts) < score1;
  return { llr, verdict: between && Math.min(short0, short1) > REFUTED ? 'H0' : null };
}
