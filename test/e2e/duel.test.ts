import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { FAULTY_ANN, MENDED_ANN, PAIR, scripted } from './support/bots';
import { eventually } from './support/eventually';
import { shareWorkbench } from './support/session';
import { FIRST_BOT, PANEL_TAB, pickOpponent, RERUN_KEY, RUN, runDuel } from './support/showdown';

describe('Run Showdown', () => {
  // A test that edits a bot has a copy of its own.
  const window = shareWorkbench({
    files: {
      ...PAIR,
      'unsaved.js': FAULTY_ANN,
      'edited.js': FAULTY_ANN,
      'moved.js': FAULTY_ANN,
      'notes.js': 'console.log(1 + 1);\n',
    },
  });

  it('goes from the palette to the panel, the squiggle and the Problems row', async () => {
    const workbench = await window();
    const { panel } = workbench;
    const ann = await workbench.openText('ann.js');
    await runDuel(workbench, 'ann.js', 'bob.js');

    await panel.shows('Ann', 'Bob');
    assert.equal(await panel.outcome(), 'Bob wins: Ann was shot.');
    await panel.goTo(2);
    await eventually(async () => assert.equal(await panel.stream(0, 'Output'), 'shot'));
    assert.equal(await panel.stream(1, 'Output'), 'reload');

    await eventually(async () => {
      const squiggles = await ann.squiggles();
      assert.deepEqual(
        squiggles.map(({ line }) => line),
        [4],
      );
      assert.match(squiggles[0].text, /^'?shot'?$/);
    });
    assert.match(await ann.hoverSquiggle(), /Did you mean "shoot"\?/);
    await workbench.showProblems();
    await eventually(async () => {
      const problems = await workbench.problems();
      assert.equal(problems.length, 1);
      assert.match(
        problems[0],
        /Turn 2: "shot" is not a command.*Did you mean "shoot"\?.*invalid-command.*Ln 4/,
      );
    });
  });

  it('opens the source line from a mark on the timeline', async () => {
    const workbench = await window();
    await runDuel(workbench, 'ann.js', 'bob.js');
    await workbench.panel.marks.click();
    await eventually(async () => assert.equal(await workbench.editor('ann.js').cursorLine(), 4));
    assert.equal(await workbench.panel.turn(), 2);
    await workbench.page.keyboard.press('Space');
    await eventually(async () => assert.ok((await workbench.panel.turn()) > 2));
  });

  it("does not cover a bot that was opened in the panel's own group", async () => {
    const workbench = await window();
    await workbench.openText('ann.js');
    await runDuel(workbench, 'ann.js', 'bob.js');
    await workbench.panel.shows('Ann', 'Bob');
    await workbench.tab(PANEL_TAB).click();
    const bob = await workbench.openText('bob.js');
    await workbench.page.locator('iframe.webview:visible').waitFor({ state: 'detached' });
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'ann.js');
    await workbench.panel.shows('Bob', 'Ann');
    assert.ok(await bob.root.isVisible());
    assert.equal(await workbench.page.locator('.editor-group-container').count(), 2);
  });

  it('offers the active file first, and the built-in bots', async () => {
    const workbench = await window();
    await workbench.openText('bob.js');
    await workbench.command(RUN);
    const labels = await (await workbench.quickInput.asks(FIRST_BOT)).labels();
    assert.match(labels[0], /bob\.js/);
    assert.match(labels.join('\n'), /ann\.js[^]*copycat/);
    assert.doesNotMatch(labels.join('\n'), /notes\.js/);
    await workbench.quickInput.dismiss();
  });

  it('starts from the play button, and saves unsaved edits first', async () => {
    const workbench = await window();
    await (await workbench.openText('unsaved.js')).replaceAll(MENDED_ANN);
    assert.equal(workbench.read('unsaved.js'), FAULTY_ANN);
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'bob.js');
    assert.equal(await workbench.panel.outcome(), 'Ann wins: Bob was shot.');
    assert.equal(workbench.read('unsaved.js'), MENDED_ANN);
  });

  it('has a play button on a bot, and on no other file', async () => {
    const workbench = await window();
    const button = workbench.titleButton(/^Run Showdown/);
    await runDuel(workbench, 'ann.js', 'bob.js');
    await workbench.panel.marks.click();
    await workbench.panel.press('ann.js:4');
    await button.waitFor();
    await workbench.openText('notes.js');
    await button.waitFor({ state: 'detached' });
  });

  it("starts from the explorer's menu", async () => {
    const workbench = await window();
    await workbench.explorerMenu('bob.js', 'Run Showdown');
    await pickOpponent(workbench, 'ann.js');
    await workbench.panel.shows('Bob', 'Ann');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Ann was shot.');
  });

  it('reruns by key in the same panel, and replaces the diagnostics', async () => {
    const workbench = await window();
    const ann = await workbench.openText('edited.js');
    const lines = async () => (await ann.squiggles()).map(({ line }) => line);
    await runDuel(workbench, 'edited.js', 'bob.js');
    await workbench.panel.shows('Ann', 'Bob');
    await eventually(async () => assert.deepEqual(await lines(), [4]));

    await ann.replaceAll(scripted('Annie', ['doge', 'shoot']));
    await workbench.page.keyboard.press(RERUN_KEY);
    await workbench.panel.shows('Annie', 'Bob');
    assert.equal(await workbench.tab(PANEL_TAB).count(), 1);
    await workbench.showProblems();
    await eventually(async () => {
      assert.deepEqual(await lines(), [3]);
      assert.match((await workbench.problems()).join(), /"doge"/);
    });
  });

  it('runs a command that is typed in', async () => {
    const workbench = await window();
    await workbench.explorerMenu('ann.js', 'Run Showdown');
    await pickOpponent(workbench, 'Enter Command');
    await (await workbench.quickInput.asks(/^Enter Command/)).enter('bob.js --with "an argument"');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Ann was shot.');
  });

  it("keeps the panel's place while it is hidden, and over a reload", async () => {
    const workbench = await window();
    const { panel } = workbench;
    await runDuel(workbench, 'ann.js', 'bob.js');
    await panel.goTo(3);
    await workbench.tab(PANEL_TAB).click();
    await workbench.openText('bob.js');
    await workbench.page.locator('iframe.webview:visible').waitFor({ state: 'detached' });
    await workbench.tab(PANEL_TAB).click();
    await panel.shows('Ann', 'Bob');
    assert.equal(await panel.turn(), 3);
    await panel.frame.getByRole('button', { name: 'Play', exact: true }).waitFor();

    await workbench.reload();
    await panel.shows('Ann', 'Bob');
    assert.equal(await panel.turn(), 3);
    await panel.press('Swap Seats');
    await panel.shows('Bob', 'Ann');
    assert.equal(await workbench.tab(PANEL_TAB).count(), 1);
  });

  it('follows edits with its link, keeps the squiggle over a reload, and drops it with the file', async () => {
    const workbench = await window();
    const { panel } = workbench;
    const ann = await workbench.openText('moved.js');
    const lines = async () => (await ann.squiggles()).map(({ line }) => line);
    await runDuel(workbench, 'moved.js', 'bob.js');
    await eventually(async () => assert.deepEqual(await lines(), [4]));
    await ann.focus();
    await workbench.page.keyboard.press('ControlOrMeta+Home');
    await ann.type('\n\n');
    await workbench.page.keyboard.press('ControlOrMeta+S');
    await eventually(() => assert.ok(workbench.read('moved.js').startsWith('\n\n')));

    await workbench.reload();
    await eventually(async () => assert.deepEqual(await lines(), [6]));
    await panel.marks.click();
    await eventually(async () => assert.equal(await ann.cursorLine(), 6));
    await panel.press('moved.js:4');
    await ann.root.and(workbench.page.locator('.focused')).waitFor();
    await workbench.command('Auto Fix...');
    await eventually(async () => assert.deepEqual(await lines(), []));
    await workbench.command('File: Revert File');

    await workbench.showProblems();
    const listed = workbench.page.locator('.markers-panel .monaco-list-row', { hasText: 'moved.js' });
    await listed.waitFor();
    rmSync(join(workbench.folder, 'moved.js'));
    await listed.waitFor({ state: 'detached' });
  });
});
