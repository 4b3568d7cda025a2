import { fail, ok, type Result } from '../../core/result';
import { parseCount } from '../../core/text';
import { chain, farmOf, ROW, stateOf, STATES } from './chain';
import { Dice, MAX_GAMES, rollAt } from './dice';
import { type Ending, ENDINGS, NEW_FARM, THROWS } from './rules';
import { D10, type Policy, policyOf, type Strategy } from './strategies';
import { Tally } from './tally';

/** A few hundredths of a second's worth: how many to play between looks at the outside world. */
export const BATCH = 100_000;

export function parseGames(text: string): Result<number> {
  const games = parseCount(text, 1, MAX_GAMES);
  return games !== undefined
    ? ok(games)
    : fail(`The number of games must be a whole number from 1 to ${MAX_GAMES.toLocaleString('en-US')}.`);
}

// The inner loop's own copies: an import may be a getter, which is too slow there.
const ENDED = STATES;
const WIDTH = ROW;
const SIDES = THROWS;
const roll = rollAt;
const START = stateOf(NEW_FARM);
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
  private rounds = 0;
  private readonly policy: Policy;
  private readonly steps: Uint16Array;
  private readonly eventOfThrow = chain().eventOfThrow;
  private readonly needsD10: boolean;
  private readonly dice: Dice;
  private readonly d10: Dice;

  constructor(strategy: Strategy, seed: bigint) {
    this.policy = policyOf(strategy);
    this.steps = stepsOf(this.policy);
    this.needsD10 = this.policy.faces.some((faces) => faces < D10);
    this.dice = new Dice(seed);
    this.d10 = Dice.aside(seed);
  }

  /** Plays on, until `games` have been played in all. */
  playUpTo(games: number, onMultiwin?: (game: number, rounds: number) => void): void {
    const { tally } = this;
    for (; this.played < games; this.played++) {
      this.dice.startGame(this.played);
      if (this.needsD10) this.d10.startGame(this.played);
      const ending = this.playGame();
      if (tally.endings[ending] === 0) this.firsts.set(ENDINGS[ending]!, this.played);
      tally.add(ending, this.rounds);
      if (ending === MULTIWIN) onMultiwin?.(this.played, this.rounds);
    }
  }

  /** Returns the index of the ending, and leaves the game's length in `rounds`. */
  private playGame(): number {
    const { steps, eventOfThrow } = this;
    const { offset, mask } = this.dice;
    // Without `| 0`, V8 may keep the state as a double, which halves the speed.
    let state = START | 0;
    let rounds = 0;
    for (;;) {
      do {
        state = steps[(Math.imul(state, WIDTH) + eventOfThrow[roll(offset, mask, rounds, SIDES)]!) | 0]!;
        rounds++;
      } while (state < ENDED);
      if (state < UNDECIDED) break;
      state = this.decide(state - UNDECIDED) | 0;
    }
    this.rounds = rounds;
    return (state - ENDED) | 0;
  }

  private decide(state: number): number {
    return this.d10.roll(D10) < this.policy.faces[state]! ? this.policy.spent[state]! : state;
  }
}
