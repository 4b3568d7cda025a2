import { dirname, join } from 'node:path';
import { type Dialect, either, framesIn, fromLast, HASH_COMMENT, QUOTED } from '../dialect';

const LONG_STRING = /"""[^]*?"""|'''[^]*?'''/;
/** A long string that starts its line is taken for a docstring. */
const DOCSTRING = new RegExp(`^[ \\t]*(?:${LONG_STRING.source})`);
const IMPORT = /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm;
const FRAME = /^[\s|]*File "(?<file>.+)", line (?<line>\d+)/;

export const python: Dialect = {
  comment: either(HASH_COMMENT, DOCSTRING),
  string: either(LONG_STRING, QUOTED),
  prints: /(?<![\w.])print\s*\((?!.*\bfile\s*=\s*(?!(?:sys\.)?stdout)\S).*|(?:sys\.)?stdout\.write\s*\(.*/,

  imports(code, file, { file: entry, roots = [] }) {
    return [...code.matchAll(IMPORT)].flatMap(([, dots = '', from = '', names = '']) => {
      const bases = dots
        ? [join(file, ...Array<string>(dots.length).fill('..'))]
        : [dirname(entry), ...roots];
      const modules = names.split(',').map((name) => `${from}.${/[\w.]+/.exec(name)?.[0] ?? ''}`);
      return [...(from ? [from] : []), ...modules].map((module) => {
        const paths = bases.map((base) => join(base, ...module.split('.')));
        return paths.flatMap((path) => [`${path}.py`, join(path, '__init__.py')]);
      });
    });
  },

  readTrace(lines) {
    const trace = fromLast(lines, /^Traceback \(most recent call last\)/);
    const last = trace.findLastIndex((line) => FRAME.test(line));
    const cause = last < 0 ? lines.findLast(Boolean) : trace.slice(last).find((line) => /^\S/.test(line));
    const inThread = lines.some((line) => /^Exception in thread/.test(line));
    return { frames: framesIn(trace, FRAME).reverse(), cause, inThread };
  },
};
