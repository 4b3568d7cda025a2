import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SourceFile } from '../source/source-file';
import type { CompilerError } from './failure';
import type { SourceLocation } from '../../core/violation';

const MAX_ERRORS = 50;

/** `file:line:column: text`, as every one of our compilers writes it. Some leave out the column. */
const REMARK = /^(?:\S*ld: )?(?<file>(?:[A-Za-z]:)?[^:]+):(?<line>\d+):(?:(?<column>\d+):)?\s+(?<text>.*)/;
const NO_ERROR = /^(?:warning|note|help|required |recursively |in |In )|^In file included/;

/** Microsoft's compilers write `file(line,column): text [project]`. */
function inUsualForm(line: string): string {
  const [, file, row, column, text] = /^(\S.*?\.\w+)\((\d+),(\d+)\): (.*)/.exec(line) ?? [];
  return text === undefined ? line : `${file!}:${row!}:${column!}: ${text.replace(/ \[[^[]*proj\]$/, '')}`;
}

/**
 * One error for each that the compiler reports, else one with all that it said. `ownFile` gives the bot's
 * source for a path that the compiler names, and `first` is where an error with no place goes.
 */
export function compilerErrors(
  output: string,
  cwd: string,
  ownFile: (path: string) => SourceFile | undefined,
  first: SourceLocation,
): CompilerError[] {
  const lines = output.split(/\r?\n/, 5000).map((line) => inUsualForm(line.slice(0, 2000)));
  const files = new Map<string, SourceFile | undefined>();
  const errors: CompilerError[] = [];
  // An error inside a library's template is the fault of the line that was last said to use it.
  let lastOwn: CompilerError['location'] | undefined;
  for (const [index, line] of lines.entries()) {
    const { file, line: number, column, text } = REMARK.exec(line)?.groups ?? {};
    if (file === undefined || text === undefined) continue;
    // Java draws a caret under the source in place of a column.
    const caret = /^\s*\^$/.test(lines[index + 2] ?? '') ? lines[index + 2]!.length : undefined;
    if (!files.has(file)) files.set(file, ownFile(resolve(cwd, file)));
    const own = files.get(file)?.locateWord(Number(number), column ? Number(column) : caret);
    lastOwn = own ?? lastOwn;
    if (NO_ERROR.test(text) || NO_ERROR.test(line)) continue;
    const detail = /^\s+symbol:\s+(.*)/.exec(lines[index + 3] ?? '')?.[1];
    const message =
      text.replace(/^(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?: /, '') + (detail ? `: ${detail}` : '');
    const error = { message, location: lastOwn ?? first, exact: lastOwn !== undefined };
    if (!errors.some((other) => isDeepStrictEqual(other, error))) errors.push(error);
    if (errors.length === MAX_ERRORS) break;
  }
  if (errors.length > 0) return errors;
  const undefinedNames = lines.flatMap(
    (line) => /(?:undefined reference to|multiple definition of) [^;]*/.exec(line) ?? [],
  );
  const fromError = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => /\berror\b/i.test(line)),
    ),
  );
  const said = (undefinedNames.length > 0 ? undefinedNames : fromError).filter(Boolean).slice(0, 3).join(' ');
  return [{ message: said || 'the compiler failed, and did not say why.', location: first, exact: false }];
}
