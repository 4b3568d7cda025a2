import { chain, farmOf, LAYER, ROW, stateAfterSpending, stateOf, STATES } from './chain';
import { affordable, type Ending, ENDINGS, NEW_FARM } from './rules';

export const GOALS = ['survive', 'potatoes', 'destiny'] as const;
export type Goal = (typeof GOALS)[number];

const GOAL_ENDINGS: Readonly<Record<Goal, readonly Ending[]>> = {
  survive: ['destiny', 'potatoes', 'multiwin'],
  potatoes: ['potatoes', 'multiwin'],
  destiny: ['destiny', 'multiwin'],
};

/** Chances that differ by less than this share differ only by rounding. */
const TIE = 1e-12;

export interface Solution {
  /** By state: the best chance of the goal, and the fewest orcs to remove for it. */
  chances: Float64Array;
  removals: Uint8Array;
}

/** Value iteration, a layer at a time from the last, as only states of one layer lead back to each other. */
function solveAfresh(goal: Goal): Solution {
  const { next, chances: odds } = chain();
  const chances = new Float64Array(STATES + ENDINGS.length);
  for (const ending of GOAL_ENDINGS[goal]) chances[STATES + ENDINGS.indexOf(ending)] = 1;
  const removals = new Uint8Array(STATES);
  /** The chance once the spending is done. */
  const rolling = new Float64Array(STATES);

  for (let first = STATES - LAYER; first >= 0; first -= LAYER) {
    const options = Array.from({ length: LAYER }, (_, offset) =>
      Array.from({ length: affordable(farmOf(first + offset)) + 1 }, (_, removed) =>
        stateAfterSpending(first + offset, removed),
      ),
    );
    // Chances only rise from 0, also as rounded, so they come to rest.
    for (let rising = true; rising;) {
      rising = false;
      for (let state = first; state < first + LAYER; state++) {
        let sum = 0;
        for (let event = 0; event < odds.length; event++)
          sum += odds[event]! * chances[next[state * ROW + event]!]!;
        rolling[state] = sum;
        for (const option of options[state - first]!) {
          if (rolling[option]! <= chances[state]!) continue;
          chances[state] = rolling[option]!;
          rising = true;
        }
      }
    }
    for (const [offset, states] of options.entries()) {
      const enough = chances[first + offset]! * (1 - TIE);
      removals[first + offset] = states.findIndex((option) => rolling[option]! >= enough);
    }
  }
  return { chances, removals };
}

const solved: Partial<Record<Goal, Solution>> = {};

export function solve(goal: Goal): Solution {
  return (solved[goal] ??= solveAfresh(goal));
}

/** The percentage of games that perfect spending survives. */
export function bestSurvival(): number {
  return 100 * solve('survive').chances[stateOf(NEW_FARM)]!;
}
