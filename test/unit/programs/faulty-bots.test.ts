// Each language by each kind of fault. A bot's main file calls `think` in a second file once a turn from turn 2 on,
// and the fault is the body of `think`. It must be found there, on the line marked HERE, on turn 2.
import assert from 'node:assert/strict';
import { relative } from 'node:path';
import { retrace } from '../../../src/arena/retrace';
import { playLineup } from '../../../src/arena/match';
import { lineupOf, play } from '../../support/play';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const NODE_FAULTS = {
  typo: "const move = 'shot'; // HERE\nconsole.log(move);",
  built: "const move = ['sh', 'ot'].join('');\nif (!move) console.log('dodge');\nconsole.log(move); // HERE",
  crash: 'const plan = JSON.parse("null");\nconsole.log(plan.move); // HERE',
  spin: 'let spins = 0;\nfor (;;) spins++; // HERE',
  wait: 'const again = 1;\nreadline(); // HERE',
  half: "process.stdout.write('dodge');\nreadline(); // HERE",
  exit: 'process.exit(0);',
};

const C_FAULTS = {
  typo: 'const char *move = "shot"; // HERE\nputs(move);',
  crash: 'int *volatile plan = 0;\nprintf("%d\\n", *plan); // HERE',
  abort: 'volatile int bullets = 0;\nassert(bullets > 0); // HERE',
  divide: 'volatile int bullets = 0, turns = 7;\nprintf("%d\\n", turns / bullets); // HERE',
  spin: 'for (volatile int spins = 0;; spins = 0) {} // HERE',
  exit: 'exit(0);',
  build: '\tputs(move); // HERE',
};

const cFiles = (extension) => (body) => ({
  [`bot.${extension}`]: lines(
    '#include <stdio.h>',
    '#include "brain.h"',
    'int main(void) {',
    'char heard[99];',
    'printf("Ann\\ndodge\\n");',
    'while (fgets(heard, 99, stdin)) think();',
    '}',
  ),
  [`brain.${extension}`]: lines(
    '#include <assert.h>',
    '#include <stdio.h>',
    '#include <stdlib.h>',
    '#include "brain.h"',
    'void think(void) {',
    body,
    '}',
  ),
  'brain.h': 'void think(void);\n',
});

const pythonFiles = (body) => ({
  'bot.py': lines('import brain', 'print("Ann")', 'print("dodge")', 'while input(): brain.think()'),
  'brain.py': lines('import sys, time', 'def think():', body.replace(/^/gm, '    ')),
});
const PYTHON_FAULTS = {
  typo: 'move = "shot"  # HERE\nprint(move)',
  built: 'move = "sh" + "ot"\nif not move: print("dodge")\nprint(move)  # HERE',
  bytes: 'sys.stdout.write(" ")\nsys.stdout.buffer.write(b"sh" + b"ot")  # HERE\nprint()',
  crash: 'plan = {}\nprint(plan["move"])  # HERE',
  spin: 'spins = 0\nwhile True: spins += 1  # HERE',
  native: 'import re\nre.match("(a*)*b", "a" * 99)  # HERE',
  sleep: 'time.sleep(600)  # HERE\nprint("dodge")',
  wait: 'again = 1\ninput()  # HERE',
  half: 'print("dodge", end="")\ninput()  # HERE',
  exit: 'sys.exit()',
};

const nodeFiles = (body) => ({
  'bot.js': lines(
    "const brain = require('./brain');",
    "console.log('Ann\\ndodge');",
    'while (readline()) brain.think();',
  ),
  'brain.js': lines('exports.think = () => {', body, '};'),
});

const LANGUAGES = {
  python: { tool: 'python3', traced: true, files: pythonFiles, faults: PYTHON_FAULTS },
  'python as a command': {
    tool: 'python3',
    traced: true,
    bot: 'python3 bot.py',
    files: pythonFiles,
    faults: PYTHON_FAULTS,
  },
  javascript: {
    tool: 'node',
    traced: true,
    files: nodeFiles,
    faults: {
      ...NODE_FAULTS,
      sleep: 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); // HERE\nconsole.log(1);',
    },
  },
  'javascript as a command': {
    tool: 'node',
    traced: true,
    bot: 'node bot.js',
    files: nodeFiles,
    faults: { built: NODE_FAULTS.built, spin: NODE_FAULTS.spin },
  },
  typescript: {
    tool: 'node',
    traced: true,
    files: (body) => ({
      'bot.ts': lines(
        "import { think } from './brain';",
        "console.log('Ann\\ndodge');",
        'while (readline()) think();',
      ),
      'brain.ts': lines(
        'interface Plan {',
        '  move: string;',
        '}',
        'export function think(): void {',
        body,
        '}',
      ),
    }),
    faults: { ...NODE_FAULTS, build: 'const move: = 1; // HERE' },
  },
  java: {
    tool: 'javac',
    traced: true,
    files: (body) => ({
      'my bot.java': lines(
        'package team;',
        'import java.util.Scanner;',
        'public class Player {',
        'static Scanner in = new Scanner(System.in);',
        'public static void main(String[] args) throws Exception {',
        'System.out.println("Ann");',
        'System.out.println("dodge");',
        'while (in.nextLine() != null) BotFunction.think();',
        '} }',
      ),
      'BotFunction.java': lines(
        'package team;',
        'public class BotFunction {',
        'static void think() throws Exception {',
        body,
        '} }',
      ),
    }),
    faults: {
      typo: 'String move = "shot"; // HERE\nSystem.out.println(move);',
      built: 'String move = "sh".concat("ot");\nSystem.out.println(move); // HERE',
      crash: 'String bullets = "many";\nInteger.parseInt(bullets); // HERE',
      spin: 'long sum = 0;\nfor (int a = 0; a < 2e9; a++) for (int b = 1; b < 2000000000; b++) sum += a % b; // HERE\nSystem.out.println(sum);',
      sleep: 'Thread.sleep(600000); // HERE',
      wait: 'int again = 1;\nPlayer.in.nextLine(); // HERE',
      half: 'System.out.print("dodge");\nPlayer.in.nextLine(); // HERE',
      exit: 'System.exit(0);',
      build: 'int bullets = 1;\nSystem.out.println(move); // HERE',
    },
  },
  c: { tool: 'gcc', files: cFiles('c'), faults: C_FAULTS },
  'c++': {
    tool: 'g++',
    files: cFiles('cpp'),
    faults: { ...C_FAULTS, thrown: 'int bullets = 0;\nthrow bullets; // HERE' },
  },
  rust: {
    tool: 'rustc',
    files: (body) => ({
      'my bot.rs': lines(
        'mod brain;',
        'fn main() {',
        'println!("Ann\\ndodge");',
        'for _ in std::io::stdin().lines() { brain::think(); }',
        '}',
      ),
      'brain.rs': lines('pub fn think() {', body, '}'),
    }),
    faults: {
      typo: 'let word: &\'static str = "shot"; // HERE\nprintln!("{}", word);',
      crash: 'let plan: Vec<u8> = Vec::new();\nprintln!("{}", plan[0]); // HERE',
      spin: 'loop {} // HERE',
      exit: 'std::process::exit(0);',
      build: 'let bullets: u8 = "many"; // HERE',
    },
  },
  go: {
    tool: 'go',
    files: (body) => ({
      'bot.go': lines(
        'package main',
        'import "fmt"',
        'func main() {',
        'fmt.Println("Ann\\ndodge")',
        'for { var heard string; fmt.Scan(&heard); think() }',
        '}',
      ),
      'brain.go': lines(
        'package main',
        'import ("fmt"; "os")',
        'var _, _ = fmt.Sprint, os.Exit',
        'func think() {',
        body,
        '}',
      ),
      'other.go': lines('package main', 'func main() {}'),
    }),
    faults: {
      typo: 'move := "shot" // HERE\nfmt.Println(move)',
      crash: 'var plan []string\nfmt.Println(plan[0]) // HERE',
      spin: 'for {} // HERE',
      exit: 'os.Exit(0)',
      build: 'fmt.Println(move) // HERE',
    },
  },
  ruby: {
    tool: 'ruby',
    files: (body) => ({
      'bot.rb': lines("require_relative 'brain'", 'puts "Ann", "dodge"', 'think while gets'),
      'brain.rb': lines('def think', body, 'end'),
    }),
    faults: {
      typo: 'move = "shot" # HERE\nputs move',
      crash: 'plan = nil\nputs plan.move # HERE',
      spin: 'loop {} # HERE',
      exit: 'exit',
    },
  },
  bash: {
    tool: 'bash',
    files: (body) => ({
      'bot.sh': lines(
        'set -e',
        'source ./brain.sh',
        'echo Ann',
        'echo dodge',
        'while read -r _; do think; done',
      ),
      'brain.sh': lines('think() {', body, '}'),
    }),
    faults: {
      typo: 'move=shot # HERE\necho $move',
      crash: 'bullets=1\nno_such_command # HERE',
      spin: 'while :; do :; done',
      exit: 'exit',
    },
  },
};

const timeout = (message) => ({ code: 'timeout', message, limits: { turnMs: 700 } });
const EXPECTED = {
  typo: { code: 'invalid-command', message: /Did you mean "shoot"/ },
  built: { code: 'invalid-command' },
  bytes: { code: 'invalid-command' },
  crash: { code: 'crash', message: /crashed (with status \d+: \S|by SIGSEGV \(a bad memory access)/ },
  abort: { code: 'crash', message: /SIGABRT/ },
  thrown: { code: 'crash', message: /SIGABRT/ },
  divide: { code: 'crash', message: /SIGFPE/ },
  spin: timeout(/within 700 ms\. /),
  native: timeout(/within 700 ms\. /),
  sleep: timeout(/within 700 ms\. /),
  wait: timeout(/waiting for input/),
  half: timeout(/no newline/),
  exit: { code: 'exited' },
};

function markedPlace(files) {
  const [name, text] = Object.entries(files).find(([, source]) => source.includes('HERE')) ?? [];
  return name && `${name}:${text.split('\n').findIndex((line) => line.includes('HERE')) + 1}`;
}

for (const [language, { tool, files: filesOf, faults, bot, traced }] of Object.entries(LANGUAGES)) {
  describeWithTool(tool, `a faulty bot in ${language}`, function () {
    this.timeout(180_000);
    const setUp = (kind) => {
      const files = filesOf(faults[kind]);
      const cwd = workspace(files);
      const bots = [bot ?? [Object.keys(files)[0]], 'builtin:copycat Tom dodge'];
      const placeOf = ({ location }) => `${relative(cwd, location.file)}:${location.line}`;
      return { cwd, bots, placeOf, marked: markedPlace(files) };
    };

    for (const kind of Object.keys(faults)) {
      // Only x86 traps a division by zero.
      if (kind === 'divide' && process.arch !== 'x64') continue;
      it(kind, async () => {
        const { cwd, bots, placeOf, marked } = setUp(kind);
        if (kind === 'build') {
          const failure = await play(bots, { cwd }).catch((error) => error);
          const found = failure.violations?.map((violation) => [
            violation.code,
            violation.turn,
            placeOf(violation),
          ]);
          return assert.deepEqual(found, [['build-failed', 0, marked]], String(failure.stack));
        }
        const { code, message = /./, limits } = EXPECTED[kind];
        const violation = (await play(bots, { cwd, limits })).violations.find(
          ({ severity }) => severity === 'error',
        );
        assert.deepEqual([violation.code, violation.turn], [code, 2], violation.message);
        assert.match(violation.message, message);
        if (marked) assert.equal(placeOf(violation), marked);
        else assert.equal(violation.placedBy, 'guess');
      });
    }

    for (const kind of traced ? ['built', 'spin'] : []) {
      it(`${kind}, after a match without tracing`, async () => {
        const { cwd, bots, placeOf, marked } = setUp(kind);
        const lineup = await lineupOf(bots, { cwd, limits: EXPECTED[kind].limits });
        const replay = await playLineup(lineup, 1n, { trace: false });
        // The sampler finds a slow line without tracing.
        assert.equal(replay.violations[0].placedBy, kind === 'spin' ? 'deadline' : 'guess');
        assert.equal(placeOf((await retrace(lineup, replay)).violations[0]), marked);
      });
    }
  });
}
