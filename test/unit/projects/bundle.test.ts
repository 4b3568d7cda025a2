import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { CRATES } from '../../../src/bots/site';
import { bundleBot } from '../../../src/jobs/bundle';
import { writeReplay } from '../../../src/storage/replay-file';
import { PROJECTS } from '../../support/bundle-projects';
import { C_CASES, CPP_CASES } from '../../support/bundles/c';
import { cargo, type Cases } from '../../support/bundles/case';
import { CSHARP_CASES, GO_CASES, JAVA_CASES } from '../../support/bundles/managed';
import { RUST_CASES } from '../../support/bundles/rust';
import { NODE_CASES, PYTHON_CASES } from '../../support/bundles/scripts';
import { assertRefused, showdown, showdownJson, startShowdown } from '../../support/cli';
import { sized } from '../../support/length';
import { EASY, outputsOf, play } from '../../support/play';
import { describeWithTool } from '../../support/tools';
import { commitAll, lines, workspace } from '../../support/workspace';

const bundle = (bot: string, cwd: string, more = {}) =>
  bundleBot({ bot: { words: bot.split(' '), cwd } }, { tools: {}, limits: EASY, game: 'duel', ...more });
const match = async (bot: string, cwd: string) =>
  outputsOf(await play([bot, 'builtin:copycat Tom dodge'], { cwd, seed: 5n, game: 'duel' }));

function assertWarnings(warnings: string[], patterns: RegExp[]) {
  assert.equal(warnings.length, patterns.length, warnings.join('\n'));
  for (const [index, pattern] of patterns.entries()) assert.match(warnings[index], pattern);
}

for (const [
  title,
  { tool, files, bot = Object.keys(files)[0], out, name, warnings = [], slow },
] of Object.entries(PROJECTS)) {
  if (slow && sized(true, false)) continue;
  describeWithTool(tool, `A bundle of ${title}`, function () {
    this.timeout(120_000);
    it('plays the same match as the project, and can lie in it', async () => {
      const cwd = workspace(files);
      const made = await bundle(bot, cwd);
      assert.equal(made.failure, undefined);
      assertWarnings(made.warnings, warnings);
      writeFileSync(join(cwd, out), made.text!);
      const expected = await match(bot, cwd);
      assert.equal(expected[0], name);
      assert.ok(expected.length > 2);
      assert.deepEqual(await match(basename(out), workspace({ [basename(out)]: made.text! })), expected);
      if (sized(false, true)) {
        assert.deepEqual(await match(out, cwd), expected);
        assert.equal((await bundle(bot, cwd)).text, made.text);
      }
    });
  });
}

const CASES: [tool: string, extension: string, cases: Cases][] = [
  ['gcc', '.c', C_CASES],
  ['g++', '.cpp', CPP_CASES],
  ['python3', '.py', PYTHON_CASES],
  ['node', '.cjs', NODE_CASES],
  ['cargo', '.rs', RUST_CASES],
  ['javac', '.java', JAVA_CASES],
  ['dotnet', '.cs', CSHARP_CASES],
  ['go', '.go', GO_CASES],
];

for (const [tool, extension, cases] of CASES)
  describeWithTool(tool, `A bundle, with ${tool},`, function () {
    this.timeout(180_000);
    for (const [title, one] of Object.entries(cases).filter(([, { slow }]) => sized(!slow, true)))
      it(title, async () => {
        const { files, bot = Object.keys(files)[0], says, late, has = /^/, lacks = /$^/, failure } = one;
        const cwd = workspace(files);
        const { text, warnings, ...made } = await bundle(bot, cwd);
        assert.match(made.failure?.message ?? '', failure ?? /^$/);
        assertWarnings(warnings, one.warnings ?? []);
        assert.equal(text === undefined, failure !== undefined);
        if (text === undefined) return;
        assert.match(text, has);
        assert.doesNotMatch(text, lacks);
        if (says !== undefined) {
          // The check has shown that the bundle says the same.
          assert.ok(made.sameAnswers > 0);
          assert.equal((await match(bot, cwd))[0], says);
        }
        if (late === undefined) return;
        rmSync(cwd, { recursive: true });
        const options = { cwd: workspace({ [`one${extension}`]: text }), input: 'late\n' };
        assert.deepEqual(String(execFileSync(tool, [`one${extension}`], options)).split(/\r?\n/), [
          'Ann',
          'dodge',
          late,
          '',
        ]);
      });
  });

describeWithTool('python3', 'The check of a bundle', function () {
  this.timeout(60_000);
  /** Its bundle, which has no arguments, differs only once it has been sent `word`. */
  const differsAfter = (word: string) => ({
    'bot.py': lines(
      ...['import sys', 'print("Ann")', 'print("dodge")', 'for seen in sys.stdin:'],
      `    print("reload" if seen.strip() == "${word}" and sys.argv[1:] else "dodge")`,
    ),
  });

  it("plays the game's other drills", async () => {
    const cwd = workspace({
      'bot.py': 'import sys\nprint("Ann")\nprint("dodge")\nwhile True: input(); print("dodge")',
    });
    const { sameAnswers } = await bundle('bot.py', cwd);
    assert.ok(sameAnswers > 2 * (await match('bot.py', cwd)).length, String(sameAnswers));
  });

  it("sends what the user's recent matches of that game did", async () => {
    const cwd = workspace({ ...differsAfter('rare'), 'broken.showdown': 'no replay' });
    const replay = await play(['bot.py', 'builtin:copycat Tom dodge'], { cwd, game: 'duel' });
    replay.turns[3].seats[0].input = 'rare\n';
    await writeReplay(join(cwd, 'other.showdown'), { ...replay, game: 'mine' });
    assert.equal((await bundle('bot.py fast', cwd)).failure, undefined);
    await writeReplay(join(cwd, 'lost.showdown'), replay);
    assert.match(
      (await bundle('bot.py fast', cwd)).failure!.message,
      /^given the input of lost\.showdown, on turn 3 it answers "dodge", where the project answers "reload"/,
    );
  });
});

describeWithTool('cargo', "One file of Rust that uses the site's crates", function () {
  this.timeout(120_000);
  const FILES = {
    'bot.rs': 'use rand::NAME;\nfn main() { println!("{}", NAME); }',
    '.cargo/config.toml': lines(
      '[source.crates-io]',
      'replace-with = "here"',
      '[source.here]',
      'directory = "crates"',
    ),
    'crates/rand/.cargo-checksum.json': '{ "files": {} }',
    'crates/rand/src/lib.rs': 'pub const NAME: &str = "Ann";',
  };
  const withRand = (version: string) =>
    workspace({ ...FILES, 'crates/rand/Cargo.toml': cargo('rand').replace('0.1.0', version) });

  it("builds with the site's versions", async () => {
    assert.equal((await match('bot.rs', withRand(CRATES.rand)))[0], 'Ann');
  });

  it('is told what to add if Cargo cannot get them', async () => {
    await assert.rejects(match('bot.rs', withRand('0.1.0')), /has `rand = "=[\d.]+"` under \[dependencies\]/);
  });
});

describeWithTool('python3', 'showdown bundle', function () {
  this.timeout(60_000);
  const FILES = {
    'bot.py': '# showdown: duel\nfrom words.own import NAME\nprint(NAME)\n',
    'words/__init__.py': '',
    'words/own.py': 'NAME = "Ann"\n',
  };

  it('prints the bundle alone, or writes it over an earlier one, as of a revision too', () => {
    const cwd = workspace(FILES);
    commitAll(cwd);
    const { status, stdout, stderr } = showdown('bundle bot.py', { cwd });
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^# Bundled by Showdown from bot\.py\..*\n# showdown: duel\n/);
    assert.match(stderr, /^showdown: bot\.py is [\d,]+ characters from 3 files\..* choose Python\.\n$/);
    writeFileSync(join(cwd, 'all.py'), `${stdout}# older`);
    writeFileSync(join(cwd, 'words/own.py'), 'NAME = "Bob"\n');
    const { characters, text } = showdownJson('bundle --json --out all.py bot.py@HEAD', { cwd });
    assert.deepEqual(
      [readFileSync(join(cwd, 'all.py'), 'utf8'), characters, text],
      [stdout, stdout.length, undefined],
    );
  });

  it('makes a bot like any other of one that unpacks, of a revision too', () => {
    const cwd = workspace({
      'bot.py':
        '# showdown: duel\nimport words\nprint(open("name.txt").read())\nwhile True: print("dodge"); input()',
      'words.py': '',
      'name.txt': 'Ann',
    });
    commitAll(cwd);
    writeFileSync(join(cwd, 'name.txt'), 'Bob');
    const { text } = showdownJson('bundle --json bot.py@HEAD', { cwd });
    assert.match(text, /"name\.txt": "Ann"/);
    const args = 'series --games 2 --jobs 1 --time-scale 20 one.py -vs- one.py';
    const { status, stdout, stderr } = showdown(args, { cwd: workspace({ 'one.py': text }) });
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stdout + stderr, /showdown-bundle|learns|changes|error/);
  });

  it('writes nothing when the check fails', () => {
    const cwd = workspace({
      'bot.py': '# showdown: duel\nimport sys\nprint(sys.argv[1])',
    });
    const { status, stdout, stderr } = showdown(['bundle', '--out', 'all.py', 'bot.py Ann'], { cwd });
    assert.deepEqual([status, stdout, existsSync(join(cwd, 'all.py'))], [1, '', false]);
    assert.match(stderr, /not fit to paste: it does not start.*\n.*It can be read in .*bundle\.py\n$/);
  });

  it('writes it again on every save, and leaves the last good one', async () => {
    const cwd = workspace(FILES);
    const { child, ended } = startShowdown(['bundle', '--watch', '--out', 'all.py', 'bot.py'], { cwd });
    const said = createInterface({ input: child.stderr })[Symbol.asyncIterator]();
    const next = async () => {
      let told = '';
      while (!told.includes('Waiting for a change'))
        told += `${(await said.next()).value ?? assert.fail(told)}\n`;
      return { told, text: readFileSync(join(cwd, 'all.py'), 'utf8') };
    };
    try {
      assert.match((await next()).text, /"Ann"/);
      writeFileSync(join(cwd, 'words/own.py'), 'NAME = "Bob"\ndef late():\n    import new, sys; sys.path\n');
      const failed = await next();
      assert.match(
        failed.told,
        /^words.own\.py:3:1: error: .*imports new, which cannot be found[^]*all\.py was left as it was/,
      );
      assert.match(failed.text, /"Ann"/);
      writeFileSync(join(cwd, 'new.py'), '');
      const mended = await next();
      assert.match(mended.told, /all\.py is up to date/);
      assert.match(mended.text, /"Bob"/);
    } finally {
      child.kill('SIGINT');
      await ended;
    }
  });

  it('refuses what it cannot bundle, and an output that would cost a file', () => {
    const cwd = workspace({
      ...FILES,
      'notes.txt': 'Mine',
      'a.rb': '',
      'old.py': '# Bundled by Showdown from a',
    });
    const refusals = {
      '--out words/own.py bot.py': /would overwrite words\/own\.py, which this command reads/,
      '--out words/__init__.py bot.py': /would overwrite words\/__init__\.py, which this command reads/,
      '--out notes.txt bot.py': /which is not a bundle/,
      '--out none/all.py bot.py': /Cannot write none\/all\.py/,
      '--out all.cpp bot.py': /is in Python, so give --out a name that ends with \.py/,
      'a.rb': /it is in Ruby, and only C, C#, C\+\+, Go, .* can be bundled/,
      'old.py': /it is a bundle already/,
      '--watch bot.py': /--watch needs --out/,
      '--watch --out notes.txt bot.py': /which is not a bundle/,
    };
    for (const [args, message] of Object.entries(refusals))
      assertRefused(showdown(`bundle ${args}`, { cwd }), message);
  });

  it("names the game and its settings, which TypeScript's compiler would drop", async () => {
    const cwd = workspace({ 'bot.ts': '// showdown: clash league 3\nreadline(); console.log("");' });
    const { text } = await bundle('bot.ts', cwd, { game: undefined, set: { rules: 'codingame' } });
    assert.match(text!, /\n\/\/ showdown: clash league 3 rules codingame\n/);
  });
});
