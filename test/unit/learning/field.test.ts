import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBot } from '../../../src/bots/find/bot';
import { defaultsOf, writtenLike } from '../../../src/bots/source/defaults';
import { SourceFile } from '../../../src/bots/source/source-file';
import { readReplay } from '../../../src/storage/replay-file';
import { showdownJson } from '../../support/cli';
import { MAPS, WEAK_ON_LARGE } from '../../support/site-games';
import { workspace } from '../../support/workspace';

describe('tuning against a field', function () {
  this.timeout(120_000);
  it('meets each opponent equally often, resumes, and keeps its values in each replay', () => {
    const cwd = workspace({ 'maps.ts': MAPS, 'bot.sh': WEAK_ON_LARGE });
    showdownJson('keep --json --time-scale 30 bot.sh', { cwd });
    const command =
      'tune --json --seed 1 --time-scale 30 --param BID=0..20 --games 60 --test-games 120 --journal j --replays r --against builtin:plain --against bot.sh@v1 bot.sh';
    const report = showdownJson(command, { cwd });
    assert.ok(report.params.BID > 8 && report.eloLow > 0, JSON.stringify({ ...report, figures: undefined }));
    assert.match(report.conclusion, /against builtin:plain and bot\.sh@v1/);
    const rivals = readFileSync(join(cwd, 'j'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => Math.max(...JSON.parse(line).bots));
    assert.deepEqual(
      [1, 2].map((rival) => rivals.filter((one) => one === rival).length),
      [92, 92],
    );
    assert.deepEqual(showdownJson(command, { cwd }).params, report.params);

    for (const name of readdirSync(join(cwd, 'r')).slice(0, 12)) {
      const { bots, turns } = readReplay(join(cwd, 'r', name));
      const seat = bots.findIndex(({ label }) => label === 'bot.sh');
      const { input, output } = turns[1].seats[seat];
      assert.deepEqual(
        [bots[1 - seat].env, output],
        [undefined, Number(input) > 39 ? '1' : bots[seat].env.BID],
      );
      assert.equal(findBot(bots[seat]).origin.env.BID, bots[seat].env.BID);
    }
  });
});

describe("a value's default", () => {
  const found = (dialect, code) =>
    defaultsOf([new SourceFile('f', code, dialect)], 'D', ['E']).map(({ text }) => text);
  for (const [dialect, code, wanted] of [
    ['python', 'd = int(os.environ.get("D", 3)) * 2  # "D", 4)', '3'],
    ['python', "d = float(os.getenv('D', '-0.5'))", '-0.5'],
    ['python', 'd = int(os.getenv("D") or 3)', '3'],
    ['python', 'd = int(os.environ["D"]) if "D" in os.environ else 3', '3'],
    ['javascript', "const d = parseInt(process.env.D ?? '3', 10);", '3'],
    ['javascript', 'const d = parseInt(process.env.D, 10) || 3, e = process.env.E ?? 4;', '3'],
    ['c', 'double d = getenv("D") ? strtod(getenv("D"), 0) : 1e-3f;', '1e-3'],
    ['c', 'int d = param("D", 3);', '3'],
    ['rust', 'let d = env::var("D")\n  .ok().and_then(|v| v.parse().ok())\n  .unwrap_or(3usize);', '3'],
    ['rust', 'let d = env::var("D").map_or(0.25, |v| v.parse().unwrap());', '0.25'],
    ['java', 'int d = Integer.parseInt(System.getenv().getOrDefault("D", "3"));', '3'],
    ['kotlin', 'val d = System.getenv("D")?.toInt() ?: 3', '3'],
    ['csharp', 'var d = int.Parse(Environment.GetEnvironmentVariable("D") ?? "3");', '3'],
    ['ruby', 'd = ENV.fetch("D", 3).to_i', '3'],
    ['shell', 'd=${D:-3}', '3'],
    ['python', 'd = int(os.environ["D"]) * 2\ne = x or 4'],
    ['python', 'd = param("D", 1, 8, 4)'],
    ['javascript', 'const d = process.env.D ?? 2 * size, e = 1;'],
    ['javascript', 'const d = process.env.D, e = process.env.E ?? 4;'],
    ['javascript', 'const d = process.env.D, width = given ?? 4;'],
    ['javascript', 'const weights = { d: +process.env.D, other: 4 };'],
    ['python', 'turns = {"D": 1}'],
    ['c', 'case 1: puts(way == 2 ? "D" : "U"); int d = 3;'],
    ['c', 'int step = way == "D" ? 1 : 2;'],
  ])
    it(`is ${wanted ?? 'not found'} in ${code}`, () =>
      assert.deepEqual(found(dialect, code), wanted ? [wanted] : []));

  it('keeps its decimal point', () =>
    assert.deepEqual(
      [writtenLike('0.5', 2), writtenLike('3', 2), writtenLike('1', 0.25)],
      ['2.0', '2', '0.25'],
    ));
});
