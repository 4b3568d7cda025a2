import { chain, ROW, stateOf, STATES } from './chain';
import { ENDINGS, NEW_FARM } from './rules';
import { D10, policyOf, type Strategy } from './strategies';
import { type Odds, Tally } from './tally';

/** A game has no last round, but the chance that it is still going falls below this within 200. */
const NEGLIGIBLE = 1e-14;

/** Carries the chance of every state forward, a round at a time. */
export function exactOdds(strategy: Strategy): Odds {
  const { next, chances } = chain();
  const { spent, faces } = policyOf(strategy);
  // Imports may be getters, which are too slow for the inner loops.
  const [states, row, sure] = [STATES, ROW, D10];
  const tally = new Tally();
  const now = new Float64Array(states + ENDINGS.length);
  const rolling = new Float64Array(states);
  now[stateOf(NEW_FARM)] = 1;

  for (let round = 1, going = 1; going > NEGLIGIBLE; round++) {
    rolling.fill(0);
    going = 0;
    for (let state = 0; state < states; state++) {
      const spending = now[state]! * (faces[state]! / sure);
      rolling[spent[state]!]! += spending;
      rolling[state]! += now[state]! - spending;
      going += now[state]!;
    }
    now.fill(0);
    for (let state = 0; state < states; state++) {
      const chance = rolling[state]!;
      if (chance === 0) continue;
      for (let event = 0; event < chances.length; event++)
        now[next[state * row + event]!]! += chance * chances[event]!;
    }
    for (let ending = 0; ending < ENDINGS.length; ending++) tally.add(ending, round, now[states + ending]);
  }
  return tally.exactOdds();
}
