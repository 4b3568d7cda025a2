// Where the lines of a file have gone. Texts are compared, not keystrokes, so an undo or a revert needs no case of its own.
import { diffArrays } from 'diff';

/** Comparing takes time in the square of this. A stretch with more changed lines counts as rewritten. */
const MAX_CHANGED_LINES = 500;

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** For each line of `before`, its index in `after`, or undefined if it was edited or removed. */
export function followLines(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const places = before.map((_, line) => {
    if (line < head) return line;
    return line >= before.length - tail ? line + after.length - before.length : undefined;
  });

  const middle = (lines: readonly string[]): string[] => lines.slice(head, lines.length - tail);
  const runs = diffArrays(middle(before), middle(after), { maxEditLength: MAX_CHANGED_LINES }) ?? [];
  let [from, to] = [head, head];
  for (const { added, removed, count } of runs) {
    if (!added && !removed) for (let line = 0; line < count; line++) places[from + line] = to + line;
    if (!added) from += count;
    if (!removed) to += count;
  }
  return places;
}
