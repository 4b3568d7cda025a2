// Code without its comments and spare white space, for the languages whose tokens are like C's.
import type { Token } from '../source/source-file';

const WORD = /[\p{L}\p{N}\p{M}_$@\\'"`]/u;
/** No token of more than one character starts or ends with one of these. */
const ALONE = /[()[\]{},;]/;

export function endOf({ start, text }: Token): number {
  return start + text.length;
}

/** Whether two tokens might be read as others, were nothing between them. */
function wouldMerge(before: string, after: string): boolean {
  const [last, first] = [before.at(-1)!, after[0]!];
  if (ALONE.test(last) || ALONE.test(first)) return false;
  // As in `1 .x`, `1. as` and `0xE + 1`, and Rust's `a #b`.
  if (/^\.?\d/.test(before) && (first === '.' || (/[eEpP]/.test(last) && /[+-]/.test(first)))) return true;
  if (last === '.' || first === '#' || last === '#') return true;
  // A character beyond the first plane is two halves here, and may be a letter.
  const isWord = (one: string): boolean => WORD.test(one) || one > '\x7f';
  return isWord(last) === isWord(first);
}

/** `tokens` are those of `source`, less its comments. `gapBefore` may insist on what stands before one. */
export function squeezed(
  source: string,
  tokens: readonly Token[],
  gapBefore: (index: number) => string | undefined = () => undefined,
): string {
  const gapOf = (index: number): string => {
    const [before, token] = [tokens[index - 1], tokens[index]!];
    if (!before || endOf(before) === token.start || !wouldMerge(before.text, token.text)) return '';
    // A line break costs no more than a space, and an editor is slow with one endless line.
    return source.slice(endOf(before), token.start).includes('\n') ? '\n' : ' ';
  };
  return tokens.map(({ text }, index) => (gapBefore(index) ?? gapOf(index)) + text).join('');
}
