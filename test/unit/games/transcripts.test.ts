import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { RefereeFault, RefereeSession } from '../../../src/game-hosts/referees/session';
import { violationsIn } from '../../../src/game-hosts/referees/verdicts';
import { recordMatch } from '../../../src/match/record';
import { parseReplay, printReplay } from '../../../src/replay/parse';
import { ROOT } from '../../support/workspace';

const TRANSCRIPTS = JSON.parse(
  gunzipSync(readFileSync(join(ROOT, 'test/fixtures/codingame/transcripts.json.gz'))).toString(),
);

/** Plays a transcript's referee against its recorded answers. `sent` gets all that the referee is told. */
function replayOf(blocks, sent = []) {
  const [[, seats, seed], ...rest] = blocks;
  const answers = rest.filter(([command]) => command.startsWith('SET_'));
  const said = rest.filter(([command]) => !command.startsWith('SET_'));
  const channel = {
    send: ({ command, lines }) => command !== 'GET_GAME_INFO' && sent.push([command, ...lines]),
    async receive() {
      const [command, ...lines] = said.shift() ?? ['FAIL'];
      return { command, lines };
    },
    close() {},
  };
  const player = {
    ask: ({ seat, limitMs }) => ({
      seat,
      lines: answers[sent.length - 1]?.slice(2) ?? [],
      ms: 1,
      limitMs,
      stderr: '',
    }),
  };
  const game = {
    id: 'x',
    title: 'X',
    start: (opening) => new RefereeSession(channel, opening, [], (fault) => fault),
  };
  const bots = ['Ann', 'Bob', 'Cy'].slice(0, Number(seats)).map((label) => ({ label, words: [] }));
  return recordMatch(
    { game, seed: BigInt(seed.slice('seed='.length)), settings: {}, limits: { startMs: 1, turnMs: 1 } },
    bots,
    bots.map(() => player),
  );
}

describe('real referees', () => {
  for (const [name, { fault, blocks }] of Object.entries(TRANSCRIPTS)) {
    it(`are understood: ${name}`, async () => {
      const sent = [];
      const replay = await replayOf(blocks, sent);
      assert.deepEqual(
        sent,
        blocks.filter(([command]) => /^(?:INIT|SET_)/.test(command)),
      );
      const { turns, violations, outcome } = replay;
      assert.equal(turns.length, blocks.filter(([, head]) => head?.startsWith('KEY_FRAME')).length);
      assert.deepEqual(
        outcome.scores.map((score, seat) => `${seat} ${score}`),
        blocks.at(-1).slice(1),
      );
      assert.doesNotMatch(JSON.stringify([turns.map(({ frame }) => frame), violations]), /\$\d|[¤§]/);
      assert.ok(parseReplay(printReplay(replay)).ok);

      const errors = violations.filter(({ severity }) => severity === 'error');
      assert.equal(errors.length, fault?.eliminated ? 1 : 0);
      const [first] = violations;
      if (!fault) return assert.equal(first, undefined);
      assert.deepEqual(
        [first.seat, first.output, first.code],
        [fault.seat, fault.output, fault.eliminated ? 'invalid-output' : 'ignored-order'],
      );
      assert.ok(turns[first.turn].seats[fault.seat].output.includes(fault.output));
    });
  }

  it('either end or are refused, whatever is cut from or changed in what they say', () => {
    const { blocks } = TRANSCRIPTS['spring-2022-eliminated'];
    const edit = fc.tuple(
      fc.integer({ min: 1, max: blocks.length - 1 }),
      fc.array(fc.oneof(fc.string(), fc.integer().map(String)), { maxLength: 3 }),
    );
    const property = fc.asyncProperty(fc.array(edit, { maxLength: 4 }), async (edits) => {
      const changed = edits.reduce((all, [at, lines]) => all.with(at, [all[at][0], ...lines]), blocks);
      const replay = await replayOf(changed).catch((error) =>
        assert.ok(error instanceof RefereeFault, error),
      );
      if (replay) assert.ok(parseReplay(printReplay(replay)).ok);
    });
    return fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("a referee's complaint", () => {
  const messagesOf = (summary, movers, tooltips = []) => {
    const told = {
      replies: new Map(movers.map((seat) => [seat, ['GO']])),
      summary,
      tooltips,
      deactivations: [],
    };
    return violationsIn([told], [0, 0], ['Ann', 'Bob']).map(({ seat, code }) => `${seat} ${code}`);
  };

  it('is of the only seat that moved, or of the heading above it, if it names none', () => {
    assert.deepEqual(messagesOf(['Invalid move'], [1]), ['1 ignored-order']);
    assert.deepEqual(messagesOf(['Invalid move'], [0, 1]), []);
    assert.deepEqual(messagesOf(['$0:', '- Pac 0 moved', '$1:', '- Pac 2 cannot fly'], [0, 1]), [
      '1 ignored-order',
    ]);
  });

  it('is a dismissal if the summary calls the reason for a last tooltip an error', () => {
    const text = "Pac 17 doesn't exist";
    assert.deepEqual(messagesOf([`Bad command: ${text}`], [0, 1], [{ seat: 0, text }]), ['0 invalid-output']);
  });
});

describe("a referee's last words to a seat", () => {
  for (const [tooltip, summary, scores, code] of [
    ['Base destroyed!', [], [1, 0], undefined],
    ['$1 was killed', ['¤RED¤$1 is dead§RED§'], [1, -1], undefined],
    ['$1 scores 3 points', [], [9, 3], undefined],
    ['Nope.', [], [1, -1], 'invalid-output'],
    ['Nope.', ['¤RED¤$1 is out§RED§'], [1, 0], 'invalid-output'],
    ['3 is not one of your robot id !', [], [1, 0], 'invalid-output'],
    ['$1 timeout!', [], [1, -1], 'timeout'],
  ]) {
    it(`${tooltip} with ${[...summary, scores]} are ${code ?? 'no violation'}`, () => {
      const told = {
        replies: new Map([[1, ['GO']]]),
        summary,
        tooltips: [{ seat: 1, text: tooltip }],
        deactivations: [],
      };
      assert.equal(violationsIn([told], scores, ['Ann', 'Bob'])[0]?.code, code);
    });
  }
});
