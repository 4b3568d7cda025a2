import { join } from 'node:path';
import { STANDARD_STRATEGIES, titleOf } from '../games/potato/strategies';
import { exactOddsApart, simulateApart } from '../jobs/potato/apart';
import { simulate, strategyOf } from '../jobs/potato/simulate';
import type { SimulationAnswer, SimulationRequest } from '../messages/potato';
import type { Job } from '../messages/server';
import { storeReplaysOf } from '../storage/replay-store';
import { type Context, reporter } from './handler';
import { lineupOf } from './match';

/** Diagnostics lead to these. */
const KEPT_REPLAYS = 100;

export async function simulatePotato(
  params: Job & SimulationRequest & { folder: string },
  context: Context,
): Promise<SimulationAnswer> {
  const { games } = params;
  const { signal } = context;
  const seed = BigInt(params.seed);
  const lineup = await lineupOf(params, context);
  const player = strategyOf(lineup);
  const strategy = 'bots' in player ? undefined : player;

  const progress = reporter(params, context);
  const report = (played: number): void =>
    progress(() => ({
      message: `${played.toLocaleString('en-US')} of ${games.toLocaleString('en-US')}`,
      share: played / games,
    }));
  const { title, odds, samples, violations } = await (strategy
    ? simulateApart(strategy, seed, games, { signal, report })
    : simulate(lineup, { seed, games, signal, onProgress: report }));

  const unusual = strategy && !STANDARD_STRATEGIES.some((standard) => titleOf(standard) === title);
  const compared = [...STANDARD_STRATEGIES, ...(unusual ? [strategy] : [])];
  const solved = await exactOddsApart(compared, { signal });
  const stored = await storeReplaysOf(violations, join(params.folder, 'faulty'), KEPT_REPLAYS);
  signal.throwIfAborted();
  const { file: bot, texts } = lineup.bots[0]!.source ?? {};
  context.diagnostics.replace(
    stored.map((counted) => ({ ...counted, bot, texts })),
    lineup.bots,
  );
  return {
    samples,
    report: {
      title,
      seed: params.seed,
      wanted: games,
      odds,
      exact: compared.map((one, index) => ({ title: titleOf(one), odds: solved[index]! })),
      goal: strategy?.name === 'best' ? strategy.goal : undefined,
      samples: Object.fromEntries(Object.entries(samples).map(([kind, { number }]) => [kind, number])),
      violations: stored,
    },
  };
}
