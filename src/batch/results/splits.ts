// A batch's results by kind of match: by a figure, the seat, or the number of turns.
import { type Condition, meets, printCondition } from '../../core/conditions';
import { changesIn, MAX_FIGURES } from '../../core/figures';
import { UserError } from '../../core/result';
import { listOf, percent, printable, quote } from '../../core/text';
import { type BatchPlan, type MatchResult, shareIn } from '../plan';
import { Schedule } from '../schedule';
import { type GroupScore, scoreOfGroup } from '../stats/groups';
import { Repeats } from './repeats';
import type { Results } from './results';

/** With more values than this, matches go into so many ranges. */
const [MAX_VALUES, RANGES] = [8, 4];
const LUCK = 0.05;
/** A user who sets a condition may have tried this many. */
const TRIED_CONDITIONS = 20;

export interface Group extends Partial<Omit<GroupScore, 'chance'>> {
  label: string;
  /** Its least value, and its greatest. */
  from: number;
  to: number;
  games: number;
}

export interface Split {
  by: string;
  /** In the order of their values. */
  groups: Group[];
  /** How many matches have no such value. */
  without: number;
  /** Whether the bot's scores differ by more than luck would explain, with every split that could be tried. */
  differs: boolean;
  conclusion: string;
}

/** Of journals, as the user asked for them. */
export interface Standings {
  /** Of the matches that meet the conditions. */
  results: Results;
  where: readonly Condition[];
  split?: Split & { bot: string; results: Results[] };
}

const print = (value: number): string => String(Number(value.toPrecision(12)));

/** Ranges with about equally many matches. */
function rangesOf(values: readonly number[]): [from: number, to: number][] {
  const sorted = Float64Array.from(values).sort();
  const distinct = [...new Set(sorted)];
  if (distinct.length <= MAX_VALUES) return distinct.map((value) => [value, value]);
  const ranges: [number, number][] = [];
  for (let start = 0, left = RANGES; start < sorted.length; left--) {
    const to = sorted[start + Math.ceil((sorted.length - start) / left) - 1]!;
    ranges.push([sorted[start]!, to]);
    start = sorted.lastIndexOf(to) + 1;
  }
  return ranges;
}

/** What is known of each match, in the order in which they were added. A figure is the one bot's, or else the match's. */
export class MatchFacts {
  /** Each one's number in its batch. */
  readonly matches: number[] = [];
  private readonly scores: number[] = [];
  private readonly blocks: number[] = [];
  private readonly open = new Map<string, { index: number; matches: number }>();
  private blockCount = 0;
  /** NaN, or nothing, where a match has no such value. */
  private readonly columns = new Map<string, number[]>([
    ['seat', []],
    ['turns', []],
  ]);
  /** Those that are known only at a match's end. */
  private readonly changing = new Set(['turns']);
  private readonly rotation: number;
  private readonly repeats: Repeats;

  constructor(
    private readonly plan: BatchPlan,
    readonly bot: number,
  ) {
    this.rotation = new Schedule(plan).rotation;
    this.repeats = new Repeats(plan, this.rotation);
  }

  add(result: MatchResult, block: string | null): void {
    const row = this.matches.push(result.match) - 1;
    const seat = result.bots.indexOf(this.bot);
    const rivals = [...new Set(result.bots)].filter((other) => other !== this.bot);
    const points = rivals.reduce((sum, rival) => sum + shareIn(result, this.bot, rival), 0);
    this.scores.push(this.repeats.isRepeat(result, block) || seat < 0 ? NaN : points / rivals.length);
    this.blocks.push(this.indexOf(block));
    const figures = (result.figures ?? []).flat();
    for (const { name } of figures)
      if (!this.columns.has(name) && this.columns.size < 3 * MAX_FIGURES) this.columns.set(name, []);
    for (const figure of figures) if (changesIn(figure)) this.changing.add(figure.name);
    for (const [name, column] of this.columns) {
      const all = figures.filter((figure) => figure.name === name);
      const agreed = all.every(({ last }) => last === all[0]!.last) ? all[0] : undefined;
      const figure = result.figures?.[seat]?.find((one) => one.name === name) ?? agreed;
      while (column.length < row) column.push(NaN);
      column.push(
        name === 'turns' ? result.turns : name === 'seat' ? (seat < 0 ? NaN : seat) : (figure?.last ?? NaN),
      );
    }
  }

  /** First the figures that tell what kind of match it is, as they never change in one. */
  get names(): string[] {
    const order = (name: string): number => (this.changing.has(name) ? 2 : name === 'seat' ? 1 : 0);
    return [...this.columns.keys()].sort((a, b) => order(a) - order(b) || (a < b ? -1 : 1));
  }

  isKind(name: string): boolean {
    return !this.changing.has(name);
  }

  /** By match, whether it meets them all. */
  select(where: readonly Condition[]): boolean[] {
    const columns = where.map(({ name }) => this.columnOf(name));
    return this.matches.map((_, row) => where.every((one, index) => meets(columns[index]![row]!, one)));
  }

  /** `groupOf` has each match's group, or -1. */
  split(by: string, where: readonly Condition[] = []): Split & { groupOf: Int8Array } {
    const [column, chosen] = [this.columnOf(by), this.select(where)];
    const values = column.filter((value, row) => chosen[row] && !Number.isNaN(value));
    const ranges = rangesOf(values);
    const groupOf = Int8Array.from(column, (value, row) =>
      chosen[row] ? ranges.findIndex(([, to]) => value <= to) : -1,
    );
    const scores = ranges.map((_, group) =>
      scoreOfGroup({ scores: this.scores, blocks: this.blocks, groupOf }, group),
    );
    const groups = ranges.map(([from, to], group): Group => {
      const { score, low, high } = scores[group] ?? {};
      const label = from === to ? print(from) : `${print(from)}${from < 0 ? ' to ' : '–'}${print(to)}`;
      return { label, from, to, games: groupOf.filter((one) => one === group).length, score, low, high };
    });
    // Of two groups, one is the rest of the other.
    const tries =
      this.columns.size * (groups.length > 2 ? groups.length : 1) * (where.length > 0 ? TRIED_CONDITIONS : 1);
    const differs = scores.some((one) => one !== undefined && one.chance * tries < LUCK);
    const without = chosen.filter(Boolean).length - values.length;
    return { by, groups, groupOf, without, differs, conclusion: this.conclude(by, groups, differs, where) };
  }

  private conclude(
    by: string,
    groups: readonly Group[],
    differs: boolean,
    where: readonly Condition[],
  ): string {
    const { name } = this.plan.bots[this.bot]!;
    const scored = groups.filter(({ score }) => score !== undefined).sort((a, b) => a.score! - b.score!);
    const among = where.length > 0 ? ` where ${listOf(where.map(printCondition), 'and')}` : '';
    if (scored.length < 2)
      return `The matches of ${name}${among} do not differ in ${by}, so there is nothing to compare.`;
    if (!differs)
      return `The differences by ${by} could be luck: of ${this.columns.size} ways to split these matches, one may well look like this.`;
    const tell = ({ score, label }: Group): string => `${percent(score!)} where ${by} is ${label}`;
    const effect = this.isKind(by)
      ? ''
      : ` But ${by} is known only at a match's end, so it may follow from the result.`;
    return `${name} scores ${tell(scored[0]!)}, and ${tell(scored.at(-1)!)}. That is more than luck would explain.${effect}`;
  }

  private columnOf(name: string): number[] {
    const column = this.columns.get(name);
    if (column) return column;
    throw new UserError(
      printable(
        `These matches have no figure ${quote(name)}. They have ${listOf(this.names, 'and')}. A bot adds one by logging a line such as "[TDATA] cells = 64".`,
      ),
    );
  }

  private indexOf(block: string | null): number {
    if (block === null) return this.blockCount++;
    const known = this.open.get(block) ?? { index: this.blockCount++, matches: 0 };
    if (++known.matches < this.rotation) this.open.set(block, known);
    else this.open.delete(block);
    return known.index;
  }
}
