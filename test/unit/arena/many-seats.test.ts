import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Results } from '../../../src/batch/results/results';
import { Schedule } from '../../../src/batch/schedule';
import { Random } from '../../../src/core/random';
import { ranksOf } from '../../../src/core/session';
import { planOf } from '../../support/batches';
import { sized } from '../../support/length';

const names = (count) => Array.from({ length: count }, (_, bot) => `bot${bot}`);

describe('a schedule with more than two seats', () => {
  const sizes = fc.tuple(
    fc.integer({ min: 3, max: 8 }),
    fc.nat(24),
    fc.integer({ min: 1, max: 30 }),
    fc.nat(),
  );
  const holds = (check) =>
    fc.assert(
      fc.property(sizes, ([seats, more, games, seed]) => {
        const plan = planOf('tournament', names(seats + more), games, { seats, seed: String(seed) });
        const schedule = new Schedule(plan);
        check(
          plan,
          [...schedule.matches()].map((match) => schedule.fixture(match)),
        );
      }),
      { seed: 1, numRuns: sized(40, 1000) },
    );

  it('has each table on a seed of its own, with every bot of it once in every seat', () =>
    holds(({ seats }, fixtures) => {
      assert.equal(new Set(fixtures.map(({ seed }) => seed)).size * seats, fixtures.length);
      for (let first = 0; first < fixtures.length; first += seats) {
        const block = fixtures.slice(first, first + seats);
        const table = block[0].bots.toSorted();
        assert.equal(new Set(table).size, seats);
        assert.ok(block.every(({ seed }) => seed === block[0].seed));
        for (const seat of table.keys()) assert.deepEqual(block.map(({ bots }) => bots[seat]).sort(), table);
      }
    }));

  it('gives every bot as many matches, and every two about as many as were asked for', () =>
    holds(({ seats, bots, games }, fixtures) => {
      const met = bots.map(() => bots.map(() => 0));
      for (const fixture of fixtures) for (const a of fixture.bots) for (const b of fixture.bots) met[a][b]++;
      assert.equal(new Set(met.map((row, bot) => row[bot])).size, 1);
      const counts = met.flatMap((row, bot) => row.slice(bot + 1));
      assert.ok(counts.reduce((sum, count) => sum + count) >= games * counts.length);
      assert.ok(
        Math.max(...counts) - Math.min(...counts) <= 4 * seats,
        `${Math.min(...counts)} to ${Math.max(...counts)}`,
      );
    }));

  it('is shared out whole between shards', () =>
    holds((plan, fixtures) => {
      const shards = [1, 2, 3].map((shard) => new Schedule({ ...plan, shard: [shard, 3] }));
      for (const shard of shards) assert.equal([...shard.matches()].length, shard.share);
      assert.deepEqual(
        shards.flatMap((shard) => [...shard.matches()]).sort((a, b) => a - b),
        fixtures.map(({ match }) => match),
      );
    }));
});

describe('ratings by ranks', () => {
  const TRUE_ELO = [-200, -120, -60, -20, 0, 30, 70, 110, 190];
  // Ranking by strength plus Gumbel noise gives every two bots the chances that Elo says.
  const gumbel = (random) => -Math.log(-Math.log(random.nextDouble()));

  for (const seats of [3, 8]) {
    for (const luck of ['each match', 'the seed']) {
      it(`have intervals that hold the truth with ${seats} seats, when luck lies in ${luck}`, () => {
        const random = new Random(5n);
        const rows = Array.from({ length: sized(120, 1000) }, (_, seed) => {
          const results = new Results(planOf('tournament', names(9), 30, { seats, seed: String(seed) }));
          let form;
          for (const match of results.schedule.matches()) {
            const { bots } = results.schedule.fixture(match);
            if (luck === 'each match' || match % seats === 0)
              form = TRUE_ELO.map((elo) => (elo * Math.LN10) / 400 + gumbel(random));
            results.add({ match, bots, ranks: ranksOf({ scores: bots.map((bot) => form[bot]) }) });
          }
          return results.standings().map((row) => ({ ...row, ...row.rating }));
        }).flat();
        const held =
          rows.filter(({ index, eloLow, eloHigh }) => eloLow <= TRUE_ELO[index] && TRUE_ELO[index] <= eloHigh)
            .length / rows.length;
        assert.ok(held >= 0.92 && held < 0.985, `${held}`);
      });
    }
  }
});
