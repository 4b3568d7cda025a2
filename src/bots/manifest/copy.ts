import { constants, copyFileSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileFailure } from '../../storage/failure';
import {
  allFoldersUp,
  commonFolder,
  isFile,
  isFolder,
  isInside,
  linkTo,
  makeFolder,
  namesIn,
  pathsIn,
  statOf,
  versionIn,
} from '../../storage/files';
import { removeScratch, requireScratch } from '../../storage/scratch';
import { isLitter } from '../build/tracked';
import { MachineTrouble } from '../run/trouble';
// The one way in which a bot's files are copied: to freeze it, to keep it, to watch it, or to play it as it once was.

/** A bot may reach for the folders above its own, and may go by their names. */
const LEVELS_UP = 3;
/** Reading a file moves its time of access on from here. */
const LONG_AGO = new Date(2000, 0);

/** What goes into a copy. Each path is where the bot expects the thing. */
export interface Contents {
  /** By path, the file to take its bytes from. */
  files: Record<string, string>;
  /** By path, what is shared and not copied, such as installed packages. */
  links: Record<string, string>;
  folders: string[];
}

/** Places in `copy` stand for those in `original`. */
export interface Home {
  copy: string;
  original: string;
}

/** A copy in a scratch folder. It is plain data, so it can be sent to a worker. */
export interface Copy extends Home {
  contents: Contents;
  scratch: string;
  /** By the original's path, how each file and folder stood when the copy was made. */
  stamps: Record<string, string>;
}

export function contentsOf(files: readonly string[], folders: readonly string[]): Contents {
  return { files: Object.fromEntries(files.map((path) => [path, path])), links: {}, folders: [...folders] };
}

/** The innermost folder that has all of it. */
export function rootOf({ files, folders }: Contents): string {
  return commonFolder([...folders, ...Object.keys(files).map((path) => dirname(path))]);
}

export function inCopy({ copy, original }: Home, path: string): string {
  return isInside(original, path) ? join(copy, relative(original, path)) : path;
}

export function inOriginal({ copy, original }: Home, path: string): string {
  return inCopy({ copy: original, original: copy }, path);
}

/** Changes when a file is written, or when a folder gains or loses a name. */
export function stampOf(path: string, stats = statOf(path)): string {
  if (!stats?.isDirectory()) return versionIn(stats);
  return namesIn(path)
    .filter((name) => !isLitter(join(path, name)))
    .join('/');
}

/** Nothing that is written in the copy reaches an original, but through `links`. */
export function copyContents({ files, links, folders }: Contents, home: Home): void {
  // On Windows, a file on another drive has no place in it.
  const placed = (table: Record<string, string>): [to: string, from: string][] =>
    Object.entries(table).flatMap(([path, from]) =>
      isInside(home.original, path) ? [[inCopy(home, path), from]] : [],
    );
  try {
    for (const folder of [home.original, ...folders]) makeFolder(inCopy(home, folder));
    for (const [to, from] of placed(files)) {
      makeFolder(dirname(to));
      rmSync(to, { force: true, recursive: true });
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
    }
    for (const [to, target] of placed(links)) {
      makeFolder(dirname(to));
      linkTo(target, to);
    }
  } catch (error) {
    throw new MachineTrouble(fileFailure('copy a bot to', home.copy, error).message);
  }
}

function foldersIn({ contents, original }: Pick<Copy, 'contents' | 'original'>): string[] {
  const folders = new Set([original]);
  const innermost = [...contents.folders, ...Object.keys(contents.files).map((path) => dirname(path))];
  for (let folder of innermost.filter((one) => isInside(original, one)))
    for (; !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  return [...folders];
}

/** Takes it as it now is for its first state. */
export function restamp(copy: Copy, paths = [...Object.keys(copy.contents.files), ...foldersIn(copy)]): void {
  for (const path of paths) {
    const stats = statOf(inCopy(copy, path));
    if (stats?.isFile() && isInside(copy.original, path))
      utimesSync(inCopy(copy, path), LONG_AGO, stats.mtime);
    copy.stamps[path] = stampOf(inCopy(copy, path));
  }
}

/** `removeCopy` must follow. */
export function makeCopy(contents: Contents): Copy {
  let original = rootOf(contents);
  for (let level = 0; level < LEVELS_UP && dirname(dirname(original)) !== dirname(original); level++)
    original = dirname(original);
  const scratch = requireScratch();
  const copy = { contents, scratch, original, copy: join(scratch, basename(original) || 'root'), stamps: {} };
  try {
    copyContents(contents, copy);
    restamp(copy);
  } catch (error) {
    removeCopy(copy);
    throw error;
  }
  return copy;
}

export function removeCopy({ scratch }: Copy): void {
  removeScratch(scratch);
}

/** The files that have been changed, made or deleted, by their originals' paths. Only `among` are looked at. */
export function writtenIn(copy: Copy, among = Object.keys(copy.stamps)): string[] {
  return among.flatMap((path) => {
    const [place, was] = [inCopy(copy, path), copy.stamps[path]];
    if (was === undefined) return statOf(place) ? [path] : [];
    if (was === stampOf(place)) return [];
    if (!isFolder(place)) return [path];
    const added = namesIn(place).filter(
      (name) => !was.split('/').includes(name) && !isLitter(join(place, name)),
    );
    return added.map((name) => join(path, name));
  });
}

/** Undoes what the bot has done to these files and folders. */
export function resetCopy(copy: Copy, among: readonly string[]): void {
  for (const path of writtenIn(copy, [...among])) {
    const from = copy.contents.files[path];
    rmSync(inCopy(copy, path), { recursive: true, force: true });
    if (from === undefined) continue;
    copyContents({ files: { [path]: from }, links: {}, folders: [] }, copy);
    restamp(copy, [path]);
  }
}

/** Some disks keep no times of access. */
function showsReads({ scratch }: Copy): boolean {
  const probe = join(scratch, `probe-${process.pid}`);
  writeFileSync(probe, 'x');
  utimesSync(probe, LONG_AGO, new Date());
  readFileSync(probe);
  return statOf(probe)!.atime > LONG_AGO;
}

/** Which of these files the bot has read. Where the disk does not show that, one that it has only added to is a log. */
export function readIn(copy: Copy, among: readonly string[]): string[] {
  const files = among.filter((path) => path in copy.stamps && isFile(inCopy(copy, path)));
  if (showsReads(copy)) return files.filter((path) => statOf(inCopy(copy, path))!.atime > LONG_AGO);
  return writtenIn(copy, files).filter((path) => {
    const before = isFile(path) ? readFileSync(path) : Buffer.alloc(0);
    return !readFileSync(inCopy(copy, path)).subarray(0, before.length).equals(before);
  });
}

const MAX_NEIGHBOURS = 1000;
/** Node looks for these in every folder above a script. */
const INHERITED = ['package.json', 'node_modules'];

/**
 * Links all else that lies round the originals, as the bot may need more than we know of. With `isNear`, the folders
 * above them are passed over.
 */
export function linkNeighbours(copy: Copy, isLeftOut: (path: string) => boolean, isNear: boolean): void {
  const root = rootOf(copy.contents);
  // On Windows a link may have to be a copy.
  const isWanted = (folder: string): boolean =>
    isInside(root, folder) ||
    (!isNear && process.platform !== 'win32' && namesIn(folder).length <= MAX_NEIGHBOURS);
  const folders = foldersIn(copy);
  const neighbours = folders.filter(isWanted).flatMap((folder) => pathsIn(folder));
  const links = neighbours
    .filter((path) => !(path in copy.stamps) && !isLeftOut(path) && basename(path) !== '__pycache__')
    .map((path) => [path, path]);
  const inherited = INHERITED.flatMap((name) => {
    const found = allFoldersUp(dirname(root))
      .map((folder) => join(folder, name))
      .find(statOf);
    return found ? [[isInside(copy.original, found) ? found : join(copy.original, name), found]] : [];
  });
  copyContents(
    { files: {}, folders: [], links: Object.fromEntries([...inherited, ...links]) as Contents['links'] },
    copy,
  );
}
