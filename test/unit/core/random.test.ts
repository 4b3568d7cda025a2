import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Random } from '../../../src/core/random';
import { parseSeed, seatSeed } from '../../../src/core/seed';

describe('random numbers', () => {
  it('follow the 48-bit recurrence for any seed', () => {
    const property = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (seed) => {
      let state = BigInt.asUintN(48, seed ^ 0x5deece66dn);
      const next = (bits) =>
        Number((state = BigInt.asUintN(48, state * 0x5deece66dn + 11n)) >> BigInt(48 - bits));
      const random = new Random(seed);
      for (let draw = 0; draw < 20; draw++) {
        assert.equal(random.nextDouble(), (next(26) * 2 ** 27 + next(27)) / 2 ** 53);
        assert.equal(random.nextInt(16), next(4));
        assert.equal(random.nextBoolean(), next(1) === 1);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it("give Java's numbers for seed 42", () => {
    const random = new Random(42n);
    assert.deepEqual(
      Array.from({ length: 5 }, () => random.nextInt(10)),
      [0, 3, 8, 4, 0],
    );
    assert.equal(new Random(42n).nextDouble(), 0.7275636800328681);
  });

  it('take every signed 64-bit seed and no other', () => {
    for (const text of ['0', '-9223372036854775808', '9223372036854775807'])
      assert.equal(parseSeed(text).value, BigInt(text));
    for (const text of ['', '9223372036854775808', '1.5', '0x10', 'abc'])
      assert.equal(parseSeed(text).ok, false);
  });

  it('give each seat of each match a seed of its own', () => {
    const seeds = Array.from({ length: 200 }, (_, index) => seatSeed(BigInt(index >> 1), index & 1));
    assert.equal(new Set(seeds).size, 200);
  });
});
