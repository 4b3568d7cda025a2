import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { Progress } from '../../../src/extension/walkthrough-steps';
import { startersOf } from '../../../src/storage/starters';

/** A bot against a built-in one. */
function match(first: string, fingerprint: string, code?: string) {
  const bots = [first, 'builtin:copycat'].map((word) => ({
    name: word,
    label: word,
    words: [word],
    cwd: resolve(),
  }));
  const violations = code ? [{ code, severity: 'error' as const, seat: 0, turn: 1, message: '' }] : [];
  return { bots: [{ ...bots[0], fingerprint }, bots[1]], violations };
}

describe("The walkthrough's steps", () => {
  it('are ticked one by one as a new bot is run, broken and mended', () => {
    const progress = new Progress();
    progress.made(resolve('bot.py'));
    assert.deepEqual(progress.played(match('bot.py', 'b', 'invalid-command')), ['played', 'broke']);
    assert.deepEqual(progress.played(match('bot.py', 'b')), ['played']);
    assert.deepEqual(progress.played(match('bot.py', 'c')), ['played', 'mended']);
  });

  it('are not ticked by built-in bots, by a bot that came broken, or by a crash', () => {
    const progress = new Progress();
    assert.deepEqual(progress.played(match('builtin:randomizer', 'a')), []);
    assert.deepEqual(progress.played(match('sloppy.js', 'a', 'invalid-command')), ['played']);
    progress.played(match('bot.py', 'a'));
    assert.deepEqual(progress.played(match('bot.py', 'b', 'crash')), ['played']);
  });

  it('name lines that every starter has', () => {
    const lines = { duel: /= ["']dodge["'].* The opening move\./, clash: /Ideas:.*\n.*range ===? 0/i };
    for (const [game, line] of Object.entries(lines)) {
      assert.equal(startersOf(game).length, 8);
      for (const starter of startersOf(game)) assert.match(starter.text, line, starter.language);
    }
  });
});
