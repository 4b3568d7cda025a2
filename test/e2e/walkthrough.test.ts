import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './support/eventually';
import { openWorkbench } from './support/session';
import { FIRST_BOT, pickGame, pickOpponent } from './support/showdown';

/** The line that a step tells its reader to find, and the one to put in its place. */
function editOf(step: string) {
  const page = readFileSync(join(__dirname, '../../media/walkthrough', `${step}.md`), 'utf8');
  return [...page.matchAll(/```js\n(.*)\n```/g)].map(([, line]) => line) as [string, string];
}

describe('The walkthrough', () => {
  it('leads from an empty folder to a beaten boss', async function () {
    this.timeout(600_000);
    const workbench = await openWorkbench();
    const { page, quickInput } = workbench;
    const step = (id: string) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const shot = (name: string) =>
      process.env.SHOWDOWN_SHOTS &&
      workbench.screenshot(join(process.env.SHOWDOWN_SHOTS, `walkthrough-${name}.png`));
    const press = async (id: string, button: string) => {
      if (!/expanded/.test(await step(id).getAttribute('class')))
        await step(id).locator('.step-title').click();
      await step(id).getByText(button, { exact: true }).click();
    };
    const done = async (id: string) => {
      await step(id).locator('.codicon.complete').waitFor();
      await shot(id);
    };
    const newBot = async (id: string, game: string) => {
      await press(id, 'New Bot');
      await pickGame(workbench, game);
      await (await quickInput.asks(/^Choose the language/)).pick('JavaScript');
      await (await quickInput.asks(/Name the file/)).enter();
    };
    const edit = async (file: string, id: string) => {
      const [from, to] = editOf(id);
      await workbench.tab(file).waitFor();
      assert.ok(workbench.read(file).includes(from));
      writeFileSync(
        join(workbench.folder, file),
        workbench.read(file).replace(from, () => to),
      );
    };

    await workbench.command('Showdown: Get Started');
    await newBot('make', 'Showdown duel');
    await workbench.tab('duel-bot.js').waitFor();
    await done('make');

    await press('run', 'Run Showdown');
    await (await quickInput.asks(FIRST_BOT)).pick('duel-bot.js');
    await pickOpponent(workbench, 'randomizer');
    await workbench.tab(/Kid Script vs/).waitFor();
    await workbench.panel.outcome();
    assert.equal(await page.locator('.editor-group-container').count(), 2);
    await workbench.answer(/a step of Your First Game Bot/, 'Back to the Tour');
    await done('run');

    await edit('duel-bot.js', 'break');
    await press('break', 'Run Last Match Again');
    await workbench.answer(/a step of Your First Game Bot/, 'Back to the Tour');
    await done('break');

    const editor = workbench.editor('duel-bot.js');
    await eventually(async () =>
      assert.deepEqual(
        (await editor.squiggles()).map(({ text }) => text),
        ["'doge'"],
      ),
    );
    await editor.focus();
    await page.keyboard.press('F8');
    await page.keyboard.press('Escape');
    await workbench.command('Auto Fix...');
    await eventually(async () => assert.deepEqual(await editor.squiggles(), []));
    await page.keyboard.press('ControlOrMeta+S');
    await eventually(() => assert.doesNotMatch(workbench.read('duel-bot.js'), /'doge'/));
    await workbench.reload();
    await workbench.command('Showdown: Get Started');
    await press('fix', 'Run Last Match Again');
    await workbench.answer(/a step of Your First Game Bot/, 'Back to the Tour');
    await done('fix');

    await newBot('boss', 'Clash of Bits');
    await edit('clash-bot.js', 'boss');
    await press('boss', 'Challenge the Boss');
    await (await quickInput.asks(FIRST_BOT)).pick('clash-bot.js');
    await (await quickInput.asks(/remembers this/)).pick('Statement');
    await workbench.notification(/beat the League 1 boss/).waitFor({ timeout: 120_000 });
    await done('boss');
  });
});
