import assert from 'node:assert/strict';
import type { ClashFrame } from '../../src/games/clash/frame';
import type { Replay } from '../../src/replay/replay';
import { apart } from './support/arena';
import { useArenas } from './support/clash-panel';
import { playRaid, WALK_TURNS } from './support/clashes';

describe("Clash's camera", () => {
  const open = useArenas();
  let raid: Replay<ClashFrame>;
  before(async () => {
    raid = await playRaid();
  });

  it('follows the fight, with no memory of where it was', async () => {
    const { arena, panel } = await open(raid, WALK_TURNS);
    const whole = apart(...(await arena.find(3, 10)));
    await arena.press('Follow fight');
    const [shooter, target] = await arena.find(3, 10);
    assert.ok(apart(shooter, target) > 1.25 * whole);
    assert.ok(
      (await arena.count('seat-0', shooter, 10)) > 0 && (await arena.count('seat-1', target, 10)) > 0,
    );
    await panel.seek(0);
    assert.ok(apart((await arena.find(10))[0], target) > 10);
    await panel.seek(WALK_TURNS);
    assert.deepEqual(await arena.find(3, 10), [shooter, target]);
  });

  it('zooms about the pointer, drags without pinning, and resets', async () => {
    const { arena } = await open(raid, 0);
    const home = await arena.find(2, 3);
    await arena.wheel(home[0], -350);
    const zoomed = await arena.find(2, 3);
    assert.ok(apart(zoomed[0], home[0]) < 2);
    assert.ok(apart(...zoomed) > 1.3 * apart(...home));
    await arena.drag(zoomed[0], { x: 40, y: 30 });
    assert.ok(apart((await arena.find(2))[0], { x: zoomed[0].x + 40, y: zoomed[0].y + 30 }) < 2);
    assert.equal(await arena.pinned.count(), 0);
    await arena.press('Reset view');
    assert.deepEqual(await arena.find(2, 3), home);
  });

  it('does the same by keyboard', async () => {
    const { arena, page } = await open(raid, 0);
    const home = await arena.find(2, 3);
    await page.keyboard.press('e');
    const zoomed = await arena.find(2, 3);
    assert.ok(apart(...zoomed) > 1.3 * apart(...home));
    await page.keyboard.type('wa');
    const [moved] = await arena.find(2);
    assert.ok(moved.x > zoomed[0].x + 20 && moved.y > zoomed[0].y + 20);
    await page.keyboard.type('sd');
    assert.ok(apart((await arena.find(2))[0], zoomed[0]) < 0.1);
    for (const back of ['r', 'qq']) {
      await page.keyboard.type(`ed${back}`);
      assert.ok(apart((await arena.find(2))[0], home[0]) < 0.1, back);
    }
  });

  it('leaves the wheel to the page once the whole arena shows', async () => {
    const { arena, page } = await open(raid, 0);
    await arena.hover({ x: 100, y: 100 });
    await page.mouse.wheel(0, 200);
    await page.waitForFunction('scrollY > 0');
  });
});
