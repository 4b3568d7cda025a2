import assert from 'node:assert/strict';
import { FAULTY_ANN, PAIR } from './support/bots';
import { rowAction } from './support/batch-panel';
import { eventually } from './support/eventually';
import { openWorkbench, shareWorkbench } from './support/session';
import { FIRST_BOT, pickOpponent, RUN } from './support/showdown';
import type { TextEditor } from './support/text-editor';
import type { Workbench } from './support/workbench';

const STEADY = "// showdown: duel\nprint('Steady');\ndo print('dodge');\nwhile (readline() !== null);\n";
/** Wins or loses most duels without a fault: few opponents ever stand still. */
const ECHO =
  "// showdown: duel\nprint('Echo');\nlet move = 'dodge';\nfor (;;) {\n  print(move);\n  move = readline() === 'stand' ? 'doge' : 'dodge';\n}\n";

const lines = async (editor: TextEditor) => (await editor.squiggles()).map(({ line }) => line);

async function goToLine(workbench: Workbench, editor: TextEditor, line: number): Promise<void> {
  await editor.focus();
  await editor.lightBulb.waitFor({ state: 'detached' });
  await workbench.page.keyboard.press('Control+G');
  await workbench.quickInput.enter(`:${line}`);
}

async function codeAction(
  workbench: Workbench,
  editor: TextEditor,
  line: number,
  title: string,
): Promise<void> {
  await goToLine(workbench, editor, line);
  await editor.quickFix(title);
}

async function assertTranscriptAt(workbench: Workbench, name: string, word: string): Promise<void> {
  await workbench.tab(`Transcript of ${name}`).waitFor();
  const editor = workbench.page.locator('.monaco-editor[data-uri^="showdown-transcript"]');
  await eventually(async () => {
    const underlined = await editor
      .locator('.view-line span span')
      .evaluateAll((spans) =>
        spans
          .filter((span) => getComputedStyle(span).textDecorationStyle === 'wavy')
          .map((span) => span.textContent),
      );
    assert.deepEqual(underlined, [word]);
  });
}

describe('A diagnostic', () => {
  const window = shareWorkbench({ files: { ...PAIR, 'edited.js': FAULTY_ANN } });

  async function playFaulty(file = 'ann.js'): Promise<[Workbench, TextEditor]> {
    const workbench = await window();
    const editor = await workbench.openText(file);
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'bob.js');
    await workbench.panel.shows('Ann', 'Bob');
    await eventually(async () => assert.deepEqual(await lines(editor), [4]));
    return [workbench, editor];
  }

  it("links to its code's section, from the hover and from Problems", async () => {
    const [workbench, editor] = await playFaulty();
    const heading = workbench.panel.frame.getByRole('heading', { name: 'invalid-command' });
    const assertLanded = () =>
      eventually(async () =>
        assert.ok(Math.abs(await heading.evaluate((node) => node.getBoundingClientRect().top)) < 100),
      );
    await editor.hoverSquiggle();
    await editor.root.locator('.monaco-hover a.code-link').click();
    await workbench.tab('violations.md').waitFor();
    await workbench.tab(/ vs /).click({ button: 'middle' });
    await assertLanded();

    await heading.evaluate(() => scrollTo(0, 0));
    await workbench.showProblems();
    await workbench.page.locator('.markers-panel a', { hasText: 'invalid-command' }).click();
    await assertLanded();
    assert.equal(await workbench.tab('violations.md').count(), 1);
    await workbench.command('View: Toggle Panel Visibility');
  });

  it('shows its turn in the replay, whether the panel is open or closed', async () => {
    const [workbench, editor] = await playFaulty();
    const assertPausedOnTurn = async () => {
      await workbench.panel.frame.getByRole('button', { name: 'Play', exact: true }).waitFor();
      await eventually(async () => assert.equal(await workbench.panel.turn(), 2));
    };
    await workbench.panel.outcome();
    await codeAction(workbench, editor, 4, 'Show in Replay');
    await assertPausedOnTurn();
    await workbench.tab(/ vs /).click({ button: 'middle' });
    await codeAction(workbench, editor, 4, 'Show in Replay');
    await assertPausedOnTurn();
  });

  it('opens a read-only transcript at the bad word', async () => {
    const [workbench, editor] = await playFaulty();
    await codeAction(workbench, editor, 4, 'Open Transcript');
    await assertTranscriptAt(workbench, 'Ann', 'shot');
    await workbench.page.keyboard.type('x');
    await workbench.page
      .getByText(/read-only/)
      .first()
      .waitFor();
  });

  it('has its transcript in the panel and the palette too', async () => {
    const [workbench] = await playFaulty();
    await workbench.panel.frame.getByTestId('seat-1').getByRole('button', { name: 'Transcript' }).click();
    await workbench.tab('Transcript of Bob').waitFor();
    await workbench.command('Showdown: Open Transcript');
    await (await workbench.quickInput.asks(/whose transcript/)).enter();
    await assertTranscriptAt(workbench, 'Ann', 'shot');
  });

  it('follows edits above it, goes with an edit of its line, and has a quick fix', async () => {
    const [workbench, editor] = await playFaulty('edited.js');
    await editor.focus();
    await editor.type('\n\n');
    await eventually(async () => assert.deepEqual(await editor.squiggles(), [{ line: 6, text: "'shot'" }]));
    await codeAction(workbench, editor, 6, 'Change to "shoot"');
    await eventually(async () => assert.deepEqual(await lines(editor), []));
    await workbench.page.keyboard.press('ControlOrMeta+S');
    await eventually(() =>
      assert.equal(workbench.read('edited.js'), `\n\n${FAULTY_ANN.replace('shot', 'shoot')}`),
    );
  });
});

describe('Check Bot', () => {
  const window = shareWorkbench({
    files: {
      'steady.js': STEADY,
      'echo.js': ECHO,
      'parts.js': STEADY.replace(
        "'Steady'",
        "require('./name') + (process.env.MORE ? require('fancy') : '')",
      ),
      'name.js': "module.exports = 'Parts';\n",
      'broken.c': '// showdown: duel\nint main(void) {\n  return missing;\n}\n',
    },
  });

  it('finds a fault that needs a rare input, with a replay that has no rerun', async () => {
    const workbench = await window();
    const editor = await workbench.openText('echo.js');
    await workbench.command('Showdown: Check Bot');
    await (await workbench.quickInput.asks(FIRST_BOT)).enter();
    await workbench.answer(/echo\.js has 1 error in 4 drills.*"doge"/, 'Show in Replay');
    await workbench.panel.shows('Echo', 'Sparring partner');
    await eventually(async () => assert.equal(await workbench.panel.stream(0, 'Output'), 'doge'));
    const buttons = (await workbench.panel.frame.locator('.header .actions button').allTextContents()).join();
    assert.match(buttons, /Save As/);
    assert.doesNotMatch(buttons, /Run Again|New Seed|Swap Seats/);
    assert.deepEqual(await lines(editor), [6]);
  });

  it('has a test for each drill, which leads to the line and the replay', async () => {
    const workbench = await window();
    const { page } = workbench;
    await workbench.explorerMenu('steady.js', 'Check Bot');
    await workbench.notification('All is well').waitFor();
    await page.locator('.activitybar').getByRole('tab', { name: 'Testing' }).click();
    const rows = page.locator('.test-explorer .monaco-list-row');
    const drills = (state: RegExp) => rows.and(page.locator('[aria-level="2"]')).and(page.getByLabel(state));
    const echo = rows.filter({ hasText: /^echo\.js/ });
    await echo.locator('.monaco-tl-twistie').click();
    await rowAction(echo, 'Run Test');
    await eventually(async () => {
      assert.deepEqual([await drills(/Failed/).count(), await drills(/Passed/).count()], [2, 2]);
    });
    await rowAction(drills(/Failed/).last(), 'Show in Replay');
    await eventually(async () =>
      assert.match(await workbench.panel.frame.locator('.problems').innerText(), /"doge"/),
    );
    await workbench.tidy();
    await drills(/Failed/)
      .first()
      .dblclick();
    await workbench.tab('echo.js').waitFor();
    await page
      .locator('.statusbar')
      .getByText(/^Ln 6,/)
      .waitFor();
    await page.locator('.test-output-peek').getByText('Show in Replay').dispatchEvent('click');
    await workbench.panel.shows('Echo', 'Sparring partner');
    await workbench.command('View: Show Explorer');
  });

  it('says when all is well', async () => {
    const workbench = await window();
    await workbench.explorerMenu('steady.js', 'Check Bot');
    await workbench.notification('All is well: steady.js passed 4 drills').waitFor();
  });

  it('has a neighbour in the menu that copies a project as one file', async () => {
    const workbench = await window();
    await workbench.explorerMenu('parts.js', 'Copy as One File');
    await workbench
      .notification(/Copied\. parts\.js is [\d,]+ characters from 2 files.*The package fancy is left out/)
      .waitFor();
    await workbench.command('File: New Untitled Text File');
    await workbench.tab(/Untitled/).waitFor();
    await workbench.page.keyboard.press('ControlOrMeta+V');
    await workbench.page.locator('.view-line', { hasText: /module\.exports\s=\s'Parts'/ }).waitFor();
    await workbench.command('View: Revert and Close Editor');
  });

  it("shows a compiler's errors, as the play button does", async () => {
    const workbench = await window();
    const editor = await workbench.openText('broken.c');
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'steady.js');
    await workbench.notification(/broken\.c does not build\./).waitFor();
    await eventually(async () => assert.deepEqual(await editor.squiggles(), [{ line: 3, text: 'missing' }]));
    // The editor hides a fourth notification that comes within a second of three others.
    await workbench.tidy();
    await workbench.openText('broken.c');
    await workbench.explorerMenu('broken.c', 'Check Bot');
    await workbench.notification('broken.c does not build: 1 error.').waitFor();
    await eventually(async () => assert.deepEqual(await lines(editor), [3]));
  });
});

describe('Check on save', () => {
  const workspace = {
    files: {
      'bot.js': STEADY.replace("'dodge'", "require('./move')"),
      'move.js': "module.exports = 'dodge';\n",
      'echo.js': ECHO,
    },
    settings: { 'showdown.checkOnSave': true },
  };
  const status = (workbench: Workbench, text: string) =>
    workbench.page.locator('.statusbar-item', { hasText: text });

  async function save(workbench: Workbench, file: string, text: string): Promise<void> {
    await (await workbench.openText(file)).replaceAll(text);
    await workbench.page.keyboard.press('ControlOrMeta+S');
    await eventually(() => assert.equal(workbench.read(file), text));
  }

  it('checks the bots that a saved file is part of, quietly, and leaves all else alone', async () => {
    const workbench = await openWorkbench(workspace);
    await save(workbench, 'echo.js', `${ECHO}\n`);
    await status(workbench, 'echo.js: 1 error').waitFor();
    await workbench.editor('echo.js').type('// unsaved');

    await save(workbench, 'move.js', "module.exports = 'reloat';\n");
    await status(workbench, 'bot.js: 1 error').waitFor();
    await eventually(async () => assert.deepEqual(await lines(workbench.editor('move.js')), [1]));
    await save(workbench, 'move.js', "module.exports = 'dodge';\n");
    await status(workbench, 'bot.js passed').waitFor();
    await workbench.showProblems();
    await eventually(async () =>
      assert.match((await workbench.problems()).join('\n'), /^[^\n]*"doge"[^\n]*$/),
    );
    assert.equal(workbench.read('echo.js'), `${ECHO}\n`);
    assert.equal(await workbench.notification(/./).count(), 0);
  });
});

describe('showdown.json', () => {
  it('has each error once, at its position, until it is mended, and has completion', async () => {
    const config = '{\n  // A comment.\n  "leage": 2,\n  "bots": {\n    "ann": {\n    },\n  },\n}\n';
    const workbench = await openWorkbench({ files: { ...PAIR, 'showdown.json': config } });
    const assertProblems = (...expected: RegExp[]) =>
      eventually(async () => {
        const rows = (await workbench.problems()).sort();
        assert.equal(rows.length, expected.length, rows.join('\n'));
        for (const [index, row] of rows.entries()) assert.match(row, expected[index]);
      });
    const noFile = /needs either "file" or "command".*Ln 5, Col 5/;
    await workbench.command(RUN);
    await workbench.answer(/showdown\.json/, 'Show Problems');
    await assertProblems(/"leage" is not a known field.*Ln 3, Col 3/, noFile);
    const editor = await workbench.openText('showdown.json');
    await assertProblems(/Property leage is not allowed.*Ln 3, Col 3/, noFile);

    await goToLine(workbench, editor, 6);
    await editor.type('"file": "ann.js"');
    await assertProblems(/Property leage/);
    await goToLine(workbench, editor, 3);
    await workbench.command('Delete Line');
    await assertProblems();
    await workbench.page.keyboard.press('Control+Space');
    await workbench.page.locator('.suggest-widget .monaco-list-row', { hasText: 'league' }).waitFor();
  });
});
