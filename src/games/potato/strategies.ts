import { fail, ok, type Result } from '../../core/result';
import { listOf, quote } from '../../core/text';
import { farmOf, stateAfterSpending, stateOf, STATES } from './chain';
import { affordable, type Farm } from './rules';
import { type Goal, GOALS, solve } from './solver';

/** A built-in way to spend. Each `name` is also a built-in bot's. */
export type Strategy =
  | { name: 'none' }
  | { name: 'wanderer' }
  | { name: 'potato-per'; ratio: number }
  | { name: 'best'; goal: Goal };

/** The strategies that every other is compared with. */
export const STANDARD_STRATEGIES: readonly Strategy[] = [
  { name: 'none' },
  { name: 'wanderer' },
  { name: 'potato-per', ratio: 1 },
  ...GOALS.map((goal): Strategy => ({ name: 'best', goal })),
];

export const D10 = 10;

/** Remove `orcs`, on `faces` of a d10's faces. */
export interface Intent {
  orcs: number;
  faces: number;
}

const KEEP: Intent = { orcs: 0, faces: D10 };
const REMOVE_ONE: Intent = { orcs: 1, faces: D10 };

export function intentOf(strategy: Strategy, farm: Farm): Intent {
  if (affordable(farm) === 0) return KEEP;
  const { potatoes, orcs, cost } = farm;
  switch (strategy.name) {
    case 'none':
      return KEEP;
    case 'wanderer':
      if (orcs >= 8 && potatoes < 8) return REMOVE_ONE;
      return orcs > 1 ? { orcs: 1, faces: orcs - 1 } : KEEP;
    case 'potato-per':
      // A quotient rounds as the ratio did when it was read, so a tie stays a tie. A product may not.
      return potatoes / (cost * orcs) > strategy.ratio ? REMOVE_ONE : KEEP;
    case 'best':
      return { orcs: solve(strategy.goal).removals[stateOf(farm)] ?? 0, faces: D10 };
  }
}

/** A strategy's intents by state: where spending leads, and on how many faces. */
export interface Policy {
  spent: Uint16Array;
  faces: Uint8Array;
}

export function policyOf(strategy: Strategy): Policy {
  const policy = { spent: new Uint16Array(STATES), faces: new Uint8Array(STATES) };
  for (let state = 0; state < STATES; state++) {
    const { orcs, faces } = intentOf(strategy, farmOf(state));
    policy.spent[state] = orcs === 0 ? state : stateAfterSpending(state, orcs);
    policy.faces[state] = faces;
  }
  return policy;
}

export function titleOf(strategy: Strategy): string {
  if (strategy.name === 'potato-per') return `Potato-Per ${strategy.ratio}`;
  if (strategy.name === 'best') return `Best for ${strategy.goal === 'survive' ? 'survival' : strategy.goal}`;
  return strategy.name === 'none' ? 'No spending' : 'Wanderer';
}

export function parseRatio(text: string): Result<number> {
  const ratio = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return ratio > 0 && ratio < Infinity
    ? ok(ratio)
    : fail(`The ratio must be a number above 0, not ${quote(text)}.`);
}

export function parseGoal(text: string): Result<Goal> {
  const goal = GOALS.find((candidate) => candidate === text.toLowerCase());
  return goal ? ok(goal) : fail(`The goal must be ${listOf(GOALS, 'or')}, not ${quote(text)}.`);
}
