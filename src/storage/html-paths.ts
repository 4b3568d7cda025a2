// Takes the folders out of every path in a replay, so that a shared page says nothing of its author's machine.
import type { SourceLocation, Violation } from '../core/violation';
import { literally } from '../core/text';
import { HUMAN_WORD, isHuman } from '../replay/human';
import type { Replay } from '../replay/replay';

/** A path in some text, and what is left of it. */
interface Cut {
  start: number;
  end: number;
  kept: string;
}

type Finder = (text: string) => Cut[];

const A_FOLDER = '…';
/** Bounds the pattern's size. Paths under further folders are still found by their form. */
const MAX_FOLDERS = 100;
const MAX_FOLDER_LENGTH = 1000;

const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;
const HOME = /^(?:\/mnt)?(?:\/[a-z])?\/(?:home|users)\/[^/]+$/;
/** With any letters that JSON or Python has spelt as numbers. */
const WORD = String.raw`(?:\\u[\da-f]{4}|\\x[89a-f][\da-f]|[^\s\p{Cc}\\/:"'\x60<>|*?]|(?<=\p{L})'(?=\p{L}))+`;
/** A name with spaces, unless its first word is a file's: there the path has ended and a sentence goes on. */
const SPACED = String.raw`${WORD}(?:(?<!\.\p{L}\w{0,4}|[,;])(?: ${WORD}){1,5})?`;
const LAST_WORD = String.raw`[^\s\p{Cc}\\/:"'\x60<>|*?,;()[\]{}]+(?<!\.)`;
/** Not within a word, an address or a tag; but after a flag such as -I, a spelt-out newline or a colour code. */
const START = String.raw`(?:(?<![\p{L}\p{N}_.<\\/)\]*])|(?<=(?:^|\s)-[a-z]|\\[nrt]|\[[\d;]{0,12}m))`;

/** One spelling for all the ways to write a path. */
function canonical(path: string): string {
  return path
    .toLowerCase()
    .replace(/(?:%[\da-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())
    .replace(/^file:/, '')
    .replace(/[\\/]+/g, '/')
    .replace(/^(?:\/\?)?\/?[a-z]:/, '')
    .replace(/\/$/, '');
}

function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

/** Any absolute path is found by its form. `folders` settle what form cannot: where an odd name ends, and what is a folder. */
function pathFinder(folders: readonly string[]): Finder {
  const known = [...new Set(folders.filter((folder) => ABSOLUTE.test(folder)).map(canonical))]
    .filter((folder) => folder !== '' && folder.length <= MAX_FOLDER_LENGTH)
    .slice(0, MAX_FOLDERS);
  const anyOf = (texts: string[]): string =>
    [...new Set(texts)]
      .sort((a, b) => b.length - a.length)
      .map(literally)
      .join('|') || '(?!)';
  const oddNames = anyOf(known.flatMap((folder) => folder.split('/')).filter((name) => /[^\w.-]/.test(name)));
  const rest = (slash: string): string =>
    String.raw`(?:(?:${oddNames}|${SPACED})${slash})*(?:${SPACED}(?<=…)|(?:${oddNames})(?![\w.]*\w)|${LAST_WORD})?`;
  const slash = String.raw`[\\/]{1,4}`;
  const windowsRoot = String.raw`(?:\\{2,4}\?${slash})?[a-z]:${slash}|\\{2,4}(?=\w[\w.$-]*\\)|(?:~|\.\.)\\`;
  const posixRoot = String.raw`file:/{1,3}(?:[a-z](?::|%3a)/)?|(?:~|\.\.)/|/(?=\.?[\p{L}_])`;
  const knownRoot = `(?=(?:${anyOf(known.filter((folder) => folder.lastIndexOf('/') > 0))})(?![\\w-]))/`;
  const pattern = new RegExp(
    `${START}(?:${windowsRoot})${rest(slash)}|(?:${START}(?:${posixRoot})|${knownRoot})${rest('/{1,4}')}`,
    'giu',
  );
  const isFolder = (path: string): boolean =>
    HOME.test(path) ||
    known.some((folder) => [' ', '/'].some((next) => `${folder}/`.startsWith(path + next)));

  return (text) => {
    if (!/[\\/]/.test(text)) return [];
    return [...text.matchAll(pattern)].flatMap(({ 0: path, index: start }) => {
      const name = fileName(path);
      const whole = canonical(path);
      // "/help" and "x:\" are no paths, unless we know better.
      if (!whole.includes('/') || (path === `/${name}` && !isFolder(whole))) return [];
      // A message may have cut the path short, in the middle of a folder's name.
      const isFile = name !== '' && !name.endsWith('…') && !isFolder(whole.replace(/^(?:\.\.\/)+/, '/'));
      return { start, end: start + path.length, kept: isFile ? name : A_FOLDER };
    });
  };
}

function applied(text: string, cuts: readonly Cut[]): string {
  const parts = cuts.map(({ start, kept }, index) => text.slice(cuts[index - 1]?.end ?? 0, start) + kept);
  return parts.join('') + text.slice(cuts.at(-1)?.end ?? 0);
}

/** Where an offset is after the cuts. One inside a path goes to that `side` of what is left. */
function moved(offset: number, cuts: readonly Cut[], side: 'start' | 'end'): number {
  let shift = 0;
  for (const { start, end, kept } of cuts) {
    if (offset <= start) break;
    if (offset < end) return start + shift + (side === 'end' ? kept.length : 0);
    shift += kept.length - (end - start);
  }
  return offset + shift;
}

function foldersOf({ bots, violations }: Replay): string[] {
  const files = [
    ...bots.flatMap(({ words }) => words),
    ...violations.flatMap(({ location, printedAt }) => [location?.file ?? [], printedAt?.file ?? []].flat()),
  ];
  return [
    ...bots.flatMap(({ cwd }) => cwd ?? []),
    ...files.map((file) => file.slice(0, file.length - fileName(file).length)),
  ];
}

function withoutFolder(location: SourceLocation | undefined): SourceLocation | undefined {
  return location && { ...location, file: fileName(location.file) };
}

/**
 * A copy in which each path is only its file's name, and which cannot start its bots.
 * `folders` are this machine's own, such as the home folder.
 */
export function withoutPaths(replay: Replay, folders: readonly string[]): Replay {
  const find = pathFinder([...folders, ...foldersOf(replay)]);
  const violations = replay.violations.map((violation): Violation => {
    const { output = '', span, location, printedAt } = violation;
    const cuts = find(output);
    return {
      ...violation,
      span: span && { start: moved(span.start, cuts, 'start'), end: moved(span.end, cuts, 'end') },
      location: withoutFolder(location),
      printedAt: withoutFolder(printedAt),
    };
  });
  const bots = replay.bots.map((bot) => ({
    name: bot.name,
    label: bot.label,
    words: isHuman(bot) ? [HUMAN_WORD] : [],
  }));
  // Every string is looked at, so a field that is added later is covered too.
  const json = JSON.stringify({ ...replay, bots, violations }, (_key, value: unknown) =>
    typeof value === 'string' ? applied(value, find(value)) : value,
  );
  return JSON.parse(json) as Replay;
}
