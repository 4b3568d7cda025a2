import assert from 'node:assert/strict';
import { LATE, playDuel } from './support/duels';
import { type Panel, usePanels } from './support/panel';

/** Bob stands on turn 2 and gets away with it; Ann dodges an empty gun on turn 3; Bob is unlucky on turn 4. */
const flawed = () =>
  playDuel(['Ann', 'shoot', 'reload', 'dodge', 'shoot'], ['Bob', 'shoot', 'nap', 'reload', 'reload']);

/** Counts timers, and makes each look at the time take a millisecond, as on a slow machine. */
const SLOW_MACHINE = `{
  let now = 0;
  performance.now = () => now++;
  window.timers = [];
  window.setTimeout = (callback) => timers.push(callback);
}`;

const side = (panel: Panel, name: string) => panel.page.getByRole('group', { name: `Analysis for ${name}` });
const words = async (panel: Panel, name: string) =>
  (await side(panel, name).innerText()).replace(/\s+/g, ' ');

describe("the duel's analysis", () => {
  const open = usePanels();
  async function analysed(replay = flawed(), options = {}) {
    const panel = await open({ realClock: true, reducedMotion: 'reduce', ...options });
    await panel.show(await replay);
    await panel.part('chance-0').waitFor();
    return panel;
  }

  it('shows the match at once, obeys between slices of solving, and then leaves no work', async () => {
    const panel = await open();
    await panel.page.evaluate(SLOW_MACHINE);
    await panel.show(await flawed());
    assert.equal(await panel.part('fighter-0').count(), 1);
    assert.match(await panel.part('odds').innerText(), /Solving/);
    const controls = await panel.button('Next turn').boundingBox();

    let slices = 0;
    while (await panel.page.evaluate('timers.splice(0).map((callback) => callback()).length')) {
      await panel.seek(++slices % 5);
      assert.equal(await panel.turn(), slices % 5);
      assert.ok(slices < 100, 'timers never stop');
    }
    assert.ok(slices > 10, `${slices} slices`);
    assert.equal(await panel.part('highlight').count(), 2);
    assert.deepEqual(await panel.button('Next turn').boundingBox(), controls);

    await panel.show(await flawed(), 'second');
    await panel.seek(0);
    const asked = await panel.framesAsked();
    await panel.run(2000);
    assert.equal(await panel.part('chance-0').textContent(), '50%');
    assert.deepEqual([await panel.framesAsked(), await panel.page.evaluate('timers.length')], [asked, 0]);
  });

  it("gives each side's chance, and the best mix beside the move played", async () => {
    const panel = await analysed();
    assert.equal(await words(panel, 'Ann'), '50% to win shoot 11% dodge 64% reload 25%');
    await panel.seek(2);
    assert.deepEqual(
      [await panel.part('chance-0').innerText(), await panel.part('chance-1').innerText()],
      ['70%', '30%'],
    );
    await panel.seek(3);
    assert.match(await words(panel, 'Ann'), /gave away 8% shoot 27% dodge 0% reload 73%$/);
    assert.equal(await side(panel, 'Ann').locator('[aria-current=true]').innerText(), 'dodge 0%');
    await panel.seek(4);
    assert.match(await words(panel, 'Bob'), /^0% to win gave nothing away/);
  });

  it('marks the moves that gave chance away, and not the one that lost by bad luck', async () => {
    const panel = await analysed();
    const marks = await panel.part('highlight').all();
    const labels = await Promise.all(marks.map((mark) => mark.getAttribute('title')));
    assert.equal(labels.length, 2);
    assert.equal(labels[0], 'Turn 3: Ann gave away 8% by dodging. Best: shoot 27%, reload 73%');
    assert.match(labels[1]!, /^Turn 2: Bob gave away \d+% by standing still\. Best: reload 100%$/);
    await marks[0]!.click();
    assert.equal(await panel.turn(), 3);
  });

  it('plots a point for each turn, and seeks on a click', async () => {
    const panel = await analysed();
    const plot = panel.page.getByRole('img', { name: 'Chance to win' });
    assert.match(
      (await plot.locator('polyline').getAttribute('points'))!,
      /^0,50.0 1,50.0 2,30.1 3,\S+ 4,0.0/,
    );
    await plot.click();
    assert.equal(await panel.turn(), 2);
  });

  it('gives a forfeit to the other side, at the start-up too', async () => {
    for (const right of [['Bob', LATE], ['']]) {
      const panel = await analysed(playDuel(['Ann', 'nap'], right));
      await panel.seek(1);
      assert.match(await words(panel, 'Ann'), /^100% to win shoot/);
      assert.equal(await panel.part('highlight').count(), 0);
    }
  });

  it('fits a panel of 600 by 750 with no scrolling', async () => {
    const panel = await analysed(flawed(), { viewport: { width: 600, height: 750 } });
    const size = '[document.documentElement.scrollWidth, document.documentElement.scrollHeight]';
    assert.deepEqual(await panel.page.evaluate(size), [600, 750]);
  });
});
