// Finds the line that logged one of a bot's own checks, by the words of its string literals.
import { CHECK_MARK } from '../../core/checks';
import type { Place } from '../../core/violation';
import type { SourceFile, Token } from './source-file';

/** An escape, or the place of a value in any language's formats. */
const GAP = /\\.|[$#]?\{[^}]*\}|\$\w+|%[-+ #\d.*]*[a-z]+|%%/i;

interface Literal {
  file: SourceFile;
  token: Token;
  isMarked: boolean;
  /** How many characters of the text it has. -1 if it has words that are not in the text. */
  shared: number;
}

function sharedWith(text: string, words: string, isMarked: boolean): number {
  const pieces = words.split(GAP).map((piece) => piece.trim());
  // Only with the mark can it be told from any other string that has a word of the text.
  if (!isMarked && !(/\p{L}{2}/u.test(pieces.join('')) && text.startsWith(pieces[0]!))) return -1;
  let from = 0;
  for (const piece of pieces) {
    from = text.indexOf(piece, from);
    if (from < 0) return -1;
    from += piece.length;
  }
  return pieces.join('').length;
}

function bestOf(literals: readonly Literal[]): Literal[] {
  const most = literals.reduce((top, { shared }) => Math.max(top, shared), 0);
  return literals.filter(({ shared }) => shared === most);
}

/** Where a helper adds the mark, the place is that of the text that it was given. */
export function placeOfCheck(files: readonly SourceFile[], text: string): Place | undefined {
  const literals = files.flatMap((file) =>
    file.strings.map((token): Literal => {
      const words = token.text.replace(/^\w{0,2}["'`]+|["'`]+$/g, '');
      const isMarked = words.includes(CHECK_MARK);
      return { file, token, isMarked, shared: sharedWith(text, words.split(CHECK_MARK).at(-1)!, isMarked) };
    }),
  );
  const placeOf = ({ file, token }: Literal): NonNullable<Place['location']> => file.locate(token);
  const marked = bestOf(literals.filter(({ isMarked }) => isMarked));
  const given = marked[0]?.shared
    ? []
    : bestOf(literals.filter(({ isMarked, shared }) => !isMarked && shared > 0));
  const isBeside = (one: Literal): boolean =>
    marked.some((mark) => mark.file === one.file && placeOf(mark).line === placeOf(one).line);
  const [sure] = [given.filter(isBeside), given, marked].find(({ length }) => length === 1) ?? [];
  if (sure)
    return {
      location: placeOf(sure),
      placedBy: 'literal',
      ...(marked.length === 1 && !isBeside(sure) && { printedAt: placeOf(marked[0]!) }),
    };
  return marked[0] && { location: placeOf(marked[0]), placedBy: 'guess' };
}
