import assert from 'node:assert/strict';
import fc from 'fast-check';
import { resolveSettings } from '../../../src/core/settings';
import { separate } from '../../../src/games/clash/collisions';
import { clash } from '../../../src/games/clash/game';
import { readReport } from '../../../src/games/clash/report';
import { Survey } from '../../../src/games/clash/survey';
import { sized } from '../../support/length';
import { repliesOf } from '../../support/scripted';
import {
  anySeed,
  anySettings,
  anyStrategy,
  builtin,
  place,
  playOut,
  RULE_SETS,
  say,
  start,
  STRATEGIES,
} from './support';

const NAMES = ['Ann', 'Bob'];

/** Collisions under codingame rules, the slow way: search every pair afresh after each push. */
function separatePlainly(robots) {
  const rank = ([a, b]) => Math.min(a.id % 7, b.id % 7) * 7 + Math.max(a.id % 7, b.id % 7);
  const pairs = robots
    .flatMap((a, index) => robots.slice(index + 1).map((b) => [a, b]))
    .sort((p, q) => rank(p) - rank(q));
  const gap = ([a, b]) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  for (let pair; (pair = pairs.find((one) => gap(one) < 1.5 - 0.0001));) {
    const [[a, b], distance] = [pair, gap(pair)];
    for (const axis of ['x', 'y']) {
      const push = ((a[axis] - b[axis]) / distance) * ((1.5 - distance) / 2);
      a[axis] = Math.min(39.25, Math.max(0.75, a[axis] + push));
      b[axis] = Math.min(39.25, Math.max(0.75, b[axis] - push));
    }
  }
}

describe("Clash's rules", () => {
  for (const [distance, ...ranges] of [
    [3, 0, 1],
    [8, 1, 2],
    [15, 2, 2],
    [15.25, 3, 3],
  ]) {
    it(`puts ${distance} m at range ${ranges.join(' and ')} in the two rule sets`, () => {
      const seen = RULE_SETS.map((rules) => {
        const state = start({ rules });
        place(state, { 0: [2, 2], 1: [2 + distance, 2] });
        return readReport(clash.ask(state)[0].input).views.get(0)[0].range;
      });
      assert.deepEqual(seen, ranges);
    });
  }

  it('lists targets and ties own team first under statement rules only', () => {
    const told = RULE_SETS.map((rules) => {
      const state = start({ rules });
      place(state, { 7: [2, 20], 8: [2, 22], 0: [2, 18] });
      say(state, '', '13 MOVE 8,1');
      const { robots, views } = readReport(clash.ask(state)[1].input);
      return [robots[6].targets, views.get(7).find(({ id }) => id === 0).distRank];
    });
    assert.deepEqual(told, [
      [[8, 1], 1],
      [[1, 8], 0],
    ]);
  });

  it('starts the aim again on a new target', () => {
    const state = start();
    const aims = [7, 7, 8, 8, 8, 8, 8, 8, 8].map((target) => {
      say(state, `0 ATTACK ${target}`);
      return clash.frame(state).robots[0].aim;
    });
    assert.deepEqual(aims, [1, 2, 1, 2, 3, 4, 5, 6, 1]);
  });

  it('pushes a heap of robots apart as a plain search does', () => {
    const point = fc.tuple(fc.integer({ min: 750, max: 6000 }), fc.integer({ min: 750, max: 6000 }));
    const heap = fc.uniqueArray(point, { minLength: 2, maxLength: 14, selector: ([x]) => x });
    const same = fc.property(heap, (points) => {
      const [ours, plain] = [0, 1].map(() => points.map(([x, y], id) => ({ id, x: x / 997, y: y / 997 })));
      separate(start({ rules: 'codingame' }).match.arena, ours);
      separatePlainly(plain);
      assert.deepEqual(ours, plain);
    });
    fc.assert(same, { seed: 6 });
  });

  it('tells the bots what a survey from nothing would, though it keeps what has not changed', () => {
    fc.assert(
      fc.property(anySeed, anySettings, anyStrategy, anyStrategy, (seed, settings, ...names) => {
        const state = start(settings, seed);
        const { match } = state;
        const brains = names.map((name) => STRATEGIES[name]());
        playOut(state, brains, () =>
          assert.deepEqual(clash.ask(state), clash.ask({ match, survey: new Survey(match) })),
        );
      }),
      { seed: 7, numRuns: sized(5, 100) },
    );
  });

  it('keeps to 40 m under codingame rules', () => {
    assert.match(resolveSettings(clash.settings, [{ rules: 'codingame', mapSize: 30 }]).error, /must be 40/);
    assert.deepEqual(resolveSettings(clash.settings, [{ mapSize: 30 }]).value, {
      league: 1,
      rules: 'statement',
      mapSize: 30,
    });
  });
});

describe('the end of a Clash match', () => {
  const fight =
    (...bots) =>
    (state) =>
      playOut(state, bots.map(builtin));
  const silent =
    (...replies) =>
    (state) =>
      clash.play(state, repliesOf(...replies));
  const oneKill = (state) => {
    place(state, { 0: [8, 26.5] });
    playOut(state, [(input) => (input.includes('\n7 ENEMY') ? '0 ATTACK 7' : ''), () => '']);
  };
  for (const [play, winner, reason, scores, words] of [
    [fight('idle', 'boss1'), 1, 'wipeout', [0, 7], 'Bob wins with 7 robots left: Ann has none.'],
    [oneKill, 0, 'more-robots', [1, 0], 'Ann wins after 300 turns, with 7 robots left to 6.'],
    [fight('idle', 'idle'), null, 'draw', [0, 0], 'A draw: each team has 7 robots left after 300 turns.'],
    [silent('', { silence: 'gone' }), 0, 'forfeit', [0, -1], 'Ann wins: Bob forfeited.'],
    [silent('?', { silence: 'late' }), null, 'draw', [-1, -1], 'A draw: both bots forfeited.'],
  ]) {
    it(words, () => {
      const state = start();
      play(state);
      assert.deepEqual(clash.outcome(state), { winner, reason, scores });
      assert.equal(clash.tellOutcome(clash.outcome(state), clash.frame(state), NAMES), words);
    });
  }
});

describe("Clash's frames", () => {
  it('fit their schema, and account for every point of damage', () => {
    const fit = fc.property(anySeed, anySettings, anyStrategy, anyStrategy, (seed, settings, a, b) => {
      const state = start(settings, seed);
      let before = clash.frameSchema.parse(clash.frame(state));
      playOut(state, [STRATEGIES[a](), STRATEGIES[b]()], () => {
        const after = clash.frame(state);
        assert.deepEqual(clash.frameSchema.parse(JSON.parse(JSON.stringify(after))), after);
        const survivors = before.robots.filter(({ destroyed }) => !destroyed);
        assert.equal(after.robots.length, survivors.length);
        for (const [index, { id, health, shield, destroyed }] of after.robots.entries()) {
          const hits = after.bullets.filter(({ target, fate }) => target === id && fate === 'lands').length;
          const lost = survivors[index].health + survivors[index].shield - health - shield;
          if (destroyed) assert.ok(hits > 0 && health === 0);
          else assert.equal(Math.max(0, lost), hits * 300);
        }
        before = after;
      });
    });
    fc.assert(fit, { seed: 7, numRuns: 20 });
  });

  it('show misses flying on from turn to turn', () => {
    const state = start();
    const flights = Array.from({ length: 9 }, () => {
      say(state, '0 ATTACK 7');
      return clash.frame(state).bullets;
    });
    assert.deepEqual(
      flights.map(({ length }) => length),
      [0, 0, 0, 0, 3, 6, 6, 6, 3],
    );
    assert.ok(flights.flat().every(({ fate }) => fate === 'misses'));
    assert.deepEqual(flights[4][0].from, [8, 11.5]);
    assert.deepEqual(flights[5][0].from, flights[4][0].to);
  });

  it('tell a turn, and single out kills and forfeits', () => {
    const state = start();
    place(state, { 0: [8, 26.5] });
    let frame = clash.frame(state);
    while (!clash.isNotable(frame, frame)) {
      say(state, '0 ATTACK 7;1 ATTACK 9;2 FLEE 7', '13 MOVE 6');
      frame = clash.frame(state);
    }
    assert.equal(
      clash.tellTurn(frame, frame, NAMES),
      'Ann: two attack robots 7 and 9, one flees, four idle. Bob: one moves, six idle. Bob loses robot 7, and has six left.',
    );
    say(state, '', 'oops');
    const last = clash.frame(state);
    assert.deepEqual([last.robots.length, last.bullets, last.forfeits], [13, [], [1]]);
    assert.deepEqual(
      [clash.isNotable(frame, last), clash.tellTurn(frame, last, NAMES)],
      [true, 'Bob forfeits.'],
    );
  });
});

describe("reading Clash's input", () => {
  it('gives back every field, and finds where each turn ends', () => {
    const state = start({ league: 3, mapSize: 25 });
    const check = () => {
      const input = clash.ask(state)[1].input;
      const { size, robots, views } = readReport(input);
      const lineOf = ({ id, ally, ...rest }) =>
        [id, ally ? 'ALLY' : 'ENEMY', ...Object.values(rest)].join(' ');
      const viewLines = [...views].flatMap(([id, view]) => [`${id} ON_AIR 0 1 0 0 0`, ...view.map(lineOf)]);
      const lines = [
        ...(size ? [7, size] : []),
        views.size,
        robots.length,
        ...robots.map(lineOf),
        ...viewLines,
      ].map(String);
      assert.equal(`${lines.join('\n')}\n`, input);

      const [stream, cut] = [[...lines, 'next'], lines.slice(0, -1)];
      assert.equal(
        clash.readInput(state.match.turn + 1, () => stream.shift()),
        input,
      );
      assert.equal(
        clash.readInput(state.match.turn + 1, () => cut.shift()),
        undefined,
      );
    };
    check();
    playOut(state, [builtin('boss1'), builtin('boss2')], check);
  });

  it('survives any text', () => {
    const unit = fc.constantFrom('1', ' ', '\n', ',', '-', 'ALLY ', 'ON_AIR ', 'MOVE ', 'x');
    const survives = fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      assert.ok(readReport(text).robots.length <= text.split('\n').length);
    });
    fc.assert(survives, { seed: 8, numRuns: 1000 });
  });
});

describe('recognising a Clash bot', () => {
  for (const [source, sure] of [
    ['print("0 ATTACK 7")', true],
    ['print(f"{me} ATTACK {enemy}")', true],
    ['print(me, "ATTACK", enemy)', true],
    ['out += id + " ATTACK " + target + ";";', true],
    ['printf("%d ATTACK %d;", a, b);', true],
    ['echo "$me ATTACK $it"', true],
    ['if (type === "ON_AIR") me = id;', true],
    ['ally_bot_alive = int(input())', true],
    ['int allyBotAlive = in.nextInt();', true],
    ['enum Action { ATTACK, MOVE, FLEE, IDLE }', true],
    ['ATTACK = 3', false],
    ['state = IDLE if stopped else MOVE', false],
    ['print("shoot" if attack else "dodge")', false],
  ]) {
    it(`${sure ? 'is sure of' : 'doubts'} ${source}`, () =>
      assert.equal(clash.recognise(source) >= 0.6, sure));
  }
});
