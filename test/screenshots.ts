// Makes the pictures in docs/images: `npm run screenshots`. The stills are of the packaged extension, in a real editor.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClashFrame } from '../src/games/clash/frame';
import type { Replay } from '../src/replay/replay';
import { firstTurn, kills } from './browser/support/clashes';
import { LAPTOP, usePanels } from './browser/support/panel';
import { chooseLength, pageWith, playedOut, press } from './e2e/support/batch-panel';
import { eventually } from './e2e/support/eventually';
import { openWorkbench } from './e2e/support/session';
import { pickOpponent } from './e2e/support/showdown';
import { animate } from './support/apng';
import { play } from './support/play';
import { ROOT } from './support/workspace';

const SEED = '989869450';
const MS_PER_FRAME = 100;
const image = (name: string) => join(ROOT, 'docs', 'images', `${name}.png`);

async function laptop() {
  const workbench = await openWorkbench({
    examples: true,
    allExtensions: true,
    settings: { 'showdown.timeScale': 1, 'editor.wordWrap': 'on' },
  });
  const { page } = workbench;
  // A window that is still starting may miss a change of size.
  await eventually(async () => {
    for (const width of [1300, 1366]) await page.setViewportSize({ width, height: 768 });
    await page.waitForFunction(() => document.querySelector('.part.statusbar').clientWidth === 1366, null, {
      timeout: 3000,
    });
  });
  return workbench;
}

describe('The pictures in the manual', () => {
  const openPanel = usePanels();

  it('duel', async () => {
    const workbench = await laptop();
    await workbench.openText('duel/sloppy.js');
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'sharpshooter.js');
    await workbench.panel.outcome();
    await workbench.panel.frame.getByTestId('chance-0').waitFor();
    await workbench.editor('duel/sloppy.js').root.locator('.squiggly-error').waitFor();
    await workbench.panel.frame.getByTestId('caption').hover();
    await workbench.screenshot(image('duel'));
  });

  it('clash', async () => {
    const workbench = await laptop();
    const { panel, quickInput } = workbench;
    await workbench.setTheme('light');
    await workbench.openText('clash/wolfpack.py');
    await workbench.titleButton(/^Run Showdown/).click();
    for (const choice of ['League 2', 'Statement'])
      await (await quickInput.asks(/remembers this/)).pick(choice);
    await pickOpponent(workbench, 'Type a Seed');
    await (await quickInput.asks(/same seed/)).enter(SEED);
    await pickOpponent(workbench, 'boss2');
    await panel.shows('wolfpack', 'boss2');
    await panel.frame.getByRole('slider').fill('81');
    await panel.press('Robot 1');
    await panel.frame.getByTestId('caption').hover();
    await workbench.screenshot(image('clash'));
  });

  it('night', async function () {
    // The duel that is shown may be a long one.
    this.timeout(240_000);
    const workbench = await laptop();
    await workbench.explorerMenu('duel', 'Run Tournament');
    const { quickInput } = workbench;
    for (const name of ['randomizer', 'copycat', 'shuffler', 'equilibrium'])
      await (await quickInput.asks(/^Choose the bots that play/)).row(name).click();
    await press(quickInput.widget, 'OK');
    await chooseLength(workbench, '10 matches');
    await press(await playedOut(workbench), 'Present');
    await (await pageWith(workbench, '.showing')).getByTestId('outcome').waitFor({ timeout: 120_000 });
    await workbench.screenshot(image('night'));
  });

  it('fight', async () => {
    const bots = [join(ROOT, 'examples', 'clash', 'wolfpack.py'), 'builtin:boss2'];
    const replay = (await play(bots, { seed: BigInt(SEED), settings: { league: 2 } })) as Replay<ClashFrame>;
    const panel = await openPanel({ viewport: LAPTOP, colorScheme: 'dark' });
    await panel.show(replay);
    await panel.seek(firstTurn(replay, kills) - 9);
    await panel.button('Labels').click();
    await panel.button('Play').click();
    const { y } = await panel.page.locator('.timeline').boundingBox();
    const frames = [];
    while (frames.length < 30) {
      await panel.run(MS_PER_FRAME);
      frames.push(
        await panel.page.screenshot({ clip: { x: 0, y: 0, width: LAPTOP.width, height: Math.floor(y) } }),
      );
    }
    writeFileSync(image('fight'), animate(frames, MS_PER_FRAME));
  });
});
