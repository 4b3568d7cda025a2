// Each game of a run has a seed of its own, so any one of millions can be played again alone.

/** Odd, so that 2³² games get 2³² different seeds. */
const STRIDE = 0x9e3779b9;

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

/** The xoroshiro64** generator. Unlike `Random`, it starts a new game with no BigInt arithmetic. */
export class Dice {
  private readonly high: number;
  private readonly low: number;
  private a = 0;
  private b = 0;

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
    this.a = mix(this.low ^ mix(high ^ 0x243f6a88));
    // The generator would never leave a state of all zeros.
    this.b = mix(high ^ mix(this.a ^ 0x13198a2e)) || 1;
  }

  /** From 0 up to, but not including, `sides`. */
  roll(sides: number): number {
    const { a } = this;
    const b = this.b ^ a;
    this.a = ((a << 26) | (a >>> 6)) ^ b ^ (b << 9);
    this.b = (b << 13) | (b >>> 19);
    const product = Math.imul(a, 0x9e3779bb);
    const word = Math.imul((product << 5) | (product >>> 27), 5) >>> 0;
    return (word * sides * 2 ** -32) | 0;
  }
}
