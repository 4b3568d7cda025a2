import { basename, dirname, posix, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { literally } from '../../core/text';
import { allFilesIn, filesIn, isBinary, isFile, isFolder, slashed, statOf } from '../../storage/files';
import type { ReadyBot, ReadyProgram } from '../build/prepare';
import { isLitter } from '../build/tracked';
import { languageOfFile } from '../find/program-file';
import { LANGUAGES } from '../languages';
import { filesNamed, pathsNamed, pathsOf, stringsIn, valuesIn } from '../source/named-files';
import { isOwnFile } from '../source/own-files';
import { filesBelow } from '../source/project';
import { readSources, type SourceFile } from '../source/source-file';
// What a bot's own words, and its entry in showdown.json, say of the files that it may read.

const FILE_NAME = /^[\p{L}\p{N}_./:-]*[\p{L}_][\p{L}\p{N}_-]*\.[a-z]\w{0,7}$/iu;
const PLACEHOLDER = /\$?\{[^{}]*\}|%[\d.]*l{0,2}[dius]|\$\w+/g;
/** Each is looked at around every match of a batch. */
const MAX_ABSENT = 32;
const MAX_PROGRAMS = 50;
const [MAX_ROUND_FILES, MAX_ROUND_BYTES] = [1000, 128 * 2 ** 20];

export interface Clues {
  /** The files that a whole string names. */
  named: string[];
  /** Those of them that are reached from a whole path. */
  pinned: string[];
  /** The files that a string with a placeholder could name, such as `books/%d.txt`. */
  likely: string[];
  /** Paths that a string names, though there is no such file. */
  absent: string[];
  /** Those that a string names, or names a file in. */
  folders: string[];
}

/** The folders that a path in these sources may start from. */
export function basesOf(cwd: string, files: readonly SourceFile[]): string[] {
  return [...new Set([cwd, ...files.map(({ path }) => dirname(path))])];
}

/** The strings of these sources. A script that one names is read too, as it may start that. */
function textsIn(files: readonly SourceFile[], bases: readonly string[]): string[] {
  const texts = files.flatMap(stringsIn);
  const read = new Set(files.map(({ path }) => path));
  for (let fresh = texts; fresh.length > 0 && read.size < files.length + MAX_PROGRAMS;) {
    const scripts = filesNamed(fresh, bases).flatMap((file) => {
      const language = read.has(file) ? undefined : languageOfFile(LANGUAGES, file);
      return language && !language.isBuilt ? readSources({ file, dialect: language.dialect }) : [];
    });
    fresh = scripts.filter(({ path }) => !read.has(path)).flatMap(stringsIn);
    for (const { path } of scripts) read.add(path);
    texts.push(...fresh, ...scripts.map(({ path }) => slashed(relative(bases[0]!, path))));
  }
  return texts;
}

/** It takes a folder or a part of the name, beyond the extension, for a pattern to mean anything. */
function filesLike(text: string, bases: readonly string[]): string[] {
  const pieces = posix.basename(text).split(PLACEHOLDER);
  const [folder, extension] = [posix.dirname(text), /\.\w+$/.exec(pieces.at(-1)!)?.[0]];
  if (pieces.length < 2 || extension === undefined || (folder === '.' && pieces.join('') === extension))
    return [];
  const pattern = new RegExp(`^${pieces.map(literally).join('.+')}$`);
  return bases
    .flatMap((base) => filesIn(resolve(base, folder)))
    .filter((path) => pattern.test(basename(path)));
}

/** `bases` are the folders that a path may start from, its working folder first. */
export function cluesIn(texts: readonly string[], bases: readonly string[]): Clues {
  const { files, folders } = pathsNamed(texts, bases);
  const paths = [...new Set(texts.flatMap(pathsOf))];
  const absent = paths
    .filter(
      (path) =>
        FILE_NAME.test(path) && !files.some((file) => slashed(file).endsWith(`/${posix.basename(path)}`)),
    )
    .flatMap((path) => bases.slice(0, 2).map((base) => resolve(base, path)))
    .filter((path) => isFolder(dirname(path)) && !statOf(path));
  return {
    named: files,
    pinned: filesNamed(texts, []),
    likely: paths.flatMap((path) => filesLike(path, bases)),
    absent: [...new Set(absent)].slice(0, MAX_ABSENT),
    folders: [...new Set([...folders, ...[...files, ...absent].map((path) => dirname(path))])],
  };
}

/** All that may name a file: its strings, its arguments and variables, and what its build defines. */
export function textsOf({ source, start }: ReadyBot & { start: ReadyProgram }): {
  texts: string[];
  bases: string[];
} {
  const { manifest, cwd, build } = start;
  const known = source ? readSources(source) : [];
  const scripts = Object.keys(manifest.code)
    .filter((path) => !known.some((file) => file.path === path) && !isBinary(path))
    .flatMap((file) => readSources({ file, dialect: languageOfFile(LANGUAGES, file)?.dialect ?? 'generic' }));
  const bases = basesOf(cwd, [...known, ...scripts]);
  const defined = (build?.parts ?? []).flatMap(({ flags }) =>
    flags.flatMap((flag) => /^-D\w+="(.+)"$/.exec(flag)?.[1] ?? []),
  );
  const words = [...manifest.launch.args, ...Object.values(manifest.launch.env)];
  return {
    texts: [
      ...textsIn([...known, ...scripts], bases),
      ...valuesIn(words),
      ...defined,
      ...(build?.folders ?? []),
    ],
    bases,
  };
}

/** The `"data"` of an entry, and the folder that its patterns start from. */
export interface DeclaredData {
  patterns: string[];
  folder: string;
}

/** A pattern may be a path whose name has a bracket in it. */
export function filesMatching(patterns: readonly string[], cwd: string): string[] {
  return patterns.flatMap((pattern) => {
    const path = resolve(cwd, pattern);
    if (statOf(path))
      return allFilesIn(path, Infinity, (one) => one !== path && isLitter(one) && !isFile(one));
    const { base, glob } = picomatch.scan(pattern);
    if (glob === '') return [];
    const [folder, matches] = [resolve(cwd, base), picomatch(glob)];
    const isTooDeep = (one: string): boolean =>
      !glob.includes('**') && relative(folder, one).split(sep).length > glob.split('/').length;
    return allFilesIn(
      folder,
      Infinity,
      (one) => isTooDeep(one) || (one !== folder && basename(one).startsWith('.')),
    ).filter((file) => matches(slashed(relative(folder, file))));
  });
}

export function declaredFiles(data: DeclaredData | undefined): { listed: string[]; ruledOut: string[] } {
  if (!data) return { listed: [], ruledOut: [] };
  const negated = data.patterns.filter((pattern) => pattern.startsWith('!'));
  const ruledOut = filesMatching(
    negated.map((pattern) => pattern.slice(1)),
    data.folder,
  );
  const listed = filesMatching(
    data.patterns.filter((pattern) => !negated.includes(pattern)),
    data.folder,
  );
  return { listed: listed.filter((path) => !ruledOut.includes(path)), ruledOut };
}

/** What a program that we cannot read may use, nearest first. */
export function filesRound({ manifest, cwd }: ReadyProgram): string[] {
  const beside = Object.keys(manifest.code).flatMap((path) => filesIn(dirname(path)));
  let room = MAX_ROUND_BYTES;
  return [...new Set([...beside, ...filesBelow(cwd)])]
    .filter((path) => !isLitter(path) && isFile(path) && isOwnFile(manifest.main, path))
    .slice(0, MAX_ROUND_FILES)
    .filter((path) => statOf(path)!.size <= room && (room -= statOf(path)!.size) >= 0);
}
