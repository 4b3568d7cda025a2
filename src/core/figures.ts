// Numbers about a match, by turn: a game's own, and those that bots log in cgarena's way.

/** A game's own: by name, and then by seat. */
export type Figures = Record<string, number[]>;

export interface Plot {
  name: string;
  /** Null if it is about the whole match. */
  seat: number | null;
  /** In the order of their turns. */
  points: [turn: number, value: number][];
}

/** For a game, and for each bot. */
export const MAX_FIGURES = 16;
export const MAX_FIGURE_NAME = 40;
const DATA =
  /^[ \t]*\[([TP])DATA(\+?)\](?:\[(\d{1,6})\])?[ \t]*([^\s=]{1,40})[ \t]*=[ \t]*([-+.\de]+)[ \t\r]*$/gim;

/** A batch keeps a figure on these turns only: each up to 8, and then four until the number has doubled. */
export function sampledTurn(index: number): number {
  return index < 8 ? index : (4 + (index % 4)) * 2 ** (Math.floor(index / 4) - 1);
}

export function isSampled(turn: number): boolean {
  return turn < 8 || turn % 2 ** (29 - Math.clz32(turn)) === 0;
}

/** A value with no turn of its own belongs to the one on which it was logged. With a +, it adds to the last. Only numbers are kept. */
function loggedBy(seat: number, log: readonly (readonly [turn: number, text: string])[]): Plot[] {
  const found = new Map<
    string,
    { name: string; seat: number | null; values: Map<number, number>; last: number }
  >();
  let rest = '';
  for (const [turn, text] of log) {
    const lines = rest + text;
    rest = lines.slice(lines.lastIndexOf('\n') + 1).slice(0, 200);
    for (const [, kind, adds, own, name = '', value] of lines
      .slice(0, lines.lastIndexOf('\n') + 1)
      .matchAll(DATA)) {
      if (!(Math.abs(Number(value)) < 1e100)) continue;
      if (!found.has(name) && found.size < MAX_FIGURES)
        found.set(name, { name, seat: /p/i.test(kind!) ? seat : null, values: new Map(), last: 0 });
      const figure = found.get(name);
      if (!figure) continue;
      figure.last = Number(value) + (adds ? figure.last : 0);
      figure.values.set(own === undefined ? turn : Number(own), figure.last);
    }
  }
  return [...found.values()].map(({ name, seat: whose, values }) => ({
    name,
    seat: whose,
    points: [...values].sort(([a], [b]) => a - b),
  }));
}

/** `logs` has each seat's standard error. Of two with one name and seat, the first is kept. */
export function plotsOf(
  own: readonly (readonly [turn: number, figures: Figures])[],
  logs: readonly (readonly (readonly [turn: number, text: string])[])[],
): Plot[] {
  const names = [...new Set(own.flatMap(([, figures]) => Object.keys(figures)))].slice(0, MAX_FIGURES);
  const ofGame = names.flatMap((name) =>
    logs.map((_, seat): Plot => {
      const points: Plot['points'] = [];
      for (const [turn, figures] of own) {
        const value = figures[name]?.[seat];
        if (value !== undefined) points.push([turn, value]);
      }
      return { name, seat, points };
    }),
  );
  const all = [...ofGame, ...logs.flatMap((log, seat) => loggedBy(seat, log))].filter(
    ({ points }) => points.length > 0,
  );
  const clash = (a: Plot, b: Plot): boolean => a.name === b.name && (a.seat ?? b.seat) === (b.seat ?? a.seat);
  return all.filter((plot, index) => all.findIndex((other) => clash(plot, other)) === index);
}

/** Its value on each sampled turn up to its last, or else before that turn. None for a figure that was given once. */
export function sampled({ points }: Plot): (number | null)[] {
  const values: (number | null)[] = [];
  for (let at = -1; points.length > 1 && sampledTurn(values.length) <= points.at(-1)![0];) {
    while ((points[at + 1]?.[0] ?? Infinity) <= sampledTurn(values.length)) at++;
    values.push(points[at]?.[1] ?? null);
  }
  return values;
}

/** Of a figure as a batch keeps it. */
export function changesIn({ last, values }: { last: number; values: readonly (number | null)[] }): boolean {
  return values.some((value) => value !== null && value !== last);
}

/** Short enough for a table or an axis. */
export function printFigure(value: number): string {
  return Number(value.toPrecision(Math.abs(value) >= 1000 ? 4 : 3)).toLocaleString('en-US', {
    maximumSignificantDigits: 4,
  });
}
