import { groupsIn, type Rating } from '../stats/ratings';
import type { Results } from './results';

export interface Score {
  wins: number;
  draws: number;
  losses: number;
}

export const gamesOf = ({ wins, draws, losses }: Score): number => wins + draws + losses;
export const pointsOf = ({ wins, draws }: Score): number => wins + draws / 2;

/** A win is a sole first place, a draw a shared one, and a loss any other. */
export interface Standing extends Score {
  bot: string;
  /** Its place in the batch's list of bots. */
  index: number;
  /** From 1. No match links one group to another, so each has its own ranks and ratings. */
  group: number;
  /** From 1. Bots that are level share one. */
  rank: number;
  games: number;
  /** One for each bot that it outranked in a match, and half for a tie. */
  points: number;
  /** Absent if it is broken, or has met no bot that is not. */
  rating?: Rating;
  /** Its score against each row of the standings, in their order. */
  against: Score[];
  broken?: string;
}

/** The larger groups first, and in each the best: by points if all have met equally often, else by rating. */
export function standingsOf(results: Results, ratings: readonly (Rating | undefined)[]): Standing[] {
  const { plan, records, points, scores, isEven } = results;
  const groups = groupsIn(results.evidence);
  const rows = plan.bots.map(({ name, broken }, index) => ({
    bot: name,
    index,
    // One that is in none goes at the very end.
    group: groups.findIndex((group) => group.includes(index)) + 1 || Math.max(1, groups.length),
    games: gamesOf(records[index]!),
    ...records[index]!,
    points: points[index]!,
    rating: ratings[index],
    broken,
  }));
  type Row = (typeof rows)[number];
  const eloOf = ({ rating, broken }: Row): number =>
    Math.round(rating?.elo ?? (broken === undefined ? -1e9 : -2e9));
  const merit = (row: Row): number => (isEven ? row.points : eloOf(row));
  rows.sort(
    (a, b) => a.group - b.group || merit(b) - merit(a) || eloOf(b) - eloOf(a) || (a.bot < b.bot ? -1 : 1),
  );
  return rows.map((row) => ({
    ...row,
    rank: 1 + rows.filter((other) => other.group === row.group && merit(other) > merit(row)).length,
    against: rows.map(({ index }) => ({ ...scores[row.index]![index]! })),
  }));
}
