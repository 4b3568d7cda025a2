// A bot's figures and its use of time: from one match into its result, and from many results into means.
import { changesIn, type Figures, MAX_FIGURES, plotsOf, sampled, sampledTurn } from '../../core/figures';
import { type Timed, type TimeUse, timeUseOf, together } from '../../core/time-use';
import type { Answer } from '../../match/player';
import type { MatchResult } from '../plan';

/** What a seat did in a match. `log` has its standard error by turn. */
export interface Tape {
  answers: Answer[];
  log: [turn: number, text: string][];
}

function timeOf({ answers }: Tape): TimeUse | null {
  const timed: Timed[] = [];
  for (const { ms, limitMs, silence } of answers)
    if (limitMs !== undefined || (silence === 'late' && ms > 0)) timed.push([ms, limitMs ?? ms]);
  return timeUseOf(timed) ?? null;
}

export function measuresOf(
  own: readonly [number, Figures][],
  tapes: readonly Tape[],
  isTimed: boolean,
): Pick<MatchResult, 'figures' | 'times'> {
  if (own.length === 0 && !isTimed) return {};
  const plots = plotsOf(
    own,
    tapes.map(({ log }) => log),
  );
  const figures = tapes.map((_, seat) =>
    plots
      .filter((plot) => (plot.seat ?? seat) === seat)
      .map((plot) => ({ name: plot.name, last: plot.points.at(-1)![1], values: sampled(plot) })),
  );
  return { ...(plots.length > 0 && { figures }), ...(isTimed && { times: tapes.map(timeOf) }) };
}

export interface Means {
  matches: number;
  /** Of its last value in each. */
  mean: number;
  /** Over the matches that lasted so long. Empty for a figure that changed in none. */
  byTurn: [turn: number, mean: number][];
}

/** A side is null if no such match had the figure. */
export interface FigureSummary {
  name: string;
  wins: Means | null;
  losses: Means | null;
}

/** Sums and counts: of the last values, and then of each sampled turn's. */
type Sums = [sum: number, count: number][];

/** Less precise than the sum, so that the order of the matches does not show. */
const meanOf = ([sum, count]: Sums[number]): number => Number((sum / count).toPrecision(6));

function meansOf([last, ...turns]: Sums, changes: boolean): Means | null {
  if (!last) return null;
  const byTurn = turns.flatMap((sums, index): Means['byTurn'] =>
    changes && sums[1] > 0 ? [[sampledTurn(index), meanOf(sums)]] : [],
  );
  return { matches: last[1], mean: meanOf(last), byTurn };
}

/** Of one bot. */
export class Measures {
  time: TimeUse | undefined;
  private readonly changing = new Set<string>();
  private readonly sums = new Map<string, { wins: Sums; losses: Sums }>();

  add({ bots, times, figures }: MatchResult, bot: number, record: 'wins' | 'draws' | 'losses'): void {
    for (const [seat, seated] of bots.entries()) {
      if (seated !== bot) continue;
      const time = times?.[seat];
      if (time) this.time = this.time ? together(this.time, time) : time;
      // With several seats, its first stands for it.
      if (record === 'draws' || seat !== bots.indexOf(bot)) continue;
      for (const { name, last, values } of figures?.[seat] ?? []) {
        if (!this.sums.has(name) && this.sums.size < 3 * MAX_FIGURES)
          this.sums.set(name, { wins: [], losses: [] });
        const sums = this.sums.get(name)?.[record];
        if (sums && changesIn({ last, values })) this.changing.add(name);
        for (let index = 0; sums && index <= values.length; index++) {
          const [value, sum] = [index === 0 ? last : (values[index - 1] ?? null), (sums[index] ??= [0, 0])];
          if (value === null) continue;
          sum[0] += value;
          sum[1]++;
        }
      }
    }
  }

  /** By name. */
  get figures(): FigureSummary[] {
    return [...this.sums]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, { wins, losses }]) => ({
        name,
        wins: meansOf(wins, this.changing.has(name)),
        losses: meansOf(losses, this.changing.has(name)),
      }));
  }
}
