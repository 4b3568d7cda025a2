import assert from 'node:assert/strict';
import { recordStrategy } from '../../../src/jobs/potato/simulate';
import { gameSeed } from '../../../src/games/potato/dice';
import { exactOdds } from '../../../src/games/potato/exact';
import { ENDINGS } from '../../../src/games/potato/rules';
import { Simulator } from '../../../src/games/potato/simulator';
import { bestSurvival } from '../../../src/games/potato/solver';
import { intentOf, STANDARD_STRATEGIES, type Strategy, titleOf } from '../../../src/games/potato/strategies';
import { type Odds, sampledShare, Tally } from '../../../src/games/potato/tally';

const STRATEGIES: Strategy[] = [...STANDARD_STRATEGIES, { name: 'potato-per', ratio: 0.25 }];

describe('Potato odds', () => {
  const exact = new Map<string, Odds>();
  before(() => STRATEGIES.forEach((strategy) => exact.set(titleOf(strategy), exactOdds(strategy))));

  // Destiny, potatoes, orcs, multi-win, mean and median, from an independent computation.
  const known = {
    'No spending': [21.4922, 22.216, 55.9381, 0.3537, 25.3892, 25],
    Wanderer: [31.0691, 11.7138, 57.0056, 0.2116, 27.2994, 27],
    'Potato-Per 1': [26.8006, 17.2597, 55.5972, 0.3425, 26.5749, 26],
    'Best for survival': [32.2562, 16.3507, 51.1494, 0.2437, 27.2312, 27],
  };
  for (const [title, expected] of Object.entries(known)) {
    it(`${title}: exact odds`, () => {
      const { endings, meanRounds, medianRounds } = exact.get(title)!;
      const figures = [...ENDINGS.map((ending) => endings[ending].percent), meanRounds!, medianRounds!];
      assert.deepEqual(
        figures.map((figure) => Number(figure.toFixed(4))),
        expected,
      );
    });
  }

  it('has no strategy beat the best at its own goal', () => {
    const goals = {
      'Best for survival': ({ survival }: Odds) => survival.percent,
      'Best for potatoes': ({ endings }: Odds) => endings.potatoes.percent + endings.multiwin.percent,
      'Best for destiny': ({ endings }: Odds) => endings.destiny.percent + endings.multiwin.percent,
    };
    for (const [title, chance] of Object.entries(goals))
      assert.equal([...exact].sort(([, a], [, b]) => chance(b) - chance(a))[0][0], title);
    assert.ok(Math.abs(bestSurvival() - exact.get('Best for survival')!.survival.percent) < 1e-9);
  });

  it('removes several orcs where that is best, and keeps a nearly full cellar', () => {
    const best: Strategy = { name: 'best', goal: 'survive' };
    assert.equal(intentOf(best, { destiny: 9, potatoes: 6, orcs: 8, cost: 2 }).orcs, 3);
    assert.equal(intentOf(best, { destiny: 0, potatoes: 9, orcs: 3, cost: 1 }).orcs, 0);
  });

  for (const strategy of STRATEGIES) {
    const title = titleOf(strategy);

    // One run in 20 must miss, so no single run proves anything. It is the share of many that can be checked.
    it(`${title}: 95% of sampled intervals hold the exact odds`, () => {
      const truth = exact.get(title)!;
      const simulator = new Simulator(strategy, 7n);
      const [runs, games] = [200, 4000];
      let held = 0;
      for (let run = 1; run <= runs; run++) {
        const before = [...simulator.tally.endings];
        simulator.playUpTo(run * games);
        for (const [index, ending] of ENDINGS.entries()) {
          const { low, high } = sampledShare(simulator.tally.endings[index] - before[index], games);
          if (low! <= truth.endings[ending].percent && truth.endings[ending].percent <= high!) held++;
        }
      }
      const coverage = held / (runs * ENDINGS.length);
      assert.ok(coverage > 0.92 && coverage < 0.98, `coverage ${coverage}`);
      const all = simulator.tally.sampledOdds();
      assert.ok(Math.abs(all.meanRounds! - truth.meanRounds!) < 0.03, `mean ${all.meanRounds}`);
      for (const ending of ENDINGS) {
        const { low, high, percent } = all.endings[ending];
        assert.ok(Math.abs(percent - truth.endings[ending].percent) < high! - low!, `${ending} ${percent}`);
      }
    });

    it(`${title}: the simulator plays the referee's games`, async () => {
      const seed = -(2n ** 62n) + 5n;
      const [simulator, refereed] = [new Simulator(strategy, seed), new Tally()];
      const firsts = new Map<string, number>();
      for (let game = 0; game < 300; game++) {
        const own = gameSeed(seed, game);
        const replay = await recordStrategy(strategy, own);
        assert.deepEqual(replay.violations, []);
        refereed.addGame(replay);
        if (!firsts.has(replay.outcome.reason)) firsts.set(replay.outcome.reason, game);
      }
      simulator.playUpTo(300);
      assert.deepEqual(simulator.tally.sampledOdds(), refereed.sampledOdds());
      assert.deepEqual(simulator.firsts, firsts);
    });
  }

  it('counts a game of any length, and takes the median between the middle two', () => {
    const tally = new Tally();
    for (const rounds of [5, 10, 13, 5000]) tally.add(0, rounds);
    const { meanRounds, medianRounds, histogram } = tally.sampledOdds();
    assert.deepEqual([meanRounds, medianRounds, histogram[5000]], [1257, 11.5, 25]);
  });

  it("gives Wilson's interval, also for an ending that never came", () => {
    const bounds = (count: number) => [
      sampledShare(count, 100).low!.toFixed(2),
      sampledShare(count, 100).high!.toFixed(2),
    ];
    assert.deepEqual(
      [bounds(50), bounds(0)],
      [
        ['40.38', '59.62'],
        ['0.00', '3.70'],
      ],
    );
  });
});
