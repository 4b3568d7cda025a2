import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import { findBot } from '../../../src/bots/find/bot';
import { territoriesOf } from '../../../src/bots/sandbox/territory';
import { slashed } from '../../../src/storage/files';
import { inC, inPython } from '../../support/duellists';
import { workspace } from '../../support/workspace';

interface Case {
  /** The first is the bot in question. All are bots, unless `files` has them. */
  bots: string[];
  files?: Record<string, string>;
  /** The folder that stood for the bots. */
  named?: string;
  /** Its folder, with a last slash, and its further files. */
  has: string[];
}

const config = (entry: object) => JSON.stringify({ bots: { mine: entry } });

const CASES: Record<string, Case> = {
  'a subfolder of the class, however deep the bot': {
    bots: ['class/ann/a/b/bot.py', 'class/bo/bot.py'],
    named: 'class',
    has: ['class/ann/'],
  },
  'no more than that in a group': {
    bots: ['class/one/ann/bot.py', 'class/one/bo/bot.py', 'class/cy/bot.py'],
    named: 'class',
    has: ['class/one/ann/'],
  },
  'not the class, though it is the only bot there': {
    bots: ['class/ann/bot.py'],
    named: 'class',
    has: ['class/ann/'],
  },
  'its own file, directly in the class': {
    bots: ['class/ann.py', 'class/bo/bot.py'],
    named: 'class',
    has: ['class/ann.py'],
  },
  'its own file, in a class inside the named folder': {
    bots: ['night/class/ann.py', 'night/class/bo.py'],
    named: 'night',
    has: ['night/class/ann.py'],
  },
  'its own file, beside a bot that does not play': {
    bots: ['class/ann.py'],
    files: { 'class/bo.py': inPython('1') },
    has: ['class/ann.py'],
  },
  "its own file, in the organiser's folder": { bots: ['ann.py'], has: ['ann.py'] },
  'the folder of an entrant with two bots': {
    bots: ['class/ann/new.py', 'class/ann/old.py', 'class/bo/bot.py'],
    named: 'class',
    has: ['class/ann/'],
  },
  'the folder that it is in, if it is named by its file': {
    bots: ['inbox/ann/bot.py', 'mine/bot.py'],
    has: ['inbox/ann/'],
  },
  'its project, if it is named by its file': {
    bots: ['ann/code/main.c'],
    files: { 'ann/code/main.c': inC(''), 'ann/CMakeLists.txt': '' },
    has: ['ann/'],
  },
  'no project that has a rival in it': {
    bots: ['class/ann/bot.py', 'class/bo/bot.py'],
    files: { 'class/requirements.txt': '' },
    has: ['class/ann/'],
  },
  "what the organiser's showdown.json lists, but a rival": {
    bots: ['ann.py', 'bo.py'],
    files: {
      'book.txt': '',
      'marks.txt': '',
      'showdown.json': config({ file: 'ann.py', data: ['book.txt', 'bo.py'] }),
    },
    has: ['ann.py', 'book.txt'],
  },
  'its own folder, whatever an entry of its own that is called as its file leads to': {
    bots: ['class/ann/bot.bin'],
    files: {
      'notes/a.py': '',
      'class/ann/showdown.json': JSON.stringify({
        bots: {
          'class/ann/bot.bin': { command: ['class/ann/bot.bin'], file: '../../notes/a.py', build: 'make' },
        },
      }),
    },
    has: ['class/ann/'],
  },
  'nothing that its own showdown.json lists outside its folder': {
    bots: ['class/ann/bot.py'],
    files: {
      'marks.txt': '',
      'class/ann/showdown.json': config({
        file: 'bot.py',
        data: '../../marks.txt',
        cwd: '../..',
        args: ['marks.txt'],
      }),
    },
    has: ['class/ann/'],
  },
};

describe('an entrant has', () => {
  for (const [title, { bots, files, named, has }] of Object.entries(CASES))
    it(title, () => {
      const cwd = workspace({ ...Object.fromEntries(bots.map((bot) => [bot, inPython('1')])), ...files });
      const found = bots.map((bot) => findBot({ words: [bot], cwd }));
      const { folder, files: given } = territoriesOf(found, named ? [join(cwd, named)] : [])[0]!;
      const shown = (path: string) => slashed(relative(cwd, path));
      assert.deepEqual([...(folder ? [`${shown(folder)}/`] : []), ...given.map(shown)], has);
    });
});
