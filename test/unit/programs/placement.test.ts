import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { play } from '../../support/play';
import { lines, workspace } from '../../support/workspace';

// The first file is the bot. `at` is where its first violation goes, and `text` what is underlined there.
const CASES = {
  'a literal, past comments and a docstring': {
    files: { 'a.py': lines('"""One shot."""', 'print("Ann")  # "shot"', 'if True:', '    print("shot")') },
    at: 'a.py:4:11 literal',
    text: '"shot"',
  },
  'a literal in an imported module': {
    files: {
      'a.py': lines('from lib.moves import FIRE', 'print("Ann")', 'print(FIRE)'),
      'lib/moves.py': lines('', "FIRE = 'shot'"),
    },
    at: 'lib/moves.py:2:8 literal',
    text: "'shot'",
  },
  'a literal after wide characters and CRLF': {
    files: { 'a.js': "\ufeffprint('Ann');\r\n/* 😀 'shot' */ process.stdout.write('shot\\n');\r\n" },
    at: 'a.js:2:38 literal',
    text: "'shot\\n'",
  },
  'a bare word in Bash': {
    files: { 'a.sh': lines('echo Ann # shot', 'echo shot') },
    at: 'a.sh:2:6 literal',
    text: 'shot',
  },
  'a literal in a script that a command names': {
    files: { 'a.py': lines('print("Ann")', 'print("shot")') },
    bot: 'python3 a.py',
    at: 'a.py:2:7 literal',
    text: '"shot"',
  },
  'the only print statement': {
    files: { 'a.sh': lines('say() {', '  echo "$1"', '}', 'echo hi >&2', 'say Ann', 'say sh""ot') },
    at: 'a.sh:2:3 print',
    text: 'echo "$1"',
  },
  'the first line, when a literal is there twice': {
    files: { 'a.sh': lines('echo Ann', 'echo "shot"', 'echo "shot"') },
    at: 'a.sh:1:1 guess',
    text: 'echo Ann',
  },
  'not a literal that is only compared with': {
    files: { 'a.sh': lines('echo Ann', 'x=sh', '[[ $x == "shot" ]] || echo ${x}ot') },
    at: 'a.sh:1:1 guess',
    text: 'echo Ann',
  },
  "Python's innermost frame of the user's own": {
    files: {
      'a.py': lines('import helper', 'print("Ann")', 'helper.think()'),
      'helper.py': lines('import json', 'def think():', '    json.loads("{")  # oops'),
    },
    at: 'helper.py:3:5 trace',
    text: 'json.loads("{")',
    message: /JSONDecodeError/,
  },
  'the last traceback, not one that was logged': {
    files: {
      'a.py': lines('import traceback', 'try: 1 // 0', 'except Exception: traceback.print_exc()', '[][1]'),
    },
    at: 'a.py:4:1 trace',
    text: '[][1]',
    message: /IndexError/,
  },
  'a syntax error in Python': {
    files: { 'a.py': lines('print("Ann")', 'if True', '    pass') },
    at: 'a.py:2:1 trace',
    text: 'if True',
    message: /SyntaxError/,
  },
  'a throw inside Node, called from a module': {
    files: {
      'a.js': lines("print('Ann');", "require('./b').go();"),
      'b.js': lines('exports.go = () => {', "  require('fs').readFileSync('/no/such');", '};'),
    },
    at: 'b.js:2:3 trace',
    text: "require('fs').readFileSync('/no/such');",
    message: /ENOENT/,
  },
  'a throw in an ES module': {
    files: { 'a.mjs': lines("print('Ann');", 'await 1;', 'null.x;') },
    at: 'a.mjs:3:1 trace',
    text: 'null.x;',
    message: /TypeError: Cannot read/,
  },
  'a thrown string': {
    files: { 'a.js': lines("print('Ann');", "throw 'oops';") },
    at: 'a.js:2:1 trace',
    text: "throw 'oops';",
    message: /: oops/,
  },
  'a throw in TypeScript, below its types': {
    files: {
      'a.ts': lines("import { go } from './b';", "print('Ann');", 'go();'),
      'b.ts': lines(
        'interface A {',
        '  a: 1;',
        '}',
        'export function go(): A {',
        "  throw new RangeError('no');",
        '}',
      ),
    },
    at: 'b.ts:5:3 trace',
    text: "throw new RangeError('no');",
    message: /RangeError: no/,
  },
  'a missing command in Bash with CRLF': {
    files: { 'a.sh': 'set -e\r\necho Ann\r\nno_such_command\r\n' },
    at: 'a.sh:3:1 trace',
    text: 'no_such_command',
    message: /command not found/,
  },
};

describe('where a violation is placed', () => {
  it('in the source as it ran, though that was changed meanwhile', async () => {
    const cwd = workspace({
      'a.py': lines('open(__file__, "w").write("# edited")', 'print("Ann")', 'print("shot")'),
    });
    const [{ location }] = (await play(['a.py', 'builtin:copycat Tom shoot'], { cwd })).violations;
    assert.deepEqual([location.line, location.column], [3, 7]);
  });

  for (const [name, { files, bot = Object.keys(files)[0], at, text, message = /./ }] of Object.entries(
    CASES,
  )) {
    it(name, async () => {
      const cwd = workspace(files);
      const [violation] = (await play([bot, 'builtin:copycat Tom shoot'], { cwd })).violations;
      const { file, line, column, endColumn } = violation.location;
      assert.equal(
        `${relative(cwd, file).replaceAll('\\', '/')}:${line}:${column} ${violation.placedBy}`,
        at,
      );
      const source = readFileSync(file, 'utf8').split('\n');
      assert.equal(source[line - 1].slice(column - 1, endColumn - 1), text);
      assert.match(violation.message, message);
    });
  }
});
