import { basename, dirname, join, resolve } from 'node:path';
import { captures, type Dialect, either, framesIn, fromLast, SLASH_COMMENT } from '../dialect';

const PANIC = /^thread '.*'.* panicked at (?:'.*', )?(?<file>.+):(?<line>\d+):\d+/;
const FRAME = /^\s+at (?<file>.+?):(?<line>\d+)(?::\d+)?$/;

export const rust: Dialect = {
  comment: SLASH_COMMENT,
  // A quote that is not closed after one character starts a lifetime.
  string: either(/r#"[^]*?"#/, /"(?:[^"\\]|\\[^])*"/, /'(?:[^'\\\n]|\\.)'/),
  prints: /\bprint(?:ln)?!.*/,
  main: /^(?:pub\s+)?(?:async\s+)?fn\s+main\s*\(/m,
  flush: 'Call flush() after each answer',
  buffering: (code) => (/\.flush\(/.test(code) ? null : /\bBufWriter::\w+\(/.exec(code)),

  imports(code, file, { file: entry }) {
    const own = file === entry || basename(file) === 'mod.rs' ? dirname(file) : file.replace(/\.rs$/, '');
    const modules = captures(code, /\bmod\s+(\w+)\s*;/g).map((name) =>
      [own, dirname(file)].flatMap((folder) => [join(folder, `${name}.rs`), join(folder, name, 'mod.rs')]),
    );
    const named = captures(code, /(?:\binclude(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"/g);
    return [...modules, ...named.map((path) => [resolve(dirname(file), path)])];
  },

  readTrace(lines) {
    // A thread that joins one that has panicked only passes that on.
    const passedOn = lines.findLastIndex((line) => /: Any \{ \.\. \}|^a scoped thread panicked/.test(line));
    const trace = fromLast(passedOn > 0 ? lines.slice(0, passedOn - 1) : lines, PANIC);
    if (!PANIC.test(trace[0] ?? '')) return { frames: [], cause: lines.findLast(Boolean) };
    return {
      frames: [...framesIn(trace, PANIC), ...framesIn(trace, FRAME)],
      cause: trace[1],
      inThread: true,
    };
  },
};
