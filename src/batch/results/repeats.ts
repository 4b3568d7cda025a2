import type { BatchPlan, MatchResult } from '../plan';

/** Tells which blocks are no fresh evidence, as a bot that is seeded by the clock has played in their second before. */
export class Repeats {
  /** By bot, the seconds in which it has played a block that counts. */
  private readonly taken: (Set<number> | undefined)[];
  /** The blocks that are not yet whole. */
  private readonly begun = new Map<string, { isRepeat: boolean; matches: number }>();

  constructor(
    { bots }: BatchPlan,
    private readonly blockSize: number,
  ) {
    this.taken = bots.map(({ clockSeeded }) => clockSeeded && new Set());
  }

  /** Each match must be told once. All of a block get the answer of its first. */
  isRepeat({ bots, seconds }: MatchResult, block: string | null): boolean {
    if (!seconds) return false;
    const taken = bots.flatMap((bot) => this.taken[bot] ?? []);
    const known = block === null ? undefined : this.begun.get(block);
    const isRepeat = known?.isRepeat ?? taken.some((own) => seconds.some((second) => own.has(second)));
    const matches = 1 + (known?.matches ?? 0);
    if (block !== null && matches < this.blockSize) this.begun.set(block, { isRepeat, matches });
    else if (block !== null) this.begun.delete(block);
    if (!isRepeat) for (const own of taken) for (const second of seconds) own.add(second);
    return isRepeat;
  }
}
