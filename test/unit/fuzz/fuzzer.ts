// Run as a program, with a target's name. It ends with status 0 only if no input made that parser throw.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { mergeJournals } from '../../../src/batch/journal/merge';
import { compilerErrors } from '../../../src/bots/build/compiler-errors';
import { configOf } from '../../../src/bots/find/config';
import { DIALECTS, readTrace } from '../../../src/bots/languages/dialects';
import { printStatements } from '../../../src/bots/source/search';
import { SourceFile } from '../../../src/bots/source/source-file';
import { placeWhenAsked, printedLines } from '../../../src/bots/trace/trace-file';
import { Random } from '../../../src/core/random';
import { UserError } from '../../../src/core/result';
import { BUILTIN_GAMES, builtinGame } from '../../../src/games';
import { verifyReplay } from '../../../src/match/verify';
import { parseReplay } from '../../../src/replay/parse';
import { matchText } from '../../../src/report/match';
import { plain } from '../../../src/report/style';
import { startersOf } from '../../../src/storage/starters';
import { repliesOf } from '../../support/scripted';
import { ROOT, workspace } from '../../support/workspace';

const random = new Random(1n);
const SPLINTERS = [
  ...'"\'\\{}[],:;()\n\r\t\0 -#/*',
  '\ud800',
  '\ufeff',
  '1e999',
  '-1',
  '0',
  '99999999999999999999',
  'null',
  '__proto__',
];
const VALUES = [
  null,
  -1,
  0,
  1,
  2,
  13,
  0.5,
  1e300,
  2 ** 40,
  '',
  'x',
  '\x1b[2J',
  '__proto__',
  [],
  {},
  [[]],
  true,
];

function mutateText(text: string) {
  const at = random.nextInt(text.length + 1);
  const piece = random.nextBoolean()
    ? random.pick(SPLINTERS)
    : text.substr(random.nextInt(text.length + 1), 1 + random.nextInt(12));
  // Now and then a long run, which finds what is quadratic or recursive.
  const run = piece.repeat(random.nextInt(40) === 0 ? 30_000 / (piece.length || 1) : random.nextInt(3));
  const mutated = text.slice(0, at) + run + text.slice(at + random.pick([0, 0, 1, 5, Infinity]));
  return random.nextBoolean() ? mutated : mutateText(mutated.slice(0, 100_000 + text.length));
}

/** Stays JSON, so that it gets past the first check. */
function mutateData(data) {
  const keys = typeof data === 'object' && data ? Object.keys(data) : [];
  if (keys.length === 0 || random.nextInt(12) === 0) return random.pick(VALUES);
  const key = random.pick(keys);
  return Object.assign(Array.isArray(data) ? [...data] : { ...data }, { [key]: mutateData(data[key]) });
}

const mutateJson = (text: string) =>
  random.nextInt(3) === 0 ? mutateText(text) : JSON.stringify(mutateData(JSON.parse(text)));
const fixtures = (folder: string) =>
  readdirSync(join(ROOT, 'test/fixtures', folder)).map((name) =>
    readFileSync(join(ROOT, 'test/fixtures', folder, name)),
  );
const replays = fixtures('replays').map((bytes) => gunzipSync(bytes).toString());
const journal = join(workspace(), 'journal');

const TRACES = [
  'Traceback (most recent call last):\n  File "/a/b.py", line 4, in <module>\n    x()\nKeyError: 1\n',
  '/a/b.js:2\nnull.x;\n     ^\n\nTypeError: no\n    at go (file:///a/b.js:2:6)\n    at /a/c.js:1:1 {\n',
  'Exception in thread "main" java.lang.Error: x\n\tat a.B.c(B.java:3)\nCaused by: y\n',
  "thread 'main' panicked at a.rs:2:5:\nno\n   at ./a.rs:2:5\npanic: x\n\t/a/b.go:3 +0x1\n",
  "a.rb:1:in `x': no (E)\n\tfrom a.rb:2\n    #0 0x1 in think /a/b.c:7\nbot: b.c:7: Assertion `x' failed.\na.sh: line 3: no\nb.c:1:2: error: no\n",
  'print 61620a 2f61 3\nat  2f61 3\n  File "/\\xf6\\U0001f600", line 3 in x\n',
];
const CONFIG =
  '{"version":1,"game":"clash","bots":{"a":{"command":"x \'y\'","env":{"A":"b"},"league":2}},"languages":{"c":{"flags":["-O"],"tool":"cc"}},"ignore":["a"]}';

const TARGETS = {
  orders() {
    const game = random.pick(BUILTIN_GAMES);
    const state = game.setup(1n, { league: 2, rules: random.pick(['statement', 'codingame']) });
    const line = mutateText(random.pick(['0 ATTACK 7;1 MOVE 8,9;2 FLEE 7;3 IDLE', 'shoot', '0'])).replaceAll(
      '\n',
      ' ',
    );
    for (const { span, message } of game.play(state, repliesOf(line, '').slice(0, game.seats[0]))) {
      if (
        message.length > 1000 ||
        (span && !(span.start >= 0 && span.start <= span.end && span.end <= line.length))
      )
        throw new Error(message);
    }
  },
  async replays() {
    const opened = parseReplay(mutateJson(random.pick(replays)));
    if (!opened.ok) return;
    const replay = opened.value;
    if (/[^\P{Cc}\n]/u.test(matchText(replay, { style: plain, cwd: ROOT, excerpts: false })))
      throw new Error('A control character got through.');
    if (builtinGame(replay.game)) await verifyReplay(replay);
  },
  async journals() {
    const all = random.pick(fixtures('journals')).toString().trimEnd().split('\n');
    const at = random.nextBoolean() ? 0 : random.nextInt(all.length);
    writeFileSync(journal, all.with(at, mutateJson(all[at])).join('\n'));
    (await mergeJournals([journal])).standings();
  },
  config: () => configOf('showdown.json', mutateJson(CONFIG)),
  traces() {
    const text = mutateText(random.pick(TRACES));
    for (const dialect of Object.keys(DIALECTS)) readTrace(dialect, text);
    const file = new SourceFile('b.c', 'int x;', 'c');
    compilerErrors(text, ROOT, () => file, file.locateLine(1));
    return [printedLines(text), placeWhenAsked(text)];
  },
  sources() {
    const file = new SourceFile(
      journal,
      mutateText(random.pick(startersOf('duel')).text),
      random.pick(Object.keys(DIALECTS)),
    );
    return [
      printStatements([file]),
      file.imports({ file: journal }),
      BUILTIN_GAMES.map((game) => game.recognise(file.code)),
    ];
  },
};

async function main(target: string, runs: number) {
  for (let run = 0; run < runs; run++) {
    try {
      await TARGETS[target]();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
}

void main(process.argv[2], Number(process.argv[3]));
