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

/** Plays a transcript's referee against its recorded answers. */
function replayOf(blocks) {
  const [[, seats], ...rest] = blocks;
  const answers = rest.filter(([command]) => command.startsWith('SET_'));
  const said = rest.filter(([command]) => !command.startsWith('SET_'));
  const sent = [];
  const channel = {
    send: ({ command, lines }) => command.startsWith('SET_') && sent.push(lines.slice(1)),
    async receive() {
      const [command, ...lines] = said.shift() ?? ['FAIL'];
      return { command, lines };
    },
    close() {},
  };
  const player = {
    ask: ({ seat }) => ({ seat, lines: answers[sent.length]?.slice(2) ?? [], ms: 1, stderr: '' }),
  };
  const game = {
    id: 'x',
    title: 'X',
    start: (opening) => new RefereeSession(channel, opening, [], (fault) => fault),
  };
  const bots = ['Ann', 'Bob', 'Cy'].slice(0, Number(seats)).map((label) => ({ label, words: [] }));
  return recordMatch(
    { game, seed: 1n, settings: {}, limits: { startMs: 1, turnMs: 1 } },
    bots,
    bots.map(() => player),
  );
}

describe('real referees', () => {
  for (const [name, { fault, blocks }] of Object.entries(TRANSCRIPTS)) {
    it(`are understood: ${name}`, async () => {
      const replay = await replayOf(blocks);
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
      const told = { replies: new Map([[1, ['GO']]]), summary, tooltips: [{ seat: 1, text: tooltip }] };
      assert.equal(violationsIn([told], scores, ['Ann', 'Bob'])[0]?.code, code);
    });
  }
});
