// Clash at its real limit of 50 ms: a verdict must be the bot's, and not the machine's.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startersOf } from '../../src/storage/starters';
import { showdownJson, startShowdown } from '../support/cli';
import { sized } from '../support/length';
import { until } from '../support/processes';
import { workspace } from '../support/workspace';
import { describeSoak } from './describe';

function timeoutsIn(matches: number, bots: string, cwd?: string) {
  const { games, violations } = showdownJson(`bulk ${matches} --json --league 2 --jobs 4 ${bots}`, { cwd });
  assert.equal(games, matches);
  assert.deepEqual(
    violations.filter(({ code }) => code !== 'timeout'),
    [],
  );
  return violations.reduce((sum, { count }) => sum + count, 0);
}

/** The starter, made to take 10 ms of sleep over each turn. */
function dawdling(language: string) {
  const source = startersOf('clash').find((starter) => starter.language === language).text;
  const [print, pause] = {
    python: ['print(";"', '__import__("time").sleep(0.01); '],
    javascript: ['console.log(', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10); '],
    java: ['System.out.println(', 'java.util.concurrent.locks.LockSupport.parkNanos(10000000); '],
  }[language];
  assert.ok(source.includes(print));
  return source.replace(print, pause + print);
}

describeSoak('the clock, while every core is busy', () => {
  let hogs;
  before(() => {
    // Each ends by itself if we are killed, as its input then closes.
    const spin =
      "process.stdin.on('end', process.exit).resume(); setInterval(() => { for (const end = Date.now() + 200; Date.now() < end; ); })";
    hogs = Array.from({ length: 2 * availableParallelism() }, () => spawn(process.execPath, ['-e', spin]));
  });
  after(() => hogs.forEach((hog) => hog.kill()));

  const matches = sized(6, 200);
  it(`gives no false timeout in ${matches} matches of bots that compute or sleep for 10 ms`, () => {
    assert.equal(timeoutsIn(matches, 'thinker.c spin 10 -vs- thinker.c sleep 10'), 0);
  });

  for (const language of ['python', 'javascript', 'java']) {
    it(`gives none to a bot in ${language}`, () => {
      const file = `bot.${{ python: 'py', javascript: 'js', java: 'java' }[language]}`;
      assert.equal(
        timeoutsIn(sized(2, 16), `${file} -vs- builtin:boss1`, workspace({ [file]: dawdling(language) })),
        0,
      );
    });
  }

  const tries = sized(20, 200);
  it(`times out one turn of 80 ms of computing, ${tries} times in ${tries}`, () => {
    assert.equal(timeoutsIn(tries, 'thinker.c spin 80 3 -vs- builtin:idle'), tries);
  });
});

describeSoak('the clock, on a quiet machine', () => {
  const tries = sized(20, 200);
  it(`times out one turn of 80 ms of sleep, ${tries} times in ${tries}`, () => {
    const { violations } = showdownJson(
      `bulk ${tries} --json --jobs 1 thinker.c sleep 80 3 -vs- builtin:idle`,
    );
    assert.deepEqual(
      violations.map(({ code, turn, count }) => [code, turn, count]),
      [['timeout', 3, tries]],
    );
  });

  it('blames nobody when the referee is stopped for a second, again and again', async () => {
    const cwd = workspace({
      'bot.py': `open("started", "w")\n${dawdling('python').replace('"{me.id} ATTACK', '"{me.id} FLEE')}`,
    });
    const { child, ended } = startShowdown(['--json', '--game', 'clash', 'bot.py', '-vs-', 'bot.py'], {
      cwd,
    });
    await until(() => existsSync(join(cwd, 'started')), 'the bots have started');
    for (let stop = 0; stop < sized(3, 20); stop++) {
      await sleep(37 + stop);
      assert.ok(child.kill('SIGSTOP'), 'The match is still on.');
      await sleep(1000);
      child.kill('SIGCONT');
    }
    const { turns, violations } = JSON.parse((await ended).stdout);
    assert.deepEqual([turns, violations.filter(({ severity }) => severity !== 'info')], [300, []]);
  });
});
