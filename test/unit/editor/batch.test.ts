import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { KeptReplays } from '../../../src/batch/replays/kept';
import { MatchIndex, PAGE_ROWS } from '../../../src/batch/results/match-index';
import { viewOfBatch } from '../../../src/report/batch-view';
import { pruneBatches, storedBatches, writeRecord } from '../../../src/storage/batch-store';
import { planOf, resultsOf, TYPO } from '../../support/batches';
import { workspace } from '../../support/workspace';

const names = (count) => Array.from({ length: count }, (_, bot) => `bot${bot}.js`);

describe("a batch's list of matches", () => {
  const result = fc.record({
    bots: fc.shuffledSubarray([0, 1, 2], { minLength: 2, maxLength: 2 }),
    winner: fc.constantFrom(0, 1, null),
    findings: fc.constantFrom(undefined, [TYPO]),
  });

  it('has every match of a bot on one of its pages: violations first, then losses, draws and wins', () => {
    fc.assert(
      fc.property(
        fc.array(fc.option(result), { size: 'medium' }),
        fc.constantFrom(undefined, 2),
        (slots, against) => {
          const played = slots.flatMap((one, match) =>
            one ? { ...one, match, reason: 'shot', turns: match } : [],
          );
          const index = new MatchIndex(slots.length);
          for (const one of played.toReversed()) index.add(one);
          const points = ({ bots, winner }) => (winner === null ? 0.5 : Number(bots[winner] === 1));
          const wanted = played
            .filter(({ bots }) => bots.includes(1) && bots.includes(against ?? 1))
            .sort((a, b) => Number(!a.findings) - Number(!b.findings) || points(a) - points(b));
          const pages = Array.from({ length: Math.ceil(wanted.length / PAGE_ROWS) }, (_, page) =>
            index.page({ bot: 1, against, page }, 1, []),
          );
          assert.deepEqual(
            pages.flatMap(({ rows }) =>
              rows.map(({ match, bots, winner, turns }) => [match, bots, winner, turns]),
            ),
            wanted.map(({ match, bots, winner, turns }) => [match, bots, bots[winner] ?? null, turns]),
          );
          assert.equal(index.page({ bot: 1, against, page: 99 }, 1, []).page, Math.max(0, pages.length - 1));
        },
      ),
      { seed: 1 },
    );
  });

  it('presents every pairing, and no forfeit of a broken bot', () => {
    const { index } = resultsOf(planOf('tournament', names(4), 10));
    const shown = Array.from({ length: 30 }, (_, number) => index.feature(number, [false, true]));
    const pairings = new Set(shown.map((match) => index.row(match).bots.toSorted().join()));
    assert.deepEqual([...pairings].sort(), ['0,2', '0,3', '2,3']);
  });
});

describe("a batch's view", () => {
  it('does not grow with the matches of a series', async () => {
    const view = await viewOfBatch(
      resultsOf(planOf('series', names(2), 100_000), undefined, (match) => ({
        winner: match % 3 ? 0 : 1,
      })),
      { page: 0 },
    );
    assert.equal(view.matches.count, 100_000);
    assert.equal(view.series.history.at(-1).played, 100_000);
    assert.ok(view.series.history.length >= 80);
    assert.ok(JSON.stringify(view).length < 25_000);
  });

  it('has all of 200 bots in its standings, and only the leaders in its cross table', async () => {
    const view = await viewOfBatch(resultsOf(planOf('tournament', names(200), 1)), { page: 0 });
    assert.equal(view.tournament.standings.length, 200);
    assert.ok(JSON.stringify(view).length < 100_000);
  });

  it('has the same ratings when a worker fits them', async () => {
    const results = resultsOf(planOf('tournament', names(25), 2));
    assert.deepEqual(await results.fitStandings(), results.standings());
  });
});

describe('the stored batches', () => {
  it('are cut down to a budget that has shrunk, the most interesting staying', () => {
    const folder = workspace(
      Object.fromEntries(['0-0', '1-2', '2-1'].map((name) => [`${name}.showdown`, 'x'])),
    );
    new KeptReplays(folder, 2 * 4096, () => true);
    assert.deepEqual(readdirSync(folder), ['1-2.showdown', '2-1.showdown']);
  });

  it('keep no draft, and no replay of a match that did not count', async () => {
    const left = ['0-0.showdown', '1-2.showdown', '.2-0.showdown.0a1b.tmp'];
    const folder = workspace(Object.fromEntries(left.map((name) => [`replays/${name}`, 'x'])));
    new KeptReplays(join(folder, 'replays'), Infinity, (match) => match !== 1);
    assert.deepEqual(readdirSync(join(folder, 'replays')), ['0-0.showdown']);
  });

  it('lose the oldest that have finished, never one that can be resumed, and pass over a damaged one', async () => {
    const folders = Array.from({ length: 23 }, (_, number) => String(10 + number));
    const root = workspace(
      Object.fromEntries([...folders, '99'].map((name) => [`${name}/batch.json`, '{"pla'])),
    );
    const request = {
      kind: 'series' as const,
      title: '',
      bots: [],
      game: 'duel',
      settings: {},
      seed: '1',
      games: 2,
    };
    for (const name of folders)
      await writeRecord(join(root, name), { request, played: 1, total: 2, finished: name !== '10' });
    await pruneBatches(root);
    assert.deepEqual(
      (await storedBatches(root)).map(({ folder }) => folder.slice(-2)),
      [...folders.slice(3).reverse(), '10'],
    );
  });
});
