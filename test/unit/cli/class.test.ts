// A tournament of other people's bots.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { allFilesIn } from '../../../src/storage/files';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { DARTS, sums } from '../../support/games';
import { describeWithTool } from '../../support/tools';
import { lines, ROOT, workspace } from '../../support/workspace';

const TOURNAMENT = 'tournament --json --time-scale 30 --games 1';

describe("a class's settings", () => {
  const clash = (comment) => lines(`// showdown: clash ${comment}`, 'process.exit();');
  const leagueOf = (comments, others = {}) => {
    const cwd = workspace({
      ...Object.fromEntries(comments.map((comment, bot) => [`class/${bot}/bot.js`, clash(comment)])),
      ...others,
    });
    const { stdout, stderr } = showdown(`${TOURNAMENT} class builtin:boss1`, { cwd });
    return [JSON.parse(stdout).league, stderr];
  };

  it("are the bots' own only if all name the same", () => {
    const [usual] = leagueOf(['', '']);
    const other = usual === 2 ? 1 : 2;
    assert.deepEqual(leagueOf([`league ${other}`, `league ${other}`]), [other, '']);
    const [league, said] = leagueOf([`league ${other}`, '']);
    assert.deepEqual([league, /bot\.js asks for another league than the rest/.test(said)], [usual, true]);
  });

  it("are the organiser's, whatever an entrant's own showdown.json says", () => {
    assert.equal(
      leagueOf(['', ''], {
        'showdown.json': '{ "league": 2 }',
        'class/0/showdown.json': '{ "league": 1 }',
      })[0],
      2,
    );
  });

  it('catch a slip in a comment', () =>
    assert.match(leagueOf(['leauge 2', 'leauge 2'])[1], /has a word like "league"/));
});

describe('every subfolder of a class', () => {
  it('plays or is named', () => {
    const bot = lines('# showdown: darts', 'input()', 'print(5)');
    const cwd = workspace({
      'final.ts': DARTS,
      'class/ann/bot.py': bot,
      'class/bo/bot.py': bot,
      'class/bo/darts.ts': `${DARTS}\n// Bo's copy`,
      'class/cy/bot.py': bot,
      'class/cy/config/config.ini': 'depth=3',
      'class/di/bot.zip': '',
      'class/ed/bot.py': bot,
      'class/ed/.gitignore': '*',
      'class/flo/bot.py': '# showdown: clash',
    });
    const { stdout, stderr } = showdown(`${TOURNAMENT} --game final.ts class`, { cwd });
    assert.deepEqual(
      JSON.parse(stdout)
        .standings.map(({ bot }) => bot)
        .sort(),
      ['ann/bot.py', 'bo/bot.py', 'cy/bot.py'],
    );
    assert.deepEqual(stderr.match(/(?<=^showdown: class.)\w+/gm).sort(), ['di', 'ed', 'flo']);
  });
});

describe('a site', () => {
  it("has no bot's arguments, not even in a caption", () => {
    const game = sums({ caption: '(_state, names) => `${names.join(" and ")} throw`' });
    const cwd = workspace({
      'game.ts': game,
      'bot.py': 'while input(): print(1)',
      'run.sh': 'exec python3 bot.py',
    });
    const bots = [
      'python3 bot.py --token PRIVATE1',
      'bot.py PRIVATE2',
      'env KEY=PRIVATE3 bash -c "python3 ./bot.py"',
    ];
    showdownJson([...`${TOURNAMENT} --game game.ts --html site`.split(' '), ...bots], { cwd });
    const texts = allFilesIn(join(cwd, 'site')).map((path) => readFileSync(path, 'utf8'));
    const replays = texts.flatMap((text) => /<script[^>]*id="replay"[^>]*>([^<]+)/.exec(text)?.[1] ?? []);
    assert.equal(replays.length, 3);
    for (const text of [
      ...texts,
      ...replays.map((packed) => gunzipSync(Buffer.from(packed, 'base64')).toString()),
    ])
      assert.doesNotMatch(text, /PRIVATE/);
  });
});

describe('a tuning', () => {
  const bot = lines('import os', 'input()', 'print(int(float(os.environ.get("AIM", 0))))');
  const tune = (files, env) =>
    showdownJson(
      'tune --json --game darts.ts --time-scale 30 --seed 1 --param AIM=1.0..9.0 --games 4 --test-games 100 bot.py -vs- rival.py',
      {
        cwd: workspace({ 'darts.ts': sums(), ...files }),
        env,
      },
    );

  it("takes no tuned name from the shell, for the bot's defaults or for its opponent", () => {
    const steady = bot.replace('input()\n', 'while input(): ');
    assert.match(
      tune({ 'bot.py': steady, 'rival.py': steady }, { AIM: '9' }).conclusion,
      /^The tuned values beat the defaults/,
    );
  });

  it('says that a bot does not read its values only if its answers are the same', () => {
    const rival = 'while input(): print(99)';
    assert.match(
      tune({ 'bot.py': bot.replace('input()\n', 'while input(): '), 'rival.py': rival }).conclusion,
      /Both lose nearly always/,
    );
    assert.match(
      tune({ 'bot.py': 'while input(): print(1)', 'rival.py': rival }).conclusion,
      /Check that bot\.py reads them/,
    );
  });
});

describeWithTool('python3', 'a referee that takes any setting', () => {
  const cwd = workspace({
    'referee.py': readFileSync(join(ROOT, 'media/starters/game/python.py')),
    'showdown.json': '{ "games": { "nim": { "referee": "referee.py" } } }',
    'a.py': 'while input(): print(1)',
  });
  const run = (pair) => showdown(`run --time-scale 30 --game nim --set ${pair} a.py -vs- a.py`, { cwd });
  it('is not given a near miss of one that we know', () => {
    for (const pair of ['leauge=1', 'League=1', 'leage=1']) assertRefused(run(pair), /Did you mean "league"/);
    assertRefused(run('seed=5'), /Give it with --seed/);
    assert.equal(run('speed=5').status, 0);
  });
});
