// Projects that are hard to make one file of. Each gives a name that is made of what its parts return, and then moves.
import { cargo } from './bundles/case';
import { lines } from './workspace';

export interface Bundled {
  tool: string;
  files: Record<string, string | Uint8Array>;
  /** The first file, if left out. */
  bot?: string;
  /** Where its bundle is put, in the project. */
  out: string;
  name: string;
  warnings?: RegExp[];
  slow?: boolean;
}

/** As an editor on Windows saves it. */
const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

const C_LOOP =
  'char line[99]; for (int turn = 0; ; turn++) { puts(move(turn)); if (!fgets(line, 99, stdin)) return 0; }';
const RUST_LOOP =
  'for turn in 0.. { println!("{}", ["reload", "dodge", "shoot"][turn % 3]); if std::io::stdin().read_line(&mut String::new()).unwrap() == 0 { break } }';
const JS_LOOP = "do console.log(Math.random() < 0.5 ? 'reload' : 'dodge'); while (readline() !== null);";
const PYTHON_LOOP = lines('while True:', '    print(random.choice(["reload", "dodge"]))', '    input()');

export const PROJECTS: Record<string, Bundled> = {
  'C of several sources': {
    tool: 'gcc',
    bot: '.',
    out: 'src/all.c',
    name: 'é1 2 A B 7 1',
    files: {
      'src/main.c': lines(
        '// showdown: duel',
        '#include <stdio.h>',
        '#include <game/api.h> // the rest',
        '#include "plain.h"',
        '#ifdef LOCAL',
        '#include "debug.h"',
        '#endif',
        '/*',
        '#include "nowhere.h"',
        '*/',
        '#define DEPTH 1',
        '#define WORDS "words.def"',
        'static const char *words[] = {',
        '#define WORD(x) #x,',
        '#include WORDS',
        '};',
        `int main(void) { printf("%s%d %d %s %s %d %d\\n", ACCENT, DEPTH, depth(), words[0], words[1], count(), LIMIT); ${C_LOOP} }`,
      ),
      'include/game/api.h': windows(
        lines(
          '#pragma once',
          '#include "ring.h"',
          '#define ACCENT "é"',
          'int depth(void);',
          'int count(void);',
        ),
      ),
      'include/game/ring.h': lines(
        ...['#ifndef RING', '#define RING', '#include "back.h"', 'static const int LIMIT = 1;'],
        ...['const char *move(int);', '#endif'],
      ),
      'include/game/back.h': lines('#ifndef BACK', '#define BACK', '#include "ring.h"', '#endif'),
      'src/plain.h': 'enum plain { SEVEN = 7 };',
      'src/words.def': 'WORD(A) WORD(B)',
      'src/debug.h': '#error only here',
      'src/ai/move.c': lines(
        ...['#include <game/api.h>', '#include "../plain.h"', '#ifndef DEPTH', '#define DEPTH 2', '#endif'],
        'int depth(void) { return DEPTH; }',
        'int count(void) { return SEVEN * LIMIT; }',
        'const char *move(int turn) { return turn % 2 ? "shoot" : "reload"; }',
      ),
    },
    warnings: [/^debug\.h is left out: main\.c includes it under an #if/],
  },
  'C++ that CMake finds by a pattern': {
    tool: 'cmake',
    bot: 'CMakeLists.txt',
    out: 'app/all.cpp',
    name: '#include "moves.hpp" 3',
    slow: true,
    files: {
      'CMakeLists.txt': lines(
        ...['cmake_minimum_required(VERSION 3.20)', 'project(bot CXX)', 'file(GLOB SOURCES app/*.cpp)'],
        ...['set(LEVEL 3)', 'configure_file(level.in level.h)', 'add_library(moves core/moves.cpp)'],
        'target_include_directories(moves PUBLIC core/api ${CMAKE_BINARY_DIR})',
        ...['add_executable(bot ${SOURCES})', 'target_link_libraries(bot moves)'],
        'target_compile_definitions(bot PRIVATE LOCAL)',
      ),
      'level.in': '#define LEVEL @LEVEL@\n',
      'app/main.cpp': lines(
        ...['#include <cstdio>', '#include "moves.hpp"', '#include "level.h"'],
        `int main() { printf("%.20s %d\\n", TEXT + 1, LEVEL); ${C_LOOP} }`,
      ),
      'core/api/moves.hpp': lines('#pragma once', 'extern const char *TEXT;', 'const char *move(int);'),
      'core/moves.cpp': lines('#include "moves.hpp"', 'const char *move(int) { return "dodge"; }').concat(
        lines('const char *TEXT = R"x(', '#include "moves.hpp"', ')")x";'),
      ),
    },
    warnings: [/^The flag -DLOCAL is left out/],
  },
  'C++ with a source for each header': {
    tool: 'g++',
    out: 'all.cpp',
    name: '#include "moves.hpp" 1000',
    files: {
      'bot.cpp': lines(
        ...['#include <cstdio>', '#include "moves.hpp"'],
        `int main() { printf("%.20s %d\\n", TEXT + 1, BIG.size); ${C_LOOP} }`,
      ),
      'moves.hpp': lines(
        ...[
          '#pragma once',
          'const int SIZE = 2;',
          'struct Big { int size; Big(int size); };',
          "const Big BIG(1'000);",
        ],
        ...['extern const char *TEXT;', 'const char *move(int);'],
      ),
      'moves.cpp': lines(
        ...['#include "moves.hpp"', 'static int pad[SIZE];', 'Big::Big(int size) : size(size) {}'],
        ...[
          'const char *move(int) { return "dodge"; }',
          'const char *TEXT = R"x(',
          '#include "moves.hpp"',
          ')")x";',
        ],
      ),
    },
  },
  'Rust of a program, its library and a crate by path': {
    tool: 'cargo',
    bot: 'Cargo.toml',
    out: 'src/all.rs',
    name: '"é\\"\\\\\\r\\n" 255 4 5 6 fast 8 9',
    files: {
      'Cargo.toml': cargo('my-bot', '[dependencies]', 'tools = { package = "my-tools", path = "tools" }'),
      'src/main.rs': lines(
        ...[
          '#![allow(unused)]',
          'use my_bot::{self, deep::four, twice};',
          'mod near;',
          '#[cfg(test)]',
          'mod tests;',
        ],
        '/* /* mod gone; */ mod gone; */',
        'const TEXT: &str = r##"mod gone; "# crate::"##;',
        "fn run<'a>(_: &'a str) -> char { '\"' }",
        'fn main() {',
        '  println!("{:?} {} {} {} {} {} {} {}", include_str!("../name.txt"), include_bytes!("b.bin")[0], four(),',
        '    near::far::FIVE, twice!(3), ::tools::speed(), my_bot::run(), include!("nine.in"));',
        `  ${RUST_LOOP}`,
        '}',
      ),
      'name.txt': 'é"\\\r\n',
      'src/b.bin': Uint8Array.of(255, 0),
      'src/nine.in': '4 + 5 // nine',
      'src/tests.rs': 'not Rust',
      'src/near.rs': windows('//! Near.\npub mod far;\n'),
      'src/near/far.rs': 'pub const FIVE: u8 = 5; // five',
      'src/lib.rs': lines(
        ...['#![deny(warnings)]', '#[macro_use]', 'mod macros;', 'pub mod deep;', 'pub fn unused() {}'],
        ...['pub const TWO: u8 = 2;', 'pub fn run() -> u8 { twice!(crate::deep::four()) }'],
      ),
      'src/macros.rs': '#[macro_export]\nmacro_rules! twice { ($x:expr) => { $x * $crate::TWO }; }',
      'src/deep/mod.rs': lines(
        'mod inner { #[path = "odd.rs"] pub mod named; }',
        'pub use inner::named::four;',
      ),
      'src/deep/inner/odd.rs': 'pub fn four() -> u8 { tools::ONE * crate::TWO * 2 }',
      'tools/Cargo.toml': cargo('my-tools', '[features]', 'default = ["fast"]', 'fast = []'),
      'tools/src/lib.rs': lines(
        'pub const ONE: u8 = 1;',
        'pub fn speed() -> &\'static str { if cfg!(feature = "fast") { "fast" } else { "slow" } }',
      ),
    },
  },
  'Rust with no Cargo': {
    tool: 'rustc',
    out: 'all.rs',
    name: 'Ann',
    slow: true,
    files: {
      'bot.rs': lines(
        '#[path = "x/y.rs"] mod words;',
        `fn main() { println!("{}", words::z::NAME); ${RUST_LOOP} }`,
      ),
      'x/y.rs': 'pub mod z;',
      'x/z.rs': 'pub const NAME: &str = "Ann";',
    },
  },
  'Python packages that import each other': {
    tool: 'python3',
    out: 'all.py',
    name: `é '''\\""" ai.ping 2 star far late __main__ <class 'int'>`,
    files: {
      'bot.py': lines(
        ...['"""A bot."""', 'from __future__ import annotations', 'import importlib, os, random, sys'],
        'sys.path.insert(0, os.path.join(os.path.dirname(__file__), "lib"))',
        ...['import ai.ping as p', 'from ai import *', 'from loose.words import TEXT', 'import far'],
        'late = importlib.import_module("la" + "te")',
        'if __name__ == "__main__":',
        '    print(TEXT, p.__name__, p.pong.two(), star.NAME, far.NAME, late.NAME, __name__, p.hint())',
        PYTHON_LOOP,
      ),
      'ai/__init__.py': '__all__ = ["star"]',
      'ai/star.py': 'NAME = "star"',
      'ai/ping.py': lines(
        ...['ONE = 1', 'from . import pong', 'def hint(x: int = 0): return hint.__annotations__["x"]'],
        ...['if __name__ == "__main__":', '    print("never")'],
      ),
      'ai/pong.py': lines('import ai.ping', 'def two(): return ai.ping.ONE * 2'),
      'loose/words.py': windows(lines(`TEXT = "é '''\\\\" + '"""'`)),
      'lib/far.py': Buffer.from('# coding: latin-1\nNAME = "far" # é', 'latin1'),
      'late.py': 'NAME = "late"',
    },
  },
  'Python that runs as a module': {
    slow: true,
    tool: 'python3',
    out: 'all.py',
    name: 'Ann',
    files: {
      'mine/main.py': lines('import random', 'from .words import NAME', 'print(NAME)', PYTHON_LOOP),
      'mine/__init__.py': 'FIRST = "A"',
      'mine/words.py': 'from . import FIRST\nNAME = FIRST + "nn"',
    },
  },
  'Java packages with classes of the same name': {
    tool: 'javac',
    bot: 'pom.xml',
    out: 'src/main/java/Player.java',
    name: 'é 1 2 3 [4] own DODGE 5',
    files: {
      'pom.xml': '<project/>',
      'src/main/java/app/Main.java': lines(
        ...['package app;', 'import java.util.*;', 'import model.Player;', 'import model.Player.Move;'],
        ...['import static java.lang.Math.max;', 'import static model.Player.*;'],
        'public final class Main {',
        '  public static void main(String[] args) {',
        '    Player a = new Player(1), b = a;',
        '    var in = new Scanner(System.in);',
        '    Move move = Move.DODGE;',
        '    switch (move) { case DODGE: break; default: return; }',
        '    System.out.println(TEXT.strip() + " " + b.id + " " + new other.Player(2).id() + " " + max(three(), 0) + " "',
        '      + List.of(4) + " " + other.Player.list() + " " + move + " " + new Player(5) { int five() { return three() + 2; } }.five());',
        '    do System.out.println("dodge"); while (in.hasNextLine() && in.nextLine() != null);',
        '  }',
        '}',
      ),
      'src/main/java/model/Player.java': windows(
        lines(
          'package model;',
          '/** A public class Player. */ @SuppressWarnings("public") public class Player {',
          ...['  public static final String TEXT = """', '    é', '    """;', '  public enum Move { DODGE }'],
          ...['  public final int id;', '  public Player(int id) { this.id = id; }'],
          ...['  public static int three() { return 3; }', '}'],
        ),
      ),
      'src/main/java/other/Player.java': lines(
        'package other;',
        'public record Player(int id) { public Player {} public static String list() { return List.OWN.toString().toLowerCase(); } }',
      ),
      'src/main/java/other/List.java': 'package other; enum List { OWN }',
    },
  },
  'CommonJS that is not strict': {
    tool: 'node',
    out: 'all.js',
    name: '`é${}` 1 2 3 main',
    files: {
      'bot.js': lines(
        ...['#!/usr/bin/env node', "const { text, two } = require('./lib');", 'exports.one = one = 1;'],
        "import('./late.mjs').then(({ default: three }) => {",
        "  console.log(text, one, two(), three, require.main === module ? require('./data.json').word : '');",
        `  ${JS_LOOP}`,
        '});',
      ),
      'lib/index.js': windows(
        lines(
          "const bot = require('../bot');",
          "module.exports = { text: '`é${}`', two: () => bot.one * 2 }; // end",
          "if (require.main === module) console.log('never');",
        ),
      ),
      'late.mjs': 'export default 3',
      'data.json': '{ "word": "main" }',
    },
  },
  'ES modules': {
    tool: 'node',
    out: 'all.cjs',
    name: 'a 2 true 3',
    files: {
      'bot.js': lines(
        ...["import { createRequire } from 'node:module'", 'const require = createRequire(import.meta.url)'],
        ...[
          'const early = globalThis.order',
          "import { count, bump } from './a.js'",
          "import old from './old.cjs'",
        ],
        ...['export function step() { return 2 }', 'await bump()'],
        "console.log(early, count, import.meta.url.startsWith('file:'), old.one + require('./old.cjs').two)",
        JS_LOOP,
      ),
      'a.js': lines(
        ...["import { step } from './bot.js';", "globalThis.order = 'a';", 'export let count = 0;'],
        'export async function bump() { await 0; count += step(); }',
      ),
      'old.cjs': 'exports.one = 1; exports.two = 2;',
      'package.json': '{ "type": "module" }',
    },
  },
  'TypeScript with aliases and types': {
    tool: 'node',
    bot: 'tsconfig.json',
    out: 'src/all.js',
    name: '`1` Ann',
    files: {
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
      'src/main.ts': lines(
        ...["import { Kind, Named } from '@/model';", "import type { Unused } from 'some-types';"],
        ...["console.log(`\\`${Kind.B}\\``, new Named('Ann').name);", JS_LOOP],
      ),
      'src/model/index.ts': "export * from './named.js';\nexport const enum Kind { A, B }",
      'src/model/named.ts': 'export class Named { constructor(readonly name: string) {} }',
    },
  },
  'TypeScript of scripts': {
    tool: 'node',
    out: 'all.js',
    name: 'Ann',
    slow: true,
    files: {
      'bot.ts': lines('/// <reference path="words.ts" />', 'console.log(Words.name + last);', JS_LOOP),
      'words.ts': "namespace Words { export const name = 'An'; }\nconst last = 'n';",
    },
  },
};
