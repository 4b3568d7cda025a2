import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { placeOfCheck } from '../../../src/bots/source/logged-check';
import { SourceFile } from '../../../src/bots/source/source-file';
import { CheckReader } from '../../../src/core/checks';
import { Random } from '../../../src/core/random';
import { showdownJson } from '../../support/cli';
import { lines, workspace } from '../../support/workspace';

const RIVAL = 'builtin:copycat Bob dodge';

describe("a bot's own checks", () => {
  const bot = (noise = '') =>
    lines(
      '// showdown: duel',
      'const check = (ok, text) => ok || console.error("[CHECK] " + text);',
      "print('Ann');",
      'for (let turn = 1; ; turn++) {',
      `  ${noise}`,
      '  check(turn % 40 !== 0, `gold is ${turn}, not 3`);',
      '  if (turn === 90) console.error(`[CHECK] lost \\x1b at ${turn}`, "\\nnot a [CHECK] line");',
      "  print('dodge'), readline();",
      '}',
    );
  const told = ({ code, severity, turn, location, count }) => [code, severity, turn, location.line, count];

  it('are warnings on their lines, however much else it logs', () => {
    for (const noise of ['', "console.error('x'.repeat(20000));"]) {
      const cwd = workspace({ 'ann.js': bot(noise) });
      const { violations } = showdownJson(`run --json --time-scale 30 ann.js -vs- ${RIVAL}`, { cwd });
      assert.deepEqual(
        violations.map(told),
        [40, 80, 90].map((turn) => ['bot-check', 'warning', turn, turn < 90 ? 6 : 7, undefined]),
      );
      assert.equal(violations[2].message, "Turn 90: the bot's own check failed: lost \\x1b at 90");
      assert.equal(violations[0].printedAt.line, 2);
    }
  });

  it('are counted in a batch, which keeps their replays', () => {
    const cwd = workspace({ 'ann.js': bot() });
    const { violations } = showdownJson(
      `series --json --games 2 --time-scale 30 --replays r --keep violations ann.js -vs- ${RIVAL}`,
      { cwd },
    );
    assert.deepEqual(violations.map(told), [
      ['bot-check', 'warning', 40, 6, 4],
      ['bot-check', 'warning', 90, 7, 2],
    ]);
    assert.equal(readdirSync(join(cwd, 'r')).length, 2);
  });

  it('are found wherever the log is cut into pieces', () => {
    const log = 'a\n[CHECK] one\r\n  [CHECK]two\nx [CHECK] no\n[CHECK]\n';
    for (let seed = 0n; seed < 50n; seed++) {
      const [random, reader, found] = [new Random(seed), new CheckReader(), []];
      for (let at = 0; at < log.length;)
        found.push(...reader.read(log.slice(at, (at += 1 + random.nextInt(9)))));
      assert.deepEqual(found, ['one', 'two', '']);
    }
  });

  for (const [dialect, other, own] of [
    ['c', 'fprintf(stderr, "[CHECK] x %d\\n", x);', 'fprintf(stderr, "[CHECK] hp %3ld, not %d\\n", a, b);'],
    ['c', 'cerr << "[CHECK] " << "x " << x;', 'cerr << "[CHECK] " << "hp " << a << ", not " << b;'],
    ['rust', 'eprintln!("[CHECK] hp {a}!");', 'eprintln!("[CHECK] hp {a}, not {:?}", b);'],
    ['python', 'log("[CHECK]", "x")', 'log(f"[CHECK] hp {a}, not {b}")'],
    ['java', 'err.println("[CHECK] x " + x);', 'err.println("[CHECK] hp " + a + ", not " + b);'],
    ['shell', 'echo "[CHECK] x $x" >&2', 'echo "[CHECK] hp $a, not ${b}" >&2'],
  ] as const)
    it(`are placed in ${own}`, () => {
      const { location, placedBy } = placeOfCheck(
        [new SourceFile('f', lines(other, own, other), dialect)],
        'hp 4, not 5',
      );
      assert.deepEqual([location.line, placedBy], [2, 'literal']);
    });

  it('are a guess between two lines that could have logged them', () =>
    assert.equal(
      placeOfCheck([new SourceFile('f', 'log("[CHECK]", a)\nlog("[CHECK]", b)', 'python')], '7').placedBy,
      'guess',
    ));
});
