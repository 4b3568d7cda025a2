import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import type { Replay } from '../../src/replay/replay';
import { RELAY } from '../support/games';
import { playClash, playRaid } from './support/clashes';
import { playDuel, sampleDuel } from './support/duels';
import { playOwn, playSource } from './support/own-games';
import { LAPTOP, type Panel, usePanels } from './support/panel';
import { ACTIONS, REPLAYS } from './support/subjects';

/** What is cut off by the window, or by any box round it. */
function hidden(parts: Locator): Promise<string[]> {
  return parts.evaluateAll((all) =>
    all.flatMap((part) => {
      const own = part.getBoundingClientRect();
      const boxes = [new DOMRect(0, 0, innerWidth, innerHeight)];
      for (let box = part.parentElement; box; box = box.parentElement)
        if (getComputedStyle(box).overflow !== 'visible') boxes.push(box.getBoundingClientRect());
      const cut = boxes.some(
        ({ left, right, top, bottom }) =>
          Math.max(left - own.left, own.right - right, top - own.top, own.bottom - bottom) > 1,
      );
      return own.height === 0 || cut ? [part.outerHTML.slice(0, 140)] : [];
    }),
  );
}

/** What has more text than it shows. */
function overflowing(parts: Locator): Promise<string[]> {
  return parts.evaluateAll((all) =>
    all
      .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
      .map((part) => part.textContent),
  );
}

const pageSize = (page: Page) =>
  page.evaluate('[document.documentElement.scrollWidth, document.documentElement.scrollHeight]');

const MATCHES: Record<string, () => Promise<Replay>> = {
  ...REPLAYS,
  'a Clash forfeit': () =>
    playClash(() => '0 MOVE 7;1 MOVE 7;2 MOVE 8;3 MOVE 9;4 MOVE 9;5 ATACK 12', 'boss1'),
  'eight seats': () => playOwn('examples/trails/trails.ts', 8),
  'three seats': () => playOwn('examples/trails/trails.ts', 3),
  'a text view': () => playSource(RELAY, 2),
};

describe('the replay panel beside the code', () => {
  const open = usePanels();
  async function shown(replay: Replay, viewport = LAPTOP, colorScheme: 'dark' | 'light' = 'dark') {
    const panel = await open({ viewport, colorScheme, realClock: true, reducedMotion: 'reduce' });
    await panel.send({ type: 'replay', id: 'one', replay, actions: ACTIONS, debuggable: [0, 1] });
    return panel;
  }
  async function shoot({ page }: Panel, name: string) {
    const folder = process.env.SHOWDOWN_SHOTS;
    if (folder) await page.screenshot({ path: join(folder, `layout-${name}.png`), fullPage: true });
  }

  for (const [name, play] of Object.entries(MATCHES)) {
    it(`shows the scene, the controls, the violation and every reply of ${name} with no scrolling`, async () => {
      const replay = await play();
      const panel = await shown(replay);
      const { page } = panel;
      const fault = replay.violations.find(({ severity }) => severity === 'error');
      await panel.seek(fault?.turn ?? Math.floor(replay.turns.length / 2));
      await shoot(panel, name);
      assert.deepEqual(await pageSize(page), [LAPTOP.width, LAPTOP.height]);
      assert.equal(await page.getByLabel(/^(Output|Stderr) of/).count(), 2 * replay.bots.length);
      if (fault) assert.ok((await page.locator('.problems').innerText()).includes(fault.message));
      const parts = '.stage, .header button, .controls > *, .problems li, .seat pre, .seat u';
      assert.deepEqual(await hidden(page.locator(parts)), []);
      assert.deepEqual(await overflowing(page.locator('.problems, .header h1')), []);
      for (const output of await page.getByLabel(/^Output of/).all())
        assert.ok((await output.boundingBox()).width > 90);
      assert.ok((await panel.part('scene').boundingBox()).height >= 220);
      const rows = await page
        .locator('.actions button')
        .evaluateAll((all) => all.map((one) => one.offsetTop));
      assert.deepEqual([rows.length, new Set(rows).size], [ACTIONS.length, 1]);
    });

    it(`clips no caption of ${name}, and moves nothing from turn to turn`, async () => {
      const replay = await play();
      for (const { name: given } of replay.bots.slice(0, 2))
        replay.bots.find((bot) => bot.name === given).name = `${given}-the-second.py`;
      const { page } = await shown(replay);
      const seen = await page.evaluate(async (turns) => {
        const found = new Set<string>();
        for (let turn = 0; turn < turns; turn++) {
          dispatchEvent(new MessageEvent('message', { data: { type: 'seek', turn } }));
          await new Promise((resolve) => setTimeout(resolve));
          const [caption, controls] = ['.caption', '.controls'].map((part) => document.querySelector(part));
          const column = document.querySelector('.text-view ol')?.getBoundingClientRect().x;
          found.add(
            `${caption.scrollHeight - caption.clientHeight} cut, ${controls.getBoundingClientRect().y}, ${column}`,
          );
        }
        return [...found];
      }, replay.turns.length);
      assert.equal(seen.length, 1, seen.join('; '));
      assert.match(seen[0], /^0 cut/);
      assert.deepEqual(await hidden(page.getByTestId('outcome')), []);
      assert.equal(
        await page.getByTestId('outcome').evaluate((one) => getComputedStyle(one).display),
        'block',
      );
    });
  }

  it('gives a long input room, in its own lines', async () => {
    const replay = await playRaid(3);
    const panel = await shown(replay);
    await panel.seek(5);
    await panel.page.getByRole('tab', { name: 'Input' }).click();
    await shoot(panel, 'input');
    const input = panel.page.getByLabel('Input of Ada');
    const lines = replay.turns[5].seats[0].input.trimEnd().split('\n').length;
    assert.equal(await input.evaluate((pre) => Math.round((pre.scrollHeight - 4) / 16)), lines);
    assert.ok((await input.boundingBox()).height > 13 * 16);
    assert.deepEqual(await hidden(panel.page.locator('.chip, .view-buttons button')), []);
    assert.deepEqual(await pageSize(panel.page), [LAPTOP.width, LAPTOP.height]);
  });

  it('leaves room for the output under two warnings', async () => {
    const replay = await playRaid(3);
    const message =
      'Turn 5: this order is taken here, but the site would refuse it. Leave out the space after the semicolon.';
    replay.violations = [0, 1].map((seat) => ({
      code: 'not-portable',
      severity: 'warning',
      seat,
      turn: 5,
      message,
    }));
    const panel = await shown(replay);
    await panel.seek(5);
    await shoot(panel, 'warnings');
    assert.deepEqual(await overflowing(panel.page.locator('.problems')), []);
    assert.ok((await panel.page.locator('.seats').boundingBox()).height > 105);
    assert.deepEqual(await pageSize(panel.page), [LAPTOP.width, LAPTOP.height]);
  });

  it('keeps an input whole when a violation shows', async () => {
    const replay = await sampleDuel();
    const panel = await shown(replay);
    await panel.seek(3);
    assert.equal(await panel.page.locator('.problems li').count(), 1);
    assert.deepEqual(await overflowing(panel.page.locator('.seat pre')), []);
  });

  it('keeps names and odds whole at 260 px', async () => {
    const replay = await playDuel(['Kid Script', 'doge', 'shoot'], ['Randomizer Randy', 'dodge', 'reload']);
    const panel = await shown(replay, { width: 260, height: 690 }, 'light');
    await panel.seek(1);
    await panel.part('chance-0').waitFor();
    await shoot(panel, 'narrow');
    const texts = panel.page.locator('.header h1, .odds li, .odds .verdict, .odds p, .seat h2');
    assert.deepEqual(await overflowing(texts), []);
    assert.deepEqual(await hidden(panel.page.locator('.contender, .odds li, .controls > *')), []);
    const plate = panel.part('plate-0').locator('text:visible');
    assert.equal(await plate.textContent(), 'Kid Script');
    assert.ok((await plate.boundingBox()).height >= 10);
    assert.equal((await pageSize(panel.page))[0], 260);
  });

  it('tells two versions apart by their labels', async () => {
    const replay = await playDuel(['Gambler', 'dodge'], ['Gambler', 'reload']);
    for (const [seat, folder] of ['new', 'old'].entries())
      Object.assign(replay.bots[seat], { label: 'bot.py', words: [`/bots/${folder}/bot.py`] });
    const panel = await shown(replay);
    assert.deepEqual(
      (await panel.page.locator('h1 .contender').allInnerTexts()).map((text) => text.trim()),
      ['new/bot.py', 'old/bot.py'],
    );
  });

  it('starts a new match at the top', async () => {
    const panel = await shown(await sampleDuel(), { width: 300, height: 400 });
    await panel.page.getByLabel('Stderr of Doc').scrollIntoViewIfNeeded();
    assert.ok((await panel.page.evaluate<number>('scrollY')) > 0);
    await panel.show(await sampleDuel(), 'two');
    assert.equal(await panel.page.evaluate('scrollY'), 0);
  });

  it('plays and pauses on Space after any click, and leaves Space to a button that Tab has reached', async () => {
    const panel = await open({ viewport: LAPTOP });
    const { page } = panel;
    await panel.show(await playRaid(), 'one', ['rerun']);
    await panel.seek(3);
    const clickable = ['Next turn', 'Run Again', 'Labels', 'Robot 3', 'Zoom in'].map((name) =>
      panel.button(name),
    );
    for (const target of [...clickable, page.getByRole('tab', { name: 'Input' }), page.getByRole('slider')]) {
      await target.click();
      for (const playing of [true, false]) {
        await page.keyboard.press('Space');
        assert.equal(await panel.playing(), playing, String(target));
      }
    }
    assert.deepEqual(await panel.posted(), [{ type: 'ready' }, { type: 'action', action: 'rerun' }]);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    assert.deepEqual([await panel.turn(), await panel.playing()], [0, false]);
  });
});
