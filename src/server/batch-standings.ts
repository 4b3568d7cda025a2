import type { Scoreboard, Standing } from '../arena/batch/scoreboard';
import { FitRatings } from '../messages/worker';
import { runTask } from '../programs/process/task-worker';

/** Fitting more takes long enough to disturb the clocks of a match in this process: 200 take over a second. */
const FITTED_HERE = 20;

export async function standingsOf(board: Scoreboard): Promise<Standing[]> {
  const { size } = board;
  if (size <= FITTED_HERE) return board.standings();
  return board.standings(await runTask(FitRatings, { size, samples: board.samples() }));
}
