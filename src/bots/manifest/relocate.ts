// Points a bot at a copy of its files, and brings places in that copy back home.
import { delimiter, isAbsolute, resolve } from 'node:path';
import type { SourceLocation, Violation } from '../../core/violation';
import { isInside, realPath } from '../../storage/files';
import type { ReadyBot, ReadyProgram } from '../build/prepare';
import { inPast } from '../past/past';
import type { Source } from '../source/source-file';
import { type Copy, type Home, inCopy, inOriginal, rootOf } from './copy';
import { libraryPathFor } from './libraries';

/**
 * With `staysAtHome` only its code comes from the copy: it runs in its own folder, and so reads and writes the files
 * there.
 */
export function startIn(copy: Copy, start: ReadyProgram, staysAtHome = false): ReadyProgram {
  const { cwd, manifest, past } = start;
  const code = Object.keys(manifest.code);
  // Only a class path names code by its folder.
  const isCode = (path: string): boolean =>
    path in manifest.code || code.some((file) => file.endsWith('.class') && isInside(path, file));
  const movedPart = (part: string): string => {
    const path = resolve(cwd, part);
    const isMoved = staysAtHome ? isCode(path) : isAbsolute(part);
    return part !== '' && isMoved && path in copy.stamps ? inCopy(copy, path) : part;
  };
  const separator = new RegExp(`([=${delimiter}])`);
  const moved = (word: string): string =>
    movedPart(word) === word ? word.split(separator).map(movedPart).join('') : movedPart(word);
  const [from, to] = past
    ? [past.top, inPast(past, past.top)]
    : [rootOf(copy.contents), rootOf(copy.contents)];
  const env = Object.fromEntries(
    Object.entries(start.env).map(([name, value]) => [name, value && moved(value)]),
  );
  const own = past?.kind === 'version' ? Object.keys(copy.contents.files) : code;
  const libraries = libraryPathFor(
    own.map((path) => inCopy(copy, path)),
    env.LD_LIBRARY_PATH,
  );
  return {
    ...start,
    program: moved(start.program),
    args: start.args.map(moved),
    cwd: staysAtHome ? cwd : inCopy(copy, cwd),
    // An editable install points Python at the originals.
    env: {
      ...(staysAtHome ? start.env : { ...env, SHOWDOWN_MOVED: `${realPath(from)}\n${inCopy(copy, to)}` }),
      ...libraries,
    },
    past: undefined,
    homes: [copy, ...(past?.home ? [past.home] : [])].map(({ copy, original }) => ({ copy, original })),
  };
}

/** A compiled program's traces still name the files that were compiled. */
export function sourceIn(
  copy: Copy,
  { manifest, args }: ReadyProgram,
  source: Source | undefined,
): Source | undefined {
  if (!source || !(source.file in manifest.code || args.includes(source.file))) return source;
  const texts = Object.entries(source.texts ?? {}).map(([path, text]) => [inCopy(copy, path), text] as const);
  return { ...source, file: inCopy(copy, source.file), texts: Object.fromEntries(texts) };
}

export function botIn(copy: Copy, bot: ReadyBot, staysAtHome = false): ReadyBot {
  const { start, source } = bot;
  if (start.kind === 'builtin') return bot;
  return { ...bot, start: startIn(copy, start, staysAtHome), source: sourceIn(copy, start, source) };
}

export function locationAtHome(location: SourceLocation, homes: readonly Home[] = []): SourceLocation {
  return { ...location, file: homes.reduce((file, home) => inOriginal(home, file), location.file) };
}

/** Moves a violation's places to the user's own files. */
export function atHome(violation: Violation, homes: readonly Home[] = []): Violation {
  const move = (location: SourceLocation | undefined): SourceLocation | undefined =>
    location && locationAtHome(location, homes);
  const { location, printedAt } = violation;
  return homes.length === 0
    ? violation
    : { ...violation, location: move(location), ...(printedAt && { printedAt: move(printedAt) }) };
}
