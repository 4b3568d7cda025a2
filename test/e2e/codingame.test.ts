import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildMaze, buildRelay, MAZE_ENTRY } from '../support/relay';
import { describeWithTool } from '../support/tools';
import { openSidebar, pageWith, press } from './support/batch-panel';
import { eventually } from './support/eventually';
import { openWorkbench } from './support/session';
import { pickGame } from './support/showdown';

const BOT = `// showdown: relay
for (let turn = 1; readline() !== null; turn++)
  print(turn < 3 ? 2 : 'hop');
`;

describeWithTool('javac', 'A CodinGame game in the editor', () => {
  it("is added, played against its boss and drawn by its own viewer, with the referee's words on the bot's line", async () => {
    const workbench = await openWorkbench({ files: { 'bot.js': BOT } });
    const { quickInput } = workbench;
    const game = buildRelay(join(workbench.folder, '..', 'relay'));
    const pack = () => execFileSync('jar', ['cf', 'relay.jar', '-C', 'out', '.'], { cwd: game });
    pack();
    const editor = await workbench.openText('bot.js');
    await workbench.command('Showdown: Add Game…');
    await (await quickInput.asks(/multiplayer game/)).pick('A JAR');
    await quickInput.asks(/Add Game/);
    await quickInput.pick(/^relay$/);
    await quickInput.pick(/^relay\.jar$/);
    await workbench.answer(/Relay, for 2 to 3 bots, is in showdown\.json/, 'Run Showdown');
    assert.deepEqual(JSON.parse(workbench.read('showdown.json')).games, {
      relay: { codingame: '../relay/relay.jar' },
    });
    await (await quickInput.asks(/Choose your bot/)).pick('bot.js');
    await (await quickInput.asks(/opponent/i)).pick('Boss of league 1');
    await quickInput.pick(/Play with|Start/);

    const panel = await pageWith(workbench, '.game-view.ready');
    // Its first frame lasts a minute.
    await press(panel, 'Go to start');
    await press(panel, 'Play');
    await workbench.page.waitForTimeout(2500);
    assert.equal(await panel.getByTestId('turn').innerText(), '1');
    await panel.getByText('Options').click();
    await panel.getByLabel('Debug mode').selectOption('ON');
    await panel.frameLocator('iframe').locator('canvas.debugging').waitFor();
    await press(panel, 'Go to end');
    const canvas = panel.frameLocator('iframe').locator('canvas');
    await eventually(async () => assert.equal(await canvas.getAttribute('title'), '-1,3'));
    await panel.getByRole('tab', { name: 'Summary' }).dispatchEvent('click');
    assert.match(
      await panel.getByRole('region', { name: 'Summary' }).innerText(),
      /Boss\.py runs to 3\nbot\.js: Expected a digit/,
    );
    await eventually(async () => assert.deepEqual(await editor.squiggles(), [{ line: 3, text: "'hop'" }]));
    // It has no origin, and no way out.
    const refusal = () =>
      fetch('/').then(
        () => 'fetched',
        () => window.origin,
      );
    assert.equal(await canvas.evaluate(refusal), 'null');

    writeFileSync(join(game, 'out/view/config.js'), 'throw new Error("no paint")');
    pack();
    await workbench.command('Showdown: Run Last Match Again');
    await (
      await pageWith(workbench, '.text-view')
    )
      .getByText(/graphics are not shown: its view failed: no paint/)
      .waitFor();
    cpSync(join(game, 'src/main/resources/view/config.js'), join(game, 'out/view/config.js'));
    pack();
    await press(await pageWith(workbench, '.text-view'), 'Try Again');
    await pageWith(workbench, '.game-view.ready');
  });

  it("shows a league's rules, has its leagues in the side bar, and makes a starter that meets that league's boss", async () => {
    const workbench = await openWorkbench({
      files: { 'showdown.json': JSON.stringify({ games: { maze: MAZE_ENTRY } }) },
    });
    const { quickInput } = workbench;
    buildMaze(join(workbench.folder, 'maze'));
    await workbench.command('Showdown: Show Rules');
    await pickGame(workbench, 'Maze');
    await (await quickInput.asks(/^Choose the league/)).pick('League 2');
    const page = await pageWith(workbench, '.news');
    assert.match(
      await page.locator('body').innerText(),
      /1 picture .* on the web[^]*Walls are new[^]*The maze is small/,
    );
    assert.deepEqual(
      await page.evaluate(
        "[document.images.length, document.images[0].naturalWidth, document.querySelectorAll('body script, [onclick], [style*=color]:not(html)').length]",
      ),
      [1, 90, 0],
    );

    await (
      await openSidebar(workbench)
    )
      .getByRole('treeitem', { name: /League 3/ })
      .first()
      .click();
    await workbench.command('Showdown: New Bot');
    await pickGame(workbench, 'Maze');
    assert.equal((await (await quickInput.asks(/^Choose the league/)).labels())[0], 'League 3');
    await quickInput.enter();
    await (await quickInput.asks(/^Choose the language/)).pick('Bash');
    await (await quickInput.asks(/Name the file/)).enter();
    await workbench.tab('maze-bot.sh').waitFor();
    await workbench.titleButton(/^Run Showdown/).click();
    assert.equal((await (await quickInput.asks(/against… · league 3/)).labels())[0], 'Boss of league 3');
    await quickInput.enter();
    await quickInput.pick(/Play with/);
    await (await pageWith(workbench, '.header')).getByText(/Maze · league 3/).waitFor();
  });
});
