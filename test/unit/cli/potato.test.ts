import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { assertRefused, showdown, showdownJson, startShowdown } from '../../support/cli';
import { itOnPosix } from '../../support/processes';
import { lines, ROOT, workspace } from '../../support/workspace';

const EASY = '--turn-ms 30000 --start-ms 30000';

describe('showdown potato', () => {
  it('plays 10,000 games, and reports each ending with its interval', () => {
    const { stdout } = showdown('potato --seed 1');
    assert.match(stdout, /^Potato · No spending · 10,000 games · seed 1\n/);
    assert.match(stdout, /Orcs +5,\d{3} +5\d\.\d\d% +5\d\.\d\d–5\d\.\d\d%\n/);
    assert.match(stdout, /Rounds: mean 25\.\d\d, median 25\n/);
  });

  const refusals: [string, RegExp][] = [
    ['-a -p 2', /only one strategy: -a \(--alt\) and -p \(--potatoper\)/],
    ['--best survive dodger.py', /--best and a bot/],
    ['-n 0', /whole number from 1/],
    ['-n abc', /whole number from 1/],
    ['-n 1.5', /whole number from 1/],
    ['-p -1', /above 0/],
    ['-p 0', /above 0/],
    ['--best orcs', /survive, potatoes or destiny/],
    ['builtin:best orcs', /survive, potatoes or destiny/],
    ['--exact dodger.py', /needs a built-in strategy/],
    ['--exact -v', /cannot go with -v/],
    ['missing.py', /no such file/],
  ];
  for (const [args, message] of refusals)
    it(`refuses ${args}`, () => assertRefused(showdown(`potato ${args}`), message));

  for (const [written, games] of Object.entries({
    '-n 10,000': 1e4,
    '--numruns 10_000': 1e4,
    '-n1e6': 1e6,
  })) {
    it(`takes ${written}`, () => assert.equal(showdownJson(`potato --json ${written}`).games, games));
  }

  it('prints the instructions and nothing else', () => {
    const { stdout } = showdown('potato -iv');
    assert.match(stdout, /Oliver Darkshire[^]*orcs \+2, potatoes -1/);
    assert.doesNotMatch(stdout, /Round|interval/);
  });

  it('plays the same games with or without -v, and saves the first', () => {
    const cwd = workspace();
    const quiet = showdown('potato -am -n 1500 --seed 1 --replay first.showdown', { cwd }).stdout;
    const told = showdown('potato -vam -n 1500 --seed 1', { cwd }).stdout;
    assert.equal(told.replace(/^Game \d+\n( {2}.*\n)+\n/gm, ''), quiet);
    const count = (pattern: RegExp) => told.match(pattern)!.length;
    assert.equal(count(/^ {2}Orcs: /gm), Number(/^Orcs +(\d+)/m.exec(quiet)![1]));
    assert.equal(count(/^Multi-win! /gm), Number(/^Multi-win +(\d+)/m.exec(quiet)![1]));
    const rounds = (text: string) => text.match(/(Paid|Rolled).*/g);
    assert.deepEqual(
      rounds(showdown('replay first.showdown', { cwd }).stdout),
      rounds(told.split('\n\n')[0]),
    );
  });

  it('gives exact odds with no counts, and where the best strategy spends', () => {
    const { games, endings, spending } = showdownJson('potato --exact --best survive --json');
    assert.deepEqual(
      [games, Object.keys(endings.orcs), endings.orcs.percent.toFixed(4)],
      [undefined, ['percent'], '51.1494'],
    );
    assert.deepEqual(spending[0], { destiny: 0, potatoes: 1, orcs: 1, cost: 1, remove: 1 });
    assert.match(
      showdown('potato --best survive -n 1').stdout,
      /At cost 1 +destiny 0.*\n.*\n9 potatoes +\.{8}1 /,
    );
  });

  it('keeps standard output to JSON, even with -v', () => {
    assert.equal(showdownJson('potato -vm -n 3 --json').games, 3);
  });

  it('ends quietly when its reader does', async () => {
    const { child, ended } = startShowdown(['potato', '-v', '-n', '1e9']);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    const { status, stderr } = await ended;
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  });

  for (const args of ['-m', '-v', `-v ${join(ROOT, 'examples/potato/thrifty.py')}`]) {
    itOnPosix(
      `exits with 130 on Ctrl-C, though nobody reads: ${args.split(' ').length > 1 ? 'a bot' : args}`,
      async () => {
        const { child } = startShowdown(['potato', '-n', '1e9', ...args.split(/(?<=^-v) /)]);
        await once(child.stdout, 'data');
        child.stdout.pause();
        await new Promise((resolve) => setTimeout(resolve, 500));
        child.kill('SIGINT');
        assert.deepEqual(await once(child, 'exit'), [130, null]);
        child.stdout.destroy();
      },
    );
  }
});

describe('showdown potato, with a bot', () => {
  function run(body: string[], args = `-n 30 ${EASY}`) {
    const source = lines(
      'import sys',
      'game = 0',
      'for line in sys.stdin:',
      '    game += line.startswith("1 ")',
      ...body.map((line) => `    ${line}`),
    );
    const result = showdownJson(`potato --json --seed 5 ${args} bot.py`, {
      cwd: workspace({ 'bot.py': source }),
    });
    const found = result.violations.map(({ code, location }) => `${code}:${location.line}`);
    return { ...result, found };
  }

  it('deals it the same dice as the simulator, beside the best possible', () => {
    const { endings, histogram, bestSurvival, found } = run(['print(0)']);
    const simulated = showdownJson('potato --json --seed 5 -n 30');
    assert.deepEqual([endings, histogram, found], [simulated.endings, simulated.histogram, []]);
    assert.equal(bestSurvival.toFixed(4), '48.8506');
  });

  it('counts a different wrong line on every round as one finding', () => {
    const { violations, found, meanRounds } = run(['if game < 0: print(0)', 'print(game, line.strip())']);
    assert.deepEqual(found, ['invalid-spend:6']);
    assert.equal(violations[0].count, Math.round(meanRounds * 30));
  });

  it('reports the games before a crash, and places it after an earlier mistake', () => {
    const { games, found, violations } = run(['1 / (4 - game)', 'print("no")']);
    assert.deepEqual([games, found], [3, ['invalid-spend:6', 'crash:5']]);
    assert.match(violations[1].message, /^Game 4, turn 1: .*ZeroDivisionError/);
  });

  it('ends the run at a timeout, on the line that hung', () => {
    const { games, found, meanRounds } = run(
      ['while line.startswith("3 "): pass', 'print(0)'],
      '--start-ms 30000',
    );
    assert.deepEqual([games, meanRounds, found], [0, null, ['timeout:5']]);
  });

  it('tells a bot that ends after one game to keep reading', () => {
    const { games, violations } = run(['if game == 2: break', 'print(0)']);
    assert.deepEqual([games, violations[0].code], [1, 'exited']);
    assert.match(violations[0].message, /keep reading when a game ends/);
  });

  it('has starters that all play one clean strategy', () => {
    const cwd = workspace();
    const results = Object.entries({ python: 'a.py', javascript: 'b.js', typescript: 'c.ts' }).map(
      ([language, file]) => {
        assert.match(
          showdown(`new potato ${language} ${file}`, { cwd }).stdout,
          new RegExp(`showdown potato ${file}`),
        );
        const { endings, violations } = showdownJson(`potato --json --seed 5 -n 40 ${EASY} ${file}`, { cwd });
        assert.deepEqual(violations, []);
        return endings;
      },
    );
    assert.deepEqual(results.slice(1), [results[0], results[0]]);
  });
});
