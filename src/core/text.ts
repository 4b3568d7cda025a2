import { distance } from 'fastest-levenshtein';

// Control characters, line separators, and the marks that reorder the text round them.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line that is safe for a terminal or a label: whatever is not printable is spelt out. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    if (character === '\t') return '\\t';
    if (character === '\n') return '\\n';
    const code = character.charCodeAt(0);
    return code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
  });
}

/** The same for text that keeps its lines and tabs. */
export function printableLines(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable);
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Foreign text as a message shows it: short, printable and in quotes. */
export function quote(text: string): string {
  return `"${printable(shorten(text, 60))}"`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : nouns}`;
}

/** The first few, and how many more there are. */
export function listOfSome(items: readonly string[], most = 4): string {
  return listOf(
    items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items,
    'and',
  );
}

export function listOf(items: readonly string[], conjunction: 'and' | 'or'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)!}`;
}

/** A count as people type it: also `10,000`, `10_000` and `1e4`. Undefined unless it is whole and in range. */
export function parseCount(text: string, min: number, max: number): number | undefined {
  const written = /^(\d{1,3}(,\d{3})+|\d+(_\d+)*|\d+(\.\d+)?e\+?\d+)$/i.test(text);
  const value = written ? Number(text.replace(/[,_]/g, '')) : NaN;
  return Number.isInteger(value) && value >= min && value <= max ? value : undefined;
}

export function duration(ms: number): string {
  return ms >= 1000 ? `${Number((ms / 1000).toFixed(2))} s` : `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
}

/** The known word that `word` is probably a slip for. */
export function closestWord(word: string, known: readonly string[]): string | undefined {
  if (word.length > 40) return undefined;
  const slips = (candidate: string): number => distance(word.toLowerCase(), candidate.toLowerCase());
  return known
    .filter((candidate) => slips(candidate) <= (candidate.length > 4 ? 2 : 1))
    .sort((a, b) => slips(a) - slips(b))[0];
}

/** Numbers the names that occur more than once, so that each stands for one thing. */
export function distinctNames(names: readonly string[]): string[] {
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${index + 1})`,
  );
}

/** An Elo difference with its sign. Null is unbounded, in the direction of `side`. */
export function signedElo(elo: number | null, side = 0): string {
  if (elo === null) return side === 0 ? '?' : side > 0 ? '+∞' : '-∞';
  return Math.round(elo) > 0 ? `+${Math.round(elo)}` : String(Math.round(elo) + 0);
}

/** One lower-case word, which is safe in a comment and in a file's name. */
export function slugOf(text: string): string {
  return (
    text
      .toLowerCase()
      .normalize()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'game'
  );
}

/** A pattern that matches exactly this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** A share from 0 to 1, in whole per cent. */
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
