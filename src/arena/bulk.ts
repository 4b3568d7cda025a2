import { setImmediate } from 'node:timers/promises';
import { deriveSeed } from '../core/seed';
import type { Finding } from '../core/violation';
import type { Lineup } from './lineup';
import { scoreMatch } from './match';
import { FindingTally } from './tally';

export interface BulkPlan {
  games: number;
  seed: bigint;
  jobs: number;
  signal: AbortSignal;
  onProgress(done: number): void;
}

export interface BulkResult {
  wins: number[];
  draws: number;
  findings: Finding[];
}

export async function runBulk(lineup: Lineup, plan: BulkPlan): Promise<BulkResult> {
  const wins = lineup.bots.map(() => 0);
  const tally = new FindingTally();
  let [started, done, draws] = [0, 0, 0];
  const work = async (): Promise<void> => {
    while (started < plan.games) {
      const { outcome, violations } = await scoreMatch(lineup, deriveSeed(plan.seed, started++), plan);
      if (outcome.winner === null) draws++;
      else wins[outcome.winner]!++;
      for (const violation of violations) tally.add(violation);
      plan.onProgress(++done);
      // Built-in bots never wait, so nothing else would let an interrupt in.
      await setImmediate();
    }
  };
  await Promise.all(Array.from({ length: Math.min(plan.jobs, plan.games) }, work));
  return { wins, draws, findings: tally.findings };
}
