import type { Samples } from '../stats/ratings';

/** Between every two bots, how many whole blocks gave each result. The matches of a block are not independent. */
export class Blocks {
  /** By the lower and then the higher index of two bots, how many blocks gave the lower each number of units. */
  private readonly counts: number[][][];
  /** By the same, all the matches and units, whether or not they are in a whole block. */
  private readonly totals: { matches: number; units: number }[][];
  private readonly waiting = new Map<string, { matches: number; units: number }>();

  /** A block has `size` matches, and a match `units` to share out. */
  constructor(
    bots: number,
    private readonly size: number,
    private readonly units: number,
  ) {
    const table = <Cell>(make: () => Cell): Cell[][] =>
      Array.from({ length: bots }, () => Array.from({ length: bots }, make));
    this.counts = table(() => Array<number>(units * Math.max(2, size) + 1).fill(0));
    this.totals = table(() => ({ matches: 0, units: 0 }));
  }

  /** `share` is what `low` took, from 0 to 1. */
  add(block: string | null, low: number, high: number, share: number): void {
    const [total, units] = [this.totals[low]![high]!, Math.round(share * this.units)];
    total.matches++;
    total.units += units;
    if (block === null) return;
    const key = `${block} ${low} ${high}`;
    const before = this.waiting.get(key);
    const sum = { units: units + (before?.units ?? 0), matches: 1 + (before?.matches ?? 0) };
    if (sum.matches < this.size) return void this.waiting.set(key, sum);
    this.waiting.delete(key);
    this.counts[low]![high]![sum.units]!++;
  }

  /** Of the first bot against the second, from the worst result to the best. */
  get ofFirstTwo(): number[] {
    return [...this.counts[0]![1]!];
  }

  /** Whole blocks, and then the matches that are in none. */
  get samples(): Samples[] {
    return this.counts.flatMap((row, a) =>
      row.flatMap((counts, b) => {
        const total = this.totals[a]![b]!;
        if (total.matches === 0) return [];
        const samples = counts.map((count, units) => ({
          a,
          b,
          matches: this.size,
          points: units / this.units,
          count,
        }));
        const singles = total.matches - samples.reduce((sum, { count }) => sum + this.size * count, 0);
        const points =
          total.units / this.units - samples.reduce((sum, sample) => sum + sample.count * sample.points, 0);
        if (singles > 0) samples.push({ a, b, matches: 1, points: points / singles, count: singles });
        return samples.filter(({ count }) => count > 0);
      }),
    );
  }
}
