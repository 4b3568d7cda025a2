// The claims of the statistics, checked by simulation.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Results } from '../../../src/batch/results/results';
import { estimateElo, scoreOfElo, testSequentially } from '../../../src/batch/stats/pairs';
import { rate } from '../../../src/batch/stats/ratings';
import { Random } from '../../../src/core/random';
import { planOf } from '../../support/batches';

/** Each gives the half points of a pair's two matches, for a bot that scores `score` on average. */
const KINDS = {
  'independent matches': (random, score) => [0, 1].map(() => (random.nextDouble() < score ? 2 : 0)),
  'mirrored matches': (random, score) => Array(2).fill(random.nextDouble() < score ? 2 : 0),
  'many draws': (random, score) => {
    const draws = Math.min(score, 1 - score) * 1.4;
    return [0, 1].map(() => {
      const roll = random.nextDouble();
      return roll < draws ? 1 : roll < score + draws / 2 ? 2 : 0;
    });
  },
};

function addPair(counts, kind, random, elo) {
  const [first, second] = KINDS[kind](random, scoreOfElo(elo));
  counts[first + second]++;
}

describe("a series' Elo interval", () => {
  for (const kind of Object.keys(KINDS)) {
    for (const [pairs, elo] of [
      [5, 0],
      [10, 300],
      [50, 100],
      [300, 20],
    ]) {
      it(`holds the truth 95% of the time: ${pairs} pairs of ${kind} at ${elo}`, () => {
        const [random, runs] = [new Random(BigInt(pairs)), 600];
        let held = 0;
        for (let run = 0; run < runs; run++) {
          const counts = [0, 0, 0, 0, 0];
          for (let pair = 0; pair < pairs; pair++) addPair(counts, kind, random, elo);
          const { eloLow, eloHigh } = estimateElo(counts);
          if ((eloLow ?? -Infinity) <= elo && elo <= (eloHigh ?? Infinity)) held++;
        }
        // A short series errs on the wide side. A long one must not.
        assert.ok(held / runs >= 0.93 && (pairs < 300 || held / runs <= 0.975), `${held} of ${runs}`);
      });
    }
  }

  it('is finite or null, in order, and the same from either side', () => {
    const property = fc.property(
      fc.array(fc.oneof(fc.constant(0), fc.nat(5), fc.nat(1e6)), { minLength: 5, maxLength: 5 }),
      (counts) => {
        const [own, other] = [estimateElo(counts), estimateElo(counts.toReversed())];
        const figures = [own.eloLow, own.elo, own.eloHigh].filter((elo) => elo !== null);
        assert.ok(
          figures.every((elo, index) => Number.isFinite(elo) && elo >= (figures[index - 1] ?? -Infinity)),
        );
        assert.ok(Math.abs(own.eloLow + other.eloHigh) < 1e-3);
        assert.ok(Number.isFinite(testSequentially(counts, [0, 10]).llr));
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it('has no upper end after only wins', () => {
    const { elo, eloLow, eloHigh } = estimateElo([0, 0, 0, 0, 50]);
    assert.deepEqual([elo, eloLow > 400, eloHigh], [null, true, null]);
  });
});

describe('the sequential test', () => {
  function verdictOf(bounds, next) {
    const counts = [0, 0, 0, 0, 0];
    for (let pairs = 0; pairs < 20_000; pairs++) {
      next(counts);
      const { verdict } = testSequentially(counts, bounds);
      if (verdict) return verdict;
    }
    return 'none';
  }

  for (const kind of Object.keys(KINDS)) {
    for (const [elo, wrong] of [
      [0, 'H1'],
      [80, 'H0'],
    ]) {
      it(`errs about 5% of the time: ${kind} at ${elo}`, () => {
        const [random, runs] = [new Random(7n), 600];
        const verdicts = Array.from({ length: runs }, () =>
          verdictOf([0, 80], (counts) => addPair(counts, kind, random, elo)),
        );
        const rate = verdicts.filter((verdict) => verdict === wrong).length / runs;
        assert.ok(rate > 0.015 && rate < 0.07, `${rate}`);
      });
    }
  }

  for (const [name, halves, bounds, verdict] of [
    ['wins', 4, [0, 10], 'H1'],
    ['losses', 0, [0, 10], 'H0'],
    ['draws', 2, [0, 10], 'H0'],
    ['draws', 2, [-10, 0], 'H1'],
    ['draws', 2, [-5, 5], 'H0'],
  ]) {
    it(`stops after only ${name}, testing ${bounds}`, () =>
      assert.equal(
        verdictOf(bounds, (counts) => counts[halves]++),
        verdict,
      ));
  }
});

describe('ratings', () => {
  const TRUE_ELO = [-150, -50, 0, 200];
  const bots = TRUE_ELO.map((_, index) => ({ name: `bot${index}` }));

  function resultsOf(kind, random, pairs) {
    return TRUE_ELO.flatMap((own, a) =>
      TRUE_ELO.slice(0, a).flatMap((other, b) =>
        Array.from({ length: pairs }, (_, pair) =>
          KINDS[kind](random, scoreOfElo(own - other)).map((halves) => [
            { bots: [a, b], winner: [1, null, 0][halves] },
            `${a} ${b} ${pair}`,
          ]),
        ).flat(),
      ),
    );
  }

  function standingsOf(results) {
    const board = new Results(
      planOf(
        'tournament',
        bots.map(({ name }) => name),
        2,
      ),
    );
    for (const [result, pair] of results) board.add(result, pair);
    return board.standings().map((row) => ({ ...row, ...row.rating }));
  }

  for (const kind of Object.keys(KINDS)) {
    it(`have intervals that hold the truth 95% of the time or more: ${kind}`, () => {
      const random = new Random(3n);
      const rows = Array.from({ length: 300 }, () => standingsOf(resultsOf(kind, random, 15))).flat();
      const held =
        rows.filter(({ index, eloLow, eloHigh }) => eloLow <= TRUE_ELO[index] && TRUE_ELO[index] <= eloHigh)
          .length / rows.length;
      // The model counts a draw as if it were as unsure as a coin.
      assert.ok(held >= 0.93 && (kind === 'many draws' || held < 0.975), `${held}`);
    });
  }

  for (const pairs of [2, 5, 15]) {
    it(`have such intervals for 8 bots over 2,000 Elo, with ${2 * pairs} matches for every two`, () => {
      const random = new Random(5n);
      const truth = Array.from({ length: 8 }, (_, bot) => (bot * 2000) / 7 - 1000);
      let held = 0;
      for (let run = 0; run < 150; run++) {
        const samples = truth.flatMap((own, a) =>
          truth.slice(0, a).flatMap((other, b) =>
            Array.from({ length: pairs }, () => {
              const [first, second] = KINDS['independent matches'](random, scoreOfElo(own - other));
              return { a, b, matches: 2, points: (first + second) / 2, count: 1 };
            }),
          ),
        );
        const ratings = rate({ sound: truth.map(() => true), samples, table: 2 });
        held += ratings.filter(
          ({ eloLow, eloHigh }, bot) => eloLow <= truth[bot] && truth[bot] <= eloHigh,
        ).length;
      }
      assert.ok(held / 1200 >= 0.93 && held / 1200 < 0.99, `${held / 1200}`);
    });
  }

  it('do not depend on the order of play', () => {
    const random = new Random(4n);
    const results = resultsOf('many draws', random, 5);
    assert.deepEqual(standingsOf(random.shuffled(results)), standingsOf(results));
  });

  it('stay finite and in order when each bot loses every match to a better one, and are absent when none is played', () => {
    const results = resultsOf('mirrored matches', { nextDouble: () => 0 }, 500);
    const standings = standingsOf(results);
    assert.deepEqual(
      standings.map(({ index }) => index),
      [3, 2, 1, 0],
    );
    assert.ok(standings.every(({ elo }, row) => elo < (standings[row - 1]?.elo ?? Infinity)));
    assert.ok(standings.every(({ eloLow, eloHigh }) => Number.isFinite(eloHigh - eloLow)));
    assert.ok(standingsOf([]).every(({ rating }) => rating === undefined));
  });
});
