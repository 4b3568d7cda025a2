import { chain, ROW, stateOf, STATES } from './chain';
import { Dice } from './dice';
import { type Ending, ENDINGS, NEW_FARM, THROWS } from './rules';
import { D10, type Policy, policyOf, type Strategy } from './strategies';
import { Tally } from './tally';

/** A few hundredths of a second's worth: how many to play between looks at the outside world. */
export const BATCH = 100_000;

const MULTIWIN = ENDINGS.indexOf('multiwin');

/** Plays a built-in strategy with no referee. Game N is the one that the referee plays from `gameSeed(seed, N)`. */
export class Simulator {
  readonly tally = new Tally();
  /** The first game, counted from 0, to end in each way. */
  readonly firsts = new Map<Ending, number>();
  played = 0;
  private readonly policy: Policy;
  private readonly dice: Dice;
  private readonly d10: Dice;

  constructor(strategy: Strategy, seed: bigint) {
    this.policy = policyOf(strategy);
    this.dice = new Dice(seed);
    this.d10 = Dice.aside(seed);
  }

  /** Plays on, until `games` have been played in all. */
  playUpTo(games: number, onMultiwin?: (game: number, rounds: number) => void): void {
    const { dice, d10, tally } = this;
    const { spent, faces } = this.policy;
    const { next, eventOfThrow } = chain();
    const start = stateOf(NEW_FARM);
    // Imports may be getters, which are too slow for the inner loop.
    const [states, row, throws, sure] = [STATES, ROW, THROWS, D10];
    for (let game = this.played; game < games; game++) {
      dice.startGame(game);
      d10.startGame(game);
      let state = start;
      let rounds = 0;
      do {
        const needed = faces[state]!;
        if (needed === sure || d10.roll(sure) < needed) state = spent[state]!;
        state = next[state * row + eventOfThrow[dice.roll(throws)]!]!;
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
