import { dirname, extname, resolve } from 'node:path';
import { shell } from './bash/dialect';
import { c } from './c/dialect';
import { csharp } from './csharp/dialect';
import {
  captures,
  type Dialect,
  either,
  framesIn,
  HASH_COMMENT,
  QUOTED,
  SLASH_COMMENT,
  type Trace,
} from './dialect';
import { go } from './go/dialect';
import { java } from './java/dialect';
import { javascript } from './javascript/dialect';
import { kotlin } from './kotlin/dialect';
import { python } from './python/dialect';
import { ruby } from './ruby/dialect';
import { rust } from './rust/dialect';

/** For a language that `showdown.json` adds: what most languages have in common. */
const generic: Dialect = {
  comment: either(SLASH_COMMENT, HASH_COMMENT, /--[ \t].*/),
  string: QUOTED,
  prints: /\b(?:print|println|puts|echo|WriteLine)\b.*/,
  imports: (code, file) =>
    captures(code, /\b(?:require|import|include|use|load)[ \t(]+["']?([\w./-]+)/g).map((name) =>
      [name, name.replaceAll('.', '/')].map((path) => resolve(dirname(file), path + extname(file))),
    ),
  readTrace: (lines) => ({
    frames: framesIn(lines, /(?<![^\s:("'])(?<file>[^\s:("']+\.\w+)(?::| line )(?<line>\d+)/),
    cause: lines.findLast((line) => /^\S/.test(line)),
  }),
};

export const DIALECTS = {
  python,
  javascript,
  shell,
  ruby,
  c,
  rust,
  go,
  java,
  kotlin,
  csharp,
  generic,
} as const;
export type DialectName = keyof typeof DIALECTS;

/** No trace has longer lines, and the patterns must stay quick on whatever a bot prints. */
const MAX_TRACE_LINE = 600;

export function readTrace(dialect: DialectName, stderr: string): Trace {
  // eslint-disable-next-line no-control-regex -- some runtimes colour their traces
  const lines = stderr.replace(/\x1b\[[\d;]{0,20}m/g, '').split(/\r?\n/);
  return DIALECTS[dialect].readTrace(lines.map((line) => line.slice(0, MAX_TRACE_LINE)));
}
