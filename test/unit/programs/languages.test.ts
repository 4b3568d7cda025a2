import assert from 'node:assert/strict';
import { join } from 'node:path';
import { outputsOf, play } from '../../support/play';
import { itOnPosix } from '../../support/processes';
import { lines, workspace } from '../../support/workspace';

const asWindowsSavesIt = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

// Each says "Ann", dodges, and then repeats what it reads.
const ECHOES = {
  'bot.py': lines('#!/usr/bin/env python3', 'print("Ann")', 'print("dodge")', 'while True: print(input())'),
  'bot.sh': lines(
    '#!/bin/bash',
    'echo Ann',
    'echo dodge',
    'while read -r move; do',
    '  echo "$move"',
    'done',
  ),
  'bot.js': lines(
    "print('Ann'); printErr('hi'); print('dodge');",
    'for (let move; (move = readline()) !== null; ) print(move);',
  ),
  bot: lines('#!/usr/bin/env python3', 'print("Ann")', 'print("dodge")', 'while True: print(input())'),
  'bot.ts': lines(
    '#!/usr/bin/env node',
    "enum Move { Dodge = 'dodge' }",
    "console.log('Ann\\n' + Move.Dodge);",
    'for (;;) console.log(readline() as string);',
  ),
};

describe('ways to write a bot', () => {
  const cases = [
    ...Object.entries(ECHOES).flatMap(([name, text]) => [
      { name, files: { [name]: text }, bot: name },
      { name: `${name} with a BOM and CRLF`, files: { [name]: asWindowsSavesIt(text) }, bot: name },
    ]),
    { name: 'a Python command', files: ECHOES, bot: 'python3 -u bot.py' },
    { name: "a Node command, with CodinGame's globals", files: ECHOES, bot: 'node bot.js' },
    {
      name: 'a Bash command with CRLF',
      files: { 'bot.sh': asWindowsSavesIt(ECHOES['bot.sh']) },
      bot: 'bash bot.sh',
    },
    {
      name: 'CommonJS that checks require.main',
      bot: 'a.js',
      files: {
        'a.js':
          "if (require.main === module) { console.log(require('./lib/name')); console.log('dodge'); process.stdin.pipe(process.stdout); }",
        'lib/name.js': "module.exports = 'Ann';",
      },
    },
    {
      name: 'readline() after process.stdin was touched',
      bot: 'a.js',
      files: { 'a.js': `process.stdin.isTTY; ${ECHOES['bot.js']}` },
    },
    {
      name: 'an ES module',
      bot: 'a.mjs',
      files: {
        'a.mjs': lines(
          "import { createInterface } from 'node:readline';",
          "import name from './name.mjs';",
          "console.log(name + '\\ndodge');",
          'for await (const move of createInterface({ input: process.stdin })) console.log(move);',
        ),
        'name.mjs': "export default 'Ann';",
      },
    },
    {
      name: 'TypeScript with imports, import.meta and a top-level await',
      bot: 'a.ts',
      files: {
        'package.json': '{ "type": "module" }',
        'a.ts': lines(
          "import * as rl from 'node:readline';",
          "import { name, type Move } from './lib/index.js';",
          "import first from './first.json';",
          "if (import.meta.url.endsWith('a.ts') && 'import.meta'.includes('.')) console.log(`${name}\\n${first.move as Move}`);",
          'for await (const move of rl.createInterface({ input: process.stdin })) console.log(move);',
        ),
        'lib/index.ts': "export { name } from './name'; export type Move = string;",
        'lib/name.ts': "export const name: string = 'Ann';",
        'first.json': '{ "move": "dodge" }',
      },
    },
    {
      name: 'a script that opens its streams by name',
      posix: true,
      bot: 'a.sh',
      files: {
        'a.sh': lines(
          'set -e',
          'echo hi > /dev/stderr',
          'echo Ann > /dev/stdout',
          'echo dodge',
          'cat /dev/stdin',
        ),
      },
    },
  ];
  for (const { name, files, bot, posix } of cases) {
    (posix ? itOnPosix : it)(name, async () => {
      const replay = await play([bot, 'builtin:copycat Tom reload'], { cwd: workspace(files) });
      assert.deepEqual(
        replay.violations.filter(({ severity }) => severity !== 'info'),
        [],
      );
      assert.deepEqual(outputsOf(replay).slice(0, 4), ['Ann', 'dodge', 'reload', 'dodge']);
    });
  }

  it('a file runs in its own folder and a command in the current one, each with its arguments and seed', async () => {
    const cwd = workspace({
      'in/a.py': 'import os, sys; print(os.getcwd(), *sys.argv[1:], os.environ["SHOWDOWN_SEED"], sep="|")',
    });
    const names = async (seed) =>
      (await play([['in/a.py', '--x', 'a b'], 'python3 in/a.py $HOME'], { cwd, seed })).bots.map(({ name }) =>
        name.split('|'),
      );
    const [file, command] = await names(1n);
    assert.deepEqual(
      [file.slice(0, -1), command.slice(0, -1)],
      [
        [join(cwd, 'in'), '--x', 'a b'],
        [cwd, '$HOME'],
      ],
    );
    assert.notEqual(file.at(-1), command.at(-1));
    assert.deepEqual(await names(1n), [file, command]);
    assert.notEqual((await names(2n))[0].at(-1), file.at(-1));
  });

  it('stderr is kept with the turn that it came before', async () => {
    const cwd = workspace({
      'a.js':
        "print('Ann'); print('dodge'); for (let turn = 2; readline(); turn++) { printErr('turn', turn); print('dodge'); }",
    });
    const { turns } = await play(['a.js', 'builtin:copycat'], { cwd });
    for (let turn = 2; turn < 100; turn++) assert.equal(turns[turn].seats[0].stderr, `turn ${turn}\n`);
  });
});
