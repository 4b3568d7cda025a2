import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffBot } from '../../../src/index';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { lines, workspace } from '../../support/workspace';

const bot = (move) =>
  lines(
    '// showdown: duel',
    "require('fs').appendFileSync('count.txt', 'x');",
    "print('Ann');",
    `for (let turn = 1; ; turn++) print(${move}), readline();`,
  );
const RIVAL = 'builtin:copycat Bob dodge';

describe('showdown diff', function () {
  this.timeout(120_000);
  let cwd;
  const diff = (source, args = 'saved') => {
    writeFileSync(join(cwd, 'ann.js'), source);
    return showdownJson(`diff --json ann.js ${args}`, { cwd }).replays;
  };
  before(() => {
    cwd = workspace({ 'ann.js': bot("'dodge'") });
    showdownJson(`series --json --games 4 --time-scale 30 --replays saved ann.js -vs- ${RIVAL}`, { cwd });
    writeFileSync(join(cwd, 'count.txt'), '');
  });

  it("finds the bot's own seat and the first changed turn, and teaches it nothing", () => {
    const rows = (source) =>
      diff(source).map(({ seat, turn, was, now, repeats }) => [seat, turn, was, now, repeats]);
    const seats = [0, 1, 0, 1];
    assert.deepEqual(
      rows(bot("'dodge' ")),
      seats.map((seat) => [seat, null, null, null, true]),
    );
    assert.deepEqual(
      rows(bot("turn > 6 ? 'shoot' : 'dodge'")),
      seats.map((seat) => [seat, 7, 'dodge', 'shoot', true]),
    );
    assert.equal(readFileSync(join(cwd, 'count.txt'), 'utf8'), '');
  });

  it('tells a bot that does not repeat itself from one that has changed, also if it is both', () => {
    const coin = "['dodge', 'shoot'][require('crypto').randomInt(2)]";
    for (const { repeats, remark } of diff(bot(coin))) assert.ok(!repeats && /does not repeat/.test(remark));
    for (const { repeats, turn } of diff(bot(`turn < 9 ? 'reload' : ${coin}`)))
      assert.deepEqual([repeats, turn], [true, 1]);
  });

  it('says when it now gives no answer, and takes a seat', () => {
    const [{ turn, now, remark }] = diff(bot("turn > 2 ? null.move : 'dodge'"));
    assert.deepEqual([turn, now], [3, null]);
    assert.match(remark, /TypeError/);
    assert.deepEqual(
      diff(bot("'dodge'"), '--seat 1 saved').map(({ was }) => was),
      ['Bob', null, 'Bob', null],
    );
  });

  it('goes on past a file that is no replay of its game', async () => {
    writeFileSync(join(cwd, 'ann.js'), bot("'dodge'"));
    writeFileSync(join(cwd, 'bad.showdown'), 'x');
    showdownJson('run --json --replay clash.showdown builtin:boss1 -vs- builtin:idle', { cwd });
    const { replays, failures } = await diffBot({ cwd, bot: 'node ann.js', replays: ['.'] });
    assert.equal(replays.length, 4);
    assert.match(
      failures.map(({ message }) => message).join(),
      /not a .*replay[^]*it is of clash, but .* plays duel/i,
    );
    assertRefused(showdown(['diff', 'ann.js', workspace()], { cwd }), /There is no replay in/);
  });
});

describe('series --seeds', () => {
  it("plays those seeds from both seats, in the replays' league, and judges nobody", () => {
    const cwd = workspace();
    const bots = 'builtin:boss2 -vs- builtin:idle';
    showdownJson(`series --json --games 12 --league 2 --replays old ${bots}`, { cwd });
    const seedsOf = (journal) =>
      readFileSync(join(cwd, journal), 'utf8')
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line).seed)
        .sort();
    const report = showdownJson(`series --json --seeds old --journal j.jsonl --replays new ${bots}`, { cwd });
    assert.deepEqual([report.games, report.league, report.wins[0]], [12, 2, 12]);
    assert.match(report.conclusion, /no measure of strength/);
    const old = readdirSync(join(cwd, 'old')).map((file) => readReplay(join(cwd, 'old', file)).seed);
    assert.deepEqual(seedsOf('j.jsonl'), old.sort());
    assert.match(showdown('standings j.jsonl', { cwd }).stdout, /no measure of strength/);
    assertRefused(showdown(`series --seeds old --games 4 ${bots}`, { cwd }), /cannot go with --games/);
    showdownJson(`run --json --league 1 --replay old/other.showdown ${bots}`, { cwd });
    assertRefused(showdown(`series --seeds old ${bots}`, { cwd }), /league 2.*league 1/);
  });
});
