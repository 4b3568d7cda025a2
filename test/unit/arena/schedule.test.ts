import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { keptPath, KeptReplays } from '../../../src/batch/replays/kept';
import { Schedule } from '../../../src/batch/schedule';
import { workspace } from '../../support/workspace';

const scheduleOf = (keys, games, shard = [1, 1]) =>
  new Schedule({ kind: 'tournament', seed: '5', games, shard, bots: keys.map((name) => ({ name })) });

/** Each match as its seed and its bots by seat. */
function listed(keys, games, shard) {
  const schedule = scheduleOf(keys, games, shard);
  const all = [...schedule.matches()].map((match) => schedule.fixture(match));
  assert.equal(all.length, schedule.share);
  return all.map(({ seed, bots }) => `${keys[bots[0]]} ${keys[bots[1]]} ${seed}`);
}

describe('a schedule', () => {
  const keys = fc.shuffledSubarray([...'abcdef'], { minLength: 2 });
  const games = fc.integer({ min: 1, max: 9 });
  const holds = (...property) => fc.assert(fc.property(...property), { seed: 1 });

  it('has N different matches for every two bots, in pairs that swap seats', () => {
    holds(keys, games, (bots, n) => {
      const all = listed(bots, n);
      assert.equal(new Set(all).size, (n * bots.length * (bots.length - 1)) / 2);
      const between = all.filter((match) =>
        [`${bots[0]} ${bots[1]}`, `${bots[1]} ${bots[0]}`].includes(match.slice(0, 3)),
      );
      assert.equal(between.length, n);
      assert.equal(
        between.filter((match) => between.includes(match.replace(/(\w) (\w)/, '$2 $1'))).length,
        n - (n % 2),
      );
    });
  });

  it('gives two bots the same matches whoever else plays, in whatever order', () => {
    holds(keys, games, (bots, n) => {
      const everyone = listed([...'abcdef'], n);
      assert.ok(listed(bots, n).every((match) => everyone.includes(match)));
    });
  });

  it('is shared out whole between shards', () => {
    holds(keys, games, games, (bots, n, shards) => {
      const parts = Array.from({ length: shards }, (_, index) => listed(bots, n, [index + 1, shards]));
      assert.deepEqual(parts.flat().sort(), listed(bots, n).sort());
    });
  });
});

describe("a batch's replays", () => {
  it('stay within the budget, the dullest going first', () => {
    const folder = workspace();
    const replays = new KeptReplays(folder, 3 * 4096, () => true);
    const wanted = [0, 2, 0, 1, 2, 2].map((interest, match) => {
      writeFileSync(keptPath(folder, match, interest), 'x');
      replays.add(match, interest);
      return replays.wanted;
    });
    assert.deepEqual(wanted, [0, 0, 0, 1, 2, 3]);
    assert.deepEqual(readdirSync(folder), ['1-2.showdown', '4-2.showdown', '5-2.showdown']);
  });
});
