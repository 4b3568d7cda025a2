// Bots that take their chance from the time in seconds.
import assert from 'node:assert/strict';
import { Results } from '../../../src/batch/results/results';
import { Random } from '../../../src/core/random';
import { summariseSeries } from '../../../src/report/summary';
import { planOf } from '../../support/batches';
import { showdownJson } from '../../support/cli';
import { sized } from '../../support/length';
import { lines, workspace } from '../../support/workspace';

describe('the verdict between two equal bots that are seeded by the clock', () => {
  /** Each second has one result for each seat, which all its matches repeat. */
  function falseVerdicts(isKnown: boolean, seconds: number, perSecond: number, more = {}) {
    const runs = sized(400, 4000);
    const random = new Random(5n);
    let wrong = 0;
    for (let run = 0; run < runs; run++) {
      const plan = planOf('series', ['a', 'b'], seconds * perSecond, more);
      if (isKnown) plan.bots[0].clockSeeded = true;
      const winners = Array.from({ length: seconds + 1 }, () => [random.nextInt(2), random.nextInt(2)]);
      const results = new Results(plan);
      const offset = random.nextInt(perSecond);
      for (let match = 0; match < plan.games && !results.finished; match++) {
        const second = Math.floor((match + offset) / perSecond);
        const { bots } = results.schedule.fixture(match);
        results.add({
          match,
          seed: '1',
          bots,
          winner: winners[second][bots[0]],
          reason: '',
          turns: 1,
          seconds: [second, second],
        });
      }
      if (/is stronger|test passed/.test(summariseSeries(results).conclusion)) wrong++;
    }
    return wrong / runs;
  }

  it('is wrong about 5% of the time at most, where it was most of the time', function () {
    this.timeout(600_000);
    assert.ok(falseVerdicts(false, 10, 40) > 0.5);
    for (const seconds of [1, 10]) assert.ok(falseVerdicts(true, seconds, 40) <= 0.065);
    const long = falseVerdicts(true, 200, 6);
    assert.ok(long > 0.02 && long < 0.075, String(long));
  });

  it('is so too in a sequential test', function () {
    this.timeout(600_000);
    assert.ok(falseVerdicts(true, 60, 6, { sprt: [0, 200] }) <= 0.075);
  });
});

describe('a series', function () {
  this.timeout(120_000);
  const series = (a, b) =>
    showdownJson('series --json --game duel --time-scale 30 --games 40 a.js -vs- b.js', {
      cwd: workspace({ 'a.js': a, 'b.js': b }),
    });
  const drawing = (seed) =>
    lines(
      `let seed = ${seed} % 2147483647;`,
      "print('Ann');",
      'do {',
      'seed = (seed * 48271) % 2147483647;',
      "print(['shoot', 'dodge', 'reload'][seed % 3]);",
      '} while (readline());',
    );
  const always = (move) =>
    lines('const began = Date.now();', "print('Bob');", `do print('${move}'); while (readline());`);

  it('finds a bot that no launcher can seed, and counts one pair for each second', () => {
    const startedAt = Date.now();
    const { warnings, games } = series(drawing('Math.floor(Date.now() / 1000)'), drawing(7));
    const counted = Number(
      /^a\.js takes its chance from the time in seconds.*Only (\d+) of the 40/.exec(warnings[0])[1],
    );
    assert.ok(games === 40 && counted >= 2 && counted <= (2 * (Date.now() - startedAt)) / 1000, warnings[0]);
  });

  it('counts every match of bots that are seeded by the match, or by the millisecond', () => {
    assert.equal(
      series(
        drawing('(Date.now() && +process.env.SHOWDOWN_SEED)'),
        drawing('(Date.now() * 1000 + process.pid)'),
      ).warnings,
      undefined,
    );
  });

  it('gives its verdict on two bots that have no chance in them', () => {
    const { warnings, conclusion } = series(always('shoot'), always('reload'));
    assert.deepEqual(
      [warnings, conclusion],
      [undefined, 'a.js is stronger than b.js, by more than luck would explain.'],
    );
  });
});
