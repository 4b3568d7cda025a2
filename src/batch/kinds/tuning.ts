import { tableOf } from '../tables';
import type { BatchKind } from './kind';
import { STEP_GAMES, Tuner } from './tuner';

export const USUAL_TUNING_GAMES = 1000;
const MIN_TEST_GAMES = 100;

/** Every opponent has equally many steps. */
function inSteps(games: number, bots: readonly unknown[]): number {
  const round = STEP_GAMES * (bots.length - 1);
  return Math.ceil(games / round) * round;
}

/** Searches for the first bot's best values, and then tests them. */
export const tuning: BatchKind = {
  noun: 'tuning',
  isField: false,
  judges: true,
  unfit: 'refused',
  hint: 'It is tried with no values set, so it needs a default for each.',
  seatsAll: () => false,
  objection(bots) {
    if (bots[0]!.origin.kind !== 'builtin') return undefined;
    return `${bots[0]!.label} reads no values, so it cannot be tuned. Name your own bot first.`;
  },
  planOf: (
    { params = [], games = USUAL_TUNING_GAMES, testGames = Math.max(MIN_TEST_GAMES, games / 4) },
    bots,
  ) => ({
    games: inSteps(games, bots),
    tuning: { params, testGames: inSteps(testGames, bots) },
  }),
  accepts: ({ games, tuning: terms }) =>
    terms !== undefined && games % STEP_GAMES === 0 && terms.testGames % STEP_GAMES === 0,
  rotationOf: () => 2,
  // Two sets of values play on each seed, and the opponents take turns.
  tablesOf: ({ bots }) => [
    { ...tableOf([0, 1], ['tune']), blocksPerSeed: 2, botsOn: (seed) => [0, 1 + (seed % (bots.length - 1))] },
  ],
  courseOf({ plan, schedule }) {
    const tuner = new Tuner(plan);
    return {
      tuner,
      fixture(match) {
        const env = tuner.envOf(match);
        return env && { ...schedule.fixture(match), env };
      },
      add: (result) => tuner.add(result),
    };
  },
};
