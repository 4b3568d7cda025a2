import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import type { DetailedResults } from '../../src/batch/results/detailed';
import type { BatchNews, ToBatchPanel } from '../../src/messages/batch-panel';
import { viewOfBatch } from '../../src/report/batch-view';
import { planOf, resultsOf, TYPO } from '../support/batches';
import { playRaid } from './support/clashes';
import { sampleDuel } from './support/duels';
import { type Panel, usePanels } from './support/panel';

const HOSTILE = '<img src=x onerror=alert(1)>\u202e.js';
const bundle = (name: string) => resolve(__dirname, `../../dist/batch-${name}`);
const send = (panel: Panel, message: ToBatchPanel) => panel.send(message as never);
const lastPosted = async (panel: Panel) =>
  JSON.parse(await panel.page.evaluate('JSON.stringify(posted.at(-1))'));

async function show(panel: Panel, results: DetailedResults | undefined, more: Partial<BatchNews> = {}) {
  const query = more.query ?? { page: 0 };
  const view = results && { ...(await viewOfBatch(results, query)), keptReplays: 3 };
  await send(panel, {
    type: 'batch',
    title: 'A batch',
    subtitle: 'Duel',
    state: 'running',
    budgetMiB: 256,
    query,
    view,
    ...more,
  });
}

describe('the panel of a batch', () => {
  const openPanel = usePanels();
  const open = () => openPanel({ bundle: bundle('report') });
  const actions = (panel: Panel) => panel.page.locator('header button').allInnerTexts();

  it('offers what each state allows', async () => {
    const panel = await open();
    const results = resultsOf(planOf('tournament', ['a', 'b', 'c'], 4), 5);
    await show(panel, undefined, { state: 'preparing' });
    assert.deepEqual(await actions(panel), ['Stop']);
    await show(panel, results);
    assert.equal(await panel.part('state').innerText(), 'Playing: 5 of 12 matches');
    assert.deepEqual(await actions(panel), ['Stop', 'Present', 'Export CSV']);
    await show(panel, results, { state: 'stopped', failure: 'It cannot be resumed.' });
    assert.deepEqual(await actions(panel), [
      'Resume',
      'Start Afresh',
      'Add Bots or Matches…',
      'Present',
      'Export CSV',
      'Export Site…',
    ]);
    assert.equal(await panel.page.getByRole('alert').innerText(), 'It cannot be resumed.');
    await panel.button('Resume').click();
    assert.deepEqual(await lastPosted(panel), { type: 'resume' });
    assert.match(
      await panel.part('budget').innerText(),
      /^3 replays kept, within a twentieth of the 256 MiB/,
    );
  });

  const series = [
    { of: 'no match', played: 0, elo: '?', says: /No pair/ },
    { of: 'wins alone', played: 200, elo: '+∞', says: /test passed/ },
    {
      of: 'losses alone',
      played: 200,
      decide: (_: number, bots: number[]) => ({ winner: bots.indexOf(1) }),
      elo: '-∞',
      says: /old is better than new/,
    },
    {
      of: 'many draws',
      played: 300,
      decide: () => ({ winner: null }),
      elo: '0',
      says: /new does not lead old/,
    },
    { of: 'draws alone', played: 20, decide: () => ({ winner: null }), elo: '0', says: /came out even/ },
  ];
  for (const { of, played, decide, elo, says } of series) {
    it(`tells a series of ${of}, and plots it`, async () => {
      const panel = await open();
      await show(panel, resultsOf(planOf('series', ['new', 'old'], 1000, { sprt: [0, 20] }), played, decide));
      assert.equal(await panel.page.getByRole('group', { name: 'Elo' }).locator('strong').innerText(), elo);
      assert.match(await panel.page.getByRole('group', { name: 'Elo' }).innerText(), /for new/);
      assert.match(await panel.part('conclusion').innerText(), says);
      assert.match(
        await panel.page.getByRole('region', { name: 'Sequential test' }).innerText(),
        /LLR -?\d+\.\d\d of ±2\.94/,
      );
      const points = await panel.page.locator('.plot polyline').getAttribute('points');
      assert.equal(points.split(',').length - 1, played / 2);
      assert.doesNotMatch(await panel.page.locator('main').innerHTML(), /NaN|Infinity|undefined/);
    });
  }

  it('filters the matches by a cell, a bot or a list, and opens one', async () => {
    const panel = await open();
    const results = resultsOf(planOf('tournament', ['a', 'b', 'c'], 20), undefined, (match) =>
      match === 41 ? { findings: [TYPO] } : {},
    );
    await show(panel, results);
    await panel.button('0 for c against a: 0–0–20').click();
    const { query } = await lastPosted(panel);
    assert.deepEqual(query, { bot: 2, against: 0, page: 0 });
    await show(panel, results, { query });
    assert.equal(await panel.part('range').innerText(), '1–15 of 20');
    assert.deepEqual(new Set(await panel.page.locator('.result').allInnerTexts()), new Set(['Lost']));
    await panel.button('Next').click();
    assert.deepEqual((await lastPosted(panel)).query, { ...query, page: 1 });
    await panel.page.getByLabel('Bot', { exact: true }).selectOption('Every bot');
    assert.deepEqual((await lastPosted(panel)).query, { page: 0 });
    await panel.button('b').click();
    await show(panel, results, await lastPosted(panel).then(({ query }) => ({ query })));
    await panel.page.locator('.matches .button').first().click();
    assert.deepEqual(await lastPosted(panel), { type: 'watch', match: 41 });
  });

  it('keeps names and reasons as text, and fits a narrow panel with many long ones', async () => {
    const panel = await openPanel({ bundle: bundle('report'), viewport: { width: 420, height: 700 } });
    const terms = planOf(
      'tournament',
      [HOSTILE, ...Array.from({ length: 39 }, (_, bot) => `${'long'.repeat(30)}${bot}`)],
      1,
    );
    terms.bots[0].broken = '<b>no name</b>';
    await show(panel, resultsOf(terms), { title: HOSTILE });
    assert.equal(await panel.page.locator('img, b').count(), 0);
    assert.match(
      await panel.page.locator('.findings li').innerText(),
      /^<img.*>\\u202e\.js is broken.*<b>no name<\/b>$/,
    );
    assert.equal(await panel.page.locator('.standings tbody tr').count(), 40);
    assert.match(
      await panel.page.getByRole('region', { name: 'Cross table' }).innerText(),
      /the first 24; the CSV has all 40/,
    );
    assert.ok(await panel.page.evaluate('document.documentElement.scrollWidth <= innerWidth'));
  });
});

describe('the presentation', () => {
  const openPanel = usePanels();
  const asked = (panel: Panel) =>
    panel.page.evaluate(`posted.filter(({ type }) => type === 'nextFeature').length`);
  async function open(bots: number, options = {}) {
    const panel = await openPanel({
      bundle: bundle('presentation'),
      viewport: { width: 1280, height: 720 },
      ...options,
    });
    await show(
      panel,
      resultsOf(
        planOf(
          'tournament',
          Array.from({ length: bots }, (_, bot) => `bot${bot}`),
          2,
        ),
      ),
    );
    return panel;
  }

  it('plays a match by itself, asks for the next, and is left with Esc', async () => {
    const panel = await open(3);
    await send(panel, { type: 'feature', match: 4, replay: await sampleDuel() });
    await panel.run(5000);
    assert.match(await panel.part('caption').innerText(), /left\.py/);
    assert.doesNotMatch(await panel.page.locator('main').textContent(), /Calamity/);
    await panel.run(6000);
    assert.match(await panel.part('outcome').innerText(), /left\.py/);
    assert.equal(await asked(panel), 1);
    await panel.run(3000);
    assert.equal(await asked(panel), 2);
    await send(panel, { type: 'feature', match: 5, replay: await playRaid() });
    await panel.run(500);
    assert.equal(await panel.part('match').innerText(), 'match 6');
    assert.ok(await panel.page.locator('.stage canvas').first().isVisible());
    await panel.page.keyboard.press('Escape');
    assert.deepEqual(await lastPosted(panel), { type: 'leave' });
  });

  it('shows stills under reduced motion', async () => {
    const panel = await open(3, { reducedMotion: 'reduce' });
    await send(panel, { type: 'feature', match: 0, replay: await sampleDuel() });
    const still = await panel.drawing();
    await panel.run(7000);
    assert.match(await panel.part('outcome').innerText(), /left\.py/);
    assert.equal(await panel.drawing(), still);
    await panel.run(1500);
    assert.equal(await asked(panel), 2);
  });

  it('asks again while there is no match, and turns the pages of a long table', async () => {
    const panel = await open(15);
    await send(panel, { type: 'feature' });
    const last = await panel.page.getByText('1–12 of 15 bots').boundingBox();
    assert.ok(last.y + last.height <= 720);
    await panel.run(8500);
    assert.equal(await asked(panel), 2);
    assert.deepEqual(await panel.page.locator('.place').allInnerTexts(), ['13', '14', '15']);
  });
});
