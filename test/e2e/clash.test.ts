import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { EXAMPLES, ROOT } from '../../scripts/setup';
import { clash } from '../../src/games/clash/game';
import { openSidebar, rowAction } from './support/batch-panel';
import { eventually } from './support/eventually';
import { openWorkbench, shareWorkbench } from './support/session';
import { FIRST_BOT, NEW_BOT, OPPONENT, pickGame, pickOpponent } from './support/showdown';
import type { Workbench } from './support/workbench';

const example = (name: string) => readFileSync(join(EXAMPLES, 'clash', name), 'utf8');
const MISFIRE = example('misfire.js');
const FILES = {
  'misfire.js': MISFIRE,
  'spaced.js': MISFIRE.replace('ATACK', 'ATTACK').replace("join(';')", "join('; ')"),
  'wolfpack.py': example('wolfpack.py'),
  'pinned.py': example('wolfpack.py').replace('showdown: clash', 'showdown: clash league 1'),
  'slow.js': MISFIRE.replace(
    'const orders',
    'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 900);$&',
  ),
};
/** The champion as a program of the user's, since nothing simpler beats the third boss. */
const CONTENDER = `
  import { readSync, writeSync } from 'node:fs';
  import { champion } from './champion/champion';
  import { WEIGHTS } from './champion/weights';
  import { readInput } from './input';
  const lines = [''];
  const buffer = Buffer.alloc(1 << 16);
  function nextLine() {
    while (lines.length === 1) {
      const length = readSync(0, buffer);
      if (length === 0) return undefined;
      lines.push(...(lines.pop() + buffer.toString('utf8', 0, length)).split('\\n'));
    }
    return lines.shift();
  }
  const bot = champion(WEIGHTS);
  for (let turn = 1, input; (input = readInput(turn, nextLine)); turn++) writeSync(1, bot(input) + '\\n');
`;
const lineOf = (text: string) => MISFIRE.split('\n').findIndex((line) => line.includes(text)) + 1;
const terms = (workbench: Workbench) => workbench.panel.frame.locator('.header p').first().innerText();

async function choose(workbench: Workbench, league: string, rules: string): Promise<void> {
  await workbench.command('Showdown: Choose League and Rules');
  await (await workbench.quickInput.asks(/: League$/)).pick(league);
  await (await workbench.quickInput.asks(/: Rule set$/)).pick(rules);
  await workbench.notification(new RegExp(`${league} · ${rules} rules`, 'i')).waitFor();
}

describe('Run Showdown on a Clash bot', () => {
  const window = shareWorkbench({ files: FILES });

  it('asks once for league and rules, shows both, and reruns a seed in either seat', async () => {
    const workbench = await window();
    const { panel, quickInput } = workbench;
    await workbench.explorerMenu('misfire.js', 'Run Showdown');
    await (await quickInput.asks(/: League$/)).pick('League 2');
    await quickInput.asks(/: Rule set$/);
    assert.match(await quickInput.row('CodinGame').innerText(), /Matches the CodinGame site/);
    await quickInput.pick('Statement');
    await quickInput.asks(/league 2 · statement rules/);
    await pickOpponent(workbench, 'boss1');
    await panel.shows('misfire', 'boss1');
    const first = await terms(workbench);
    assert.match(first, /league 2 · statement rules.*seed \d+/);

    await panel.press('Swap Seats');
    await panel.shows('boss1', 'misfire');
    assert.equal(await terms(workbench), first);
    await panel.press('Go to start');
    await panel.press('Run Again');
    // The new replay plays by itself.
    await eventually(async () => assert.ok((await panel.turn()) > 0));
    assert.equal(await terms(workbench), first);
    await panel.press('New Seed');
    await eventually(async () => assert.notEqual(await terms(workbench), first));

    await panel.press('Type a Seed…');
    await (await quickInput.asks(/same seed/)).input.fill('1.5');
    await (await quickInput.asks(/whole number/)).enter('-42');
    await eventually(async () => assert.match(await terms(workbench), /seed -42$/));
    await panel.press('Change Opponent…');
    await pickOpponent(workbench, 'idle');
    await panel.shows('idle', 'misfire');
    assert.match(await terms(workbench), /league 2 · statement rules.*seed -42$/);

    await workbench.explorerMenu('wolfpack.py', 'Run Showdown');
    await quickInput.asks(/^wolfpack\.py against… · league 2 · statement rules/);
    assert.match((await quickInput.labels())[0], /misfire/);
    await quickInput.dismiss();
  });

  it("offers a new league's boss first, and takes a seed before the match", async () => {
    const workbench = await window();
    const { panel, quickInput } = workbench;
    await choose(workbench, 'League 3', 'Statement');
    await workbench.explorerMenu('misfire.js', 'Run Showdown');
    assert.match((await (await quickInput.asks(OPPONENT)).labels())[0], /boss3/);
    await quickInput.pick('Type a Seed');
    await (await quickInput.asks(/same seed/)).enter('7');
    await (await quickInput.asks(/league 3.* · seed 7$/)).enter();
    await panel.shows('misfire', 'boss3');
    assert.match(await terms(workbench), /seed 7$/);
  });

  it('underlines an invalid order', async () => {
    const workbench = await window();
    await choose(workbench, 'League 1', 'Statement');
    const editor = await workbench.openText('misfire.js');
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'boss1');
    await workbench.panel.shows('misfire', 'boss1');
    await eventually(async () =>
      assert.deepEqual(await editor.squiggles(), [{ line: lineOf('ATACK'), text: "'ATACK'" }]),
    );
    assert.match(
      await editor.hoverSquiggle(),
      /"ATACK" is not an action.*Did you mean "ATTACK"\?[^]*unknown-action/,
    );
  });

  for (const [rules, severity] of [
    ['Statement', 'warning'],
    ['CodinGame', 'error'],
  ] as const) {
    it(`marks a non-portable order as ${severity} under ${rules} rules`, async () => {
      const workbench = await window();
      await choose(workbench, 'League 1', rules);
      const editor = await workbench.openText('spaced.js');
      await workbench.titleButton(/^Run Showdown/).click();
      await pickOpponent(workbench, 'boss1');
      await workbench.panel.shows('spaced', 'boss1');
      await workbench.showProblems();
      await eventually(async () => {
        assert.deepEqual(
          (await editor.squiggles(severity)).map(({ line }) => line),
          [lineOf('join')],
        );
        const own = (await workbench.problems()).filter((text) => !text.includes('ATACK'));
        assert.match(own.join('\n'), /^[^\n]*not-portable[^\n]*$/);
      });
    });
  }

  it('writes a starter that plays without a fault', async () => {
    const workbench = await window();
    await choose(workbench, 'League 3', 'CodinGame');
    await workbench.command(NEW_BOT);
    await pickGame(workbench, clash.title);
    const languages = await workbench.quickInput.asks(/language/);
    assert.deepEqual(await languages.labels(), [
      'JavaScript',
      'TypeScript',
      'Python',
      'Java',
      'C++',
      'C#',
      'Kotlin',
      'Rust',
    ]);
    await languages.pick('JavaScript');
    await (await workbench.quickInput.asks(/Name the file/)).enter();
    await workbench.editor('clash-bot.js').root.waitFor();
    await workbench.titleButton(/^Run Showdown/).click();
    await pickOpponent(workbench, 'idle');
    await workbench.panel.shows('clash-bot', 'idle');
    assert.match(await workbench.panel.outcome(), /^clash-bot.* wins/);
    assert.equal(
      await workbench.panel.marks.and(workbench.panel.frame.locator('.error, .warning')).count(),
      0,
    );
  });
});

describe('Challenge the Boss', () => {
  const window = shareWorkbench({ files: FILES });

  async function challenge(workbench: Workbench, bot: string): Promise<void> {
    await workbench.command('Showdown: Challenge the Boss');
    await (await workbench.quickInput.asks(FIRST_BOT)).pick(bot);
  }

  async function assertLeague(workbench: Workbench, league: number): Promise<void> {
    await workbench.explorerMenu('wolfpack.py', 'Run Showdown');
    await (await workbench.quickInput.asks(OPPONENT)).asks(new RegExp(`league ${league}`));
    await workbench.quickInput.dismiss();
  }

  it('starts in the first league, and keeps a loser there with its losses to watch', async () => {
    const workbench = await window();
    await challenge(workbench, 'misfire.js');
    await (await workbench.quickInput.asks(/: Rule set$/)).pick('Statement');
    await workbench.answer(/League 1 boss holds: misfire\.js scored 0–5/, 'Watch a Match');
    const matches = await workbench.quickInput.asks(/match to watch/);
    assert.deepEqual(
      await matches.labels(),
      [1, 2, 3, 4, 5].map((number) => `Lost match ${number}`),
    );
    await matches.pick('match 2');
    await workbench.panel.shows('boss1', 'misfire');
    await workbench.showProblems();
    await eventually(async () =>
      assert.match((await workbench.problems()).join('\n'), /^[^\n]*ATACK.*\(\d+ times\)[^\n]*$/),
    );
  });

  it('promotes a winner, and tells what the next league adds', async () => {
    const workbench = await window();
    await choose(workbench, 'League 1', 'Statement');
    await challenge(workbench, 'wolfpack.py');
    const news = workbench.notification(
      /wolfpack\.py beat the League 1 boss [345]–.*League 2! Adds random starting/,
    );
    await news.getByRole('button', { name: 'Challenge the Next Boss' }).waitFor({ timeout: 90_000 });
    await workbench.reload();
    await assertLeague(workbench, 2);
  });

  it("plays a pinned bot in its own league, and does not lower the workspace's", async () => {
    const workbench = await window();
    await choose(workbench, 'League 3', 'Statement');
    await challenge(workbench, 'pinned.py');
    await workbench
      .notification(/beat the League 1 boss.*To move pinned\.py up too/)
      .waitFor({ timeout: 90_000 });
    await assertLeague(workbench, 3);
  });

  it('offers the champion once the third boss is beaten', async () => {
    const { outputFiles } = buildSync({
      stdin: { contents: CONTENDER, resolveDir: join(ROOT, 'src', 'games', 'clash') },
      banner: { js: '// showdown: clash league 3' },
      bundle: true,
      platform: 'node',
      write: false,
    });
    const workbench = await openWorkbench({
      files: { 'contender.js': outputFiles[0].text, 'misfire.js': MISFIRE },
    });
    await choose(workbench, 'League 3', 'Statement');
    const sidebar = await openSidebar(workbench);
    const rung = (text: RegExp) =>
      sidebar.getByRole('tree', { name: 'Leagues' }).getByRole('treeitem').filter({ hasText: text });
    await rung(/^Champion$/)
      .locator('.codicon-lock')
      .waitFor();
    await challenge(workbench, 'contender.js');
    await workbench
      .notification(/beat the League 3 boss.*Only the champion is left/)
      .getByRole('button', { name: 'Challenge the Champion' })
      .waitFor({ timeout: 90_000 });
    await rung(/^League 3boss beaten$/).waitFor();
    await rowAction(rung(/^Championcurrent$/), 'Challenge the Boss');
    await (await workbench.quickInput.asks(FIRST_BOT)).pick('misfire.js');
    await workbench.answer(/The champion holds: misfire\.js scored 0–5/, 'Watch a Match');
    await (await workbench.quickInput.asks(/match to watch/)).pick('match 1');
    await workbench.panel.shows('misfire', 'champion');
    assert.match(await terms(workbench), /league 3/);

    await workbench.panel.press('Change Opponent…');
    await (await workbench.quickInput.asks(OPPONENT)).row('champion').waitFor();
  });

  it('can be cancelled', async () => {
    const workbench = await window();
    await choose(workbench, 'League 1', 'Statement');
    await challenge(workbench, 'slow.js');
    await eventually(() => assert.equal(workbench.processes(/slow\.js/).length, 1));
    await workbench.answer(/match 1 of 5/, 'Cancel');
    await eventually(() => assert.deepEqual(workbench.processes(/slow\.js/), []));
    assert.equal(await workbench.notification(/boss holds/).count(), 0);
  });
});
