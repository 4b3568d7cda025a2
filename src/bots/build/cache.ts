import { createHash } from 'node:crypto';
import { chmodSync, closeSync, openSync, readSync } from 'node:fs';
import { readdir, rm, utimes } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { fileFailure } from '../../storage/failure';
import { isFolder, makeFolder, renameOver, statOf } from '../../storage/files';
import { cacheFolder } from '../../storage/places';
import { makeScratch, sweepScratch } from '../../storage/scratch';
import { MachineTrouble } from '../run/trouble';

const PIECE_BYTES = 2 ** 16;
const UNUSED_MS = 14 * 24 * 3600 * 1000;

export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** It is read in pieces, so it may be of any size. */
export function hashOfFile(path: string): string {
  const [hash, piece] = [createHash('sha256'), Buffer.allocUnsafe(PIECE_BYTES)];
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    for (let length; (length = readSync(file, piece)) > 0;) hash.update(piece.subarray(0, length));
    return hash.digest('hex');
  } catch (error) {
    throw fileFailure('read', path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function digest(parts: unknown): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

async function prune(root: string): Promise<void> {
  for (const name of await readdir(root)) {
    const path = join(root, name);
    if (Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > UNUSED_MS)
      await rm(path, { recursive: true, force: true });
  }
}

function cacheFailure(root: string, error: unknown): UserError {
  return new UserError(
    `${fileFailure('build in', root, error).message} Set SHOWDOWN_CACHE to use another folder.`,
  );
}

/** Where something is kept for `key`: a finished build, the record of what one read, or a tool's own work. */
export function cachePath(part: 'builds' | 'records' | 'work', key: unknown): string {
  return join(cacheFolder(), part, digest(key));
}

/** A cache for one confined bot alone, as its build may write anything there. Other users cannot enter it. */
export async function ownCache(key: unknown): Promise<string> {
  const root = join(resolve(cacheFolder()), 'confined');
  const folder = join(root, digest(key));
  try {
    makeFolder(folder);
    chmodSync(root, 0o700);
  } catch (error) {
    throw cacheFailure(root, error);
  }
  await reuse(folder);
  await prune(root).catch(() => undefined);
  return folder;
}

/** Whether it is there. If so, it is kept for a while longer. */
export function reuse(path: string): Promise<boolean> {
  return utimes(path, new Date(), new Date()).then(
    () => true,
    () => statOf(path) !== undefined,
  );
}

/**
 * The folder that `build` fills, and then gives the key of. It is filled under another name and then renamed,
 * so two builds at once cannot mix, and a folder that exists is whole.
 */
export async function newBuild(build: (folder: string) => Promise<unknown>): Promise<string> {
  const root = join(cacheFolder(), 'builds');
  let draft: string | undefined;
  try {
    makeFolder(root);
    draft = makeScratch(root);
    const { ino } = statOf(draft)!;
    const lost = (): boolean => statOf(draft!)?.ino !== ino;
    const key = await build(draft).catch((error: unknown) => {
      throw lost() ? new MachineTrouble(`${root} was deleted during a build.`) : error;
    });
    const folder = cachePath('builds', key);
    await renameOver(draft, folder).catch((error: unknown) => {
      if (!isFolder(folder)) throw error;
    });
    await sweepScratch(root);
    for (const part of ['builds', 'records', 'work'])
      await prune(join(cacheFolder(), part)).catch(() => undefined);
    return folder;
  } catch (error) {
    if (error instanceof UserError || !(error instanceof Error && 'syscall' in error)) throw error;
    throw cacheFailure(root, error);
  } finally {
    if (draft) await rm(draft, { recursive: true, force: true });
  }
}

/** The same, made once for a key that is known beforehand. */
export async function cachedBuild(key: unknown, build: (folder: string) => Promise<void>): Promise<string> {
  const folder = cachePath('builds', key);
  return (await reuse(folder)) ? folder : newBuild((draft) => build(draft).then(() => key));
}
