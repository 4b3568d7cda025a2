import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from '../../../src/storage/files';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { inC, inPython } from '../../support/duellists';
import { itOnLinux } from '../../support/processes';
import { buildMaze, MAZE_ENTRY, MAZE_PER_MATCH } from '../../support/relay';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

/** `order` is on line 7. */
const walker = (order, think = 'pass', comment = 'maze') =>
  lines(
    `# showdown: ${comment}`,
    'import random, time',
    'input()',
    'for turn in range(1, 999):',
    '    input()',
    `    ${think}`,
    `    print(${order})`,
  );

describeWithTool('javac', "a game on CodinGame's SDK", function () {
  this.timeout(120_000);
  const cwd = workspace({ 'one.py': walker('"STEP 1"'), 'dice.py': walker('"STEP", random.randint(1, 3)') });
  const configure = (more = {}, entry = {}) =>
    writeFileSync(
      join(cwd, 'showdown.json'),
      JSON.stringify({ games: { maze: { ...MAZE_ENTRY, ...entry }, fresh: MAZE_PER_MATCH }, ...more }),
    );
  const run = (bot, flags = '--time-scale 30') => {
    writeFileSync(join(cwd, 'bot.py'), bot);
    return showdownJson(`run --json --seed 1 --set turns=8 ${flags} bot.py -vs- one.py`, { cwd });
  };
  const faults = ({ violations }) =>
    violations
      .filter(({ severity }) => severity !== 'info')
      .map(({ code, turn, location }) => `${code}@${turn}:${location.line}`);
  before(() => buildMaze(join(cwd, 'maze')));
  beforeEach(() => configure());

  it('plays the full game, or the league that is given anywhere', () => {
    const leagueOf = (comment = 'maze', flags = '') =>
      run(walker('"STEP 1"', 'pass', comment), `--time-scale 30 ${flags}`.trim()).settings.league;
    assert.deepEqual(
      [leagueOf(), leagueOf('maze league 2'), leagueOf('maze league 2', '--league 4')],
      [4, 2, 4],
    );
    configure({ league: 2 });
    assert.deepEqual([leagueOf(), leagueOf('clash league 1', '--game maze')], [2, 2]);
    configure({ league: 2 }, { league: 3 });
    assert.equal(leagueOf(), 3);
    configure({ league: 1, bots: { mine: { file: 'bot.py', league: 4 } } });
    assert.equal(leagueOf(), 4);
    configure({ game: 'clash', league: 2 });
    assert.equal(leagueOf('maze', '--game maze'), 4);
  });

  it('has the seats of its league, and takes any key and seat from another runner', () => {
    const referee = (league) =>
      showdown(
        `referee --json --time-scale 30 -p1 one.py -p2 one.py -p3 one.py -d turns=2 -d league=${league}`,
        { cwd },
      );
    assert.deepEqual(JSON.parse(referee(4).stdout).settings, { league: 4, turns: 2 });
    assertRefused(referee(2), /played by 2 bots, not 3/);
    const eight = Array.from({ length: 8 }, (_, seat) => `-p${seat + 1} one.py`).join(' ');
    assertRefused(showdown(`referee ${eight}`, { cwd }), /2 to 3 bots, not 8/);
  });

  it('shows the true limit, and puts each strike on the slow line', () => {
    const slow = run(
      walker('"STEP 1"', 'turn in (2, 4, 6) and time.sleep(0.75)'),
      '--time-scale 10 --replay r',
    );
    assert.deepEqual(faults(slow), ['time-strike@2:6', 'time-strike@4:6', 'time-strike@6:6', 'timeout@6:6']);
    const { limitMs, graceMs } = readReplay(join(cwd, 'r')).turns[2].seats[0];
    assert.deepEqual([limitMs, graceMs, slow.turns], [500, 500, 6]);
    assert.equal(showdown('replay --verify --game maze r', { cwd }).status, 0);
    assert.deepEqual(faults(run(walker('"STEP 1"', 'time.sleep(0.3)'), '--turn-ms 500')), []);
  });

  it('knows a dismissal by where the referee decides it, whatever its words, and a fair defeat too', () => {
    assert.deepEqual(faults(run(walker('"STEP", 7 if turn == 3 else 1'))), ['invalid-output@3:7']);
    assert.deepEqual(faults(run(walker('"STEP 1"'))), []);
    assert.deepEqual(faults(run(walker('"STEP", "x" * turn'))), ['invalid-output@1:7']);
    assert.match(
      showdown('series --games 4 --time-scale 30 bot.py -vs- one.py', { cwd }).stdout,
      /disqualifications decided 4 of the 4/,
    );
    assert.equal(showdown('check --time-scale 30 bot.py', { cwd }).status, 1);
  });

  it('keeps two mistakes of one statement apart, each with its reason', () => {
    run(walker('"STEP", 8 + turn % 2'));
    const { violations } = showdownJson(
      'series --json --games 2 --set turns=8 --time-scale 30 bot.py -vs- one.py',
      { cwd },
    );
    assert.deepEqual(
      violations.map(({ message, count }) => `${/move: (.*)/.exec(message)[1]} ${count}`).sort(),
      ['A wall. 8', 'Too far. 8'],
    );
  });

  for (const [title, settings, isKept] of [
    ['keeps its classes', '--set turns=40', true],
    ['cannot keep them', '--set turns=40 --set late=1', false],
  ])
    it(`gives the scores of a JVM for each match when it ${title}`, () => {
      const scoresIn = (game) => {
        const folder = `${game}-${isKept}`;
        const env = { JAVA_TOOL_OPTIONS: `-Xlog:class+load:file=${folder}.log` };
        showdownJson(
          `series --json --seed 1 --games 12 --jobs 1 --time-scale 30 ${settings} --replays ${folder} --keep all --game ${game} dice.py -vs- dice.py`,
          { cwd, env },
        );
        return filesIn(join(cwd, folder))
          .sort()
          .map((path) => readReplay(path).outcome.scores);
      };
      const kept = scoresIn('maze');
      assert.deepEqual([kept.length, kept], [12, scoresIn('fresh')]);
      const loads = readFileSync(join(cwd, 'maze', `maze-${isKept}.log`), 'utf8').match(
        /game\.Referee source/g,
      ).length;
      assert.equal(loads < 6, isKept, `${loads}`);
    });

  it('refuses a JAR that has no SDK', () => {
    execFileSync('jar', ['cf', 'old.jar', 'one.py'], { cwd });
    assertRefused(
      showdown('--game old.jar one.py -vs- one.py', { cwd }),
      /old\.jar is not built on CodinGame's SDK/,
    );
  });

  it('gives a starter that plays, and its own boss', () => {
    assert.match(showdown('new --league 3 maze ruby', { cwd }).stdout, /^Wrote bot\.rb\. /);
    const { settings, violations } = showdownJson(
      'run --json --time-scale 30 --set turns=3 bot.rb -vs- maze/config/level3/Boss.py3',
      { cwd },
    );
    assert.deepEqual([settings.league, violations], [3, []]);
  });
});

describe('showdown rules', () => {
  const MAZE = join(__dirname, '..', '..', 'games', 'maze');
  const rules = (game, flags = []) =>
    showdownJson(['rules', '--json', ...flags, game], { env: { PATH: '' } });

  it("gives a league's statement as text, with no build", () => {
    const { title, seats, leagues, league, bosses, text } = rules(MAZE);
    assert.deepEqual(
      [title, seats, leagues, league, bosses.map(({ label }) => label)],
      ['Maze', [2, 3], [1, 2, 3, 4], 4, ['Boss of leagues 1 and 4', 'Boss of league 3']],
    );
    assert.equal(text, 'GOAL\n\nPrint STEP and a number.\n\nWalls move.');
    assert.match(
      rules(MAZE, ['--league', '2']).text,
      /^NEW IN LEAGUE 2\s+Walls are new[^]*small\.\s+Walls move/,
    );
    assert.doesNotMatch(rules(MAZE, ['--league', '1']).text, /Walls/);
    assertRefused(showdown(['rules', '--league', '20', MAZE]), /from 1 to 19/);
  });

  it('takes league 19 for a game that names none, if its code asks; also one folder down', () => {
    const game = (code) =>
      workspace({
        'inner/pom.xml': '',
        'inner/config/config.ini': 'min_players=2',
        'inner/src/main/java/Referee.java': code,
      });
    assert.deepEqual([rules(game('manager.getLeagueLevel()')).league, rules(game('')).league], [19, null]);
  });

  it('knows the built-in games', () => {
    const { leagues, bosses, text } = rules('clash');
    assert.deepEqual([leagues, bosses[0].label], [[1, 2, 3], 'builtin:boss1']);
    assert.match(text, /^# Clash/);
  });
});

describeWithTool('python3', 'a bot that is built as on CodinGame', () => {
  const config = JSON.stringify({ buildAs: 'codingame' });
  const faultOf = (cwd, bot, env = {}) =>
    showdownJson(`run --json --time-scale 30 ${bot} -vs- builtin:copycat`, { cwd, env }).violations[0];

  it("has only that site's Python packages", () => {
    const cwd = workspace({
      'bot.py': inPython('"Ann"', 'import numpy, torch'),
      'showdown.json': config,
      'site-packages/numpy.py': 'import six',
      'site-packages/six.py': '',
      'site-packages/torch.py': '',
    });
    assert.match(
      faultOf(cwd, 'bot.py', { PYTHONPATH: join(cwd, 'site-packages') }).message,
      /CodinGame has no package torch/,
    );
  });

  itOnLinux('has its memory and its C libraries', () => {
    const cwd = workspace({
      'bot.py': inPython('"Ann"', 'import time; held = b"x" * 900 * 2 ** 20; time.sleep(9)'),
      'bot.c': inC('puts(crypt("a", "ab"))', '#include <crypt.h>'),
      'showdown.json': config,
    });
    assert.match(faultOf(cwd, 'bot.py').message, /more than 768 MiB/);
    assert.equal(faultOf(cwd, 'bot.c'), undefined);
  });
});
