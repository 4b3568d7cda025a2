import { everySeat, roundRobin } from '../tables';
import { type BatchKind, plainCourse } from './kind';

export const USUAL_TOURNAMENT_GAMES = 10;

/** Every bot meets every other, or in a gauntlet the first meets the rest. */
export const tournament: BatchKind = {
  noun: 'tournament',
  isField: true,
  judges: true,
  unfit: 'forfeits',
  seatsAll: () => false,
  planOf: ({ games = USUAL_TOURNAMENT_GAMES, gauntlet }, bots) => ({
    games,
    gauntlet: gauntlet ? bots.findIndex(({ isFirst }) => isFirst) : undefined,
  }),
  accepts: ({ tuning }) => !tuning,
  rotationOf: everySeat,
  tablesOf: roundRobin,
  courseOf: plainCourse,
};
