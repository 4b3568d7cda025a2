// A batch plays its bots as they were when it began. A built bot is a copy already; any other is run from a
// mirror of its folder, in which its code is copied and everything else is a link to the original.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import type { SourceLocation, Violation } from '../../core/violation';
import { cachedBuild } from '../../programs/build/cache';
import type { ReadyBot, ReadyProgram } from '../../programs/build/prepare';
import { isInside, readSources } from '../../programs/source/source-file';
import { isFolder, readBytes, statOf } from '../../storage/files';

const MAX_FILE_BYTES = 512 * 2 ** 20;
/** Node looks for these in every folder above a script. */
const INHERITED = ['package.json', 'node_modules'];

/** A bot whose code has this may reach for the folders above its own, so those are mirrored too. */
const LOOKS_UP = /\.\.["'\\/]|\bparents?\b|\bpardir\b|dirname\s*\([\w.\s]*dirname/;
const LEVELS_UP = 3;
const MAX_ENTRIES = 1000;

export interface FrozenBot {
  bot: ReadyBot;
  /** Of its code, and the same on every machine. */
  hashes: string[];
  /** Places in `mirror` stand for those in `folder`. */
  home?: { mirror: string; folder: string };
}

/** Its sources, else the program itself if that is the user's own, or the archive that it runs. */
function codeOf({ source }: ReadyBot, { program, args, cwd }: ReadyProgram): string[] {
  if (source) return readSources(source).map(({ path }) => path);
  const archives = args.filter((word) => /\.(jar|pyz|wasm)$/.test(word)).map((word) => resolve(cwd, word));
  const own = isInside(cwd, program) && !/[\\/]\.?venv[\\/]/.test(program);
  return [...(own ? [program] : []), ...archives].filter((path) => statOf(path)?.isFile());
}

function nearestAbove(folder: string, name: string): string | undefined {
  if (statOf(join(folder, name))) return join(folder, name);
  return dirname(folder) === folder ? undefined : nearestAbove(dirname(folder), name);
}

function isModestFolder(folder: string): boolean {
  try {
    return readdirSync(folder).length <= MAX_ENTRIES;
  } catch {
    return false;
  }
}

/** By path in the mirror, what to link there. */
function linksOf(root: string, files: readonly string[]): Map<string, string> {
  const folders = new Set([root]);
  for (const file of files)
    for (let folder = dirname(file); folder !== root; folder = dirname(folder)) folders.add(folder);
  const others = [...folders]
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => !folders.has(path) && !files.includes(path) && !path.endsWith('__pycache__'));
  const inherited = INHERITED.map((name) => [name, nearestAbove(root, name)] as const);
  return new Map([
    ...inherited.flatMap(([name, path]) => (path && !files.includes(path) ? [[name, path] as const] : [])),
    ...others.map((path) => [relative(root, path), path] as const),
  ]);
}

export async function freeze(bot: ReadyBot): Promise<FrozenBot> {
  const { start, source } = bot;
  if (start.kind === 'builtin') return { bot, hashes: [] };
  const files = codeOf(bot, start);
  const contents = files.map((path) => readBytes(path, MAX_FILE_BYTES));
  const hashes = contents.map((bytes) => createHash('sha256').update(bytes).digest('hex'));
  const isCode = (word: string): boolean => files.includes(resolve(start.cwd, word));
  if (start.language === 'typescript' || ![start.program, ...start.args].some(isCode)) return { bot, hashes };

  let folder = dirname(files[0]!);
  while (!files.every((file) => isInside(folder, file)) && dirname(folder) !== folder)
    folder = dirname(folder);
  const looksUp = source !== undefined && contents.some((bytes) => LOOKS_UP.test(bytes.toString('latin1')));
  for (let level = 0; looksUp && level < LEVELS_UP && isModestFolder(dirname(folder)); level++)
    folder = dirname(folder);
  const links = linksOf(folder, files);
  const mirror = await cachedBuild(['mirror', files, hashes, [...links]], async (out) => {
    for (const [index, file] of files.entries()) {
      const copy = join(out, relative(folder, file));
      await mkdir(dirname(copy), { recursive: true });
      await writeFile(copy, contents[index]!, { mode: statOf(file)?.mode });
    }
    for (const [name, target] of links) {
      // Windows lets anyone link a folder, but not a file. The bot still has those in its working folder.
      await symlink(target, join(out, name), isFolder(target) ? 'junction' : 'file').catch(() => undefined);
    }
  });

  const inMirror = (path: string): string => join(mirror, relative(folder, path));
  const moved = (word: string): string => (isCode(word) ? inMirror(resolve(start.cwd, word)) : word);
  // A shell finds the files that it sources from its working folder, not from its script's.
  const cwd =
    source?.dialect === 'shell' && files.length > 1 && isInside(folder, start.cwd)
      ? inMirror(start.cwd)
      : start.cwd;
  return {
    bot: {
      ...bot,
      source: source && { ...source, file: inMirror(source.file), texts: undefined },
      start: { ...start, program: moved(start.program), args: start.args.map(moved), cwd },
    },
    hashes,
    home: { mirror, folder },
  };
}

/** Moves a place from a bot's frozen copy to the user's own file. */
export function atHome(violation: Violation, home: FrozenBot['home']): Violation {
  const move = (location: SourceLocation | undefined): SourceLocation | undefined =>
    location && home && isInside(home.mirror, location.file)
      ? { ...location, file: join(home.folder, relative(home.mirror, location.file)) }
      : location;
  return { ...violation, location: move(violation.location), printedAt: move(violation.printedAt) };
}
