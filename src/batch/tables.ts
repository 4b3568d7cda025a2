// Who meets whom in a batch, and how often.
import { Random } from '../core/random';
import { roundRobinSize, tablesInRound } from '../core/round-robin';
import { deriveSeed } from '../core/seed';
import type { BatchPlan, Stage } from './plan';

/** After this many rounds, the same tables come again on new seeds. */
const MAX_ROUNDS = 200;

/** Bots that play together. */
export interface Table {
  bots: number[];
  /** What its seeds are derived from. */
  purpose: (string | number)[];
  seed?: bigint;
  /** 1 if left out. */
  blocksPerSeed?: number;
  /** Who sits at it on its seed of this number, if not always `bots`. */
  botsOn?(seed: number): number[];
  /** How many matches that stage of the batch asks of it. */
  gamesIn(stage: Stage): number;
  /** The round of the batch in which it has its block of this number. */
  roundOf(block: number): number;
}

export function stagesOf({ earlier = [], bots, games, gauntlet, tuning }: BatchPlan): Stage[] {
  return [...earlier, { bots: bots.length, games: games + (tuning?.testGames ?? 0), gauntlet }];
}

/** How many matches it takes for every bot to have had every seat. Two bots in a game for more only swap. */
export function everySeat({ bots, seats = 2, paired }: BatchPlan): number {
  return bots.length === 2 || paired ? 2 : seats;
}

function isIn(bots: readonly number[], { bots: count, gauntlet }: Stage): boolean {
  return bots.every((bot) => bot < count) && (gauntlet === undefined || bots.includes(gauntlet));
}

export function tableOf(bots: number[], purpose: Table['purpose']): Table {
  return {
    bots,
    purpose,
    gamesIn: (stage) => (isIn(bots, stage) ? stage.games : 0),
    roundOf: (block) => block,
  };
}

export function roundRobin(plan: BatchPlan): Table[] {
  const { bots } = plan;
  if (everySeat(plan) > 2) return chosenTables(plan);
  // Who sits first must not depend on the order in which the bots were given.
  const pairs = bots.flatMap(({ name }, b) =>
    bots.slice(0, b).map((other, a) => (other.name <= name ? [a, b] : [b, a])),
  );
  return pairs.map((pair) =>
    tableOf(
      pair,
      pair.map((bot) => bots[bot]!.name),
    ),
  );
}

/** Every way to choose the bots would be far too many. Newcomers get those tables of a larger ring that have one of them. */
function chosenTables(plan: BatchPlan): Table[] {
  const [seats, stages] = [plan.seats!, stagesOf(plan)];
  const sizes = [...new Set(stages.map(({ bots }) => bots))];
  return sizes.flatMap((size, ring) => {
    const places = tablesInRound(size, seats);
    const roundsIn = ({ bots, games }: Stage): number =>
      bots < size ? 0 : roundRobinSize(size, seats, games) / seats / places;
    const rounds = Math.min(MAX_ROUNDS, Math.max(...stages.map(roundsIn)));
    const tables = offsetsOf(size, seats, rounds, BigInt(plan.seed)).flatMap((offsets, round) =>
      Array.from({ length: places }, (_, place): Table => {
        const bots = offsets.map((offset) => (place + offset) % size);
        return {
          bots,
          purpose: ['table', round * places + place, ...(ring > 0 ? [size] : [])],
          gamesIn: (stage) =>
            isIn(bots, stage) ? seats * Math.max(0, Math.ceil((roundsIn(stage) - round) / MAX_ROUNDS)) : 0,
          roundOf: (block) => block * MAX_ROUNDS + round,
        };
      }),
    );
    return tables.filter(({ bots }) => bots.some((bot) => bot >= (sizes[ring - 1] ?? 0)));
  });
}

/**
 * The bots stand in a ring. A round picks some offsets, and has a table at each place of the ring, with the bots at
 * those offsets from it. So a round gives every bot equally many tables. The offsets are those whose distances have
 * been used least, which keeps the meetings of every two bots near even.
 */
export function offsetsOf(bots: number, seats: number, rounds: number, seed: bigint): number[][] {
  const random = new Random(deriveSeed(seed, 'tables'));
  const ring = Array.from({ length: bots }, (_, place) => place);
  const used = ring.map(() => 0);
  const all: number[][] = [];
  while (all.length < rounds) {
    const offsets: number[] = [];
    const cost = (offset: number): number =>
      offsets.reduce((sum, other) => sum + used[(offset - other + bots) % bots]!, 0);
    while (offsets.length < seats) {
      const free = random.shuffled(ring.filter((offset) => !offsets.includes(offset)));
      const best = free.reduce((least, offset) => (cost(offset) < cost(least) ? offset : least));
      for (const other of offsets) {
        used[(best - other + bots) % bots]!++;
        used[(other - best + bots) % bots]!++;
      }
      offsets.push(best);
    }
    // At a single table only the order can change: whoever followed a bot now goes before it.
    all.push(bots === seats && all.length % 2 === 1 ? all.at(-1)!.toReversed() : random.shuffled(offsets));
  }
  return all;
}
