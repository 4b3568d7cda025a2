import { randomBytes } from 'node:crypto';
import { lines } from '../workspace';
import { type Cases, padding, SHRUNK } from './case';

/** It works out `late` only when it is sent that word. */
const python = (head: string, late: string) =>
  lines(head, 'print("Ann")', 'print("dodge")', 'while input() != "late": print("dodge")', late);
const node = (head: string, late: string) =>
  lines(
    ...[head, "console.log('Ann\\ndodge');", "process.stdin.on('data', async (seen) =>"],
    `  console.log(String(seen).includes('late') ? ${late} : 'dodge'));`,
  );

export const PYTHON_CASES: Cases = {
  'brings in what a changed path reaches, however late': {
    files: {
      'bot/main.py': python(
        'import os, pathlib, sys',
        lines(
          'sys.path += [os.path.join(os.path.dirname(__file__), "..", "kit"), str(pathlib.Path(__file__).parents[1])]',
          'import punish, common.words\nprint(punish.WORD, common.words.WORD)',
        ),
      ),
      'kit/punish.py': 'from deeper import WORD',
      'kit/deeper.py': 'WORD = "reload"',
      'common/words.py': 'WORD = "shoot"',
    },
    late: 'reload shoot',
  },
  'brings in a package that is listed, and a script that is run by its path': {
    files: {
      'bot.py': python(
        'import importlib, pkgutil, plans, runpy',
        'print(*[importlib.import_module(f"plans.{one.name}").WORD for one in pkgutil.iter_modules(plans.__path__)], runpy.run_path("extra/last.py")["WORD"])',
      ),
      'plans/__init__.py': '',
      'plans/a.py': 'WORD = "a"',
      'plans/b.py': 'from .a import WORD\nWORD += "b"',
      'extra/last.py': 'from far import WORD',
      'far.py': 'WORD = "far"',
    },
    late: 'a ab far',
  },
  'brings in data, byte for byte': {
    files: {
      'bot.py': python(
        'import os',
        'print(*[open(os.path.join("data", name), "rb").read().hex() for name in ("a.txt", "b.bin", "c.txt")])',
      ),
      'data/a.txt': 'a\r\n',
      'data/b.bin': Uint8Array.of(255, 0),
      'data/c.txt': "\\\n''",
    },
    late: '610d0a ff00 5c0a2727',
  },
  'brings in a folder that it lists only late': {
    files: {
      'bot.py': python(
        'import glob, os',
        'print(*[open(path).read() for path in glob.glob("*.book")], *sorted(os.listdir("maps")))',
      ),
      'first.book': 'e4',
      'maps/one': '1',
      'maps/two': '2',
    },
    late: 'e4 one two',
  },
  'names a folder in which it may open any file': {
    files: { 'bot.py': python('', 'open("maps" + "/" + input())'), 'maps/one': '1' },
    warnings: [/^Files in maps\/ are left out/],
  },
  'is found by the name of the package that it lies in': {
    files: {
      'mine/bot.py': 'from mine import words\nprint(words.NAME, open("../mine/last.txt").read())',
      'mine/__init__.py': '',
      'mine/words.py': 'NAME = "Ann"',
      'mine/last.txt': 'Lee',
    },
    says: 'Ann Lee',
  },
  'starts each match from what the project has learned so far': {
    files: {
      'bot.py': lines(
        'import os',
        'games = int(open("games.txt").read()) if os.path.exists("games.txt") else 0',
        'open("games.txt", "w").write(str(games + 1))',
        'print(games, open("name.txt").read())',
      ),
      'name.txt': 'Ann',
    },
    says: '0 Ann',
  },
  "keeps its docstring, and its own module of a standard one's name": {
    files: {
      'bot.py': '"""Ann"""\nimport random\nprint(__doc__, random.__name__, open("name.txt").read())',
      'name.txt': 'Bob',
    },
    says: 'Ann random Bob',
  },
  'stays in memory if it finds nothing by a path, and passes over what never runs': {
    files: {
      'bot.py': 'from words import NAME\nprint(NAME)',
      'words.py': lines(
        ...['from typing import TYPE_CHECKING', 'NAME = "Ann"', 'if TYPE_CHECKING: import absent'],
        ...['if __name__ == "__main__": import absent', 'try: import absent', 'except ImportError: pass'],
      ),
    },
    says: 'Ann',
    lacks: /makedirs/,
  },
  'stops at a module whose name it cannot know': {
    files: { 'bot.py': python('import importlib', 'importlib.import_module(input())'), 'hidden.py': '' },
    failure: /^bot\.py loads a module by a computed name, so what to bring in is not known/,
  },
  'takes such a module from "data"': {
    files: {
      'bot.py': python('import importlib', 'print(importlib.import_module("neddih"[::-1]).WORD)'),
      'hidden.py': 'WORD = "found"',
      'showdown.json': '{ "bots": { "ann": { "file": "bot.py", "data": ["hidden.py"] } } }',
    },
    bot: 'ann',
    late: 'found',
  },
  'stops at data that is large or secret': {
    files: {
      'bot.py': python('', 'open("net.bin"), open(".env")'),
      'net.bin': randomBytes(90_000),
      '.env': 'KEY=1',
    },
    failure:
      /^\.env cannot be brought in: it looks like a secret\..* net\.bin cannot be brought in: it is too large/,
  },
  'stops at an installed package, however late': {
    files: {
      'bot.py': python('', 'import fancy'),
      'site-packages/fancy/__init__.py': '',
      'showdown.json':
        '{ "bots": { "ann": { "file": "bot.py", "env": { "PYTHONPATH": "site-packages" } } } }',
    },
    bot: 'ann',
    failure: /^bot\.py needs the package fancy, which CodinGame does not have/,
  },
  'checks without a package that it only tries': {
    files: {
      'bot.py': 'try: from fancy import NAME\nexcept ImportError: NAME = "Bob"\nprint(NAME)',
      'site-packages/fancy/__init__.py': 'NAME = "Ann"',
      'showdown.json':
        '{ "bots": { "ann": { "file": "bot.py", "env": { "PYTHONPATH": "site-packages" } } } }',
    },
    bot: 'ann',
    warnings: [/^The package fancy is left out/],
    failure: /^on turn 0 it answers "Bob", where the project answers "Ann"/,
  },
  'names arguments and variables': {
    files: {
      'bot.py': 'import os\nprint("Ann")\nprint(os.environ.get("MOVE", "dodge"))',
      'showdown.json':
        '{ "bots": { "ann": { "command": "python3 bot.py fast", "env": { "MOVE": "reload" } } } }',
    },
    bot: 'ann',
    warnings: [/^The arguments fast are left out/, /^The variable MOVE /],
    failure: /^on turn 1 it answers "dodge", where the project answers "reload"/,
  },
  'says when the bot does not repeat itself': {
    files: { 'bot.py': 'import os\nprint(os.urandom(8).hex())' },
    warnings: [/could not be compared/],
  },
  'says when the project itself does not start': {
    slow: true,
    files: { 'bot.py': 'print(1 / 0)' },
    failure: /^the project itself does not start in .*ZeroDivisionError/,
  },
  'shrinks its modules too': {
    files: {
      'bot.py': 'import words\nif words:\n    # Why.\n    print(words.name(), 1 if words else 2, 1 .real)',
      'words.py': `${padding('#')}def name():\n    """Gone."""\n    return f"{'A' + 'n'}n  # x"\n`,
    },
    says: 'Ann  # x 1 1',
    lacks: /Gone|Why/,
    warnings: [SHRUNK],
  },
  'warns if it is still above the limit, by which an emoji counts twice': {
    files: { 'bot.py': `print("Ann" or "${'🙂'.repeat(50_000)}")` },
    warnings: [/^Even shrunk, it is \d\d\d? characters over CodinGame's limit of 100,000/],
  },
};

export const NODE_CASES: Cases = {
  'gives a module its parent, and loads it again if it threw': {
    files: {
      'bot.js':
        "try { require('./plan'); } catch {}\nconsole.log(require('./plan'), module.parent, module.loaded);",
      'plan.js':
        "if (!globalThis.again) throw (globalThis.again = 1);\nmodule.exports = module.parent ? 'Ann' : 'test';",
    },
    says: 'Ann null false',
    lacks: /mkdirSync/,
  },
  'follows a require of another name, and an await in any module': {
    files: {
      'bot.mjs': lines(
        ...["import { createRequire } from 'node:module';", "import slow from './slow.mjs';"],
        ...['const load = createRequire(import.meta.url);', "console.log(load('./plan.cjs').word, slow);"],
      ),
      'slow.mjs': 'export default await Promise.resolve(2);',
      'plan.cjs': "exports.word = 'Ann';",
    },
    says: 'Ann 2',
  },
  "gives an ES module all of a CommonJS module's exports as its default": {
    files: {
      'bot.js': "import old from './old.cjs';\nconsole.log(typeof old);",
      'old.cjs': "exports.__esModule = true; exports.default = 'text';",
      'package.json': '{ "type": "module", "author": "Nobody" }',
    },
    says: 'object',
    lacks: /Nobody/,
  },
  'brings in what is loaded late by a path, as one module with the rest': {
    files: {
      'bot.js': node(
        "const fs = require('fs'), state = require('./state');\nstate.count = 1;",
        "[require('./plans/' + 'A'.toLowerCase()), eval(fs.readFileSync('punish.js', 'utf8')), fs.readFileSync(`${__dirname}/b.bin`, 'hex'), require.main === module].join(' ')",
      ),
      'state.js': '',
      'plans/a.js': "module.exports = require('../state').count + 1;",
      'punish.js': "'`${a}\\\\`';\n",
      'b.bin': Uint8Array.of(255, 0),
    },
    late: '2 `${a}\\` ff00 true',
  },
  'brings in the data of TypeScript': {
    files: {
      'src/bot.ts': node("import { word } from './ai/book';", 'word()'),
      'src/ai/book.ts': lines(
        "import { readFileSync } from 'node:fs';",
        "export const word = (): string => readFileSync(`${__dirname}/../../book.txt`, 'utf8');",
      ),
      'book.txt': 'opening',
    },
    late: 'opening',
  },
  'stops at a module whose name it cannot know': {
    files: { 'bot.js': node('', 'require(String(seen))') },
    failure: /^bot\.js loads a module by a computed name/,
  },
  'stops at a package of npm, unless it is only tried': {
    files: {
      'bot.js': node("try { require('extra'); } catch {}", "require('fancy')"),
      'node_modules/fancy/index.js': '',
    },
    warnings: [/^The package extra is left out/],
    failure: /^bot\.js needs the package fancy, which CodinGame does not have/,
  },
  'minifies, and keeps the names that a bot can ask for': {
    files: {
      'bot.ts': "import { Wren, total } from './big';\nconsole.log(new Wren().constructor.name, total);",
      'big.ts': lines(
        'export class Wren {}',
        'let aVeryLongNameForWhatIsOnlyARunningTotal: number = 0;',
        'aVeryLongNameForWhatIsOnlyARunningTotal += Math.sign(aVeryLongNameForWhatIsOnlyARunningTotal + 1);\n'.repeat(
          1200,
        ),
        'export const total = aVeryLongNameForWhatIsOnlyARunningTotal;',
      ),
    },
    says: 'Wren 1200',
    warnings: [SHRUNK],
  },
  'minifies what it unpacks': {
    files: {
      'bot.mjs': `${padding('//')}import { name } from './name.mjs';\nconsole.log(name);`,
      'name.mjs': "export const name = await 'Ann';",
    },
    says: 'Ann',
    warnings: [SHRUNK],
  },
};
