// A Potato simulation, from the extension to the server.
import { RequestType } from 'vscode-languageserver-protocol';
import type { Simulation } from '../jobs/potato/simulate';
import type { PotatoReport } from './potato-panel';
import type { Job, MatchRequest } from './server';

export interface SimulationRequest extends MatchRequest {
  games: number;
}

/** The samples come whole: they are few and short, and are stored only when watched. */
export interface SimulationAnswer {
  report: PotatoReport;
  samples: Simulation['samples'];
}

/** Extension → server: plays the games, and publishes the bot's diagnostics. */
export const SimulatePotato = new RequestType<
  Job & SimulationRequest & { folder: string },
  SimulationAnswer,
  void
>('showdown/simulatePotato');
