import assert from 'node:assert/strict';
import type { Replay } from '../../src/replay/replay';
import { sampleDuel } from './support/duels';
import { usePanels } from './support/panel';

describe('playback in the replay panel', () => {
  const open = usePanels();
  let replay: Replay;
  before(async () => (replay = await sampleDuel()));

  async function paused(turn: number) {
    const panel = await open();
    await panel.show(replay);
    await panel.seek(turn);
    return panel;
  }

  it('asks for a replay, plays it, and tells the outcome only at the end', async () => {
    const panel = await open();
    assert.deepEqual(await panel.posted(), [{ type: 'ready' }]);
    await panel.show(replay);
    await panel.run(1500);
    assert.equal(await panel.turn(), 1);
    assert.equal(await panel.part('outcome').count(), 0);
    assert.equal(await panel.page.locator('[aria-live=polite]').count(), 0);
    await panel.page.getByLabel('Speed').selectOption('16');
    await panel.run(700);
    assert.equal(await panel.playing(), false);
    assert.match(await panel.page.locator('[aria-live=polite]').innerText(), /Calamity wins: Doc was shot/);
    await panel.button('Play').click();
    assert.deepEqual([await panel.turn(), await panel.playing()], [0, true]);
  });

  it('steps and scrubs by mouse', async () => {
    const panel = await paused(0);
    const clicks = [
      ['Previous turn', 0],
      ['Next turn', 1],
      ['Go to end', 6],
      ['Next turn', 6],
      ['Previous turn', 5],
      ['2 violations', 2],
      ['Go to start', 0],
    ] as const;
    for (const [name, turn] of clicks) {
      await panel.button(name).click();
      assert.equal(await panel.turn(), turn, name);
    }
    await panel.page.getByRole('slider').click();
    assert.equal(await panel.turn(), 3);
  });

  it('obeys each key once, wherever the focus is', async () => {
    const panel = await paused(0);
    const { keyboard } = panel.page;
    const presses = [
      ['ArrowRight', 1],
      ['n', 2],
      ['n', 3],
      ['End', 6],
      ['ArrowLeft', 5],
      ['p', 3],
      ['Control+n', 3],
      ['Shift+ArrowRight', 6],
      ['Home', 0],
    ] as const;
    for (const focus of [panel.page.locator('body'), panel.page.getByRole('slider'), panel.button('Play')]) {
      await focus.focus();
      for (const [key, turn] of presses) {
        await keyboard.press(key);
        assert.equal(await panel.turn(), turn, key);
      }
      for (const playing of [true, false]) {
        await keyboard.press('Space');
        assert.equal(await panel.playing(), playing);
      }
      await keyboard.press('Home');
    }
    for (const [key, speed] of [
      ['+', '2'],
      ['-', '1'],
      ['-', '0.5'],
      ['-', '0.25'],
      ['-', '0.25'],
    ]) {
      await keyboard.press(key);
      assert.equal(await panel.speed(), speed);
    }
  });

  it('keeps its place for the same match, and only its speed for another', async () => {
    const panel = await paused(3);
    const place = async () => [await panel.turn(), await panel.speed(), await panel.playing()];
    const reopen = () => panel.page.reload().then(() => panel.show(replay));
    await panel.page.keyboard.press('+');
    await reopen();
    assert.deepEqual(await place(), [3, '2', false]);
    await panel.button('Play').click();
    await reopen();
    assert.deepEqual(await place(), [4, '2', true]);
    await panel.show(replay, 'second');
    assert.deepEqual(await place(), [0, '2', true]);
  });

  it('starts afresh from a stored state that it does not understand', async () => {
    const panel = await open();
    await panel.page.evaluate(`name = '{"id":"first","turn":"three"}'`);
    await panel.show(replay);
    assert.deepEqual([await panel.turn(), await panel.playing()], [0, true]);
  });

  it('asks for no frames when paused, finished or replaced by a notice', async () => {
    const panel = await paused(0);
    const framesIn = async (ms: number) => {
      const before = await panel.framesAsked();
      await panel.run(ms);
      return (await panel.framesAsked()) - before;
    };
    const stops = [
      () => panel.button('Pause').click(),
      () =>
        panel.page
          .getByLabel('Speed')
          .selectOption('16')
          .then(() => panel.run(700)),
      () => panel.send({ type: 'failure', message: 'Gone.' }),
    ];
    for (const stop of stops) {
      await panel.button('Play').click();
      assert.ok((await framesIn(100)) > 0);
      await stop();
      assert.equal(await framesIn(1000), 0);
      assert.equal(await panel.page.evaluate('document.getAnimations().length'), 0);
    }
  });

  it('moves the scene within a turn', async () => {
    const panel = await paused(0);
    await panel.button('Play').click();
    const start = await panel.drawing();
    await panel.run(600);
    assert.equal(await panel.turn(), 1);
    assert.notEqual(await panel.drawing(), start);
  });

  it('under reduced motion, waits to be played and changes turn without moving', async () => {
    const panel = await open({ reducedMotion: 'reduce' });
    await panel.show(replay);
    assert.equal(await panel.playing(), false);
    await panel.button('Play').click();
    const start = await panel.drawing();
    await panel.run(600);
    assert.equal(await panel.drawing(), start);
    await panel.run(700);
    assert.equal(await panel.turn(), 2);
  });
});
