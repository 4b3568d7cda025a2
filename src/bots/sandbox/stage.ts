// A confined bot is built in a copy of its files, and plays from that. The sandbox shows the copy where the originals are.
//
// Links are copied as links, so they lead only to what the sandbox has. Once the bot's own build has run, the copy is
// the entrant's work: we list it, and follow no link in it.
import {
  constants,
  copyFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { causeOf } from '../../storage/failure';
import { isInside, makeFolder, namesIn, realPath, statOf } from '../../storage/files';
import { SITE_MARK } from '../../storage/outputs';
import { hashOfFile } from '../build/cache';
import { isLitter } from '../build/tracked';
import type { Hashes } from '../manifest/manifest';
import { MachineTrouble } from '../run/trouble';
import { holdsPackages } from '../source/own-files';
import { linkStatOf, type Territory } from './territory';
import { type Mount, reading } from './walls';

export const MAX_FILES = 20_000;
/** What is beyond this is lent. */
const MAX_STAGED_BYTES = 512 * 2 ** 20;
/** So much is copied into each match's scratch space, where the bot can change it. The rest it can only read. */
const [MAX_ENTRIES, MAX_FILE_BYTES, MAX_COPIED_BYTES] = [256, 4 * 2 ** 20, 16 * 2 ** 20];

export interface Stage {
  /** Below this, each file has the whole path of its original. */
  scratch: string;
  /** What is too large to copy, such as installed packages. It is read where it is. */
  lent: string[];
  /** Of all that could change how it plays. */
  hashes: Hashes;
  links: Mount[];
  isOverfull: boolean;
}

export const staged = ({ scratch }: Pick<Stage, 'scratch'>, path: string): string => join(scratch, path);

/** The organiser's journals, replays and sites may have been written anywhere. */
function isLeftOut(path: string): boolean {
  const name = basename(path);
  return (
    ['.git', '.showdown', '__pycache__'].includes(name) ||
    (/\.(?:jsonl|showdown)$/.test(name) && isLitter(path) && !name.startsWith('.')) ||
    statOf(join(path, SITE_MARK)) !== undefined
  );
}

/** `sources` has any files that are to be taken from elsewhere. With `isRebuilt`, a tool's output is left for it to make again. */
export function fillStage(
  scratch: string,
  { anchor, folder, files, hidden }: Territory,
  sources: Readonly<Record<string, string>>,
  isRebuilt: boolean,
): Stage {
  const stage: Stage = { scratch, lent: [], hashes: {}, links: [], isOverfull: false };
  let [room, count] = [MAX_STAGED_BYTES, 0];
  const addFile = (path: string, from: string, { size, atime, mtime }: Stats): void => {
    const to = staged(stage, path);
    makeFolder(dirname(to));
    const isLent = size > room && from === path;
    if (isLent) {
      writeFileSync(to, '');
      stage.lent.push(path);
    } else {
      room -= size;
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      // Make goes by dates.
      utimesSync(to, atime, mtime);
    }
    if (!isLitter(path) || basename(path).startsWith('.'))
      stage.hashes[path] = hashOfFile(isLent ? from : to);
  };
  const add = (path: string): void => {
    const stats = linkStatOf(path);
    stage.isOverfull ||= ++count > MAX_FILES;
    if (!stats || stage.isOverfull || hidden.includes(path) || isLeftOut(path)) return;
    if (stats.isFile()) return addFile(path, path, stats);
    if (stats.isSymbolicLink()) {
      stage.links.push({ kind: 'link', path, target: readlinkSync(path) });
      symlinkSync(readlinkSync(path), staged(stage, path));
    }
    if (!stats.isDirectory()) return;
    makeFolder(staged(stage, path));
    const isOutput = statOf(join(path, 'CACHEDIR.TAG')) !== undefined;
    if (path !== folder && (holdsPackages(path) || (isOutput && !isRebuilt))) stage.lent.push(path);
    else if (!isOutput || path === folder) for (const name of namesIn(path)) add(join(path, name));
  };
  try {
    if (folder !== undefined) add(folder);
    for (const [path, from] of [...files.map((file) => [file, file] as const), ...Object.entries(sources)]) {
      const [stats, to] = [statOf(from), staged(stage, path)];
      const isPlain = !stage.links.some((link) => isInside(link.path, path)) && !linkStatOf(to);
      if (stats?.isFile() && isPlain) addFile(path, from, stats);
    }
  } catch (error) {
    throw new MachineTrouble(
      `Cannot build ${anchor ?? 'a bot'}: ${causeOf(error)}, in copying it to ${scratch}.`,
    );
  }
  return stage;
}

/**
 * What a match has of `root`: each file for itself, so that the folders are a part of the scratch space. Nothing is put
 * in the way of the `others`.
 */
export function mountsOfStage(
  stage: Stage,
  root: string,
  others: readonly Mount[],
): { mounts: Mount[]; copiedBytes: number } {
  const [mounts, links] = [[] as Mount[], [] as Mount[]];
  let [entries, room] = [MAX_ENTRIES, MAX_COPIED_BYTES];
  const isReached = (path: string): boolean =>
    linkStatOf(staged(stage, path)) !== undefined && realPath(staged(stage, path)) === staged(stage, path);
  const isLent = (path: string): boolean =>
    stage.lent.includes(path) &&
    isReached(path) &&
    linkStatOf(staged(stage, path))!.isDirectory() === statOf(path)?.isDirectory();
  const queue = [root];
  for (const path of queue) {
    const from = staged(stage, path);
    const stats = linkStatOf(from);
    const covers = others.some((other) => other.kind !== 'folder' && isInside(path, other.path));
    if (!stats || others.some((other) => other.kind !== 'folder' && other.path === path)) continue;
    if (!stats.isDirectory() && others.some((other) => isInside(path, other.path))) continue;
    if (isLent(path)) {
      mounts.push(reading(path));
    } else if (stats.isSymbolicLink()) {
      links.push({ kind: 'link', path, target: readlinkSync(from) });
    } else if (stats.isFile() && (stats.mode & 0o400) !== 0) {
      const isCopied = stats.size <= Math.min(room, MAX_FILE_BYTES);
      if (isCopied) room -= stats.size;
      mounts.push(isCopied ? { kind: 'copy', path, from, mode: stats.mode & 0o777 } : reading(path, from));
    } else if (stats.isDirectory()) {
      const names = namesIn(from);
      if (names.length <= entries || covers) {
        mounts.push({ kind: 'folder', path });
        queue.push(...names.slice(0, MAX_ENTRIES).map((name) => join(path, name)));
        entries -= Math.min(entries, names.length);
      } else {
        mounts.push(
          reading(path, from),
          ...stage.lent.filter((one) => isInside(path, one) && isLent(one)).map((one) => reading(one)),
        );
      }
    }
  }
  return { mounts: [...mounts, ...links], copiedBytes: MAX_COPIED_BYTES - room };
}
