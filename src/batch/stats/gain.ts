// How much better one version of a bot did than another, against the same opponent on the same seeds.

const ELO = 400 / Math.LN10;
const Z = 1.96;

/** Each version's score on one seed, from 0 to 1. */
export type Scores = readonly [first: number, second: number];

export interface Gain {
  elo: number;
  /** The 95% interval. */
  eloLow: number;
  eloHigh: number;
}

/** The difference of their ratings against that opponent. Two made-up seeds, one each way, keep a clean sweep finite. */
export function estimateGain(seeds: readonly Scores[]): Gain {
  const all = [...seeds, [1, 0], [0, 1]] as const;
  const mean = (of: (scores: Scores) => number): number =>
    all.reduce((sum, one) => sum + of(one), 0) / all.length;
  const [a, b] = [mean(([first]) => first), mean(([, second]) => second)];
  const variance = mean(
    ([first, second]) => ((first - a) / (a * (1 - a)) - (second - b) / (b * (1 - b))) ** 2,
  );
  const elo = ELO * (Math.log(a / (1 - a)) - Math.log(b / (1 - b)));
  const margin = Z * ELO * Math.sqrt(variance / (all.length - 1));
  return { elo, eloLow: elo - margin, eloHigh: elo + margin };
}
