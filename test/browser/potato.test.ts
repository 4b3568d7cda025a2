import assert from 'node:assert/strict';
import { potato } from '../../src/games/potato/game';
import { eventOf } from '../../src/games/potato/rules';
import { record, scripted } from '../support/scripted';
import { usePanels } from './support/panel';

describe('the Potato scene', () => {
  const open = usePanels();

  it('shows the dice, event, spending and scores of every round', async () => {
    const replay = await record(potato, [scripted(['1'])], 2n);
    const frames = replay.turns.map(({ frame }) => potato.frameSchema.parse(frame));
    const panel = await open();
    await panel.show(replay);
    for (const [turn, { dice, destiny, potatoes, orcs, cost, removed }] of frames.entries()) {
      await panel.seek(turn);
      await panel.run(20);
      const shown = (await panel.page.evaluate(`({
        dice: [...document.querySelectorAll('[data-testid=die]')].map((die) => die.querySelectorAll('.pip').length),
        texts: ['destiny', 'potatoes', 'orcs', 'cost', 'spending', 'event'].map((id) => document.querySelector('[data-testid=' + id + ']').textContent),
      })`)) as { dice: number[]; texts: string[] };
      assert.deepEqual(shown.dice, dice);
      assert.deepEqual(
        shown.texts.slice(0, 4).map((text) => parseInt(text)),
        [destiny, potatoes, orcs, cost],
      );
      assert.match(shown.texts[4], removed ? /^Paid \d+ potato(es)? to send off 1 orc/ : /^Nothing spent/);
      assert.ok(shown.texts[5].includes(eventOf(dice)?.text ?? 'A quiet morning'));
    }
    const spends = frames.filter(({ removed }) => removed > 0).length;
    assert.ok(spends > 0);
    assert.equal(await panel.part('highlight').count(), spends);
    assert.equal(await panel.part('ending').getAttribute('class'), replay.outcome.reason);
  });

  it('shows a game that the bot did not finish, with no ending', async () => {
    const panel = await open();
    await panel.show(await record(potato, [scripted(['0', { silence: 'late' }])]));
    await panel.run(8000);
    assert.match(await panel.part('outcome').innerText(), /^Unfinished/);
    assert.match((await panel.part('event').textContent())!, /no answer/);
    assert.equal(await panel.part('ending').count(), 0);
  });
});
