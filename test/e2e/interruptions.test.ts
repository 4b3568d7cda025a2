import assert from 'node:assert/strict';
import { CRASHER, DAWDLER, PAIR, SNAKE } from './support/bots';
import { eventually } from './support/eventually';
import { isRunning } from './support/processes';
import { shareWorkbench } from './support/session';
import { PANEL_TAB, runDuel } from './support/showdown';
import type { Workbench } from './support/workbench';

/** Starts a long duel, and returns its bots' processes. */
async function midMatch(workbench: Workbench) {
  await runDuel(workbench, 'dawdler.js', 'idler.js');
  return eventually(() => {
    const found = workbench.processes(/dawdler|idler/);
    assert.equal(found.length, 2);
    return found;
  });
}

describe('An interrupted match', () => {
  const window = shareWorkbench({
    files: {
      ...PAIR,
      'dawdler.js': DAWDLER,
      'idler.js': DAWDLER,
      'crasher.js': CRASHER,
      'snake.py': SNAKE,
      // A remote window, such as code-server's, takes no machine's setting from the user's own.
      '.vscode/settings.json': JSON.stringify({ 'showdown.pythonPath': 'no-such-python' }),
    },
  });

  it("puts a bot's crash on the line that threw", async () => {
    const workbench = await window();
    const crasher = await workbench.openText('crasher.js');
    await runDuel(workbench, 'crasher.js', 'bob.js');
    await workbench.panel.shows('Crasher', 'Bob');
    await eventually(async () =>
      assert.deepEqual(
        (await crasher.squiggles()).map(({ line }) => line),
        [3],
      ),
    );
    assert.match(await crasher.hoverSquiggle(), /out of luck/);
  });

  it('names a missing interpreter, and leads to its setting', async () => {
    const workbench = await window();
    await runDuel(workbench, 'snake.py', 'bob.js');
    await workbench.answer(/no-such-python/, 'Open Setting');
    await workbench.page.locator('.settings-editor [data-key="showdown.pythonPath"]').waitFor();
    assert.equal(await workbench.tab(PANEL_TAB).count(), 0);
  });

  it('can be cancelled, which ends its bots and shows no replay', async () => {
    const workbench = await window();
    const bots = await midMatch(workbench);
    await workbench.answer(/dawdler/i, 'Cancel');
    await eventually(() => assert.deepEqual(bots.filter(isRunning), []));
    assert.equal(await workbench.tab(PANEL_TAB).count(), 0);

    await runDuel(workbench, 'ann.js', 'bob.js');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Ann was shot.');
  });

  it('is reported when the server is killed, and the next run works', async () => {
    const workbench = await window();
    const bots = await midMatch(workbench);
    const server = workbench.processes(/dist[\\/]server\.js/).find(({ pid }) => pid === bots[0].parent);
    assert.ok(server, "The bots' parent is the server.");
    process.kill(server.pid, 'SIGKILL');
    await workbench.notification(/engine stopped unexpectedly/).waitFor();
    await eventually(() => assert.deepEqual(bots.filter(isRunning), []));

    await runDuel(workbench, 'ann.js', 'bob.js');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Ann was shot.');
  });
});
