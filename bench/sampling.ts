export interface Comparison {
  ours: number;
  baseline: number;
}

export async function timeMs(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The one with the median ratio. */
export function medianOf(results: readonly Comparison[]): Comparison {
  return [...results].sort((a, b) => a.ours / a.baseline - b.ours / b.baseline)[results.length >> 1]!;
}

/** Takes turns at the two, so that noise falls on both, and returns the round with the median ratio. */
export async function compare(
  rounds: number,
  ours: () => Promise<number>,
  baseline: () => Promise<number>,
): Promise<Comparison> {
  const results: Comparison[] = [];
  for (let round = 0; round < rounds; round++)
    results.push({ baseline: await baseline(), ours: await ours() });
  return medianOf(results);
}
