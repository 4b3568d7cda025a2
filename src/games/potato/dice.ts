// Each game of a run has a seed of its own, so any one of millions can be played again alone.

/** Odd, so that 2³² games get 2³² different seeds. */
const STRIDE = 0x9e3779b9 | 0;

export const MAX_GAMES = 4e9;

/** The seed of a run's game, counted from 0. The first game's is the run's own. */
export function gameSeed(seed: bigint, game: number): bigint {
  return BigInt.asIntN(64, seed + (BigInt(Math.imul(game, STRIDE)) << 32n));
}

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * A game's roll number `count`, from 0 up to but not including `sides` (at most 64). It is a hash of the count under
 * the game's two keys, so a loop can roll with no state in memory.
 */
export function rollAt(offset: number, mask: number, count: number, sides: number): number {
  return Math.imul(mix((offset + Math.imul(count, STRIDE)) ^ mask) >>> 6, sides) >>> 26;
}

/** Unlike `Random`, this starts a new game with no BigInt arithmetic. */
export class Dice {
  /** The keys of the current game. */
  offset = 0;
  mask = 0;
  private count = 0;
  private readonly high: number;
  private readonly low: number;

  constructor(seed: bigint) {
    this.high = Number(BigInt.asIntN(32, seed >> 32n));
    this.low = Number(BigInt.asIntN(32, seed));
    this.startGame(0);
  }

  /** The Wanderer's d10, which must not disturb the game's own dice. */
  static aside(seed: bigint): Dice {
    return new Dice(seed ^ 0x5bd1e995n);
  }

  /** From here on, rolls as `new Dice(gameSeed(seed, game))` would. */
  startGame(game: number): void {
    const high = (this.high + Math.imul(game, STRIDE)) | 0;
    this.offset = mix(this.low ^ mix(high ^ 0x243f6a88));
    this.mask = mix(high ^ mix(this.offset ^ 0x13198a2e));
    this.count = 0;
  }

  roll(sides: number): number {
    return rollAt(this.offset, this.mask, this.count++, sides);
  }
}
