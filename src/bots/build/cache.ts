import { createHash } from 'node:crypto';
import { readdir, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../core/result';
import { fileFailure } from '../../storage/failure';
import { isFolder, makeFolder, renameOver, statOf } from '../../storage/files';
import { cacheFolder } from '../../storage/places';
import { MachineTrouble } from '../run/trouble';
import { makeScratch, sweepScratch } from '../../storage/scratch';

const UNUSED_MS = 14 * 24 * 3600 * 1000;

export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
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

/** Where something is kept for `key`: a finished build, the record of what one read, or a tool's own work. */
export function cachePath(part: 'builds' | 'records' | 'work', key: unknown): string {
  return join(cacheFolder(), part, digest(key));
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
    throw new UserError(
      `${fileFailure('build in', root, error).message} Set SHOWDOWN_CACHE to use another folder.`,
    );
  } finally {
    if (draft) await rm(draft, { recursive: true, force: true });
  }
}

/** The same, made once for a key that is known beforehand. */
export async function cachedBuild(key: unknown, build: (folder: string) => Promise<void>): Promise<string> {
  const folder = cachePath('builds', key);
  return (await reuse(folder)) ? folder : newBuild((draft) => build(draft).then(() => key));
}
