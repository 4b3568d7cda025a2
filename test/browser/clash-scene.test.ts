import assert from 'node:assert/strict';
import type { ClashFrame } from '../../src/games/clash/frame';
import { ASSAULT } from '../../src/games/clash/numbers';
import type { Replay } from '../../src/replay/replay';
import { apart, halfway } from './support/arena';
import { useArenas } from './support/clash-panel';
import { firstTurn, kills, lands, playClash, playRaid, WALK_TURNS } from './support/clashes';

describe("Clash's scene", () => {
  const open = useArenas();
  let raid: Replay<ClashFrame>;
  before(async () => {
    raid = await playRaid();
  });

  it('gives the arena much of the panel, in device pixels, with the controls in view', async () => {
    const { arena, panel } = await open(raid, 0);
    const { width, height } = (await arena.canvas.boundingBox())!;
    assert.ok(Math.min(width, height) > 320);
    assert.equal(Number(await arena.canvas.getAttribute('width')), 2 * width);
    assert.ok((await panel.button('Play').boundingBox())!.y < 720);
  });

  it('draws one team round and the other square', async () => {
    const { arena } = await open(raid, 0, { deviceScaleFactor: 3 });
    const [round, square, next] = await arena.find(0, 7, 1);
    const corner = (0.6 * apart(round, next)) / 4;
    assert.ok((await arena.count('seat-0', round, 9)) > 300);
    assert.equal(await arena.count('seat-0', { x: round.x - corner, y: round.y - corner }, 0.5), 0);
    assert.ok((await arena.count('seat-1', { x: square.x - corner, y: square.y - corner }, 0.5)) > 0);
  });

  it('moves between turns, and draws a turn the same however it was reached', async () => {
    const { arena, panel } = await open(raid, 5);
    const pictures = new Set<string>();
    await panel.button('Play').click();
    for (let step = 0; step < 4; step++) {
      await panel.run(50);
      pictures.add(await arena.picture());
    }
    assert.deepEqual([await panel.turn(), pictures.size], [6, 4]);
    await panel.button('Pause').click();
    const played = await arena.picture();
    await panel.seek(60);
    await panel.seek(6);
    assert.equal(await arena.picture(), played);
  });

  it("asks for no frames while paused, even to show a robot's figures", async () => {
    const { arena, panel } = await open(raid, 5);
    const asked = await panel.framesAsked();
    await arena.hover((await arena.find(3))[0]);
    await panel.run(2000);
    assert.equal(await panel.framesAsked(), asked);
  });

  it("opens the shield's ring, then drains the robot of its colour", async () => {
    const { arena, panel } = await open(raid, 0, { deviceScaleFactor: 3 });
    const [target] = await arena.find(10);
    const gauges = async () => [
      await arena.count('shield', target, 12),
      await arena.count('seat-1', target, 12),
    ];
    const [shield, health] = await gauges();
    assert.ok(shield > 50 && health > 50);
    const hurt = (frame: ClashFrame) => frame.robots[10].health < 2500 && frame.robots[3].aim === 3;
    await panel.seek(firstTurn(raid, hurt));
    const [noShield, lessHealth] = await gauges();
    assert.equal(noShield, 0);
    assert.ok(lessHealth > 0 && lessHealth < 0.8 * health);
  });

  it("gives each robot's button bars as long as its shield and its health", async () => {
    const { panel } = await open(raid, 0);
    const bars = (id: number) =>
      panel
        .button(`Robot ${id}`)
        .locator('i')
        .evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().width));
    const [full] = await bars(10);
    assert.ok(full > 20);
    for (const part of ['shield', 'health'] as const) {
      const turn = firstTurn(raid, ({ robots }) => robots[10][part] < 0.6 * ASSAULT[part]);
      const { shield, health } = raid.turns[turn].frame.robots[10];
      await panel.seek(turn);
      assert.deepEqual(
        [...(await bars(10)), ...(await bars(3))].map((width) => (width / full).toFixed(2)),
        [shield / ASSAULT.shield, health / ASSAULT.health, 1, 1].map((share) => share.toFixed(2)),
      );
    }
  });

  it('reaches a sight out to the target as a robot aims', async () => {
    const { arena, panel } = await open(raid, WALK_TURNS, { follow: true });
    const reached = [];
    for (const aim of [1, 4]) {
      await panel.seek(WALK_TURNS + aim);
      const [shooter, target] = await arena.find(3, 10);
      const spot = halfway(shooter, target);
      const drawn = await arena.picture(spot);
      const idle = structuredClone(raid);
      idle.turns[WALK_TURNS + aim].frame.robots[3].aim = 0;
      await panel.show(idle, `idle ${aim}`);
      await panel.seek(WALK_TURNS + aim);
      reached.push((await arena.picture(spot)) !== drawn);
      await panel.show(raid, `raid ${aim}`);
    }
    assert.deepEqual(reached, [false, true]);
  });

  for (const fate of ['flies', 'misses']) {
    it(`draws a bullet that ${fate}`, async () => {
      const turn = firstTurn(raid, ({ bullets }) => bullets.some((bullet) => bullet.fate === fate));
      const { bullets, robots } = raid.turns[turn].frame;
      const { arena, panel } = await open(raid, turn);
      const [first, second] = await arena.find(0, 1);
      const scale = apart(first, second) / 4;
      const [x, y] = bullets.find((bullet) => bullet.fate === fate)!.to;
      const tip = { x: first.x + (x - robots[0].x) * scale, y: first.y + (y - robots[0].y) * scale };
      const drawn = await arena.picture(tip);
      await panel.seek(WALK_TURNS);
      assert.notEqual(await arena.picture(tip), drawn);
    });
  }

  it('marks a hit when the bullet lands and not before, and tells shield from hull', async () => {
    const { arena, panel } = await open(raid, 0, { follow: true });
    const look = async (turn: number) => {
      await panel.seek(turn);
      const [target] = await arena.find(10);
      return [await arena.count('shield', target, 30), await arena.count('flame', target, 30)];
    };
    const first = firstTurn(raid, lands);
    const [[calm, noFlame], [flared, stillNone]] = [await look(first - 1), await look(first)];
    assert.ok(flared > calm);
    assert.deepEqual([noFlame, stillNone], [0, 0]);
    const [, flame] = await look(firstTurn(raid, (frame) => lands(frame) && frame.robots[10].shield === 0));
    assert.ok(flame > 50);
  });

  it('blows up a destroyed robot, scores it, and clears it away', async () => {
    const turn = firstTurn(raid, kills);
    const { arena, panel } = await open(raid, turn - 1);
    const [target] = await arena.find(10);
    const state = async () => [
      (await arena.count('flame', target, 25)) > 200,
      await panel.part('score-0').innerText(),
    ];
    assert.deepEqual(await state(), [false, '0']);
    await panel.seek(turn);
    assert.deepEqual(await state(), [true, '1']);
    await panel.seek(turn + 1);
    assert.deepEqual(await state(), [false, '1']);
    assert.equal(await arena.count('seat-1', target, 20), 0);
  });

  const ENDINGS = [
    ['boss1', 'idle', /^Ada wins 7 – 0 in kills$/],
    ['idle', 'idle', /^Draw 0 – 0 in kills$/],
    [() => 'WAIT', 'idle', /^Bob wins by forfeit$/],
  ] as const;
  for (const [first, second, banner] of ENDINGS) {
    it(`plays the ending ${banner.source}`, async () => {
      const replay = await playClash(first, second);
      const { arena, panel } = await open(replay, replay.turns.length - 2, { deviceScaleFactor: 1 });
      await panel.button('Play').click();
      assert.equal(await panel.part('banner').count(), 0);
      await panel.run(1300);
      assert.match((await panel.part('banner').textContent())!, banner);
      const { y, height } = await panel.part('banner').boundingBox();
      assert.ok(height > 15 && y + height <= (await arena.canvas.boundingBox()).y);
    });
  }

  it('repaints in each theme, and at a new size, while paused', async () => {
    const { arena, page } = await open(raid, 0, { deviceScaleFactor: 1 });
    const pictures = new Set<string>();
    const contrast = 'vscode-high-contrast';
    for (const theme of ['vscode-dark', 'vscode-light', contrast, `${contrast} ${contrast}-light`]) {
      await page.evaluate(`document.body.className = '${theme}'`);
      assert.ok((await arena.count('floor')) > 100_000, theme);
      pictures.add(await arena.picture());
    }
    assert.equal(pictures.size, 4);
    await page.setViewportSize({ width: 360, height: 600 });
    await page.locator(`canvas[width="${(await arena.canvas.boundingBox())!.width}"]`).waitFor();
    assert.ok((await arena.count('seat-0')) > 0);
  });

  it('marks kills and invalid orders on the timeline', async () => {
    const { panel } = await open(raid, 0);
    const turn = firstTurn(raid, kills);
    assert.equal(await panel.part('highlight').getAttribute('title'), `Turn ${turn}: Ada destroys robot 10`);
    await panel.part('highlight').click();
    assert.equal(await panel.turn(), turn);
    assert.match(
      (await panel.part('mark').getAttribute('title'))!,
      RegExp(`10 was destroyed on turn ${turn}`),
    );
  });

  it('plots strength in line with the timeline, and seeks on a click', async () => {
    const { arena, panel } = await open(raid, 0);
    assert.equal(await arena.plot.getAttribute('aria-label'), 'Strength: Ada 100%, Bob 100%');
    const [plot, mark] = [(await arena.plot.boundingBox())!, (await panel.part('highlight').boundingBox())!];
    await arena.clickPlot((mark.x + mark.width / 2 - plot.x) / plot.width);
    assert.equal(await panel.turn(), firstTurn(raid, kills));
    assert.equal(await arena.plot.getAttribute('aria-label'), 'Strength: Ada 100%, Bob 86%');
    const drops = await arena.plot
      .locator('polyline')
      .evaluateAll((lines: SVGPolylineElement[]) => lines.map((line) => Math.round(line.getBBox().height)));
    assert.deepEqual(drops, [0, 14]);
  });
});
