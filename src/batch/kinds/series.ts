import { UserError } from '../../core/result';
import type { Results } from '../results/results';
import { type Sprt, testSequentially } from '../stats/pairs';
import { everySeat, roundRobin } from '../tables';
import { type BatchKind, type Course, plainCourse } from './kind';

/** A sequential test has a cap instead of a length. */
export const USUAL_SERIES_GAMES = { plain: 100, sprt: 100_000 };

/** It looks after every whole pair. */
function sequentialTest(results: Results, elos: [number, number]): Course {
  let tested: { games: number; sprt: Sprt } = { games: 0, sprt: { llr: 0, verdict: null } };
  const test = (): Sprt => {
    const games = results.games - (results.games % 2);
    if (games !== tested.games) tested = { games, sprt: testSequentially(results.headToHead.samples, elos) };
    return tested.sprt;
  };
  return {
    ...plainCourse(results),
    isSequential: true,
    get sprt() {
      return test();
    },
    get isDecided() {
      return test().verdict !== null;
    },
  };
}

/** Finds out which of its bots is better. More than two sit at one table. */
export const series: BatchKind = {
  noun: 'series',
  isField: false,
  judges: true,
  unfit: 'refused',
  seatsAll: (bots) => bots > 2,
  planOf({ sprt, seeds, games = USUAL_SERIES_GAMES[sprt ? 'sprt' : 'plain'] }, bots) {
    if (sprt && bots.length > 2) throw new UserError(`--sprt compares two bots, not ${bots.length}.`);
    if (seeds && bots.length > 2) throw new UserError(`--seeds compares two bots, not ${bots.length}.`);
    if (seeds) return { games: 2 * seeds.length, seeds };
    return { games: bots.length === 2 ? games + (games % 2) : games, sprt };
  },
  accepts: ({ tuning, seeds, games }) => !tuning && (!seeds || games === 2 * seeds.length),
  rotationOf: everySeat,
  tablesOf: roundRobin,
  courseOf: (results) =>
    results.plan.sprt ? sequentialTest(results, results.plan.sprt) : plainCourse(results),
};
