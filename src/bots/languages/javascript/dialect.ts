import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { captures, type Dialect, either, framesIn, QUOTED, SLASH_COMMENT } from '../dialect';
import { isFile } from '../../../storage/files';

const EXTENSIONS = ['.js', '.ts', '.mjs', '.mts', '.cjs', '.cts', '.json'];
const LOCAL_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?(?:\/[^'"\n]*)?)['"]/g;
const STATIC_IMPORT = /(?:\bfrom|^import)\s*['"]((?:\.|[@~]\/)[^'"\n]*)['"](?!\s*(?:with|assert)\b)/gm;

const PATH = String.raw`(?<file>(?:file:|/|[A-Za-z]:\\).*?)`;
/** Node starts an uncaught error with where it was thrown, that line's text, and a caret. */
const THROWN_AT = new RegExp(String.raw`^${PATH}:(?<line>\d+)$`);
const FRAME = new RegExp(String.raw`^\s+at (?:async )?(?:.*? \()??${PATH}:(?<line>\d+):\d+\)?(?: \{)?$`);

/** The files that a relative import could mean. TypeScript writes `./a.js` for `./a.ts`. */
function moduleCandidates(from: string, specifier: string): string[] {
  const path = resolve(dirname(from), specifier);
  return [
    path,
    path.replace(/\.([cm]?)js$/, '.$1ts'),
    ...EXTENSIONS.map((extension) => path + extension),
    ...EXTENSIONS.map((extension) => join(path, `index${extension}`)),
  ];
}

/** Whether it has an `import` that Node would refuse: of a folder, of JSON, with no extension, or by an alias. */
export function needsBundler({ path, code }: { path: string; code: string }): boolean {
  return captures(code, STATIC_IMPORT).some(
    (specifier) =>
      !specifier.startsWith('.') || specifier.endsWith('.json') || !isFile(resolve(dirname(path), specifier)),
  );
}

function pathOf(file: string): string {
  try {
    return file.startsWith('file:') ? fileURLToPath(file) : file;
  } catch {
    return file;
  }
}

export const javascript: Dialect = {
  comment: SLASH_COMMENT,
  string: either(QUOTED, /`(?:[^`\\]|\\[^])*`/),
  prints: /(?:\bconsole\.(?:log|info)|\bprocess\.stdout\.write|(?<![\w.]|function )print)\s*\(.*/,
  imports: (code, file) => captures(code, LOCAL_IMPORT).map((specifier) => moduleCandidates(file, specifier)),

  readTrace(lines) {
    const caret = lines.findLastIndex(
      (line, at) => /^\s*\^*$/.test(line) && /^\S.*:\d+$/.test(lines[at - 2] ?? ''),
    );
    const trace = lines.slice(Math.max(0, caret - 2));
    const frames = [...framesIn(trace, FRAME)];
    const [thrownAt] = caret < 0 ? [] : framesIn(trace.slice(0, 1), THROWN_AT);
    if (thrownAt) frames.unshift(thrownAt);
    const cause = caret < 0 ? lines.findLast((line) => /^\S/.test(line)) : trace.slice(3).find(Boolean);
    return { frames: frames.map(({ file, line }) => ({ file: pathOf(file), line })), cause };
  },
};
