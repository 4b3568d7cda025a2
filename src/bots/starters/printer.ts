// What a language must say for a starter to be written in it.
import type { Type } from './stub';

/** A variable, under its name in the language. */
export interface Named {
  name: string;
  type: Type;
}

/** Text and variables, to be printed with nothing between them. */
export type Pieces = readonly (string | Named)[];

/**
 * Input is read a line at a time, as a row of a map may start with a space. A statement may have several lines. A block is
 * its first line, and its last if it has one.
 */
export interface Printer {
  comment: string;
  indent: string;
  isSnakeCase?: boolean;
  /** Its keywords, and the names that the starter itself uses, with spaces between. */
  reserved: string;
  /** The whole program. The line that has `{body}` gives the indent. */
  frame: string;
  /** How to log. */
  log: string;
  /** An expression for the next line. */
  line: string;
  /** A statement that reads a line into `fields`. With `most`, the last has the rest of the line. */
  split(most?: number): string;
  /** An expression for one of those, if not `fields[index]`. */
  field?(index: string): string;
  /** A statement that sets a new variable from a text. */
  declare(variable: Named, text: string): string;
  /** A better way to read these from one line, if the language has one. */
  read?(variables: readonly Named[]): string | undefined;
  /** A statement that uses these, where a language refuses a variable that is not used. */
  use?(variables: readonly Named[]): string;
  /** `counter` runs from 0. It may be unused. */
  loop(counter: string, count: string, isLong: boolean): [string, string?];
  forever: [string, string?];
  print(pieces: Pieces): string;
}

export const isText = ({ type }: Named): boolean => type === 'word' || type === 'string';

export const namesOf = (variables: readonly Named[], between = ', '): string =>
  variables.map(({ name }) => name).join(between);

/** A string in double quotes, in which each of `special` has a backslash before it. */
export function literalOf(pieces: Pieces, insert: (variable: Named) => string, special = /["\\]/g): string {
  return `"${pieces.map((piece) => (typeof piece === 'string' ? piece.replace(special, '\\$&') : insert(piece))).join('')}"`;
}

/** Each piece as an expression. */
export function termsOf(pieces: Pieces): string[] {
  return pieces.map((piece) => (typeof piece === 'string' ? JSON.stringify(piece) : piece.name));
}

/** As C has it, and those that follow C. */
export function countedLoop(type: string, counter: string, count: string): [string, string] {
  return [`for (${type} ${counter} = 0; ${counter} < ${count}; ${counter}++) {`, '}'];
}
