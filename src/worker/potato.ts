import { setImmediate } from 'node:timers/promises';
import { runBuiltin } from '../arena/solo';
import { wordsOf } from '../games/potato/builtins';
import { gameSeed } from '../games/potato/dice';
import { exactOdds } from '../games/potato/exact';
import { potato } from '../games/potato/game';
import { BATCH, Simulator } from '../games/potato/simulator';
import { titleOf } from '../games/potato/strategies';
import { ComputeOdds, PlayStrategy, type Samples } from '../messages/potato';
import { serve } from './serve';

export function servePotato(): void {
  serve(ComputeOdds, (strategies) =>
    strategies.map((strategy) => ({ title: titleOf(strategy), odds: exactOdds(strategy) })),
  );

  serve(PlayStrategy, async ({ strategy, seed, games }, report) => {
    const simulator = new Simulator(strategy, seed);
    while (simulator.played < games) {
      simulator.playUpTo(Math.min(games, simulator.played + BATCH));
      report(simulator.played);
      await setImmediate();
    }
    const samples: Samples = {};
    for (const [ending, game] of simulator.firsts) {
      const own = gameSeed(seed, game);
      samples[ending] = {
        number: game + 1,
        replay: await runBuiltin(potato, titleOf(strategy), wordsOf(strategy, own), own),
      };
    }
    return { odds: simulator.tally.sampledOdds(), samples };
  });
}
