import { captures, type Dialect, either, framesIn, fromLast, QUOTED, SLASH_COMMENT } from '../dialect';

const THROWN = /^(?:Unhandled exception\.| --->) (.*)/;
const FRAME = /^\s+at .*\) in (?<file>.+):line (?<line>\d+)/;
/** A type, or an extension method, whose class nobody names. */
const DECLARED =
  /(?:\b(?:class|struct|interface|enum|record(?!\s+(?:class|struct)))\s+|\b(?=\w+(?:<[\w, ]*>)?\(\s*this\b))([\p{L}\p{N}_]+)/gu;

export const csharp: Dialect = {
  comment: SLASH_COMMENT,
  string: either(/"""[^]*?"""/, /@\$?"(?:[^"]|"")*"/, QUOTED),
  prints: /\bConsole\.(?:Out\.)?Write(?:Line)?\s*\(.*/,
  // Top-level statements are known by a loop or a print that is not indented.
  main: /\bstatic\b[^;{}(]{1,80}\bMain\s*\(|^(?:(?:System\.)?Console\.|while\s*\(|for\s*\(|var\s|await\s|new\s)/m,
  declares: (skeleton) => captures(skeleton, DECLARED),
  flush: 'Call Flush() after each answer',
  buffering: (code) =>
    /Flush\(|AutoFlush\s*=\s*true/.test(code) ? null : /\bnew StreamWriter\(\s*Console\./.exec(code),
  imports: () => [],

  readTrace(lines) {
    const trace = fromLast(lines, /^Unhandled exception\.|^Stack overflow/);
    const cause = THROWN.exec(fromLast(trace, THROWN)[0] ?? '')?.[1]?.replace(
      /^System\.(?:\w+\.)*(?=\w+:)/,
      '',
    );
    return {
      frames: framesIn(trace, FRAME),
      cause: cause ?? trace.find((line) => /^Stack overflow/.test(line)) ?? lines.findLast(Boolean),
    };
  },
};
