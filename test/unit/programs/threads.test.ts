import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { showdownJson } from '../../support/cli';
import { itOnLinux } from '../../support/processes';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

/** After its first move, it spends `ms` on each of so many threads for every move. */
const threaded = (threads: number, ms: number) =>
  lines(
    '#include <pthread.h>',
    '#include <stdio.h>',
    '#include <time.h>',
    `static void *think(void *none) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < ${ms}e6); return none; }`,
    `int main(void) { char line[99]; pthread_t all[${threads}]; puts("Ann"); puts("reload");`,
    `while (fgets(line, 99, stdin)) { for (int n = 0; n < ${threads}; n++) pthread_create(all + n, 0, think, 0);`,
    `for (int n = 0; n < ${threads}; n++) pthread_join(all[n], 0); puts("shoot"); } }`,
  );

describeWithTool('gcc', 'a bot with more threads than there are cores', () => {
  const codesOf = (ms) => {
    const cwd = workspace({ 'a.c': threaded(4 * availableParallelism(), ms) });
    const { violations } = showdownJson(
      'run --json --game duel --turn-ms 200 a.c -vs- builtin:copycat Tom reload',
      { cwd },
    );
    return violations.map(({ code }) => code);
  };
  itOnLinux('is charged for waiting behind its own', () => assert.deepEqual(codesOf(80), ['timeout']));
  itOnLinux('is in time if all the cores together are', () => assert.deepEqual(codesOf(10), []));
});
