import assert from 'node:assert/strict';
import fc from 'fast-check';
import { repliesOf } from '../../support/scripted';
import { Random } from '../../../src/core/random';
import { BUILTIN_GAMES } from '../../../src/games';
import { verifyReplay } from '../../../src/match/verify';
import { playByHand } from '../../support/questions';
import { lines, workspace } from '../../support/workspace';

describe('a human in a seat', () => {
  for (const game of BUILTIN_GAMES.filter(({ byHand }) => byHand)) {
    it(`is offered only moves that ${game.title} accepts, each on a key of its own`, () =>
      fc.assert(
        fc.asyncProperty(fc.bigInt(0n, 2n ** 40n), async (seed) => {
          const random = new Random(seed);
          const { questions, replay } = await playByHand(['human'], ({ choices }) => random.pick(choices), {
            game: game.id,
            seed,
          });
          for (const { choices } of questions) {
            assert.match(choices.map(({ key }) => key).join(' '), /^[a-pr-z\d]( [a-pr-z\d])*$/);
            assert.equal(new Set(choices.map(({ key }) => key)).size, choices.length);
          }
          const state = game.setup(seed, {});
          const faults = replay.turns
            .slice(1)
            .flatMap(({ seats }) => game.play(state, repliesOf(...seats.map(({ output }) => output!))));
          assert.deepEqual(
            faults.filter(({ code }) => code.startsWith('invalid')),
            [],
          );
          assert.equal(await verifyReplay(replay), undefined);
        }),
        { seed: 1, numRuns: 30 },
      ));
  }

  it('loses by giving up, even to a bot that has hung or crashed', async () => {
    const cwd = workspace({ 'hung.js': "print('Hung'); for (;;) readline();", 'gone.js': "print('Gone')" });
    for (const [seed, bots] of [1n, 2n, 3n].flatMap((seed) => [
      [seed, ['human', 'hung.js']],
      [seed, ['gone.js', 'human']],
    ])) {
      const { replay } = await playByHand(bots, () => undefined, {
        cwd,
        seed,
        game: 'duel',
        limits: { turnMs: 50 },
      });
      const winner = 1 - bots.indexOf('human');
      assert.deepEqual(replay.outcome, { winner, reason: 'forfeit', scores: [1 - winner, winner] });
      assert.equal(await verifyReplay(replay), undefined);
    }
  });

  it('sees nothing that the bot printed or logged but its name, from either seat', async () => {
    const cwd = workspace({
      'loud.js': lines(
        "console.error('my plan');",
        "print('Loud\\nreload\\nshoot');",
        'while (readline() !== null);',
      ),
    });
    for (const bots of [
      ['human', 'loud.js'],
      ['loud.js', 'human'],
    ]) {
      const { questions, replay } = await playByHand(bots, ({ choices }) => choices[2], { cwd });
      const seat = bots.indexOf('human');
      assert.match(JSON.stringify(replay), /my plan/);
      assert.equal(replay.outcome.winner, 1 - seat);
      assert.deepEqual(
        questions.map((question) => question.seat),
        [seat, seat],
      );
      assert.equal(questions[0].soFar.bots[1 - seat].name, 'Loud');
      assert.doesNotMatch(JSON.stringify(questions[0].soFar), /my plan|reload/);
      assert.doesNotMatch(JSON.stringify(questions[1].soFar), /my plan|shoot/);
    }
  });
});
