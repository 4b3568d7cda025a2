import assert from 'node:assert/strict';
import type { PlayNews } from '../../src/messages/play-panel';
import type { Question } from '../../src/match/human';
import { playByHand } from '../support/questions';
import { type Panel, usePanels } from './support/panel';

function tell(panel: Panel, question: Question, more: Partial<PlayNews> = {}) {
  return panel.send({ type: 'play', match: 'one', question, waiting: false, ...more });
}

async function movesOf(panel: Panel) {
  const posted = (await panel.posted()) as { type: string; turn: number; line: string }[];
  return posted.filter(({ type }) => type === 'move').map(({ turn, line }) => `${turn} ${line}`);
}

/** The human reloads twice, and shoots the copycat on turn 3. */
function shortDuel(name = 'Cat') {
  const keys = ['r', 'r', 's'];
  return playByHand(['human', `builtin:copycat ${name}`], ({ choices, soFar }) =>
    choices.find(({ key }) => key === keys[soFar.turns.length - 1]),
  );
}

describe('a match by hand in the panel', () => {
  const open = usePanels();

  it('takes a move by button or by key, for the turn in view', async () => {
    const { questions } = await shortDuel();
    const panel = await open();
    await tell(panel, questions[0]);
    assert.match(await panel.part('caption').innerText(), /^Shoot your opponent/);
    await panel.button('Reload +1 bullet').click();
    await tell(panel, questions[1]);
    assert.equal(await panel.part('prompt').innerText(), 'Turn 2: your move');
    for (const key of ['x', 'Control+d', 'Shift+S']) await panel.page.keyboard.press(key);
    // A key that is held down moves once.
    await panel.page.keyboard.down('d');
    await panel.page.keyboard.down('d');
    // The focus is still on the button that was clicked.
    await panel.page.keyboard.press('Enter');
    await panel.button('Give Up').click();
    assert.deepEqual(await movesOf(panel), ['1 reload', '2 shoot', '2 dodge', '2 reload', '2 null']);
  });

  it('takes no move while it waits, or once it is halted', async () => {
    const { questions } = await shortDuel();
    const panel = await open();
    for (const more of [{ waiting: true }, { halted: 'The engine stopped.' }]) {
      await tell(panel, questions[0], more);
      await panel.page.keyboard.press('s');
      await panel.button('Dodge 0 so far').click({ force: true });
    }
    assert.equal(await panel.part('prompt').innerText(), 'The engine stopped.');
    await panel.button('Run Again').click();
    assert.deepEqual(await panel.posted(), [{ type: 'ready' }, { type: 'action', action: 'rerun' }]);
  });

  it('plays a turn out once, then rests, also after being hidden', async () => {
    const { questions } = await shortDuel();
    const panel = await open();
    await tell(panel, questions[1]);
    await panel.run(400);
    const early = await panel.drawing();
    await panel.run(3000);
    const [rested, asked] = [await panel.drawing(), await panel.framesAsked()];
    assert.notEqual(rested, early);
    assert.equal(await panel.part('banner').count(), 0);
    await tell(panel, questions[1], { waiting: true });
    await panel.run(400);
    assert.deepEqual([await panel.drawing(), await panel.framesAsked()], [rested, asked]);

    await panel.page.reload();
    await tell(panel, questions[1]);
    await panel.run(400);
    assert.equal(await panel.framesAsked(), 0);
    assert.match((await panel.part('plate-0').textContent())!, /2 bullets/);
  });

  it('does not move under reduced motion', async () => {
    const { questions } = await shortDuel();
    const panel = await open({ reducedMotion: 'reduce' });
    await tell(panel, questions[1]);
    assert.match((await panel.part('plate-0').textContent())!, /2 bullets/);
    assert.equal(await panel.framesAsked(), 0);
  });

  it("keeps the story, newest first, with a bot's name as text", async () => {
    const { questions } = await shortDuel('<b>Cat</b>');
    const panel = await open();
    await tell(panel, questions[2]);
    assert.deepEqual(await panel.page.getByRole('listitem').allInnerTexts(), [
      'Human reloads (3 bullets left). <b>Cat</b> reloads (2 bullets left).',
      'Human reloads (2 bullets left). <b>Cat</b> dodges (1 bullet left).',
    ]);
  });

  it('becomes a replay that plays from its last turn, and takes no more moves', async () => {
    const { questions, replay } = await shortDuel();
    const panel = await open();
    await tell(panel, questions[2]);
    await panel.send({ type: 'replay', id: 'done', replay, actions: [], opensAt: 3 });
    assert.deepEqual([await panel.turn(), await panel.playing()], [3, true]);
    await panel.run(4000);
    assert.equal(await panel.part('outcome').innerText(), 'Human wins: Cat was shot.');
    assert.match(await panel.part('seat-0').innerText(), /no clock/);
    await panel.page.keyboard.press('s');
    assert.deepEqual(await movesOf(panel), []);
  });

  it("offers Potato's spending only when it can be paid, and rolls on Space when it cannot", async () => {
    const { questions } = await playByHand(['human'], ({ choices }) => choices[0], {
      game: 'potato',
      seed: 2n,
    });
    const rich = questions.find(({ choices }) => choices.length > 1)!;
    const panel = await open();
    const buttons = panel.page.getByRole('group', { name: 'Your move' }).getByRole('button');
    await tell(panel, questions[0]);
    assert.equal(await buttons.count(), 1);
    for (const key of ['1', 'Space']) await panel.page.keyboard.press(key);
    await tell(panel, rich);
    assert.match(await buttons.nth(1).innerText(), /^1\s+Send off 1 orc\s+pay \d/);
    for (const key of ['Space', '1']) await panel.page.keyboard.press(key);
    assert.deepEqual(await movesOf(panel), ['1 0', `${rich.soFar.turns.length} 1`]);
  });
});
