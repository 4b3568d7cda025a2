import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { importGames } from '../../../src/index';
import { tellOutcome, tellParting } from '../../../src/replay/story';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { buildRelay, RELAY_ENTRY } from '../../support/relay';
import { siteGameOf } from '../../support/site-games';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const runner = (order) =>
  lines('# showdown: relay', 'while read -r baton place goal; do', `  ${order}`, 'done');
const inputsOf = ({ turns }) => turns.map(({ seats }) => seats.map(({ input }) => input));

describeWithTool('javac', 'showdown import', function () {
  this.timeout(120_000);
  const cwd = workspace({
    'one.sh': runner('echo 1'),
    'two.sh': runner('echo $((1 + place % 2))'),
    'showdown.json': JSON.stringify({ games: { relay: RELAY_ENTRY } }),
  });
  let played;
  const imported = (game, flags = '') => {
    writeFileSync(join(cwd, 'game.json'), JSON.stringify(game));
    const report = showdownJson(`import --json --game relay ${flags} --out game.showdown game.json`, { cwd });
    return { report, replay: readReplay(join(cwd, 'game.showdown')) };
  };
  before(() => {
    buildRelay(join(cwd, 'relay'));
    showdownJson(
      'run --json --seed -6667295622785172001 --league 1 --time-scale 30 --replay r one.sh -vs- two.sh',
      { cwd },
    );
    played = readReplay(join(cwd, 'r'));
  });

  it("gives each bot's input, finds the league, and lets a bot be held against it", () => {
    for (const wrap of [(game) => game, (gameResult) => ({ gameResult }), (success) => ({ success })]) {
      const { report, replay } = imported(wrap(siteGameOf(played)));
      assert.deepEqual([report.differsFrom, report.replays[0].league], [null, 1]);
      assert.deepEqual(inputsOf(replay), inputsOf(played));
      assert.deepEqual([replay.seed, replay.bots.map(({ name }) => name)], [played.seed, ['ann', 'bob']]);
    }
    const [{ seat, turn }] = showdownJson('diff --json two.sh game.showdown', { cwd }).replays;
    assert.deepEqual([seat, turn], [1, null]);
    assertRefused(showdown('profile game.showdown', { cwd }), /Name your bot with --bot/);
  });

  it("stops where the referees part, and has the site's result", () => {
    const game = siteGameOf(played);
    game.frames[4].summary = '$1 falls 77 places';
    game.scores = [50, 3];
    game.ranks = [0, 1];
    const { report, replay } = imported(game, '--league 1');
    assert.deepEqual([report.differsFrom, replay.turns.length, replay.outcome.scores], [2, 2, [50, 3]]);
    assert.match(tellOutcome(replay), /^On turn 2 the local referee leaves .* ann wins: 50–3\.$/);
  });

  it('goes on where they part and still end alike, but says so; other words alone are no parting', () => {
    const game = siteGameOf(played);
    game.frames[4].summary = `at last, ${game.frames[4].summary}\n$0 exceeded the time limit: 61 ms`;
    assert.equal(imported(game).report.differsFrom, null);
    game.frames[5].summary = '$1 falls 77 places';
    const { report, replay } = imported(game);
    assert.deepEqual([report.differsFrom, replay.turns.length], [2, played.turns.length]);
    assert.match(tellParting(replay), /^From turn 2 on/);
  });

  it('makes up no ending for a game that is longer or shorter on the site', () => {
    const game = siteGameOf(played);
    const longer = imported(
      { ...game, frames: [...game.frames, { agentId: 0, stdout: '1\n' }] },
      '--league 1',
    );
    const shorter = imported({ ...game, frames: game.frames.slice(0, 4) }, '--league 1');
    assert.deepEqual([longer.report.differsFrom, shorter.report.differsFrom], [played.turns.length, 2]);
    for (const { replay } of [longer, shorter]) assert.match(tellOutcome(replay), /the rest is not shown/);
  });

  it('takes a folder, and goes on past bad files', () => {
    const text = JSON.stringify(siteGameOf(played));
    const site = workspace({
      'a.json': `\ufeff${text}`,
      'b.json': text.slice(0, 99),
      'c.json': '{ "frames": [] }',
      'd.json': text.replace('seed=', 'sed='),
      'notes.txt': '',
    });
    writeFileSync(join(site, 'e.json.gz'), gzipSync(text));
    const { status, stdout, stderr } = showdown(['import', '--game', 'relay', '--out', 'all', site], { cwd });
    assert.deepEqual([status, readdirSync(join(cwd, 'all'))], [1, ['a.showdown', 'e.showdown']]);
    assert.match(stdout, /Imported 2 games\. 3 files could not/);
    assert.match(
      stderr,
      /b\.json: it is not JSON[^]*c\.json: .*refereeInput is missing[^]*d\.json: .*no seed/,
    );
    assertRefused(
      showdown(['import', '--game', 'relay', '--out', 'x.showdown', site], { cwd }),
      /must be a folder/,
    );
    assertRefused(showdown('import --out all game.json', { cwd }), /Name it with --game/);
  });
});

describe('importGames', () => {
  it('takes a game of Clash, and a timeout on the site', async () => {
    const cwd = workspace();
    showdownJson(
      'run --json --seed 5 --league 2 --rules codingame --replay r builtin:boss1 -vs- builtin:boss2',
      { cwd },
    );
    const played = readReplay(join(cwd, 'r'));
    const game = siteGameOf(played);
    writeFileSync(join(cwd, 'whole.json'), JSON.stringify(game));
    const frames = [...game.frames.slice(0, 5), { agentId: 0, stdout: '' }, game.frames[6]];
    writeFileSync(join(cwd, 'late.json'), JSON.stringify({ ...game, frames, ranks: [1, 0] }));
    const { replays } = await importGames({
      game: 'clash',
      settings: { league: 2 },
      cwd,
      files: ['.'],
      out: 'out',
    });
    assert.deepEqual(
      replays.map(({ differsFrom }) => differsFrom),
      [null, null],
    );
    const [late, whole] = replays.map(({ file }) => readReplay(file));
    assert.deepEqual(inputsOf(whole), inputsOf(played));
    assert.deepEqual(
      late.violations.map(({ code, seat, turn }) => [code, seat, turn]),
      [['timeout', 0, 3]],
    );
  });
});
