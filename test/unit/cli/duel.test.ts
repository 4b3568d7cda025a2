import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { version } from '../../../package.json';
import { assertRefused, CLI, showdown, showdownJson, startShowdown } from '../../support/cli';
import { allEnd, itOnPosix, pidsIn, until } from '../../support/processes';
import { lines, workspace } from '../../support/workspace';

const TYPO = lines(
  'print("Ann")',
  'for move in ["dodge", "dodge"]: print(move)',
  'if True:',
  '    print("shot")',
);
const BOB = 'print("Bob\\nreload\\ndodge\\nshoot")';

describe('the showdown command', () => {
  const cwd = workspace({
    'ann.py': TYPO,
    'bob.py': BOB,
    'notes.txt': 'hi',
    'bad.ts': 'let a = 1;\nlet b = ;',
  });

  it('tells a duel, with or without ui or run', () => {
    const { stdout, status } = showdown('--seed 7 ann.py -vs- python3 bob.py', { cwd });
    assert.equal(status, 0);
    assert.match(stdout, /seed 7\nAnn \(ann\.py\) vs Bob \(bob\.py\)\n/);
    assert.match(stdout, /Turn 1 {2}Ann dodges \(1 bullet left\)\. Bob reloads \(2 bullets left\)\./);
    assert.match(stdout, /Bob wins: Ann was shot\.\n\nann\.py:4:11: error invalid-command: Turn 3: "shot"/);
    for (const command of ['ui', 'run'])
      assert.equal(showdown(`${command} --seed 7 ann.py -vs- python3 bob.py`, { cwd }).stdout, stdout);
  });

  it('prints the JSON of a match', () => {
    const { bots, violations, ...match } = showdownJson('run --json --seed -7 ann.py -vs- bob.py', { cwd });
    assert.deepEqual(match, {
      game: 'duel',
      seed: '-7',
      turns: 3,
      winner: 1,
      reason: 'shot',
      scores: [0, 1],
      ranks: [2, 1],
    });
    assert.deepEqual(
      bots.map(({ name }) => name),
      ['Ann', 'Bob'],
    );
    const [{ code, severity, seat, turn, output, location }] = violations;
    assert.deepEqual([code, severity, seat, turn, output], ['invalid-command', 'error', 0, 3, 'shot']);
    assert.deepEqual(location, { file: join(cwd, 'ann.py'), line: 4, column: 11, endColumn: 17 });
  });

  it('counts wins in bulk, the same for a seed whatever the jobs', () => {
    const last = (args) =>
      showdown(`${args} builtin:randomizer -vs- builtin:shuffler`).stdout.trimEnd().split('\n').at(-1);
    const line = last('bulk 200 --seed 3 --jobs 1');
    const [, a, b] = /^a: (\d+) \/ b: (\d+)$/.exec(line).map(Number);
    assert.ok(a + b === 200 && a > 0 && b > 0);
    assert.equal(last('bulk --seed 3 --jobs 3 200'), line);
    assert.match(
      showdown('bulk 5 ann.py -vs- bob.py', { cwd }).stdout,
      /invalid-command.*\(5 times\)[^]*a: 0 \/ b: 5\n$/,
    );
  });

  it('runs a built-in bot as a program that plays just as it does', () => {
    assert.match(showdown('example -l').stdout, /^randomizer .*\ncopycat .*\nshuffler /);
    assert.equal(
      showdown('example copycat -l reload', { input: 'shoot\r\nstand\n' }).stdout,
      '-l\nreload\nshoot\nreload\n',
    );
    const match = (...bot) =>
      showdownJson([
        '--json',
        '--seed',
        '2',
        '--time-scale',
        '30',
        ...bot,
        '-vs-',
        'builtin:shuffler',
        'Sue',
        '9',
      ]);
    const { turns, winner } = match(process.execPath, CLI, 'example', 'shuffler', 'Sam', '7');
    const builtin = match('builtin:shuffler', 'Sam', '7');
    assert.deepEqual([turns, winner], [builtin.turns, builtin.winner]);
  });

  it('gives a bot its dashes, and warns when they look like ours', () => {
    const { stdout, stderr } = showdown('builtin:copycat --json -vs- builtin:copycat --help');
    assert.match(stdout, /^--json \(builtin:copycat\) vs --help /m);
    assert.match(stderr, /--json went to the bot builtin:copycat/);
    assert.match(showdown('ann.py -vs- bob.py --seed 7', { cwd }).stderr, /--seed went to the bot bob\.py/);
  });

  it('saves a replay, tells it without the bots, and verifies it', () => {
    const folder = workspace();
    const file = join(folder, 'a.showdown');
    const played = showdownJson(['--json', '--replay', file, 'ann.py', '-vs-', 'bob.py'], { cwd });
    assert.deepEqual(showdownJson(['replay', file, '--json'], { env: { PATH: '' } }), played);
    assert.match(showdown(['replay', file]).stdout, /Bob wins/);
    assert.equal(showdown(['replay', file, '--verify']).status, 0);
    writeFileSync(
      file,
      gzipSync(gunzipSync(readFileSync(file)).toString().replace('"winner":1', '"winner":0')),
    );
    assert.equal(showdown(['replay', '--verify', file]).status, 1);
    writeFileSync(file, readFileSync(file).subarray(0, 100));
    assertRefused(showdown(['replay', file]), /a\.showdown: it is cut short/);
  });

  it('writes a starter, and never overwrites', () => {
    const folder = workspace({ 'mine.py': 'precious' });
    assert.equal(showdown('new duel typescript', { cwd: folder }).status, 0);
    assertRefused(showdown('new duel python mine.py', { cwd: folder }), /already exists/);
    assert.deepEqual(
      [readdirSync(folder), readFileSync(join(folder, 'mine.py'), 'utf8')],
      [['bot.ts', 'mine.py'], 'precious'],
    );
  });

  it('reports a bot that does not build', () => {
    const { status, stdout, stderr } = showdown('--json bob.py -vs- bad.ts', { cwd });
    const [{ code, seat, location }] = JSON.parse(stdout).violations;
    assert.deepEqual([status, code, seat, location.line, location.column], [2, 'build-failed', 1, 2, 9]);
    assert.match(stderr, /^bad\.ts:2:9: error build-failed/);
  });

  it("keeps a bot's control characters from the terminal", () => {
    for (const flag of ['', '--json']) {
      const { stdout } = showdown(`${flag} escapes.py -vs- dodger.py`);
      assert.match(stdout, /Evil[^]*boom/);
      assert.doesNotMatch(stdout.replaceAll('\n', ''), /[\p{Cc}\u202e]/u);
    }
  });

  it('loads only the parts that a call needs', () => {
    const loadedKb = (args) => {
      const folder = workspace();
      assert.equal(showdown(args, { env: { NODE_V8_COVERAGE: folder } }).status, 0);
      const scripts = readdirSync(folder).flatMap(
        (name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).result,
      );
      const own = scripts.filter(({ url }) => /^file:.*\/dist\//.test(url));
      return own.reduce((sum, { url }) => sum + readFileSync(new URL(url)).length / 1000, 0);
    };
    const [least, match] = ['--version', 'builtin:randomizer -vs- builtin:shuffler'].map(loadedKb);
    assert.ok(least > 0 && least < 100 && match < 800, `${least} kB and ${match} kB`);
  });

  it('has help and a version', () => {
    assert.equal(showdown('--version').stdout, `${version}\n`);
    assert.match(showdown('--help').stdout, /bulk[^]*example[^]*Examples:/);
    assert.match(showdown('bulk --help').stdout, /--jobs/);
    assert.equal(showdown('').status, 2);
  });

  for (const [args, message, env] of [
    ['ann.py bob.py', /Put -vs- between two bots/],
    ['ann.py -vs-', /missing after -vs-/],
    ['-vs- ann.py', /missing before -vs-/],
    ['nobody.py -vs- bob.py', /nobody\.py: there is no such file/],
    ['python3 nobody.py -vs- bob.py', /nobody\.py: there is no such file/],
    ['pythonx ann.py -vs- bob.py', /pythonx: .*no such program/],
    ['notes.txt -vs- bob.py', /not executable/],
    ['. -vs- bob.py', /it is a folder/],
    ['ann.py -vs- bob.py', /Python bots need python3, python or py -3.*python\.org/, { PATH: '' }],
    ['ann.py -vs- bob.py', /need no-python,/, { SHOWDOWN_PYTHON: 'no-python' }],
    ['builtin:nobody -vs- bob.py', /no built-in bot called "nobody"/],
    ['builtin:shuffler Sue many -vs- bob.py', /N must be/],
    ['--seed 1.5 ann.py -vs- bob.py', /A seed is a whole number/],
    ['bulk 0 ann.py -vs- bob.py', /whole number from 1/],
    ['bulk ann.py -vs- bob.py', /whole number/],
    ['--replay ann.py bob.py -vs- bob.py', /would overwrite the source file ann\.py/],
    ['tournament --csv ann.py bob.py bob.py', /would overwrite/],
    ['blk 3', /Did you mean "bulk"/],
    ['example nobody', /example -l/],
    ['new chess python', /no game called "chess"/],
    ['new duel cobol', /Choose .*python/],
    ['replay notes.txt', /not a Showdown replay/],
    ['replay none.showdown', /no such file/],
  ]) {
    it(`refuses "${args}" with one message`, () => assertRefused(showdown(args, { cwd, env }), message));
  }

  for (const [signal, expected] of [
    ['SIGINT', 130],
    ['SIGKILL', null],
  ]) {
    itOnPosix(`leaves no bot running after ${signal}`, async () => {
      const file = join(workspace(), 'pids');
      const { child, ended } = startShowdown([
        '--turn-ms',
        '600000',
        'leaves-children.py',
        file,
        'spin',
        '-vs-',
        'dodger.py',
      ]);
      const pids = await pidsIn(file);
      child.kill(signal);
      assert.deepEqual(await ended, { status: expected, stdout: '', stderr: '' });
      await allEnd(pids);
    });
  }

  itOnPosix('does not blame a bot when the referee itself is held up', async () => {
    const folder = workspace({
      'a.py': lines(
        'import time',
        'print("Ann")',
        'print("dodge")',
        'input()',
        'open("thinking", "w")',
        'time.sleep(0.2)',
        'print("shoot")',
        'input()',
      ),
    });
    const { child, ended } = startShowdown(['--json', 'a.py', '-vs-', 'builtin:copycat', 'Tom', 'reload'], {
      cwd: folder,
    });
    await until(() => readdirSync(folder).includes('thinking'), 'the bot is thinking');
    child.kill('SIGSTOP');
    await sleep(2500);
    child.kill('SIGCONT');
    const { violations } = JSON.parse((await ended).stdout);
    assert.deepEqual(
      violations.filter(({ turn }) => turn <= 2),
      [],
    );
  });
});
