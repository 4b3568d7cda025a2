import assert from 'node:assert/strict';
import type { Game } from '../../../src/core/game';
import { type Place, transcriptOf } from '../../../src/extension/transcript/text';
import { clash } from '../../../src/games/clash/game';
import { duel } from '../../../src/games/duel/game';
import type { Player } from '../../../src/match/player';
import { recordMatch } from '../../../src/match/record';

/** Prints `lines` in order, and is then late. */
function printing(lines: string[], stderr = ''): Player {
  return {
    ask({ seat }) {
      const line = lines.shift();
      if (line !== undefined) return { seat, lines: [line], ms: 2, stderr };
      return {
        seat,
        lines: [],
        silence: 'late',
        cause: { code: 'timeout', message: 'no line came.' },
        ms: 1000,
        stderr,
      };
    },
  };
}

async function transcribe(game: Game, players: Player[], seat = 0) {
  const bots = players.map((_, index) => ({ label: `bot${index}.js`, words: [] }));
  const replay = await recordMatch({ game, seed: 1n, settings: {}, limits: game.limits }, bots, players);
  const transcript = transcriptOf(replay, seat);
  const lines = transcript.text.split('\n');
  const textAt = ({ line, start, end }: Place) => lines[line].slice(start, end);
  const underlined = transcript.marks.filter(({ style }) => /^(error|warning|info)$/.test(style)).map(textAt);
  return { ...transcript, lines, textAt, underlined };
}

const bob = () => printing(['Bob', 'dodge', 'reload', 'dodge', 'dodge']);

describe('A transcript', () => {
  it('has every turn, with the bad word underlined and the silence marked', async () => {
    const { text, underlined, turns, textAt } = await transcribe(duel, [
      printing(['Ann', 'dodge', ' shot '], 'hm\n'),
      bob(),
    ]);
    assert.match(text, /^Transcript of Ann against Bob\n.*seed 1\n\nStart-up/);
    assert.match(
      text,
      /Turn 2 · 2 ms\n +input +dodge\n +stderr +hm\n +output +shot \n +error +Turn 2: .{20,36}\n( {11}.{1,44}\n)* {11}.*\[invalid-command\]\n/,
    );
    assert.match(text, /\n\nBob wins.*\n$/);
    assert.deepEqual(underlined, ['shot', 'no answer']);
    assert.deepEqual(turns.map(textAt), ['Start-up · 2 ms', 'Turn 1 · 2 ms', 'shot', 'no answer']);
  });

  it("has none of the other seat's faults", async () => {
    const { text, underlined } = await transcribe(duel, [printing(['Ann', 'shot']), bob()], 1);
    assert.match(text, /^Transcript of Bob against Ann/);
    assert.deepEqual(underlined, []);
  });

  it('finds the bad word after characters that had to be spelt out', async () => {
    const { underlined, text } = await transcribe(clash, [printing(['0\tIDLE;1 ATACK 7']), printing([''])]);
    assert.match(text, /output +0\\tIDLE;1 ATACK 7/);
    assert.ok(underlined.includes('ATACK'), underlined.join('|'));
  });

  it("keeps a bot's text from passing for a heading, or moving the lines", async () => {
    const forged = 'x\nTurn 9 · 1 ms\rTurn 9\u2028Turn 9\u001b[2J\u202e\n';
    const { lines, text, underlined } = await transcribe(duel, [
      printing(['A\rTurn 9', 'shot'], forged),
      bob(),
    ]);
    assert.deepEqual(
      lines.filter((line) => line.startsWith('Turn 9')),
      [],
    );
    for (const character of '\r\u2028\u001b\u202e') assert.ok(!text.includes(character));
    assert.equal(underlined[0], 'shot');
  });
});
