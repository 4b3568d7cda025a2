// What the engine counts on in every game, built in or not. Add a new game to the list.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import type { Game } from '../../../src/core/game';
import { Random } from '../../../src/core/random';
import { orRefuse } from '../../../src/core/result';
import { deriveSeed } from '../../../src/core/seed';
import { SILENCES } from '../../../src/core/session';
import { resolveSettings } from '../../../src/core/settings';
import { loadGame } from '../../../src/game-hosts/load';
import { BUILTIN_GAMES } from '../../../src/games';
import { functionPlayer, type Player, silent } from '../../../src/match/player';
import { recordMatch } from '../../../src/match/record';
import { playMatch } from '../../../src/match/referee';
import { verifyReplay } from '../../../src/match/verify';
import type { Replay } from '../../../src/replay/replay';
import { tellOutcome, tellTurn } from '../../../src/replay/story';
import { packReplay, unpackReplay } from '../../../src/storage/replay-file';
import { NIM, RELAY, sums } from '../../support/games';
import { sized } from '../../support/length';
import { samplesOf } from '../../support/manual';
import { buildRelay, RELAY_ENTRY } from '../../support/relay';
import { describeWithTool } from '../../support/tools';
import { ROOT, workspace } from '../../support/workspace';

const folder = workspace({
  ...samplesOf('docs/your-game.md'),
  'nim.ts': NIM,
  'referee.py': readFileSync(join(ROOT, 'media/starters/game/python.py')),
  'showdown.json': JSON.stringify({ games: { refereed: { referee: 'referee.py' }, codingame: RELAY_ENTRY } }),
  'relay.js': RELAY,
  'solo.js': sums({ seats: '1' }),
  'chancy.js': sums(
    {
      seats: '[2, 8]',
      setup:
        '({ seats }) => ({ turn: 0, sums: Array.from({ length: seats }, () => Math.random() + count++) })',
    },
    'let count = 0;',
  ),
});
const GAMES = [
  ...BUILTIN_GAMES.map(({ id }) => ({ id })),
  ...['lowest.ts', 'nim.ts', 'relay.js', 'solo.js', 'chancy.js'].map((id) => ({
    id,
    file: join(folder, id),
  })),
  ...['connect-four', 'trails'].map((id) => ({ id, file: join(ROOT, 'examples', id, `${id}.ts`) })),
  // These have no built-in bots, so each has an answer that is always allowed.
  { id: 'refereed', file: join(folder, 'showdown.json#refereed'), answer: '1', tool: 'python3' },
  { id: 'codingame', file: join(folder, 'showdown.json#codingame'), answer: '2', tool: 'javac' },
];
const NONSENSE = [
  '',
  ' ',
  '-1',
  '1',
  '3',
  '1e99',
  'UP',
  'shoot',
  '0 ATTACK 5',
  'constructor',
  '<svg>&"',
  '\u0000😀',
  'x'.repeat(5000),
];

/** A built-in bot of the game that now and then prints nonsense, and may fall silent for good. */
function playerOf(game: Game, seed: number, unruly: boolean, answer?: string): Player & { close(): void } {
  const random = new Random(deriveSeed(BigInt(seed)));
  const bot = answer ? () => answer : orRefuse(random.pick(game.builtins).create([], random));
  const own = functionPlayer(bot);
  const [silentFrom, silence] = [unruly ? 1 + random.nextInt(30) : Infinity, random.pick(SILENCES)];
  return {
    async ask(ask, occasion) {
      if (occasion.turn >= silentFrom) return silent(ask.seat, silence);
      const answer = await own.ask(ask, occasion);
      return {
        ...answer,
        lines: answer.lines.map((line) => (unruly && random.nextInt(6) === 0 ? random.pick(NONSENSE) : line)),
      };
    },
    close: () => bot.close?.(),
  };
}

for (const ref of GAMES) {
  describeWithTool(ref.tool ?? 'node', `${ref.id} conforms:`, () => {
    let game: Game;
    before(async () => {
      if (ref.id === 'codingame') buildRelay(join(folder, 'relay'));
      game = await loadGame({ id: ref.id, file: ref.file });
    });

    function holds(
      title: string,
      check: (play: (recorded?: boolean) => Promise<Replay>, unruly: boolean) => Promise<void>,
    ) {
      it(title, function () {
        this.timeout(sized(60_000, 600_000));
        const match = fc.record({
          seed: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
          seats: fc.integer({ min: game.seats[0], max: game.seats[1] }),
          bots: fc.nat(),
          unruly: fc.boolean(),
        });
        const property = fc.asyncProperty(match, ({ seed, seats, bots, unruly }) =>
          check(async (recorded = true) => {
            const setup = {
              game,
              seed,
              settings: orRefuse(resolveSettings(game.settings, [])),
              limits: game.limits,
            };
            const players = Array.from({ length: seats }, (_, seat) =>
              playerOf(game, bots + seat, unruly, ref.answer),
            );
            const named = players.map((_, seat) => ({ label: `<b${seat}> & co`, words: [] }));
            try {
              return (await (recorded
                ? recordMatch(setup, named, players)
                : playMatch(setup, players))) as Replay;
            } finally {
              for (const player of players) player.close();
            }
          }, unruly),
        );
        return fc.assert(property, { seed: 11, numRuns: sized(6, 100), endOnFailure: true });
      });
    }

    holds(
      'it ends whatever the bots say, is won by the best score or by a forfeit, and blames only seats that spoke',
      async (play, unruly) => {
        const { outcome, bots, violations, turns } = await play();
        const { scores, winner, reason } = outcome;
        assert.ok(scores.length === bots.length && scores.every(Number.isFinite));
        const best = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
        const isAtFault = (seat) =>
          turns.some(({ seats }) => seats[seat].silence) ||
          violations.some((one) => one.seat === seat && one.severity === 'error');
        if (bots.length === 2 && reason === 'forfeit')
          assert.ok([0, 1].every((seat) => seat === winner || isAtFault(seat)));
        else if (bots.length > 1) assert.equal(winner, best.length === 1 ? best[0] : null);
        for (const { seat, turn, output, span, message } of violations) {
          assert.ok(turns[turn].seats[seat].output.includes(output), message);
          assert.ok(!span || (span.start <= span.end && span.end <= output.length), message);
        }
        for (const { input } of turns.flatMap(({ seats }) => seats)) assert.match(input, /(^|\n)$/);
        if (!unruly)
          assert.deepEqual(
            violations.filter(({ severity }) => severity !== 'info'),
            [],
          );
      },
    );

    holds('one seed and the same replies give one match, whether or not it is recorded', async (play) => {
      const [first, again, bare] = [await play(), await play(), await play(false)];
      assert.deepEqual(again, first);
      assert.deepEqual(
        [bare.outcome, bare.turns, bare.violations],
        [first.outcome, first.turns.length - 1, first.violations],
      );
    });

    holds('its replay is stored whole, is told without the game, and verifies', async (play) => {
      const replay = await play();
      const opened = orRefuse(unpackReplay(packReplay(replay)));
      assert.deepEqual(opened, JSON.parse(JSON.stringify(replay)));
      const told = [...opened.turns.map((_, turn) => tellTurn(opened, turn)), tellOutcome(opened)];
      for (const text of told) assert.doesNotMatch(text, /undefined|NaN|\p{Cc}/u);
      assert.notEqual(told.at(-1), '');
      assert.equal(await verifyReplay(opened, game), undefined);
    });

    it('its drills and its opponent by hand are its own', () => {
      const names = [undefined, ...game.builtins.map(({ name }) => name)];
      assert.ok(game.drills.length > 0 && names.includes(game.byHand?.opponent));
      for (const { seat, seats = game.seats[0], against, settings = {} } of game.drills)
        assert.ok(seat < seats && names.includes(against) && resolveSettings(game.settings, [settings]).ok);
    });
  });
}
