import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from '../../src/storage/files';
import { inPython } from '../support/duellists';
import { batchPanel, chooseLength, press } from './support/batch-panel';
import { openWorkbench } from './support/session';
import { FIRST_BOT, pickOpponent } from './support/showdown';

describe('a series whose bot has changed', () => {
  it('goes on only as the same bots, with the jobs and the starts that the settings ask for', async () => {
    const bot = (name) =>
      inPython(
        `"${name}"`,
        'import time',
        'open("weights.txt").read()',
        'open(f"starts/{os.getpid()}.log", "w").write(str(os.getppid()))',
        'time.sleep(0.3)',
      );
    const workbench = await openWorkbench({
      files: { 'ann.py': bot('Ann'), 'weights.txt': '1', 'starts/.keep': '' },
      settings: { 'showdown.jobs': 3, 'showdown.coldStarts': true, 'showdown.timeScale': 30 },
    });
    const { quickInput, folder } = workbench;
    await workbench.openText('ann.py');
    await workbench.command('Showdown: Compare Bots');
    await (await quickInput.asks(FIRST_BOT)).pick('ann.py');
    await pickOpponent(workbench, 'builtin:randomizer');
    await chooseLength(workbench, 1000);
    await batchPanel(workbench, /^Playing: [1-9]/);
    const workers = workbench.processes(/dist.worker\.js/).map(({ pid }) => String(pid));
    const parents = new Set(filesIn(join(folder, 'starts')).map((path) => readFileSync(path, 'utf8')));
    // A warm bot's parent is an interpreter.
    assert.equal(workers.length, 3);
    assert.ok(workers.some((pid) => parents.has(pid)));
    await press(await batchPanel(workbench, /^Playing/), 'Stop');

    writeFileSync(join(folder, 'weights.txt'), '2');
    await press(await batchPanel(workbench, /^Stopped/), 'Resume');
    await workbench.notification(/the bot ann\.py has changed \(weights\.txt\)/).waitFor();
    await press(await batchPanel(workbench, /^Stopped/), 'Resume as the Same Bots');
    await press(await batchPanel(workbench, /^Playing/), 'Stop');
  });
});
