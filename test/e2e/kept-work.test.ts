import assert from 'node:assert/strict';
import { BOB, FAULTY_ANN, PAIR } from './support/bots';
import { eventually } from './support/eventually';
import { shareWorkbench } from './support/session';
import { OPPONENT, PANEL_TAB, runDuel } from './support/showdown';

describe("The user's work in the editor", () => {
  const window = shareWorkbench({
    files: { ...PAIR, 'cy.js': FAULTY_ANN.replace('Ann', 'Cy'), 'old/bob.js': BOB, 'notes.txt': '' },
  });

  it('keeps their bot in the second seat when the opponent changes, and names namesakes apart', async () => {
    const workbench = await window();
    const { panel, quickInput } = workbench;
    await workbench.explorerMenu('bob.js', 'Run Showdown');
    await (await quickInput.asks(OPPONENT)).rows.filter({ hasText: /bob\.js.*old/ }).click();
    await panel.shows('my bots/bob.js', 'old/bob.js');
    await panel.press('Swap Seats');
    await panel.shows('old/bob.js', 'my bots/bob.js');
    await panel.press('Change Opponent…');
    await quickInput.asks(/^my bots.bob\.js against/);
    await quickInput.asks(/in place of old.bob\.js/);
    await (await quickInput.asks(OPPONENT)).pick('ann.js');
    await panel.shows('Ann', 'Bob');
  });

  it("keeps a squiggle through another bot's match and a rename, and runs the renamed bot again", async () => {
    const workbench = await window();
    const { panel, page } = workbench;
    await runDuel(workbench, 'ann.js', 'bob.js');
    await panel.shows('Ann', 'Bob');
    await runDuel(workbench, 'cy.js', 'bob.js');
    await panel.shows('Cy', 'Bob');
    const squiggled = async (name) => {
      const editor = await workbench.openText(name);
      await eventually(async () =>
        assert.deepEqual(
          (await editor.squiggles()).map(({ line }) => line),
          [4],
        ),
      );
    };
    await squiggled('ann.js');

    await workbench.explorerMenu('cy.js', 'Rename...');
    await page.locator('.explorer-item input').fill('dee.js');
    await page.keyboard.press('Enter');
    await squiggled('dee.js');
    await workbench.tab(PANEL_TAB).click({ button: 'middle' });
    await workbench.command('Showdown: Run Last Match Again');
    await panel.shows('Cy', 'Bob');
  });

  it('keeps a panel that had to move when a file is opened over it', async () => {
    const workbench = await window();
    const ann = await workbench.openText('ann.js');
    await runDuel(workbench, 'ann.js', 'bob.js');
    await workbench.panel.shows('Ann', 'Bob');
    await workbench.command('View: Join All Editor Groups');
    await workbench.tab('ann.js').click();
    await ann.focus();
    await workbench.command('Showdown: Run Last Match Again');
    await workbench.page
      .locator('.editor-group-container')
      .nth(1)
      .locator('.tab', { hasText: PANEL_TAB })
      .click();
    await (await workbench.explorerRow('notes.txt')).click();
    await workbench.tab('notes.txt').waitFor();
    assert.equal(await workbench.tab(PANEL_TAB).count(), 1);
  });
});
