import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { slashed } from '../../../src/storage/files';
import { assertRefused, CLI, showdown, showdownJson } from '../../support/cli';
import { itOnLinux } from '../../support/processes';
import { marked, THINKERS } from '../../support/thinkers';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const RIVAL = 'builtin:copycat Bob dodge';
const placeIn = (cwd, { file, line }) => `${slashed(relative(cwd, file))}:${line}`;

for (const [language, { tool, bot, files }] of Object.entries(THINKERS))
  describeWithTool(tool, `a slow bot in ${language}`, function () {
    this.timeout(300_000);
    const cwd = workspace(files);
    const test = ['C', 'C++', 'Rust'].includes(language) ? itOnLinux : it;

    test('has its timeout on the slow line, in a match and in a batch', () => {
      for (const command of ['run --replay late', 'bulk 2']) {
        const { violations } = showdownJson(
          `${command} --json --turn-ms 1000 --start-ms 60000 ${bot} hang -vs- ${RIVAL}`,
          { cwd },
        );
        const { turn, placedBy, location, message } = violations.find(({ code }) => code === 'timeout');
        assert.deepEqual([turn, placedBy, placeIn(cwd, location)], [3, 'deadline', marked(files, 'SLOW')]);
        assert.doesNotMatch(message, /guess/);
      }
    });

    if (language === 'C#') return;
    test('is profiled on the turn that it did not finish, on a short one, and over a match', () => {
      const [late] = showdownJson('profile --json --turn 3 late', { cwd }).lines;
      assert.deepEqual([placeIn(cwd, late), late.share > 0.9], [marked(files, 'SLOW'), true]);
      showdownJson(`run --json --time-scale 30 --replay whole ${bot} -vs- ${RIVAL}`, { cwd });
      for (const turn of ['--turn 9 ', '']) {
        const { lines, functions, samples } = showdownJson(`profile --json ${turn}whole`, { cwd });
        const told = JSON.stringify({ samples, lines });
        assert.deepEqual(
          lines.slice(0, 2).map((one) => placeIn(cwd, one)),
          [marked(files, 'SLOW'), marked(files, 'QUICK')],
          told,
        );
        assert.ok(lines[0].share > 0.5 && lines[0].share < 0.9 && samples >= 50, told);
        assert.match(functions[0].name, /slow$/);
        assert.ok(Math.abs(functions.reduce((sum, { share }) => sum + share, 0) - 1) < 1e-9);
      }
    });
  });

describeWithTool('gcc', 'a timeout in C', function () {
  this.timeout(120_000);
  const timeoutOf = (body) => {
    const cwd = workspace({
      'bot.c': lines(
        '// showdown: duel',
        '#include <stdio.h>',
        '#include <unistd.h>',
        'int main(void) {',
        '  char text[99]; puts("Ann"); puts("dodge"); fgets(text, 99, stdin);',
        body,
        '  puts("dodge");',
        '}',
      ),
    });
    return showdownJson(`run --json --turn-ms 300 bot.c -vs- ${RIVAL}`, { cwd }).violations[0];
  };

  itOnLinux('is on the line where it sleeps, or reads too much', () => {
    for (const body of ['usleep(900000);', 'fgets(text, 99, stdin);']) {
      const { placedBy, location } = timeoutOf(body);
      assert.deepEqual([placedBy, location.line], ['deadline', 6]);
    }
  });

  it('says that its place is a guess if the bot is not slow a second time', () => {
    const { placedBy, message } = timeoutOf(
      'if (access("seen", F_OK)) { fputs("1", fopen("seen", "w")); sleep(9); }',
    );
    assert.equal(placedBy, 'guess');
    assert.match(message, /The line is only a guess/);
  });
});

describeWithTool('python3', 'showdown profile', function () {
  this.timeout(120_000);
  const { files } = THINKERS.Python;

  it('prints functions and lines, says when the bot strays, and teaches it nothing', () => {
    const cwd = workspace({ 'bot.py': `open("count.txt", "a").write("x")\n${files['bot.py']}` });
    showdownJson(`run --json --time-scale 30 --replay r bot.py -vs- ${RIVAL}`, { cwd });
    writeFileSync(
      join(cwd, 'bot.py'),
      readFileSync(join(cwd, 'bot.py'), 'utf8').replace('"dodge"', '"reload"'),
    );
    const { stdout } = showdown('profile --turn 2 r', { cwd });
    assert.match(
      stdout,
      /^bot\.py · turn 2 · \d+ samples in \d+ runs\n\n +\d+% {2}slow +bot\.py\n[^]*% {2}bot\.py:5 +for _ in[^]*On turn 1, bot\.py did not answer as in the match\. It has been edited/,
    );
    assert.equal(readFileSync(join(cwd, 'count.txt'), 'utf8'), 'x');
    assertRefused(showdown('profile --seat 1 r', { cwd }), /copycat is built in/);
    assertRefused(showdown('profile --seat 2 r', { cwd }), /no seat 2/);
    assertRefused(showdown('profile --turn 999 r', { cwd }), /no turn 999/);
    writeFileSync(join(cwd, 'bot.sh'), '');
    assertRefused(showdown('profile --bot bot.sh r', { cwd }), /no profiler for Bash/);
  });

  itOnLinux('says that its shares are rough when others keep the bot from its core', () => {
    const cwd = workspace(files);
    showdownJson(`run --json --time-scale 30 --replay r bot.py -vs- ${RIVAL}`, { cwd });
    const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1];
    const onCore = ['-c', core, process.execPath];
    const spin = 'for (const end = Date.now() + 120_000; Date.now() < end; );';
    const hogs = [1, 2, 3].map(() => spawn('taskset', [...onCore, '-e', spin], { detached: true }));
    try {
      const said = execFileSync('taskset', [...onCore, CLI, 'profile', 'r'], { cwd, encoding: 'utf8' });
      assert.match(said, /The machine was busy: the bot waited for a core \d+% of the time/);
    } finally {
      for (const hog of hogs) hog.kill();
    }
  });
});
