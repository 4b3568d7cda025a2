import assert from 'node:assert/strict';
import { realpathSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import which from 'which';
import { showdown } from '../../support/cli';
import '../../support/length';
import { describeProjects } from '../../support/projects';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

const config = (value) => JSON.stringify(value);
const MAIN = lines('#include <stdio.h>', 'const char *name(void);', 'int main(void) { puts(name()); }');
const named = (name = 'Ann') => `const char *name(void) { return "${name}"; }\n`;

describeProjects('gcc', 'a C project', {
  'has src and include, and sources with any names': {
    files: {
      'src/main.c': MAIN.replace('const char *name(void);', '#include <game/api.h>'),
      'include/game/api.h': 'const char *name(void);',
      'src/ai/outer.c': 'const char *inner(void); const char *name(void) { return inner(); }',
      'src/ai/zed.c': named().replace('name', 'inner'),
    },
    bot: '.',
    edit: 'src/ai/zed.c',
  },
  'takes only what it needs from a folder of several bots': {
    files: {
      'ann.c': MAIN,
      'words.c': named(),
      'bob.c': `${named('Bob')}int main(void) {}`,
      'draft.c': 'not C yet',
      'old/words.c': named('Old'),
    },
    edit: 'words.c',
  },
  'will not guess between two sources': {
    files: { 'ann.c': MAIN, 'v1.c': named(), 'v2.c': named('Bob') },
    fault: ['build-failed ann.c:1', /v1\.c and v2\.c define the same thing/],
  },
  "has the error of a source that it needs on that source's line": {
    files: { 'ann.c': MAIN, 'words.c': lines('const char *name(void) {', '  return oops;', '}') },
    fault: ['build-failed words.c:2', /oops/],
  },
  'has a source that only registers itself': {
    files: {
      'src/main.c': lines(
        '#include <stdio.h>',
        'const char *own = "Nobody";',
        'int main(void) { puts(own); }',
      ),
      'src/plug.c':
        'extern const char *own; __attribute__((constructor)) static void set(void) { own = "Ann"; }',
    },
    edit: 'src/plug.c',
  },
  'has a source that the flags name, from showdown.json': {
    files: {
      'bots/a.c': MAIN,
      'lib/words.c': named(),
      'showdown.json': config({ languages: { C: { flags: ['lib\\words.c'] } } }),
    },
    edit: 'lib/words.c',
  },
  "has flags whose paths start from the bot's folder": {
    files: {
      'bots/a.c': '#include <words.h>\n' + MAIN,
      'bots/inc/words.h': named(),
      'inc/words.h': named('Bob'),
      'showdown.json': config({ languages: { c: { flags: ['-Iinc'] } } }),
    },
  },
  'has a header that a macro names': {
    files: { 'a.c': `#define WORDS "odd $ #1.h"\n#include WORDS\n${MAIN}`, 'odd $ #1.h': named() },
    edit: 'odd $ #1.h',
  },
  'crashes in a library beside its folder': {
    files: {
      'bots/a.c': '#include "../lib/words.h"\n' + MAIN,
      'lib/words.h': '',
      'lib/words.c': lines('const char *name(void) {', '  return *(const char *volatile *)0;', '}'),
    },
    fault: ['crash lib/words.c:2'],
  },
  'is built as on CodinGame if showdown.json says so': {
    files: {
      'a.c': lines('#ifdef __OPTIMIZE__', named('Bob'), '#else', named(), '#endif', MAIN),
      'showdown.json': config({ buildAs: 'CodinGame' }),
    },
  },
  'comes from a revision with what its flags name': {
    files: {
      'bots/a.c': '#include <words.h>\n' + MAIN,
      'lib/words.h': named(),
      'showdown.json': config({ languages: { c: { flags: ['-Ilib'] } } }),
    },
    commit: true,
    bot: 'bots/a.c@HEAD',
    edit: 'lib/words.h',
    kept: true,
  },
  'is the folder that is named, and not the program of that name': {
    files: { 'gcc/a.c': named() + MAIN },
    bot: 'gcc',
  },
  'is refused as a folder of two bots': {
    files: { 'x/a.c': named() + MAIN, 'x/try/main.c': named() + MAIN },
    bot: 'x',
    refusal: /more than one bot: a\.c and try.main\.c/,
  },
});

const BUILT = config({ bots: { ann: { build: 'gcc a.c -o out/bot', command: 'out/bot', file: 'a.c' } } });

describeProjects('gcc', "an entry's own build", {
  'runs before each match': {
    files: { 'showdown.json': BUILT, 'a.c': named() + MAIN, 'out/.keep': '' },
    bot: 'ann',
    edit: 'a.c',
  },
  'has its errors on their lines': {
    files: { 'showdown.json': BUILT, 'a.c': `\nint x = oops;` },
    bot: 'ann',
    fault: ['build-failed a.c:2'],
  },
  'may make the file': {
    files: {
      'showdown.json': config({
        bots: { ann: { build: ['node', '-e', 'fs.copyFileSync("a.txt", "a.js")'], file: 'a.js' } },
      }),
      'a.txt': 'print("Ann")',
    },
    bot: 'ann',
    edit: 'a.txt',
  },
});

const CMAKE = {
  'CMakeLists.txt': lines(
    'cmake_minimum_required(VERSION 3.10)',
    'project(team C)',
    'add_library(words SHARED lib/words.c)',
    'add_subdirectory(app)',
  ),
  'app/CMakeLists.txt': lines(
    'add_executable(ann main.c)',
    'target_link_libraries(ann words)',
    'target_compile_definitions(words PRIVATE OWN="Ann")',
  ),
  'app/main.c': MAIN,
  'lib/words.c': lines('const char *name(void) {', '  return OWN;', '}'),
};

describeProjects('cmake', 'a CMake project', {
  'is named by its manifest, and follows its settings': { files: CMAKE, edit: 'app/CMakeLists.txt' },
  'follows a header': {
    files: { ...CMAKE, 'lib/words.c': '#include "own.h"', 'lib/own.h': named() },
    bot: 'app/main.c',
    edit: 'lib/own.h',
    slow: true,
  },
  'crashes on a line': {
    files: { ...CMAKE, 'lib/words.c': CMAKE['lib/words.c'].replace('OWN', '*(const char *volatile *)0') },
    fault: ['crash lib/words.c:2'],
    slow: true,
  },
  "has CMake's error on its line": {
    files: { ...CMAKE, 'app/CMakeLists.txt': '\nadd_executible(ann main.c)' },
    fault: ['build-failed app/CMakeLists.txt:2', /add_executible/],
  },
  'leaves alone a bot that it does not list': { files: { 'solo.c': named() + MAIN, ...CMAKE }, slow: true },
});

describeWithTool('cmake4', 'a CMake project under CMake 4', () => {
  it('builds though it asks for 3.1', () => {
    const cwd = workspace({ ...CMAKE, 'CMakeLists.txt': CMAKE['CMakeLists.txt'].replace('3.10', '3.1') });
    const env = { PATH: dirname(realpathSync(which.sync('cmake4'))) + delimiter + process.env.PATH };
    const { stdout, stderr } = showdown('--time-scale 30 --game duel app/main.c -vs- builtin:randomizer', {
      cwd,
      env,
    });
    assert.match(stdout, /\bAnn\b/, stderr);
  });
});

const crate = (name, more = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const WORKSPACE = {
  'Cargo.toml': '[workspace]\nmembers = ["ann", "words"]\nresolver = "2"\n',
  'ann/Cargo.toml': crate('ann', '[dependencies]\nwords = { path = "../words" }\n[features]\nloud = []\n'),
  'ann/src/main.rs': 'fn main() { println!("{}", words::name()); }',
  'words/Cargo.toml': crate('words'),
  'words/src/lib.rs': lines("pub fn name() -> &'static str {", '    include_str!("../name.txt")', '}'),
  'words/name.txt': 'Ann',
};

describeProjects('cargo', 'a Cargo workspace', {
  'follows what a path crate reads': { files: WORKSPACE, edit: 'words/name.txt' },
  'has a panic in another crate on its line, also as a command': {
    files: {
      ...WORKSPACE,
      'words/src/lib.rs': WORKSPACE['words/src/lib.rs'].replace(/include_str.*/, 'panic!("no name")'),
    },
    bot: 'cargo run -q -p ann',
    fault: ['crash words/src/lib.rs:2', /no name/],
  },
  "has another crate's error on its line": {
    files: {
      ...WORKSPACE,
      'words/src/lib.rs': WORKSPACE['words/src/lib.rs'].replace(/include_str.*/, 'oops'),
    },
    bot: 'ann',
    fault: ['build-failed words/src/lib.rs:2', /oops/],
  },
  "keeps a command's features and arguments": {
    files: {
      ...WORKSPACE,
      'ann/src/bin/two.rs':
        'fn main() { if cfg!(feature = "loud") { println!("{}", std::env::args().nth(1).unwrap()) } }',
    },
    bot: 'cargo run --release -p ann --bin two --features loud -- Ann',
    slow: true,
  },
  'leaves a file that is no target to rustc': {
    files: { 'ann/solo.rs': 'fn main() { println!("Ann") }', ...WORKSPACE },
    slow: true,
  },
});

describeProjects('rustc', 'a Rust bot', {
  "is placed on its thread's panic, not on the join": {
    files: {
      'a.rs': lines(
        'fn main() {',
        '    let thinker = std::thread::spawn(|| panic!("lost"));',
        '    thinker.join().unwrap();',
        '}',
      ),
    },
    fault: ['crash a.rs:2', /lost/],
  },
});

const GO = 'package main\nimport "fmt"\nfunc main() { fmt.Println(name) }\n';
const EMBEDS = 'package main\nimport _ "embed"\n//go:embed data/name.txt\nvar name string\n';

describeProjects('go', 'a Go project', {
  'follows an embedded file': {
    files: { 'go.mod': 'module ann\ngo 1.18\n', 'main.go': GO, 'words.go': EMBEDS, 'data/name.txt': 'Ann' },
    edit: 'data/name.txt',
  },
  'keeps to its constraints, beside another bot and with no module': {
    files: {
      'ann.go': GO,
      'bob.go': GO,
      'words.go': '//go:build !home\n\npackage main\nconst name = "Ann"\n',
      'words_plan9.go': 'package main\nconst name = "Bob"\n',
    },
    edit: 'words.go',
  },
  'follows a module that is replaced by a folder, as a command': {
    files: {
      'go.mod': 'module ann\ngo 1.18\nrequire words v0.0.0\nreplace words => ./third\n',
      'cmd/ann/main.go': 'package main\nimport ("fmt"; "words")\nfunc main() { fmt.Println(words.Name) }\n',
      'third/go.mod': 'module words\n',
      'third/words.go': 'package words\nconst Name = "Ann"\n',
    },
    bot: 'go run ./cmd/ann',
    edit: 'third/words.go',
    slow: true,
  },
});
