import { afterSpending, type Farm, type PotatoFrame } from '../../games/potato/rules';

/** How far along each part of a round is, from 0 to 1. */
export interface Beats {
  paying: number;
  rolling: number;
  scoring: number;
}

function between(t: number, from: number, to: number): number {
  const share = Math.min(1, Math.max(0, (t - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** The last part of a round is still, for reading. */
export function beatsOf(t: number, { removed }: PotatoFrame): Beats {
  const start = removed > 0 ? 0.22 : 0;
  return {
    paying: removed > 0 ? between(t, 0, start) : 1,
    rolling: between(t, start, start + 0.22),
    scoring: between(t, start + 0.22, start + 0.38),
  };
}

/** The scores at this instant. They are fractions while they change. */
export function farmAt(before: PotatoFrame, after: PotatoFrame, { paying, scoring }: Beats): Farm {
  const spent = afterSpending(before, after.removed);
  const now = (key: keyof Farm): number =>
    before[key] + (spent[key] - before[key]) * paying + (after[key] - spent[key]) * scoring;
  return { destiny: now('destiny'), potatoes: now('potatoes'), orcs: now('orcs'), cost: now('cost') };
}

/** How much of the thing at `index` is there, when there are `count` of them. */
export function presence(count: number, index: number): number {
  return Math.min(1, Math.max(0, count - index));
}
