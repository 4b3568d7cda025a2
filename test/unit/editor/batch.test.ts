import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { shelfPath } from '../../../src/arena/batch/shelf';
import { PAGE_ROWS } from '../../../src/messages/batch-panel';
import { dropUncounted, shelfWithin } from '../../../src/server/batch-budget';
import { MatchIndex } from '../../../src/server/batch-index';
import { standingsOf } from '../../../src/server/batch-standings';
import { pruneBatches, storedBatches, writeRecord } from '../../../src/storage/batch-store';
import { ledgerOf, termsOf, TYPO } from '../../support/batch-ledgers';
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
            wanted.map(({ match, bots, winner, turns }) => [match, bots, winner, turns]),
          );
          assert.equal(index.page({ bot: 1, against, page: 99 }, 1, []).page, Math.max(0, pages.length - 1));
        },
      ),
      { seed: 1 },
    );
  });

  it('presents every pairing, and no forfeit of a broken bot', () => {
    const { index } = ledgerOf(termsOf('tournament', names(4), 10));
    const shown = Array.from({ length: 30 }, (_, number) => index.feature(number, [false, true]));
    const pairings = new Set(shown.map((match) => index.row(match).bots.toSorted().join()));
    assert.deepEqual([...pairings].sort(), ['0,2', '0,3', '2,3']);
  });
});

describe("a batch's view", () => {
  it('does not grow with the matches of a series', async () => {
    const view = await ledgerOf(termsOf('series', names(2), 100_000), undefined, (match) => ({
      winner: match % 3 ? 0 : 1,
    })).view({ page: 0 });
    assert.equal(view.matches.count, 100_000);
    assert.equal(view.series.history.at(-1).played, 100_000);
    assert.ok(view.series.history.length >= 80);
    assert.ok(JSON.stringify(view).length < 25_000);
  });

  it('has all of 200 bots in its standings, and only the leaders in its cross table', async () => {
    const view = await ledgerOf(termsOf('tournament', names(200), 1)).view({ page: 0 });
    assert.equal(view.tournament.standings.length, 200);
    assert.ok(JSON.stringify(view).length < 100_000);
  });

  it('has the same ratings when a worker fits them', async () => {
    const { board } = ledgerOf(termsOf('tournament', names(25), 2));
    assert.deepEqual(await standingsOf(board), board.standings());
  });
});

describe('the stored batches', () => {
  it('share one budget, of which the earlier ones keep half: the newest, and their most interesting', async () => {
    const kept = ['1/replays/0-2', '2/replays/0-0', '2/replays/1-2', '2/replays/2-1'];
    const root = workspace(Object.fromEntries(kept.map((name) => [`${name}.showdown`, 'x'])));
    const shelf = await shelfWithin(join(root, '3'), 5 * 4096);
    for (let match = 0; match < 9; match++) {
      writeFileSync(shelfPath(shelf.folder, match, 0), 'x');
      shelf.add(match, 0);
    }
    assert.deepEqual(
      ['1', '2', '3'].map((batch) =>
        readdirSync(join(root, batch, 'replays')).map((name) => name.slice(0, 3)),
      ),
      [[], ['1-2', '2-1'], ['0-0', '1-0', '2-0']],
    );
  });

  it('keep no draft, and no replay of a match that did not count', async () => {
    const left = ['0-0.showdown', '1-2.showdown', '.2-0.showdown.0a1b.tmp'];
    const folder = workspace(Object.fromEntries(left.map((name) => [`replays/${name}`, 'x'])));
    await dropUncounted(folder, (match) => match !== 1);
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
