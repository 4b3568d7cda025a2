import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, showdown, showdownJson, startShowdown } from '../../support/cli';
import { inC, inNode, inPython, keepOf, LEARNERS, nameOf, seriesOf } from '../../support/duellists';
import { journalIn } from '../../support/journals';
import { until } from '../../support/processes';
import { describeWithTool } from '../../support/tools';
import { lines, ROOT, workspace } from '../../support/workspace';

const entry = (file, data) => JSON.stringify({ bots: { ann: { file, data } } });
const READ = (path) => `fgets(text, 99, fopen(${path}, "r")); puts(text)`;

describeWithTool('gcc', "a bot's data", function () {
  this.timeout(120_000);

  const CHANGES = {
    'whose name Python works out': ['bot.py', { 'bot.py': inPython('open("w" + "7.bin").read()') }, 'w7.bin'],
    'whose name Node works out': ['bot.js', { 'bot.js': inNode("String(fs.readFileSync('w' + 7))") }, 'w7'],
    'that another map would have it read': [
      'bot.py',
      { 'bot.py': inPython('open("books/" + "1" + ".txt").read()'), 'books/1.txt': 'Ann' },
      'books/2.txt',
    ],
    'that a format names': [
      'bot.c',
      { 'bot.c': inC(`sprintf(text, "books/%d.txt", 1); ${READ('text')}`) },
      'books/1.txt',
    ],
    'that an argument names': ['bot.py w.txt', { 'bot.py': inPython('"Ann"') }, 'w.txt'],
    'that a script names, which its command starts': [
      'bash run.sh',
      { 'run.sh': 'exec python3 bot.py', 'bot.py': inPython('open("w.txt").read()') },
      'w.txt',
    ],
    'that the program of its command reads': [
      'ann',
      {
        'bot.c': inC(READ('"w.txt"')),
        'showdown.json': JSON.stringify({ bots: { ann: { build: 'cc bot.c -o bot', command: './bot' } } }),
      },
      'w.txt',
    ],
    'of a package that its script starts': [
      'run.sh',
      {
        'run.sh': '# showdown: duel\nexec python3 -m ann',
        'ann/__main__.py': inPython('open("ann/w" + "1").read()'),
      },
      'ann/w1',
    ],
    'that only "data" knows of': [
      'ann',
      {
        'bot.c': inC(`sprintf(text, "%s/%c", "nets", 'a'); ${READ('text')}`),
        'showdown.json': entry('bot.c', ['nets/*']),
      },
      'nets/a',
    ],
  };
  for (const [title, [bot, files, data]] of Object.entries(CHANGES))
    it(`is noticed in a file ${title}`, () => {
      const cwd = workspace({ ...files, [data]: 'Old' });
      assert.equal(seriesOf(bot, cwd).status, 0);
      writeFileSync(join(cwd, data), 'New');
      const refused = seriesOf(bot, cwd);
      assertRefused(refused, /--same-bots/);
      assert.ok(refused.stderr.includes(`has changed (${data})`), refused.stderr);
      assert.equal(seriesOf(bot, cwd, '--same-bots').status, 0);
      assert.equal(seriesOf(bot, cwd).status, 0);
    });

  it('is noticed in a file that was not there', () => {
    const cwd = workspace({ 'bot.py': inPython('os.path.exists("w.txt") and open("w.txt").read()') });
    seriesOf('bot.py', cwd);
    writeFileSync(join(cwd, 'w.txt'), 'New');
    assertRefused(seriesOf('bot.py', cwd), /has changed \(w\.txt is new\)/);
  });

  it('is only what "data" lists and what it is seen to read, where there is a list', () => {
    const cwd = workspace({
      'bot.py': inPython('"README.txt"'),
      'README.txt': 'Old',
      'showdown.json': entry('bot.py', []),
    });
    seriesOf('ann', cwd);
    writeFileSync(join(cwd, 'README.txt'), 'New');
    assert.equal(seriesOf('ann', cwd).status, 0);
    writeFileSync(join(cwd, 'showdown.json'), entry('bot.py', 'wieghts.bin'));
    assertRefused(
      seriesOf('ann', cwd),
      /showdown\.json:1:\d+: "data" has "wieghts\.bin", but there is no such file/,
    );
  });

  it('is not a log that it names by its whole path, nor one with the time in its name', () => {
    const cwd = workspace({ 'logs/1.txt': 'old', 'whole.txt': 'old' });
    const whole = JSON.stringify(join(cwd, 'whole.txt'));
    writeFileSync(
      join(cwd, 'bot.c'),
      inC(
        `FILE *log = fopen(${whole}, "w"); fprintf(log, "%d", getpid()); fclose(log); puts("Ann")`,
        '#include <unistd.h>',
      ),
    );
    writeFileSync(
      join(cwd, 'bot.py'),
      inPython('"Bob"', 'open(f"logs/{os.getpid()}.txt", "w").write("hello")'),
    );
    for (const games of [2, 4]) {
      const report = showdownJson(
        `series --json --time-scale 30 --games ${games} --journal j bot.c -vs- bot.py`,
        { cwd },
      );
      assert.deepEqual([report.games, report.warnings], [games, undefined]);
    }
  });

  const SLOW = {
    'bot.py': 'import time; time.sleep(0.1)',
    'bot.ts': 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);',
  };
  const MOVERS = {
    'bot.py': lines(SLOW['bot.py'], 'print("Ann")', 'print(open("move.txt").read())'),
    'bot.ts': lines(
      SLOW['bot.ts'],
      'console.log("Ann");',
      "console.log(String(require('fs').readFileSync(__dirname + '/move.txt')));",
    ),
    'bot.c': inC(`usleep(100000); puts("Ann"); ${READ('"move.txt"')}`, '#include <unistd.h>'),
  };
  async function editedMeanwhile(bot, cwd) {
    const args = `series --json --game duel --time-scale 30 --games 10 --jobs 1 --journal j ${bot} -vs- builtin:copycat Tom reload`;
    const { ended } = startShowdown(args.split(' '), { cwd });
    await until(() => existsSync(join(cwd, 'j')) && journalIn(cwd).length > 0, 'the batch is under way');
    writeFileSync(join(cwd, 'move.txt'), 'reload');
    return ended;
  }
  for (const [bot, text] of Object.entries(MOVERS))
    it(`stays as it was for ${bot} while a batch runs`, async () => {
      const { stdout, stderr } = await editedMeanwhile(bot, workspace({ [bot]: text, 'move.txt': 'shoot' }));
      const { wins, warnings } = JSON.parse(stdout || assert.fail(stderr));
      assert.deepEqual([wins, warnings], [[10, 0], undefined]);
    });

  it('stops a batch if it changes where no copy can stand in', async () => {
    const cwd = workspace({ 'move.txt': 'shoot' });
    const path = `os.path.join(bytes.fromhex("${Buffer.from(cwd).toString('hex')}").decode(), "move.txt")`;
    writeFileSync(join(cwd, 'bot.py'), `import os\n${MOVERS['bot.py'].replace('"move.txt"', path)}`);
    const { status, stderr } = await editedMeanwhile('bot.py', cwd);
    assert.match(stderr, /bot\.py needs .*move\.txt as it was/);
    assert.deepEqual([status, journalIn(cwd).every(({ bots, winner }) => bots[winner] === 0)], [2, true]);
  });
});

describeWithTool('gcc', 'a bot that learns', function () {
  this.timeout(120_000);
  const countIn = (cwd) => readFileSync(join(cwd, 'count.txt'), 'utf8');

  for (const [bot, text] of Object.entries(LEARNERS))
    it(`plays on as ${bot}, learns from its matches alone, and is said to`, () => {
      const cwd = workspace({ [bot]: text, 'count.txt': '0' });
      const { warnings } = JSON.parse(seriesOf(bot, cwd, '--jobs 1').stdout);
      assert.match(warnings[0], /changes as it plays: it reads and rewrites count\.txt/);
      assert.equal(countIn(cwd), '2');
      assert.equal(JSON.parse(seriesOf(bot, cwd, '--jobs 1 --games 4').stdout).games, 4);
      writeFileSync(join(cwd, 'count.txt'), '70');
      assertRefused(seriesOf(bot, cwd, '--games 6'), /has changed \(count\.txt\)/);
    });

  it('learns nothing in its database from being watched, and its files keep their permissions', () => {
    const cwd = workspace({
      'bot.py': inPython(
        '"Ann"',
        'import sqlite3',
        'sqlite3.connect("q.db").executescript("create table if not exists t(n); insert into t values(1)")',
      ),
    });
    nameOf('bot.py', cwd);
    chmodSync(join(cwd, 'q.db'), 0o600);
    const { mode } = statSync(join(cwd, 'q.db'));
    for (const games of [2, 4]) assert.equal(seriesOf('bot.py', cwd, `--jobs 1 --games ${games}`).status, 0);
    assert.equal(statSync(join(cwd, 'q.db')).mode, mode);
  });

  it('is found out when it saves only now and then, and goes on learning at home', () => {
    const saves = 'if os.path.getsize(JOURNAL) > 0: open("count.txt", "w").write(str(n + 1))';
    // There is no journal yet while it is inspected.
    const cwd = workspace({ 'count.txt': '0', 'showdown.json': entry('bot.py', '!j'), j: '' });
    const before = ['n = int(open("count.txt").read())', `JOURNAL = ${JSON.stringify(join(cwd, 'j'))}`];
    writeFileSync(join(cwd, 'bot.py'), inPython('n', ...before, saves));
    const { warnings } = JSON.parse(seriesOf('bot.py', cwd, '--jobs 1 --games 6').stdout);
    assert.match(warnings[0], /rewrites count\.txt/);
    assert.equal(countIn(cwd), '6');
    assert.equal(seriesOf('bot.py', cwd, '--games 8').status, 0);
  });
});

describe('what the last release stored', () => {
  const stored = () => {
    const cwd = workspace();
    cpSync(join(ROOT, 'test/fixtures/release-2'), cwd, { recursive: true });
    return cwd;
  };
  const resume = (cwd, bot, flags = '') =>
    showdown(
      `series --json --time-scale 30 --games 4 --journal ${bot}.jsonl ${flags} bots/${bot}.py -vs- bots/plain.py`,
      { cwd },
    );

  it('resumes if the journal knew of all that its bots are made of, and they are unchanged', () => {
    assert.equal(JSON.parse(resume(stored(), 'plain').stdout).games, 4);
    const cwd = stored();
    writeFileSync(join(cwd, 'bots/plain.py'), 'input()\nprint(6)\n');
    assertRefused(resume(cwd, 'plain'), /the bot plain\.py.* may have changed/);
  });

  it('opens whole if not, and resumes only with --same-bots', () => {
    const cwd = stored();
    const before = readFileSync(join(cwd, 'aimed.jsonl'), 'utf8');
    assert.equal(showdownJson('standings --json aimed.jsonl', { cwd }).games, 2);
    assertRefused(resume(cwd, 'aimed'), /the bot aimed\.py may have changed .*aim\.txt.*--same-bots/);
    assert.equal(readFileSync(join(cwd, 'aimed.jsonl'), 'utf8'), before);
    assert.deepEqual(JSON.parse(resume(cwd, 'aimed', '--same-bots').stdout).wins, [4, 0]);
  });

  it('has versions that play, are recognised, and keep their ratings', () => {
    const cwd = stored();
    const v1 = 'bots/.showdown/versions/aimed-py/v1/bots/aimed.py';
    assert.deepEqual(
      showdownJson(`run --json --time-scale 30 ${v1} -vs- bots/aimed.py@v2`, { cwd }).scores,
      [1, 9],
    );
    const summary = () =>
      JSON.parse(keepOf('bots/aimed.py', cwd).stdout).versions.map(
        ({ name, note, rating }) => `${name} ${note} ${rating.games}`,
      );
    assert.deepEqual(summary(), ['v2 second 2', 'v1 first 2']);
    writeFileSync(join(cwd, 'bots/aim.txt'), '4');
    assert.deepEqual(summary(), ['v3  4', 'v2 second 4', 'v1 first 4']);
  });
});
