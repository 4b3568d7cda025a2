// Potato's long computations, each in a worker process.
import { inWorker, type WorkerOptions } from '../../bots/run/worker';
import type { Strategy } from '../../games/potato/strategies';
import type { Odds } from '../../games/potato/tally';
import type { Simulation } from './simulate';

export interface PotatoCalls {
  /** It reports how many games it has played. */
  simulate(strategy: Strategy, seed: bigint, games: number): Promise<Simulation>;
  exactOdds(strategies: Strategy[]): Odds[];
}

export function simulateApart(
  strategy: Strategy,
  seed: bigint,
  games: number,
  options: WorkerOptions,
): Promise<Simulation> {
  return inWorker<PotatoCalls, Simulation>((call) => call.simulate(strategy, seed, games), options);
}

export function exactOddsApart(strategies: Strategy[], options: WorkerOptions): Promise<Odds[]> {
  return inWorker<PotatoCalls, Odds[]>((call) => call.exactOdds(strategies), options);
}
