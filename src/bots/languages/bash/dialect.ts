import { dirname, resolve } from 'node:path';
import { captures, type Dialect, framesIn, QUOTED } from '../dialect';

const COMPLAINT = /^(?<file>.+?): (?:eval: )?line (?<line>\d+): (?<cause>[^`].*)/;

export const shell: Dialect = {
  comment: /(?<![^\s;])#.*/,
  string: QUOTED,
  bareWords: true,
  prints: /(?<!\$\(\s*)\b(?:echo|printf)\b(?![^;]*[>|])[^;]*/,
  imports: (code, _file, { file: entry }) =>
    captures(code, /^[ \t]*(?:source|\.)[ \t]+["']?([^\s"';$]+)/gm).map((path) => [
      resolve(dirname(entry), path),
    ]),

  readTrace(lines) {
    const last = lines.findLast((line) => COMPLAINT.test(line)) ?? '';
    return {
      frames: framesIn([last], COMPLAINT),
      cause: COMPLAINT.exec(last)?.groups?.cause ?? lines.findLast(Boolean),
    };
  },
};
