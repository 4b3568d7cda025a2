import type { BatchPlan, MatchResult } from '../../src/batch/plan';
import { DetailedResults } from '../../src/batch/results/detailed';

export function planOf(
  kind: BatchPlan['kind'],
  names: string[],
  games: number,
  more: Partial<BatchPlan> = {},
): BatchPlan {
  const bots = names.map((name) => ({ name, key: name, fingerprint: name }));
  const limits = { startMs: 1, turnMs: 1 };
  return {
    format: 'showdown-journal',
    version: 1,
    kind,
    game: 'duel',
    settings: {},
    limits,
    seed: '1',
    games,
    shard: [1, 1],
    bots,
    ...more,
  };
}

export const TYPO = {
  violation: {
    code: 'invalid-command',
    severity: 'error' as const,
    seat: 0,
    turn: 2,
    message: 'Turn 2: "shot" is not a move.',
    location: { file: '/bots/ann.js', line: 4, column: 1 },
  },
  count: 1,
};

/** A batch after `played` matches, which the bot that comes first in the list wins, unless `decide` says otherwise. */
export function resultsOf(
  terms: BatchPlan,
  played?: number,
  decide: (match: number, bots: number[]) => Partial<MatchResult> = () => ({}),
): DetailedResults {
  const results = new DetailedResults(terms);
  const { schedule } = results;
  for (let match = 0; match < (played ?? schedule.total); match++) {
    const { bots } = schedule.fixture(match);
    const winner = bots[0] < bots[1] ? 0 : 1;
    results.add({ match, seed: '1', bots, winner, reason: 'shot', turns: 5, ...decide(match, bots) });
  }
  return results;
}
