import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeConfined, withNoSandbox } from '../support/bot-night';
import { inPython } from '../support/duellists';
import { DARTS } from '../support/games';
import { lines } from '../support/workspace';
import { chooseLength, playedOut, press } from './support/batch-panel';
import { openWorkbench } from './support/session';
import type { Workbench } from './support/workbench';

const files = {
  'class/ann/bot.py': inPython('"Ann"', 'open("ran", "w")'),
  'class/bo/bots/bot.py': inPython('open("../name.txt").read()'),
  'class/bo/name.txt': 'Bo',
};

async function startTournament(workbench: Workbench) {
  await workbench.explorerMenu('class', 'Run Tournament');
  await press((await workbench.quickInput.asks(/^Choose the bots that play/)).widget, 'OK');
  await chooseLength(workbench, 2);
}

const headingOf = async (workbench: Workbench) => (await playedOut(workbench)).locator('header').innerText();
const hasWritten = ({ folder }: Workbench) => existsSync(join(folder, 'class/ann/ran'));

describeConfined('A tournament in the editor', () => {
  it('confines its bots, and says so', async () => {
    const workbench = await openWorkbench({ files });
    await startTournament(workbench);
    assert.match(await headingOf(workbench), / · bots confined/);
    assert.doesNotMatch(await (await playedOut(workbench)).locator('body').innerText(), /broken|crash/i);
    assert.equal(hasWritten(workbench), false);
  });

  const HANDED_IN = {
    'class/ann/bot.py': lines('# showdown: darts', 'while input(): print(5)'),
    'class/ann/darts.ts': `${DARTS}\ntry { require('fs').writeFileSync(__dirname + '/ran', ''); } catch {}`,
    'class/bo/bot.py': lines('# showdown: darts', 'while input(): print(5)'),
  };

  it("lists an entrant's game behind walls, and asks before it plays it", async () => {
    const workbench = await openWorkbench({ files: HANDED_IN });
    const dialog = workbench.page.locator('.monaco-dialog-box', {
      hasText: /came with the bot in class.ann/,
    });
    await workbench.explorerMenu('class', 'Run Tournament');
    await dialog.waitFor();
    assert.equal(hasWritten(workbench), false);
    await press(dialog, 'Run This Game');
    await workbench.quickInput.asks(/^Choose the bots that play/);
    assert.equal(hasWritten(workbench), true);
  });

  it("plays the organiser's copy of a game, and never an entrant's", async () => {
    const workbench = await openWorkbench({ files: { ...HANDED_IN, 'games/darts.ts': DARTS } });
    await startTournament(workbench);
    await playedOut(workbench);
    assert.equal(hasWritten(workbench), false);
  });

  it('asks once before it plays with no sandbox', async () => {
    // Unless it is started from a command line, the editor takes its PATH from a login shell.
    const workbench = await openWorkbench({ files, env: { ...withNoSandbox(), VSCODE_CLI: '1' } });
    const dialog = workbench.page.locator('.monaco-dialog-box', {
      hasText: /cannot be confined here.*user namespaces/,
    });
    await startTournament(workbench);
    await dialog.waitFor();
    await press(dialog, 'Cancel');
    await startTournament(workbench);
    await dialog.waitFor();
    assert.equal(hasWritten(workbench), false);
    await press(dialog, 'Run Unconfined');
    assert.match(await headingOf(workbench), / · bots not confined/);
    assert.equal(hasWritten(workbench), true);

    await workbench.tidy();
    await startTournament(workbench);
    await playedOut(workbench);
  });
});
