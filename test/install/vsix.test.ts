import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually } from '../e2e/support/eventually';
import { shareWorkbench } from '../e2e/support/session';
import { pickOpponent } from '../e2e/support/showdown';
import type { Workbench } from '../e2e/support/workbench';
import { typeScriptStarter } from './support/packages';

describe('The .vsix, in a clean profile', () => {
  const files = Object.fromEntries(
    ['duel', 'clash', 'potato'].map((id) => [`${id}.ts`, typeScriptStarter(id)]),
  );
  const window = shareWorkbench({ files, settings: { 'showdown.timeScale': 100 } });

  async function run(file: string): Promise<Workbench> {
    const workbench = await window();
    await workbench.explorerMenu(file, 'Run Showdown');
    return workbench;
  }

  it('plays a duel, and exports it from the panel', async () => {
    const workbench = await run('duel.ts');
    await pickOpponent(workbench, 'copycat');
    assert.match(await workbench.panel.outcome(), /wins/);
    await workbench.panel.press('Export HTML…');
    await (await workbench.quickInput.asks(/Export Replay as HTML/)).enter(join(workbench.folder, 'a.html'));
    await workbench.notification(/Exported a\.html/).waitFor();
    assert.match(workbench.read('a.html'), /<title>.* vs copycat/i);
  });

  it('plays Clash', async () => {
    const workbench = await run('clash.ts');
    await (await workbench.quickInput.asks(/: League$/)).pick('League 1');
    await (await workbench.quickInput.asks(/: Rule set$/)).pick('Statement');
    await pickOpponent(workbench, 'idle');
    assert.match(await workbench.panel.outcome(), /^clash.* wins/);
  });

  // The report's exact odds come from a worker.
  it('simulates Potato', async () => {
    const workbench = await run('potato.ts');
    await (await workbench.quickInput.asks(/How many games/)).enter('20');
    await eventually(async () => {
      assert.match(await workbench.panel.frame.locator('.report').innerText(), /20 games.*48\.85%/s);
    });
  });
});
