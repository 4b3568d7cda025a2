import { basename } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { fail, orRefuse, type Result, UserError } from '../core/result';
import { printable } from '../core/text';
import { NOT_A_REPLAY, parseReplay, printReplay } from '../replay/parse';
import { type Replay, REPLAY_FORMAT } from '../replay/replay';
import { errorCode } from './failure';
import { allFilesIn, isFolder, readBytes, writeAtomically } from './files';

export const REPLAY_EXTENSION = '.showdown';

/** Packed or unpacked. */
export const MAX_REPLAY_BYTES = 64 * 2 ** 20;

/** Refuses one that could not be opened again. */
export function packReplay(replay: Replay): Uint8Array {
  let text: string | undefined;
  try {
    text = printReplay(replay);
  } catch (error) {
    // It is more than a string can hold.
    if (!(error instanceof RangeError)) throw error;
  }
  if (text === undefined || Buffer.byteLength(text) > MAX_REPLAY_BYTES)
    throw new UserError(
      `The replay is larger than the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MiB, so it is not saved. Have the bots print less.`,
    );
  return gzipSync(text, { level: 3 });
}

export function unpackReplay(bytes: Uint8Array): Result<Replay> {
  if (bytes.length === 0) return fail('it is empty.');
  if (bytes[0] !== 0x1f || (bytes[1] ?? 0x8b) !== 0x8b) return fail(NOT_A_REPLAY);
  let text: string;
  try {
    text = gunzipSync(bytes, { maxOutputLength: MAX_REPLAY_BYTES }).toString();
  } catch (error) {
    return errorCode(error) === 'ERR_BUFFER_TOO_LARGE'
      ? fail(`it unpacks to more than the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MiB.`)
      : fail('it is cut short or damaged.');
  }
  return parseReplay(text);
}

/** Whether a file that starts with these bytes is meant to be a replay. */
export function beginsReplay(head: Uint8Array): boolean {
  try {
    return gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }).includes(REPLAY_FORMAT);
  } catch {
    return false;
  }
}

export function readReplay(path: string): Replay {
  return orRefuse(unpackReplay(readBytes(path, MAX_REPLAY_BYTES)), `Cannot open ${printable(path)}: `);
}

export async function writeReplay(path: string, replay: Replay): Promise<void> {
  return writeAtomically(path, packReplay(replay));
}

/** A folder stands for the files in it and below it that `isWanted`, in the order of their names. */
export function filesOfKind(paths: readonly string[], isWanted: RegExp, kind: string): string[] {
  const files = paths.flatMap((path) => {
    if (!isFolder(path)) return path;
    const found = allFilesIn(
      path,
      Infinity,
      (inner) => inner !== path && basename(inner).startsWith('.'),
    ).filter((file) => isWanted.test(file));
    if (found.length === 0) throw new UserError(printable(`There is no ${kind} in ${path}.`));
    return found.sort();
  });
  return [...new Set(files)];
}

export const replayFilesIn = (paths: readonly string[]): string[] =>
  filesOfKind(paths, /\.showdown$/i, 'replay');
