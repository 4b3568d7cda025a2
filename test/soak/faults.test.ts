// A tournament is disturbed at random moments. Every run must end with the true standings or a clear stop, and
// the journal must never hold a result that the undisturbed tournament does not.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../src/core/random';
import { familyOf } from '../../src/bots/run/procfs';
import { CLI } from '../support/cli';
import { journalIn } from '../support/journals';
import { sized } from '../support/length';
import { until } from '../support/processes';
import { lines, workspace } from '../support/workspace';
import { describeSoak } from './describe';

const FILES = {
  'a/a.py': lines('import brain', 'print("Ann")', 'while True:', '    print(brain.pick())', '    input()'),
  'a/brain.py': lines('import random', 'def pick(): return random.choice(["shoot", "dodge", "reload"])'),
  'b/b.sh': lines(
    'echo Bob',
    'for move in $(<moves); do echo $move; read -r _; done',
    'while echo shoot; do read -r _; done',
  ),
  'b/moves': 'dodge reload shoot',
  'c.c': lines(
    '#include <stdio.h>',
    '#include <stdlib.h>',
    'int main(void) {',
    '  char seen[32];',
    '  srand(atoi(getenv("SHOWDOWN_SEED")));',
    '  puts("Cy");',
    '  do puts(rand() % 2 ? "shoot" : "reload"); while (scanf("%31s", seen) == 1);',
    '}',
  ),
};
const EDITS = [
  ['a/brain.py', 'def pick(): return "reload"'],
  ['a/a.py', '((( half edited'],
  ['b/b.sh', 'echo Bob; while echo reload; do read -r _; done'],
  ['c.c', 'int main(void) { return 1; }'],
];
const ARGS = 'tournament --json --seed 1 --games 24 --jobs 2 --time-scale 30 --journal disk/j';
const BOTS = ['a/a.py', 'b/b.sh', 'c.c'];

function kill(pid) {
  try {
    if (pid) process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

/** A folder with a small disk of its own, which holds the journal, the cache and the temporary files. */
async function machine(flag: string) {
  const cwd = workspace(FILES);
  mkdirSync(join(cwd, 'disk'));
  const holder = spawn(
    'unshare',
    ['--map-root-user', '--mount', 'sh', '-c', 'mount -t tmpfs -o size=1m tmpfs disk && echo && exec cat'],
    { cwd },
  );
  const [ready] = await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')]);
  assert.ok(Buffer.isBuffer(ready), 'This test needs unshare and user namespaces.');
  const disk = `/proc/${holder.pid}/root${cwd}/disk`;
  const start = () => {
    const env = { ...process.env, SHOWDOWN_CACHE: `${cwd}/disk/cache`, TMPDIR: `${cwd}/disk` };
    const enter = ['-t', String(holder.pid), '-U', '-m', '-w', '--preserve-credentials'];
    const child = spawn('nsenter', [...enter, process.execPath, CLI, ...ARGS.split(' '), flag, ...BOTS], {
      env,
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (output[name] += chunk));
    return { child, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
  };
  const results = () => (existsSync(join(disk, 'j')) ? journalIn(disk) : []);
  return { cwd, disk, start, results, close: () => holder.stdin.end() };
}

const FAULTS = {
  'the command is killed': ({ child }) => kill(child.pid),
  'one of its processes is killed': ({ child, random }) => kill(random.pick([...familyOf(child.pid).keys()])),
  'its newest process is killed': ({ child }) => kill(Math.max(...familyOf(child.pid).keys())),
  'the cache is deleted': ({ disk }) =>
    execFileSync('sh', ['-c', 'rm -rf "$0/cache" 2>/dev/null; true', disk]),
  'the disk fills': ({ disk }) =>
    execFileSync('sh', ['-c', 'cat /dev/zero > "$0/filler" 2>/dev/null; true', disk]),
  'a bot is edited': ({ cwd, random }) => {
    const [name, text] = random.pick(EDITS);
    writeFileSync(join(cwd, name), text);
  },
  'a module is deleted': ({ cwd }) => rmSync(join(cwd, 'a/brain.py'), { force: true }),
};

function disturb(flag: string) {
  let truth;
  before(async () => {
    const { start, results, close } = await machine(flag);
    const { stdout } = await start().ended;
    truth = {
      report: JSON.parse(stdout),
      results: new Map(results().map((result) => [result.match, result])),
    };
    close();
    assert.deepEqual([truth.results.size, truth.report.violations], [72, []]);
  });

  for (let seed = 0; seed < sized(1, 30); seed++) {
    it(`ends with the true standings or a clear stop, on seed ${seed}`, async () => {
      const random = new Random(BigInt(seed));
      const { cwd, disk, start, results, close } = await machine(flag);
      try {
        for (const name of [...random.shuffled(Object.keys(FAULTS)), undefined]) {
          const { child, ended } = start();
          const played = results().length;
          // What a batch plays is settled once it has begun. Before that, only the machine may fail.
          if (/bot is|module/.test(name) || random.nextInt(4) > 0)
            await until(() => results().length > played || child.exitCode !== null, 'a match is played');
          await sleep(random.nextInt(150));
          if (child.exitCode === null) FAULTS[name]?.({ child, cwd, disk, random });
          const { status, stdout, stderr } = await ended;

          for (const result of results()) assert.deepEqual(result, truth.results.get(result.match), name);
          if (status === 0) assert.deepEqual(JSON.parse(stdout), truth.report, name);
          else if (status !== null) assert.match(`${status} ${stderr}`, /^2 (showdown: [^\n]+\n)+$/, name);
          assert.doesNotMatch(stdout + stderr, /broken|does not build/, name);
          assert.ok(name !== undefined || status === 0, stderr);

          for (const [file, text] of Object.entries(FILES)) writeFileSync(join(cwd, file), text);
          // A killed run's lock would only cost the wait for it to go stale.
          for (const left of ['filler', '.j.lock'])
            rmSync(join(disk, left), { recursive: true, force: true });
          if (status === 0)
            writeFileSync(
              join(disk, 'j'),
              lines(...readFileSync(join(disk, 'j'), 'utf8').split('\n').slice(0, 20)),
            );
        }
      } finally {
        close();
      }
    });
  }
}

for (const flag of ['--sandbox', '--no-sandbox'])
  describeSoak(`a tournament with ${flag}, and faults at random moments`, () => disturb(flag));
