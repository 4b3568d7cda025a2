import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  bundleBot,
  checkBot,
  defineGame,
  keepVersion,
  readReplay,
  runMatch,
  runSeries,
  runTournament,
  runTuning,
} from '../../src';
import { showdownJson } from '../support/cli';
import { inPython } from '../support/duellists';
import { sums } from '../support/games';
import { lines, ROOT, workspace } from '../support/workspace';

const LIBRARY = JSON.stringify(join(ROOT, 'dist', 'index.js'));

const higher = defineGame({
  title: 'Higher',
  seats: [2, 3],
  settings: { lines: 1 },
  setup: ({ seats, settings }) => ({ seats, lines: settings.lines, bids: [] }),
  ask: ({ seats, lines }) =>
    Array.from({ length: seats }, (_, seat) => ({ seat, lines, input: `${seat}\n` })),
  play: (state, replies) => void (state.bids = replies.map(({ lines }) => Number(lines.at(-1) ?? 0))),
  outcome: ({ bids }) => (bids.length > 0 ? { scores: bids } : undefined),
  builtins: { one: () => 1, two: () => 2 },
});

describe('the library', () => {
  it('gives what --json prints', async () => {
    const bots = ['builtin:randomizer', 'builtin:copycat Tom reload'];
    const versus = bots.join(' -vs- ');
    assert.deepEqual(
      await runMatch({ game: 'duel', seed: 7, bots }),
      showdownJson(`run --json --seed 7 ${versus}`),
    );
    assert.deepEqual(
      await runSeries({ seed: 7n, games: 9, bots }),
      showdownJson(`series --json --seed 7 --games 9 ${versus}`),
    );
    assert.deepEqual(
      await runTournament({ seed: '7', bots }),
      showdownJson(['tournament', '--json', '--seed', '7', ...bots]),
    );
  });

  it('tunes, keeps, checks, bundles and plays a gauntlet as the command does', async function () {
    this.timeout(180_000);
    const files = {
      'bot.py': inPython('words.NAME', 'import words', 'os.environ.get("DEPTH")'),
      'words.py': 'NAME = "Ann"',
    };
    const [cwd, twin] = [workspace(files), workspace(files)];
    const options = { cwd, seed: 3, timeScale: 30 };
    const printed = (call, where = cwd) =>
      showdownJson(call.replace(' ', ' --json --seed 3 --time-scale 30 '), { cwd: where });
    const bots = ['bot.py', 'builtin:randomizer', 'builtin:shuffler'];
    assert.deepEqual(
      await runTuning({ ...options, bots: bots.slice(0, 2), params: ['DEPTH=1..4'], games: 4, testGames: 4 }),
      printed('tune --param DEPTH=1..4 --games 4 --test-games 4 bot.py -vs- builtin:randomizer'),
    );
    const gauntlet = await runTournament({ ...options, bots, games: 2, gauntlet: true });
    assert.deepEqual(
      [gauntlet, gauntlet.games],
      [printed(`tournament --games 2 --gauntlet ${bots.join(' ')}`), 4],
    );
    assert.deepEqual(await checkBot({ ...options, bot: 'bot.py' }), printed('check bot.py'));
    assert.deepEqual(await bundleBot({ ...options, bot: 'bot.py' }), printed('bundle bot.py'));
    const undated = ({ versions, ...rest }) => ({
      ...rest,
      versions: versions.map(({ name, note }) => [name, note]),
    });
    assert.deepEqual(
      undated(await keepVersion({ ...options, bot: 'bot.py', note: 'one' })),
      undated(printed('keep --note one bot.py', twin)),
    );
    await assert.rejects(
      runTuning({ bots, params: ['DEPTH'] }),
      /runTuning: params: "DEPTH" must be NAME=LOW/,
    );
  });

  it('seats functions beside programs, and saves a replay that it can read', async () => {
    const cwd = workspace({ 'a.py': lines('input()', 'print(9)', 'print(4)', 'input()') });
    const bots = [
      (input) => `0\n${Number(input) + 5}\n`,
      'a.py',
      async function slow() {
        return '0\n1';
      },
    ];
    const { scores, ranks } = await runMatch({
      game: higher,
      bots,
      cwd,
      settings: { lines: 2 },
      timeScale: 20,
      replay: 'r',
    });
    assert.deepEqual(
      [scores, ranks],
      [
        [5, 4, 1],
        [1, 2, 3],
      ],
    );
    const replay = readReplay(join(cwd, 'r'));
    assert.deepEqual(
      [replay.bots.map(({ name }) => name), replay.turns[1].seats[1].output],
      [['function', 'a.py', 'slow'], '9\n4'],
    );
  });

  it('blames a function for what it throws, leaves out or adds', async () => {
    const bots = [() => assert.fail('oops'), () => '1', () => '1\n2\n3'];
    const { violations, scores } = await runMatch({ game: higher, bots, settings: { lines: 2 } });
    assert.deepEqual(
      [violations.map(({ code }) => code), scores],
      [
        ['crash', 'invalid-output', 'extra-output'],
        [0, 0, 2],
      ],
    );
  });

  it('plays batches of a game that the script has defined, but keeps no journal of one', async () => {
    const bots = ['builtin:one', 'builtin:two'];
    assert.deepEqual((await runSeries({ game: higher, bots, games: 4 })).wins, [0, 4]);
    assert.equal((await runTournament({ game: higher, bots })).standings[0].bot, 'builtin:two');
    await assert.rejects(
      runSeries({ game: higher, bots, journal: 'j', cwd: workspace() }),
      /needs the game's file/,
    );
  });

  it('takes up an edit to a game on the next run', async () => {
    const cwd = workspace({ 's.ts': sums({}, "import './turns';"), 'turns.ts': '' });
    const play = () => runMatch({ game: 's.ts', bots: ['builtin:one', 'builtin:two'], cwd });
    assert.equal((await play()).winner, 1);
    writeFileSync(join(cwd, 'turns.ts'), '\nnull.x;');
    await assert.rejects(
      play(),
      ({ violations: [{ location }] }) => location.file.endsWith('turns.ts') && location.line === 2,
    );
    writeFileSync(join(cwd, 's.ts'), sums({ outcome: '() => ({ scores: [1, 0] })' }));
    assert.equal((await play()).winner, 0);
  });

  it('rejects a wrong call by its cause', async () => {
    const bots = ['builtin:copycat', 'builtin:copycat'];
    await assert.rejects(runMatch({ bots, sed: 1 }), /runMatch: options: Unrecognized key: "sed"/);
    await assert.rejects(runMatch({ bots, seed: 1.5 }), /seed: Expected a whole number/);
    await assert.rejects(runSeries({ bots: [() => '', () => ''] }), /Only runMatch takes a function/);
    await assert.rejects(runMatch({ bots, game: { ...higher, seats: 0 } }), /seats must be/);
    await assert.rejects(
      runMatch({ bots: [() => 1, () => 1], game: { ...higher, play: () => null.x } }),
      /play threw TypeError/,
    );
  });

  it('stops when it is told to, even on a function that never answers', async () => {
    const controller = new AbortController();
    const never = () => new Promise(() => controller.abort());
    await assert.rejects(
      runMatch({ game: higher, bots: [never, 'builtin:one'], signal: controller.signal }),
      { name: 'AbortError' },
    );
  });

  it('does nothing when it is imported, and holds no script up', () => {
    const script = `
      const state = () => JSON.stringify([process.getActiveResourcesInfo(), process.eventNames().map(String), Object.keys(globalThis).filter((key) => !key.startsWith('__zod_'))]);
      const before = state();
      const { runMatch, runTournament } = require(${LIBRARY});
      if (state() !== before) throw new Error(state());
      const options = { game: 's.ts', bots: ['builtin:one', 'a.py'], timeScale: 20 };
      runMatch(options)
        .then(() => runTournament({ ...options, games: 2 }))
        .then(() => runMatch({ ...options, game: 'bad.ts' }).catch(() => {}))
        .then(() => setTimeout(() => console.log('held up'), 4000).unref());`;
    const cwd = workspace({
      's.ts': sums(),
      'bad.ts': sums({ play: '() => null.x' }),
      'a.py': 'while input(): print(1)',
    });
    const { status, stdout, stderr } = spawnSync(process.execPath, ['-e', script], {
      cwd,
      encoding: 'utf8',
      timeout: 50_000,
    });
    assert.deepEqual({ status, stdout, stderr }, { status: 0, stdout: '', stderr: '' });
  });
});
