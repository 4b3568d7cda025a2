// Reads what `-E -dI -dD` prints: which `#include` was reached, and which file it led to.
import { resolve } from 'node:path';

/** One time that the preprocessor went through a file. */
export interface Visit {
  file: string;
  /** By line, the directives that were reached. One has no `visit` if its file had been included before. */
  includes: Map<number, { name: string; isQuoted: boolean; visit?: Visit }>;
  /** What came of the file's own lines, definitions included. */
  output: string[];
}

const MARKER = /^# (\d+) "((?:[^"\\]|\\.)*)"(?: (\d))?/;
const INCLUDE = /^#include(?:_next)? (["<])([^">]*)/;

function unescaped(name: string): string {
  const bytes = Buffer.from(name)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : code,
    );
  return Buffer.from(bytes, 'latin1').toString();
}

export function readVisits(preprocessed: string, cwd: string): Visit {
  const visitOf = (file: string): Visit => ({ file, includes: new Map(), output: [] });
  const open = [visitOf('')];
  let line = 1;
  let last: { visit?: Visit } | undefined;
  for (const text of preprocessed.split(/\r?\n/)) {
    const [, number, name, flag] = MARKER.exec(text) ?? [];
    if (number !== undefined) {
      line = Number(number);
      if (flag === '1') open.push(visitOf(resolve(cwd, unescaped(name!))));
      if (flag === '1' && last) last.visit = open.at(-1);
      if (flag === '2' && open.length > 1) open.pop();
      if (flag === '1' || flag === '2') last = undefined;
      continue;
    }
    const [, sign, included] = INCLUDE.exec(text) ?? [];
    const { includes, output } = open.at(-1)!;
    if (included !== undefined)
      last = includes.set(line, { name: included, isQuoted: sign === '"' }).get(line);
    if (text.trim() !== '') output.push(text);
    line++;
  }
  return open[0]!;
}
