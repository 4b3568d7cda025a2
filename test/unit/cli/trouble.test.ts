// Trouble that is not a bot's: the batch gives the true result or stops, and the journal holds nothing false.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, CLI, showdown, showdownJson, startShowdown } from '../../support/cli';
import { journalIn } from '../../support/journals';
import { faultsOf, play } from '../../support/play';
import { itOnLinux, itOnPosix, until } from '../../support/processes';
import { describeWithTool } from '../../support/tools';
import { commitAll, lines, workspace } from '../../support/workspace';

const VICTIM = '-vs- builtin:copycat Tom reload';
const SERIES = 'series --json --time-scale 30 --seed 1 --games 8 --jobs 1 --journal j';
const C_BOT = (move = 'shoot') =>
  lines(
    '#include <stdio.h>',
    '#include <unistd.h>',
    `int main(void) { puts("Ann"); fflush(stdout); while (!access("gate", 0)) usleep(5000); for (;;) puts("${move}"); }`,
  );
const PY_BOT = (...more) =>
  lines(
    'import os, time',
    'open("pid", "w").write(str(os.getpid()))',
    'print("Ann")',
    'time.sleep(0.05)',
    'while os.path.exists("gate"): time.sleep(0.005)',
    ...more,
    'print("shoot")',
  );

/** Runs a series, and does something to it while its bot waits at the gate. */
async function disturbed(cwd, bot, disturb, after = 0) {
  const env = { SHOWDOWN_CACHE: join(cwd, 'cache') };
  const args = `${SERIES} ${bot} ${VICTIM}`.split(' ');
  if (after === 0) writeFileSync(join(cwd, 'gate'), '');
  const { ended } = startShowdown(args, { cwd, env });
  await until(() => existsSync(join(cwd, 'j')) && journalIn(cwd).length >= after, 'the batch is under way');
  writeFileSync(join(cwd, 'gate'), '');
  await disturb();
  rmSync(join(cwd, 'gate'));
  const run = await ended;
  for (const { bots, winner, findings } of journalIn(cwd))
    assert.deepEqual([bots[winner], findings], [0, undefined]);
  return { ...run, resume: () => showdown(args, { cwd, env }) };
}

const winsOf = ({ stdout, stderr }) => JSON.parse(stdout || assert.fail(stderr)).wins;

describe('a batch in trouble', () => {
  it('needs no cache for a script', async () => {
    const cwd = workspace({ 'a.py': PY_BOT() });
    const run = await disturbed(
      cwd,
      'a.py',
      () => rmSync(join(cwd, 'cache'), { recursive: true, force: true }),
      1,
    );
    assert.deepEqual(winsOf(run), [8, 0]);
  });

  for (const when of ['before', 'after']) {
    it(`plays on when a file goes that the bot reads ${when} its name, and will not resume without it`, async () => {
      const read = 'open("data").read()';
      const cwd = workspace({ 'a.py': when === 'before' ? `${read}\n${PY_BOT()}` : PY_BOT(read), data: '1' });
      const run = await disturbed(cwd, 'a.py', () => rmSync(join(cwd, 'data')), 2);
      assert.deepEqual(winsOf(run), [8, 0]);
      const played = journalIn(cwd);
      assert.equal(run.resume().status, 2);
      assert.deepEqual(journalIn(cwd), played);
      writeFileSync(join(cwd, 'data'), '1');
      assert.deepEqual(winsOf(run.resume()), [8, 0]);
    });
  }

  it('stops when a file goes that the bot needs, and that is not known to be a part of it', async () => {
    const cwd = workspace({
      'a.py': PY_BOT('open("data").read()'),
      data: '1',
      'showdown.json': JSON.stringify({ bots: { a: { file: 'a.py', data: '!data' } } }),
    });
    const run = await disturbed(cwd, 'a.py', () => rmSync(join(cwd, 'data')), 2);
    assert.equal(run.status, 2);
    assert.match(run.stderr, /a\.py got through match 1, but no longer does: .*FileNotFoundError/);
  });

  itOnPosix('stops when a bot is killed from outside', async () => {
    const cwd = workspace({
      'a.py': PY_BOT().replace('while os', 'if os.path.exists("gate"): open("held", "w")\nwhile os'),
    });
    const run = await disturbed(
      cwd,
      'a.py',
      async () => {
        await until(() => existsSync(join(cwd, 'held')), 'the bot is at the gate');
        process.kill(Number(readFileSync(join(cwd, 'pid'), 'utf8')), 'SIGKILL');
      },
      1,
    );
    assert.match(run.stderr, /a\.py was killed from outside in match \d.*no bot's fault/);
    assert.deepEqual([run.status, winsOf(run.resume())], [2, [8, 0]]);
  });

  for (const [how, crash] of [
    ['raises', 'raise ValueError()'],
    ['kills itself', 'os.kill(os.getpid(), 9)'],
  ]) {
    itOnPosix(`counts the crashes of a bot that ${how} now and then, and says so first`, () => {
      const cwd = workspace({ 'a.py': PY_BOT(`if int(os.environ["SHOWDOWN_SEED"]) % 2: ${crash}`) });
      const { wins, conclusion, warnings } = showdownJson(`${SERIES} a.py ${VICTIM}`, { cwd });
      assert.ok(wins[0] > 0 && wins[1] > 1, String(wins));
      const caveat = `Crashes, timeouts or disqualifications decided ${wins[1]} of the 8 matches (a.py in ${wins[1]})`;
      assert.ok(conclusion.startsWith(caveat) && warnings[0].startsWith(caveat), conclusion);
      assert.ok(showdown('standings j', { cwd }).stdout.split('\n')[1].startsWith(caveat));
    });
  }

  const limited = (descriptors) =>
    spawnSync(
      'bash',
      [
        '-c',
        `ulimit -n ${descriptors}; exec "$@"`,
        '-',
        process.execPath,
        CLI,
        ...'bulk 20 --json --jobs 1 --time-scale 30 a.sh -vs- b.sh'.split(' '),
      ],
      {
        cwd: workspace({ 'a.sh': 'echo Ann; echo shoot', 'b.sh': 'echo Bob; echo reload' }),
        encoding: 'utf8',
      },
    );

  itOnLinux('plays with 200 descriptors', () => assert.deepEqual(winsOf(limited(200)), [20, 0]));

  itOnLinux('blames nobody with too few', () => {
    const runs = [24, 28, 32, 36].map(limited);
    for (const run of runs) {
      if (run.status === 0) assert.deepEqual(winsOf(run), [20, 0]);
      else assert.match(run.stderr, /^showdown: .*too many files are open.*\n$/);
    }
    assert.ok(runs.some(({ status }) => status === 2));
  });

  it('stops a tournament for a tool that the machine lacks', () => {
    const cwd = workspace({ 'a.py': PY_BOT(), 'b.js': 'print("Bob")' });
    const env = { SHOWDOWN_PYTHON: 'no-such-python' };
    assertRefused(showdown('tournament a.py b.js', { cwd, env }), /Python bots need no-such-python/);
  });
});

describeWithTool('gcc', 'a batch of C bots', () => {
  it('stops when the cache is deleted, and resumes', async () => {
    const cwd = workspace({ 'a.c': C_BOT() });
    const run = await disturbed(cwd, 'a.c', () => rmSync(join(cwd, 'cache'), { recursive: true }));
    assert.match(run.stderr, /a\.c needs .*cache.*, which was deleted or replaced during the batch/);
    assert.deepEqual([run.status, winsOf(run.resume())], [2, [8, 0]]);
  });

  it('keeps a binary from outside its folder as it was, and notices a rebuild', async () => {
    const root = workspace({ 'night/notes': '', 'build/a.c': C_BOT(), 'build/b.c': C_BOT('reload') });
    const build = (name) => execFileSync('gcc', [name, '-o', 'bot'], { cwd: join(root, 'build') });
    build('a.c');
    const run = await disturbed(join(root, 'night'), '../build/bot', () => build('b.c'));
    assert.deepEqual(winsOf(run), [8, 0]);
    assertRefused(run.resume(), /the bot .*bot has changed/);
  });

  it("takes a compiler's word for a full disk, unless it is quoting the bot", () => {
    const cwd = workspace({ 'a.c': '#error No space left on device', 'b.c': C_BOT() });
    const { standings } = showdownJson('tournament --json --games 1 --time-scale 30 a.c b.c', { cwd });
    assert.match(standings[1].broken, /does not build/);
  });
});

describeWithTool('perl', 'a script in a language that we do not know', () => {
  const script = (move) =>
    `$| = 1; print "Ann\\n"; select(undef, undef, undef, 0.01) while -e "gate"; print "${move}\\n" while 1;`;

  it('is kept as it was, and an edit is noticed', async () => {
    const cwd = workspace({ 'bot.pl': script('shoot') });
    const run = await disturbed(cwd, 'perl bot.pl', () =>
      writeFileSync(join(cwd, 'bot.pl'), script('reload')),
    );
    assert.deepEqual(winsOf(run), [8, 0]);
    assertRefused(run.resume(), /the bot perl bot\.pl has changed/);
  });

  it('may write to a file that it is given', () => {
    const cwd = workspace({
      'bot.pl': `open(F, ">>", $ARGV[0]); syswrite(F, "x"); ${script('shoot')}`,
      log: '',
    });
    for (let run = 0; run < 2; run++)
      assert.deepEqual(showdownJson(`${SERIES} perl bot.pl log ${VICTIM}`, { cwd }).wins, [8, 0]);
  });
});

describeWithTool('git', 'an entry of showdown.json as of a commit', () => {
  it('has its own environment, not that of the first entry for its file', () => {
    const bots = {
      meek: { file: 'a.py', env: { MOVE: 'reload' } },
      bold: { file: 'a.py', env: { MOVE: 'shoot' } },
    };
    const cwd = workspace({
      'a.py': lines('import os', 'print("Ann")', 'print(os.environ["MOVE"])'),
      'showdown.json': JSON.stringify({ bots }),
    });
    commitAll(cwd);
    assert.deepEqual(showdownJson(`${SERIES} bold@HEAD ${VICTIM}`, { cwd }).wins, [8, 0]);
  });
});

describe('a broken bot', () => {
  const NEEDY = lines('open("data")', 'print("Ann")', 'while True: print("shoot")');
  const TERMS = '--time-scale 30 --seed 1 --games 4';
  const OTHERS = 'builtin:randomizer builtin:shuffler builtin:copycat';

  it('is refused in a series, with its line', () => {
    const { status, stdout, stderr } = showdown(`series ${TERMS} builtin:copycat -vs- a.py`, {
      cwd: workspace({ 'a.py': NEEDY }),
    });
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /a\.py:1:1[^]*a\.py does not start, so there is nothing to compare/);
  });

  it('changes no rating of the others', () => {
    const rated = (bots) =>
      showdownJson(`tournament --json ${TERMS} ${bots}`, { cwd: workspace({ 'a.py': NEEDY }) }).standings.map(
        ({ bot, elo, eloLow, eloHigh }) => ({ bot, elo, eloLow, eloHigh }),
      );
    const [alone, together] = [rated(OTHERS), rated(`a.py ${OTHERS}`)];
    assert.deepEqual(together.slice(0, 3), alone);
    assert.equal(together[3].elo, null);
  });

  it('is noticed by a resume and a merge, whether it broke or was mended', () => {
    const cwd = workspace({ 'a.py': NEEDY });
    const shard = (number) =>
      showdown(
        `tournament --no-sandbox ${TERMS} --shard ${number}/2 --journal s${number} a.py builtin:copycat`,
        { cwd },
      );
    assert.match(shard(1).stdout, /a\.py is broken[^]*not rated/);
    writeFileSync(join(cwd, 'data'), '');
    assert.equal(shard(2).status, 0);
    assertRefused(shard(1), /a\.py was broken .* but is mended now/);
    for (const order of ['s1 s2', 's2 s1'])
      assertRefused(
        showdown(`standings ${order}`, { cwd }),
        /a\.py forfeited its matches in s1, but played in s2/,
      );
    rmSync(join(cwd, 'data'));
    assertRefused(shard(2), /a\.py played then, but is broken now .*FileNotFoundError/);
  });
});

describe('merged journals', () => {
  it('name one that is incomplete, and tell pairs that have not met from those that lost', () => {
    const cwd = workspace();
    showdown('series --games 10 --journal a builtin:copycat -vs- builtin:shuffler', { cwd });
    showdown('series --games 10 --journal b builtin:copycat -vs- builtin:randomizer', { cwd });
    writeFileSync(join(cwd, 'b'), lines(...readFileSync(join(cwd, 'b'), 'utf8').split('\n').slice(0, 5)));
    const { stdout, stderr } = showdown('standings --csv out.csv a b', { cwd });
    assert.match(stderr, /^showdown: b is incomplete\. Only 4 of the 10/);
    assert.match(stdout, /Ranked by Elo/);
    assert.equal(stdout.split('Points against')[1].match(/–/g).length, 2);
    const { standings, warnings } = showdownJson('standings --json a b', { cwd });
    assert.equal(standings.flatMap(({ against }) => against).filter((points) => points === null).length, 2);
    assert.match(warnings.at(-1), /b is incomplete/);
    const cells = readFileSync(join(cwd, 'out.csv'), 'utf8')
      .trimEnd()
      .split(/\r\n|,/);
    assert.equal(cells.filter((cell) => cell === '').length, 3 + 2);
  });
});

describe("a folder's programs", () => {
  itOnPosix('play, or are named in a warning', () => {
    const script = lines(
      '#!/bin/bash',
      'echo Ann',
      'while :; do echo shoot; read -r a; echo reload; read -r a; echo dodge; read -r a; done',
    );
    const cwd = workspace({
      'c/bot.txt': script,
      'c/b.sh': script,
      'c/perl': '#!/usr/bin/perl',
      'c/x.lua': '',
      'c/y.py.txt': '',
      'c/a.out': '\0',
      'c/notes.txt': 'shoot',
    });
    chmodSync(join(cwd, 'c/a.out'), 0o755);
    const { stdout, stderr } = showdown('tournament --json --games 1 --time-scale 30 c', { cwd });
    assert.deepEqual(
      JSON.parse(stdout)
        .standings.map(({ bot }) => bot)
        .sort(),
      ['b.sh', 'bot.txt'],
    );
    assert.deepEqual(stderr.match(/(?<=c\/)\S+/g), ['a.out', 'perl', 'x.lua', 'y.py.txt']);
  });

  it('write beside themselves, and cost the cache nothing', () => {
    const bot = lines(
      'open(__file__ + ".log", "a").write("x")',
      'print("Ann")',
      'while True: print("shoot")  # showdown: duel',
    );
    const cwd = workspace({ 'a.py': bot, 'b.py': bot });
    showdownJson('tournament --no-sandbox --json --games 2 --time-scale 30 .', {
      cwd,
      env: { SHOWDOWN_CACHE: join(cwd, 'cache') },
    });
    assert.deepEqual(readdirSync(cwd).sort(), ['a.py', 'a.py.log', 'b.py', 'b.py.log']);
  });
});

describe('the memory limit', () => {
  const faults = async (...code) => {
    const cwd = workspace({ 'a.py': lines('import os, time', 'print("Ann")', ...code, 'print("shoot")') });
    return faultsOf(await play(['a.py', 'builtin:copycat Tom reload'], { cwd, memoryMiB: 100 }));
  };

  itOnLinux('counts what forks share once', async () =>
    assert.deepEqual(
      await faults(
        'held = b"x" * (40 << 20)',
        'for _ in range(4):',
        '    if not os.fork(): time.sleep(99)',
        'time.sleep(0.6)',
      ),
      [],
    ),
  );

  itOnLinux('counts an orphan', async () =>
    assert.deepEqual(
      await faults(
        'if not os.fork():',
        '    if os.fork(): os._exit(0)',
        '    time.sleep(0.2)',
        '    held = b"x" * (150 << 20)',
        'time.sleep(20)',
      ),
      ['memory-limit@1'],
    ),
  );
});

describe('a journal in use', () => {
  it('refuses a second run, and stays whole', async () => {
    const cwd = workspace({ 'a.py': PY_BOT() });
    const run = await disturbed(cwd, 'a.py', async () => {
      const second = startShowdown(`${SERIES} a.py ${VICTIM}`.split(' '), { cwd });
      assertRefused(await second.ended, /The journal j is in use by another run/);
    });
    assert.deepEqual([winsOf(run), journalIn(cwd).length], [[8, 0], 8]);
    assert.ok(!existsSync(join(cwd, '.j.lock')));
  });

  it('stops the run if it is written all the same', async () => {
    const cwd = workspace({ 'a.py': PY_BOT() });
    const run = await disturbed(cwd, 'a.py', () => writeFileSync(join(cwd, 'j'), '\n', { flag: 'a' }), 1);
    assert.match(run.stderr, /The journal j was changed or removed during the batch/);
    assert.deepEqual(winsOf(run.resume()), [8, 0]);
  });
});
