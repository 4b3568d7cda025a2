import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundleBot } from '../../../src/jobs/bundle';
import { PROJECTS } from '../../support/bundle-projects';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { sized } from '../../support/length';
import { EASY, outputsOf, play } from '../../support/play';
import { describeWithTool } from '../../support/tools';
import { commitAll, lines, workspace } from '../../support/workspace';

const bundle = (bot: string, cwd: string, more = {}) =>
  bundleBot({ words: bot.split(' '), cwd }, { tools: {}, limits: EASY, seed: 1n, game: 'duel', ...more });
const match = async (bot: string, cwd: string) =>
  outputsOf(await play([bot, 'builtin:copycat Tom dodge'], { cwd, seed: 5n }));

function assertWarnings(warnings: string[], patterns: RegExp[]) {
  assert.equal(warnings.length, patterns.length, warnings.join('\n'));
  for (const [index, pattern] of patterns.entries()) assert.match(warnings[index], pattern);
}

for (const [
  title,
  { tool, files, bot = Object.keys(files)[0], out, name, warnings = [], slow },
] of Object.entries(PROJECTS)) {
  if (slow && sized(true, false)) continue;
  describeWithTool(tool, `A bundle of ${title}`, function () {
    this.timeout(120_000);
    it('plays the same match as the project, and can lie in it', async () => {
      const cwd = workspace(files);
      const made = await bundle(bot, cwd);
      assert.equal(made.failure, undefined);
      assertWarnings(made.warnings, warnings);
      writeFileSync(join(cwd, out), made.text!);
      const expected = await match(bot, cwd);
      assert.equal(expected[0], name);
      assert.ok(expected.length > 2);
      assert.deepEqual(await match(basename(out), workspace({ [basename(out)]: made.text! })), expected);
      if (sized(false, true)) {
        assert.deepEqual(await match(out, cwd), expected);
        assert.equal((await bundle(bot, cwd)).text, made.text);
      }
    });
  });
}

const C_MAIN = (name: string) =>
  `#include <stdio.h>\nint other(void);\nint main(void) { printf("%d\\n", ${name}); }\n`;

interface Case {
  files: Record<string, string>;
  bot?: string;
  warnings: RegExp[];
  failure?: RegExp;
  slow?: boolean;
}

const CASES: Record<string, Record<string, Case>> = {
  gcc: {
    'refuses two statics that C would merge without a word': {
      files: {
        'bot.c': `static int count;\n${C_MAIN('count++ * other()')}`,
        'other.c': 'static int count;\nint other(void) { return count++; }',
      },
      warnings: [],
      failure: /^bot\.c and other\.c each have their own count\./,
    },
    "names a header's variable that the sources would share": {
      files: {
        'bot.c': `#include "other.h"\n${C_MAIN('(next(), other())')}`,
        'other.h': '#pragma once\nstatic inline int next(void) { static int seed; return ++seed; }',
        'other.c': '#include "other.h"\nint other(void) { return next(); }',
      },
      warnings: [/each have their own seed, from other\.h, and in one file they share it/],
      failure: /^on turn 0 it answers "2", where the project answers "1"/,
    },
    'names a flag, without which it does not build': {
      slow: true,
      files: {
        'bot.c': C_MAIN('DEPTH'),
        'showdown.json': '{ "languages": { "c": { "flags": ["-DDEPTH=3", "-ffast-math", "-Wall"] } } }',
      },
      warnings: [/^The flag -DDEPTH=3 is left out/, /^The flag -ffast-math /],
      failure: /^it does not build alone: .DEPTH. undeclared/,
    },
  },
  python3: {
    'names a data file, without which it does not start': {
      slow: true,
      files: {
        'bot.py': 'import os\nprint(open(os.path.join("data", "name.txt")).read())',
        'data/name.txt': 'Ann',
      },
      warnings: [/^The file data\/name\.txt, which bot\.py names, is left out/],
      failure: /^it does not start: .*FileNotFoundError/,
    },
    'names an installed package, and checks without it': {
      slow: true,
      files: {
        'bot.py': 'import fancy\nprint(fancy.NAME)',
        'site-packages/fancy/__init__.py': 'NAME = "Ann"',
        'showdown.json':
          '{ "bots": { "ann": { "file": "bot.py", "env": { "PYTHONPATH": "site-packages" } } } }',
      },
      warnings: [/^The package fancy is left out/],
      failure: /^it does not start: .*No module named 'fancy'/,
    },
    'names arguments and variables': {
      files: {
        'bot.py': 'import os\nprint("Ann")\nprint(os.environ.get("MOVE", "dodge"))',
        'showdown.json':
          '{ "bots": { "ann": { "command": "python3 bot.py fast", "env": { "MOVE": "reload" } } } }',
      },
      bot: 'ann',
      warnings: [/^The arguments fast are left out/, /^The variable MOVE /],
      failure: /^on turn 1 it answers "dodge", where the project answers "reload"/,
    },
    'says when the bot does not repeat itself': {
      files: { 'bot.py': 'import os\nprint(os.urandom(8).hex())' },
      warnings: [/could not be compared/],
    },
    'says when the project itself does not start': {
      slow: true,
      files: { 'bot.py': 'print(1 / 0)' },
      warnings: [],
      failure: /^the project itself does not start in .*ZeroDivisionError/,
    },
    'warns above the limit, by which an emoji counts twice': {
      files: { 'bot.py': `print("Ann") # ${'🙂'.repeat(50_000)}` },
      warnings: [/^It is \d\d\d? characters over CodinGame's limit of 100,000/],
    },
  },
  node: {
    'names a package of npm': {
      files: {
        'bot.js': "console.log(require('fancy'));",
        'node_modules/fancy/index.js': "module.exports = 'Ann';",
      },
      warnings: [/^The package fancy is left out/],
      failure: /^it does not start: .*Cannot find module 'fancy'/,
    },
  },
  cargo: {
    'names what a build script makes': {
      slow: true,
      files: {
        'src/main.rs': 'fn main() { println!("{}", include_str!(concat!(env!("OUT_DIR"), "/name"))); }',
        'build.rs':
          'fn main() { std::fs::write(std::env::var("OUT_DIR").unwrap() + "/name", "Ann").unwrap(); }',
        'Cargo.toml': lines('[package]', 'name = "ann"', 'version = "0.1.0"', 'edition = "2021"'),
      },
      warnings: [/^The file of include_str!.*OUT_DIR/, /^The build script of ann is left out/],
      failure: /^it does not build alone: .*OUT_DIR/,
    },
  },
};

for (const [tool, cases] of Object.entries(CASES))
  describeWithTool(tool, `The check of a bundle, with ${tool}`, function () {
    this.timeout(120_000);
    for (const [title, { files, bot = Object.keys(files)[0], warnings, failure, slow }] of Object.entries(
      cases,
    ))
      if (sized(!slow, true))
        it(title, async () => {
          const made = await bundle(bot, workspace(files));
          assertWarnings(made.warnings, warnings);
          assert.match(made.failure?.message ?? '', failure ?? /^$/);
          assert.equal(made.text === undefined, failure !== undefined);
        });
  });

describeWithTool('python3', 'showdown bundle', function () {
  this.timeout(60_000);
  const FILES = {
    'bot.py': '# showdown: duel\nfrom words.own import NAME\nprint(NAME)\n',
    'words/__init__.py': '',
    'words/own.py': 'NAME = "Ann"\n',
  };

  it('prints the bundle alone, or writes it over an earlier one, as of a revision too', () => {
    const cwd = workspace(FILES);
    commitAll(cwd);
    const { status, stdout, stderr } = showdown('bundle bot.py', { cwd });
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^# Bundled by Showdown from bot\.py\..*\n# showdown: duel\n/);
    assert.match(stderr, /^showdown: bot\.py is [\d,]+ characters from 3 files\..* choose Python\.\n$/);
    writeFileSync(join(cwd, 'all.py'), `${stdout}# older`);
    writeFileSync(join(cwd, 'words/own.py'), 'NAME = "Bob"\n');
    const { characters, text } = showdownJson('bundle --json --out all.py bot.py@HEAD', { cwd });
    assert.deepEqual(
      [readFileSync(join(cwd, 'all.py'), 'utf8'), characters, text],
      [stdout, stdout.length, undefined],
    );
  });

  it('writes nothing when the check fails', () => {
    const cwd = workspace({
      'bot.py': '# showdown: duel\nprint(open("name.txt").read())',
      'name.txt': 'Ann',
    });
    const { status, stdout, stderr } = showdown('bundle --out all.py bot.py', { cwd });
    assert.deepEqual([status, stdout, existsSync(join(cwd, 'all.py'))], [1, '', false]);
    assert.match(stderr, /not fit to paste: it does not start.*\n.*It can be read in .*bundle\.py\n$/);
  });

  it('refuses what it cannot bundle, and an output that would cost a file', () => {
    const cwd = workspace({
      ...FILES,
      'notes.txt': 'Mine',
      'a.rb': '',
      'old.py': '# Bundled by Showdown from a',
    });
    const refusals = {
      '--out words/own.py bot.py': /would overwrite words\/own\.py, which this command reads/,
      '--out words/__init__.py bot.py': /would overwrite words\/__init__\.py, which this command reads/,
      '--out notes.txt bot.py': /which is not a bundle/,
      '--out none/all.py bot.py': /Cannot write none\/all\.py/,
      '--out all.cpp bot.py': /is in Python, so give --out a name that ends with \.py/,
      'a.rb': /it is in Ruby, and only C, C\+\+, .* can be bundled/,
      'old.py': /it is a bundle already/,
    };
    for (const [args, message] of Object.entries(refusals))
      assertRefused(showdown(`bundle ${args}`, { cwd }), message);
  });

  it("names the game and its settings, which TypeScript's compiler would drop", async () => {
    const cwd = workspace({ 'bot.ts': '// showdown: clash league 3\nreadline(); console.log("");' });
    const { text } = await bundle('bot.ts', cwd, { game: undefined, set: { rules: 'codingame' } });
    assert.match(text!, /\n\/\/ showdown: clash league 3 rules codingame\n/);
  });
});
