// Our own trials of a bot that learns must teach it nothing.
import { rm } from 'node:fs/promises';
import { isFile, readBytes, statOf, writeAtomically } from '../../storage/files';
import { hashOf, hashOfFile } from '../build/cache';
import type { ReadyBot } from '../build/prepare';

const MAX_BYTES = 256 * 2 ** 20;

/** By path. Null for a file that is not there. */
export type Held = Map<string, Buffer | null>;

export function hold(paths: readonly string[]): Held {
  const held: Held = new Map();
  let room = MAX_BYTES;
  for (const path of paths) {
    const size = statOf(path)?.size;
    if (size === undefined) held.set(path, null);
    else if (size <= room) held.set(path, readBytes(path, MAX_BYTES));
    room -= held.get(path)?.length ?? 0;
  }
  return held;
}

export async function putBack(held: Held, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const bytes = held.get(path);
    if (bytes === null) await rm(path, { force: true });
    else if (bytes && (!isFile(path) || hashOfFile(path) !== hashOf(bytes)))
      await writeAtomically(path, bytes);
  }
}

/** Afterwards, the files that the bot is known to rewrite are as they were. */
export async function asItWas<T>({ start }: ReadyBot, work: () => Promise<T>): Promise<T> {
  const learns = start.kind === 'program' && !start.past ? start.manifest.learns : [];
  const held = hold(learns);
  return work().finally(() => putBack(held, learns));
}
