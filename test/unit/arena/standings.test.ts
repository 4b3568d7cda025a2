import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Results } from '../../../src/batch/results/results';
import { Schedule } from '../../../src/batch/schedule';
import { Random } from '../../../src/core/random';
import { standingsCsv, tournamentJson } from '../../../src/report/batch';
import { summariseSeries } from '../../../src/report/summary';
import { planOf, resultsOf } from '../../support/batches';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { workspace } from '../../support/workspace';

const names = (count) => Array.from({ length: count }, (_, index) => `b${String(index).padStart(2, '0')}`);

describe('standings', () => {
  it('advance together: no bot is more than a pair of matches ahead, or two if one must sit out', () => {
    const property = fc.property(fc.integer({ min: 2, max: 24 }), (bots) => {
      const schedule = new Schedule(planOf('tournament', names(bots), 4, { inRounds: true }));
      const played = Array(bots).fill(0);
      for (const match of schedule.matches()) {
        for (const bot of schedule.fixture(match).bots) played[bot]++;
        assert.ok(Math.max(...played) - Math.min(...played) <= (bots % 2 === 0 ? 2 : 4));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('of a stopped tournament go by Elo, with any bot that has not played last and unrated', () => {
    // b03 beats b00, which has beaten the rest in its many matches.
    const results = new Results(planOf('tournament', names(5), 20));
    const play = (winner, loser, times) => {
      for (let time = 0; time < times; time++)
        results.add({ match: 0, seed: '1', bots: [winner, loser], winner: 0, reason: '', turns: 1 }, null);
    };
    for (const other of [1, 2]) {
      play(0, other, 11);
      play(other, 0, 9);
    }
    play(3, 0, 1);
    const { standings } = tournamentJson(results);
    assert.deepEqual(
      standings.map(({ bot, elo }) => [bot, elo === null]).filter((_, row) => row % 4 === 0),
      [
        ['b03', false],
        ['b04', true],
      ],
    );
  });

  it('have a table for each group that has not met another, and refuse journals of other limits', () => {
    const cwd = workspace();
    const series = (journal, bots, flags = '') =>
      showdownJson(`series --json --seed 1 --games 20 --journal ${journal} ${flags} ${bots}`, { cwd });
    series('a', 'builtin:equilibrium -vs- builtin:shuffler');
    series('b', 'builtin:randomizer -vs- builtin:copycat');
    const { standings, warnings } = showdownJson('standings --json --csv out.csv a b', { cwd });
    assert.deepEqual(
      standings.map(({ group, rank }) => [group, rank]),
      [
        [1, 1],
        [1, 2],
        [2, 1],
        [2, 2],
      ],
    );
    assert.match(warnings[0], /2 groups that have never met/);
    assert.match(readFileSync(join(cwd, 'out.csv'), 'utf8'), /,group\r\n/);
    assert.match(showdown('standings a b', { cwd }).stdout, /Group 1\n# .*\n1 .*\n2 .*\n\nGroup 2\n/);
    series('c', 'builtin:randomizer -vs- builtin:shuffler', '--turn-ms 77');
    assertRefused(showdown('standings a c', { cwd }), /cannot be merged .*time limits/);
  });

  it('give a broken bot no rating, and mark it', () => {
    const plan = planOf('tournament', names(3), 2);
    plan.bots[2].broken = 'It does not build.';
    const results = resultsOf(plan);
    const { elo, eloLow, eloHigh, broken } = tournamentJson(results).standings[2];
    assert.deepEqual([elo, eloLow, eloHigh, broken], [null, null, null, 'It does not build.']);
    assert.match(
      standingsCsv(results.standings()),
      /\r\n3,b02,0,4,0,0,4,,,,0,0,,broken: It does not build\.\r\n/,
    );
  });
});

describe("a series' Elo", () => {
  for (const seats of [2, 3, 4, 8])
    it(`is the true lead with ${seats} seats`, () => {
      const random = new Random(BigInt(seats));
      // With Gumbel noise, one seat outranks another exactly as their Elo says.
      const noise = () => -Math.log(-Math.log((random.nextInt(2 ** 30) + 0.5) / 2 ** 30));
      const results = resultsOf(planOf('series', names(2), 6000, { seats }), undefined, (_match, bots) => {
        const scores = bots.map((bot) => (bot === 0 ? (100 * Math.LN10) / 400 : 0) + noise());
        const ranks = scores.map((score) => 1 + scores.filter((other) => other > score).length);
        return { winner: ranks.indexOf(1), ...(seats > 2 && { ranks }) };
      });
      const { elo, eloLow, eloHigh } = summariseSeries(results);
      const [first, second] = results.standings();
      assert.ok(Math.abs(elo - 100) < 15 && eloHigh - eloLow < 30, String([elo, eloLow, eloHigh]));
      assert.ok(Math.abs(first.rating.elo - second.rating.elo - elo) < 1);
    });
});
