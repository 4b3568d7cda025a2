import { deriveSeed } from '../core/seed';
import { kindOf } from './kinds';
import type { BatchPlan, Stage } from './plan';
import { stagesOf, type Table } from './tables';

export interface Fixture {
  match: number;
  seed: bigint;
  /** By seat. */
  bots: number[];
  /** How many blocks of these bots came before. */
  round: number;
  /** For the batch's first bot, on top of its own environment. */
  env?: Record<string, string>;
}

/** Some tables, taking turns at a block or a single match each. */
interface Part {
  tables: Table[];
  /** How many matches each has had before. */
  from: number;
  /** The matches of one sample: a block, or 1. */
  size: number;
  /** The number of its first match, that of its first sample, and how many samples it has. */
  match: number;
  sample: number;
  samples: number;
}

const ascending = (numbers: readonly number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

/** The circle method: no bot is at two tables of one turn. Tables of more than two are in such an order already. */
function turnOf({ bots: seated }: Table, { bots }: Stage): number {
  if (seated.length > 2) return 0;
  const circle = bots % 2 === 1 ? bots : bots - 1;
  const [low, high] = [Math.min(...seated), Math.max(...seated)];
  // With an even number, the last bot stands in the middle and meets the one that would sit out.
  return (low + (high === circle ? low : high)) % circle;
}

/**
 * A batch's matches in order. They come in blocks: one table of bots on one seed, in each rotation of its seats. Between
 * two bots that is a pair of matches, and an odd number of games ends with a round of single ones. Blocks come in
 * rounds, so that standings are fair after every round. A batch that grows only adds matches at its end.
 */
export class Schedule {
  /** In all shards together. */
  total = 0;
  readonly seats: number;
  /** How many matches a block has. */
  readonly rotation: number;
  private readonly parts: Part[] = [];

  constructor(private readonly plan: BatchPlan) {
    this.seats = plan.seats ?? 2;
    this.rotation = kindOf(plan).rotationOf(plan);
    const tables = kindOf(plan).tablesOf(plan);
    let had = tables.map(() => 0);
    for (const stage of stagesOf(plan)) {
      const wanted = tables.map((table, index) => Math.max(had[index]!, table.gamesIn(stage)));
      const spans = tables.map((table, index) => ({ table, from: had[index]!, to: wanted[index]! }));
      if (plan.inRounds) spans.sort((a, b) => turnOf(a.table, stage) - turnOf(b.table, stage));
      this.addStage(spans);
      had = wanted;
    }
  }

  /** How many of the matches are this shard's. */
  get share(): number {
    const [shard, shards] = this.plan.shard;
    if (shards === 1) return this.total;
    const upTo = (samples: number): number => Math.max(0, Math.ceil((samples - shard + 1) / shards));
    return this.parts.reduce(
      (sum, { sample, samples, size }) => sum + size * (upTo(sample + samples) - upTo(sample)),
      0,
    );
  }

  /** What the matches of a block have in common. Null for a single match. */
  blockOf(match: number): string | null {
    return this.partOf(match).size > 1 ? String(this.sampleOf(match)) : null;
  }

  /** A block is never split between shards. */
  has(match: number): boolean {
    const [shard, shards] = this.plan.shard;
    return match < this.total && this.sampleOf(match) % shards === shard - 1;
  }

  /** Two bots in a game for more take every other seat. */
  fixture(match: number): Fixture {
    const { plan, rotation } = this;
    const { tables, from, size, match: first } = this.partOf(match);
    const sample = Math.floor((match - first) / size);
    const table = tables[sample % tables.length]!;
    const game = from + Math.floor(sample / tables.length) * size + ((match - first) % size);
    const round = Math.floor(game / rotation);
    table.seed ??= deriveSeed(BigInt(plan.seed), ...table.purpose);
    const chosen = plan.seeds?.[round];
    const number = Math.floor(round / (table.blocksPerSeed ?? 1));
    const seed = chosen === undefined ? deriveSeed(table.seed, number) : BigInt(chosen);
    const seated = table.botsOn?.(number) ?? table.bots;
    // A single match has no second half to even out its seats, so they are drawn by lot. A seed is negative half the time.
    const swapsSeats = size < rotation && seed < 0n;
    const shift = (game + (swapsSeats ? 1 : 0)) % rotation;
    const bots: number[] = [];
    for (let seat = 0; seat < this.seats; seat++) bots.push(seated[(seat + shift) % seated.length]!);
    return { match, seed, bots, round: table.roundOf(round) };
  }

  *matches(): Generator<number> {
    for (let match = 0; match < this.total; match++) if (this.has(match)) yield match;
  }

  /** The other halves of earlier single matches, then whole blocks, then single matches. */
  private addStage(all: { table: Table; from: number; to: number }[]): void {
    const { rotation } = this;
    const spans = all
      .filter(({ from, to }) => from < to)
      .map((span) => ({
        ...span,
        start: Math.ceil(span.from / rotation) * rotation,
        end: span.to - (span.to % rotation),
      }));
    const add = (
      from: number,
      to: number,
      size: number,
      isIn: (span: (typeof spans)[number]) => boolean,
    ): void => {
      const tables = spans.filter(isIn).map(({ table }) => table);
      const samples = (tables.length * (to - from)) / size;
      const last = this.parts.at(-1);
      if (samples > 0)
        this.parts.push({
          tables,
          from,
          size,
          samples,
          match: this.total,
          sample: last ? last.sample + last.samples : 0,
        });
      this.total += samples * size;
    };
    for (const game of ascending(spans.map(({ from }) => from)))
      add(game, game + 1, 1, ({ from, start }) => from === game && from < start);
    const cuts = ascending(spans.flatMap(({ start, end }) => [start, end]));
    for (const [index, to] of cuts.slice(1).entries())
      add(cuts[index]!, to, rotation, ({ start, end }) => start <= cuts[index]! && to <= end);
    for (const game of cuts) add(game, game + 1, 1, ({ end, to }) => end === game && end < to);
  }

  private partOf(match: number): Part {
    let index = this.parts.length - 1;
    while (this.parts[index]!.match > match) index--;
    return this.parts[index]!;
  }

  /** Blocks and single matches, numbered together. */
  private sampleOf(match: number): number {
    const part = this.partOf(match);
    return part.sample + Math.floor((match - part.match) / part.size);
  }
}
