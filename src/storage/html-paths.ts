// Takes its author's folders out of a replay, so that a shared page says nothing of their machine.
import { pathToFileURL } from 'node:url';
import { withoutArguments } from '../core/names';
import { literally, shorten } from '../core/text';
import type { SourceLocation, Violation } from '../core/violation';
import { HUMAN_WORD, isHuman } from '../replay/human';
import { type Replay, shareable } from '../replay/replay';

const A_FOLDER = '…';
/** These bound the pattern's size. */
const [MAX_FOLDERS, MAX_FOLDER_LENGTH] = [100, 1000];
const SLASH = String.raw`[\\/]{1,4}`;

const namesIn = (path: string): string[] => path.split(/[\\/]+/);

/** A folder's name as it is, in a URL, and as JSON or Python spells it in ASCII. */
function spellings(name: string): string {
  const ascii = name.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const inUrl = pathToFileURL(`/${name}`, { windows: false }).pathname.slice(1);
  return `(?:${[...new Set([name, ascii, inUrl])].map(literally).join('|')})`;
}

/** Matches any of these folders, or one above it, with the slash that follows if a name comes after that. */
function patternOf(folders: readonly string[]): RegExp {
  const known = [...new Set(folders)]
    .filter((folder) => /^(?:[a-z]:)?[\\/]+[^\\/]/i.test(folder) && folder.length <= MAX_FOLDER_LENGTH)
    .slice(0, MAX_FOLDERS)
    .map((folder) => namesIn(folder).filter((name, depth) => name !== '' || depth === 0))
    // A top folder such as /home or /opt is nobody's own, unless it was named itself.
    .flatMap((names) =>
      names
        .map((_, up) => names.slice(0, names.length - up))
        .filter(({ length }, up) => up === 0 || length > 2),
    )
    .sort((a, b) => b.length - a.length)
    .map((names) => names.map(spellings).join(SLASH));
  const roots = [...new Set(known)].join('|') || '(?!)';
  return new RegExp(
    String.raw`(?:file://\/?|(?<![\w.])|(?<=\\[nt]|-[IL]|\dm))(?:${roots})(?![\w-]|\.\w)(${SLASH}(?=[^\s"']))?`,
    'gi',
  );
}

function withoutFolder(location: SourceLocation | undefined): SourceLocation | undefined {
  return location && { ...location, file: namesIn(location.file).at(-1)! };
}

/** What takes these folders out of a text. */
export function folderCutter(folders: readonly string[]): (text: string) => string {
  const pattern = patternOf(folders);
  return (text) => text.replace(pattern, (_folder, slash?: string) => (slash ? '' : A_FOLDER));
}

/** Takes the arguments out of these bots' labels, wherever a text has those, whole or as a caption shortens them. */
export function argumentCutter(
  bots: readonly { label: string; words: readonly string[] }[],
): (text: string) => string {
  const labels = bots
    .map(({ label, words }) => [label, withoutArguments(label, words)] as const)
    .filter(([label, plain]) => label !== plain)
    .flatMap(
      ([label, plain]) =>
        [
          [label, plain],
          [shorten(label, 32), plain],
        ] as const,
    )
    .sort(([a], [b]) => b.length - a.length);
  return (text) => labels.reduce((rest, [label, plain]) => rest.replaceAll(label, () => plain), text);
}

/** A copy without the bots' arguments and own folders, nor these of this machine's. It cannot start its bots. */
export function withoutPaths(replay: Replay, folders: readonly string[]): Replay {
  const files = [
    ...(replay.about?.file === undefined ? [] : [replay.about.file]),
    ...replay.bots.flatMap(({ words }) => words),
    ...replay.violations.flatMap(({ location, printedAt }) =>
      [location?.file ?? [], printedAt?.file ?? []].flat(),
    ),
  ];
  const own = files.map((file) => file.slice(0, -namesIn(file).at(-1)!.length));
  const cut = folderCutter([...folders, ...replay.bots.flatMap(({ cwd }) => cwd ?? []), ...own]);

  const violations = replay.violations.map((violation): Violation => {
    const { output = '', span, location, printedAt } = violation;
    const moved = (offset: number): number => cut(output.slice(0, offset)).length;
    return {
      ...violation,
      span: span && { start: moved(span.start), end: moved(span.end) },
      location: withoutFolder(location),
      printedAt: withoutFolder(printedAt),
    };
  });
  const bots = replay.bots
    .map(shareable)
    .map((bot) => ({ name: bot.name, label: bot.label, words: isHuman(bot) ? [HUMAN_WORD] : [] }));
  const cutArguments = argumentCutter(replay.bots);
  const about = replay.about && { title: replay.about.title };
  // Every string is looked at, so a field that is added later is covered too.
  const json = JSON.stringify({ ...replay, about, bots, violations }, (_key, value: unknown) =>
    typeof value === 'string' ? cut(cutArguments(value)) : value,
  );
  return JSON.parse(json) as Replay;
}
