import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { playLineup } from '../../src/arena/match';
import { checkDebuggable } from '../../src/bots/debug/debuggers';
import { findBot } from '../../src/bots/find/bot';
import { seatSeed } from '../../src/core/seed';
import { BUILTIN_GAMES } from '../../src/games';
import { debugMatch } from '../../src/jobs/debug/match';
import type { DebugOptions } from '../../src/jobs/debug/run';
import { debugTurn } from '../../src/jobs/debug/turn';
import { recordOf } from '../../src/replay/seat-record';
import { NewsQueue } from '../../src/server/debug-news';
import { attach } from '../support/debug-clients';
import { PYTHON_WITH_DEBUGPY } from '../support/debugpy';
import { faultsOf, lineupOf } from '../support/play';
import { describeWithTool } from '../support/tools';
import { lines, ROOT, workspace } from '../support/workspace';

/** A duel bot hears these on turns 2, 3, 4 and 5, and is shot on turn 5 unless it dodges. */
const RIVAL = lines(
  "print('Rival');",
  "for (const move of ['dodge', 'reload', 'dodge', 'shoot', 'shoot']) print(move), readline();",
);
const MOVES = "['dodge', 'dodge', 'dodge', 'dodge', 'reload']";

const JS = lines(
  '// Ann',
  "const name = 'Ann';",
  'console.log(name);',
  "let heard = 'nothing';",
  `for (const move of ${MOVES}) {`,
  '  console.log(move);',
  '  heard = String(readline());',
  "  console.error('heard', heard);",
  '}',
);
const PY = lines(
  '# Ann',
  'import sys',
  "print('Ann')",
  "heard = 'nothing'",
  `for move in ${MOVES}:`,
  '    print(move)',
  '    heard = input()',
  "    print('heard', heard, file=sys.stderr)",
);
const ANSWER = "n++ < 3 ? 'dodge' : 'reload'";

interface Case {
  files: Record<string, string>;
  /** By default, the first file. */
  bot?: string[];
  game?: string;
  turn: number;
  limits?: { turnMs: number };
}

let controller: AbortController;
let told: { log: string[]; differences: string[] };

function options(debuggers: DebugOptions['debuggers'] = { types: ['debugpy', 'java'] }): DebugOptions {
  const watch = {
    log: (line: string) => told.log.push(line),
    differs: (message: string) => told.differences.push(message),
    restart: () => (told = { log: [], differences: [] }),
  };
  return { debuggers, watch, signal: controller.signal };
}

async function prepare({ files, bot = [Object.keys(files)[0]], game = 'duel', limits }: Omit<Case, 'turn'>) {
  const cwd = workspace({ ...files, 'rival.js': RIVAL });
  const others = {
    duel: ['rival.js'],
    clash: [`builtin:${BUILTIN_GAMES.find(({ id }) => id === 'clash').builtins[0].name}`],
    potato: [],
  }[game];
  const tools = { python: PYTHON_WITH_DEBUGPY };
  return { cwd, lineup: await lineupOf([bot, ...others], { cwd, game, limits, tools }) };
}

async function record(wanted: Case) {
  const { cwd, lineup } = await prepare(wanted);
  const replay = await playLineup(lineup, 7n);
  const recording = recordOf(replay, 0);
  const debug = (given = options()) => debugTurn(lineup.bots[0], recording, wanted.turn, given);
  return { cwd, recording, debug };
}

type Stop = Case & { at: string; sees?: Record<string, string | ((input: string) => string)> };

function stopsAt(table: Record<string, Stop>) {
  for (const [title, stop] of Object.entries(table)) {
    it(title, async () => {
      const { recording, debug } = await record(stop);
      const client = await attach((await debug()).attachments[0]);
      assert.equal(await client.stopped(), stop.at);
      for (const [expression, value] of Object.entries(stop.sees ?? {})) {
        const expected = typeof value === 'string' ? value : value(recording.exchanges[stop.turn].input);
        assert.equal(await client.evaluate(expression), expected);
      }
      assert.deepEqual(told.differences, []);
    });
  }
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** What holds for every debugger. Both bots read on line 7, and print their moves on line 6. */
function behavesLikeADebugger(file: string, source: string, pid: string, seed: string) {
  const files = { [file]: source };

  it('skips breakpoints on earlier turns, keeps them for later ones, and ends with the recording', async () => {
    const { cwd, debug } = await record({ files, turn: 3 });
    const { attachments, done } = await debug();
    const client = await attach(attachments[0], [{ file: join(cwd, file), line: 6 }]);
    assert.equal(await client.stopped(), `${file}:8`);
    assert.equal(await client.evaluate(seed), String(seatSeed(7n, 0)));
    for (const heard of ['reload', 'dodge', 'shoot']) {
      await client.resume();
      assert.equal(await client.stopped(), `${file}:6`);
      assert.equal(await client.evaluate('heard'), heard);
    }
    await client.resume();
    await done;
    assert.deepEqual(told.differences, []);
    const log = told.log.join('\n');
    assert.match(log, /^── Start-up ──\nout │ Ann\n/);
    assert.match(
      log,
      /err │ heard dodge\n[^]*── Turn 3 ──\nin {2}│ reload\nerr │ heard reload\nout │ dodge\n/,
    );
    assert.match(log, /the recording has no more input\.$/);
    assert.doesNotMatch(log, /debugger/i);
  });

  it('ends a stopped bot when told to', async () => {
    const { attachments, done } = await (await record({ files, turn: 2 })).debug();
    const client = await attach(attachments[0]);
    await client.stopped();
    const id = Number(await client.evaluate(pid));
    assert.equal(isAlive(id), true);
    controller.abort();
    await done;
    assert.equal(isAlive(id), false);
  });

  it('plays a match that waits at a breakpoint for longer than a turn, and blames nobody for it', async () => {
    const faulty = { [file]: source.replace("'dodge', 'dodge'", "'dodge', 'doge'") };
    const { cwd, lineup } = await prepare({ files: faulty, limits: { turnMs: 50 } });
    const { attachments, done } = await debugMatch(lineup, 7n, options());
    assert.deepEqual(
      attachments.map(({ name }) => name),
      [file, 'rival.js'],
    );
    const client = await attach(attachments[0], [{ file: join(cwd, file), line: 4 }]);
    await attach(attachments[1]);
    assert.equal(await client.stopped(), `${file}:4`);
    await sleep(1500);
    await client.resume();
    const replay = await done;
    assert.deepEqual([faultsOf(replay, 0), faultsOf(replay, 1)], [['invalid-command@2'], []]);
    const { printedAt, location } = replay.violations[0];
    assert.deepEqual([location.line, printedAt.line], [5, 6]);
    assert.equal(replay.limits.turnMs, 50);
    assert.ok(
      replay.turns.every(({ seats }) =>
        seats.every(({ ms, stderr }) => ms === 0 && !/debugger/i.test(stderr)),
      ),
    );
    assert.ok(told.log.includes(`${file.padEnd(8)} out │ doge`));
  });
}

describe('Debugging', () => {
  beforeEach(() => {
    controller = new AbortController();
    told = { log: [], differences: [] };
  });
  afterEach(() => controller.abort());

  describe('JavaScript and TypeScript', () => {
    const events = (...body: string[]) => lines("console.log('Ann\\ndodge');", 'let n = 0;', ...body);
    const heard = { heard: 'reload' };
    stopsAt({
      'turn 0 stops on the first statement': { files: { 'ann.js': JS }, turn: 0, at: 'ann.js:2' },
      'the first move stops after the name': { files: { 'ann.js': JS }, turn: 1, at: 'ann.js:4' },
      'readline()': { files: { 'ann.js': JS }, turn: 3, at: 'ann.js:8', sees: heard },
      'a command': { files: { 'ann.js': JS }, bot: ['node', 'ann.js'], turn: 3, at: 'ann.js:8', sees: heard },
      'an ES module': { files: { 'ann.mjs': JS }, turn: 3, at: 'ann.mjs:8', sees: heard },
      'an ES module on turn 0': { files: { 'ann.mjs': JS }, turn: 0, at: 'ann.mjs:2' },
      'turn 0 of a long bot that starts with its functions': {
        files: {
          'ann.js':
            Array.from({ length: 1000 }, (_, n) => `function f${n}(a) { return g(a) + g(1); }\n`).join('') +
            JS,
        },
        turn: 0,
        at: 'ann.js:1002',
      },
      TypeScript: {
        files: { 'ann.ts': `${JS.replace('let heard', 'let heard: string')}export {};` },
        turn: 3,
        at: 'ann.ts:8',
        sees: heard,
      },
      'TypeScript on turn 0': { files: { 'ann.ts': `${JS}export {};` }, turn: 0, at: 'ann.ts:2' },
      'line events': {
        files: {
          'ann.js': events(
            "require('readline').createInterface({ input: process.stdin }).on('line', (heard) => {",
            `  console.log(${ANSWER});`,
            '});',
          ),
        },
        turn: 3,
        at: 'ann.js:4',
        sees: { ...heard, n: '1' },
      },
      'data events': {
        files: {
          'ann.js': events("process.stdin.on('data', (data) => {", `  console.log(${ANSWER});`, '});'),
        },
        turn: 3,
        at: 'ann.js:4',
        sees: { 'String(data)': 'reload\n', n: '1' },
      },
      'for await, in an ES module': {
        files: {
          'ann.mjs': events(
            "import { createInterface } from 'node:readline';",
            'for await (const heard of createInterface({ input: process.stdin })) {',
            `  console.log(${ANSWER});`,
            '}',
          ),
        },
        turn: 3,
        at: 'ann.mjs:5',
        sees: heard,
      },
      'a bot that never reads stops after its last answer': {
        files: {
          'ann.js': lines(
            "print('Ann');",
            'for (let n = 0; n < 9; ) {',
            `  const move = ${ANSWER};`,
            '  print(move);',
            '}',
          ),
        },
        turn: 3,
        at: 'ann.js:2',
        sees: { n: '2' },
      },
      'a crash stops after the input is read': {
        files: { 'ann.js': JS.replace("console.error('heard', heard)", "if (heard === 'reload') null.x") },
        turn: 3,
        at: 'ann.js:8',
        sees: heard,
      },
      'a turn after a crash stops on the turn of the crash': {
        files: { 'ann.js': JS.replace("console.error('heard', heard)", "if (heard === 'reload') null.x") },
        turn: 4,
        at: 'ann.js:8',
        sees: heard,
      },
      'a hang before the input is read stops after the last answer': {
        files: { 'ann.js': JS.replace('  heard = ', "  while (heard === 'dodge'); heard = ") },
        limits: { turnMs: 1000 },
        turn: 3,
        at: 'ann.js:7',
        sees: { heard: 'dodge' },
      },
      Potato: {
        files: { 'farm.js': lines('for (let line; (line = readline()); ) {', '  print(0);', '}') },
        game: 'potato',
        turn: 2,
        at: 'farm.js:2',
        sees: { line: (input) => input.trim() },
      },
    });

    it("stops after the first line of a Clash turn's input", async () => {
      const source = readFileSync(join(ROOT, 'media/starters/clash/javascript.js'), 'utf8');
      const { recording, debug } = await record({ files: { 'bot.js': source }, game: 'clash', turn: 4 });
      const client = await attach((await debug()).attachments[0]);
      const line = source.split('\n').findIndex((text) => text.includes('const robotCount')) + 1;
      assert.equal(await client.stopped(), `bot.js:${line}`);
      assert.equal(await client.evaluate('allyCount'), recording.exchanges[4].input.split('\n')[0]);
      assert.equal(told.log.filter((text) => text.startsWith('out')).length, 3);
    });

    behavesLikeADebugger('ann.js', JS, 'process.pid', 'process.env.SHOWDOWN_SEED');

    it('tells of the first earlier answer that differs, and of this turn’s', async () => {
      const { cwd, recording } = await record({ files: { 'ann.js': JS }, turn: 3 });
      writeFileSync(
        join(cwd, 'ann.js'),
        JS.replace(MOVES, "['reload', 'reload', 'shoot', 'shoot', 'shoot']"),
      );
      const [edited] = (await lineupOf(['ann.js', 'builtin:copycat'], { cwd })).bots;
      const { attachments, done } = await debugTurn(edited, recording, 3, options());
      const early =
        'On turn 1, ann.js answered "reload", but the recording has "dodge". Its state on turn 3 may not be the recorded one. It has been edited since the match. Run the match again, and use that one.';
      const client = await attach(attachments[0]);
      await client.stopped();
      assert.deepEqual(told.differences, [early]);
      await client.resume();
      await done;
      assert.deepEqual(told.differences, [
        early,
        'On turn 3, ann.js answered "shoot", but the recording has "dodge".',
      ]);
    });

    it('attaches only to the program in a match against a built-in bot', async () => {
      const lineup = await lineupOf(['ann.js', 'builtin:randomizer'], { cwd: workspace({ 'ann.js': JS }) });
      const { attachments, done } = await debugMatch(lineup, 7n, options());
      assert.deepEqual(
        attachments.map(({ name }) => name),
        ['ann.js'],
      );
      await attach(attachments[0]);
      assert.equal((await done).bots[0].name, 'Ann');
    });

    it('says so when the bot now ends before the turn', async () => {
      const { cwd, debug } = await record({ files: { 'ann.js': JS }, turn: 3 });
      writeFileSync(join(cwd, 'ann.js'), JS.replace('let heard', "throw new Error('too soon'); let heard"));
      await assert.rejects(
        debug(),
        /did not get to turn 3\. On turn 1 the recording has "dodge", but this time .*too soon/,
      );
    });

    it('can be cancelled while the bot hangs on an earlier turn', async () => {
      const { cwd, debug } = await record({ files: { 'ann.js': JS }, turn: 3 });
      writeFileSync(join(cwd, 'ann.js'), JS.replace('let heard', 'for (;;); let heard'));
      const starting = debug();
      while (!told.log.includes('── Turn 1 ──')) await sleep(20);
      controller.abort();
      await assert.rejects(starting, { name: 'AbortError' });
    });
  });

  describeWithTool(PYTHON_WITH_DEBUGPY, 'Python, against debugpy', () => {
    const heard = { heard: 'reload' };
    stopsAt({
      'turn 0 stops on the first statement': { files: { 'ann.py': PY }, turn: 0, at: 'ann.py:2' },
      'the first move stops after the name': { files: { 'ann.py': PY }, turn: 1, at: 'ann.py:4' },
      'input(), beside a file named as a module that debugpy needs': {
        files: { 'ann.py': PY, 'queue.py': 'raise SystemExit(3)' },
        turn: 3,
        at: 'ann.py:8',
        sees: heard,
      },
      'a command': {
        files: { 'ann.py': PY },
        bot: [PYTHON_WITH_DEBUGPY, 'ann.py'],
        turn: 3,
        at: 'ann.py:8',
        sees: heard,
      },
      'a bot that reads the descriptor itself stops after its last answer': {
        files: { 'ann.py': PY.replace('import sys', 'import sys; input = open(0).readline') },
        turn: 3,
        at: 'ann.py:7',
        sees: { 'heard.strip()': 'dodge' },
      },
      'Potato, iterating over standard input': {
        files: { 'farm.py': lines('import sys', 'for line in sys.stdin:', '    print(0)') },
        game: 'potato',
        turn: 2,
        at: 'farm.py:3',
        sees: { 'line.strip()': (input) => input.trim() },
      },
    });

    behavesLikeADebugger(
      'ann.py',
      PY,
      "__import__('os').getpid()",
      "__import__('os').environ['SHOWDOWN_SEED']",
    );

    it('prefers the editor’s debugpy, and says why it does not start', async () => {
      const library = workspace({ 'debugpy/__init__.py': "raise ImportError('made for a newer Python')" });
      const { debug } = await record({ files: { 'ann.py': PY }, turn: 2 });
      await assert.rejects(
        debug(options({ types: ['debugpy'], debugpyLibrary: library })),
        /could not start debugpy for ann\.py \(ImportError: made for a newer Python\)/,
      );
    });
  });

  for (const [tool, file, source] of [
    [
      'javac',
      'Ann.java',
      `public class Ann { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in); System.out.println("Ann");
        for (int turn = 2; ; turn++) { System.out.println(turn > 5 ? "reload" : "dodge");
          in.nextLine(); } } }`,
    ],
    [
      'kotlinc',
      'ann.kt',
      `fun main() {
        println("Ann")
        for (turn in 2..99) { println(if (turn > 5) "reload" else "dodge")
          readln() } }`,
    ],
  ])
    describeWithTool(tool, file, function () {
      this.timeout(240_000);
      it('waits at its turn for a debugger, and goes on when that has attached', async () => {
        const { debug } = await record({ files: { [file]: source }, turn: 4 });
        const run = await debug();
        const [{ type, hostName, port }] = run.attachments;
        const jdb = spawn('jdb', [
          '-connect',
          `com.sun.jdi.SocketAttach:hostname=${hostName as string},port=${port as number}`,
        ]);
        let said = '';
        const says = async (pattern: RegExp) => {
          while (!pattern.test(said) && jdb.exitCode === null) await sleep(20);
          assert.match(said, pattern);
        };
        jdb.stdout.on('data', (chunk) => (said += chunk));
        jdb.stdin.write('suspend\nwhere all\n');
        await says(new RegExp(String.raw`readBytes[^]*main \(${file}:4\)`));
        assert.deepEqual(
          [type, run.place().turn, told.log.filter((line) => line.startsWith('out')).length],
          ['java', 4, 4],
        );
        jdb.stdin.end('resume\nexit\n');
        run.release();
        await run.done;
        assert.deepEqual([run.place().turn > 4, told.differences], [true, []]);
      });
    });

  describeWithTool('gcc', 'a C bot with no debugger to be found', () => {
    it('is told what to install, or what is wrong with the setting', async () => {
      const { debug } = await record({
        files: { 'a.c': 'int puts(const char *); int main() { puts("A"); }' },
        turn: 0,
      });
      await assert.rejects(debug(options({ chosen: 'no-such-gdb' })), /debuggerPath is no-such-gdb/);
      const { PATH } = process.env;
      process.env.PATH = workspace({});
      try {
        await assert.rejects(debug(options({})), /gdb 14 or later, lldb-dap .* or the extension CodeLLDB/);
      } finally {
        process.env.PATH = PATH;
      }
      assert.equal((await debug(options({ types: ['lldb'] }))).attachments[0].showdownEntry.stop, 'start');
    });
  });

  describe('a bot with no debugger', () => {
    const cwd = workspace({ 'bot.rb': '', 'Bot.java': '' });
    for (const [words, lack, message] of [
      [['bot.rb'], 'debugger', /bot\.rb, which is written in Ruby/],
      [['./a.out'], 'debugger', /is a command/],
      [['Bot.java'], { id: 'vscjava.vscode-java-debug', title: 'Debugger for Java' }, /needs the extension/],
      [['builtin:random'], 'program', /built in/],
    ] as const) {
      it(`is refused before any build: ${words.join(' ')}`, () => {
        assert.throws(() => checkDebuggable(findBot({ words: [...words], cwd }), {}), {
          lack,
          message,
        });
      });
    }
  });

  it('keeps only the end of a flood, printable, and says how much it left out', async () => {
    const news = new NewsQueue();
    for (let line = 1; line <= 10_000; line++) news.log(`${line}\x1b`);
    news.endWith(Promise.resolve({}));
    const { lines, end } = await news.next();
    assert.deepEqual(
      [lines.length, lines[0], lines.at(-1), end],
      [2001, '[8,000 lines left out]', '10000\\x1b', undefined],
    );
    assert.deepEqual((await news.next()).end, {});
  });
});
