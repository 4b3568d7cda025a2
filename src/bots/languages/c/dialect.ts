import { dirname, resolve } from 'node:path';
import { captures, type Dialect, either, framesIn, QUOTED, SLASH_COMMENT } from '../dialect';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm;
const PATH = String.raw`(?<file>(?:[A-Za-z]:[\\/])?[^:]+\.\w+):(?<line>\d+)`;

/** A frame of AddressSanitizer's report, its complaint about undefined behaviour, or a failed assertion. */
const SANITIZER_FRAME = new RegExp(String.raw`^\s*#\d+ 0x\w+ in .*? (?=/|[A-Za-z]:[\\/])${PATH}`);
/** On macOS it has only the file's name. */
const APPLE_FRAME =
  /^\s*#\d+ 0x\w+ in (?!.* (?:\/|[A-Za-z]:[\\/]))(?:.*\)(?: const)?|\S+) (?<file>[^:]+\.\w+):(?<line>\d+)/;
/** Apple's and Microsoft's words, and MinGW's. */
const OTHER_ASSERTION = /^(?:Assertion failed: .*, file |File: )(?<file>.+), [Ll]ine (?<line>\d+)/;
const UNDEFINED_BEHAVIOUR = new RegExp(String.raw`^${PATH}:\d+: runtime error`);
const ASSERTION = new RegExp(String.raw`^\S+: ${PATH}: .*Assertion`);

/** C and C++. */
export const c: Dialect = {
  comment: SLASH_COMMENT,
  string: either(/R"\([^]*?\)"/, QUOTED),
  prints: /(?:(?:\bstd::)?\bcout\s*<<|\b(?:printf|puts)\s*\(|\bfprintf\s*\(\s*stdout).*/,
  main: /\bmain\s*\(/,
  flush: 'End each answer with std::endl',
  buffering: (code) =>
    /\btie\s*\(\s*(?:0|nullptr|NULL)\s*\)/.test(code) && /sync_with_stdio\s*\(\s*(?:false|0)/.test(code)
      ? /(?:\bstd::)?\bcout\s*<<(?![^;]*\b(?:endl|flush|unitbuf)\b)[^;]{0,500};(?![^;]{0,200}\b(?:endl|flush)\b)/.exec(
          code,
        )
      : null,

  imports(code, file, { roots = [] }) {
    return captures(code, INCLUDE).flatMap((name) => {
      const headers = [dirname(file), ...roots].map((folder) => resolve(folder, name));
      // What a header declares is usually defined in the source file of the same name.
      const stems = headers.filter((path) => /\.h\w*$/.test(path)).map((path) => path.replace(/\.h\w*$/, ''));
      return [
        headers,
        stems.flatMap((stem) => ['.c', '.cpp', '.cc', '.cxx'].map((extension) => stem + extension)),
      ];
    });
  },

  units(files) {
    const included = files.flatMap(({ path, code }) =>
      captures(code, INCLUDE).map((name) => resolve(dirname(path), name)),
    );
    const isUnit = (path: string, code: string): boolean =>
      /\.c(pp|c|xx)?$/.test(path) && !included.includes(path) && !/\bmain\s*\(/.test(code);
    return files.filter(({ path, code }, index) => index === 0 || isUnit(path, code)).map(({ path }) => path);
  },

  readTrace(lines) {
    const frames = [UNDEFINED_BEHAVIOUR, SANITIZER_FRAME, APPLE_FRAME, ASSERTION, OTHER_ASSERTION].flatMap(
      (pattern) => framesIn(lines, pattern),
    );
    const cause = lines
      .map(
        (line) =>
          /Assertion .*|(?<=^Expression: ).*|(?<=what\(\):\s+)\S.*|.*(?:double free|smashing).*/.exec(
            line,
          )?.[0],
      )
      .findLast(Boolean);
    return { frames, cause };
  },
};
