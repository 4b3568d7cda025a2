import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILTIN_GAMES } from '../../../src/games';
import { verifyReplay } from '../../../src/match/verify';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, CLI, showdown, showdownJson, startShowdown } from '../../support/cli';
import { allEnd, itOnPosix, pidsIn, until } from '../../support/processes';
import { BOTS, lines, workspace } from '../../support/workspace';

const BOB = lines(
  'print("Bob")',
  'for move in ["dodge", "reload", "shoot"]:',
  '    print(move)',
  '    input()',
);
const PLAY = 'play --time-scale 30';

// Runs a command on a terminal of its own, and types each key once one more prompt has appeared.
const TYPIST = `
import json, os, pty, subprocess, sys, termios
ours, theirs = pty.openpty()
child = subprocess.Popen(sys.argv[2:], stdin=theirs, stdout=theirs, stderr=theirs)
os.close(theirs)
keys, typed, screen = json.loads(sys.argv[1]), 0, b""
while True:
    try: chunk = os.read(ours, 4096)
    except OSError: break
    if not chunk: break
    screen += chunk
    if typed < min(len(keys), screen.count(b"Give up")):
        os.write(ours, keys[typed].encode())
        typed += 1
echoes = bool(termios.tcgetattr(ours)[3] & termios.ECHO)
print(json.dumps({"status": child.wait(), "screen": screen.decode(), "echoes": echoes}))
`;

describe('showdown play', () => {
  const cwd = workspace({
    'bob.py': BOB,
    'typo.py': lines('print("Ty")', 'while True:', '    print("doge")', '    input()'),
    'mute.py': '',
    'bad.ts': 'let b = ;',
  });

  function atTerminal(keys: string[], args: string[]) {
    const words = ['-c', TYPIST, JSON.stringify(keys), process.execPath, CLI, ...PLAY.split(' '), ...args];
    const env = { ...process.env, NO_COLOR: '1' };
    return JSON.parse(execFileSync('python3', words, { cwd, env, encoding: 'utf8', timeout: 50_000 }));
  }

  /** Starts a match, and waits until the first move is asked for. */
  async function sitDown(args: string[]) {
    const started = startShowdown(['play', ...args], { cwd });
    let screen = '';
    started.child.stdout.on('data', (chunk) => (screen += chunk));
    await until(() => screen.includes('Give up'), 'a move is asked for');
    return { ...started, screen: () => screen };
  }

  it('tells each turn and the ending, and saves a replay that the rules confirm', async () => {
    const { status, stdout } = showdown(`${PLAY} --seed 7 --replay won.showdown bob.py`, {
      cwd,
      input: 'reload\r\n S ',
    });
    assert.equal(status, 0);
    assert.match(stdout, /seed 7\nHuman \(by hand\) vs Bob \(bob\.py\)\n/);
    assert.match(
      stdout,
      /\nTurn 1 {2}Human reloads \(2 bullets left\)\. Bob dodges .*\n\[s\] Shoot \(2 bullets\)/,
    );
    assert.match(stdout, /\nTurn 2 {2}Human shoots .* and is hit\.\n\nHuman wins: Bob was shot\.\n$/);
    const replay = readReplay(join(cwd, 'won.showdown'));
    assert.equal(await verifyReplay(replay), undefined);
  });

  it('asks again after a typo, and blames the human for nothing, not even an empty gun', () => {
    const input = lines('shot', '', '\x1b[31m', 's', 's', 's');
    const { stdout, stderr } = showdown(`${PLAY} --json bob.py`, { cwd, input });
    assert.match(stderr, /"shot" is not a choice\. Type s, d or r, or q to give up\./);
    assert.match(stderr, /"\\x1b\[31m" is not a choice/);
    assert.match(stderr, /Turn 2 {2}Human clicks on an empty gun/);
    const { turns, winner, violations } = JSON.parse(stdout);
    assert.deepEqual({ turns, winner, violations }, { turns: 3, winner: 1, violations: [] });
  });

  for (const [how, input] of [
    ['the end of the input', 'd\n'],
    ['q', 'd\nq\ns\n'],
  ]) {
    it(`takes ${how} for giving up, and still tells the bot's violations`, () => {
      const { status, stdout } = showdown(`${PLAY} typo.py`, { cwd, input });
      assert.equal(status, 0);
      assert.match(
        stdout,
        /Ty wins: Human forfeited\.\n\ntypo\.py:3:11: error invalid-command: Turn 1: "doge"/,
      );
    });
  }

  it('asks nothing when the bot forfeits at the start', () => {
    const { stdout } = showdown(`${PLAY} mute.py`, { cwd, input: '' });
    assert.match(stdout, /Human wins: mute\.py forfeited\.\n\nmute\.py.* error no-name/);
    assert.doesNotMatch(stdout, /Give up/);
  });

  it('has a built-in opponent, which a seed repeats', () => {
    const game = (seed: number) => showdown(`play --seed ${seed}`, { cwd, input: 'd\n'.repeat(100) }).stdout;
    const turnsOf = (text: string) => text.match(/^Turn .*/gm)!;
    const first = game(1);
    assert.match(first, /vs Shuffler \(builtin:shuffler\)[^]*Shuffler wins with fewer dodges/);
    assert.equal(game(1), first);
    assert.notDeepEqual(turnsOf(game(2)), turnsOf(first));
  });

  it('plays Potato, where only what can be paid is taken', () => {
    const input = '9\n1\n\n'.repeat(200);
    const args = 'play --game potato --seed 2 --replay farm.showdown --json';
    const { reason, violations } = showdownJson(args, { cwd, input });
    assert.notEqual(reason, 'forfeit');
    assert.deepEqual(violations, []);
    const { turns } = readReplay(join(cwd, 'farm.showdown'));
    assert.deepEqual(new Set(turns.slice(1).map(({ seats }) => seats[0].output)), new Set(['0', '1']));
  });

  it("hides the bot's move, and charges nobody, while the human outstays the limit", async () => {
    const { child, ended, screen } = await sitDown([
      '--turn-ms',
      '1500',
      '--replay',
      'slow.showdown',
      'bob.py',
    ]);
    await sleep(2000);
    assert.doesNotMatch(screen(), /Bob dodges/);
    child.stdin.write('d\n');
    await sleep(2000);
    assert.doesNotMatch(screen(), /Bob reloads/);
    // The input stays open: the end of the match alone must end the command.
    child.stdin.write('s\n');
    assert.match((await ended).stdout, /Human wins: Bob was shot\.\n$/);
    const { turns } = readReplay(join(cwd, 'slow.showdown'));
    assert.ok(turns.slice(1).every(({ seats }) => seats[1].ms < 1500));
  });

  for (const [how, expected] of [
    ['SIGINT', 130],
    ['the end of the input', 0],
  ]) {
    itOnPosix(`leaves no bot running after ${how}`, async () => {
      const file = join(workspace(), 'pids');
      const { child, ended } = await sitDown([
        '--time-scale',
        '30',
        join(BOTS, 'leaves-children.py'),
        file,
        'play',
      ]);
      const pids = await pidsIn(file);
      if (how === 'SIGINT') child.kill(how);
      else child.stdin.end();
      const { status, stderr } = await ended;
      assert.deepEqual({ status, stderr }, { status: expected, stderr: '' });
      await allEnd(pids);
    });
  }

  for (const [what, keys, status, shown] of [
    [
      'single keys, and no arrow',
      ['x', '\x1b[DR', 's'],
      0,
      /"x" is not a choice[^]*Human reloads[^]*Human wins/,
    ],
    ['Ctrl-D', ['d', '\x04'], 0, /Bob wins: Human forfeited/],
    ['Ctrl-C', ['d', '\x03'], 130, /Turn 1 [^\n]*\n[^\n]*Give up\r\n[^\n]*$/],
  ] as const) {
    itOnPosix(`takes ${what} at a terminal, which it leaves as it was`, () => {
      const file = join(workspace(), 'match.showdown');
      const { screen, ...end } = atTerminal([...keys], ['--replay', file, 'bob.py']);
      assert.match(screen, shown);
      assert.deepEqual(end, { status, echoes: true });
      assert.equal(existsSync(file), status === 0);
    });
  }

  for (const [args, message] of [
    ['bob.py -vs- bob.py', /One seat is yours/],
    ['--game potato bob.py', /Potato is played alone/],
    ['builtin:wanderer', /Potato is played alone/],
    ['--game clash', /Clash of Bits cannot be played by hand/],
    [`builtin:${BUILTIN_GAMES.find(({ byHand }) => !byHand)!.builtins[0].name}`, /cannot be played by hand/],
    ['builtin:human', /no built-in bot called "human"/],
    ['nobody.py', /Cannot find the bot nobody\.py/],
  ] as const) {
    it(`refuses ${args}`, () => assertRefused(showdown(`play ${args}`, { cwd, input: '' }), message));
  }

  it('refuses a bot that does not build, and a line with no end', () => {
    assert.match(showdown('play bad.ts', { cwd, input: '' }).stderr, /bad\.ts:1:\d+: error build-failed/);
    const { status, stderr } = showdown('play', { cwd, input: 'd'.repeat(100_000) });
    assert.equal(status, 2);
    assert.match(stderr, /longer than 64 KiB/);
  });
});
