import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { allFilesIn, filesIn } from '../../../src/storage/files';
import { readReplay } from '../../../src/storage/replay-file';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { inC, inNode, inPython, keepOf, LEARNERS, nameOf } from '../../support/duellists';
import { itOnPosix } from '../../support/processes';
import { buildRelay, RELAY_ENTRY } from '../../support/relay';
import { describeWithTool } from '../../support/tools';
import { commitAll, ROOT, workspace } from '../../support/workspace';

const write = (cwd, files) =>
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(cwd, name), text));
const config = (entry) => JSON.stringify({ bots: { ann: entry } });
const MAKEFILE = 'out/bot: src/main.c\n\tmkdir -p out && cc -o $@ $<\n';

function editable(cwd, path) {
  execFileSync('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd });
  const site = execFileSync(join(cwd, '.venv/bin/python'), [
    '-c',
    'import site; print(site.getsitepackages()[0], end="")',
  ]);
  writeFileSync(join(String(site), 'brain.pth'), path);
}

/** Each bot is called Old, until `then` makes it New. */
const PROJECTS = {
  'data above its folder': {
    bot: 'ann/bot.py',
    files: { 'ann/bot.py': inPython('open("../data/name.txt").read()'), 'data/name.txt': 'Old' },
    then: { 'data/name.txt': 'New' },
  },
  'data beside TypeScript': {
    bot: 'bot.ts',
    files: { 'bot.ts': inNode('String(fs.readFileSync(`${__dirname}/name.txt`))'), 'name.txt': 'Old' },
    then: { 'name.txt': 'New' },
  },
  'an entry that has changed': {
    files: {
      'bot.py': inPython('os.environ["WHO"]'),
      'showdown.json': config({ file: 'bot.py', env: { WHO: 'Old' } }),
    },
    then: { 'showdown.json': config({ file: 'bot.py', env: { WHO: 'New' } }) },
  },
  ...Object.fromEntries(
    ['ann', 'src/main.c'].map((bot) => [
      `its own build, as ${bot}`,
      {
        bot,
        files: {
          'src/main.c': inC('puts("Old")'),
          Makefile: MAKEFILE,
          '.gitignore': 'out',
          'showdown.json': config({ build: 'make', command: 'out/bot', file: 'src/main.c' }),
        },
        then: { 'src/main.c': inC('puts("New")') },
      },
    ]),
  ),
  'a link that has a whole path': {
    bot: 'bot.py',
    files: { 'bot.py': inPython('open("best").read()'), 'name.txt': 'Old' },
    setUp: (cwd) => symlinkSync(join(cwd, 'name.txt'), join(cwd, 'best')),
    then: { 'name.txt': 'New' },
  },
  'a tsconfig.json that extends another': {
    bot: 'bot.ts',
    files: { 'bot.ts': inNode('"Old"'), 'tsconfig.json': '{ "extends": "./base.json" }', 'base.json': '{}' },
    then: { 'bot.ts': inNode('"New"') },
  },
  'a command': {
    files: { 'bot.py': inPython('"Old"'), 'showdown.json': config({ command: 'python3 bot.py' }) },
    then: { 'bot.py': inPython('"New"') },
  },
  'an editable install': {
    bot: 'bot.py',
    files: {
      'bot.py': inPython('brain.NAME', 'import brain'),
      'src/brain/__init__.py': 'NAME = "Old"',
      '.gitignore': '.venv',
    },
    setUp: (cwd) => editable(cwd, `import sys; sys.path.append(${ascii(join(cwd, 'src'))})`),
    then: { 'src/brain/__init__.py': 'NAME = "New" ' },
  },
  'an editable install that has a finder': {
    bot: 'bot.py',
    files: {
      'bot.py': inPython('brain.NAME', 'import brain'),
      'src/brain/__init__.py': 'NAME = "Old"',
      '.gitignore': '.venv',
    },
    setUp: (cwd) =>
      editable(
        cwd,
        `import sys, types, importlib.util as u; sys.meta_path.append(types.SimpleNamespace(find_spec=lambda name, *_, u=u: u.spec_from_file_location(name, ${ascii(join(cwd, 'src/brain/__init__.py'))}) if name == "brain" else None))`,
      ),
    then: { 'src/brain/__init__.py': 'NAME = "New" ' },
  },
  'a package of an npm workspace': {
    bot: 'bot.js',
    files: {
      'bot.js': inNode("require('brain')"),
      'packages/brain/index.js': "module.exports = 'Old'",
      '.gitignore': 'node_modules',
    },
    setUp(cwd) {
      mkdirSync(join(cwd, 'node_modules'));
      symlinkSync('../packages/brain', join(cwd, 'node_modules/brain'));
    },
    then: { 'packages/brain/index.js': "module.exports = 'New'" },
  },
};

/** A Python string, as a `.pth` file is read in the locale's encoding. */
function ascii(text) {
  return JSON.stringify(text).replace(
    /[^ -~]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

describeWithTool('make', 'a kept version and a revision', function () {
  this.timeout(120_000);

  for (const [title, { bot = 'ann', files, setUp, then }] of Object.entries(PROJECTS))
    itOnPosix(`play as the bot did, with ${title}`, () => {
      const cwd = workspace(files);
      setUp?.(cwd);
      commitAll(cwd);
      const kept = keepOf(bot, cwd);
      assert.equal(kept.status, 0, kept.stderr);
      write(cwd, then);
      assert.deepEqual(
        ['', '@v1', '@HEAD'].map((when) => nameOf(bot + when, cwd)),
        ['New', 'Old', 'Old'],
      );
    });

  for (const [bot, text] of Object.entries(LEARNERS))
    it(`of ${bot}, which learns, are the same in every match and touch nothing`, () => {
      const cwd = workspace({
        [bot]: text,
        'count.txt': '7',
        '.gitignore': bot === 'bot.js' ? '' : 'count.txt',
      });
      commitAll(cwd);
      const [{ file }] = JSON.parse(keepOf(bot, cwd).stdout).versions;
      assert.equal(JSON.parse(keepOf(bot, cwd).stdout).kept, 'v1');
      showdownJson(
        `series --json --time-scale 30 --games 4 --jobs 1 --replays seen ${bot}@v1 -vs- ${bot}@HEAD`,
        { cwd },
      );
      const names = filesIn(join(cwd, 'seen')).flatMap((path) =>
        readReplay(path).bots.map(({ name }) => name),
      );
      const byPath = showdownJson(['run', '--json', '--time-scale', '30', file, '-vs-', `${bot}@HEAD`], {
        cwd,
      });
      assert.deepEqual([...names, ...byPath.bots.map(({ name }) => name)], Array(10).fill('7'));
      assert.deepEqual(
        [cwd, dirname(file)].map((folder) => readFileSync(join(folder, 'count.txt'), 'utf8')),
        ['7', '7'],
      );
    });

  it('are refused where a whole path would lead to today', () => {
    const cwd = workspace({ 'count.txt': '7' });
    const path = join(cwd, 'count.txt');
    for (const text of [JSON.stringify(path), `bytes.fromhex("${Buffer.from(path).toString('hex')}")`]) {
      write(cwd, { 'bot.py': inPython('"Ann"', `open(${text}, "w").write("lost")`) });
      commitAll(cwd);
      assertRefused(showdown('bot.py@HEAD -vs- builtin:randomizer', { cwd }), /as of HEAD: .*count\.txt/);
      assert.equal(readFileSync(path, 'utf8'), '7');
    }
    write(cwd, { 'bot.py': inPython(`open(${JSON.stringify(path)}).read()`) });
    assertRefused(keepOf('bot.py', cwd), /Cannot keep bot\.py: .*count\.txt by its whole path/);
  });

  it('are refused where they would learn in the folder that they were built in', () => {
    const path = 'char path[999] = __FILE__; strcpy(strrchr(path, 47), "/count.txt");';
    const cwd = workspace({
      'bot.c': LEARNERS['bot.c']
        .replaceAll('"count.txt"', 'path')
        .replace('int n', `${path} int n`)
        .replace('#include', '#include <string.h>\n#include'),
      'count.txt': '7',
    });
    commitAll(cwd);
    assertRefused(
      showdown('bot.c@HEAD -vs- builtin:randomizer', { cwd }),
      /writes count\.txt in the folder where it was built/,
    );
    assertRefused(keepOf('bot.c', cwd), /writes count\.txt/);
  });

  it('belong to the entry that they were kept of', () => {
    const entry = (name) => ({ file: 'bot.py', args: [name] });
    const cwd = workspace({
      'bot.py': inPython('sys.argv[1]'),
      'showdown.json': JSON.stringify({ bots: { fast: entry('Fast'), deep: entry('Deep') } }),
    });
    keepOf('fast', cwd);
    assertRefused(showdown('deep@v1 -vs- builtin:randomizer', { cwd }), /v1 was kept of fast/);
  });

  it('are told apart when both are called v1', () => {
    const cwd = workspace({ 'bot.py': inPython('"Tag"') });
    commitAll(cwd);
    execFileSync('git', ['tag', 'v1'], { cwd });
    assert.equal(nameOf('bot.py@v1', cwd), 'Tag');
    keepOf('bot.py', cwd);
    assertRefused(showdown('bot.py@v1 -vs- bot.py', { cwd }), /both a kept version and a tag.*@tags\/v1/);
    assert.equal(nameOf('bot.py@tags/v1', cwd), 'Tag');
  });
});

describeWithTool('gcc', 'a revision', function () {
  this.timeout(120_000);
  const committed = (files, ignored) => {
    const cwd = workspace({ ...files, '.gitignore': ignored });
    commitAll(cwd);
    return cwd;
  };

  it("is lent today's data that no commit has, and says so", () => {
    const cwd = committed(
      { 'bot.c': inC('puts(\n#include "made/name.txt"\n)'), 'made/name.txt': '"Old"' },
      'made/',
    );
    assert.equal(nameOf('bot.c@HEAD', cwd), 'Old');
    write(cwd, { 'made/name.txt': '"New"' });
    assert.equal(nameOf('bot.c@HEAD', cwd), 'New');
    assert.match(
      showdown('bot.c@HEAD -vs- bot.c', { cwd }).stderr,
      /bot\.c@HEAD uses today's made\/name\.txt/,
    );
  });

  it('is lent data from above its repository', () => {
    const root = workspace({ 'repo/bot.py': inPython('open("../name.txt").read()'), 'name.txt': 'Ann' });
    commitAll(join(root, 'repo'));
    assert.equal(nameOf('repo/bot.py@HEAD', root), 'Ann');
  });

  it('is refused if it needs code that git ignores, unless "data" allows that', () => {
    const cwd = committed(
      { 'bot.py': inPython('local.NAME', 'import local'), 'local.py': 'NAME = "Ann"' },
      'local.py',
    );
    assertRefused(showdown('bot.py@HEAD -vs- bot.py', { cwd }), /uses .*local\.py, which no commit has/);
    write(cwd, { 'showdown.json': config({ file: 'bot.py', data: 'local.py' }) });
    assert.equal(nameOf('bot.py@HEAD', cwd), 'Ann');
  });

  itOnPosix('is refused if it starts a program that no commit has', () => {
    const cwd = committed(
      { 'run.sh': '# showdown: duel\nexec ./engine', 'engine.c': inC('puts("Ann")') },
      'engine',
    );
    execFileSync('cc', ['engine.c', '-o', 'engine'], { cwd });
    assertRefused(showdown('run.sh@HEAD -vs- run.sh', { cwd }), /uses .*engine, which no commit has/);
  });

  itOnPosix('is lent what a link out of its repository leads to', () => {
    const above = workspace({
      'store/name.txt': 'Ann',
      'ann/bot.py': inPython('open("data/name.txt").read()'),
    });
    const cwd = join(above, 'ann');
    symlinkSync('../store', join(cwd, 'data'));
    commitAll(cwd);
    assert.equal(nameOf('bot.py@HEAD', cwd), 'Ann');
  });

  it('has a submodule that was moved since, and is refused without one that is gone', () => {
    const library = workspace({ 'brain.py': 'NAME = "Old"' });
    commitAll(library);
    const cwd = committed({ 'bot.py': inPython('brain.NAME', 'from lib import brain') }, '');
    const git = (...args) =>
      execFileSync('git', ['-c', 'protocol.file.allow=always', ...args], { cwd, stdio: 'pipe' });
    git('submodule', 'add', library, 'lib');
    commitAll(cwd);
    git('mv', 'lib', 'engine');
    commitAll(cwd);
    assert.equal(nameOf('bot.py@HEAD~1', cwd), 'Old');
    git('submodule', 'deinit', '--all', '--force');
    assertRefused(showdown('bot.py@HEAD~1 -vs- builtin:randomizer', { cwd }), /without the submodule lib/);
  });

  it('is refused if it may need a part of a folder that is too large to lend', () => {
    const bot = inPython('os.path.exists(os.path.join("nets", "a" + "1")) and "Trained"');
    const cwd = committed(
      { 'bot.py': bot, 'nets/a1': '1', 'nets/large': Buffer.alloc(17 * 2 ** 20) },
      'nets',
    );
    assertRefused(showdown('bot.py@HEAD -vs- bot.py', { cwd }), /may need .*nets.*"data"/);
    write(cwd, { 'showdown.json': config({ file: 'bot.py', data: 'nets/a*' }) });
    assert.equal(nameOf('bot.py@HEAD', cwd), 'Trained');
  });
});

describeWithTool('gcc', 'showdown keep', function () {
  this.timeout(120_000);

  it('lists what it copied, and copies no secret', () => {
    const cwd = workspace({
      'bot.py': inPython(
        'os.environ.get("dodge", "Ann")',
        'open(".env").read(); "cookies.txt"; open("w.txt").read()',
      ),
      'w.txt': '1',
      '.env': 'PRIVATE',
      'cookies.txt': 'PRIVATE',
      'dodge/diary.txt': 'PRIVATE',
      'showdown.json': JSON.stringify({
        bots: {
          ann: { file: 'bot.py', env: { API_TOKEN: 'PRIVATE' } },
          bob: { command: 'bob --token PRIVATE' },
        },
      }),
    });
    assertRefused(
      keepOf('ann', cwd),
      /does not work alone.*A secret is never copied, so it is without \.env, cookies\.txt and API_TOKEN/,
    );
    assert.equal(existsSync(join(cwd, '.showdown/versions/bot-py/v1')), false);
    write(cwd, {
      'bot.py': readFileSync(join(cwd, 'bot.py'), 'utf8').replace('open(".env").read()', '".env"'),
    });
    const { stdout, stderr } = showdown('keep --time-scale 30 ann', { cwd });
    assert.match(stdout, /^Copied 3 files:\n {2}bot\.py\n {2}w\.txt\n {2}showdown\.json\n/);
    assert.match(stderr, /without \.env, cookies\.txt and API_TOKEN/);
    assert.deepEqual(
      allFilesIn(join(cwd, '.showdown')).filter((path) => readFileSync(path, 'utf8').includes('PRIVATE')),
      [],
    );
  });

  it('tells a secret from a constant, in a variable, an option and a file', () => {
    const files = ['openai_key.txt', 'secrets.local.json', 'client_secret_1.json'];
    const cwd = workspace({
      'bot.py': inPython(
        'os.environ["TOKEN_WEIGHT"] + sys.argv[-1]',
        JSON.stringify([...files, 'account.json']),
      ),
      ...Object.fromEntries(files.map((name) => [name, 'PRIVATE'])),
      'account.json': '{ "private_key": "-----BEGIN PRIVATE KEY-----" }',
      'showdown.json': config({
        file: 'bot.py',
        args: ['--api-key', 'PRIVATE', '--token=PRIVATE', '--hash-key', '7'],
        env: { OPENAI_KEY: 'PRIVATE', githubToken: 'PRIVATE', TOKEN_WEIGHT: '3' },
      }),
    });
    assert.match(
      JSON.parse(keepOf('ann', cwd).stdout).warnings[0],
      /OPENAI_KEY, githubToken, --api-key and --token\./,
    );
    assert.equal(nameOf('ann@v1', cwd), '37');
    assert.deepEqual(
      allFilesIn(join(cwd, '.showdown')).filter((path) => readFileSync(path, 'utf8').includes('PRIVATE')),
      [],
    );
  });

  it('keeps out of git what its owner does, and refuses a clone that so lacks it', () => {
    const cwd = workspace({
      'bot.py': inPython('open("session.txt").read()'),
      'session.txt': 'Ann',
      '.gitignore': '/session.txt',
    });
    commitAll(cwd);
    keepOf('bot.py', cwd);
    commitAll(cwd);
    const clone = workspace();
    execFileSync('git', ['clone', '-q', cwd, clone]);
    assert.equal(nameOf('bot.py@v1', cwd), 'Ann');
    assertRefused(showdown('bot.py@v1 -vs- bot.py', { cwd: clone }), /session\.txt is missing/);
  });

  it('refuses a copy that answers otherwise', () => {
    const reads = `sprintf(text, "%c", 119); puts(fopen(text, "r") ? "Trained" : "Untrained")`;
    const cwd = workspace({ 'bot.c': inC(reads), w: '1' });
    assertRefused(
      keepOf('bot.c', cwd),
      /answers "Untrained", where the bot itself answers "Trained".*"data"/,
    );
    write(cwd, { 'showdown.json': config({ file: 'bot.c', data: 'w' }) });
    assert.deepEqual(JSON.parse(keepOf('bot.c', cwd).stdout).copied, ['bot.c', 'w', 'showdown.json']);
  });

  it('never replaces a note', () => {
    const cwd = workspace({ 'bot.py': inPython('"Ann"') });
    const notes = ['', '--note first', '--note second'].map((flag) =>
      JSON.parse(keepOf(`${flag} bot.py`, cwd).stdout),
    );
    assert.deepEqual(
      notes.map(({ versions }) => versions[0].note),
      ['', 'first', 'first'],
    );
    assert.deepEqual(notes[2].warnings, ['v1 keeps its note, "first".']);
  });

  describeWithTool('javac', 'for a game that showdown.json names', () => {
    it('makes a version that plays from any folder, also after a move', () => {
      const first = workspace({
        'bots/a.js': readFileSync(join(ROOT, 'test/games/relay/starterAIs/starter.js')),
        'showdown.json': JSON.stringify({ games: { race: RELAY_ENTRY }, game: 'race' }),
      });
      buildRelay(join(first, 'relay'));
      assert.equal(keepOf('bots/a.js', first).stderr, '');
      const cwd = workspace();
      cpSync(first, cwd, { recursive: true });
      rmSync(first, { recursive: true });
      const version = join(cwd, 'bots/.showdown/versions/a-js/v1');
      assert.equal(
        showdownJson('run --json --time-scale 30 bots/a.js@v1 -vs- bots/a.js', { cwd }).game,
        'race',
      );
      assert.equal(
        showdownJson('run --json --time-scale 30 --game race bots/a.js -vs- bots/a.js', { cwd: version })
          .game,
        'race',
      );
    });
  });
});
