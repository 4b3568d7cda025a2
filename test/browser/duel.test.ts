import assert from 'node:assert/strict';
import { LATE, playDuel, sampleDuel, type Script } from './support/duels';
import { usePanels } from './support/panel';

const ENDINGS: [left: Script, right: Script, banner: RegExp][] = [
  [['A', 'reload'], ['B', 'shoot'], /^B wins.*shot$/],
  [['A', 'shoot'], ['B', LATE], /^A wins.*forfeit$/],
  [[''], ['B'], /^B wins.*forfeit$/],
  [['A', 'dodge'], ['B', 'dodge'], /wins.*coin$/],
  [['A', 'reload'], ['B', 'dodge'], /^A wins.*fewer dodges, 0 to 100$/],
];

describe("the duel's scene", () => {
  const open = usePanels();

  it('gives each action its own word and pose, and shows the bullets left', async () => {
    const panel = await open();
    await panel.show(await sampleDuel());
    const stills = [
      [1, 0, 'SHOOT', 0],
      [2, 0, 'EMPTY GUN', 0],
      [3, 0, 'RELOAD', 1],
      [3, 1, 'STAND', 1],
      [4, 1, 'DODGE', 1],
    ] as const;
    const poses = new Set<string>();
    for (const [turn, seat, word, bullets] of stills) {
      await panel.seek(turn);
      const side = panel.part('scene').locator(`.side-${seat}`);
      assert.equal(await side.getByText(word, { exact: true }).count(), 1, word);
      assert.equal(await side.getByTestId('bullet').count(), bullets, word);
      poses.add(await panel.part(`fighter-${seat}`).innerHTML());
    }
    assert.equal(poses.size, stills.length);
  });

  it('draws a turn the same, however it was reached', async () => {
    const panel = await open();
    await panel.show(await sampleDuel());
    await panel.page.getByLabel('Speed').selectOption('8');
    await panel.run(1400);
    const played = await panel.drawing();
    await panel.seek(2);
    await panel.seek(6);
    assert.equal(await panel.drawing(), played);
  });

  for (const [left, right, banner] of ENDINGS) {
    it(`plays the ending ${banner.source}`, async () => {
      const panel = await open();
      const replay = await playDuel(left, right);
      await panel.show(replay);
      await panel.seek(replay.turns.length - 2);
      await panel.button('Play').click();
      assert.equal(await panel.part('banner').count(), 0);
      await panel.page.getByLabel('Speed').selectOption('8');
      await panel.run(500);
      assert.match((await panel.part('banner').textContent())!, banner);
    });
  }
});
