// A batch plays its bots as they were when it began. Each is copied then, and `play/frozen-bots.ts` turns to that copy
// once an original changes.
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hashOfFile } from '../../bots/build/cache';
import type { ReadyBot, ReadyProgram } from '../../bots/build/prepare';
import {
  contentsOf,
  type Copy,
  inCopy,
  linkNeighbours,
  makeCopy,
  removeCopy,
  restamp,
  stampOf,
} from '../../bots/manifest/copy';
import type { Hashes } from '../../bots/manifest/manifest';
import { botIn } from '../../bots/manifest/relocate';
import type { Past } from '../../bots/past/past';
import type { Confinement } from '../../bots/sandbox/ask-builder';
import { isIn } from '../../bots/sandbox/territory';
import { allFilesIn, filesIn, isBinary, isFile, isInside, statOf } from '../../storage/files';
import { removeScratch } from '../../storage/scratch';

/** More data than this is not copied, so a change to it ends the batch. */
const MAX_DATA_BYTES = 512 * 2 ** 20;

/** By path, what the system said of each file. */
export type Stamps = Map<string, string>;

export interface Frozen {
  /** As it plays while nothing has changed. */
  bot: ReadyBot;
  /** The same, before it was pointed at any copy. */
  original: ReadyBot;
  copy?: Copy;
  /** Of the user's files that `bot` depends on. */
  stamps: Stamps;
  /** Those of them for which the copy cannot stand in. */
  pinned: string[];
  /** Of what else it needs, which change if it is deleted or replaced. */
  needs: Stamps;
}

/** What is gone already must not pass for unchanged. */
const GONE = 'gone from the start';

export function inodeOf(path: string): string {
  return String(statOf(path)?.ino);
}

export function stampAtHome(path: string): string {
  const stats = statOf(path);
  return !stats || (stats.isFile() && stats.size === 0) ? 'nothing to read' : stampOf(path, stats);
}

function needsOf({ program, cwd, builds, manifest }: ReadyProgram, copy?: Copy): Stamps {
  const copied = copy
    ? Object.keys(copy.contents.files)
        .filter((path) => path in manifest.code)
        .map((path) => inCopy(copy, path))
    : [];
  const built = builds.flatMap((folder) => [folder, ...allFilesIn(folder)]);
  const paths = [cwd, ...built, ...copied, ...(program in manifest.code ? [] : [program])];
  return new Map(paths.map((path) => [path, statOf(path) ? inodeOf(path) : GONE]));
}

/** Only what it is lent can change. */
function freezePast(bot: ReadyBot, start: ReadyProgram, past: Past): Frozen {
  const lent = Object.fromEntries(past.lent.map((path) => [path, past.contents.files[path]!]));
  const copy = past.lent.length > 0 ? makeCopy({ files: lent, links: {}, folders: [] }) : undefined;
  const files = {
    ...past.contents.files,
    ...Object.fromEntries(past.lent.map((path) => [path, inCopy(copy!, path)])),
  };
  const frozen = { ...bot, start: { ...start, past: { ...past, contents: { ...past.contents, files } } } };
  return { bot: frozen, original: frozen, copy, stamps: new Map(), pinned: [], needs: needsOf(start) };
}

/** It plays from its own copy already. What it is lent must stay as it is. */
function freezeConfined(
  bot: ReadyBot,
  { program, builds, manifest }: ReadyProgram,
  { scratch, cache, own }: Confinement,
): Frozen {
  const lent = [
    ...manifest.pinned,
    ...Object.keys(manifest.code).filter((path) => manifest.pinned.some((one) => isInside(one, path))),
  ];
  const built = builds.flatMap((folder) => [folder, ...filesIn(folder)]);
  const tool = isIn(own, program) || !statOf(program) ? [] : [program];
  const needs = new Map(
    [scratch, cache, ...built, ...tool].map((path) => [path, statOf(path) ? inodeOf(path) : GONE]),
  );
  return {
    bot,
    original: bot,
    stamps: new Map(lent.map((path) => [path, stampAtHome(path)])),
    pinned: lent,
    needs,
  };
}

/** `thaw` must follow. */
export function freeze(bot: ReadyBot): Frozen {
  const { start } = bot;
  if (start.kind === 'builtin')
    return { bot, original: bot, stamps: new Map(), pinned: [], needs: new Map() };
  if (start.confinement) return freezeConfined(bot, start, start.confinement);
  if (start.past) return freezePast(bot, start, start.past);
  const { main, code, data, learns, sought, folders } = start.manifest;
  const steady = Object.keys(data).filter((path) => !learns.includes(path));
  let room = MAX_DATA_BYTES;
  const tooLarge = steady.filter((path) => (room -= statOf(path)?.size ?? 0) < 0);
  const files = [...Object.keys(code), ...steady.filter((path) => !tooLarge.includes(path))];
  const stamps = new Map(
    [...Object.keys(code), ...steady, ...sought].map((path) => [path, stampAtHome(path)]),
  );
  const pinned = [...start.manifest.pinned, ...tooLarge];
  if (stamps.size === 0) return { bot, original: bot, stamps, pinned, needs: needsOf(start) };

  const copy = makeCopy(
    contentsOf([...files, ...(start.args.includes(main) ? [main] : [])], [start.cwd, ...folders]),
  );
  // One may have been saved again since it was first read.
  const asCopied = (hashes: Hashes): Hashes =>
    Object.fromEntries(
      Object.entries(hashes).map(([path, hash]) => [
        path,
        files.includes(path) ? hashOfFile(inCopy(copy, path)) : hash,
      ]),
    );
  const original = {
    ...bot,
    start: { ...start, manifest: { ...start.manifest, code: asCopied(code), data: asCopied(data) } },
  };
  restamp(copy);
  return { bot: original, original, copy, stamps, pinned, needs: needsOf(start) };
}

/** Lets the copy reach all that the bot may need and we do not know of, but for what it has looked for in vain. */
export function openCopy({ copy, original }: Frozen, others?: ReadonlySet<string>): void {
  const { sought } = (original.start as ReadyProgram).manifest;
  const isLeftOut = (path: string): boolean =>
    sought.includes(path) || (sought.includes(dirname(path)) && isFile(path)) || others?.has(path) === true;
  linkNeighbours(copy!, isLeftOut, others !== undefined);
}

/**
 * A program cannot be rebuilt while it runs, so one that is a binary runs from its copy from the start. `others` are the
 * files of all the batch's bots, which get no links: the work would grow with the square of their number.
 */
export function fromCopyAtOnce(frozen: Frozen, others: ReadonlySet<string>): Frozen | undefined {
  const { copy, original, stamps } = frozen;
  const { start } = original;
  if (!copy || start.kind === 'builtin' || start.past) return undefined;
  if (start.watchesFiles || !Object.keys(start.manifest.code).some((path) => isBinary(path)))
    return undefined;
  const bot = botIn(copy, original, true);
  const moved = bot.start as ReadyProgram;
  if (moved.program === start.program && isDeepStrictEqual(moved.args, start.args)) return undefined;
  openCopy(frozen, others);
  const left = [...stamps].filter(([path]) => !(path in start.manifest.code));
  return { ...frozen, bot, stamps: new Map(left), needs: needsOf(start, copy) };
}

export function thaw(frozen: Frozen | undefined): void {
  const start = frozen?.original.start;
  if (frozen?.copy) removeCopy(frozen.copy);
  if (start?.kind === 'program' && start.confinement) removeScratch(start.confinement.scratch);
}
