import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { sequelOf } from '../../../src/batch/journal/growth';
import { Schedule } from '../../../src/batch/schedule';
import { planOf } from '../../support/batches';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { darter, DARTS, sums } from '../../support/games';
import { lines, workspace } from '../../support/workspace';

const listed = (plan) => {
  const schedule = new Schedule(plan);
  return [...schedule.matches()]
    .map((match) => schedule.fixture(match))
    .map(({ seed, bots }) => `${bots.join('')} ${seed}`);
};
const plan = (bots, games, more = {}) => planOf('tournament', [...'dbfaceg'].slice(0, bots), games, more);

describe('a schedule that grows', () => {
  const stage = fc.record({
    more: fc.nat(2),
    games: fc.integer({ min: 1, max: 7 }),
    gauntlet: fc.option(fc.nat(9), { nil: undefined }),
  });

  it('keeps every match under its number, repeats none, and between pairs ends as a fresh one would', () => {
    const property = fc.property(
      fc.array(stage, { maxLength: 3 }),
      fc.constantFrom(undefined, 3),
      (stages, seats) => {
        let was = plan(3, 3, { seats });
        for (const { more, games, gauntlet } of [...stages, { more: 0, games: 9, gauntlet: undefined }]) {
          const bots = Math.min(7, was.bots.length + more);
          const now =
            sequelOf(was, plan(bots, games, { seats, gauntlet: gauntlet && gauntlet % bots })) ?? was;
          const [before, after] = [listed(was), listed(now)];
          assert.deepEqual(after.slice(0, before.length), before);
          assert.equal(new Set(after).size, after.length);
          was = now;
        }
        if (!seats) assert.deepEqual(listed(was).sort(), listed(plan(was.bots.length, 9)).sort());
        for (const bot of was.bots.keys())
          assert.ok(listed(was).some((match) => match.startsWith(String(bot))));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('has only the matches of one bot in a gauntlet', () => {
    for (const seats of [undefined, 3]) {
      const all = listed(plan(5, 6, { seats }));
      assert.deepEqual(
        listed(plan(5, 6, { seats, gauntlet: 2 })),
        all.filter((match) => match.split(' ')[0].includes('2')),
      );
    }
  });
});

describe('a ladder', () => {
  const cwd = workspace({
    'sums.ts': sums({ seats: '[2, 3]' }),
    'darts.ts': DARTS,
    'a/bot.sh': darter(70),
    'b/bot.sh': darter(40),
  });
  const linesOf = (name) => readFileSync(join(cwd, name), 'utf8').trimEnd().split('\n').slice(1);
  const duel = (options, bots) =>
    showdownJson(
      `tournament --json --seed 3 ${options} ${bots
        .split(' ')
        .map((name) => `builtin:${name}`)
        .join(' ')}`,
      { cwd },
    );

  it('plays only what is missing, for one more bot and for more games', () => {
    duel('--games 3 --journal l.jsonl', 'shuffler randomizer');
    const first = linesOf('l.jsonl');
    duel('--games 3 --journal l.jsonl', 'shuffler randomizer equilibrium');
    const grown = duel('--games 8 --journal l.jsonl', 'equilibrium shuffler randomizer');
    assert.deepEqual([linesOf('l.jsonl').slice(0, 3), linesOf('l.jsonl').length], [first, 24]);
    const points = ({ standings }) => standings.map(({ bot, points, against }) => [bot, points, against]);
    assert.deepEqual(points(grown), points(duel('--games 8', 'shuffler randomizer equilibrium')));
    assert.deepEqual(showdownJson('standings --json l.jsonl', { cwd }), grown);
    const before = readFileSync(join(cwd, 'l.jsonl'), 'utf8');
    const refused = (rest, message) =>
      assertRefused(
        showdown(`tournament --journal l.jsonl ${rest} builtin:shuffler builtin:randomizer`, { cwd }),
        message,
      );
    refused('--games 4 builtin:equilibrium', /number of games is 8, not 4/);
    refused('--games 8', /its bots are/);
    refused('--games 20 --seed 4 builtin:equilibrium', /its seed is 3/);
    assert.equal(readFileSync(join(cwd, 'l.jsonl'), 'utf8'), before);
  });

  it('ranks a gauntlet by Elo, whoever played most', () => {
    const { games, standings } = showdownJson(
      'tournament --json --game sums.ts --gauntlet --games 4 builtin:two builtin:one builtin:three builtin:dice',
      { cwd },
    );
    assert.deepEqual(
      [games, standings[0].bot, standings.find(({ bot }) => bot === 'builtin:two').games],
      [12, standings.toSorted((a, b) => b.elo - a.elo)[0].bot, 12],
    );
  });

  it('grows with three seats, and when a newcomer has the name of an earlier bot', () => {
    const three = (bots) =>
      showdownJson(
        `tournament --json --game sums.ts --seats 3 --games 3 --journal s.jsonl builtin:one builtin:two ${bots}`,
        { cwd },
      );
    const { games } = three('builtin:dice');
    assert.equal(three('builtin:dice builtin:three').standings.length, 4);
    assert.ok(
      linesOf('s.jsonl')
        .slice(games)
        .every((line) => JSON.parse(line).bots.includes(3)),
    );
    const darts = (bots) =>
      showdownJson(`tournament --json --time-scale 30 --games 2 --journal d.jsonl builtin:fair ${bots}`, {
        cwd,
      });
    darts('a/bot.sh');
    assert.deepEqual(
      darts('a/bot.sh b/bot.sh')
        .standings.map(({ bot }) => bot)
        .sort(),
      ['b/bot.sh', 'bot.sh', 'builtin:fair'],
    );
  });
});

describe('showdown keep', () => {
  const bot = lines('# showdown: darts', 'from brain.aim import aim', 'input()', 'print(aim())');
  const aim = lines('import os', 'def aim(): return int(open("aim.txt").read()) + int(os.environ["MORE"])');
  const config = JSON.stringify({ bots: { mine: { file: 'bot.py', env: { MORE: '20' } } } });

  it('stores modules, data and settings, and rates each version against the earlier ones', () => {
    const cwd = workspace({
      'darts.ts': DARTS,
      'bot.py': bot,
      'brain/aim.py': aim,
      'aim.txt': '0',
      'notes.txt': '',
      'showdown.json': config,
    });
    const keep = (note, where = cwd) =>
      showdownJson(`keep --json --games 4 --time-scale 30 --note ${note} mine`, { cwd: where });
    assert.equal(keep('first').versions[0].rating, undefined);
    writeFileSync(join(cwd, 'aim.txt'), '53');
    const { kept, versions } = keep('better');
    assert.deepEqual(
      [kept, versions.map(({ name, note, rating }) => [name, note, Math.sign(rating.elo), rating.games])],
      [
        'v2',
        [
          ['v2', 'better', 1, 4],
          ['v1', 'first', -1, 4],
        ],
      ],
    );
    assert.equal(existsSync(join(versions[0].file, '../notes.txt')), false);
    assert.deepEqual(keep('better'), { kept, versions });

    const moved = workspace({});
    cpSync(cwd, moved, { recursive: true });
    rmSync(cwd, { recursive: true });
    writeFileSync(join(moved, 'aim.txt'), '-90');
    assert.deepEqual(
      keep('worse', moved).versions.map(({ rating }) => rating.games),
      [8, 8, 8],
    );
  });

  it('copies no file whose name is only part of a word, and no .env', () => {
    const cwd = workspace({
      'darts.ts': DARTS,
      'bot.py': lines('# showdown: darts', 'import os', 'input()', 'print(os.environ.get("dodge", 1))'),
      '.env': 'COOKIE=1',
      'do/diary.txt': '',
    });
    const [{ file }] = showdownJson('keep --json --time-scale 30 bot.py', { cwd }).versions;
    assert.deepEqual(readdirSync(join(file, '..')), ['bot.py']);
  });
});
