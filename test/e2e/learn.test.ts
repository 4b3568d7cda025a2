import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readReplay } from '../../src/storage/replay-file';
import { showdownJson } from '../support/cli';
import { MAPS, siteGameOf, WEAK_ON_LARGE } from '../support/site-games';
import { ROOT, workspace } from '../support/workspace';
import { batchPanel, chooseLength, pageWith, playedOut, press } from './support/batch-panel';
import { allEnded, toolbar } from './support/debugging';
import { eventually } from './support/eventually';
import { openWorkbench, shareWorkbench } from './support/session';
import { FIRST_BOT, OPPONENT, pickOpponent } from './support/showdown';

describe('A game from the site, in the editor', () => {
  it('is imported, held against the bot of today, and debugged on the changed turn', async () => {
    const bot = readFileSync(join(ROOT, 'examples/clash/ambush.js'), 'utf8');
    const cwd = workspace({ 'ambush.js': bot });
    const files = { 'ambush.js': bot };
    for (const seed of [1, 2]) {
      showdownJson(
        `run --json --seed ${seed} --league 3 --rules codingame --time-scale 30 --replay r builtin:boss1 -vs- ambush.js`,
        { cwd },
      );
      files[`site/${seed}.json`] = JSON.stringify(siteGameOf(readReplay(join(cwd, 'r'))));
    }
    const workbench = await openWorkbench({ files });
    const changed = `let count = 0; const say = console.log; console.log = (text) => say(++count === 5 ? 'changed' : text);\n${bot}`;
    writeFileSync(join(workbench.folder, 'ambush.js'), changed);
    await workbench.explorerMenu('site', 'Import a CodinGame Replay…');
    await workbench.answer(/Imported 2 games/, 'What Would My Bot Do Now?');
    await (await workbench.quickInput.asks(FIRST_BOT)).pick('ambush.js');
    await workbench.page
      .getByRole('treeitem')
      .filter({ hasText: /^2.*turn 5: .* → changed/ })
      .click();
    const panel = await pageWith(workbench, '[data-testid=changed]');
    await panel.getByText('seed 2').waitFor();
    assert.match(await panel.getByTestId('changed').innerText(), /seat of bob[^]*was\s+\d[^]*now\s+changed/);
    await press(panel, 'Debug This Turn');
    await workbench.page.locator('.debug-top-stack-frame-line').first().waitFor({ state: 'attached' });
    await workbench.page
      .locator('.output-view .view-line', { hasText: /in\s+│/ })
      .first()
      .waitFor();
    await toolbar(workbench, /^Disconnect/);
    await allEnded(workbench);
  });
});

describe('Learning from a batch, in the editor', () => {
  const shared = shareWorkbench({
    files: {
      'maps.ts': MAPS,
      'bot.sh': WEAK_ON_LARGE,
      'low.sh': '# showdown: maps\nread -r; echo 4; read -r\n',
    },
  });
  const begin = async (command) => {
    const workbench = await shared();
    await workbench.command(`Showdown: ${command}`);
    await (await workbench.quickInput.asks(FIRST_BOT)).pick('bot.sh');
    return workbench;
  };

  it('adds matches to a series, shows its weakness on large maps, and leads to those matches', async () => {
    const workbench = await begin('Compare Bots');
    await pickOpponent(workbench, 'plain');
    await chooseLength(workbench, '20 matches');
    await press(await playedOut(workbench), 'Add Matches…');
    await (await workbench.quickInput.asks(/How many matches in all/)).enter('300');
    const panel = await batchPanel(workbench, /^Finished: 300 /);
    await panel
      .getByTestId('split')
      .getByText(/^bot\.sh scores \d+% where cells is \d+–4\d, and/)
      .waitFor();
    const last = panel.locator('.split tbody tr').last();
    await last.scrollIntoViewIfNeeded();
    const count = /(\d+) matches/.exec(await last.innerText())[1];
    await last.getByRole('button').click();
    await panel.getByTestId('range').getByText(`of ${count}`).waitFor();
    await press(panel, /^Watch/);
    const replay = await pageWith(workbench, '.dock');
    await replay.getByRole('button', { name: 'Go to end' }).click();
    await replay.getByText(/TDATA. cells = [34]\d/).waitFor();
  });

  it('tunes against several bots, and applies them as an edit', async () => {
    const workbench = await begin('Tune Bot');
    const { quickInput } = workbench;
    await (await quickInput.asks(/Which environment variables/)).enter('BID=10..30');
    await (await quickInput.asks(OPPONENT)).pick('Several Opponents');
    await (await quickInput.asks(/^Choose the bots that play/)).row('builtin:plain').click();
    await press(quickInput.widget, 'OK');
    await chooseLength(workbench, 40);
    await batchPanel(workbench, /^Finished: 144 /);
    await press(await pageWith(workbench, 'button:text("Apply Values")'), 'Apply Values');
    await workbench.notification(/1 default is changed/).waitFor();
    const editor = workbench.editor('bot.sh');
    const line = editor.root.locator('.view-line', { hasText: 'BID' });
    await eventually(async () => assert.match(await line.innerText(), /BID:-[123]\d\}/));
    assert.equal(workbench.read('bot.sh'), WEAK_ON_LARGE);
    await editor.focus();
    await workbench.page.keyboard.press('ControlOrMeta+Z');
    await eventually(async () => assert.match(await line.innerText(), /BID:-6\}/));
  });
});
