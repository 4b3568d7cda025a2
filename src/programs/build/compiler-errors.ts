import { resolve } from 'node:path';
import type { SourceFile } from '../source/source-file';
import type { CompilerError } from './failure';

const MAX_ERRORS = 50;

/** `file:line:column: text`, as every one of our compilers writes it. Some leave out the column. */
const REMARK = /^(?:\S*ld: )?(?<file>(?:[A-Za-z]:)?[^:]+):(?<line>\d+):(?:(?<column>\d+):)?\s+(?<text>.*)/;
const NO_ERROR = /^(?:warning|note|help|required |recursively |in |In )|^In file included/;

/**
 * One error for each that the compiler reports, else one with all that it said. `files` has the bot's sources,
 * under the paths that the compiler was given.
 */
export function compilerErrors(
  output: string,
  cwd: string,
  files: ReadonlyMap<string, SourceFile>,
): CompilerError[] {
  const lines = output.split(/\r?\n/, 5000).map((line) => line.slice(0, 2000));
  const first = [...files.values()][0]!.locateLine(1);
  const errors: CompilerError[] = [];
  // An error inside a library's template is the fault of the line that was last said to use it.
  let lastOwn: CompilerError['location'] | undefined;
  for (const [index, line] of lines.entries()) {
    const { file, line: number, column, text } = REMARK.exec(line)?.groups ?? {};
    if (file === undefined || text === undefined) continue;
    // Java draws a caret under the source in place of a column.
    const caret = /^\s*\^$/.test(lines[index + 2] ?? '') ? lines[index + 2]!.length : undefined;
    const own = files.get(resolve(cwd, file))?.locateWord(Number(number), column ? Number(column) : caret);
    lastOwn = own ?? lastOwn;
    if (NO_ERROR.test(text) || NO_ERROR.test(line)) continue;
    const detail = /^\s+symbol:\s+(.*)/.exec(lines[index + 3] ?? '')?.[1];
    const message = text.replace(/^(?:fatal )?error(?:\[\w+\])?: /, '') + (detail ? `: ${detail}` : '');
    errors.push({ message, location: lastOwn ?? first, exact: lastOwn !== undefined });
  }
  if (errors.length > 0) return errors.slice(0, MAX_ERRORS);
  const undefinedNames = lines.flatMap((line) => /undefined reference to .*/.exec(line) ?? []);
  const said = (undefinedNames.length > 0 ? undefinedNames : lines).filter(Boolean).slice(0, 3).join(' ');
  return [{ message: said || 'the compiler failed, and did not say why.', location: first, exact: false }];
}
