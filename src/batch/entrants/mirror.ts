// A mirror of a bot's folder, in which its code is copied and everything else is a link to the original.
import { readdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join, relative, resolve } from 'node:path';
import type { SourceLocation, Violation } from '../../core/violation';
import { cachedBuild, hashOf } from '../../bots/build/cache';
import type { ReadyBot } from '../../bots/build/prepare';
import { isInside } from '../../bots/source/source-file';
import { linkTo, statOf, versionOf } from '../../storage/files';

/** Node looks for these in every folder above a script. */
const INHERITED = ['package.json', 'node_modules'];
const WINDOWS = process.platform === 'win32';
/** A script may reach for the folders above its own, so those are mirrored too, unless a link may have to be a copy. */
const LEVELS_UP = WINDOWS ? 0 : 3;
const MAX_ENTRIES = 1000;

/** Places in `mirror` stand for those in `folder`. */
export interface Home {
  mirror: string;
  folder: string;
}

function nearestAbove(folder: string, name: string): string | undefined {
  if (statOf(join(folder, name))) return join(folder, name);
  return dirname(folder) === folder ? undefined : nearestAbove(dirname(folder), name);
}

function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}

function rootOf(files: readonly string[], levelsUp: number): string {
  let root = dirname(files[0]!);
  while (!files.every((file) => isInside(root, file)) && dirname(root) !== root) root = dirname(root);
  for (let level = 0; level < levelsUp; level++) {
    const above = dirname(root);
    if (dirname(above) !== above && (namesIn(above)?.length ?? Infinity) <= MAX_ENTRIES) root = above;
  }
  return root;
}

/** By path in the mirror, what to link there. */
function linksOf(
  root: string,
  folders: ReadonlySet<string>,
  isLeftOut: (path: string) => boolean,
): Map<string, string> {
  const others = [...folders]
    .flatMap((folder) => (namesIn(folder) ?? []).map((name) => join(folder, name)))
    .filter((path) => !folders.has(path) && !isLeftOut(path) && !path.endsWith('__pycache__'));
  const inherited = INHERITED.map((name) => [name, nearestAbove(root, name)] as const);
  return new Map([
    ...inherited.flatMap(([name, path]) => (path && !isLeftOut(path) ? [[name, path] as const] : [])),
    ...others.map((path) => [relative(root, path), path] as const),
  ]);
}

/**
 * `others` is for mirroring many bots at once: their files get no links, nor do the folders above, or the work would grow
 * with the square of their number.
 */
export async function mirrorOf(
  bot: ReadyBot,
  code: ReadonlyMap<string, Buffer>,
  others?: ReadonlySet<string>,
): Promise<{ bot: ReadyBot; home: Home; files: string[] } | undefined> {
  const { start, source } = bot;
  if (start.kind === 'builtin' || code.size === 0) return undefined;
  const files = [...code.keys()];
  const folder = rootOf(files, others ? 0 : LEVELS_UP);
  const folders = new Set([folder]);
  for (const file of files)
    for (let above = dirname(file); !folders.has(above); above = dirname(above)) folders.add(above);
  const pathOf = (word: string): string => resolve(start.cwd, word);
  // Only a class path names code by its folder.
  const isCode = (word: string): boolean =>
    code.has(pathOf(word)) ||
    (!source && word !== '' && folders.has(pathOf(word)) && files[0]!.endsWith('.class'));
  const partsOf = (word: string): string[] => (isCode(word) ? [word] : word.split(delimiter));
  const isNamed = [start.program, ...start.args].flatMap(partsOf).some(isCode);
  // A shell finds the files that it sources from its working folder, as `python -m` does its modules.
  const byFolder = !isNamed || (source?.dialect === 'shell' && files.length > 1);
  if (!isNamed && (!folders.has(start.cwd) || others)) return undefined;

  const links = linksOf(folder, folders, (path) => code.has(path) || others?.has(path) === true);
  const mirror = await cachedBuild(
    [
      'mirror',
      files,
      [...code.values()].map(hashOf),
      [...links],
      WINDOWS && [...links.values()].map(versionOf),
    ],
    async (out) => {
      for (const [file, bytes] of code) {
        const copy = join(out, relative(folder, file));
        await mkdir(dirname(copy), { recursive: true });
        await writeFile(copy, bytes, { mode: 0o755 });
      }
      for (const [name, target] of links) await linkTo(target, join(out, name));
    },
  );

  const inMirror = (path: string): string =>
    isInside(folder, path) ? join(mirror, relative(folder, path)) : path;
  const moved = (word: string): string =>
    partsOf(word)
      .map((part) => (isCode(part) ? inMirror(pathOf(part)) : part))
      .join(delimiter);
  const texts = Object.entries(source?.texts ?? {}).map(([path, text]) => [inMirror(path), text] as const);
  return {
    bot: {
      ...bot,
      source: source && { ...source, file: inMirror(source.file), texts: Object.fromEntries(texts) },
      start: {
        ...start,
        program: moved(start.program),
        args: start.args.map(moved),
        cwd: byFolder && folders.has(start.cwd) ? inMirror(start.cwd) : start.cwd,
        env: {
          ...start.env,
          ...(start.env.PYTHONPATH && {
            PYTHONPATH: start.env.PYTHONPATH.split(delimiter)
              .map((path) => (folders.has(pathOf(path)) ? inMirror(pathOf(path)) : path))
              .join(delimiter),
          }),
        },
        code: [],
      },
    },
    home: { mirror, folder },
    files: files.map(inMirror),
  };
}

/** Moves a place from a bot's mirror to the user's own file. */
export function atHome(violation: Violation, home: Home | undefined): Violation {
  const move = (location: SourceLocation | undefined): SourceLocation | undefined =>
    location && home && isInside(home.mirror, location.file)
      ? { ...location, file: join(home.folder, relative(home.mirror, location.file)) }
      : location;
  return { ...violation, location: move(violation.location), printedAt: move(violation.printedAt) };
}
