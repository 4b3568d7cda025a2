export interface TraceFrame {
  /** As the trace writes it: perhaps relative, or only a file's name. */
  file: string;
  line: number;
  /** Of its function. */
  name?: string;
}

export interface Trace {
  /** Innermost first. */
  frames: TraceFrame[];
  /** The error, as the program put it. */
  cause: string | undefined;
  /** It ended a thread, which need not end the program. */
  inThread?: boolean;
}

/** Where a bot's code starts. */
export interface Entry {
  file: string;
  /** Further folders that its compiler is told to search. */
  roots?: readonly string[];
  /** Further files that it is known to load. */
  loaded?: readonly string[];
}

/** How to read a language's sources and stack traces. Nothing here parses fully: it only has to find places. */
export interface Dialect {
  readonly comment: RegExp;
  readonly string: RegExp;
  /** Whether a word needs no quotes to be text, as in a shell. */
  readonly bareWords?: boolean;
  /** Matches, on one line with the insides of its strings blanked, a statement that prints to standard output. */
  readonly prints: RegExp;
  /** For each import in `code`, the paths that it could mean if it is of a local file. */
  imports(code: string, file: string, entry: Entry): string[][];
  /** Where a program must declare its start, matches that in a skeleton. */
  readonly main?: RegExp;
  /** The names that a skeleton gives to other files, where the compiler must be handed those. */
  declares?(skeleton: string): string[];
  /** Matches the line that makes standard output wait in a buffer, in a program that may never flush it. */
  buffering?(skeleton: string): RegExpExecArray | null;
  /** How to flush that. */
  readonly flush?: string;
  /** Which of a bot's files its compiler is given, if more than the first. */
  units?(files: readonly { path: string; code: string }[]): string[];
  /** Where packages are folders, those that the code says it lies in. */
  packageOf?(code: string): string[];
  /** What a trace calls a file, where that is not its path. */
  nameInTrace?(file: { path: string; code: string }): string;
  /** The lines of an inlined function are numbered past the end of the file. */
  readonly numbersPastEnd?: boolean;
  /** The last trace in the lines of a standard error. */
  readTrace(lines: readonly string[]): Trace;
}

export const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/;
export const HASH_COMMENT = /#.*/;
export const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/;

export function either(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]!);
}

/** A skeleton without what is inside its brackets. */
export function outermost(skeleton: string): string {
  let depth = 0;
  return skeleton.replace(/[{}()]|[^{}()]+/g, (part) => {
    if (part === '{' || part === '(') return depth++ === 0 ? ' ' : '';
    if (part === '}' || part === ')') depth--;
    else if (depth === 0) return part;
    return '';
  });
}

/** The lines that match `pattern`, which has the groups `file` and `line`. */
export function framesIn(lines: readonly string[], pattern: RegExp): TraceFrame[] {
  return lines.flatMap((text) => {
    const groups = pattern.exec(text)?.groups;
    return groups ? [{ file: groups.file!, line: Number(groups.line) }] : [];
  });
}

/** The lines from the last that matches `start`; all of them if none does. */
export function fromLast(lines: readonly string[], start: RegExp): string[] {
  const at = lines.findLastIndex((line) => start.test(line));
  return lines.slice(Math.max(0, at));
}
