// How large a round robin is. batch/schedule.ts lays it out.

/** With more than two seats. Each table plays a match for every rotation of its seats. */
export function tablesInRound(bots: number, seats: number): number {
  return bots === seats ? 1 : bots;
}

/** How many matches it takes for every two bots to meet `games` times. With more than two seats, that is on average, in whole rounds. */
export function roundRobinSize(bots: number, seats: number, games: number): number {
  const pairings = (bots * (bots - 1)) / 2;
  if (seats === 2 || bots === 2) return pairings * games;
  const round = tablesInRound(bots, seats) * seats;
  return Math.ceil((pairings * games) / (round * ((seats * (seats - 1)) / 2))) * round;
}
