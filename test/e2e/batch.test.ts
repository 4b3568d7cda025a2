import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { showdown } from '../support/cli';
import {
  batchPanel,
  chooseLength,
  openSidebar,
  pageWith,
  playedOut,
  press,
  rowAction,
} from './support/batch-panel';
import { BOB, FAULTY_ANN, MENDED_ANN, PAIR } from './support/bots';
import { eventually } from './support/eventually';
import { openWorkbench, shareWorkbench } from './support/session';
import { FIRST_BOT, pickOpponent, runDuel } from './support/showdown';
import type { Workbench } from './support/workbench';

/** Plays these moves in a loop. */
const cycler = (name: string, moves: string, first = '') => `// showdown: duel
print('${name}');
${first}
const moves = '${moves}'.split(' ');
let turn = 0;
do print(moves[turn++ % moves.length]);
while (readline() !== null);
`;

/** Holds a match until the bot can claim one of the tickets that the test has issued, which paces a batch. */
const TAKE_TICKET = `const fs = require('fs');
for (let ticket = 0; ; ticket++) {
  while (ticket >= Number(fs.readFileSync('../tickets', 'utf8')))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  try {
    fs.mkdirSync('../taken/' + ticket);
    break;
  } catch {}
}`;

const CLASS = {
  'class/ada.js': cycler('Ada', 'dodge shoot reload'),
  'class/bo.js': cycler('Bo', 'reload shoot dodge shoot'),
  'class/cy.js': cycler('Cy', 'dodge dodge reload shoot'),
  'class/dud.js': "// showdown: duel\nthrow new Error('out of luck');\n",
  'new/bot.js': cycler('Gambler', 'reload'),
  'old/bot.js': cycler('Gambler', 'shoot'),
  ...PAIR,
};

async function startTournament(workbench: Workbench, length: string | number) {
  await workbench.explorerMenu('class', 'Run Tournament');
  const list = await workbench.quickInput.asks(/^Choose the bots that play/);
  await list.row('builtin:randomizer').click();
  await list.widget.getByText('5 Selected').waitFor();
  await press(list.widget, 'OK');
  await chooseLength(workbench, length);
}

describe('Series and tournaments in the editor', () => {
  const window = shareWorkbench({ files: CLASS });

  it('compares two bots, marks their faults with counts, and opens a match', async () => {
    const workbench = await window();
    const source = await workbench.openText('ann.js');
    await workbench.command('Showdown: Compare Bots');
    await (await workbench.quickInput.asks(FIRST_BOT)).pick('ann.js');
    await pickOpponent(workbench, 'bob.js');
    await chooseLength(workbench, 11);
    const panel = await playedOut(workbench);
    assert.match(await panel.getByRole('group', { name: 'Losses' }).innerText(), /12\s+100\.0% for bob\.js/);
    assert.match(await panel.getByTestId('conclusion').innerText(), /^bob\.js is stronger than ann\.js/);
    assert.match(
      await panel.getByTestId('budget').innerText(),
      /^12 replays kept, within a twentieth of the 256 MiB/,
    );
    await eventually(async () =>
      assert.deepEqual(
        (await source.squiggles()).map(({ line }) => line),
        [4],
      ),
    );
    assert.match(await source.hoverSquiggle(), /"shot".*\(12 times\)/);

    await source.root.locator('.squiggly-error').click({ force: true });
    await source.quickFix('Show in Replay');
    const player = await pageWith(workbench, '.player');
    await eventually(async () => assert.equal(await player.getByTestId('turn').textContent(), '2'));

    // The replay has covered the panel.
    await workbench.tab('ann.js against bob.js').click();
    await press(await batchPanel(workbench, /^Finished/), 'Watch match 2');
    await pageWith(workbench, '.player .contender:first-child:has-text("Bob")');
    // This time it has made way for the list.
    await batchPanel(workbench, /^Finished/);
  });

  it('tells two versions apart, and says when the second is better', async () => {
    const workbench = await window();
    await workbench.explorerMenu('new/bot.js', 'Compare Bots');
    await (await workbench.quickInput.asks(/^Choose the opponent/)).input.fill('old/bot.js');
    await workbench.quickInput.rows.filter({ hasText: 'old/bot.js' }).click();
    await chooseLength(workbench, 'Until the answer is known');
    await workbench.tab('new/bot.js against old/bot.js').waitFor();
    const report = await playedOut(workbench);
    assert.match(
      await report.getByTestId('conclusion').innerText(),
      /old\/bot\.js is better than new\/bot\.js/,
    );
    await press(report, 'Watch match 1');
    const replay = await pageWith(workbench, '.player');
    await press(replay, 'Go to end');
    assert.equal(await replay.getByTestId('outcome').innerText(), 'old/bot.js wins: new/bot.js was shot.');
  });

  it('presents a tournament, with matches that play by themselves, until Esc', async () => {
    const workbench = await window();
    await startTournament(workbench, 2);
    const report = await playedOut(workbench);
    const boxes = () =>
      Promise.all(
        ['sidebar', 'panel', 'editor'].map((part) => workbench.page.locator(`.part.${part}`).boundingBox()),
      );
    await workbench.showProblems();
    await workbench.command('View: New Editor Group to the Right');
    const groups = workbench.page.locator('.editor-group-container:visible');
    await groups.nth(1).waitFor();
    const found = [await boxes(), await groups.first().boundingBox()];
    await press(report, 'Present');
    const page = await pageWith(workbench, '.presentation .stage');
    assert.equal(await page.getByRole('region', { name: 'Standings' }).getByRole('listitem').count(), 5);
    const { width } = workbench.page.viewportSize();
    await eventually(async () => {
      assert.deepEqual(
        (await boxes()).map((box) => (box?.width && box.height ? 'shown' : 'hidden')),
        ['hidden', 'hidden', 'shown'],
      );
      assert.ok((await page.evaluate<number>('innerWidth')) > 0.95 * width);
    });
    const first = await page.getByTestId('match').innerText();
    await page.getByTestId('outcome').waitFor({ timeout: 60_000 });
    await eventually(async () => assert.notEqual(await page.getByTestId('match').innerText(), first));
    await workbench.page.keyboard.press('Escape');
    await batchPanel(workbench, /^Finished/);
    await eventually(async () =>
      assert.deepEqual([await boxes(), await groups.first().boundingBox()], found),
    );
    // The next key is not taken for the rest of a chord.
    await workbench.command('View: Toggle Panel Visibility');

    await press(await batchPanel(workbench, /^Finished/), 'Present');
    await pageWith(workbench, '.presentation .stage');
    await workbench.page.locator('.part.sidebar').waitFor({ state: 'hidden' });
    await workbench.reload();
    await batchPanel(workbench, /^Finished/);
    await workbench.page.locator('.part.statusbar').waitFor();
    await groups.nth(1).waitFor();
  });
});

describe('A batch that outlives its window', () => {
  it('compares with the last commit until the answer is known, and plays a match again that was not kept', async function () {
    this.timeout(360_000);
    const workbench = await openWorkbench({
      files: { 'bot.js': BOB },
      settings: { 'showdown.replayBudget': 0, 'git.enabled': false },
    });
    const source = await workbench.openText('bot.js');
    const compare = async () => {
      await workbench.command('Showdown: Compare with Last Commit');
      await chooseLength(workbench, 'Until the answer is known');
    };
    await compare();
    await workbench.answer(/not in a git repository/, 'OK');
    await workbench.tab('bot.js@HEAD').waitFor({ state: 'detached' });

    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
        cwd: workbench.folder,
        stdio: 'pipe',
      });
    git('init');
    git('add', '.');
    git('commit', '--no-gpg-sign', '-m', 'Add a bot');
    await source.replaceAll(MENDED_ANN);
    await compare();
    await batchPanel(workbench, /^(Playing: [1-9]|Finished)/);
    // The batch plays the bot as it was.
    writeFileSync(join(workbench.folder, 'bot.js'), FAULTY_ANN);
    const panel = await playedOut(workbench);
    assert.match(
      await panel.getByTestId('conclusion').innerText(),
      /^The test passed: bot\.js leads bot\.js@HEAD/,
    );
    assert.match(await panel.getByRole('group', { name: 'Losses' }).innerText(), /\b0\s+0\.0%/);
    assert.match(
      await panel.getByTestId('budget').innerText(),
      /^0 replays kept, within a twentieth of the 0 MiB/,
    );
    await press(panel, 'Watch match 1');
    const replay = await pageWith(workbench, '.player');
    await press(replay, 'Go to end');
    assert.match(await replay.getByTestId('outcome').innerText(), /^Ann/);

    // A new window has only the bot as it is now.
    await workbench.reload();
    await workbench.tab('bot.js against').click();
    await press(await batchPanel(workbench, /^Finished/), 'Watch match 1');
    await workbench
      .notification(/the result differs: it counted as a win for bot\.js .*bot\.js has changed since/)
      .waitFor();
  });

  it('resumes a tournament after Stop, a killed server and a reload, seen from a second window, to the table of the command', async function () {
    this.timeout(360_000);
    const paced = {
      'class/ada.js': cycler('Ada', 'dodge shoot reload', TAKE_TICKET),
      tickets: '0',
      'taken/.keep': '',
      tickets: '0',
      'showdown.json': JSON.stringify({
        bots: { 'ada.js': { file: 'class/ada.js', data: ['!tickets', '!taken'] } },
      }),
    };
    // Ada takes her tickets from outside her folder.
    const settings = { 'showdown.sandbox': false };
    const workbench = await openWorkbench({ files: { ...CLASS, ...paced }, settings });
    let tickets = 0;
    const issue = (more: number) =>
      writeFileSync(join(workbench.folder, 'tickets'), String((tickets += more)));
    const playedOf = async (state: RegExp) =>
      Number(/\d+/.exec(await (await batchPanel(workbench, state)).getByTestId('state').innerText())[0]);
    /** Ada has 12 matches to play, so three rounds of this cannot finish the tournament. */
    const advance = async (from: number) => {
      await batchPanel(workbench, /^Playing/);
      issue(3);
      await eventually(async () => assert.ok((await playedOf(/^Playing/)) > from));
    };
    await startTournament(workbench, 4);
    await advance(0);
    await runDuel(workbench, 'ann.js', 'bob.js');
    await pageWith(workbench, '.player');
    await workbench.tab('Ann vs Bob').click({ button: 'middle' });
    await press(await batchPanel(workbench, /^Playing/), 'Stop');
    let played = await playedOf(/^Stopped after \d+ of 40/);
    await eventually(() => assert.deepEqual(workbench.processes(/dist.worker\.js/), []));

    writeFileSync(join(workbench.folder, 'class/bo.js'), cycler('Bo', 'shoot reload'));
    await press(await batchPanel(workbench, /^Stopped/), 'Resume');
    await workbench
      .notification(/cannot be resumed: the bot bo\.js has changed/)
      .getByRole('button', { name: 'Start Afresh' })
      .waitFor();
    writeFileSync(join(workbench.folder, 'class/bo.js'), CLASS['class/bo.js']);
    await press(await batchPanel(workbench, /^Stopped/), 'Resume');
    await advance(played);

    process.kill(workbench.processes(/showdown-arena.*dist.server\.js/)[0].pid, 'SIGKILL');
    played = await playedOf(/^Stopped/);
    await startTournament(workbench, 'Resume');
    await advance(played);

    const second = await openWorkbench({ folder: workbench.folder, settings });
    const row = (await openSidebar(second)).getByRole('treeitem').filter({ hasText: /Tournament of 5 bots/ });
    await row.filter({ hasText: 'in another window' }).click();
    const watched = await batchPanel(second, /^Playing in another window/);
    assert.equal(await watched.getByRole('button', { name: /Resume|Stop/ }).count(), 0);
    if (process.env.SHOWDOWN_SHOTS)
      await second.screenshot(join(process.env.SHOWDOWN_SHOTS, 'second-window.png'));

    await workbench.page.bringToFront();
    await workbench.reload();
    await batchPanel(workbench, /^Stopped/);
    await batchPanel(second, /^Stopped/);
    issue(1000);
    const sidebar = await openSidebar(workbench);
    await rowAction(
      sidebar.getByRole('treeitem').filter({ hasText: /Tournament of 5 bots.*stopped after/ }),
      'Resume',
    );
    const panel = await playedOut(workbench);
    assert.match(await panel.locator('.findings li').innerText(), /dud\.js is broken.*out of luck/);

    await press(panel, 'Export CSV');
    await (await workbench.quickInput.asks(/Export CSV/)).enter();
    await workbench.notification(/duel-standings\.csv/).waitFor();
    const seed = /seed (-?\d+)/.exec(await panel.locator('header').innerText())[1];
    const args = `tournament --no-sandbox class builtin:randomizer --games 4 --seed=${seed} --time-scale 100 --csv cli.csv`;
    const { stderr } = showdown(args, { cwd: workbench.folder });
    assert.equal(stderr, '');
    assert.equal(workbench.read('duel-standings.csv'), workbench.read('cli.csv'));
  });
});
