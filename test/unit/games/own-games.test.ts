// Users' games, through the built command.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { lineOf, NIM, RELAY, sums } from '../../support/games';
import { lines, workspace } from '../../support/workspace';

const run = (files, words) =>
  showdownJson(`run --json --seed 1 --time-scale 20 ${words}`, { cwd: workspace(files) });
const placed = ({ violations }) =>
  violations.map(
    ({ code, seat, turn, location }) => `${code} seat ${seat} turn ${turn} line ${location.line}`,
  );
const BUILTINS = 'builtin:one -vs- builtin:two';

describe('showdown new game', () => {
  for (const [language, file, bot, id] of [
    ['typescript', 'nim.ts', 'nim-bot.ts', 'nim'],
    ['javascript', 'Моя игра', 'Моя игра-bot.js', 'моя-игра'],
    ['ts', 'duel.ts', 'duel-bot.ts', 'duel-ts'],
  ]) {
    it(`writes ${file}, with a bot that finds it and plays cleanly`, () => {
      const cwd = workspace();
      assert.match(
        showdown(['new', 'game', language, file], { cwd }).stdout,
        /^Wrote .* Try them with: showdown --game /,
      );
      const match = showdownJson(['--json', '--time-scale', '20', bot, '-vs-', 'builtin:random'], { cwd });
      assert.deepEqual([match.game, match.reason, match.violations], [id, 'last stone', []]);
    });
  }

  it('overwrites neither file, and leaves no half', () => {
    const cwd = workspace({ 'a.ts': 'mine', 'b-bot.ts': 'mine' });
    for (const file of ['a.ts', 'b.ts'])
      assertRefused(showdown(`new game typescript ${file}`, { cwd }), /already exists/);
    assert.deepEqual(
      ['a.ts', 'b-bot.ts'].map((file) => readFileSync(join(cwd, file), 'utf8')),
      ['mine', 'mine'],
    );
    assert.ok(!existsSync(join(cwd, 'a-bot.ts')) && !existsSync(join(cwd, 'b.ts')));
  });
});

describe("a user's game", () => {
  const ONE = lines('while input(): print(1)');
  for (const [how, files, flags, id] of [
    ['by its path', { 'rules/s.ts': sums(), 'a.py': ONE }, '--game rules/s.ts', 's'],
    [
      'by its name in showdown.json',
      {
        'rules/s.ts': sums(),
        'a.py': ONE,
        'showdown.json': '{ "games": { "add": { "file": "rules/s.ts" } } }',
      },
      '--game add',
      'add',
    ],
    [
      'as the game of showdown.json',
      { 's.js': sums(), 'a.py': ONE, 'showdown.json': '{ "game": "s.js" }' },
      '',
      's',
    ],
    [
      'by a comment with spaces in the name',
      { 'Big Sums.mjs': sums(), 'big.mjs': sums(), 'a.py': `# showdown: Big Sums\n${ONE}` },
      '',
      'big-sums',
    ],
    ["by a bot's comment", { 'games/Sums.mjs': sums(), 'a.py': `# showdown: sums\n${ONE}` }, '', 'sums'],
    [
      'in CommonJS, with modules and JSON, saved on Windows',
      {
        's.cjs': `\ufeff${sums({ outcome: "require('./lib/end').end" })
          .replace(/import .*/, "const { defineGame } = require('showdown-arena');")
          .replace('export default', 'module.exports =')
          .replaceAll('\n', '\r\n')}`,
        'lib/end.ts':
          "import turns from './turns.json';\nexport const end = ({ turn, sums }: any) => (turn < turns ? undefined : { scores: sums });",
        'lib/turns.json': '3',
        'a.py': ONE,
      },
      '--game s.cjs',
      's',
    ],
  ]) {
    it(`is found ${how}`, () => {
      const { game, scores, ranks, winner, turns, violations } = run(files, `${flags} a.py -vs- builtin:two`);
      assert.deepEqual(
        { game, scores, ranks, winner, turns, violations },
        { game: id, scores: [3, 6], ranks: [2, 1], winner: 1, turns: 3, violations: [] },
      );
    });
  }

  for (const [words, message] of [
    ['--game chess a.py -vs- a.py', /no game called "chess"/],
    ['--game gone.ts a.py -vs- a.py', /Cannot read .*gone\.ts/],
    ['lost.py -vs- a.py', /lost\.py plays "chess", but no such game was found/],
    ['s.ts -vs- a.py', /s\.ts is a game, not a bot/],
    ['--game s.ts a.py -vs- a.py -vs- a.py', /played by 2 bots, not 3/],
    ['--game s.ts a.py -vs- builtin:nobody', /no built-in bot called "nobody"\. It has one, two/],
    ['--game set.ts --set leage=2 a.py -vs- a.py', /no setting called "leage"\. It has league and wild/],
    ['--game set.ts --set league=11 a.py -vs- a.py', /league must be a whole number from 1 to 10/],
    ['--set league=2 builtin:copycat -vs- builtin:copycat', /no setting called "league"/],
  ]) {
    it(`refuses ${words}`, () => {
      const files = {
        's.ts': sums(),
        'set.ts': sums({ settings: '{ league: { default: 1, min: 1, max: 10 }, wild: false }' }),
        'a.py': ONE,
        'lost.py': `# showdown: chess\n${ONE}`,
      };
      assertRefused(showdown(words, { cwd: workspace(files) }), message);
    });
  }

  it('seats one bot, or eight, with ties equal', () => {
    const files = { 's.ts': sums({ seats: '[1, 8]' }) };
    assert.deepEqual(run(files, '--game s.ts builtin:two').ranks, [1]);
    const eight = run(
      files,
      `--game s.ts ${'one three two three one one two one'
        .split(' ')
        .map((name) => `builtin:${name}`)
        .join(' -vs- ')}`,
    );
    assert.deepEqual([eight.ranks, eight.winner], [[5, 1, 3, 1, 5, 5, 3, 5], null]);
  });

  it("has settings of its own, even those that share a name with Clash's or with a field", () => {
    const echo = {
      setup: '({ settings }) => ({ settings })',
      outcome: '({ settings }) => ({ scores: [0, 1], reason: JSON.stringify(settings) })',
    };
    const files = {
      'set.ts': sums({ ...echo, settings: "{ league: 4, wild: false, winner: 'x' }" }),
      'any.ts': sums(echo),
      'showdown.json': '{ "game": "clash", "league": 2 }',
      'a.py': '# showdown: set wild true\n',
    };
    const set = run(files, '--game set.ts --set winner=me a.py -vs- builtin:one');
    assert.deepEqual(
      [JSON.parse(set.reason), set.winner, set.settings.winner],
      [{ league: 4, wild: true, winner: 'me' }, 1, 'me'],
    );
    assert.equal(
      run(files, `--game any.ts --set league=7 --set name=007 ${BUILTINS}`).reason,
      '{"league":7,"name":"007"}',
    );
    assert.equal(run({}, '--set league=2 --set map-size=30 builtin:idle -vs- builtin:idle').mapSize, 30);
  });

  it('has import.meta, and leaves those words alone in a string', () => {
    const outcome = "() => ({ scores: [0, 1], reason: 'import.meta ' + import.meta.url.slice(-4) })";
    assert.equal(run({ 's.ts': sums({ outcome }) }, `--game s.ts ${BUILTINS}`).reason, 'import.meta s.ts');
  });

  it('keeps what it logs out of the JSON', () => {
    const cwd = workspace({ 's.ts': sums({}, "console.log('thinking');") });
    const { stdout, stderr } = showdown(`--json --game s.ts ${BUILTINS}`, { cwd });
    assert.deepEqual([JSON.parse(stdout).winner, stderr.includes('thinking')], [1, true]);
  });

  it('has a replay that is told and exported without it, and verified only with it named', () => {
    const cwd = workspace({ 'nim.ts': NIM });
    const told = showdown('--game nim.ts --replay r builtin:random -vs- builtin:random', { cwd }).stdout;
    assertRefused(showdown('replay r --verify', { cwd }), /name that game's file with --game/);
    assert.equal(showdownJson('replay r --verify --json --game nim.ts', { cwd }).verified, true);
    rmSync(join(cwd, 'nim.ts'));
    assert.equal(showdown('replay r', { cwd }).stdout, told);
    assert.match(told, /^Nim · seed[^]*Turn +1 +builtin:random \(1\): [123]\n[^]*wins \(last stone\)/);
    assert.equal(showdown('replay r --html a.html', { cwd }).status, 0);
  });

  it('is played by hand, also after a turn of the bot', () => {
    const byHand = "{ goal: 'Sum up.', moves: () => [{ line: '4' }, { line: '10', label: 'Ten' }] }";
    const cwd = workspace({ 's.ts': sums({ seats: '3', byHand, text: "({ sums }) => 'Sums ' + sums" }) });
    const { stdout, stderr } = showdown('play --json --game s.ts', { cwd, input: '4\n10\n1\n' });
    assert.deepEqual(JSON.parse(stdout).scores, [24, 3, 3]);
    assert.match(stderr, /Sum up\.[^]*\[4\] 4 {2}\[1\] Ten[^]*Sums 14,2,2/);
  });

  it('has drills for every seat, with no more written', () => {
    const cwd = workspace({
      'nim.ts': NIM,
      'a.py': lines('# showdown: nim', 'while input():', '    print(2 + 2)'),
    });
    const { status, stdout } = showdown('check --time-scale 20 a.py', { cwd });
    assert.match(
      stdout,
      /^a\.py:3:5: error invalid-output: Turn 1: "4" is not a move.*\(2 times\)[^]*in 2 drills \(Nim\)/,
    );
    assert.equal(status, 1);
  });
});

describe("a bot of a user's game", () => {
  it('is marked on the statement that printed, though an earlier turn had the same line', () => {
    const play =
      "(state, [{ seat, lines }]) => (++state.turn === 4 ? [{ seat, code: 'too-late', severity: 'warning', message: 'No.' }] : [])";
    const game = sums({
      ask: '({ turn }) => [{ seat: turn % 2, input: `${turn}` }]',
      play,
      outcome: '({ turn, sums }) => (turn < 6 ? undefined : { scores: sums })',
    });
    const bot = lines('input()', 'print(1)', 'input()', 'print(1)', 'input()', 'print(1)');
    const match = run({ 's.ts': game, 'a.py': bot }, '--game s.ts builtin:one -vs- a.py');
    assert.deepEqual(
      [placed(match), match.violations[0].severity],
      [['too-late seat 1 turn 4 line 4'], 'warning'],
    );
  });

  it('may owe no line or several, and is marked on the one that was wrong', () => {
    const first = lines(
      'const told = readline();',
      'readline();',
      "console.log(told === 'hello' ? 1 : 0);",
      'console.log(7);',
      'readline();',
    );
    const second = lines(
      'input()',
      'print(1)',
      'print(1)',
      'print(1)',
      'input()',
      'print(1)',
      'print(0 + 5)',
      'input()',
    );
    const files = { 's.ts': RELAY, 'a.js': first, 'b.py': second };
    const match = run(files, '--game s.ts a.js -vs- b.py');
    assert.deepEqual(
      [match.scores, placed(match)],
      [
        [1, 4],
        ['invalid-output seat 0 turn 3 line 4', 'invalid-output seat 1 turn 3 line 7'],
      ],
    );
    const { violations } = showdownJson('bulk 2 --json --time-scale 20 --game s.ts a.js -vs- b.py', {
      cwd: workspace(files),
    });
    assert.deepEqual(placed({ violations }), placed(match));
  });

  it('that stops short of its lines times out where it waits, and is not blamed twice', () => {
    const cwd = workspace({ 's.ts': RELAY, 'b.py': lines('input()', 'print(1)', 'print(1)', 'input()') });
    const match = showdownJson('--json --start-ms 1500 --game s.ts builtin:ones -vs- b.py', { cwd });
    assert.deepEqual([match.scores, placed(match)], [[2, 0], ['timeout seat 1 turn 2 line 4']]);
    assert.match(match.violations[0].message, /only 2 of 3 lines came/);
  });

  it("has each ask's own limit, which the user can scale or replace", () => {
    const game = sums({ ask: "({ turn }) => [{ seat: 0, input: 'go', limitMs: turn === 1 ? 100 : 20000 }]" });
    const cwd = workspace({
      's.ts': game,
      'a.py': lines('import time', 'while input():', '    time.sleep(0.3)', '    print(1)'),
    });
    const play = (flags) =>
      placed(showdownJson(`--json ${flags} --game s.ts a.py -vs- builtin:one`, { cwd }));
    assert.deepEqual(
      [play(''), play('--time-scale 100'), play('--turn-ms 20000')],
      [['timeout seat 0 turn 2 line 3'], [], []],
    );
  });
});

describe('an error in a game', () => {
  const TURN_2 = (code) => `(state) => {\n    if (++state.turn === 2) ${code}; /* here */\n  }`;
  const ERRORS: [title: string, source: string, at: string, message: RegExp][] = [
    ['an exception', sums({ play: TURN_2('null.x') }), 'here', /^Turn 2 of seed 1: play threw TypeError/],
    ['one inside a library call', sums({ play: TURN_2("JSON.parse('{')") }), 'here', /SyntaxError/],
    ['a thrown text', sums({ play: TURN_2("throw 'no'") }), 'play:', /play threw 'no'/],
    ['endless recursion', sums({ play: TURN_2('(function f() { f(); })()') }), 'here', /RangeError/],
    ['process.exit', sums({ play: TURN_2('process.exit(0)') }), 'here', /process\.exit would end/],
    [
      'an endless loop',
      sums({ play: TURN_2('for (;;)') }),
      'here',
      /^Turn 2 of seed 1: the game was still running here after 5 s/,
    ],
    ['one at the top level', sums({}, 'throw new Error("early");'), 'early', /the file threw Error: early/],
    ['wrong syntax', sums({ ask: '(state) => [{ seat: 0 input }]' }), 'ask:', /does not compile/],
    ['a missing module', sums({}, "import './nowhere';"), 'nowhere', /Cannot find module/],
    ['no export', 'const a = 1;', 'a', /must export a game/],
    [
      'a misspelt field',
      sums({ outcome: undefined, outcom: '() => undefined' }),
      'outcom',
      /no field "outcom"\. Did you mean "outcome"/,
    ],
    ['nine seats', sums({ seats: '9' }), 'seats: 9', /within 1 to 8, not 9/],
    [
      'an ask for no seat',
      sums({ ask: "() => [{ seat: 2, input: '' }]" }),
      'ask:',
      /seat of an ask must be from 0 to 1, not 2/,
    ],
    [
      'a seat asked twice',
      sums({ ask: "() => [0, 0].map((seat) => ({ seat, input: '' }))" }),
      'ask:',
      /asked twice/,
    ],
    [
      'a new state from play',
      sums({ play: '(state) => ({ ...state })' }),
      'play:',
      /change the state in place/,
    ],
    ['an async play', sums({ play: 'async () => []' }), 'play:', /not Promise/],
    [
      'a score that is no number',
      sums({ outcome: '() => ({ scores: [1, NaN] })' }),
      'outcome:',
      /2 numbers, not \[ 1, NaN \]/,
    ],
    [
      'no end',
      sums({ ask: '() => []', outcome: '() => undefined' }),
      'outcome:',
      /still no outcome.*10,000 turns/,
    ],
    ['a picture that is none', sums({ draw: "() => '<div>'" }), 'draw:', /starts with <svg/],
    [
      'a built-in bot that throws',
      sums({ builtins: '{ one: () => 1, two: () => null.x }' }),
      'builtins:',
      /builtin:two threw/,
    ],
  ];
  for (const [title, source, at, message] of ERRORS) {
    it(`is the game's, on its line: ${title}`, () => {
      const { status, stdout, stderr } = showdown(`--json --seed 1 --game s.ts ${BUILTINS}`, {
        cwd: workspace({ 's.ts': source }),
      });
      const { violations, ...rest } = JSON.parse(stdout);
      const found = violations.map(({ code, seat, location }) => [
        code,
        seat,
        basename(location.file),
        location.line,
      ]);
      assert.deepEqual([status, rest, found], [2, {}, [['game-error', -1, 's.ts', lineOf(source, at)]]]);
      assert.match(violations[0].message, message);
      assert.match(stderr, /no bot is to blame/);
    });
  }

  it('says so when the game has not allowed for a bot with no lines', () => {
    const cwd = workspace({
      's.ts': sums({ play: '(state, [{ lines }]) => void lines[0].trim()' }),
      'a.py': '',
    });
    assert.match(
      showdown('--game s.ts a.py -vs- builtin:one', { cwd }).stderr,
      /Seat 0 had timed out or ended, so its reply had no lines/,
    );
  });

  it('stops a batch, and leaves only true results in its journal, which an edit then makes stale', () => {
    const setup =
      '({ seats, random }) => ({ turn: 0, sums: Array(seats).fill(0), bad: random.nextInt(8) === 0 && null.x })';
    const cwd = workspace({ 's.ts': sums({ setup }) });
    const call = `series --json --seed 4 --jobs 1 --journal j --game s.ts ${BUILTINS}`;
    const { status, stdout } = showdown(call, { cwd });
    assert.deepEqual([status, JSON.parse(stdout).violations.map(({ code }) => code)], [2, ['game-error']]);
    const results = readFileSync(join(cwd, 'j'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));
    assert.ok(results.length > 0 && results.every(({ bots, winner }) => bots[winner] === 1));
    writeFileSync(join(cwd, 's.ts'), sums());
    assertRefused(showdown(call, { cwd }), /the game s has changed/);
  });
});

describe('a batch with more than two seats', () => {
  const FOUR = 'builtin:one builtin:two builtin:three';
  const game = sums({ seats: '[3, 4]' });
  const table = ({ standings }) =>
    standings.map(({ bot, rank, games, points, wins }) => [bot, rank, games, points, wins]);

  it('gives every bot every seat equally often', () => {
    const cwd = workspace({ 's.ts': sums({ seats: '3', outcome: '() => ({ scores: [3, 2, 1] })' }) });
    const { standings } = showdownJson(`tournament --json --game s.ts ${FOUR} builtin:dice builtin:dice`, {
      cwd,
    });
    assert.deepEqual(
      new Set(standings.map(({ rank, games, points, elo }) => [rank, games, points, elo].join())),
      new Set(['1,27,27,0']),
    );
  });

  it('ranks a folder of bots that name no game, a broken one last though silence pays', () => {
    const bot = (bid) => lines(`while input(): print(${bid})`);
    const cwd = workspace({
      'class/s.ts': game,
      'class/a.py': bot(-1),
      'class/b.py': bot(-2),
      'class/c.py': 'print(1 +',
      'class/d.py': bot(-3),
    });
    const result = showdownJson('tournament --json --time-scale 20 --games 1 --game class/s.ts class', {
      cwd,
    });
    assert.deepEqual(table(result), [
      ['a.py', 1, 9, 18, 9],
      ['b.py', 2, 9, 12, 3],
      ['d.py', 3, 9, 6, 0],
      ['c.py', 4, 9, 0, 0],
    ]);
  });

  it('resumes, and merges from shards, to the same table', () => {
    const cwd = workspace({ 's.ts': game });
    const play = (flags) =>
      showdownJson(
        `tournament --json --seed 3 --seats 4 --game s.ts ${flags} ${FOUR} builtin:dice builtin:dice`,
        { cwd },
      );
    const whole = play('--journal j');
    const [head, ...results] = readFileSync(join(cwd, 'j'), 'utf8').split('\n');
    assert.deepEqual([JSON.parse(head).version, JSON.parse(results[0]).ranks.length], [3, 4]);
    writeFileSync(join(cwd, 'j'), lines(head, ...results.slice(0, 7)));
    assert.deepEqual(play('--journal j'), whole);
    for (const shard of [1, 2]) play(`--shard ${shard}/2 --journal ${shard}`);
    assert.deepEqual(showdownJson('standings --json 1 2', { cwd }), whole);
    appendFileSync(join(cwd, '1'), `${results[0].replace(/"ranks":\[\d/, '"ranks":[9')}\n`);
    assertRefused(showdown('standings 1 2', { cwd }), /is damaged/);
  });

  it('compares two bots in every other seat, and three at one table', () => {
    const cwd = workspace({ 's.ts': game });
    const two = showdownJson('series --json --games 6 --game s.ts builtin:two -vs- builtin:one', { cwd });
    assert.deepEqual(
      [two.wins, two.pairs],
      [
        [6, 0],
        [0, 0, 0, 0, 3],
      ],
    );
    const three = `--json --game s.ts ${FOUR.replaceAll(' ', ' -vs- ')}`;
    assert.deepEqual(showdownJson(`series --games 4 ${three}`, { cwd }).wins, [0, 0, 6]);
    assert.deepEqual(showdownJson(`bulk 4 ${three}`, { cwd }).wins, [0, 0, 4]);
    assertRefused(showdown(`series --sprt 0,9 ${three}`, { cwd }), /compares two bots/);
    assertRefused(showdown(`tournament --seats 4 --game s.ts ${FOUR}`, { cwd }), /at least 4 bots, not 3/);
  });
});
