// What Windows and macOS do differently, as far as it can be shown on any system. test/platforms has Wine.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { devNull } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import { startOnce } from '../../../src/bots/build/first-start';
import { findOnWindows } from '../../../src/bots/build/windows-path';
import { readTrace } from '../../../src/bots/languages/dialects';
import { endingCause } from '../../../src/bots/run/cause';
import { runTool } from '../../../src/bots/run/run-tool';
import { Placer } from '../../../src/bots/source/placer';
import { showdownJson } from '../../support/cli';
import { itOnPosix } from '../../support/processes';
import { describeWith, works } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

describe('finding a program as on Windows', () => {
  const names = [
    'work/node.js',
    'work/node.exe',
    'tools/node.js',
    'nodejs/node.exe',
    'System32/bash.exe',
    'WindowsApps/bash.exe',
    'Git/cmd/git.exe',
    'Git/bin/bash.exe',
  ];
  const root = workspace(Object.fromEntries(names.map((name) => [name, ''])));
  const find = (word, folders, env = {}) => {
    const found = findOnWindows(
      word,
      join(root, 'work'),
      folders.map((folder) => join(root, folder)).join(delimiter),
      env,
    );
    return found && relative(root, found).replaceAll('\\', '/');
  };

  it('takes neither a script nor the current folder for it, unless that is named', () => {
    assert.deepEqual(
      [find('node', ['tools', 'nodejs']), find('./node', [])],
      ['nodejs/node.exe', 'work/node.exe'],
    );
  });

  it("finds Git's Bash, and never WSL's", () => {
    const wsl = ['System32', 'WindowsApps'];
    assert.deepEqual(
      [find('bash', [...wsl, 'Git/cmd']), find('bash', wsl, { ProgramFiles: root }), find('bash', wsl)],
      ['Git/bin/bash.exe', 'Git/bin/bash.exe', undefined],
    );
  });

  itOnPosix('finds one that stat cannot follow', () => {
    symlinkSync('python3.exe', join(root, 'WindowsApps/python3.exe'));
    assert.equal(find('python3', ['WindowsApps']), 'WindowsApps/python3.exe');
  });
});

describe("a C bot's last words on other systems", () => {
  const TEXTS = [
    ['Assertion failed: (n > 0), function pick, file bot.cpp, line 7.', 'bot.cpp:7'],
    ['Assertion failed: f(a, b), file C:\\My Bots\\bot.cpp, line 7\r', 'C:\\My Bots\\bot.cpp:7'],
    [
      'Assertion failed!\r\n\r\nProgram: C:\\b\\bot.exe\r\nFile: C:\\b\\bot.c, Line 7\r\n\r\nExpression: n > 0\r',
      'C:\\b\\bot.c:7',
    ],
    ['    #0 0x102c3bf2c in main bot.cpp:7\n    #1 0x18d7150dc  (<unknown module>)', 'bot.cpp:7'],
    ['    #0 0x1000 in Board::at(int, int) const my board.h:7', 'my board.h:7'],
    ['    #0 0x1000 in pick(int) /home/ann/my bots/bot.cpp:7:3', '/home/ann/my bots/bot.cpp:7'],
  ];

  it('give its line', () => {
    for (const [text, place] of TEXTS)
      assert.deepEqual(
        readTrace('c', text).frames.map(({ file, line }) => `${file}:${line}`),
        [place],
      );
  });

  it('lead to a file in a subfolder by its name alone', () => {
    const cwd = workspace({ 'bot.cpp': '#include "lib/board.h"', 'lib/board.h': 'int a;\nint b;' });
    const placer = new Placer(
      { file: join(cwd, 'bot.cpp'), dialect: 'c' },
      { cwd, stderrTail: '#0 0x1 in at(int) board.h:2' },
    );
    const { file, line } = placer.place({
      code: 'crash',
      seat: 0,
      turn: 1,
      severity: 'error',
      message: '',
    }).location;
    assert.deepEqual([file, line], [join(cwd, 'lib', 'board.h'), 2]);
  });

  it('name a missing DLL', () => assert.match(endingCause({ status: 3221225781 }, undefined).message, /DLL/));
});

const PROBE = ['-std=gnu++20', '-stdlib=libc++', '-x', 'c++', '-', '-o', devNull];
const hasLibrary = works('clang++', PROBE, '#include <string>\nint main() {}');

describeWith('clang with libc++', hasLibrary, "clang with its own library, as Apple's has", () => {
  it('builds a bot that includes bits/stdc++.h', () => {
    const cwd = workspace({
      'bot.cpp': lines(
        '#include <bits/stdc++.h>',
        'int main() { std::set<std::string> moves{"dodge"}; std::cout << "Ann\\n";',
        'for (std::string heard; std::cout << *moves.begin() << std::endl, std::cin >> heard;); }',
      ),
      'showdown.json': JSON.stringify({
        languages: { cpp: { tool: 'clang++', flags: ['-std=gnu++20', '-stdlib=libc++'] } },
      }),
    });
    assert.deepEqual(
      showdownJson('run --json --game duel --time-scale 30 bot.cpp -vs- builtin:copycat Bob dodge', { cwd })
        .violations,
      [],
    );
  });
});

describe('a tool that leaves a server behind', () => {
  it('is not waited for', async () => {
    const script = `const server = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 200000)'], { detached: true, stdio: 'inherit' }); console.log(server.pid); process.exit()`;
    const { ok, stdout } = await runTool(
      { program: process.execPath, args: ['-e', script], cwd: workspace(), env: {} },
      600_000,
    );
    process.kill(parseInt(stdout));
    assert.ok(ok);
  });
});

describe("a bot's start", () => {
  itOnPosix('is had once off the clock, though it would never end', async () => {
    const cwd = workspace();
    const program = join(
      workspace({ bot: `#!/bin/sh\necho started >> '${cwd}/log'\nwhile :; do echo dodge; done` }),
      'bot',
    );
    chmodSync(program, 0o755);
    for (let run = 0; run < 2; run++) await startOnce(program);
    assert.equal(readFileSync(join(cwd, 'log'), 'utf8'), 'started\n');
  });

  itOnPosix("does not have the editor's ELECTRON_RUN_AS_NODE", () => {
    const cwd = workspace({ 'bot.sh': 'echo "Ann$ELECTRON_RUN_AS_NODE"' });
    assert.equal(
      showdownJson('run --json --game duel sh bot.sh -vs- builtin:copycat', {
        cwd,
        env: { ELECTRON_RUN_AS_NODE: '1' },
      }).bots[0].name,
      'Ann',
    );
  });
});
