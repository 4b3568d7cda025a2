import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { prepareEntrants } from '../../../src/batch/entrants/entrants';
import { FixturePlayer } from '../../../src/batch/play/fixture-player';
import { familyOf } from '../../../src/bots/run/procfs';
import { makeScratch } from '../../../src/storage/scratch';
import { showdown, showdownJson, startShowdown } from '../../support/cli';
import { sized } from '../../support/length';
import { allEnd, itOnLinux, until } from '../../support/processes';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

/** Each logs what it can see of itself. */
const HABITS = {
  sets: 'log(list({"shoot", "dodge", "reload", "a", "b"}), hash("x"))',
  warned: 'log(len(sys.argv) is 2)',
  stack: 'log(sys._getframe().f_back, sys.getprofile(), sys.getrecursionlimit())',
  chance: 'log(random.random())',
  threads:
    'import threading; t = threading.Thread(target=lambda: log(threading.current_thread().name, threading.active_count())); t.start(); t.join()',
  state:
    'import helper, json; helper.seen.append(1); json.mine = getattr(json, "mine", 0) + 1; log(helper.seen, json.mine)',
  files:
    'open("kept.txt", "w").write("é"); log(open("kept.txt").read(), open("data.txt").read(), os.listdir("/proc/self/fd"))',
  place: 'log(sys.argv, __name__, __file__, os.getcwd(), sys.path, sys.flags, sorted(os.environ.items()))',
  group:
    'log(os.getpid() == os.getpgrp() == os.getsid(0), os.get_blocking(0), os.get_blocking(1), sys.stdin.seekable())',
  devices: 'open("/dev/stderr", "w").write("direct\\n")',
  signals: 'import signal; log([signal.getsignal(n) for n in (2, 13, 17)])',
  children:
    'import subprocess; log(subprocess.run("echo $SHOWDOWN_SEED", shell=True, capture_output=True).stdout)',
};
const ENDINGS = [
  'pass',
  'sys.exit(3)',
  'sys.exit()',
  '1 / 0',
  'os.abort()',
  'print("shot")',
  'print("x" * 70000)',
];

const botOf = (habits: string[], ending: string) =>
  lines(
    'import atexit, os, random, sys',
    'def log(*values): os.write(2, (repr(values) + "\\n").encode())',
    'atexit.register(log, "goodbye")',
    ...habits,
    'print("Ann")',
    'print("dodge")',
    'input()',
    ending,
    'while True:',
    '    print(random.choice(["dodge", "reload", "shoot"]))',
    '    input()',
  );

/** The same fixtures in one worker, with all that is said in them. */
async function played(cwd: string, cold: boolean, seeds: bigint[], options = {}) {
  const refs = [
    ['bot.py', 'an argument'],
    ['builtin:copycat', 'Bob', 'dodge'],
  ].map((words) => ({ words, cwd }));
  const player = new FixturePlayer(
    await prepareEntrants('bulk', refs, { tools: {}, game: 'duel', timeScale: 30, cold, ...options }),
  );
  try {
    const matches = [];
    for (const seed of seeds) {
      const { turns, outcome, violations } = await (
        await player.play({ match: 0, seed, bots: [0, 1], round: 0 })
      ).replay();
      const own = turns.map(({ seats }) => seats[0]);
      matches.push({
        outcome,
        violations,
        lines: own.map(({ output }) => output),
        log: own.map(({ stderr }) => stderr).join(''),
      });
    }
    return matches;
  } finally {
    await player.close();
  }
}

describeWithTool('python3', 'a warm Python bot', () => {
  const FILES = { 'helper.py': 'seen = []', 'data.txt': 'data' };
  const isWarm = 'log("showdown_warm" in sys.modules, "decimal" in sys.modules); import decimal';
  const logOf = async (files, habit = isWarm, cold = false) =>
    (await played(workspace({ ...files, 'bot.py': botOf([habit], 'pass') }), cold, [1n]))[0].log;

  itOnLinux('plays the same match as a cold one, whatever its habits', async function () {
    this.timeout(600_000);
    const habits = Object.values(HABITS);
    const seeds = fc.array(fc.bigInt({ min: 0n, max: 2n ** 62n }), { minLength: 2, maxLength: 2 });
    const property = fc.asyncProperty(
      fc.shuffledSubarray(habits),
      fc.constantFrom(...ENDINGS),
      seeds,
      async (some, ending, given) => {
        const cwd = workspace({ ...FILES, 'bot.py': botOf(some, ending) });
        assert.deepEqual(await played(cwd, false, given), await played(cwd, true, given));
      },
    );
    const examples = ENDINGS.map((ending, index) => [index === 0 ? habits : [], ending, [1n, 2n]]);
    await fc.assert(property, {
      seed: 1,
      examples,
      numRuns: examples.length + sized(2, 60),
      endOnFailure: true,
    });
  });

  itOnLinux('has its imports loaded, unless it is cold or a file of its own could hide one', async () => {
    assert.match(await logOf({}), /^\(True, True\)/);
    assert.match(await logOf({}, isWarm, true), /^\(False, False\)/);
    assert.match(
      await logOf({ 'heapq.py': 'mine = 7' }, `${isWarm}; import heapq; log(heapq.mine)`),
      /^\(True, False\)\n\(7,\)/,
    );
  });

  itOnLinux('has numpy loaded and seeded, unless it sets its threads', async function () {
    try {
      execFileSync('python3', ['-c', 'import numpy']);
    } catch (error) {
      if (process.env.CI) throw error;
      console.warn('      SKIPPED: python3 has no numpy.');
      this.skip();
    }
    const habit =
      'log("numpy" in sys.modules); import numpy; log(numpy.random.rand(), (numpy.ones((300, 300)) @ numpy.ones((300, 300))).sum())';
    assert.equal(await logOf({}, habit), (await logOf({}, habit, true)).replace('False', 'True'));
    assert.match(await logOf({}, `os.environ["OMP_NUM_THREADS"] = "1"; ${habit}`), /^\(False,\)/);
  });

  itOnLinux('starts cold if its interpreter cannot be forked', async () => {
    const files = {
      'site/sitecustomize.py':
        'import threading, time; threading.Thread(target=time.sleep, args=(99,), daemon=True).start()',
      'showdown.json': JSON.stringify({ bots: { ann: { file: 'bot.py', env: { PYTHONPATH: 'site' } } } }),
    };
    assert.match(await logOf(files), /^\(False, False\)/);
  });

  itOnLinux('is held to the limits of time and memory, and its children end with it', async () => {
    const codes = async (ending, options) => {
      const [{ violations, log }] = await played(
        workspace({ 'bot.py': botOf([], ending) }),
        false,
        [1n],
        options,
      );
      await allEnd((log.match(/\d+/g) ?? []).map(Number));
      return violations.map(({ code, location }) => `${code}:${location.line}`);
    };
    const hang =
      'import subprocess; log(subprocess.Popen(["sleep", "99"], start_new_session=True).pid); input()';
    assert.deepEqual(await codes(hang, { timeScale: 1 }), ['timeout:7']);
    assert.match((await codes('hoard = b"x" * 2 ** 27; input()', { memoryMiB: 64 }))[0], /^memory-limit/);
  });

  itOnLinux('leaves no process after kill -9, and is not blamed when its interpreter is killed', async () => {
    const cwd = workspace({
      'bot.py': botOf(
        ['"showdown_warm" in sys.modules and open("pid.log", "w").write(str(os.getppid()))'],
        '"showdown_warm" in sys.modules and input()',
      ),
    });
    for (const victim of ['command', 'interpreter']) {
      const { child, ended } = startShowdown(
        'bulk 1 --game duel --time-scale 60 bot.py -vs- builtin:copycat'.split(' '),
        { cwd },
      );
      const parent = () =>
        existsSync(join(cwd, 'pid.log')) ? Number(readFileSync(join(cwd, 'pid.log'), 'utf8')) : 0;
      await until(() => familyOf(child.pid).has(parent()), 'the bot has started');
      const family = [...familyOf(child.pid).keys()];
      process.kill(victim === 'command' ? child.pid : parent(), 'SIGKILL');
      const { status, stderr } = await ended;
      if (victim === 'interpreter')
        assert.deepEqual([status, /interpreter was ended.*no bot's fault/.test(stderr)], [2, true]);
      await allEnd(family);
    }
  });

  it('has its own module, not the standard one of that name, from a folder that it adds late', () => {
    const late = [
      'print("Ann")',
      'print("dodge")',
      'input()',
      'sys.path.insert(0, "lib")',
      'import statistics',
      'while True: print(statistics.MOVE); input()',
    ];
    const cwd = workspace({ 'bot.py': lines('import sys', ...late), 'lib/statistics.py': 'MOVE = "shoot"' });
    assert.deepEqual(
      showdownJson('bulk 2 --json --game duel --time-scale 30 bot.py -vs- builtin:copycat', { cwd })
        .violations,
      [],
    );
  });

  it('is turned off by --cold', () => {
    const cwd = workspace({ 'bot.py': botOf(['assert "showdown_warm" not in sys.modules'], 'pass') });
    assert.deepEqual(
      showdownJson('bulk 2 --cold --json --game duel --time-scale 30 bot.py -vs- builtin:copycat', { cwd })
        .violations,
      [],
    );
  });
});

describe("a killed run's temporary folders", () => {
  it('are swept by the next run, and those of a live one are not', () => {
    const place = workspace();
    const live = basename(makeScratch(place));
    const dead = execFileSync(process.execPath, ['-p', 'process.pid'], { encoding: 'utf8' }).trim();
    const foreign = `showdown-00000000-${dead}-abcdef`;
    for (const name of [live.replace(`-${process.pid}-`, `-${dead}-`), foreign])
      mkdirSync(join(place, name, 'inner'), { recursive: true });
    showdown('builtin:copycat -vs- builtin:randomizer', { env: { TMPDIR: place, TEMP: place } });
    assert.deepEqual(readdirSync(place).sort(), [live, foreign].sort());
  });
});
