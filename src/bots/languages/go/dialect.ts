import { dirname, join } from 'node:path';
import { filesIn, isFile, readText } from '../../../storage/files';
import { captures, type Dialect, either, framesIn, fromLast, QUOTED, SLASH_COMMENT } from '../dialect';

const PANIC = /^(?:panic|fatal error): (.*)/;
const FRAME = /^\t(?<file>.+\.go):(?<line>\d+)/;
const MAX_BYTES = 8 * 2 ** 20;

/** A package's files. One with a `main` of its own is another bot. */
function packageFiles(folder: string): string[] {
  return filesIn(folder).filter(
    (path) => /(?<!_test)\.go$/.test(path) && !/^func main\(/m.test(readText(path, MAX_BYTES)),
  );
}

function moduleOf(folder: string): { root: string; name: string } | undefined {
  const path = join(folder, 'go.mod');
  if (isFile(path))
    return { root: folder, name: /^module\s+"?([^\s"]+)/m.exec(readText(path, MAX_BYTES))?.[1] ?? '' };
  return dirname(folder) === folder ? undefined : moduleOf(dirname(folder));
}

export const go: Dialect = {
  comment: SLASH_COMMENT,
  string: either(QUOTED, /`[^`]*`/),
  prints: /\bfmt\.(?:Print(?:ln|f)?\(|Fprint(?:ln|f)?\(\s*os\.Stdout).*/,
  main: /^func main\(/m,
  flush: 'Call Flush() after each answer',
  buffering: (code) =>
    /(?<!defer \w+)\.Flush\(/.test(code) ? null : /\bbufio\.NewWriter\w*\(\s*os\.Stdout/.exec(code),

  imports(code, file) {
    const module = moduleOf(dirname(file));
    const folders = captures(code, /"([\w./-]+)"/g).flatMap((path) =>
      module && path.startsWith(`${module.name}/`) ? join(module.root, path.slice(module.name.length)) : [],
    );
    const files = [...new Set([dirname(file), ...folders])].flatMap(packageFiles);
    return [...files, ...(module ? [join(module.root, 'go.mod')] : [])].map((path) => [path]);
  },

  units: (files) =>
    files
      .map(({ path }) => path)
      .filter((path, _index, [entry]) => path.endsWith('.go') && dirname(path) === dirname(entry!)),

  readTrace(lines) {
    const trace = fromLast(lines, PANIC);
    return {
      frames: framesIn(trace, FRAME),
      cause: PANIC.exec(trace[0] ?? '')?.[1] ?? lines.findLast(Boolean),
    };
  },
};
