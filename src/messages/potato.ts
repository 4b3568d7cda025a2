// Every message of a Potato simulation: to the server, from there to a worker, and to the report panel.
import { RequestType } from 'vscode-languageserver-protocol';
import type { Sample } from '../arena/solo';
import type { Finding } from '../core/violation';
import type { Ending } from '../games/potato/rules';
import type { Goal } from '../games/potato/solver';
import type { Strategy } from '../games/potato/strategies';
import type { Odds } from '../games/potato/tally';
import type { Job, Terms } from './server';
import type { Task } from './worker';

export type SampleKind = Ending | 'unfinished';
export type Samples = Partial<Record<SampleKind, Sample>>;

export interface ExactOdds {
  title: string;
  odds: Odds;
}

export interface PotatoReport {
  title: string;
  seed: string;
  /** More than were played, if the bot stopped answering. */
  wanted: number;
  odds: Odds;
  /** Of the standard strategies, and of the one that was played if it is built in: that one has the same title. */
  exact: ExactOdds[];
  /** Set if the strategy was solved for. */
  goal?: Goal;
  /** The number of the first game of each kind. */
  samples: Partial<Record<SampleKind, number>>;
  findings: Finding[];
}

export interface SimulationTerms extends Terms {
  seed: string;
  games: number;
}

/** The samples come whole: they are few and short, and only those that are watched are stored. */
export interface Simulation {
  report: PotatoReport;
  samples: Samples;
}

/** Extension → server: plays the games, and publishes the bot's diagnostics. */
export const SimulatePotato = new RequestType<Job & SimulationTerms, Simulation, void>(
  'showdown/simulatePotato',
);

/** Server → worker. It reports how many games it has played. */
export const PlayStrategy: Task<
  { strategy: Strategy; seed: bigint; games: number },
  { odds: Odds; samples: Samples },
  number
> = {
  name: 'potato/play',
};

/** Server → worker. */
export const ComputeOdds: Task<Strategy[], ExactOdds[]> = { name: 'potato/odds' };

/** From the extension to the report panel. */
export interface ToPotatoPanel {
  report: PotatoReport;
}

/** From the report panel to the extension. `finding` is an index into the report's list. */
export type FromPotatoPanel =
  | { type: 'ready' }
  | { type: 'watch'; sample: SampleKind }
  | { type: 'openSource'; finding: number }
  | { type: 'rerun'; newSeed: boolean };
