import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { assertRefused, showdown } from '../../support/cli';
import { inC, inRust, keepOf, nameOf } from '../../support/duellists';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const CARGO = '[package]\nname = "ann"\nversion = "0.1.0"\nedition = "2021"\n';
const flags = (...words) => JSON.stringify({ languages: { c: { flags: words } } });
const C_BOT = inC('puts(NAME)', '#include <name.h>');
const named = (name) => `#define NAME "${name}"\n`;
const cmake = (...more) =>
  lines('cmake_minimum_required(VERSION 3.20)', 'project(ann C)', 'add_executable(ann bot.c)', ...more);
const withScript = (word, ...more) => ({
  'ann/Cargo.toml': CARGO,
  'ann/src/main.rs': inRust('include_str!(concat!(env!("OUT_DIR"), "/name"))'),
  'ann/build.rs': `fn main() { ${more.join('')} std::fs::write(std::env::var("OUT_DIR").unwrap() + "/name", ${word}).unwrap(); }`,
});
const read = (path) => `std::fs::read_to_string(${path}).unwrap()`;

/** Each bot is called Old at first, and New after `then`: files to write, or other variables. */
const CASES = {
  gcc: {
    'a variable of the shell that it reads as it plays': {
      files: { 'bot.c': inC('puts(getenv("WHO"))', '#include <stdlib.h>') },
      variable: ['WHO', 'Old', 'New'],
    },
    ...(process.platform === 'linux' && {
      'a shared library of its own': {
        bot: 'ann',
        files: {
          'bot.c': inC('extern char *name; puts(name)'),
          'name.c': 'char *name = "Old";',
          'build.sh': 'cc -shared -fPIC name.c -o libname.so; cc bot.c -o bot -L. -lname -Wl,-rpath,"$PWD"',
          'showdown.json': JSON.stringify({ bots: { ann: { build: 'sh build.sh', command: './bot' } } }),
        },
        then: { 'name.c': 'char *name = "New";' },
      },
    }),
    'a header under -isystem': {
      files: { 'bot.c': C_BOT, 'vendor/name.h': named('Old'), 'showdown.json': flags('-isystem', 'vendor') },
      then: { 'vendor/name.h': named('New') },
    },
    'a new header that hides another': {
      files: {
        'bot.c': C_BOT,
        'b/name.h': named('Old'),
        'a/other.h': '',
        'showdown.json': flags('-Ia', '-Ib'),
      },
      then: { 'a/name.h': named('New') },
    },
    'a header that it only looks for': {
      files: {
        'bot.c': inC(
          'puts(NAME)',
          '#if __has_include("local.h")',
          named('New'),
          '#else',
          named('Old'),
          '#endif',
        ),
      },
      then: { 'local.h': '' },
    },
    'a file of flags': {
      files: {
        'bot.c': inC('puts(NAME)'),
        'more.txt': '-DNAME=\\"Old\\"',
        'showdown.json': flags('@more.txt'),
      },
      then: { 'more.txt': '-DNAME=\\"New\\"' },
    },
    CPATH: {
      files: { 'bot.c': C_BOT, 'a/name.h': named('Old'), 'b/name.h': named('New') },
      variable: ['CPATH', 'a', 'b'],
    },
    'a library that is found by LIBRARY_PATH': {
      files: {
        'bot.c': inC('puts(name())', 'const char *name(void);'),
        'lib/name.txt': 'const char *name(void) { return "Old"; }',
        'showdown.json': flags('-lname'),
      },
      run: 'gcc -c -x c lib/name.txt -o lib/name.o && ar rcs lib/libname.a lib/name.o',
      variable: ['LIBRARY_PATH', 'lib', 'lib'],
      then: { 'lib/name.txt': 'const char *name(void) { return "New"; }' },
    },
  },
  cmake: {
    'a table that CMake reads': {
      files: {
        'bot.c': inC('puts(NAME)'),
        'CMakeLists.txt': cmake('file(STRINGS name.csv NAME)', 'add_definitions(-DNAME="${NAME}")'),
        'name.csv': 'Old',
      },
      then: { 'name.csv': 'New' },
    },
    'a file that CMake reads': {
      files: {
        'bot.c': inC('puts(NAME)'),
        'name.txt': 'Old',
        'CMakeLists.txt': cmake('file(READ name.txt N)', 'add_compile_definitions(NAME="${N}")'),
      },
      then: { 'name.txt': 'New' },
    },
    'a variable that CMake reads': {
      files: {
        'bot.c': inC('puts(NAME)'),
        'CMakeLists.txt': cmake('add_compile_definitions(NAME="$ENV{WHO}")'),
      },
      variable: ['WHO', 'Old', 'New'],
    },
  },
  cargo: {
    'a variable of env!, under rustc': {
      bot: 'bot.rs',
      files: { 'bot.rs': inRust('env!("WHO")') },
      variable: ['WHO', 'Old', 'New'],
    },
    'a variable of env!, under Cargo': {
      bot: 'ann',
      files: { 'ann/Cargo.toml': CARGO, 'ann/src/main.rs': inRust('env!("WHO")') },
      variable: ['WHO', 'Old', 'New'],
    },
    RUSTFLAGS: {
      bot: 'ann',
      files: { 'ann/Cargo.toml': CARGO, 'ann/src/main.rs': inRust('if cfg!(new) { "New" } else { "Old" }') },
      variable: ['RUSTFLAGS', '--cfg old', '--cfg new'],
    },
    'a file whose name a build script works out': {
      bot: 'ann',
      files: { ...withScript(read('"name".to_owned() + ".txt"')), 'ann/name.txt': 'Old' },
      then: { 'ann/name.txt': 'New' },
      canBeKept: false,
    },
    'a file above the package that a build script does not declare': {
      bot: 'ann',
      files: {
        ...withScript(read('"../name.txt"'), 'println!("cargo:rerun-if-changed=build.rs");'),
        'name.txt': 'Old',
      },
      then: { 'name.txt': 'New' },
    },
    'a variable that a build script does not declare': {
      bot: 'ann',
      files: withScript('std::env::var("WHO").unwrap()'),
      variable: ['WHO', 'Old', 'New'],
    },
  },
  go: {
    'a new table deep in an embedded folder': {
      bot: 'bot.go',
      files: {
        'go.mod': 'module ann\ngo 1.18\n',
        'bot.go':
          '// showdown: duel\npackage main\nimport ("embed"; "fmt")\n//go:embed book\nvar book embed.FS\nfunc main() { name := "Old"; if b, e := book.ReadFile("book/y/" + "a.csv"); e == nil { name = string(b) }; fmt.Println(name); for { fmt.Println("dodge"); fmt.Scan(&name) } }',
        'book/x/a.txt': '1',
      },
      then: { 'book/y/a.csv': 'New' },
    },
    GOFLAGS: {
      bot: 'bot.go',
      files: {
        'bot.go':
          '// showdown: duel\npackage main\nimport "fmt"\nvar name string\nfunc main() { fmt.Println(name); for { fmt.Println("dodge"); fmt.Scan(&name) } }',
      },
      variable: ['GOFLAGS', '-ldflags=-X=main.name=Old', '-ldflags=-X=main.name=New'],
    },
  },
};

for (const [tool, cases] of Object.entries(CASES))
  describeWithTool(tool, `a build with ${tool}`, function () {
    this.timeout(180_000);
    for (const [
      title,
      { bot = 'bot.c', files, then = {}, variable, run, canBeKept = !variable?.[0].endsWith('PATH') },
    ] of Object.entries(cases))
      it(`notices ${title}, and so do the journal and keep`, () => {
        const cwd = workspace(files);
        const envOf = (when) => (variable ? { [variable[0]]: variable[when] } : {});
        const series = (env) =>
          showdown(`series --time-scale 30 --games 2 --journal j ${bot} -vs- builtin:randomizer`, {
            cwd,
            env,
          });
        if (run) execSync(run, { cwd });
        assert.equal(nameOf(bot, cwd, envOf(1)), 'Old');
        assert.equal(series(envOf(1)).status, 0);
        const kept = keepOf(bot, cwd, envOf(1));
        if (canBeKept) assert.equal(kept.status, 0, kept.stderr);
        for (const [name, text] of Object.entries(then)) {
          mkdirSync(dirname(join(cwd, name)), { recursive: true });
          writeFileSync(join(cwd, name), text);
        }
        if (run) execSync(run, { cwd });
        assert.equal(nameOf(bot, cwd, envOf(2)), 'New');
        assertRefused(series(envOf(2)), /has changed/);
        if (kept.status === 0) assert.equal(nameOf(`${bot}@v1`, cwd, envOf(2)), 'Old');
        else assertRefused(kept, /a copy of it does not work alone/);
      });
  });
