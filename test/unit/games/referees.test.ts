import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { familyOf } from '../../../src/bots/run/procfs';
import { describeGame } from '../../../src/game-hosts/load';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, showdown, showdownJson, startShowdown } from '../../support/cli';
import { sized } from '../../support/length';
import { faultsOf, play } from '../../support/play';
import { allEnd, itOnLinux, until } from '../../support/processes';
import { buildRelay, RELAY_ENTRY, RELAY_PER_MATCH } from '../../support/relay';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const runner = (order) =>
  lines('# showdown: relay', 'while read -r baton place goal; do', `  ${order}`, 'done');
const BOTS = {
  'one.sh': runner('echo 1'),
  'dice.sh': runner('echo $((1 + (RANDOM + baton) % 3))'),
  'rude.py': lines('input(); print(1)', 'input()', 'print("h" + "op")', 'input()'),
  'greedy.py': lines('input(); print(1)', 'while input():', '    print(4 + 5)'),
  'slow.py': lines('input(); print(1)', 'input()', 'while True: pass'),
  'dud.py': 'import nothing',
};
const games = (entries) => JSON.stringify({ games: entries });

describeWithTool('javac', 'a CodinGame game', () => {
  const cwd = workspace({ ...BOTS, 'showdown.json': games({ relay: RELAY_ENTRY, cold: RELAY_PER_MATCH }) });
  const match = (bots, options = {}) =>
    play(bots, { cwd, game: `${join(cwd, 'showdown.json')}#relay`, ...options });
  before(() => buildRelay(join(cwd, 'relay')));

  it('has its title, seats, leagues, bosses and starters from its folder, unbuilt', async () => {
    const { title, seats, settings, programs } = await describeGame({ id: 'x', file: join(cwd, 'relay') });
    assert.deepEqual(
      [
        title,
        seats,
        settings[0].choices.map(({ value }) => value),
        settings[0].default,
        programs.map(({ label }) => label),
      ],
      ['Relay', [2, 3], [1, 2], 2, ['Boss of league 1', 'starter.js']],
    );
  });

  it("is played in its turns and its league, on the referee's limits, and verifies", () => {
    const { ranks, settings, violations } = showdownJson(
      'run --json --seed 1 --league 1 --time-scale 30 --replay r one.sh -vs- relay/config/Boss.py',
      { cwd },
    );
    assert.deepEqual([ranks, settings, violations], [[2, 1], { league: 1 }, []]);
    const { turns } = readReplay(join(cwd, 'r'));
    assert.deepEqual(
      turns.slice(1, 3).map(({ seats }) => seats.map(({ output, limitMs }) => `${output} ${limitMs}`)),
      [
        ['1 30000', '3 30000'],
        ['1 3000', '3 3000'],
      ],
    );
    assert.deepEqual(turns[1].frame, {
      caption: 'one.sh runs to 1 · Boss.py runs to 3',
      text: 'one.sh runs to 1\nBoss.py runs to 3',
      view: '[1, 3]',
    });
    assert.equal(showdown('replay --verify --game relay r', { cwd }).status, 0);
  });

  it('puts a dismissal, an ignored order and a timeout on their lines and turns', async () => {
    const replay = await match(['rude.py', 'greedy.py', 'one.sh']);
    const [out, ignored] = replay.violations;
    assert.deepEqual(
      [faultsOf(replay), out.location.line, ignored.code, ignored.location.line, faultsOf(replay, 2)],
      [['invalid-output@2'], 3, 'ignored-order', 3, []],
    );
    assert.match(out.message, /the referee says: Expected a digit but got 'hop'\. The bot is out/);
    assert.match(ignored.message, /^Turn 2: the referee says: greedy\.py cannot run 9 steps\.$/);
    const late = await match(['slow.py', 'one.sh'], { limits: { turnMs: 500 } });
    assert.deepEqual([faultsOf(late), late.violations[0].location.line], [['timeout@2'], 3]);
  });

  it('gives the same matches in one JVM as in one for each', () => {
    const journal = (game) => {
      showdownJson(
        `series --json --seed 1 --games 8 --jobs 1 --time-scale 30 --league 3 --game ${game} --journal ${game}.jsonl dice.sh -vs- one.sh`,
        { cwd },
      );
      return readFileSync(join(cwd, `${game}.jsonl`), 'utf8')
        .replace(/,"times":.*/g, '')
        .split('\n')
        .slice(1);
    };
    assert.deepEqual(journal('relay'), journal('cold'));
  });

  it('holds a tournament of three seats, without a broken bot', () => {
    const { standings } = showdownJson(
      'tournament --json --games 3 --seats 3 --time-scale 30 --game relay one.sh relay/config/Boss.py dud.py',
      { cwd },
    );
    assert.deepEqual(
      standings.map(({ bot, broken }) => bot + (broken ? '!' : '')),
      ['Boss.py', 'one.sh', 'dud.py!'],
    );
  });

  for (const [fault, message] of [
    [
      'throw',
      /RefereeMain\.java:\d+, and no bot is to blame\. Turn 1 of seed 1: .*dropped the baton[^]*at com\.codingame/,
    ],
    ['exit', /no bot is to blame.*ended with status 3/],
    ['flood', /no bot is to blame.*more than 48 MiB/],
    ...sized([], [['hang', /RefereeMain\.java:\d+, and no bot is to blame.*within 10 s[^]*misbehave/]]),
  ]) {
    it(`stops the run, and plays the next, if its referee does this: ${fault}`, async () => {
      await assert.rejects(match(['one.sh', 'one.sh'], { set: { fault } }), message);
      assert.deepEqual((await match(['one.sh', 'one.sh'])).violations, []);
    });
  }

  itOnLinux('leaves no JVM behind, even one that hangs when we are killed', async () => {
    writeFileSync(join(cwd, 'tell.sh'), runner('echo 1; : > asked'));
    const { child } = startShowdown(
      'series --set fault=hang --set spare=1 --jobs 1 --journal hung --time-scale 30 one.sh -vs- tell.sh'.split(
        ' ',
      ),
      { cwd },
    );
    await until(() => existsSync(join(cwd, 'hung')), 'the batch has begun');
    rmSync(join(cwd, 'asked'), { force: true });
    await until(() => existsSync(join(cwd, 'asked')), 'a match is under way');
    const family = [...familyOf(child.pid).keys()];
    assert.ok(family.some((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('ShowdownHost')));
    child.kill('SIGKILL');
    await allEnd(family);
  });

  it('plays from a JAR', () => {
    mkdirSync(join(cwd, 'relay/target'));
    execFileSync('jar', ['cf', 'target/relay.jar', '-C', 'out', '.'], { cwd: join(cwd, 'relay') });
    assert.match(
      showdown('--game relay/target/relay.jar --time-scale 30 one.sh -vs- one.sh', { cwd }).stdout,
      /^Relay · league 2[^]*A draw/,
    );
  });

  it('says what is missing, and refuses a solo game by name', () => {
    const other = workspace({
      'solo/config/config.ini': '\ufefftitle=Lander\r\n# type=multi\r\ntype=solo\r\n',
      'empty/x': '',
      bin: '',
    });
    const refused = (game, message, env = {}) =>
      assertRefused(showdown(['--game', game, 'one.sh', '-vs-', 'one.sh'], { cwd, env }), message);
    refused(join(other, 'solo'), /Lander is a solo game/);
    refused(join(other, 'empty'), /has no pom\.xml/);
    refused('./relay', /needs a JDK/, { PATH: other });
    refused('gone.jar', /no such folder or JAR/);
    assertRefused(
      showdown('--game relay --league 20 one.sh -vs- one.sh', { cwd }),
      /league must be a whole number from 1 to 19/,
    );
  });
});

if (sized(false, true)) {
  describeWithTool('mvn', 'a CodinGame game that Maven builds', function () {
    this.timeout(600_000);
    it('is built once, outside its folder, and again after an edit', () => {
      const cwd = workspace(BOTS);
      const folder = buildRelay(join(cwd, 'relay'));
      // Debian's repository serves where there is no network.
      if (existsSync('/usr/share/maven-repo/org/apache/maven/plugins/maven-dependency-plugin')) {
        mkdirSync(join(folder, '.mvn'));
        writeFileSync(join(folder, '.mvn/maven.config'), '-o\n-Dmaven.repo.local=/usr/share/maven-repo\n');
      }
      const before = readdirSync(folder);
      const run = (env = {}) => showdown('--game relay --time-scale 30 one.sh -vs- one.sh', { cwd, env });
      assert.match(run().stdout + run({ MAVEN_OPTS: '-no-such-option' }).stdout, /A draw[^]*A draw/);
      assert.deepEqual(readdirSync(folder), before);
      appendFileSync(join(folder, 'src/main/java/com/codingame/gameengine/core/RefereeMain.java'), 'oops');
      const { status, stderr } = run();
      assert.equal(status, 2);
      assert.match(stderr, /Maven could not build Relay, and no bot is to blame[^]*RefereeMain\.java/);
    });
  });
}

describeWithTool('python3', 'a referee in Python', () => {
  const made = () => {
    const cwd = workspace({
      'showdown.json': '{\n  // Ours\n  "ignore": []\n}\n',
      'bad.py': lines('input()', 'print(2 + 2)'),
    });
    assert.match(
      showdown('new game python', { cwd }).stdout,
      /Try them with: showdown nim-bot\.py -vs- nim-bot\.py/,
    );
    return cwd;
  };
  const edit = (cwd, from, to) =>
    writeFileSync(join(cwd, 'nim.py'), readFileSync(join(cwd, 'nim.py'), 'utf8').replace(from, to));

  it('is written whole, and plays with pictures, settings and violations', async () => {
    const cwd = made();
    assert.match(readFileSync(join(cwd, 'showdown.json'), 'utf8'), /\/\/ Ours/);
    const clean = await play(['nim-bot.py', 'nim-bot.py'], { cwd, set: { heap: 9 } });
    assert.deepEqual([clean.violations, clean.turns[1].seats[0].input], [[], '9\n']);
    assert.ok(clean.turns.every(({ frame }) => frame.picture.startsWith('<svg')));
    const [{ code, message, location }] = (await play(['nim-bot.py', 'bad.py'], { cwd })).violations;
    assert.deepEqual(
      [code, message, location.line],
      ['invalid-output', "Turn 2: Take from 1 to 3 sticks, not '4'. The bot loses.", 2],
    );
    assertRefused(showdown('new game python', { cwd }), /already exists/);
  });

  it('is no bot of its folder, and a journal notices an edit to it', () => {
    const cwd = made();
    cpSync(join(cwd, 'nim-bot.py'), join(cwd, 'bad.py'));
    const args = 'tournament --json --games 2 --time-scale 30 --journal j .';
    assert.deepEqual(
      showdownJson(args, { cwd })
        .standings.map(({ bot }) => bot)
        .sort(),
      ['bad.py', 'nim-bot.py'],
    );
    edit(cwd, '15, 24', '5, 9');
    assertRefused(showdown(args, { cwd }), /the game nim has changed/);
  });

  for (const [to, message] of [
    ['heap -= line', /nim\.py:\d+, and no bot is to blame.*TypeError/],
    ['print("debug")', /no bot is to blame.*printed "debug" where a block/],
    ['send("SCORES", "0 1")', /no bot is to blame.*SCORES block must have/],
    ['send("NEXT_PLAYER_INFO", 2, 1, 50)', /no bot is to blame.*must have a seat/],
    ...sized([], [['while True: pass', /nim\.py:\d+, and no bot is to blame.*within 10 s/]]),
  ]) {
    it(`is to blame for: ${to}`, async () => {
      const cwd = made();
      edit(cwd, 'heap -= int(line)', to);
      await assert.rejects(play(['nim-bot.py', 'nim-bot.py'], { cwd }), message);
    });
  }
});
