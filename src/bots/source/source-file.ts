import { dirname, relative, resolve } from 'node:path';
import type { SourceLocation } from '../../core/violation';
import { BUNDLE_MARK } from '../../storage/bundle-mark';
import { isFile, isFolder, readText, realPath } from '../../storage/files';
import type { Entry } from '../languages/dialect';
import { type DialectName, DIALECTS } from '../languages/dialects';
import { looksOwn } from './own-files';

export const MAX_SOURCE_BYTES = 8 * 2 ** 20;
const MAX_FILES = 200;

export interface Source extends Entry {
  dialect: DialectName;
  /** Its files by path, as they were when it was built. The user may edit them while it runs. */
  texts?: Record<string, string>;
}

export interface Token {
  start: number;
  text: string;
}

/** A source file, with its comments and string literals told from the rest. */
export class SourceFile {
  readonly comments: Token[] = [];
  readonly strings: Token[] = [];
  /** The text with its comments blanked, so that offsets stay the same. */
  readonly code: string;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly dialect: DialectName,
  ) {
    const { comment, string } = DIALECTS[dialect];
    const tokens = new RegExp(`(${comment.source})|${string.source}`, 'gm');
    this.code = text.replace(tokens, (token, asComment: string | undefined, start: number) => {
      (asComment === undefined ? this.strings : this.comments).push({ start, text: token });
      return asComment === undefined ? token : blank(token);
    });
  }

  /** Undefined if it cannot be read: that only makes a diagnostic less exact. */
  static read(path: string, dialect: DialectName): SourceFile | undefined {
    try {
      return new SourceFile(path, readText(path, MAX_SOURCE_BYTES), dialect);
    } catch {
      return undefined;
    }
  }

  /** The code with the insides of its strings blanked too. */
  skeleton(): string {
    let [result, from] = ['', 0];
    for (const { start, text } of this.strings) {
      result += this.code.slice(from, start + 1) + blank(text.slice(1, -1));
      from = start + text.length - 1;
    }
    return result + this.code.slice(from);
  }

  /** The part of a token that is on its first line. */
  locate({ start, text }: Token): SourceLocation {
    const before = this.text.slice(0, start).split('\n');
    const column = before.at(-1)!.length + 1;
    return {
      file: this.path,
      line: before.length,
      column,
      endColumn: column + text.split(/\r?\n/, 1)[0]!.length,
    };
  }

  /** A line's code, without its indentation or comment. A line past the end means the last. */
  locateLine(wanted: number): SourceLocation {
    const lines = this.code.split('\n');
    const line = Math.max(1, Math.min(wanted, lines.length));
    const text = (lines[line - 1]!.trim() ? lines : this.text.split('\n'))[line - 1]!.trimEnd();
    return { file: this.path, line, column: Math.max(0, text.search(/\S/)) + 1, endColumn: text.length + 1 };
  }

  /** The word or sign at a compiler's position; the whole line if it gave no column. */
  locateWord(line: number, column: number | undefined): SourceLocation {
    const whole = this.locateLine(line);
    if (!column) return whole;
    const word = /^(?:[\p{L}\p{N}_]+|"[^"]*"|.?)/u.exec(
      this.text.split(/\r?\n/)[whole.line - 1]!.slice(column - 1),
    )![0];
    return { ...whole, column, endColumn: column + Math.max(1, word.length) };
  }

  /** The local files that it imports. */
  imports(entry: Entry): string[] {
    return DIALECTS[this.dialect]
      .imports(this.code, this.path, entry)
      .flatMap((paths) => paths.find(isFile) ?? []);
  }
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** A bot's own code: its first file, and every local file that it leads to. */
export function readSources(entry: Source): SourceFile[] {
  if (entry.texts)
    return Object.entries(entry.texts).map(([path, text]) => new SourceFile(path, text, entry.dialect));
  const paths = new Set([entry.file, ...(entry.loaded ?? [])]);
  const files: SourceFile[] = [];
  for (const path of paths) {
    const file = SourceFile.read(path, entry.dialect);
    const isBundle = BUNDLE_MARK.test(file?.text ?? '');
    if (!file || (isBundle && DIALECTS[file.dialect].packageOf && path !== entry.file)) continue;
    files.push(file);
    if (isBundle) continue;
    for (const imported of file.imports(entry)) if (paths.size < MAX_FILES) paths.add(imported);
  }
  return files;
}

/** `paths` are its files, where a build has told us. */
export function withTexts(source: Source, paths?: readonly string[]): Source {
  const files = paths
    ? [...new Set([source.file, ...paths])].flatMap((path) => SourceFile.read(path, source.dialect) ?? [])
    : readSources(source);
  return { ...source, texts: Object.fromEntries(files.map(({ path, text }) => [path, text])) };
}

/** With what a script was seen to load as it ran, and all that those files lead to. */
export function withLoaded(source: Source, reported: readonly string[]): Source {
  const known = new Set(readSources(source).map(({ path }) => realPath(path)));
  const own = reported
    .map((path) => asWritten(source.file, path))
    .filter((path) => looksOwn(source.file, path));
  const loaded = own.filter(
    (path) => /\.(?:py|[cm]?js)$/.test(path) && isFile(path) && !known.has(realPath(path)),
  );
  const roots = [...(source.roots ?? []), ...own.filter(isFolder)];
  const { texts } = withTexts({ ...source, texts: undefined, loaded: loaded.sort(), roots });
  return { ...source, texts: { ...texts, ...source.texts } };
}

/** Runtimes report paths with links resolved; the editor knows them as the user wrote `entry`. */
export function asWritten(entry: string, path: string): string {
  const written = resolve(dirname(entry), relative(realPath(dirname(entry)), realPath(path)));
  return realPath(written) === realPath(path) ? written : path;
}
