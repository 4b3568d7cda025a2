import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { darter, DARTS } from '../support/games';
import { batchPanel, chooseLength, openSidebar, pageWith, playedOut, press } from './support/batch-panel';
import { eventually } from './support/eventually';
import { shareWorkbench } from './support/session';

describe('Improving a bot in the editor', () => {
  const shared = shareWorkbench({ files: { 'darts.ts': DARTS, 'bot.sh': darter(20) } });
  const begin = async (command) => {
    const workbench = await shared();
    await workbench.command(`Showdown: ${command}`);
    await (await workbench.quickInput.asks(/Choose your bot/)).pick('bot.sh');
    return workbench;
  };

  it('tunes it, plots the value, and shows the figures of a match', async () => {
    const workbench = await begin('Tune Bot');
    const { quickInput } = workbench;
    await (await quickInput.asks(/Which environment variables/)).enter('AIM=9..1');
    await (await quickInput.asks(/the lower first/)).enter('AIM=0..100');
    await (await quickInput.asks(/opponent/)).pick('fair');
    await chooseLength(workbench, '200 matches');
    const panel = await playedOut(workbench);
    assert.match(await panel.getByTestId('conclusion').innerText(), /tuned values beat the defaults/);
    await panel.getByRole('img', { name: 'A plot of AIM' }).waitFor();
    assert.match(
      await panel.getByRole('region', { name: 'Wins against losses' }).innerText(),
      /aim\s+wins \d/,
    );
    await press(panel, /^Watch/);
    const replay = await pageWith(workbench, '.dock');
    await replay.getByRole('tab', { name: 'Figures' }).click();
    await replay.getByRole('img', { name: 'A plot of points' }).waitFor();
  });

  it('runs a gauntlet, adds a bot to it, and exports a site', async () => {
    const workbench = await begin('Run Gauntlet');
    const { quickInput } = workbench;
    const tick = async (name) => {
      await (await quickInput.asks(/^Choose the bots that play/)).row(name).click();
      await press(quickInput.widget, 'OK');
    };
    await tick('builtin:fair');
    await chooseLength(workbench, 2);
    await press(await batchPanel(workbench, /^Finished: 2 /), 'Add Bots or Matches…');
    await tick('builtin:poor');
    await (await quickInput.asks(/How many matches for every two/)).enter('4');
    await press(await batchPanel(workbench, /^Finished: 8 /), 'Export Site…');
    await quickInput.asks(/Export Site/);
    await press(quickInput.widget, 'OK');
    await workbench.notification(/The site begins at darts-site.index\.html/).waitFor();
    assert.equal(readdirSync(join(workbench.folder, 'darts-site/replays')).length, 8);

    const grown = await batchPanel(workbench, /^Finished: 8 /);
    const before = await grown.locator('header').innerText();
    await press(grown, 'New Seed');
    await grown
      .locator('header')
      .filter({ hasNotText: /seed \d+/.exec(before)[0] })
      .waitFor();
    await press(await batchPanel(workbench, /^Finished: 8 /), 'Export Site…');
    await quickInput.asks(/^Choose where the site goes/);
    const pages = readdirSync(join(workbench.folder, 'darts-site/replays'));
    await quickInput.pick('Update darts-site');
    await eventually(() => {
      const now = readdirSync(join(workbench.folder, 'darts-site/replays'));
      assert.deepEqual([now.length, now.filter((name) => pages.includes(name))], [8, []]);
    });
  });

  it('keeps versions, and shows their ratings in the side bar', async () => {
    for (const [aim, news] of [
      [20, /kept as v1, with bot\.sh\. The next/],
      [73, /kept as v2, with bot\.sh\. Its Elo among the versions is \+/],
    ]) {
      writeFileSync(join((await shared()).folder, 'bot.sh'), darter(aim));
      const workbench = await begin('Keep This Version');
      await (await workbench.quickInput.asks(/What is new/)).enter(`aims at ${aim}`);
      await workbench.notification(news).waitFor();
    }
    const sidebar = await openSidebar(await shared());
    await sidebar.getByText(/v2\s+\+\d+ ±\d+/).waitFor();
    await sidebar.getByText('aims at 20').waitFor();
  });
});
