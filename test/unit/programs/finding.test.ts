import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { findBot } from '../../../src/bots/find/bot';
import { surveyFolder } from '../../../src/bots/find/discover';
import { splitWords, wordsOfBot } from '../../../src/bots/find/words';
import { play } from '../../support/play';
import { lines, workspace } from '../../support/workspace';

const DUELLIST = lines('print("Ann")', 'for move in ["shoot", "dodge", "reload"]: print(move)');

describe('finding bots', () => {
  it('lists bots, and not modules, libraries, ignored folders or other scripts', async () => {
    const root = workspace({
      'ann.py': DUELLIST,
      'deep/marked.js': '// showdown: duel\n',
      'vague.sh': 'echo Ann; while true; do echo dodge; done',
      'named.py': 'pass',
      'team/main.py': lines('import brain', 'brain.play()'),
      'team/brain.py': DUELLIST,
      'moves.py': 'MOVES = ["shoot", "dodge", "reload"]',
      'setup.py': lines('# shoot, dodge, reload', 'print("showdown: duel")'),
      'notes.txt': DUELLIST,
      'node_modules/x/bot.py': DUELLIST,
      '.venv/bot.py': DUELLIST,
      'old/bot.py': DUELLIST,
      'attic/bot.py': DUELLIST,
      '.gitignore': 'old/\r\n',
      'showdown.json': '{ "ignore": ["attic"], "bots": { "N": { "file": "named.py", "game": "duel" } } }',
    });
    const found = (await surveyFolder(root)).bots;
    assert.deepEqual(
      found.map(
        ({ file, game, basis }) => `${relative(root, file).replaceAll('\\', '/')} ${game.id} ${basis}`,
      ),
      [
        'ann.py duel clear',
        'named.py duel declared',
        'vague.sh duel doubtful',
        'deep/marked.js duel declared',
        'team/main.py duel clear',
      ],
    );
  });

  it('starts a bot by its name in showdown.json, with its folder and environment', async () => {
    const cwd = workspace({
      'src/a.py':
        'import os, sys; print(os.path.basename(os.getcwd()), os.environ.get("HAT"), *sys.argv[1:])',
      'data/.keep': '',
      'showdown.json': JSON.stringify({
        bots: {
          ann: { file: 'src/a.py', args: ['x'], cwd: 'data', env: { HAT: 'white' } },
          bob: { command: 'python3 a.py "y z"', cwd: 'src' },
        },
      }),
    });
    const { bots } = await play(['ann more', 'bob'], { cwd: join(cwd, 'data') });
    assert.deepEqual(
      bots.map(({ label, name }) => `${label}: ${name}`),
      ['ann: data white x more', 'bob: src None y z'],
    );
  });

  it('does not take a property of every object for a name', () => {
    assert.equal(
      findBot({ words: ['constructor'], cwd: workspace({ 'showdown.json': '{"bots":{}}' }) }).origin.kind,
      'command',
    );
  });

  it('splits a command at spaces, respecting quotes and keeping backslashes', () => {
    assert.deepEqual(splitWords(String.raw` py  "C:\My Bots\a.py" --name='A "B"' '' `).value, [
      'py',
      String.raw`C:\My Bots\a.py`,
      '--name=A "B"',
      '',
    ]);
    assert.match(splitWords('py "a.py').error, /never closed/);
    assert.deepEqual(wordsOfBot("Ann's bot.py", workspace({ "Ann's bot.py": '' })).value, ["Ann's bot.py"]);
    const words = fc.array(fc.string().filter((word) => !word.includes('"')));
    fc.assert(
      fc.property(words, (all) =>
        assert.deepEqual(splitWords(all.map((word) => `"${word}"`).join(' ')).value, all),
      ),
      { seed: 1 },
    );
  });
});
