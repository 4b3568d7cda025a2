// From what a bot says and what it was seen to do, to its whole manifest.
import { basename, dirname, extname, resolve } from 'node:path';
import { filesIn, isFile, isFolder, isInside, statOf } from '../../storage/files';
import type { ReadyBot, ReadyProgram } from '../build/prepare';
import { languageOfPath, LANGUAGES } from '../languages';
import { isOwnFile } from '../source/own-files';
import { SourceFile } from '../source/source-file';
import { type Clues, declaredFiles } from './clues';
import { type Copy, inCopy, inOriginal } from './copy';
import { type Hashes, hashesOf, type Manifest } from './manifest';
import type { Usage } from './usage';

/** A header is named by an `#include` that was passed over. */
const NEVER_GUESSED = /\.(?:log|showdown|h|hh|hpp|hxx)$|[\\/]showdown\.json$/;
const OF_TOOLS = /[\\/](?:__pycache__|\.git)(?:[\\/]|$)/;

/** An empty file has nothing to read. A bot that looks for one is being told to wait or to stop. */
const isSignal = (path: string): boolean => isFile(path) && statOf(path)!.size === 0;

/** Whether a string that names it is a reason to think that the bot reads it. */
export function mayBeData({ main, sources, code }: Manifest, path: string): boolean {
  return (
    !(path in sources || path in code || NEVER_GUESSED.test(path) || OF_TOOLS.test(path)) &&
    isOwnFile(main, path)
  );
}

/**
 * A bot that works out a file's name may choose another in the next match: `books/12.txt` stands for all the books. In
 * a folder that it shares with other things, only the digits may differ.
 */
function kinOf(path: string, isShared: boolean): string[] {
  const kindOf = (file: string): string => (isShared ? basename(file).replace(/\d+/g, '0') : extname(file));
  return filesIn(dirname(path)).filter((file) => kindOf(file) === kindOf(path));
}

export function withUsage(
  { manifest, cwd, builds, data: declared }: ReadyProgram,
  clues: Clues,
  usage: Usage,
): Manifest {
  const { main, sources } = manifest;
  const { listed, ruledOut } = declaredFiles(declared);
  const isOwn = (path: string): boolean =>
    isOwnFile(main, path, [...usage.installed, ...builds]) &&
    !OF_TOOLS.test(path) &&
    !ruledOut.includes(path);
  const isShared = (folder: string): boolean => isInside(folder, main) || isInside(folder, cwd);
  const kin = (paths: readonly string[]): string[] =>
    paths
      .filter((path) => !clues.named.includes(path))
      .flatMap((path) => kinOf(path, isShared(dirname(path))));

  const late = usage.loaded.filter(
    (path) => isOwn(path) && isFile(path) && !(path in manifest.code || path in sources),
  );
  const modules = [...late, ...(declared ? [] : kin(late).filter(isOwn))].filter(
    (path) => !(path in manifest.code),
  );
  const code = { ...manifest.code, ...hashesOf(modules.sort()) };

  const written = usage.written.filter(isOwn);
  const read = usage.read.filter((path) => isOwn(path) && isFile(path) && !(path in code));
  const learns = written.filter((path) => usage.read.includes(path) || listed.includes(path));
  const logs = written.filter((path) => !learns.includes(path));
  // Logs that have the time in their names pile up.
  const olderLogs = kin(logs);
  const folders = usage.listed.filter((folder) => isOwn(folder) && isFolder(folder) && !isShared(folder));
  const likely = [...clues.likely, ...kin(read), ...folders.flatMap(filesIn)].filter(
    (path) => !olderLogs.includes(path),
  );
  const guessed = [...clues.named, ...likely, ...usage.lookedFor.filter(isFile)].filter(
    (path) =>
      mayBeData({ ...manifest, code }, path) && !isSignal(path) && isOwn(path) && !logs.includes(path),
  );
  const data = [...new Set([...read, ...(declared ? listed : guessed)])]
    .filter((path) => !(path in code))
    .sort();

  const absent = [...clues.absent, ...usage.read, ...usage.lookedFor].filter(
    (path) => !statOf(path) && isOwn(path) && !NEVER_GUESSED.test(path) && !written.includes(path),
  );
  const ofDeclared = (declared?.patterns ?? [])
    .map((pattern) => resolve(declared!.folder, pattern))
    .filter(isFolder);
  const expected = [...clues.folders, ...folders, ...written.map((path) => dirname(path))];
  return {
    ...manifest,
    code,
    searched: usage.searched.filter((folder) => isOwn(folder) && isFolder(folder)),
    data: hashesOf(data),
    learns,
    logs,
    sought: [...new Set([...absent, ...folders, ...ofDeclared])],
    pinned: data.filter((path) => clues.pinned.includes(path)),
    folders: [...new Set(expected)].filter(
      (folder) => isOwn(folder) && isFolder(folder) && !isShared(folder),
    ),
  };
}

function withPaths<Lists extends Record<string, string[]>>(
  lists: Lists,
  move: (path: string) => string,
): Lists {
  return Object.fromEntries(Object.entries(lists).map(([key, paths]) => [key, paths.map(move)])) as Lists;
}

function movedManifest(
  { main, launch, sources, code, data, ...lists }: Manifest,
  move: (path: string) => string,
): Manifest {
  const moved = (hashes: Hashes): Hashes =>
    Object.fromEntries(Object.entries(hashes).map(([path, hash]) => [move(path), hash]));
  return {
    main: move(main),
    launch,
    sources: moved(sources),
    code: moved(code),
    data: moved(data),
    ...withPaths(lists, move),
  };
}

/** `withUsage`, going by the files that a copy has. `clues` were found there. */
export function manifestInCopy(copy: Copy, start: ReadyProgram, clues: Clues, usage: Usage): Manifest {
  const move = (path: string): string => inCopy(copy, path);
  const { manifest, cwd, data } = start;
  const moved = {
    ...start,
    manifest: movedManifest(manifest, move),
    cwd: move(cwd),
    data: data && { ...data, folder: move(data.folder) },
  };
  return movedManifest(withUsage(moved, clues, withPaths(usage, move)), (path) => inOriginal(copy, path));
}

/** Its source gains the modules that it was seen to load. */
export function withManifest(bot: ReadyBot & { start: ReadyProgram }, manifest: Manifest): ReadyBot {
  const { source, start } = bot;
  const loaded = Object.keys(manifest.code).filter(
    (path) => !(path in start.manifest.code) && languageOfPath(LANGUAGES, path),
  );
  const texts = source && {
    ...source.texts,
    ...Object.fromEntries(
      loaded
        .flatMap((path) => SourceFile.read(path, source.dialect) ?? [])
        .map(({ path, text }) => [path, text]),
    ),
  };
  return { ...bot, source: source && { ...source, texts }, start: { ...start, manifest } };
}
