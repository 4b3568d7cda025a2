// Bradley–Terry ratings, fitted to all results at once, so that the order of play does not matter.
import { inverse, Matrix } from 'ml-matrix';

const ELO_PER_UNIT = 400 / Math.LN10;
/** Every bot is taken to have drawn this many matches with an average one, which keeps any rating finite. */
const PRIOR_MATCHES = 1;
/** The pull of that is reckoned to first order, which falls short by about so much. */
const REACH = 1.5;
const MAX_STEPS = 200;

/** Results that are independent of each other: `count` times, `a` took `points` of `matches` from `b`. */
export interface Samples {
  a: number;
  b: number;
  matches: number;
  points: number;
  count: number;
}

export interface Evidence {
  /** By bot, whether it really played. */
  sound: boolean[];
  samples: Samples[];
  /** A match between this many bots counts as one between every two of them. */
  table: number;
}

export interface Rating {
  /** The average of its group is 0. */
  elo: number;
  eloLow: number;
  eloHigh: number;
}

const chance = (lead: number): number => 1 / (1 + Math.exp(-lead));

/** A weight for each bot, plus one between the two bots of each sample. */
function spread(
  own: readonly number[],
  samples: readonly Samples[],
  weight: (sample: Samples) => number,
): Matrix {
  const matrix = Matrix.diag([...own]);
  for (const sample of samples) {
    const { a, b } = sample;
    const value = weight(sample);
    for (const [row, column] of [
      [a, a],
      [b, b],
      [a, b],
      [b, a],
    ] as const) {
      matrix.set(row, column, matrix.get(row, column) + (row === column ? value : -value));
    }
  }
  return matrix;
}

function fitRatings(bots: number, samples: readonly Samples[], table: number): Rating[] {
  let strengths = Array<number>(bots).fill(0);
  const expected = ({ a, b }: Samples): number => chance(strengths[a]! - strengths[b]!);
  const surprise = (sample: Samples): number => sample.points - sample.matches * expected(sample);
  const variance = (sample: Samples): number => sample.matches * expected(sample) * (1 - expected(sample));
  const prior = (): number[] =>
    strengths.map((strength) => PRIOR_MATCHES * chance(strength) * chance(-strength));
  const inverseInformation = (): Matrix =>
    inverse(spread(prior(), samples, (sample) => sample.count * variance(sample)));

  // Newton's method, in steps short enough not to overshoot.
  for (let step = 0, size = Infinity; step < MAX_STEPS && size > 1e-9; step++) {
    const slope = strengths.map((strength) => PRIOR_MATCHES * (0.5 - chance(strength)));
    for (const sample of samples) {
      slope[sample.a]! += sample.count * surprise(sample);
      slope[sample.b]! -= sample.count * surprise(sample);
    }
    const change = inverseInformation().mmul(Matrix.columnVector(slope)).to1DArray();
    size = Math.max(...change.map(Math.abs));
    const scale = Math.min(1, 1 / size);
    strengths = strengths.map((strength, bot) => strength + change[bot]! * scale);
  }

  // A block's matches may agree more than the model thinks, so the spread that was seen counts where it is wider.
  const total = (term: (sample: Samples) => number): number =>
    samples.reduce((sum, one) => sum + one.count * term(one), 0);
  const seen = total((sample) => surprise(sample) ** 2) / (total(variance) || 1);
  // A bot's results against the others of one match agree too: among equals, its rank varies this much more.
  const size = Math.max(2, table);
  const inflation = (Math.min(size, Math.max(1, seen)) * (size + 1)) / 3;
  const centring = Matrix.eye(bots).sub(1 / bots);
  const uncertainty = centring.mmul(inverseInformation());
  const covariance = uncertainty.mmul(centring);
  // The prior pulls every rating towards the middle, and far if the field is wide. An interval reaches back out.
  const pulls = strengths.map((strength) => PRIOR_MATCHES * (chance(strength) - 0.5));
  const shrinkage = uncertainty.mmul(Matrix.columnVector(pulls)).to1DArray();
  const mean = strengths.reduce((sum, strength) => sum + strength, 0) / bots;
  return strengths.map((strength, bot) => {
    const elo = (strength - mean) * ELO_PER_UNIT;
    const margin = 1.96 * Math.sqrt(inflation * covariance.get(bot, bot)) * ELO_PER_UNIT;
    const shrunk = shrinkage[bot]! * ELO_PER_UNIT * REACH;
    return { elo, eloLow: elo - margin + Math.min(0, shrunk), eloHigh: elo + margin + Math.max(0, shrunk) };
  });
}

/** The sets of two or more sound bots that matches link, the largest first. Forfeits say nothing of those who got them. */
export function groupsIn({ sound, samples }: Evidence): number[][] {
  const groupOf = sound.map((_, bot) => [bot]);
  for (const { a, b } of samples) {
    if (!sound[a] || !sound[b] || groupOf[a] === groupOf[b]) continue;
    const both = [...groupOf[a]!, ...groupOf[b]!].sort((one, other) => one - other);
    for (const bot of both) groupOf[bot] = both;
  }
  return [...new Set(groupOf)].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
}

/** By bot. Each group is rated by itself, and a bot that is in none has no rating. */
export function rate(evidence: Evidence): (Rating | undefined)[] {
  const ratings = evidence.sound.map((): Rating | undefined => undefined);
  for (const group of groupsIn(evidence)) {
    const places = new Map(group.map((bot, place) => [bot, place]));
    const own = evidence.samples
      .filter(({ a, b }) => places.has(a) && places.has(b))
      .map((sample) => ({ ...sample, a: places.get(sample.a)!, b: places.get(sample.b)! }));
    for (const [place, rating] of fitRatings(group.length, own, evidence.table).entries())
      ratings[group[place]!] = rating;
  }
  return ratings;
}
