import assert from 'node:assert/strict';
import { SEAT_COLORS } from '../../src/game-hosts/defined/frames';
import { RELAY, sums } from '../support/games';
import { visitExport } from './support/exported';
import { playOwn, playSource } from './support/own-games';
import { type Panel, usePanels } from './support/panel';

const loaded = (panel: Panel) =>
  panel
    .part('scene')
    .locator('img')
    .evaluate((image) => image.decode().then(() => decodeURIComponent(image.src)));

describe("a user's game in the panel", () => {
  const open = usePanels();

  it("shows each turn's picture and caption, also in an export", async () => {
    const [panel, replay] = [await open(), await playOwn('examples/connect-four/connect-four.ts', 2)];
    await visitExport(panel, replay);
    await panel.button('Go to start').click();
    await panel.button('Next turn').click();
    assert.ok((await loaded(panel)).endsWith(replay.turns[1].frame.picture));
    assert.match(await panel.part('caption').innerText(), /drops a disc in column \d/);
    assert.match(await panel.part('seat-1').innerText(), /not asked/);
  });

  it('keeps a picture, a text and a caption from being part of the page', async () => {
    const hostile = `<svg viewBox="0 0 9 9" onload="document.title=1"><script>top.document.title=2</script><image href="http://127.0.0.1:9/a.png"/></svg>`;
    const markup = `() => ${JSON.stringify(hostile)}`;
    for (const parts of [{ draw: markup }, { text: markup, caption: markup }]) {
      const panel = await open();
      const requests = [];
      panel.page.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));
      await visitExport(panel, await playSource(sums(parts), 2));
      if (parts.draw) await loaded(panel);
      else assert.equal(await panel.part('scene').locator('pre').innerText(), hostile);
      assert.equal(await panel.part('scene').locator('svg, script').count(), 0);
      assert.match(await panel.page.title(), /Showdown Arena$/);
      assert.deepEqual(requests, []);
    }
  });

  it('shows the state and the latest turns when there is no picture, and says why when one is broken', async () => {
    const panel = await open();
    await panel.show(await playSource(RELAY, 2));
    await panel.seek(3);
    assert.match(
      await panel.part('scene').innerText(),
      /turn: 3\nsums: \[ 2, 5 \][^]*3\s+builtin:ones \(1\): 1 \/ 1 · [^]*2\s+builtin:ones \(2\): 1 \/ 1 \/ 1/,
    );
    await panel.show(await playSource(sums({ draw: "() => '<svg><g></svg>'" }), 2), 'second');
    await panel.part('scene').getByText('not well-formed SVG').waitFor();
  });

  it('gives eight seats a colour and a shape each, and the game the same colours', async () => {
    const panel = await open({ colorScheme: 'dark', viewport: { width: 500, height: 690 } });
    await panel.show(await playOwn('examples/trails/trails.ts', 8));
    const looks = await panel.page
      .locator('.seat .badge')
      .evaluateAll((badges) =>
        badges
          .map((badge) => getComputedStyle(badge))
          .map((style) => [style.backgroundColor, style.clipPath + style.borderRadius]),
      );
    const rgb = (hex) =>
      `rgb(${hex
        .match(/\w\w/g)
        .map((byte) => parseInt(byte, 16))
        .join(', ')})`;
    assert.deepEqual(
      looks.map(([colour]) => colour),
      SEAT_COLORS.map(rgb),
    );
    assert.equal(new Set(looks.map(([, shape]) => shape)).size, 8);
    assert.ok(await panel.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});
