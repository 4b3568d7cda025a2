import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILTIN_GAMES } from '../../../src/games';
import { readReport } from '../../../src/games/clash/report';
import { ACTIONS } from '../../../src/games/duel/rules';
import { checkBot } from '../../../src/jobs/check';
import { verifyReplay } from '../../../src/match/verify';
import { readReplay } from '../../../src/storage/replay-file';
import { startersOf } from '../../../src/storage/starters';
import { showdown } from '../../support/cli';
import { EASY } from '../../support/play';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const TOOLS = {
  python: 'python3',
  java: 'javac',
  cpp: 'g++',
  rust: 'rustc',
  csharp: 'dotnet',
  kotlin: 'kotlinc',
};

function check(cwd, words, choices = {}) {
  return checkBot({ words, cwd }, { tools: {}, limits: EASY, seed: 1n, ...choices });
}

const starter = (game, language) => startersOf(game).find((one) => one.language === language).text;

/** What a starter reads in each drill. */
async function inputsOf(game) {
  const spy = lines(
    "const log = require('fs').openSync('inputs', 'a'); require('fs').writeSync(log, '#');",
    "const read = readline; globalThis.readline = () => { const line = read(); require('fs').writeSync(log, line + '\\n'); return line; };",
  );
  const cwd = workspace({ 'bot.js': spy + starter(game, 'javascript') });
  await check(cwd, ['bot.js']);
  return readFileSync(join(cwd, 'inputs'), 'utf8')
    .split('#')
    .slice(1)
    .map((text) => text.trimEnd().split('\n'));
}

for (const game of BUILTIN_GAMES) {
  for (const { language, extension, text } of startersOf(game.id)) {
    describeWithTool(TOOLS[language] ?? 'node', `the ${game.id} starter in ${language}`, function () {
      this.timeout(180_000);
      it('is recognised, and plays every drill with no error or warning', async () => {
        const result = await check(workspace({ [`bot${extension}`]: text }), [`bot${extension}`]);
        assert.deepEqual(
          result.violations
            .filter(({ violation }) => violation.severity !== 'info')
            .map(({ violation }) => violation),
          [],
        );
        assert.deepEqual([result.game, result.drills], [game, game.drills.length]);
      });
    });
  }
}

describe('drills', () => {
  it('show a duellist all five actions, and keep it alive for 100 turns', async () => {
    const drills = await inputsOf('duel');
    assert.deepEqual(
      drills.map((heard) => heard.length),
      [99, 99, 99, 99],
    );
    assert.deepEqual(new Set(drills[0]), new Set(ACTIONS));
  });

  it('show a Clash bot both seats in every league, every action, and losses on both sides', async () => {
    const matches = (await inputsOf('clash')).map((all) => {
      const rest = all.values();
      const clash = BUILTIN_GAMES.find(({ id }) => id === 'clash');
      const reports = [];
      for (let text; (text = clash.readInput(reports.length + 1, () => rest.next().value));)
        reports.push(readReport(text).robots);
      return reports;
    });
    const leagueOf = (robots) =>
      robots[0].healthRank ? 3 : robots.some(({ enemyRange }) => enemyRange) ? 2 : 1;
    assert.deepEqual(
      matches.map(([first]) => `${leagueOf(first)}/${first[0].id}`),
      ['1/0', '1/7', '2/0', '2/7', '3/0', '3/7'],
    );
    const lostBoth = (robots) =>
      [true, false].every((side) => robots.filter(({ ally }) => ally === side).length < 7);
    assert.ok(matches.filter((reports) => reports.some(lostBoth)).length >= 3);
    const enemies = matches.flat(2).filter(({ ally }) => !ally);
    assert.deepEqual(
      new Set(enemies.map(({ action }) => action)),
      new Set(['IDLE', 'MOVE', 'FLEE', 'ATTACK']),
    );
    assert.ok(enemies.some(({ targets }) => targets.length > 1));
  });

  it('each keep their own violations, though the whole counts a repeat once', async () => {
    const typo = starter('duel', 'javascript').replace("move = 'dodge'", "move = 'doge'");
    const { byDrill, violations, game } = await check(workspace({ 'bot.js': typo }), ['bot.js']);
    const typos = (found) =>
      found.filter(({ violation }) => violation.code === 'invalid-command').map(({ count }) => count);
    assert.deepEqual(typos(violations), [game.drills.length]);
    assert.deepEqual(
      byDrill.map(({ title, violations: own }) => [title, typos(own)]),
      game.drills.map(({ title }) => [title, [1]]),
    );
  });

  it('show a Potato bot many games and rising costs', async () => {
    const rounds = (await inputsOf('potato')).flat().map((line) => line.split(' ').map(Number));
    assert.equal(rounds.filter(([round]) => round === 1).length, 300);
    assert.ok(rounds.some(([, , , , cost]) => cost > 10));
  });

  for (const [name, source, code, line] of [
    [
      'an action that the bot has never heard of',
      lines(
        'print("Ann")',
        'print("dodge")',
        'REPLY = {"shoot": "dodge", "dodge": "dodge", "reload": "dodge", "stand": "dodge"}',
        'while True: print(REPLY[input()])',
      ),
      'crash',
      4,
    ],
    [
      'an echo of stand',
      lines(
        'print("Ann")',
        'move = "dodge"',
        'while True:',
        '    print(move)',
        '    move = input()  # shoot, reload',
      ),
      'invalid-command',
      4,
    ],
    [
      'a plan that runs out',
      lines('print("Ann")', 'for turn in range(1000):', '    print((["dodge"] * 90)[turn])', '    input()'),
      'crash',
      3,
    ],
    [
      'ids that only fit seat 0',
      starter('clash', 'python')
        .replace('    print(";"', '    robots[0], print("0 IDLE")\n    continue\n    print(";"')
        .replace(/^#.*\n/gm, '')
        .replace(/^/, '# showdown: clash\n'),
      'not-your-robot',
    ],
    [
      'a price that is taken to stay at 1',
      lines(
        '# showdown: potato',
        'while True:',
        '    _, _, potatoes, orcs, _ = map(int, input().split())',
        '    print(min(orcs, potatoes))',
      ),
      'invalid-spend',
      4,
    ],
  ]) {
    it(`find ${name}, with a replay that could really have happened`, async () => {
      const { violations } = await check(workspace({ 'bot.py': source }), ['bot.py']);
      const { violation, replay } = violations.find((finding) => finding.violation.code === code);
      if (line) assert.equal(violation.location.line, line);
      assert.ok(replay.violations.includes(violation));
      assert.equal(await verifyReplay(replay), undefined);
    });
  }

  it('keep to the league that was asked for', async () => {
    assert.equal((await check(workspace(), ['builtin:boss1'], { settings: { league: 2 } })).drills, 2);
  });
});

describe('showdown check', () => {
  const cwd = workspace({
    'good bot.py': starter('duel', 'python'),
    'typo.py': starter('duel', 'python').replace('return "dodge"', 'return "doge"'),
    'bad.ts': 'let = ;',
  });

  it('passes a correct bot', () => {
    const { status, stdout } = showdown(['check', '--time-scale', '30', 'good bot.py'], { cwd });
    assert.deepEqual(
      [status, stdout],
      [0, 'good bot.py: 0 errors and 0 warnings in 4 drills (Showdown duel).\n'],
    );
  });

  it('prints findings as a compiler would, also for a command and for a bot that does not build', () => {
    const { status, stdout } = showdown(['check', '--time-scale', '30', 'python3 typo.py', 'bad.ts'], {
      cwd,
    });
    assert.equal(status, 1);
    assert.match(stdout, /^typo\.py:11:16: error invalid-command: Turn \d+: "doge" is not a command/m);
    assert.match(stdout, /^bad\.ts:1:\d+: error build-failed: /m);
  });

  it('gives each finding in JSON, with its replay', () => {
    const { status, stdout } = showdown('check --json --time-scale 30 typo.py', { cwd });
    const [{ code, turn, location, replay }] = JSON.parse(stdout).violations;
    assert.deepEqual([status, code, location.line], [1, 'invalid-command', 11]);
    assert.equal(readReplay(replay).violations[0].turn, turn);
  });
});
