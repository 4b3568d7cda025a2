import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, CLI, showdown, showdownJson, startShowdown } from '../../support/cli';
import { allEnd, itOnPosix, pidsIn, until } from '../../support/processes';
import { describeWithTool } from '../../support/tools';
import { lines, ROOT, workspace } from '../../support/workspace';

const GAMBLER = lines(
  'import os, random',
  'random.seed(os.environ["SHOWDOWN_SEED"])',
  'print("Gambler")',
  'while True:',
  '    print(random.choice(["shoot", "dodge", "reload"]))',
  '    input()',
);
const SHOOTER = lines('# showdown: duel', 'print("Shooter")', 'while True: print("shoot")');
const BUILTINS = 'builtin:randomizer builtin:shuffler builtin:copycat';

const journalOf = (cwd, name = 'j') => readFileSync(join(cwd, name), 'utf8').trimEnd().split('\n');
const resultsIn = (cwd) => (existsSync(join(cwd, 'j')) ? journalOf(cwd).length - 1 : 0);

describe('showdown series', () => {
  it('plays whole pairs, and says whether the difference is real', () => {
    const { games, wins, draws, elo, eloLow, eloHigh, violations } = showdownJson(
      'series --json --seed 1 --games 399 builtin:shuffler -vs- builtin:randomizer',
    );
    assert.deepEqual([games, wins[0] + wins[1], draws, violations], [400, 400, 0, []]);
    assert.ok(Math.abs(elo - 400 * Math.log10(wins[0] / wins[1])) < 0.1 && eloLow < elo && elo < eloHigh);
    assert.match(
      showdown('series --games 20 --league 2 builtin:idle -vs- builtin:boss1').stdout,
      /league 2 · statement[^]*Elo -∞[^]*boss1 is stronger than builtin:idle/,
    );
    assert.match(
      showdown('series --games 4 builtin:boss1 -vs- builtin:boss1').stdout,
      /4 draws[^]*Elo 0 [^]*no sign of a difference/,
    );
  });

  it('stops a sequential test at the same match whatever the jobs', () => {
    const run = (jobs) =>
      showdownJson(
        `series --json --seed 2 --sprt 0,20 --jobs ${jobs} builtin:shuffler -vs- builtin:randomizer`,
      );
    const result = run(1);
    assert.ok(result.sprt.verdict && Math.abs(result.sprt.llr) > 2.94 && result.games < 100_000);
    assert.deepEqual(run(3), result);
    assert.equal(
      showdownJson('series --json --sprt -1,1 --games 10 builtin:shuffler -vs- builtin:randomizer').sprt
        .verdict,
      null,
    );
  });

  it('gives programs the same results whatever the jobs', () => {
    const cwd = workspace({ 'a.py': GAMBLER });
    const run = (jobs) =>
      showdownJson(
        `series --json --time-scale 30 --seed 3 --games 16 --jobs ${jobs} a.py -vs- builtin:randomizer`,
        { cwd },
      );
    assert.deepEqual(run(3), run(1));
  });

  it('lets a bot reach the folders above its own', () => {
    const cwd = workspace({
      'bots/a.py': lines(
        'import os, sys',
        'sys.path.append(os.path.dirname(__file__) + "/../lib")',
        'import far',
        'print("Ann\\nshoot")',
      ),
      'lib/far.py': '',
    });
    assert.match(
      showdown('bulk 2 --time-scale 30 bots/a.py -vs- builtin:copycat Tom reload', { cwd }).stdout,
      /a: 2 \/ b: 0/,
    );
  });

  it('keeps timeouts on different lines apart', () => {
    const cwd = workspace({
      'a.py': lines(
        'import os, time',
        'print("Ann")',
        'if int(os.environ["SHOWDOWN_SEED"]) % 2:',
        '    time.sleep(99)',
        'time.sleep(99)',
      ),
    });
    const { violations } = showdownJson('bulk 6 --json --seed 1 --turn-ms 300 a.py -vs- builtin:copycat', {
      cwd,
    });
    assert.deepEqual(violations.map(({ location }) => location.line).sort(), [4, 5]);
  });

  it("counts violations, and traces them to the statement in the user's own file", () => {
    const cwd = workspace({
      'a.py': lines('import lib.mouth', 'print("Ann")', 'while True: lib.mouth.say("sh" + "ot")'),
      'lib/mouth.py': lines('def say(word):', '    print(word)'),
    });
    const [{ code, count, location }, ...others] = showdownJson(
      'series --json --time-scale 30 --games 6 a.py -vs- builtin:copycat Tom shoot',
      { cwd },
    ).violations;
    assert.deepEqual(
      [code, count, location.file, location.line, others],
      ['invalid-command', 6, join(cwd, 'lib', 'mouth.py'), 2, []],
    );
  });

  for (const [bot, files] of [
    [
      'a.py',
      {
        'a.py': lines('import move', 'print("Ann")', 'print(move.OWN + open("data").read())'),
        'move.py': 'OWN = "shoot"',
        data: '',
      },
    ],
    [
      'node a.js',
      {
        'a.js': "console.log('Ann\\n' + require('./move') + require('./' + 'data.json'))",
        'move.js': 'module.exports = "shoot"',
        'data.json': '""',
      },
    ],
    ['a.sh', { 'a.sh': lines('. ./move.sh', 'echo Ann', 'echo $OWN'), 'move.sh': 'OWN=shoot' }],
  ]) {
    it(`plays ${bot} as it was when the batch began`, async () => {
      const cwd = workspace(files);
      const { ended } = startShowdown(
        `series --json --time-scale 30 --games 30 --jobs 1 --journal j ${bot} -vs- builtin:copycat Tom reload`.split(
          ' ',
        ),
        { cwd },
      );
      await until(() => existsSync(join(cwd, 'j')), 'the batch has begun');
      for (const name of Object.keys(files).slice(0, 2)) writeFileSync(join(cwd, name), '((( half edited');
      assert.ok(resultsIn(cwd) < 30);
      const { wins, violations } = JSON.parse((await ended).stdout);
      assert.deepEqual([wins, violations], [[30, 0], []]);
    });
  }
});

describe('showdown tournament', () => {
  it('plays the game of most of its bots', () => {
    const cwd = workspace({ 'a.py': GAMBLER, 'b.py': GAMBLER, 'c.py': '# showdown: clash league 4' });
    const { game, standings } = showdownJson('tournament --json --games 1 --time-scale 30 c.py a.py b.py', {
      cwd,
    });
    assert.deepEqual(
      [game, standings.filter(({ broken }) => broken).map(({ bot }) => bot)],
      ['duel', ['c.py']],
    );
  });

  it('plays a folder of submissions, in which broken ones forfeit and namesakes stay apart', () => {
    const cwd = workspace({
      'class/ann/bot.py': GAMBLER,
      'class/bob/bot.py': SHOOTER,
      'class/=cmd(), x.py': SHOOTER,
      'class/mute.py': lines('# showdown: duel', 'open("starts", "a").write("x")', 'input()'),
      'class/typo.ts': '// showdown: duel\nlet = ;',
      'class/cy/own.py': SHOOTER,
      'class/cy/showdown.json': '{ oops',
      'class/farm.py': '# showdown: potato',
      'class/tidy.sh': 'exit 1',
    });
    const { stdout, stderr, status } = showdown(
      'tournament --no-sandbox --json --games 3 --start-ms 5000 --turn-ms 30000 --csv out.csv class',
      { cwd },
    );
    const { games, standings, violations } = JSON.parse(stdout);
    assert.deepEqual([status, games], [0, 45]);
    assert.match(stderr, /^showdown: class.tidy\.sh does not read like a bot.*\n$/);
    assert.deepEqual(standings.map(({ bot, broken }) => `${bot}${broken ? '!' : ''}`).sort(), [
      '=cmd(), x.py',
      'ann/bot.py',
      'bob/bot.py',
      'mute.py!',
      'own.py!',
      'typo.ts!',
    ]);
    assert.ok(
      standings.every(
        ({ games, wins, elo, broken }, row) =>
          games === 15 &&
          (broken ? row >= 3 && wins === 0 && elo === null : wins >= 9 && Number.isFinite(elo)),
      ),
    );
    assert.deepEqual(
      violations.map(({ code }) => code),
      ['no-name', 'build-failed'],
    );
    assert.equal(readFileSync(join(cwd, 'class/starts'), 'utf8'), 'x');
    const csv = readFileSync(join(cwd, 'out.csv'), 'utf8').split('\r\n');
    assert.match(csv[0], /^rank,bot,points,/);
    assert.equal(csv.filter((row) => /^\d,"'=cmd\(\), x\.py",/.test(row)).length, 1);
  });

  it('gives the same table whatever the order of the bots', () => {
    const table = (bots) => showdown(`tournament --seed 1 --games 20 ${bots}`).stdout;
    assert.match(table(BUILTINS), /#\s+Bot\s+Points[^]*Points against/);
    assert.equal(table(BUILTINS.split(' ').reverse().join(' ')), table(BUILTINS));
  });
});

describe('journals', () => {
  const SERIES = 'series --json --time-scale 30 --seed 4 --games 40 --jobs 2';
  const BOTS = 'a.py -vs- builtin:shuffler';
  let whole;
  before(() => (whole = showdownJson(`${SERIES} ${BOTS}`, { cwd: workspace({ 'a.py': GAMBLER }) })));

  for (const [signal, expected] of [
    ['SIGINT', 130],
    ['SIGKILL', null],
  ]) {
    itOnPosix(`resume after ${signal} and a torn line, with nothing lost or counted twice`, async () => {
      const cwd = workspace({ 'a.py': GAMBLER });
      const { child, ended } = startShowdown(`${SERIES} --journal j ${BOTS}`.split(' '), { cwd });
      await until(() => resultsIn(cwd) >= 3, 'some matches are in the journal');
      child.kill(signal);
      assert.equal((await ended).status, expected);
      const kept = journalOf(cwd);
      assert.ok(kept.length < 41);
      appendFileSync(join(cwd, 'j'), '{"match":39,"se');
      assert.deepEqual(
        showdownJson(`${SERIES.replace(' --seed 4', '')} --journal j ${BOTS}`, { cwd }),
        whole,
      );
      assert.deepEqual(journalOf(cwd).slice(0, kept.length), kept);
      assert.equal(new Set(journalOf(cwd).map((line) => JSON.parse(line).match)).size, journalOf(cwd).length);
      assert.equal(resultsIn(cwd), 40);
    });

    itOnPosix(`are not needed for ${signal} to end a batch's bots`, async () => {
      const file = join(workspace(), 'pids');
      const { child, ended } = startShowdown([
        'bulk',
        '1',
        '--turn-ms',
        '600000',
        'leaves-children.py',
        file,
        'spin',
        '-vs-',
        'dodger.py',
      ]);
      const pids = await pidsIn(file);
      child.kill(signal);
      assert.equal((await ended).status, expected);
      await allEnd(pids);
    });
  }

  it('resume a sequential test where it was', () => {
    const cwd = workspace();
    const run = () =>
      showdownJson(
        'series --json --seed 2 --sprt 0,20 --jobs 2 --journal j builtin:shuffler -vs- builtin:randomizer',
        { cwd },
      );
    const [first, all] = [run(), journalOf(cwd)];
    assert.deepEqual(run(), first);
    assert.match(showdown('standings j', { cwd }).stdout, new RegExp(`${first.sprt.verdict} accepted`));
    writeFileSync(join(cwd, 'j'), all.slice(0, 20).join('\n'));
    assert.deepEqual([run(), journalOf(cwd)], [first, all]);
  });

  describe('are refused, and left as they were,', () => {
    const cwd = workspace({ 'a.py': `import b\n${GAMBLER}`, 'b.py': '', 'notes.txt': 'precious' });
    const start = 'series --time-scale 30 --seed 1 --games 2 --journal j';
    before(() => assert.equal(showdown(`${start} ${BOTS}`, { cwd }).status, 0));
    const refused = (args, message, file = 'j') => {
      const before = readFileSync(join(cwd, file));
      assertRefused(showdown(args, { cwd }), message);
      assert.deepEqual(readFileSync(join(cwd, file)), before);
    };

    it('for another seed', () => refused(`${start} --seed 2 ${BOTS}`, /its seed is 1, not 2/));
    it('for other limits', () => refused(`${start} --turn-ms 5 ${BOTS}`, /its time limits are/));
    it('for another memory limit', () =>
      refused(`${start} --memory-mib 99 ${BOTS}`, /its memory limit is 2048 MiB/));
    it('for another bot', () => refused(`${start} ${BOTS} Sue 3`, /its bots are/));
    it('for another game', () =>
      refused(`${start} builtin:idle -vs- builtin:boss1`, /it is of duel, not clash/));
    it('when they are some other file', () =>
      refused(`series --journal notes.txt ${BOTS}`, /not a Showdown journal/, 'notes.txt'));
    it('when damaged in the middle', () => {
      writeFileSync(join(cwd, 'k'), lines(...journalOf(cwd).with(1, '{"match":')));
      refused(`${start} --journal k ${BOTS}`, /line 2 is damaged/, 'k');
    });
    it('when a module of a bot has changed', () => {
      writeFileSync(join(cwd, 'b.py'), 'pass');
      refused(`${start} ${BOTS}`, /the bot a\.py has changed/);
    });
  });

  const stored = (name) => join(ROOT, `test/fixtures/journals/${name}.jsonl`);

  it('of every format still open', () => {
    const sizes = ['tournament-v1', 'three-seats-v2'].map((name) => {
      const { games, standings } = showdownJson(['standings', '--json', stored(name)]);
      return [games, standings.length];
    });
    assert.deepEqual(sizes, [
      [12, 3],
      [3, 3],
    ]);
  });

  it('that the first release left unfinished are resumed', () => {
    const cwd = workspace({
      'ann.py': lines('print("Ann")', 'while True:', '    print("reload")', '    input()'),
      j: readFileSync(stored('unfinished-v1'), 'utf8'),
    });
    const before = journalOf(cwd);
    const call =
      'tournament --json --time-scale 30 --seed 9 --games 4 ann.py builtin:randomizer builtin:copycat';
    const { standings } = showdownJson(call.replace('--json', '--json --journal j'), { cwd });
    assert.deepEqual(standings, showdownJson(call, { cwd }).standings);
    assert.deepEqual([journalOf(cwd).slice(1, before.length), resultsIn(cwd)], [before.slice(1), 12]);
  });
});

describeWithTool('parallel', 'shards under GNU parallel', () => {
  const cwd = workspace({ 'a.py': GAMBLER });
  const terms = '--time-scale 30 --seed 9 --games 5';
  before(() => {
    const command = [
      process.execPath,
      CLI,
      ...`tournament ${terms} --shard {}/3 --journal s{} a.py ${BUILTINS}`.split(' '),
    ];
    execFileSync('parallel', ['--quote', ...command, ':::', '1', '2', '3'], {
      cwd,
      env: { ...process.env, PARALLEL_HOME: cwd },
    });
    showdown('series --games 2 --journal clash builtin:idle -vs- builtin:boss1', { cwd });
  });

  it('merge to the table of the unsharded tournament', () => {
    assert.deepEqual(
      showdownJson('standings --json s3 s1 s2', { cwd }),
      showdownJson(`tournament --json ${terms} a.py ${BUILTINS}`, { cwd }),
    );
  });

  for (const [args, message] of [
    ['standings s1 s3', /Shard 2\/3 .* is missing/],
    ['standings s1 s2 s3 s2', /Shard 2\/3 is given twice/],
    ['standings s1 s2 s3 clash', /it is of clash, not duel/],
    ['standings nothing', /no such file/],
    [`tournament --games 0 ${BUILTINS}`, /--games.*whole number from 1/],
    [`tournament --shard 4/3 ${BUILTINS}`, /K from 1 to N/],
    [`tournament --shard 1/3 ${BUILTINS}`, /--shard needs --seed/],
    ['tournament a.py', /2 to 200 bots, not 1/],
    ['tournament a.py nobody.py', /no such file/],
    ['series --sprt 5,0 a.py -vs- a.py', /smaller first/],
  ]) {
    it(`refuses "${args}"`, () => assertRefused(showdown(args, { cwd }), message));
  }
});
