// Where no tool can be asked what a program reads, a whole string that is a file's path counts.
import { dirname, isAbsolute, resolve } from 'node:path';
import { namesIn, statOf } from '../../storage/files';
import { DIALECTS } from '../languages/dialects';
import type { SourceFile } from './source-file';

const MAX_LENGTH = 260;
/** How many strings may be joined in front of a file's name, as in `join("data", "nets", "small.bin")`. */
const MAX_JOINED = 3;
const MAX_FOLDERS = 50;
const QUOTES = /^\w*#*("""|'{3}|["'`])([^]*)\1#*$/;
/** All up to the last placeholder that stands for a folder, as in `${here}/`, `$DIR/` and `%s/`. */
const COMPUTED_FOLDER = /^.*(?:[})]|\$\w+|%\w)(?=\/)/;
const BARE_WORD = /[^\s"'`<>|&;=]+/g;

/** The text of each of its strings, and of each word where a word needs no quotes. */
export function stringsIn(file: SourceFile): string[] {
  const quoted = file.strings.map(({ text }) => QUOTES.exec(text)?.[2] ?? text);
  return DIALECTS[file.dialect].bareWords ? [...quoted, ...wordsIn(file.code)] : quoted;
}

export function wordsIn(text: string): string[] {
  return (text.match(BARE_WORD) ?? []).flatMap((word) => [word, ...word.split(/[()]/)]);
}

/** The words of a command, and the values of its options. */
export function valuesIn(words: readonly string[]): string[] {
  return words.flatMap((word) => [word, ...word.split(/[=,;:@]/)]);
}

/** The ways to read a text as a path. `"/a.txt"` may be whole, or be added to a folder's path. */
export function pathsOf(text: string): string[] {
  if (text.length > MAX_LENGTH || /[\n\0]/.test(text)) return [];
  const path = text.replace(/\\+/g, '/');
  const tail = path.replace(COMPUTED_FOLDER, '');
  return [path, ...(tail.startsWith('/') ? [tail.slice(1)] : [])].filter(Boolean);
}

/** What these texts name, from any of `bases` or from a folder that another of the texts names. */
export function pathsNamed(
  texts: readonly string[],
  bases: readonly string[],
): { files: string[]; folders: string[] } {
  const paths = [...new Set(texts.flatMap(pathsOf))];
  /** By folder, how many texts it took to get there. */
  const folders = new Map(bases.map((base) => [base, 0]));
  const files = new Set<string>();
  const visit = (path: string, joined: number): void => {
    const stats = statOf(path);
    if (stats?.isFile()) files.add(path);
    const hasRoom = joined <= MAX_JOINED && folders.size < bases.length + MAX_FOLDERS;
    if (stats?.isDirectory() && hasRoom && !folders.has(path) && dirname(path) !== path)
      folders.set(path, joined);
  };
  for (const path of paths) if (isAbsolute(path)) visit(resolve(path), 1);
  for (const [folder, joined] of folders) {
    // A table may have thousands of strings, and one listing rules out most.
    const names = new Set(['.', '..', ...namesIn(folder).map((name) => name.toLowerCase())]);
    for (const path of paths)
      if (names.has(path.split('/', 1)[0]!.toLowerCase()) && !isAbsolute(path))
        visit(resolve(folder, path), joined + 1);
  }
  return { files: [...files], folders: [...folders.keys()].filter((folder) => !bases.includes(folder)) };
}

export function filesNamed(texts: readonly string[], bases: readonly string[]): string[] {
  return pathsNamed(texts, bases).files;
}
