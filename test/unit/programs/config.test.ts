import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SCHEMA_FILE, schemaText } from '../../../scripts/schema';
import { findBot } from '../../../src/bots/find/bot';
import { chooseGame } from '../../../src/arena/choose-game';
import { findConfig } from '../../../src/bots/find/config';
import { assertRefused, showdown } from '../../support/cli';
import { lines, workspace } from '../../support/workspace';

const CONFIG = lines(
  '{',
  '  // Our team',
  '  "game": "clash",',
  '  "bots": { "ann": { "file": "a.py", "league": 3 } }',
  '}',
);
const read = (content) => findConfig(workspace({ 'showdown.json': content })).data;

describe('showdown.json', () => {
  for (const [name, content] of Object.entries({
    comments: CONFIG,
    'a BOM': `\ufeff${CONFIG}`,
    CRLF: CONFIG.replaceAll('\n', '\r\n'),
    'trailing commas': CONFIG.replace('3 } }', '3, }, },'),
    'UTF-16, as PowerShell writes it': Buffer.from(`\ufeff${CONFIG}`, 'utf16le'),
  })) {
    it(`reads the same with ${name}`, () =>
      assert.deepEqual(read(content), { game: 'clash', bots: { ann: { file: 'a.py', league: 3 } } }));
  }

  it('is read as people type it', () => {
    const typed = String.raw`{ "version": "1", "game": "Clash", "league": "2", "rules": "CodinGame", "ignore": ["old\\"],
      "bots": { "a": { "file": "bots\tess.py", "cwd": "C:\users\\b\u00f6b", "env": { "league": "2" } }, "b": { "command": "python3 bots\ann.py" } },
      "languages": { "Python": { "flags": [] }, "C++": { "flags": ["-O3"] }, "c#": {} } }`;
    assert.deepEqual(read(typed), {
      ...{ version: 1, game: 'clash', league: 2, rules: 'codingame', ignore: ['old/'] },
      bots: {
        a: { file: 'bots/tess.py', cwd: 'C:/users/böb', env: { league: '2' } },
        b: { command: 'python3 bots\\ann.py' },
      },
      languages: { python: { flags: [] }, cpp: { flags: ['-O3'] }, csharp: {} },
    });
  });

  for (const [text, message] of [
    ['{ "languages": { "cpp": {}, "C++": {} } }', /:1:29: "C\+\+" is here twice/],
    [CONFIG.replace('"clash",', '"clash"'), /:4:3: This is not valid JSON: comma expected/],
    [`\ufeff${CONFIG.replace('clash', 'chess').replaceAll('\n', '\r\n')}`, /:3:11: game: .*"duel"/],
    [CONFIG.replace('3', '0'), /:4:48: bots\.ann\.league: /],
    [CONFIG.replace('"league"', '"legue"'), /:4:38: "legue" is not a known field/],
    [CONFIG.replace('"file": "a.py", ', ''), /:4:13: .*either "file" or "command"/],
    [
      '{ "game": "duel", "bots": { "builtin:idle": { "command": "node", "env": { "A": "\\u0000" } } } }',
      /Cannot start .*null bytes/,
    ],
    ['{ "version": 2 }', /:1:14: .*update Showdown Arena/],
    ['{ "languages": { "lua": { "flags": [] } } }', /:1:18: "lua" is a new language/],
    ['['.repeat(100_000), /:1:17: This is nested too deeply/],
    [' '.repeat(2 ** 21), /larger than the limit of 1 MiB/],
  ]) {
    it(`is refused with ${message.source}`, () => {
      assertRefused(
        showdown('builtin:idle -vs- builtin:idle', { cwd: workspace({ 'showdown.json': text }) }),
        message,
      );
    });
  }

  it('ships with a schema that is up to date (npm run schema)', () =>
    assert.equal(readFileSync(SCHEMA_FILE, 'utf8'), schemaText()));
});

describe("a bot's game", () => {
  const WORDS = 'print("shoot", "dodge", "reload")\n';
  const MARKED = `# showdown: clash league 2\n${WORDS}`;
  for (const [name, files, explicit, expected] of [
    ['is the duel in doubt', { 'a.py': '' }, {}, 'duel'],
    [
      'follows its words',
      { 'a.py': 'print(f"{me} ATTACK {enemy}") if kind == "ON_AIR" else "ENEMY"' },
      {},
      'clash 1',
    ],
    ['follows a comment before its words', { 'a.py': MARKED }, {}, 'clash 2'],
    ['follows showdown.json before a comment', { 'a.py': MARKED, 'showdown.json': CONFIG }, {}, 'clash 3'],
    [
      'follows an explicit choice before all',
      { 'a.py': MARKED, 'showdown.json': CONFIG },
      { settings: { league: 1 } },
      'clash 1',
    ],
    ['can be chosen outright', { 'a.py': MARKED }, { game: 'duel' }, 'duel'],
  ]) {
    it(name, async () => {
      const { game, settings } = await chooseGame(
        [findBot({ words: ['a.py'], cwd: workspace(files) })],
        explicit,
      );
      assert.equal([game.id, settings.league].join(' ').trim(), expected);
    });
  }

  it('has the same league whichever bot comes first', async () => {
    const cwd = workspace({ 'a.py': '# showdown: clash league 1', 'b.py': MARKED });
    const bots = ['a.py', 'b.py'].map((file) => findBot({ words: [file], cwd }));
    for (const order of [bots, bots.toReversed()])
      assert.equal((await chooseGame(order, {})).settings.league, 2);
  });

  it("must be the other bot's too", () =>
    assertRefused(showdown('builtin:idle -vs- builtin:copycat'), /plays clash, but .* plays duel/));
});
