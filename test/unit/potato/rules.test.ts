import assert from 'node:assert/strict';
import fc from 'fast-check';
import { potato } from '../../../src/games/potato/game';
import { checkSpend } from '../../../src/games/potato/protocol';
import { afterEvent, diceOf, endingOf, eventOf, THROWS } from '../../../src/games/potato/rules';
import { intentOf, type Strategy } from '../../../src/games/potato/strategies';
import { verifyReplay } from '../../../src/match/verify';
import { parseReplay, printReplay } from '../../../src/replay/parse';
import { record, scripted } from '../../support/scripted';

function farm([destiny, potatoes, orcs, cost = 1]: number[]) {
  return { destiny, potatoes, orcs, cost };
}

function roll(scores: number[], dice: number[]) {
  return afterEvent(farm(scores), eventOf(dice)!);
}

describe('Potato events', () => {
  // Destiny, potatoes and orcs after each second die, from 5 of each.
  const tables = [
    { firsts: [1, 2], rows: ['565', '665', '656', '546', '545', '575'] },
    { firsts: [3, 4], rows: ['556', '655', '656', '547', '655', '575'] },
  ];
  for (const { firsts, rows } of tables) {
    for (const [index, row] of rows.entries()) {
      it(`${firsts.join(' or ')}, then ${index + 1}, leaves ${[...row].join(', ')}`, () => {
        for (const first of firsts)
          assert.deepEqual(roll([5, 5, 5], [first, index + 1]), farm([...row].map(Number)));
      });
    }
  }

  it('5 or 6 raises the cost, and no second die is rolled', () => {
    for (const first of [5, 6]) assert.deepEqual(roll([5, 5, 5, 12], [first]), farm([5, 5, 5, 13]));
    const throws = Array.from({ length: THROWS }, (_, thrown) => diceOf(thrown).join(''));
    assert.deepEqual(throws.slice(23), ['46', ...'555555666666']);
    assert.equal(new Set(throws).size, 26);
  });

  it('never takes a potato that is not there', () => {
    for (const dice of [
      [1, 4],
      [1, 5],
      [3, 4],
    ])
      assert.equal(roll([0, 0, 0], dice).potatoes, 0);
  });

  const endings: [string, number[], number[], string | undefined][] = [
    ['nine of each plays on', [9, 9, 9], [5], undefined],
    ['destiny', [9, 9, 9], [3, 2], 'destiny'],
    ['potatoes', [9, 9, 9], [1, 1], 'potatoes'],
    ['potatoes past the limit', [9, 9, 9], [1, 6], 'potatoes'],
    ['orcs past the limit', [9, 9, 9], [3, 4], 'orcs'],
    ['orcs win a tie with destiny in the garden', [9, 9, 9], [1, 3], 'orcs'],
    ['orcs win a tie with destiny at the door', [9, 9, 9], [3, 3], 'orcs'],
    ['destiny and potatoes tie in a multi-win', [9, 9, 9], [1, 2], 'multiwin'],
  ];
  for (const [title, scores, dice, ending] of endings) {
    it(`ending: ${title}`, () => assert.equal(endingOf(roll(scores, dice)), ending));
  }
});

describe('Potato strategies', () => {
  const wanderer: Strategy = { name: 'wanderer' };
  const per = (ratio: number): Strategy => ({ name: 'potato-per', ratio });
  // The last column is the tenths of the time that it removes an orc.
  const rows: [string, Strategy, number[], number][] = [
    ['the Wanderer ignores one orc', wanderer, [0, 5, 1], 0],
    ['the Wanderer needs a d10 below the orcs', wanderer, [0, 5, 4], 3],
    ['the Wanderer always pays when only orcs could win', wanderer, [0, 7, 8], 10],
    ['the Wanderer rolls when potatoes could win too', wanderer, [0, 8, 8], 7],
    ['the Wanderer cannot pay on credit', wanderer, [0, 2, 9, 3], 0],
    ['Potato-Per pays above its ratio', per(1), [0, 7, 3, 2], 10],
    ['Potato-Per keeps on a tie', per(1), [0, 6, 3, 2], 0],
    ['Potato-Per keeps on a tie that binary fractions blur', per(0.6), [0, 9, 5, 3], 0],
    ['Potato-Per needs an orc', per(1), [0, 9, 0], 0],
  ];
  for (const [title, strategy, scores, tenths] of rows) {
    it(title, () => {
      const { orcs, faces } = intentOf(strategy, farm(scores));
      assert.equal(orcs * faces, tenths);
    });
  }
});

describe('Potato protocol', () => {
  const rows: [string, number, RegExp?][] = [
    ['0', 0],
    [' 2\t', 2],
    ['3', 0, /removing 3 orcs costs 6 potatoes and the bot had 5.*could remove 2/],
    ['5', 0, /"5" is more than the 4 orcs/],
    ['9'.repeat(400), 0, /more than the 4 orcs/],
    ['-1', 0, /negative/],
    ['1.0', 0, /no decimal point/],
    ['0x1', 0, /not a count/],
    ['', 0, /empty line/],
    ['How many? 1', 0, /prompt of input/],
  ];
  for (const [line, removed, message] of rows) {
    it(`${JSON.stringify(line.slice(0, 12))} removes ${removed}`, () => {
      const checked = checkSpend(line, farm([0, 5, 4, 2]));
      assert.equal(checked.removed, removed);
      assert.equal(checked.violation?.code, message && 'invalid-spend');
      if (message) assert.match(checked.violation!.message, message);
    });
  }

  it('tells the bot each round, and gives a sound replay, whatever it answers', async () => {
    const answers = fc.array(fc.oneof(fc.constantFrom('0', '1', '2'), fc.string()), {
      minLength: 1,
      size: 'large',
    });
    const property = fc.asyncProperty(
      fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
      answers,
      async (seed, said) => {
        const replay = await record(potato, [scripted(said)], seed);
        const frames = replay.turns.map(({ frame }) => potato.frameSchema.parse(frame));
        for (const [index, { destiny, potatoes, orcs, cost }] of frames.slice(0, -1).entries()) {
          assert.equal(
            replay.turns[index + 1].seats[0].input,
            `${index + 1} ${destiny} ${potatoes} ${orcs} ${cost}\n`,
          );
          const { removed, dice, ...after } = frames[index + 1];
          assert.deepEqual(after, roll([destiny, potatoes - removed * cost, orcs - removed, cost], dice));
        }
        assert.equal(replay.outcome.winner, frames.at(-1)!.orcs >= 10 ? null : 0);
        assert.ok(parseReplay(printReplay(replay), [potato]).ok);
        assert.equal(await verifyReplay(replay), undefined);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
