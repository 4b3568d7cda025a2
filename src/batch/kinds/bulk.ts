import { tableOf } from '../tables';
import { type BatchKind, plainCourse } from './kind';

/** So many matches, with each bot in the same seat throughout. */
export const bulk: BatchKind = {
  noun: 'bulk',
  isField: false,
  judges: false,
  unfit: 'plays',
  seatsAll: () => true,
  planOf: ({ games = 1 }) => ({ games }),
  accepts: ({ bots, seats = 2, tuning }) => bots.length === seats && !tuning,
  rotationOf: () => 1,
  tablesOf: ({ bots }) => [
    tableOf(
      [...bots.keys()],
      bots.map(({ name }) => name),
    ),
  ],
  courseOf: plainCourse,
};
