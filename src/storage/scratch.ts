// Temporary folders. Each is named after its process, so that a later one can sweep up after one that was killed.
import { createHash } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, fileFailure } from './failure';
import { statOf } from './files';

/** A process's id means something only on its own machine, and in its own container. */
const machine = (): string =>
  createHash('sha256')
    .update(`${hostname()} ${statOf('/proc/self/ns/pid')?.ino}`)
    .digest('hex')
    .slice(0, 8);

/** In a folder of the user's it is `hidden`. */
export function makeScratch(place = tmpdir(), hidden = false): string {
  return mkdtempSync(join(place, `${hidden ? '.' : ''}showdown-${machine()}-${process.pid}-`));
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** It never fails: what cannot be removed now is left for the next. */
export async function sweepScratch(place = tmpdir()): Promise<void> {
  const ours = new RegExp(`^\\.?showdown-${machine()}-(\\d+)-\\w{6}$`);
  for (const name of await readdir(place).catch(() => [])) {
    const pid = ours.exec(name)?.[1];
    if (pid !== undefined && hasEnded(Number(pid)))
      await rm(join(place, name), { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Those that this process has made with `requireScratch`, and not yet removed. */
const held = new Set<string>();

function removeHeld(): void {
  for (const folder of held) removeScratch(folder);
}

/** By its real path, as a runtime would report it. It goes when this process exits, if not before. */
export function requireScratch(): string {
  try {
    const folder = realpathSync(makeScratch());
    if (held.size === 0) process.once('exit', removeHeld);
    held.add(folder);
    return folder;
  } catch (error) {
    throw fileFailure('write', tmpdir(), error);
  }
}

export function removeScratch(folder: string): void {
  held.delete(folder);
  if (held.size === 0) process.off('exit', removeHeld);
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Windows holds on to a program that has only just ended. A later sweep gets it.
  }
}
