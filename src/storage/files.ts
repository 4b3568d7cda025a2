import { randomBytes } from 'node:crypto';
import {
  closeSync,
  cpSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
  symlinkSync,
} from 'node:fs';
import { open, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, fileFailure } from './failure';

/** Undefined for whatever cannot be a path to something, such as a word with a NUL in it. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    // An App Execution Alias of Windows can be run, but not followed.
    return process.platform === 'win32' && errorCode(error) === 'EACCES' ? aliasAt(path) : undefined;
  }
}

function aliasAt(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Changes whenever the file is written. */
export function versionOf(path: string): string {
  return versionIn(statOf(path));
}

export function versionIn(stats: Stats | undefined): string {
  const { ino, size, mtimeMs } = stats ?? {};
  return `${ino} ${size} ${mtimeMs}`;
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** The paths of a folder's files, in order. None if it cannot be read. */
export function filesIn(folder: string): string[] {
  return pathsIn(folder).filter(isFile);
}

/** With any folders above it. Node's own way reports a read-only disk as a missing folder. */
export function makeFolder(path: string): void {
  if (isFolder(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (!isFolder(path)) throw error;
  }
}

/** Refuses, without reading it, a file that is larger than `maxBytes` or has no end. */
export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
    return readFileSync(path);
  } catch (error) {
    throw fileFailure('read', path, error);
  }
}

export function headOf(path: string): Buffer {
  const head = Buffer.alloc(1024);
  const file = openSync(path, 'r');
  try {
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

export function isBinary(path: string): boolean {
  return headOf(path).includes(0);
}

/** Text as editors save it: UTF-8, or UTF-16 with its mark. The mark is dropped. */
export function readText(path: string, maxBytes: number): string {
  const bytes = readBytes(path, maxBytes);
  const mark = bytes.subarray(0, 2).toString('hex');
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}

const HELD = ['EPERM', 'EACCES', 'EBUSY'];
const HELD_MS = 5000;

/** Windows refuses while a reader or a virus scanner has either open, which is seldom for long. */
export async function renameOver(from: string, to: string): Promise<void> {
  const until = Date.now() + HELD_MS;
  for (;;) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      const isHeld = process.platform === 'win32' && HELD.includes(errorCode(error) ?? '') && !isFolder(to);
      if (!isHeld || Date.now() > until) throw error;
      await sleep(50);
    }
  }
}

/** Windows lets few make symbolic links, so there it is a hard link or a junction, and failing that a copy. */
export function linkTo(target: string, path: string): void {
  try {
    if (process.platform !== 'win32') symlinkSync(target, path);
    else if (isFolder(target)) symlinkSync(target, path, 'junction');
    else linkSync(target, path);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return;
    if (process.platform !== 'win32') throw error;
    cpSync(target, path, { recursive: true });
  }
}

/** Afterwards the file is either whole or as it was before. */
export async function writeAtomically(path: string, data: string | Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = join(
    dirname(target),
    `.${basename(target).slice(0, 64)}.${randomBytes(4).toString('hex')}.tmp`,
  );
  try {
    // Renaming over a device such as /dev/null would replace the device.
    const old = statOf(target);
    if (old?.isFile() === false) {
      await writeFile(target, data);
      return;
    }
    await writeFile(draft, data, { flag: 'wx', flush: true, mode: old?.mode });
    await renameOver(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw fileFailure('write', path, error);
  }
}

/** The same for a file that must not exist yet. */
export async function createAtomically(path: string, data: string): Promise<void> {
  const claim = await open(path, 'wx').catch((error: unknown) => {
    throw fileFailure('create', path, error);
  });
  await claim.close();
  await writeAtomically(path, data).catch(async (error: unknown) => {
    await rm(path, { force: true });
    throw error;
  });
}

export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A path as our own files have it, on every system. */
export function slashed(path: string): string {
  return path.replaceAll(sep, '/');
}

/** The innermost folder that has all these folders in it. */
export function commonFolder(folders: readonly string[]): string {
  let root = folders[0]!;
  while (!folders.every((folder) => isInside(root, folder)) && dirname(root) !== root) root = dirname(root);
  return root;
}

/** In order. None if it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The same, as paths. */
export function pathsIn(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}

/** Every file in a folder and below it, through links too. It ends early once it has more than `most`. */
export function allFilesIn(folder: string, most = Infinity, isLeftOut?: (path: string) => boolean): string[] {
  const files: string[] = [];
  const visit = (path: string, above: readonly string[]): void => {
    const stats = files.length > most || isLeftOut?.(path) ? undefined : statOf(path);
    if (stats?.isFile()) files.push(path);
    if (!stats?.isDirectory()) return;
    const real = realPath(path);
    if (!above.includes(real)) for (const inner of pathsIn(path)) visit(inner, [...above, real]);
  };
  visit(folder, []);
  return files;
}

/** A folder, and all those above it. */
export function allFoldersUp(folder: string): string[] {
  return [folder, ...(dirname(folder) === folder ? [] : allFoldersUp(dirname(folder)))];
}
