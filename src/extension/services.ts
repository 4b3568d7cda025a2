import type { Batches } from './batch/batches';
import type { Engine } from './engine';
import type { Matches } from './matches';
import type { Memory } from './memory';
import type { Simulations } from './potato/simulations';

/** What commands work with. */
export interface Services {
  engine: Engine;
  memory: Memory;
  matches: Matches;
  simulations: Simulations;
  batches: Batches;
}
