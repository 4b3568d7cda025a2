import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { Random } from '../../../src/core/random';
import { duel } from '../../../src/games/duel/game';
import { type DuelFrame, MOVES } from '../../../src/games/duel/rules';
import { bestMix } from '../../../src/games/duel/solution';
import { functionPlayer } from '../../../src/match/player';
import { assertRefused, CLI, showdown, showdownJson } from '../../support/cli';
import { record } from '../../support/scripted';
import { ROOT } from '../../support/workspace';

const equilibrium = duel.builtins.find(({ name }) => name === 'equilibrium');

/** Runs a script in a process that has solved nothing yet. `left()` is how many steps of the solution remain. */
function inFreshProcess(body: string) {
  const script = `
    const { prepareLineup } = require('./src/arena/lineup');
    const { withSeats } = require('./src/arena/seats');
    const { Random } = require('./src/core/random');
    const { BUILTIN_GAMES } = require('./src/games');
    const bot = BUILTIN_GAMES[0].builtins.find(({ name }) => name === 'equilibrium');
    const left = () => [...bot.prepare()].length;
    const refs = Array(2).fill({ words: ['builtin:equilibrium'], cwd: '.' });
    (async () => { ${body} })().then((result) => console.log(JSON.stringify(result)));`;
  const args = ['--require', 'tsx/cjs', '--eval', script];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  assert.equal(stderr, '');
  return JSON.parse(stdout);
}

describe('builtin:equilibrium', () => {
  it("plays the referee's position, known from the protocol's text alone", async () => {
    const heard = new Set();
    for (let seed = 0n; seed < 200n; seed++) {
      const [own, twin, other] = [new Random(seed), new Random(seed), new Random(-seed)];
      const erratic = functionPlayer(() => other.pick(['dodge', 'dodge', 'dodge', 'shoot', 'reload', 'nap']));
      const { turns } = await record(duel, [functionPlayer(equilibrium.create([], own).value), erratic]);
      for (const [turn, { frame }] of turns.slice(0, -1).entries()) {
        const [me, them] = (frame as DuelFrame).fighters;
        const mix = bestMix({ turn, own: me.bullets, theirs: them.bullets, dodges: me.dodges - them.dodges });
        let lot = twin.nextDouble();
        assert.equal(
          turns[turn + 1].seats[0].output,
          MOVES.find((move) => (lot -= mix[move]) < 0),
        );
        heard.add(them.action);
      }
    }
    assert.equal(heard.size, 6, 'all five actions, and the silence before the first');
  });

  for (const [title, body, expected] of [
    ['costs nothing to list or create', `bot.create([], new Random(1n)); return left() > 100;`, true],
    [
      'solves before it gives its name',
      `return [bot.create([], new Random(1n)).value(''), left()];`,
      ['Equilibrium', 0],
    ],
    ['is solved once its bots are prepared', `await prepareLineup(refs, { tools: {} }); return left();`, 0],
    [
      'is solved before any bot starts, if they were prepared in another process',
      `const bots = [{ ref: refs[0], start: { kind: 'builtin', name: 'equilibrium', args: [] } }];
       return withSeats({ game: BUILTIN_GAMES[0], bots }, 1n, {}, async () => left());`,
      0,
    ],
    [
      'lets a Cancel in while it solves',
      `const controller = new AbortController();
       setImmediate(() => controller.abort());
       const error = await prepareLineup(refs, { tools: {}, signal: controller.signal }).catch((error) => error);
       return [error.name, left() > 90];`,
      ['AbortError', true],
    ],
  ] as const) {
    it(title, () => assert.deepEqual(inFreshProcess(body), expected));
  }

  it('plays the same as a program, and outlasts the last turn and nonsense', () => {
    const match = (...bot) =>
      showdown(['--seed', '4', '--time-scale', '30', ...bot, '-vs-', 'builtin:shuffler']).stdout.match(
        /^.*\bleft\).*$/gm,
      );
    assert.deepEqual(match(process.execPath, CLI, 'example', 'equilibrium'), match('builtin:equilibrium'));
    const { stdout } = showdown('example equilibrium Nash', { input: 'shoot\nwhat\ndodge\n'.repeat(50) });
    assert.match(stdout, /^Nash\n((shoot|dodge|reload)\n){151}$/);
  });
});

describe('showdown solve', () => {
  it('tells the opening by default', () => {
    assert.match(
      showdown('solve').stdout,
      /best play: 50\.00%[^]*shoot +11\.11%[^]*dodge +63\.85%[^]*reload +25\.04%/,
    );
  });

  it('prints a position as JSON', () => {
    const solved = showdownJson('solve --turn 1 --bullets 2,1 --dodges -1 --json');
    assert.deepEqual(
      Object.entries<number>(solved).map(([key, value]) => `${key} ${value.toFixed(4)}`),
      ['win 0.5870', 'shoot 0.1486', 'dodge 0.6270', 'reload 0.2244'],
    );
  });

  for (const [args, message] of [
    ['--turn 100', /from 0 to 99/],
    ['--turn -1', /from 0 to 99/],
    ['--bullets 7,1', /each from 0 to 6/],
    ['--bullets 2', /as in 2,1/],
    ['--dodges 1.5', /whole number from -99 to 99/],
    ['--turn 3 --dodges -4', /4 dodges fewer, after 3 turns: that takes at least 4 turns/],
    ['--turn 1 --bullets 1,0', /at least 2 turns/],
    ['--turn 99 --bullets 6,1 --dodges 99', /would be over first/],
  ] as const) {
    it(`refuses ${args}`, () => assertRefused(showdown(`solve ${args}`), message));
  }
});
