import { basename, dirname, join } from 'node:path';
import { filesIn } from '../../storage/files';
import { captures, type Dialect, either, framesIn, fromLast, QUOTED, SLASH_COMMENT } from './dialect';

const TYPE = /\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
const THROWN = /^(?:Exception in thread ".*?"|Caused by:) (.*)/;
/** A frame of the JDK has its module and a slash before the class. */
const FRAME = /^\s+at (?!java\.|jdk\.|sun\.)[^\s(]+\((?<file>[^:()]+):(?<line>\d+)\)/;

function packageOf(code: string): string[] {
  return /\bpackage\s+([\w.]+)\s*;/.exec(code)?.[1]?.split('.') ?? [];
}

/** The name that a source is compiled under, and that traces show. In a plain locale Java opens only ASCII names. */
export function compiledName(path: string): string {
  return basename(path).replace(/[^\w.-]/g, '_');
}

/** The class that has `main`, as the JVM names it. `skeleton` has no comments or strings. */
export function mainClassOf(skeleton: string): string | undefined {
  const open: (string | undefined)[] = [];
  let declared: string | undefined;
  for (const [token, name] of skeleton.matchAll(
    new RegExp(String.raw`${TYPE.source}|[{}]|\bvoid\s+main\s*\(`, 'gu'),
  )) {
    if (name) declared = name;
    else if (token === '}') open.pop();
    else if (token === '{') [open[open.length], declared] = [declared, undefined];
    else if (open.length > 0) return [...packageOf(skeleton), open.filter(Boolean).join('$')].join('.');
  }
  return undefined;
}

export const java: Dialect = {
  comment: SLASH_COMMENT,
  string: either(/"""[^]*?"""/, QUOTED),
  prints: /\bSystem\.out\.print(?:ln|f)?\s*\(.*/,

  /** A class is in the file of its name, in this folder or in a package that is imported. */
  imports(code, file) {
    const root = join(dirname(file), ...packageOf(code).map(() => '..'));
    const packages = captures(code, /\bimport\s+(?:static\s+)?((?:[a-z_]\w*\.)+)/g).map((name) =>
      name.split('.'),
    );
    const folders = [
      dirname(file),
      ...packages.flatMap((parts) => [join(root, ...parts), join(dirname(file), ...parts)]),
    ];
    const used = new Set(code.replace(new RegExp(QUOTED, 'g'), '').match(/[\p{L}\p{N}_$]+/gu));
    for (const name of captures(code, TYPE)) used.delete(name);
    const isUsed = (path: string): boolean =>
      /[\\/]\p{Lu}[^\\/]*\.java$/u.test(path) && used.has(basename(path, '.java'));
    return [...new Set(folders)]
      .flatMap(filesIn)
      .filter(isUsed)
      .map((path) => [path]);
  },

  readTrace(lines) {
    const trace = fromLast(lines, /^Exception in thread/);
    const root = fromLast(trace, THROWN);
    const cause = THROWN.exec(root[0] ?? '')?.[1]?.replace(/^java\.\w+\./, '') ?? lines.findLast(Boolean);
    return { frames: [...framesIn(root, FRAME), ...framesIn(trace, FRAME)], cause };
  },
};
