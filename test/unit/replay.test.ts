import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { duel } from '../../src/games/duel/game';
import { verifyReplay } from '../../src/match/verify';
import { tellOutcome, tellTurn } from '../../src/replay/story';
import { packReplay, readReplay, unpackReplay, writeReplay } from '../../src/storage/replay-file';
import { record, scripted } from '../support/scripted';
import { play } from '../support/play';
import { ROOT, workspace } from '../support/workspace';

const sample = () => record(duel, [scripted(['Ann', 'dodge', 'shot']), scripted(['Bob', 'reload', 'shoot'])]);

describe('replay files', () => {
  it('hold the whole match', async () => {
    const [replay, folder] = [await sample(), workspace()];
    await writeReplay(join(folder, 'a.showdown'), replay);
    assert.deepEqual(readReplay(join(folder, 'a.showdown')), replay);
    assert.deepEqual(readdirSync(folder), ['a.showdown']);
  });

  it('hold a whole match of 60 KB lines with warnings, and are not written past what can be opened', async () => {
    const cwd = workspace({
      'a.js':
        'const own = Number(process.argv[2]); for (;;) print(`${own}  MOVE ${own + 1} ${"x".repeat(6e4)}`)',
    });
    const replay = await play(['a.js 0', 'a.js 7'], { cwd, game: 'clash' });
    assert.ok(JSON.stringify(replay).length > 64 * 2 ** 20);
    const path = join(cwd, 'a.showdown');
    await writeReplay(path, replay);
    assert.deepEqual(readReplay(path), JSON.parse(JSON.stringify(replay)));
    for (const { seats } of replay.turns) seats[0].stderr = 'x'.repeat(2e5);
    await assert.rejects(writeReplay(path, replay), /larger than the limit of 64 MiB, so it is not saved/);
    assert.equal(readReplay(path).turns[1].seats[0].stderr, '');
  });

  const stored = join(ROOT, 'test/fixtures/replays');
  for (const name of readdirSync(stored)) {
    it(`still open as they were stored: ${name}`, () => {
      const replay = readReplay(join(stored, name));
      assert.ok(replay.turns.some((_, turn) => tellTurn(replay, turn) !== ''));
      assert.notEqual(tellOutcome(replay), '');
    });
  }

  it('show what was recorded even where the rules now differ, which --verify finds', async () => {
    const replay = structuredClone(await sample());
    replay.turns[1].frame.fighters[1].bullets = 5;
    const opened = unpackReplay(packReplay(replay)).value;
    assert.match(tellTurn(opened, 1), /Bob reloads \(5 bullets left\)/);
    assert.equal(await verifyReplay(opened), 'the state differs after turn 1');
  });

  it('are refused when cut anywhere', async () => {
    const bytes = packReplay(await sample());
    for (let length = 1; length < bytes.length; length++) {
      assert.match(unpackReplay(bytes.subarray(0, length)).error, /cut short/);
    }
  });

  for (const [name, bytes, error] of [
    ['empty', Buffer.alloc(0), /empty/],
    ['text', Buffer.from('hello'), /not a Showdown replay/],
    ['another gzip', gzipSync('hello'), /not a Showdown replay/],
    ['other JSON', gzipSync('null'), /not a Showdown replay/],
    ['a bomb', gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 }), /limit of 64 MiB/],
  ]) {
    it(`are told from a file that is ${name}`, () => assert.match(unpackReplay(bytes).error, error));
  }

  for (const [name, spoil, error] of [
    ['a newer version', (replay) => (replay.version = 99), /version 99.*Update/],
    ['an unknown game', (replay) => (replay.game = 'chess'), /"chess"/],
    ['no turns', (replay) => (replay.turns = []), /damaged: turns/],
    [
      'a wrong frame',
      (replay) => (replay.turns[1].frame.fighters[0].bullets = 7),
      /turns\.1\.frame\.fighters\.0\.bullets/,
    ],
    ['a missing seat', (replay) => replay.turns[2].seats.pop(), /turns\.2\.seats/],
    ['a violation past the end', (replay) => (replay.violations[0].turn = 3), /violations\.0/],
    ['a third winner', (replay) => (replay.outcome.winner = 2), /outcome/],
  ]) {
    it(`are refused with ${name}`, async () => {
      const replay = structuredClone(await sample());
      spoil(replay);
      assert.match(unpackReplay(packReplay(replay)).error, error);
    });
  }
});
