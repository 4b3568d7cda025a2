// Whether a bot scores differently in some groups of its matches. The matches of a block share a seed, so a block is one sample.

/** By match: the bot's score from 0 to 1 (NaN if it is no evidence), its block from 0, and its group (-1 for none). */
export interface Grouped {
  scores: readonly number[];
  blocks: readonly number[];
  groupOf: ArrayLike<number>;
}

export interface GroupScore {
  /** With its 95% interval. */
  score: number;
  low: number;
  high: number;
  /** How likely luck alone is to set it so far from the other groups. It errs upwards. */
  chance: number;
}

const Z = 1.96;

function wilson(score: number, samples: number): [number, number] {
  const middle = (score + (Z * Z) / (2 * samples)) / (1 + (Z * Z) / samples);
  const half =
    (Z * Math.sqrt((score * (1 - score)) / samples + (Z / (2 * samples)) ** 2)) / (1 + (Z * Z) / samples);
  return [Math.max(0, middle - half), Math.min(1, middle + half)];
}

/** Both tails of the normal distribution, by Mills' bound. */
const tails = (z: number): number =>
  Math.min(1, (2 * Math.exp((-z * z) / 2)) / (Math.abs(z) * Math.sqrt(2 * Math.PI)));

/** Undefined for a group with no evidence. */
export function scoreOfGroup({ scores, blocks, groupOf }: Grouped, group: number): GroupScore | undefined {
  const each = (visit: (score: number, isIn: boolean, block: number) => void): void => {
    for (const [match, score] of scores.entries())
      if (groupOf[match]! >= 0 && !Number.isNaN(score))
        visit(score, groupOf[match] === group, blocks[match]!);
  };
  let [inside, all, points, allPoints, lastBlock] = [0, 0, 0, 0, 0];
  each((score, isIn, block) => {
    all++;
    allPoints += score;
    lastBlock = Math.max(lastBlock, block);
    if (isIn) [inside, points] = [inside + 1, points + score];
  });
  if (inside === 0) return undefined;
  const [mean, overall] = [points / inside, allPoints / all];
  // By block: its part in the error of the group's mean, and in the lead of that over the rest's.
  const [errors, leads] = [new Float64Array(lastBlock + 1), new Float64Array(lastBlock + 1)];
  const seen = new Set<number>();
  each((score, isIn, block) => {
    if (isIn) errors[block]! += (score - mean) / inside;
    if (isIn) seen.add(block);
    leads[block]! += (score - overall) / (isIn ? inside : inside - all);
  });
  const squares = (parts: Float64Array): number => parts.reduce((sum, part) => sum + part * part, 0);
  const [variance, spread] = [squares(errors), squares(leads)];
  const samples =
    variance > 0 ? Math.max(seen.size, Math.min(inside, (mean * (1 - mean)) / variance)) : seen.size;
  const [low, high] = wilson(mean, samples);
  const lead = leads.reduce((sum, part) => sum + part, 0);
  // A few blocks that agree by luck would seem to have no spread, so it is at least that of independent matches.
  let usual = 0;
  each((score) => (usual += (score - overall) ** 2 / all));
  const least = usual * (1 / inside + 1 / (all - inside));
  return {
    score: mean,
    low,
    high,
    chance: inside < all && spread > 0 ? tails(lead / Math.sqrt(Math.max(spread, least))) : 1,
  };
}
