// The rules as a Markov chain, in flat tables, for the simulator, the exact odds and the solver.
import {
  afterEvent,
  afterSpending,
  diceOf,
  endingOf,
  ENDINGS,
  eventOf,
  EVENTS,
  type Farm,
  LIMIT,
  THROWS,
} from './rules';

/** Farms in play are numbered below this. The endings follow, in the order of `ENDINGS`. */
export const STATES = LIMIT ** 4;
/** This many neighbouring states share a destiny and a cost. Neither ever falls, so no game returns to an earlier layer. */
export const LAYER = LIMIT ** 2;
/** The width of a state's row of transitions: a power of two, with room for every event. */
export const ROW = 16;

/** No farm can pay a cost of `LIMIT`, so all higher costs are that one. */
export function stateOf(farm: Farm): number {
  const ending = endingOf(farm);
  if (ending) return STATES + ENDINGS.indexOf(ending);
  const layer = farm.destiny * LIMIT + Math.min(farm.cost, LIMIT) - 1;
  return layer * LAYER + farm.orcs * LIMIT + farm.potatoes;
}

export function farmOf(state: number): Farm {
  const digit = (place: number): number => Math.floor(state / LIMIT ** place) % LIMIT;
  return { destiny: digit(3), potatoes: digit(0), orcs: digit(1), cost: digit(2) + 1 };
}

export function stateAfterSpending(state: number, removed: number): number {
  return stateOf(afterSpending(farmOf(state), removed));
}

export interface Chain {
  /** An index into `EVENTS`, by throw. */
  eventOfThrow: Uint8Array;
  /** By event. */
  chances: Float64Array;
  /** The state after an event, at `state * ROW + event`. */
  next: Uint16Array;
}

function buildChain(): Chain {
  const eventOfThrow = Uint8Array.from({ length: THROWS }, (_, thrown) =>
    EVENTS.indexOf(eventOf(diceOf(thrown))!),
  );
  const chances = Float64Array.from(
    EVENTS,
    (_, index) => eventOfThrow.filter((event) => event === index).length / THROWS,
  );
  const next = new Uint16Array(STATES * ROW);
  for (let state = 0; state < STATES; state++) {
    const farm = farmOf(state);
    EVENTS.forEach((event, index) => (next[state * ROW + index] = stateOf(afterEvent(farm, event))));
  }
  return { eventOfThrow, chances, next };
}

let built: Chain | undefined;

/** Built on first use, as every process loads the list of games. */
export function chain(): Chain {
  return (built ??= buildChain());
}
