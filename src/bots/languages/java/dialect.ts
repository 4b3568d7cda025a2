import { basename, dirname, join, parse } from 'node:path';
import { filesIn } from '../../../storage/files';
import { captures, type Dialect, either, fromLast, outermost, QUOTED, SLASH_COMMENT } from '../dialect';

const TYPE = /\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
const THROWN = /^(?:Exception in thread ".*?"|Caused by:) (.*)/;
/** A frame of the JDK has its module and a slash before the class. */
const FRAME = /^\s+at (?!java\.|jdk\.|sun\.)(?<type>[^\s(]+)\.[^\s.(]+\((?<file>[^:()]+):(?<line>\d+)\)/;

export function packageOf(code: string): string[] {
  return /\bpackage\s+([\w.]+)\s*(?:;|$)/m.exec(code)?.[1]?.split('.') ?? [];
}

/** The name that a source is compiled under, and that traces show. In a plain locale Java opens only ASCII names. */
export function compiledName(path: string): string {
  // A file with no class gives its name to one.
  return parse(path).name.replace(/\W|^(?=\d)/g, '_') + parse(path).ext.toLowerCase();
}

/** The classes that have a `main`, as the JVM names them. One outside any class is in `unnamed`. */
export function mainClassesOf(skeleton: string, unnamed: string): string[] {
  const found: string[][] = [];
  const open: (string | undefined)[] = [];
  let declared: string | undefined;
  for (const [token, name] of skeleton.matchAll(
    new RegExp(String.raw`${TYPE.source}|[{}]|\bvoid\s+main\s*\(`, 'gu'),
  )) {
    if (name) declared = name;
    else if (token === '}') open.pop();
    else if (token === '{') [open[open.length], declared] = [declared, undefined];
    else found.push(open.filter((one) => one !== undefined));
  }
  if (found.some(({ length }) => length === 0)) return [unnamed];
  return found.map((names) => [...packageOf(skeleton), names.join('$')].join('.'));
}

export const java: Dialect = {
  comment: SLASH_COMMENT,
  string: either(/"""[^]*?"""/, QUOTED),
  prints: /\bSystem\.out\.print(?:ln|f)?\s*\(.*/,
  main: /\bvoid\s+main\s*\(/,
  declares: (skeleton) => captures(outermost(skeleton), TYPE),
  nameInTrace: ({ path, code }) => [...packageOf(code), compiledName(path)].join('/'),
  packageOf,
  flush: 'Call flush() after each answer',
  buffering: (code) =>
    /\.flush\(/.test(code)
      ? null
      : /\b(?:PrintWriter|BufferedWriter)\s*\((?![^;\n]*\btrue\b)[^;\n]*System\.`?out|\bout`?\.bufferedWriter/.exec(
          code,
        ),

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
    // Two packages may each have a file of one name.
    const frames = [...root, ...trace].flatMap((text) => {
      const { type, file, line } = FRAME.exec(text)?.groups ?? {};
      return type ? { file: [...type.split('.').slice(0, -1), file].join('/'), line: Number(line) } : [];
    });
    return { frames, cause, inThread: THROWN.test(trace[0] ?? '') };
  },
};
