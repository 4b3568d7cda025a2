import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { PRINTERS } from '../../../src/bots/languages/starters';
import { printStarter } from '../../../src/bots/starters/print';
import { parseStub } from '../../../src/bots/starters/stub';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { describeWithTool } from '../../support/tools';
import { lines, workspace } from '../../support/workspace';

/** It has every command and type, names that are keywords or come twice, and comments that would break out. */
const STUB = lines(
  'read rows:int big:long',
  'loop rows read row:string(rows)',
  'read banner:string(9)',
  'gameloop',
  'read class:int type:word(5) i:bool fn:float for:int fields:word(1)',
  'loop 2',
  '  loop class read rows:int X:int new:int',
  'loopline class if:int end:word(3)',
  'read class:int rest:string(20)',
  'write join("A$b{c}%d#{e}\\", class, big, type, for, fields, rest)',
  'loop rows write join(banner, "|")',
  '',
  'INPUT',
  'type: ends in \\',
  'fn: has \\u000a and */ in it',
  '',
  'OUTPUT',
  'Anything',
);
const SETUP = '2 9007199254740993\\n #\\n\\n  a b\\n';
const GAME = `import { defineGame } from 'showdown-arena';
export default defineGame({
  seats: 1,
  stub: ${JSON.stringify(STUB)},
  setup: () => ({ turn: 0 }),
  ask: ({ turn }) => [{ seat: 0, lines: 3, input: ['${SETUP}1 ant 1 0.5 -4 w\\n1 2 3\\n4 5 6\\n7 x\\n8 the  end\\n', '0 bee 0 1.0 5 v\\n\\n9 z\\n'][turn] }],
  play: (state) => void state.turn++,
  outcome: ({ turn }) => (turn === 2 ? { scores: [0] } : undefined),
});`;
const TOOLS = {
  javascript: 'node',
  typescript: 'node',
  python: 'python3',
  java: 'javac',
  cpp: 'g++',
  csharp: 'dotnet',
  kotlin: 'kotlinc',
  rust: 'rustc',
  c: 'gcc',
  go: 'go',
  ruby: 'ruby',
  bash: 'bash',
};

for (const language of PRINTERS.keys())
  describeWithTool(TOOLS[language], `a starter in ${language}`, function () {
    this.timeout(300_000);
    it('reads all that its stub describes, and prints what that says', () => {
      const cwd = workspace({ 'echo.ts': GAME });
      const [, file] = /^Wrote (\S+)\. /.exec(showdown(`new echo ${language}`, { cwd }).stdout);
      assert.deepEqual(showdownJson(`run --json --time-scale 30 --replay r ${file}`, { cwd }).violations, []);
      assert.deepEqual(
        readReplay(join(cwd, 'r'))
          .turns.slice(1)
          .map(({ seats }) => seats[0].output),
        ['8 9007199254740993 ant -4 w the  end', '9 9007199254740993 bee 5 v z'].map(
          (text) => `A$b{c}%d#{e}\\ ${text}\n  a b |\n  a b |`,
        ),
      );
    });
  });

describe('a stub', () => {
  it('is the same with CRLF, tabs and a BOM', () => {
    assert.deepEqual(
      parseStub(`\ufeff${STUB.replaceAll('\n', ' \r\n').replaceAll('  loop', '\tloop')}`),
      parseStub(STUB),
    );
  });

  it('is refused with its line, or else printed, whatever is done to it', () => {
    const words = STUB.split(/(?=[ \n])/);
    const edit = fc.tuple(fc.nat(words.length - 1), fc.oneof(fc.constantFrom(...words), fc.string()));
    const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const parsed = parseStub(edits.reduce((all, [at, word]) => all.with(at, word), words).join(''));
      if (!parsed.ok) return assert.match(parsed.error, /^line \d+: /);
      for (const printer of PRINTERS.values())
        assert.doesNotMatch(printStarter(parsed.value, printer, ''), /\bundefined\b|\{body\}/);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('names its mistake, and a game with none has no starter', () => {
    const config = (entry) => JSON.stringify({ games: { own: { referee: 'own.py', ...entry } } });
    const cwd = workspace({
      'showdown.json': config({ stub: 'stub.txt' }),
      'stub.txt': 'read a:int\nloop b read c:int',
    });
    assertRefused(showdown('new own go', { cwd }), /stub\.txt, line 2: "b" has not been read/);
    assertRefused(showdown('new own go', { cwd: workspace({ 'showdown.json': config({}) }) }), /has no stub/);
  });
});
