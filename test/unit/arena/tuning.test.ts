import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { estimateGain } from '../../../src/batch/stats/gain';
import { Spsa } from '../../../src/batch/stats/spsa';
import { parseParam, parseParams, printParam, valueAt } from '../../../src/core/params';
import { Random } from '../../../src/core/random';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { darter, DARTS } from '../../support/games';
import { sized } from '../../support/length';
import { workspace } from '../../support/workspace';

const pairScore = (random, chance) =>
  (Number(random.nextDouble() < chance) + Number(random.nextDouble() < chance)) / 2;

describe('the values to tune', () => {
  it('are read as people type them', () => {
    assert.deepEqual(parseParams(' DEPTH = 1 .. 8, greed=-0.5..1e1;T=0..1.0 ').value, [
      { name: 'DEPTH', low: 1, high: 8, whole: true },
      { name: 'greed', low: -0.5, high: 10, whole: false },
      { name: 'T', low: 0, high: 1, whole: false },
    ]);
    for (const text of [
      '',
      'X',
      'X=1',
      'X=2..1',
      'X=1..1',
      'X=1...5',
      'X=0,5..1',
      '1X=0..1',
      'PATH=0..1',
      'x=0..1 X=0..2',
      'X=0..1e99',
    ])
      assert.equal(parseParams(text).ok, false, text);
  });

  it('stay within their bounds, whole if those are, and are printed as they are read', () => {
    const bound = fc.oneof(
      fc.integer({ min: -50, max: 50 }),
      fc.double({ min: -1e6, max: 1e6, noNaN: true }),
    );
    const property = fc.property(bound, bound, fc.double({ min: 0, max: 1, noNaN: true }), (a, b, place) => {
      fc.pre(a < b);
      const [param] = parseParam(`X=${a}..${b}`).value;
      const value = valueAt(param, place);
      assert.ok(a <= value && value <= b && (!param.whole || Number.isInteger(value)));
      assert.deepEqual(parseParam(printParam(param)).value, [param]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('the search', () => {
  it('finds a peak of two values from wins and losses alone', () => {
    const chance = ([x, y]) => 1 / (1 + 10 ** (4 * ((x - 0.25) ** 2 + (y - 0.8) ** 2) - 0.5));
    for (let seed = 0n; seed < sized(5n, 50n); seed++) {
      const [search, random] = [new Spsa([0, 0], 1000, seed), new Random(seed)];
      for (let step = 0; step < 1000; step++) {
        const [a, b] = search.sides(step).map((place) => pairScore(random, chance(place)));
        search.record(step, a - b);
      }
      const [x, y] = search.estimate();
      assert.ok(Math.hypot(x - 0.25, y - 0.8) < 0.12, `${x} ${y}`);
    }
  });

  it('gives intervals that hold the true gain 19 times in 20', () => {
    const random = new Random(1n);
    const elo = (score) => 400 * Math.log10(score / (1 - score));
    for (const [a, b, seeds] of [
      [0.5, 0.5, 25],
      [0.7, 0.5, 250],
      [0.9, 0.3, 25],
      [0.95, 0.95, 25],
    ]) {
      const held = Array.from({ length: 1000 }, () =>
        estimateGain(Array.from({ length: seeds }, () => [pairScore(random, a), pairScore(random, b)])),
      ).filter(({ eloLow, eloHigh }) => eloLow <= elo(a) - elo(b) && elo(a) - elo(b) <= eloHigh);
      assert.ok(held.length >= 930, `${a} against ${b}: ${held.length}`);
    }
  });
});

describe('showdown tune', () => {
  const cwd = workspace({
    'darts.ts': DARTS,
    'bot.sh': darter(20),
    'needy.sh': darter(20, ': ${AIM:?}'),
    'edgy.sh': darter(20, 'AIM=$((${AIM:-0} * 73))'),
  });
  const tune = (options, bot = 'bot.sh') =>
    `tune --seed 1 --time-scale 30 ${options} ${bot} -vs- builtin:fair`;

  it('finds a known optimum, and the same one when it is resumed, with any number of jobs', () => {
    const call = (jobs) =>
      tune(`--json --param AIM=0..100 --games 240 --test-games 40 --journal t.jsonl --jobs ${jobs}`);
    const whole = showdownJson(call(3), { cwd });
    assert.ok(Math.abs(whole.params.AIM - 73) <= 6 && Number.isInteger(whole.params.AIM), whole.params.AIM);
    assert.ok(0 < whole.eloLow && whole.eloLow < whole.elo && whole.elo < whole.eloHigh);
    assert.deepEqual([whole.games, whole.testGames], [280, 40]);

    const [head, ...lines] = readFileSync(join(cwd, 't.jsonl'), 'utf8').trimEnd().split('\n');
    const results = lines.map((line) => JSON.parse(line));
    const seeds = (isTest) =>
      new Set(results.filter(({ match }) => match >= 240 === isTest).map(({ seed }) => seed));
    assert.equal(
      new Set([...seeds(true), ...seeds(false)]).size,
      70,
      'four matches share a seed, and the test has its own',
    );
    writeFileSync(join(cwd, 't.jsonl'), [head, ...lines.slice(0, 201), '{"mat'].join('\n'));
    assert.deepEqual(showdownJson(call(1), { cwd }), whole);
    assertRefused(
      showdown(call(1).replace('0..100', '0..90'), { cwd }),
      /it tunes AIM=0..100, not AIM=0..90/,
    );
    assertRefused(showdown('standings t.jsonl', { cwd }), /is of a tuning/);
  });

  it('says that there is no gain when the bot does not read the value', () => {
    assert.match(
      showdown(tune('--param AIMS=0..100 --games 8 --test-games 8'), { cwd }).stdout,
      /AIMS=0..100 +50[^]*no real gain: the values made no difference/,
    );
  });

  it('says when a value has ended at a bound', () => {
    const { conclusion } = showdownJson(
      tune('--json --param AIM=0..1 --param AIMS=0..99 --games 4 --test-games 4', 'edgy.sh'),
      { cwd },
    );
    assert.match(conclusion, /The best value of AIM may lie outside/);
  });

  it('refuses a bot that cannot be tuned', () => {
    assertRefused(
      showdown(tune('--game darts.ts --param AIM=0..9', 'builtin:poor'), { cwd }),
      /reads no values/,
    );
    assert.match(showdown(tune('--param AIM=0..9', 'needy.sh'), { cwd }).stderr, /needs a default for each/);
  });
});
