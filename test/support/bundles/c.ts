import { lines } from '../workspace';
import { type Cases, padding, SHRUNK } from './case';

const main = (...values: string[]) =>
  lines(
    '#include <stdio.h>',
    'int other(void);',
    `int main(void) { ${values.map((value, at) => `printf("${at ? ' ' : ''}%d", (int)(${value}));`).join(' ')} puts(""); }`,
  );
const other = (value: string) => `int other(void) { return ${value}; }\n`;

export const C_CASES: Cases = {
  "gives each source a header's macros as it had them alone": {
    files: {
      'bot.c': `#define CAREFUL\n#include "other.h"\n${main('RARE', 'other()')}`,
      'other.h': lines(
        ...[
          '#ifndef OTHER_H',
          '#define OTHER_H',
          '#ifdef CAREFUL',
          '#define LEVEL 1',
          '#else',
          '#define LEVEL 2',
        ],
        ...['#endif', '#define RARE (LEVEL * 10)', 'struct once { int only; };', '#endif'],
      ),
      'other.c': `#include "other.h"\n${other('RARE')}`,
    },
    says: '10 20',
    lacks: /struct once[^]*struct once/,
  },
  'keeps a macro of a header from a source that does not include it': {
    files: {
      'bot.c': `#include "mine.h"\n#include <errno.h>\n${main('DEPTH', 'other()', 'EDOM > 0')}`,
      'mine.h': '#define DEPTH 1\n#define width 9\n',
      'other.c': `#ifndef DEPTH\n#define DEPTH 2\n#endif\nenum { EDOM = 100 };\nint width = 30;\n${other('DEPTH + width + EDOM')}`,
    },
    says: '1 132 1',
  },
  'lets each source say whether it asserts': {
    files: {
      'bot.c': `#define NDEBUG\n#include "other.h"\n${main('({ int runs = 0; assert(++runs); runs; })', 'other()')}`,
      'other.h': '#pragma once\n#include <assert.h>\n',
      'other.c': `#include "other.h"\n${other('({ int runs = 0; assert(++runs); runs; })')}`,
    },
    says: '0 1',
  },
  'renames statics, types and constants that two sources have': {
    files: {
      'bot.c': `static int count;\nstruct node { int a; };\nenum { SIZE = 1 };\nstatic int own(void) { return SIZE; }\n${main('++count', 'other()', 'own()', 'count')}`,
      'other.c': `static int count;\nstruct node { int b[2]; };\nenum { SIZE = 5 };\nstatic int own(void) { return sizeof(struct node) / sizeof(int); }\n${other('(count += SIZE) + own()')}`,
    },
    says: '1 7 1 1',
  },
  "gives each source its own copy of a header's variable, and of what uses it": {
    files: {
      'bot.c': `#include "other.h"\n${main('next()', 'bump()', 'other()')}`,
      'other.h': lines(
        ...['#pragma once', 'static int steps[] = { 1, 2 };', 'static int total;'],
        'static inline int next(void) { static int seed; return ++seed; }',
        'static inline int bump(void) { return total += steps[total % 2]; }',
      ),
      'other.c': `#include "other.h"\n${other('next() * 10 + bump()')}`,
    },
    says: '1 1 11',
    lacks: /steps_2/,
  },
  "keeps a header's variable apart where one source only writes it and another only reads": {
    files: {
      'bot.c': `#include "other.h"\n${main('flag = 1', 'other()', 'a()', 'b()')}`,
      'other.h': lines(
        'static int flag;',
        'static int a(void) { static int seed; return ++seed; }',
        'static int b(void) { static int seed; return ++seed; }',
      ),
      'other.c': `#include "other.h"\n${other('flag * a() * b()')}`,
    },
    says: '1 0 1 1',
  },
  "keeps a static function from a source that means the library's": {
    files: {
      'bot.c': `static int abs(int a) { return 7; }\n${main('abs(-1) * 0', 'other()')}`,
      'other.c': `#include <stdlib.h>\nvolatile int low = -3;\n${other('abs(low)')}`,
    },
    says: '0 3',
  },
  'stops at a static that it cannot rename': {
    files: {
      'bot.c': `static int count;\n${main('count++ * other()')}`,
      'other.c': `static int count;\nstruct { int count; } box;\n${other('count++ + box.count')}`,
    },
    failure: /^bot\.c and other\.c each have their own count\./,
  },
  'stops at a line that the preprocessor would read otherwise': {
    files: { 'bot.c': main('__COUNTER__', 'other() * 0'), 'other.c': `\n${other('__COUNTER__')}` },
    failure:
      /line 2 of other\.c would not mean what it does alone: the preprocessor makes `1 ; }` of `0 ; }`/,
  },
  'names a flag, without which it does not build': {
    slow: true,
    files: {
      'bot.c': main('DEPTH'),
      'showdown.json': '{ "languages": { "c": { "flags": ["-DDEPTH=3", "-ffast-math", "-Wall"] } } }',
    },
    warnings: [/^The flag -DDEPTH=3 is left out/, /^The flag -ffast-math /],
    failure: /^it does not build alone: .DEPTH. undeclared/,
  },
  'shrinks all but what a macro makes a string of': {
    files: {
      'bot.c': lines(
        ...[
          padding('//'),
          '#include <string.h>',
          '#define TEXT(x) #x',
          '#define WHOLE (2) /* no',
          'parameter */ + \\',
          '1',
        ],
        main('strlen(TEXT(a + b))', 'WHOLE - -1', '0xE + 1', 'strlen("/* // */")'),
      ),
    },
    says: '5 4 15 8',
    warnings: [SHRUNK],
  },
};

export const CPP_CASES: Cases = {
  'takes the part of a header that one source switches on': {
    files: {
      'bot.cpp': `#include "other.hpp"\n${main('other()', 'ai::Plan{}.depth')}`,
      'other.hpp': lines(
        ...['#pragma once', 'namespace ai', '{', 'struct Plan {', '  int depth = 3;', '};', 'int best();'],
        ...['#ifdef BODY', 'int best() { return Plan{}.depth + 1; }', '#endif', '}'],
      ),
      'other.cpp': `#define BODY\n#include "other.hpp"\n${other('ai::best()')}`,
    },
    says: '4 3',
  },
  "keeps a using from another source's names and calls": {
    files: {
      'bot.cpp': `#include <algorithm>\nnamespace fine { int half(double) { return 0; } }\nusing namespace std;\nusing namespace fine;\nint cut();\n${main('other()', 'cut()')}`,
      'other.cpp': `int count = 6;\n${other('++count')}`,
      'cut.cpp': 'int half(int whole) { return whole / 2; }\nint cut() { return half(8.5); }\n',
    },
    says: '7 4',
  },
  'stops where a call would reach an overload that its source never saw': {
    files: {
      'bot.cpp': `int pick(double) { return 1; }\n${main('other() * 0')}`,
      'other.cpp': `int pick(int) { return 2; }\n\n${other('pick(0.5)')}`,
    },
    failure: /^in one file, other of other\.cpp would call another pick than it does alone/,
  },
  "keeps a namespace's constant from hiding another source's": {
    files: {
      'bot.cpp': `namespace ai {\nconst int DEPTH = 1;\n}\n${main('ai::DEPTH', 'other()')}`,
      'other.cpp': `const int DEPTH = 2;\nnamespace ai {\nint depth() { return DEPTH; }\n}\n${other('ai::depth()')}`,
    },
    says: '1 2',
  },
  'is not misled by a pragma that has calls inlined': {
    files: {
      'bot.cpp': `#pragma GCC optimize("O3,inline")\n${main('other()')}`,
      'other.cpp': `[[gnu::noinline]] int deep() { static volatile int one = 1; return one; }\n${other('deep()')}`,
    },
    says: '1',
    has: /#pragma GCC optimize/,
  },
  'keeps apart what is in unnamed namespaces, and shares what is inline': {
    files: {
      'bot.cpp': `#include "other.hpp"\nnamespace { struct Node { int a = 1; }; const int dx = 1; int pick(double) { return 1; } }\n${main('Node{}.a + dx + pick(0)', 'other()', '++shared()')}`,
      'other.hpp':
        '#pragma once\nstruct Point { int moved(int dx) { return dx; } };\ninline int &shared() { static int one; return one; }\n',
      'other.cpp': `#include "other.hpp"\nnamespace { struct Node { int a = 2; }; const int dx = 20; int pick(int) { return 200; } }\n${other('Node{}.a + Point{}.moved(dx) + pick(0.5) + shared()++')}`,
    },
    says: '3 222 2',
  },
};
