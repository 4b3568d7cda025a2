import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runQuietly, scratchFolder } from '../../scripts/setup';
import { PAIR } from './support/bots';
import { acceptExport } from './support/export';
import { openWorkbench } from './support/session';
import { RUN } from './support/showdown';

function recordDuel(): Buffer {
  const cwd = scratchFolder('record');
  for (const [name, source] of Object.entries(PAIR)) writeFileSync(join(cwd, name), source);
  const cli = [process.execPath, join(ROOT, 'dist/cli.js')];
  runQuietly('Recording', [...cli, '--replay', 'duel.showdown', 'ann.js', '-vs-', 'bob.js'], { cwd });
  return readFileSync(join(cwd, 'duel.showdown'));
}

describe('A .showdown file', () => {
  let replay: Buffer;
  before(() => {
    replay = recordDuel();
  });

  it('shows its match without the bots, and says so once it is cut', async () => {
    const workbench = await openWorkbench({ files: { 'duel.showdown': replay } });
    await workbench.open('duel.showdown');
    await workbench.panel.shows('Ann', 'Bob');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Ann was shot.');
    assert.equal(await workbench.panel.marks.count(), 1);

    writeFileSync(join(workbench.folder, 'duel.showdown'), replay.subarray(0, replay.length / 2));
    assert.match(await workbench.panel.failure.innerText(), /cut short/);
  });

  it('opens in an untrusted workspace, where no bot runs', async () => {
    const workbench = await openWorkbench({ untrusted: true, files: { ...PAIR, 'duel.showdown': replay } });
    await workbench.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    await workbench.open('duel.showdown');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Ann was shot.');
    await workbench.command('Showdown: Export Replay as HTML');
    assert.match(await acceptExport(workbench), /<title>Ann vs Bob/);

    await workbench.command(RUN);
    await workbench.notification(/trust/i).waitFor();
    assert.equal(await workbench.quickInput.widget.isVisible(), false);
    assert.deepEqual(workbench.processes(/ann\.js|bob\.js/), []);
  });
});
