// What every table of standings has in common.
import { signedElo } from './text';

/** An Elo and its interval, as a table shows them. */
export function ratingCells(
  rating: { elo: number; eloLow: number; eloHigh: number } | undefined,
): [elo: string, interval: string] {
  return rating
    ? [signedElo(rating.elo), `${signedElo(rating.eloLow)} to ${signedElo(rating.eloHigh)}`]
    : ['–', 'not rated'];
}

/** The rows of each group, in order. */
export function byGroup<Row extends { group: number }>(rows: readonly Row[]): Row[][] {
  return [...new Set(rows.map(({ group }) => group))].map((group) =>
    rows.filter((row) => row.group === group),
  );
}
