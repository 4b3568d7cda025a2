import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MatchFacts } from '../../../src/batch/results/splits';
import { Random } from '../../../src/core/random';
import { readStandings } from '../../../src/index';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { MAPS, WEAK_ON_LARGE } from '../../support/site-games';
import { workspace } from '../../support/workspace';

describe('results by kind of match', function () {
  this.timeout(120_000);
  const cwd = workspace({ 'maps.ts': MAPS, 'bot.sh': WEAK_ON_LARGE });
  const split = (flags) => showdownJson(`standings --json ${flags} j.jsonl`, { cwd });
  const sum = (groups) => groups.reduce((all, { games }) => all + games, 0);
  let series, plan;
  before(() => {
    series = showdownJson(
      'series --json --seed 1 --games 200 --time-scale 30 --journal j.jsonl bot.sh -vs- builtin:plain',
      { cwd },
    );
    plan = JSON.parse(readFileSync(join(cwd, 'j.jsonl'), 'utf8').split('\n')[0]);
  });

  it('puts many values into a few ranges, in order, and finds the weakness', () => {
    const { groups, differs, conclusion } = split('--by cells');
    assert.deepEqual([groups.length, sum(groups), differs], [4, 200, true]);
    assert.ok(groups.every((group, index) => index === 0 || group.from > groups[index - 1].to));
    assert.match(conclusion, new RegExp(`^bot.sh scores \\d+% where cells is ${groups[3].label}, and`));
    for (const { standings, games, score } of groups)
      assert.equal(
        (standings.find(({ bot }) => bot === 'bot.sh').points / games).toFixed(6),
        score.toFixed(6),
      );
    assert.match(
      showdown('standings --by cells j.jsonl', { cwd }).stdout,
      /cells +Matches +Score of bot\.sh/,
    );
  });

  it('splits by seat, turns and few values, and takes conditions', async () => {
    const labels = (flags) => split(flags).groups.map(({ label }) => label);
    assert.deepEqual(
      [labels('--by seat'), labels('--by turns'), labels('--by blue')],
      [['0', '1'], ['1'], ['0', '1', '2']],
    );
    assert.equal(split('--by blue').differs, false);
    const [large, small] = [split('--where cells>39'), split('--where cells<=39')];
    assert.deepEqual(
      [large.games + small.games, large.standings[0].bot, small.standings[0].bot],
      [200, 'builtin:plain', 'bot.sh'],
    );
    const both = await readStandings({
      cwd,
      journals: ['j.jsonl'],
      by: 'blue',
      where: [' cells > 39', 'seat=0'],
    });
    assert.equal(sum(both.groups), large.games / 2);
    assert.doesNotMatch(showdown('standings --where cells>39 j.jsonl', { cwd }).stdout, /is stronger/);
    assertRefused(
      showdown('standings --by cels j.jsonl', { cwd }),
      /no figure "cels"\. They have blue, cells, steps, seat and turns/,
    );
    assertRefused(showdown('standings --where cells>99 j.jsonl', { cwd }), /No match has cells>99/);
    assertRefused(showdown('standings --where cells j.jsonl', { cwd }), /put it in quotes/);
  });

  it('adds up [PDATA+], and plots no figure that never changes', () => {
    const { wins } = series.figures.find(({ name, bot }) => name === 'steps' && bot === 'bot.sh');
    assert.deepEqual([wins.mean, wins.byTurn], [5, []]);
    const { figures } = showdownJson('series --json --seed 1 --games 2 builtin:boss2 -vs- builtin:idle', {
      cwd,
    });
    const plotted = (name) => figures.find((one) => one.name === name).wins.byTurn.length > 0;
    assert.deepEqual([plotted('damage dealt'), plotted('damage taken')], [true, false]);
  });

  /** In how many of 200 batches some split is called real. `alike` is how often a seed decides both of its matches. */
  function called(pairs: number, alike: 'bot' | 'seat' | 'none', weakness = 0): number {
    const random = new Random(BigInt(pairs));
    const coin = (chance) => random.nextInt(1000) < 1000 * chance;
    return Array.from({ length: 200 }).filter(() => {
      const facts = new MatchFacts(plan, 0);
      for (let pair = 0; pair < pairs; pair++) {
        const own = Array.from({ length: 8 }, (_, index) => ({
          name: `f${index}`,
          last: random.nextInt(2 + 9 * index),
          values: [],
        }));
        const lucky = coin(0.5);
        for (const seat of [0, 1]) {
          const wins =
            alike === 'none'
              ? coin(0.5 - weakness * Number(own[7].last > 48))
              : alike === 'bot'
                ? lucky
                : lucky === (seat === 0);
          const result = {
            match: 2 * pair + seat,
            seed: '',
            bots: [seat, 1 - seat],
            winner: wins ? seat : 1 - seat,
            reason: '',
            turns: 9,
            figures: [own, own],
          };
          facts.add(result, String(pair));
        }
      }
      return facts.names.some((name) => facts.split(name).differs);
    }).length;
  }

  it('calls a difference real in under 5% of batches that have none, and finds one that is there', () => {
    const counts = [10, 200].flatMap((pairs) =>
      (['bot', 'seat', 'none'] as const).map((alike) => called(pairs, alike)),
    );
    const found = called(200, 'none', 0.25);
    console.log(`      of 200: ${counts.join(', ')} with no difference, and ${found} with one`);
    assert.ok(
      counts.every((count) => count <= 13) && counts.reduce((all, count) => all + count) <= 60 && found > 150,
    );
  });
});
