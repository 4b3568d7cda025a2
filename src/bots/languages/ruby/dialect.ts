import { dirname, resolve } from 'node:path';
import { captures, type Dialect, either, framesIn, fromLast, HASH_COMMENT, QUOTED } from '../dialect';

const RAISED = /^(?:\S+: )?(?<file>\S.*?):(?<line>\d+):(?:in [`'].*?':)? (?<cause>(?!warning).*)/;
const CALLER = /^\s+from (?<file>.+?):(?<line>\d+)/;

export const ruby: Dialect = {
  comment: either(HASH_COMMENT, /^=begin[^]*?^=end/),
  string: QUOTED,
  prints: /(?<!(?:STDERR|stderr)\.)\b(?:puts|print)\b.*/,
  imports: (code, file) =>
    captures(code, /\b(?:require_relative[\s(]*["']|(?:require|load)[\s(]*["'](?=\.))([^"'\n]+)/g).map(
      (name) => [resolve(dirname(file), name.replace(/(\.rb)?$/, '.rb'))],
    ),

  readTrace(lines) {
    const trace = fromLast(lines, RAISED);
    const cause = RAISED.exec(trace[0] ?? '')?.groups?.cause ?? lines.findLast(Boolean);
    return {
      frames: [...framesIn(trace.slice(0, 1), RAISED), ...framesIn(trace, CALLER)],
      cause,
      inThread: lines.some((line) => /^#<Thread:.* terminated with exception/.test(line)),
    };
  },
};
