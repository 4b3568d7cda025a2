// Finds the likely origin of a bad line by reading the source.
import type { SourceLocation } from '../../core/violation';
import { literally } from '../../core/text';
import { DIALECTS } from '../languages/dialects';
import type { SourceFile, Token } from './source-file';

const COMPARED_BEFORE = /(?:[=!]=|\bcase|\bequals\(|\bin)\s*$/;
const COMPARED_AFTER = /^\s*(?:[=!]=|=>|\.equals\b|(?:not )?in\b)/;

function wordPattern(word: string): RegExp {
  // An escape such as \n before the word is not part of it.
  return new RegExp(String.raw`(?:(?<=\\[nt])|(?<![\p{L}\p{N}_]))${literally(word)}(?![\p{L}\p{N}_])`, 'gu');
}

function literalsHolding(file: SourceFile, word: string, output: string): Token[] {
  const pattern = wordPattern(word);
  // A number is in many an unrelated literal, so there the literal must be part of the line.
  const isPartOfLine = (text: string): boolean =>
    text.length > word.length + 2 && output.includes(text.slice(1, -1).replace(/\\n$/, ''));
  const found = file.strings.flatMap(({ start, text }) => {
    const at = text.search(pattern);
    if (at < 0 || !(/\p{L}/u.test(word) || text.slice(1, -1) === output || isPartOfLine(text))) return [];
    return text.includes('\n') ? { start: start + at, text: word } : { start, text };
  });
  if (!DIALECTS[file.dialect].bareWords || !/\p{L}/u.test(word)) return found;
  return [
    ...found,
    ...[...file.skeleton().matchAll(pattern)].map(({ index }) => ({ start: index, text: word })),
  ];
}

/** The one string literal that holds `word`. One that is only compared with cannot be what was printed. */
export function onlyLiteral(
  files: readonly SourceFile[],
  word: string,
  output: string,
): SourceLocation | undefined {
  if (word === '' || word.length > 200) return undefined;
  const found = files.flatMap((file) =>
    literalsHolding(file, word, output).map((token) => ({ file, token })),
  );
  if (found.length !== 1) return undefined;
  const { file, token } = found[0]!;
  const end = token.start + token.text.length;
  const compared =
    COMPARED_BEFORE.test(file.code.slice(Math.max(0, token.start - 12), token.start)) ||
    COMPARED_AFTER.test(file.code.slice(end, end + 12));
  // `for move in "a b".split()` and the like compare nothing.
  return compared && token.text.length <= word.length + 2 ? undefined : file.locate(token);
}

/** What may keep a bot's answer in a buffer, and how to get it out. */
export function bufferingIn(
  files: readonly SourceFile[],
): { location: SourceLocation; advice: string } | undefined {
  if (!files[0]) return undefined;
  const dialect = DIALECTS[files[0].dialect];
  const match = dialect.buffering?.(files.map((file) => file.skeleton()).join(''));
  let start = match?.index ?? Infinity;
  for (const file of files) {
    if (start < file.text.length)
      return { location: file.locate({ start, text: match![0] }), advice: dialect.flush! };
    start -= file.text.length;
  }
  return undefined;
}

/** Every statement that prints to standard output. */
export function printStatements(files: readonly SourceFile[]): SourceLocation[] {
  return files.flatMap((file) =>
    file
      .skeleton()
      .split('\n')
      .flatMap((text, index) => {
        const match = DIALECTS[file.dialect].prints.exec(text.slice(0, 1000));
        if (!match) return [];
        const column = match.index + 1;
        return { file: file.path, line: index + 1, column, endColumn: column + match[0].trimEnd().length };
      }),
  );
}
