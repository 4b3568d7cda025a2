import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import type { Diagnostic } from 'vscode-languageserver';
import { followLines } from '../../../src/core/edits';
import type { Violation } from '../../../src/core/violation';
import type { Report } from '../../../src/games/clash/report';
import { actionsAt } from '../../../src/server/actions';
import { Diagnostics } from '../../../src/server/diagnostics';
import { uriOf } from '../../../src/server/documents';
import { SavedProblems } from '../../../src/server/saved-problems';
import { workspace } from '../../support/workspace';

/** Diagnostics over files that are only text. */
function editorWith(files: Record<string, string>) {
  const uri = (name: string) => uriOf(resolve(name));
  const saved = new Map(Object.entries(files).map(([name, text]) => [uri(name), text]));
  const current = new Map(saved);
  const shown = new Map<string, Diagnostic[]>();
  let changed: (uri: string) => void;
  const diagnostics = new Diagnostics(
    {
      saved: (at) => saved.get(at),
      current: (at) => current.get(at),
      exists: (at) => saved.has(at),
      onChange: (listener) => (changed = listener),
    },
    (params) => shown.set(params.uri, params.diagnostics),
  );
  const of = (name: string) => shown.get(uri(name)) ?? [];
  return {
    diagnostics,
    of,
    lines: (name: string) => of(name).map(({ range }) => range.start.line + 1),
    type(name: string, text: string) {
      current.set(uri(name), text);
      changed(uri(name));
    },
    /** On disk, as by another program. With no text, it is deleted, and `told` is what the editor tells of. */
    write(name: string, text?: string, told = name) {
      for (const texts of [saved, current]) {
        if (text === undefined) texts.delete(uri(name));
        else texts.set(uri(name), text);
      }
      changed(uri(told));
    },
    actions(name: string, line: number, character = 0) {
      const at = { line: line - 1, character };
      return actionsAt(uri(name), { start: at, end: at }, diagnostics.live(uri(name)));
    },
  };
}

function placeAt(name: string, line: number, column = 1, endColumn = 2) {
  return { file: resolve(name), line, column, endColumn };
}

function reportAt(location: Violation['location'], more: Partial<Violation> = {}, bot?: string): Report {
  const violation = { code: 'invalid-command', severity: 'error', seat: 1, turn: 3, message: 'No.' } as const;
  return {
    violation: { ...violation, location, ...more },
    count: 1,
    replay: 'a.showdown',
    bot: bot && resolve(bot),
  };
}

describe('A diagnostic under edits', () => {
  const SOURCE = 'one\ntwo\nbad\nfour\n';
  for (const [edit, text, lines] of [
    ['a line added above', 'new\none\ntwo\nbad\nfour\n', [4]],
    ['lines removed above', 'bad\nfour\n', [1]],
    ['edits above and below', 'one!\n\n\ntwo\nbad\nfour!\n', [5]],
    ['other line endings', 'one\r\ntwo\r\nbad\r\nfour\r\n', [3]],
    ['its line edited', 'one\ntwo\nbad!\nfour\n', []],
    ['its line split', 'one\ntwo\nb\nad\nfour\n', []],
    ['its line joined to the one above', 'one\ntwobad\nfour\n', []],
    ['its line removed', 'one\ntwo\nfour\n', []],
  ] as const) {
    it(`copes with ${edit}, and with undoing that`, () => {
      const editor = editorWith({ 'a.js': SOURCE });
      editor.diagnostics.replace([reportAt(placeAt('a.js', 3))]);
      editor.type('a.js', text);
      assert.deepEqual(editor.lines('a.js'), lines);
      editor.type('a.js', SOURCE);
      assert.deepEqual(editor.lines('a.js'), [3]);
    });
  }

  it('allows for edits that were unsaved when it was found', () => {
    const editor = editorWith({ 'a.js': SOURCE });
    editor.type('a.js', `\n\n${SOURCE}`);
    editor.diagnostics.replace([reportAt(placeAt('a.js', 3))]);
    assert.deepEqual(editor.lines('a.js'), [5]);
  });

  it('follows the printing statement in another file', () => {
    const editor = editorWith({ 'a.js': SOURCE, 'say.js': 'print\n' });
    editor.diagnostics.replace([reportAt(placeAt('a.js', 3), { printedAt: placeAt('say.js', 1) })]);
    editor.type('say.js', '\nprint\n');
    assert.equal(editor.of('a.js')[0].relatedInformation![0].location.range.start.line, 1);
    editor.type('say.js', 'other\n');
    assert.equal(editor.of('a.js')[0].relatedInformation, undefined);
  });

  it('finds every untouched line, whatever is done round it', () => {
    const fates = fc.array(fc.constantFrom('kept', 'edited', 'removed', 'pushed'), { maxLength: 60 });
    fc.assert(
      fc.property(fates, (fate) => {
        const before = fate.map((_, index) => `line ${index}`);
        const after = before.flatMap(
          (line, index) =>
            ({ kept: [line], edited: [`${line}!`], removed: [], pushed: ['', line] })[fate[index]],
        );
        const expected = before.map((line) => (after.includes(line) ? after.indexOf(line) : undefined));
        assert.deepEqual(followLines(before, after), expected);
      }),
      { seed: 1 },
    );
  });

  it('goes when its line is edited beside an identical one', () => {
    assert.deepEqual(followLines(['same', 'same'], ['other', 'same']), [undefined, 1]);
    assert.deepEqual(followLines(['same', 'same'], ['same', 'other']), [0, undefined]);
  });
});

describe("One bot's diagnostics", () => {
  it('are replaced alone, and are not doubled in a module that two bots share', () => {
    const editor = editorWith({ 'a.js': 'a\n', 'b.js': 'b\n', 'shared.js': 's\n' });
    editor.diagnostics.replace(
      ['a.js', 'b.js'].flatMap((bot) =>
        [bot, 'shared.js'].map((file) => reportAt(placeAt(file, 1), {}, bot)),
      ),
    );
    assert.deepEqual(editor.lines('shared.js'), [1]);
    editor.diagnostics.replaceOfBot([resolve('a.js'), resolve('shared.js')], []);
    assert.deepEqual(['a.js', 'b.js', 'shared.js'].map(editor.lines), [[], [1], [1]]);
  });
});

describe("A faulty bot's diagnostics", () => {
  const faulty = () => {
    const editor = editorWith({ 'old/a.js': 'a\n', 'b.js': 'b\n' });
    editor.diagnostics.replaceOfBatch([reportAt(placeAt('old/a.js', 1), {}, 'old/a.js')]);
    return editor;
  };
  const played = (name) => [{ source: { file: resolve(name) } }];

  it("outlast another bot's match and batch, and not its own", () => {
    const { diagnostics, lines } = faulty();
    diagnostics.replace([], played('b.js'));
    diagnostics.replaceOfBatch([reportAt(placeAt('b.js', 1), {}, 'b.js')]);
    assert.deepEqual(['old/a.js', 'b.js'].map(lines), [[1], [1]]);
    diagnostics.replace([], played('old/a.js'));
    assert.deepEqual(['old/a.js', 'b.js'].map(lines), [[], [1]]);
  });

  it('move with its folder', () => {
    const { diagnostics, lines, write } = faulty();
    write('old/a.js');
    write('new/a.js', '\na\n');
    diagnostics.rename([[resolve('old'), resolve('new')]]);
    assert.deepEqual(['old/a.js', 'new/a.js'].map(lines), [[], [2]]);
    const { file, line } = diagnostics.follow({ location: placeAt('old/a.js', 1), code: 'invalid-command' });
    assert.deepEqual([file, line], [resolve('new/a.js'), 2]);
  });
});

describe("A deleted bot's diagnostics", () => {
  it('go, in its modules too, and return with the file', () => {
    const editor = editorWith({ 'bots/a.js': 'a\n', 'b.js': 'b\n', 'shared.js': 's\n' });
    editor.diagnostics.replace([
      ...['bots/a.js', 'shared.js'].map((file) => reportAt(placeAt(file, 1), {}, 'bots/a.js')),
      reportAt(placeAt('b.js', 1), {}, 'b.js'),
    ]);
    const lines = () => ['bots/a.js', 'shared.js', 'b.js'].map(editor.lines);
    editor.write('bots/a.js', undefined, 'bots');
    assert.deepEqual(lines(), [[], [], [1]]);
    editor.write('bots/a.js', '\na\n');
    assert.deepEqual(lines(), [[2], [1], [1]]);
  });
});

describe('Diagnostics after a reload', () => {
  it('come back with their fixes, on the lines where they now are', async () => {
    const file = join(workspace(), 'history', 'problems.json');
    const start = (text: string) => {
      const [editor, saved] = [editorWith({ 'a.js': text, 'game.js': 'oops' }), new SavedProblems(file)];
      let writing: Promise<void>;
      editor.diagnostics.restore(saved.read(), (runs) => (writing = saved.write(runs)));
      return { ...editor, written: () => writing };
    };
    const first = start("say('shot');");
    const typo = {
      output: 'shot',
      span: { start: 0, end: 4 },
      suggestion: 'shoot',
      placedBy: 'literal',
    } as const;
    first.diagnostics.replace([
      reportAt(placeAt('a.js', 1, 5, 11), typo),
      reportAt(placeAt('game.js', 1), { seat: -1 }),
    ]);
    await first.written();

    const second = start("\n\nsay('shot');");
    assert.deepEqual(['a.js', 'game.js'].map(second.lines), [[3], [1]]);
    assert.equal(second.actions('a.js', 3)[0].title, 'Change to "shoot"');
    second.diagnostics.replace([]);
    await second.written();
    assert.equal(existsSync(file), false);

    writeFileSync(file, '{"version":1,"runs":[{"reports":7');
    assert.deepEqual(start("say('shot');").lines('a.js'), []);
  });
});

describe("A replay's link to the source", () => {
  const location = placeAt('a.js', 2, 2, 4);
  const from = (replay?: string) => ({ location, code: 'invalid-command', replay });

  it('follows edits, by the sources of its own match even after a later one', () => {
    const editor = editorWith({ 'a.js': 'one\nbad\nthree\n' });
    editor.diagnostics.replace([reportAt(location)]);
    editor.write('a.js', 'new\nworse\none\nbad\nthree\n');
    for (const replay of ['a.showdown', undefined])
      assert.deepEqual(editor.diagnostics.follow(from(replay)), { ...location, line: 4 });
    editor.diagnostics.replace([{ ...reportAt(location), replay: 'b.showdown' }]);
    assert.deepEqual(
      ['a.showdown', 'b.showdown'].map((replay) => editor.diagnostics.follow(from(replay)).line),
      [4, 2],
    );
  });

  it('leads to what stands in place of an edited line, and selects nothing', () => {
    const editor = editorWith({ 'a.js': 'one\nbad\nthree\n' });
    editor.diagnostics.replace([reportAt(location)]);
    editor.type('a.js', 'new\none\ngood\nthree\n');
    assert.deepEqual(editor.diagnostics.follow(from('a.showdown')), {
      file: location.file,
      line: 3,
      column: 1,
    });
  });
});

describe('A refused showdown.json', () => {
  it('is checked again on each edit', () => {
    const editor = editorWith({ 'showdown.json': '{ "bots": {\n"ann": {\n}}}' });
    editor.diagnostics.watchConfig(resolve('showdown.json'));
    assert.deepEqual(editor.lines('showdown.json'), [2]);
    editor.type('showdown.json', '{ "bots": {\n"ann": {\n"file": "ann.js" }}}');
    assert.deepEqual(editor.lines('showdown.json'), []);
  });
});

describe('Code actions', () => {
  const misspelt = {
    output: 'shot',
    span: { start: 0, end: 4 },
    suggestion: 'shoot',
    placedBy: 'literal',
  } as const;

  for (const [literal, mended] of [
    ["'shot'", "'shoot'"],
    ['"shot shotgun\\nshot"', '"shoot shotgun\\nshoot"'],
    ['`${shot} shot`', '`${shot} shoot`'],
  ]) {
    it(`mend ${literal} where it is now`, () => {
      const editor = editorWith({ 'a.js': `say(${literal});` });
      editor.diagnostics.replace([reportAt(placeAt('a.js', 1, 5, 5 + literal.length), misspelt)]);
      editor.type('a.js', `\nsay(${literal});`);
      const [fix] = editor.actions('a.js', 2);
      const range = { start: { line: 1, character: 4 }, end: { line: 1, character: 4 + literal.length } };
      assert.ok(fix.isPreferred);
      assert.deepEqual(Object.values(fix.edit!.changes!), [[{ range, newText: mended }]]);
      assert.deepEqual(editor.actions('a.js', 1), []);
    });
  }

  for (const [file, titles] of [
    ['a.py', ['Show in Replay', 'Debug This Turn', 'Open Transcript']],
    ['a.ts', ['Show in Replay', 'Debug This Turn', 'Open Transcript']],
    ['a.cpp', ['Show in Replay', 'Debug This Turn', 'Open Transcript']],
  ] as const) {
    it(`lead from ${file} to the turn, with no fix for a word that is not a literal`, () => {
      const editor = editorWith({ [file]: 'print(shot)' });
      editor.diagnostics.replace([reportAt(placeAt(file, 1, 1, 12), { ...misspelt, placedBy: 'print' })]);
      const actions = editor.actions(file, 1);
      assert.deepEqual(
        actions.map(({ title }) => title),
        titles,
      );
      for (const { command } of actions)
        assert.deepEqual(command!.arguments, [{ replay: 'a.showdown', seat: 1, turn: 3 }]);
    });
  }

  it('are not offered without a replay', () => {
    const editor = editorWith({ 'a.js': 'x' });
    editor.diagnostics.replace([{ ...reportAt(placeAt('a.js', 1)), replay: undefined }]);
    assert.deepEqual(editor.actions('a.js', 1), []);
  });
});
