import { fail, ok, type Result } from './result';
import { quote } from './text';

export function parseSeed(text: string): Result<bigint> {
  const seed = /^[+-]?\d{1,19}$/.test(text) ? BigInt(text) : undefined;
  return seed !== undefined && BigInt.asIntN(64, seed) === seed
    ? ok(seed)
    : fail(`A seed is a whole number that fits in 64 bits with its sign, not ${quote(text)}.`);
}

/** Short enough to read out and type again. */
export function randomSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1e9));
}

/** The SplitMix64 step: neighbouring inputs give unrelated outputs. */
function scramble(value: bigint): bigint {
  let z = BigInt.asUintN(64, value + 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** A seed of its own for one purpose, such as a seat or a match of a batch. */
export function deriveSeed(seed: bigint, ...purpose: readonly (string | number)[]): bigint {
  const text = purpose.join('\0');
  let hash = scramble(seed);
  for (let index = 0; index < text.length; index++) hash = scramble(hash ^ BigInt(text.charCodeAt(index)));
  return BigInt.asIntN(64, hash);
}

/** What a seat's bot is seeded with. It has 31 bits, which every language's `int` can hold. */
export function seatSeed(seed: bigint, seat: number): bigint {
  return BigInt.asUintN(31, deriveSeed(seed, 'seat', seat));
}
