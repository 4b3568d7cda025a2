import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findTool } from '../src/bots/build/find-tool';
import { LANGUAGES } from '../src/bots/languages';
import { exactOdds } from '../src/games/potato/exact';
import { BATCH, Simulator } from '../src/games/potato/simulator';

const ROUNDS = 5;
const OUR_GAMES = 20 * BATCH;
const BASELINE = join(__dirname, 'potato_baseline.py');
const BASELINE_GAMES = 20_000;
/** About eight standard errors of the baseline's mean. */
const MEAN_TOLERANCE = 0.4;

interface Run {
  gamesPerSecond: number;
  meanRounds: number;
}

function runOurs(seed: bigint): Run {
  const start = process.cpuUsage();
  const simulator = new Simulator({ name: 'none' }, seed);
  while (simulator.played < OUR_GAMES) simulator.playUpTo(simulator.played + BATCH);
  const { meanRounds } = simulator.tally.sampledOdds();
  const { user, system } = process.cpuUsage(start);
  return { gamesPerSecond: (OUR_GAMES * 1e6) / (user + system), meanRounds: meanRounds! };
}

async function runBaseline([python, ...flags]: string[]): Promise<Run> {
  const args = [...flags, BASELINE, String(BASELINE_GAMES)];
  const [gamesPerSecond, meanRounds] = (await promisify(execFile)(python!, args)).stdout
    .split(' ')
    .map(Number);
  return { gamesPerSecond: gamesPerSecond!, meanRounds: meanRounds! };
}

/** Games per second of CPU time with no spending, the best of several rounds. Both sides must play the real game. */
export async function measurePotato(): Promise<{ ours: number; baseline: number }> {
  const python = await findTool(
    LANGUAGES.find(({ id }) => id === 'python')!,
    __dirname,
    {},
    BASELINE,
  );
  const expected = exactOdds({ name: 'none' }).meanRounds!;
  const speedOf = ({ gamesPerSecond, meanRounds }: Run): number => {
    if (Math.abs(meanRounds - expected) < MEAN_TOLERANCE) return gamesPerSecond;
    throw new Error(`A benchmark's games lasted ${meanRounds} rounds on average, not ${expected}.`);
  };
  const best = { ours: 0, baseline: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    best.ours = Math.max(best.ours, speedOf(runOurs(BigInt(round))));
    best.baseline = Math.max(best.baseline, speedOf(await runBaseline(python)));
  }
  return best;
}
