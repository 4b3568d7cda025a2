import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, CLI, showdown, showdownJson } from '../../support/cli';
import { BOTS, lines, workspace } from '../../support/workspace';

const EASY = ['--time-scale', '30'];

const FILES = {
  'shooter.js': lines(
    `console.error('[TDATA] mood = grim é\\n[PDATA] depth = 7');`,
    `console.log('Shooter\\nshoot');`,
    'process.stdin.resume();',
  ),
  'loader.js': lines(`console.log('Loader\\nreload');`, 'process.stdin.resume();'),
  'rude.js': lines('// showdown: clash', `console.log('nonsense');`, 'process.stdin.resume();'),
  'strict.js': lines('// showdown: clash rules=statement'),
  'broken.ts': lines('let = = 1;'),
  // The scripts make the file first, and leave it empty.
  log_x: '',
};

describe('showdown referee', () => {
  let cwd: string;
  beforeEach(() => (cwd = workspace(FILES)));
  const referee = (...args) => showdown(['referee', ...args], { cwd });
  const readLog = (name = 'log_x') => JSON.parse(readFileSync(join(cwd, name), 'latin1'));

  /** cg-brutaltester starts it with no shell, reads a whole number for each bot, and reports any stderr. */
  function brutaltester(first, second, added, own = EASY) {
    const { status, stdout, stderr } = referee(...own, '-p1', first, '-p2', second, ...added);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    assert.match(stdout, /^-?\d+\n-?\d+\n$/);
    return stdout.split('\n', 2).map(Number);
  }

  /** The play_game.py of psyleague and of cgarena go through a shell, and read only the log. */
  function playGame(first, second) {
    const start = `"${process.execPath}" "${CLI}" referee ${EASY.join(' ')}`;
    const call = `${start} -p1 "${first}" -p2 "${second}" -d seed=2147483647 -l "${join(cwd, 'log_x')}"`;
    spawnSync(call, { cwd, shell: true, stdio: 'ignore' });
    const log = readLog();
    const scores = ['0', '1'].map((key) => log.scores[key]);
    assert.ok(scores.every(Number.isInteger));
    const notes = (key) => log.errors[key].filter(Boolean).flatMap((text) => text.split('\n'));
    return {
      ranks: scores.map((own) => scores.filter((other) => own < other).length),
      errors: scores.map((score) => Number(score < 0)),
      tags: ['0', '1'].map((key) => notes(key).filter((line) => /^\[[TP]DATA\]/.test(line))),
    };
  }

  it("answers cg-brutaltester's plain call, and its call with swapped seats, a seed and logs", () => {
    assert.deepEqual(brutaltester('node shooter.js', 'node loader.js', []), [1, 0]);
    const more = ['-d', 'seed=1928374', '-l', './game2.json'];
    assert.deepEqual(brutaltester('node loader.js', 'node shooter.js', more), [0, 1]);
    assert.equal(readLog('game2.json').seed, '1928374');
  });

  it('tells the match for the line that cg-brutaltester offers after an error', () => {
    const { stdout } = referee(
      '-p1',
      'builtin:copycat',
      '-p2',
      'builtin:shuffler',
      '-d',
      'seed=5',
      '-s',
      '-d',
    );
    assert.match(stdout, /^\d\n\d\n[^]*seed 5[^]* wins/);
  });

  it("gives psyleague and cgarena ranks, errors and the bots' tagged lines", () => {
    assert.deepEqual(playGame('node loader.js', 'node shooter.js'), {
      ranks: [1, 0],
      errors: [0, 0],
      tags: [[], ['[TDATA] mood = grim é', '[PDATA] depth = 7']],
    });
    assert.deepEqual(playGame('node rude.js', 'builtin:boss1'), {
      ranks: [1, 0],
      errors: [1, 0],
      tags: [[], []],
    });
  });

  for (const bot of ['crashes', 'mute', 'hangs', 'empty-name', 'floods-one-line']) {
    it(`scores -1 for ${bot}.py, with nothing on stderr`, () => {
      const limits = bot === 'mute' ? ['--start-ms', '300'] : bot === 'hangs' ? [] : EASY;
      const scores = brutaltester(join(BOTS, `${bot}.py`), 'builtin:equilibrium', ['-seed', '1'], limits);
      assert.deepEqual(scores, [-1, 1]);
    });
  }

  for (const bot of ['floods-stderr', 'escapes', 'bad-bytes']) {
    it(`keeps the noise of ${bot}.py to the log`, () => {
      brutaltester(join(BOTS, `${bot}.py`), 'builtin:equilibrium', ['-seed', '1', '-l', 'log_x']);
      assert.match(readFileSync(join(cwd, 'log_x'), 'latin1'), /^[ -~]+\n$/);
    });
  }

  it('plays the match that run plays by codingame rules', () => {
    const run = showdownJson(
      'run --json --rules codingame --league 2 --seed -9 builtin:boss1 -vs- builtin:boss2',
    );
    const scores = brutaltester('builtin:boss1', 'builtin:boss2', [
      '-league',
      '2',
      '-seed',
      '-9',
      '-l',
      'log_x',
    ]);
    assert.deepEqual([scores, readLog().turns], [run.scores, run.turns]);
  });

  for (const [args, expected] of [
    [['-seed', '3'], '3 1 codingame'],
    [['-seed=3', '--rules', 'statement'], '3 1 statement'],
    [['-d', 'seed=-3\nleague = 2\n'], '-3 2 codingame'],
    [['-d', 'seed:3 rules=statement', '-d', 'map-size=30', '-seed', '3'], '3 1 statement'],
    [['-d', '', '-seed', '3', '-p1', 'strict.js'], '3 1 statement'],
  ] as const) {
    it(`reads ${JSON.stringify(args)}`, () => {
      const { seed, league, rules } = JSON.parse(
        referee('-json', '-p1', 'builtin:boss1', '-p2', 'builtin:boss1', ...args).stdout,
      );
      assert.equal(`${seed} ${league} ${rules}`, expected);
    });
  }

  it('replaces the log whole, and leaves nothing else behind', () => {
    linkSync(join(cwd, 'log_x'), join(cwd, 'old'));
    const before = readdirSync(cwd);
    brutaltester('builtin:copycat', 'builtin:shuffler', ['-l', 'log_x']);
    assert.deepEqual([readFileSync(join(cwd, 'old'), 'utf8'), readdirSync(cwd)], ['', before]);
    assert.equal(readLog().game, 'duel');
  });

  it('plays no match whose log cannot be written', () => {
    const { status, stdout, stderr } = referee(
      '-p1',
      'builtin:copycat',
      '-p2',
      'builtin:shuffler',
      '-l',
      'no/log',
    );
    assert.match(`${status} ${stdout}${stderr}`, /^2 showdown: Cannot write/);
  });

  it('takes a bot that does not build for a wrong call, not for a lost match', () => {
    const { status, stdout, stderr } = referee('-p1', 'broken.ts', '-p2', 'builtin:shuffler');
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /broken\.ts:1:.*build-failed/);
  });

  for (const [args, message] of [
    ['', /Give -p1 and -p2/],
    ['-p2 loader.js -p3 loader.js', /played by 2 bots, not 3/],
    ['-p2 -seed', /Cannot start the bot -seed:/],
    ['-p2 loader.js -d seed=x', /A seed is a whole number/],
    [
      '-p2 loader.js --game clash -d colour=red',
      /no setting called "colour". It has league, rules and map-size/,
    ],
    ['-p2 loader.js -d seed=1 -seed 2', /seed is given twice, as 2 and as 1/],
    ['-p2 loader.js --game clash -league 19', /league must be 1, 2 or 3/],
  ] as const) {
    it(`refuses "-p1 loader.js ${args}"`, () =>
      assertRefused(showdown(`referee -p1 loader.js ${args}`, { cwd }), message));
  }
});
