import assert from 'node:assert/strict';
import fc from 'fast-check';
import { duel } from '../../../src/games/duel/game';
import { ACTIONS } from '../../../src/games/duel/rules';
import { verifyReplay } from '../../../src/match/verify';
import { tellOutcome } from '../../../src/replay/story';
import { record, repliesOf, scripted } from '../../support/scripted';

const LATE = { silence: 'late' } as const;
const GONE = { silence: 'gone' } as const;
const fight = (a, b, seed = 1n) => record(duel, [scripted(['Ann', ...a]), scripted(['Bob', ...b])], seed);

describe('the duel', () => {
  const how = {
    shoot: { line: 'shoot', bullets: 2, after: 1, open: false },
    shoot_no_bullet: { line: 'shoot', bullets: 0, after: 0, open: true },
    dodge: { line: 'dodge', bullets: 2, after: 2, open: false },
    reload: { line: 'reload', bullets: 2, after: 3, open: true },
    stand: { line: 'dance', bullets: 2, after: 2, open: true },
  };
  for (const pair of ACTIONS.flatMap((a) => ACTIONS.map((b) => [a, b]))) {
    it(`plays ${pair.join(' against ')}`, () => {
      const state = duel.setup(1n, {});
      state.fighters = pair.map((action) => ({ ...state.fighters[0], bullets: how[action].bullets }));
      duel.play(state, repliesOf(...pair.map((action) => how[action].line)));
      const shot = pair.map((action, seat) => how[action].open && pair[1 - seat] === 'shoot');
      for (const [seat, action] of pair.entries()) {
        const fate = shot[seat] ? 'shot' : 'standing';
        assert.deepEqual(state.fighters[seat], {
          action,
          bullets: how[action].after,
          dodges: +(action === 'dodge'),
          fate,
        });
        assert.equal(duel.ask(state)[1 - seat].input, `${action}\n`);
      }
      assert.equal(duel.outcome(state)?.winner, shot.includes(true) ? shot.indexOf(false) : undefined);
    });
  }

  for (const [name, a, b, winner, reason, turns, ending] of [
    ['a shot', ['reload'], ['shoot'], 1, 'shot', 1, /^Bob wins: Ann was shot/],
    [
      'a late bot, whatever the other did',
      ['dodge', 'nonsense'],
      ['dodge', LATE],
      0,
      'forfeit',
      2,
      /Bob forfeited/,
    ],
    ['100 turns', ['dodge'], ['dodge', 'reload'], 1, 'fewer-dodges', 100, /1 to 100/],
    ['two late bots', ['reload', LATE], ['dodge', LATE], 0, 'fewer-dodges', 2, /both forfeited/],
    ['a bot that has gone only when it is shot', [GONE], ['dodge', 'dodge', 'shoot'], 1, 'shot', 3, /shot/],
  ]) {
    it(`ends on ${name}`, async () => {
      const replay = await fight(a, b);
      assert.deepEqual(replay.outcome, { winner, reason, scores: winner ? [0, 1] : [1, 0] });
      assert.equal(replay.turns.length - 1, turns);
      assert.match(tellOutcome(replay), ending);
    });
  }

  it('tosses a fair coin, drawn from the seed', async () => {
    const toss = async (seed) => (await fight([LATE], [LATE], BigInt(seed))).outcome;
    const outcomes = await Promise.all(Array.from({ length: 400 }, (_, seed) => toss(seed)));
    assert.ok(outcomes.every(({ reason }) => reason === 'coin'));
    assert.ok(Math.abs(outcomes.filter(({ winner }) => winner).length - 200) < 40);
    for (let seed = 0; seed < 20; seed++) assert.deepEqual(await toss(seed), outcomes[seed]);
  });

  it('notes wasted moves', async () => {
    const full = await fight(['reload'], ['dodge']);
    assert.deepEqual([full.violations[0].code, full.violations[0].turn], ['full-gun', 6]);
    assert.equal(full.turns.at(-1).frame.fighters[0].bullets, 6);
    const [{ code, turn, severity }] = (await fight(['shoot'], ['dodge'])).violations;
    assert.deepEqual([code, turn, severity], ['empty-gun', 2, 'info']);
  });

  for (const [line, word, advice] of [
    ['shot', 'shot', /^Turn 1: "shot" is not a command, so the bot stood still\. Did you mean "shoot"\?$/],
    ['  Dodge ', 'Dodge', /Letter case matters/],
    ['stand', 'stand', /only shoot, dodge and reload can be printed/],
    ['Their move? dodge', 'Their move?', /prompt of input/],
    ['bullets = 3', 'bullets = 3', /debug text/],
    ['', undefined, /empty line/],
  ]) {
    it(`explains the line "${line}"`, async () => {
      const [{ code, message, output, span }] = (await fight([line], ['shoot'])).violations;
      assert.deepEqual(
        [code, output, span && line.slice(span.start, span.end)],
        ['invalid-command', line, word],
      );
      assert.match(message, advice);
    });
  }

  it('is the same from either seat, keeps count of bullets, and replays exactly', async () => {
    const line = fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom('dodge', 'dodge', 'shoot', 'reload') },
      fc.string(),
    );
    const script = fc.array(line, { minLength: 1, maxLength: 40 });
    const property = fc.asyncProperty(script, script, async (a, b) => {
      const [replay, mirror] = [await fight(a, b), await fight(b, a)];
      assert.deepEqual(
        replay.turns.map(({ frame }) => frame.fighters.toReversed()),
        mirror.turns.map(({ frame }) => frame.fighters),
      );
      if (replay.outcome.reason !== 'coin') assert.equal(replay.outcome.winner, 1 - mirror.outcome.winner);
      for (const { frame } of replay.turns) duel.frameSchema.parse(frame);
      assert.equal(await verifyReplay(replay), undefined);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
