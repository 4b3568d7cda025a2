import { fail, ok, type Result } from '../../core/result';
import { chain, farmOf, ROW, stateOf, STATES } from './chain';
import { Dice, MAX_GAMES } from './dice';
import { type Ending, ENDINGS, NEW_FARM, THROWS } from './rules';
import { D10, type Policy, policyOf, type Strategy } from './strategies';
import { Tally } from './tally';

/** A few hundredths of a second's worth: how many to play between looks at the outside world. */
export const BATCH = 100_000;

/** Also takes `10,000`, `10_000` and `1e4`. */
export function parseGames(text: string): Result<number> {
  const games = /^(\d{1,3}(,\d{3})+|\d+(_\d+)*|\d+(\.\d+)?e\+?\d+)$/i.test(text)
    ? Number(text.replace(/[,_]/g, ''))
    : NaN;
  return Number.isInteger(games) && games >= 1 && games <= MAX_GAMES
    ? ok(games)
    : fail(`The number of games must be a whole number from 1 to ${MAX_GAMES.toLocaleString('en-US')}.`);
}

const MULTIWIN = ENDINGS.indexOf('multiwin');

/** Added to a state in which the d10 decides. */
const UNDECIDED = STATES + ENDINGS.length;

/**
 * The chain's transitions with the next round's spending already done, so that a round is one look-up. Costs that
 * the policy never pays are merged into one: the fewer states are visited, the better they fit the processor's cache.
 */
function stepsOf({ spent, faces }: Policy): Uint16Array {
  const dearest = spent.reduce(
    (most, to, state) => (to === state ? most : Math.max(most, farmOf(state).cost)),
    0,
  );
  const landings = Uint16Array.from(spent, (_, reached) => {
    const farm = farmOf(reached);
    const state = stateOf({ ...farm, cost: Math.min(farm.cost, dearest + 1) });
    return faces[state] === D10 ? spent[state]! : UNDECIDED + state;
  });
  return chain().next.map((state) => landings[state] ?? state);
}

/** Plays a built-in strategy with no referee. Game N is the one that the referee plays from `gameSeed(seed, N)`. */
export class Simulator {
  readonly tally = new Tally();
  /** The first game, counted from 0, to end in each way. */
  readonly firsts = new Map<Ending, number>();
  played = 0;
  private readonly policy: Policy;
  private readonly steps: Uint16Array;
  private readonly dice: Dice;
  private readonly d10: Dice;

  constructor(strategy: Strategy, seed: bigint) {
    this.policy = policyOf(strategy);
    this.steps = stepsOf(this.policy);
    this.dice = new Dice(seed);
    this.d10 = Dice.aside(seed);
  }

  /** Plays on, until `games` have been played in all. */
  playUpTo(games: number, onMultiwin?: (game: number, rounds: number) => void): void {
    const { dice, d10, tally, steps } = this;
    const { spent, faces } = this.policy;
    const { eventOfThrow } = chain();
    const start = stateOf(NEW_FARM);
    // Imports may be getters, which are too slow for the inner loop.
    const [states, row, throws, sure, undecided] = [STATES, ROW, THROWS, D10, UNDECIDED];
    for (let game = this.played; game < games; game++) {
      dice.startGame(game);
      d10.startGame(game);
      let state = start;
      let rounds = 0;
      do {
        state = steps[state * row + eventOfThrow[dice.roll(throws)]!]!;
        if (state >= undecided) {
          state -= undecided;
          if (d10.roll(sure) < faces[state]!) state = spent[state]!;
        }
        rounds++;
      } while (state < states);
      const ending = state - states;
      if (tally.endings[ending] === 0) this.firsts.set(ENDINGS[ending]!, game);
      tally.add(ending, rounds);
      if (ending === MULTIWIN) onMultiwin?.(game, rounds);
    }
    this.played = Math.max(this.played, games);
  }
}
