// What each language's bundler is given, and gives back.
import { writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { UserError } from '../../core/result';
import { printable, shorten } from '../../core/text';
import { readBytes, readText } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { cachedBuild } from '../build/cache';
import { BUILD_MS, type ToolOptions } from '../build/job';
import type { Build } from '../build/tracked';
import type { Language } from '../languages/language';
import type { Manifest } from '../manifest/manifest';
import { runTool, type ToolRun } from '../run/run-tool';
import { MAX_SOURCE_BYTES } from '../source/source-file';

export interface Merged {
  text: string;
  /** The same program in fewer characters. */
  shrink(): string | Promise<string>;
  /** What must lie beside it, by name, for an empty folder to offer the libraries that CodinGame does and no others. */
  beside?: Record<string, string>;
  /** Its bundler has warned of the flags that are left out. */
  hasToldFlags?: boolean;
}

/** A line of the project. */
export interface Place {
  file: string;
  line: number;
}

export type Bundler = (project: Project) => Merged | Promise<Merged>;

export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface Facts {
  file: string;
  language: Language;
  tool: string[];
  build?: Build;
  /** Of the bot once it has been inspected. */
  manifest: Manifest;
  /** Its entry in showdown.json has `"data"`, which then says what it may load by a computed name. */
  declaresData: boolean;
  cwd: string;
  /** The folders on a script's path as it starts. */
  roots: string[];
  /** Those of the command that it was given as, such as `go run -tags fast`. */
  extraFlags: readonly string[];
  /** An empty folder. */
  scratch: string;
  signal?: AbortSignal;
}

/** A bot that builds. It notes which of its files are taken, what is left out, and what one file cannot do. */
export class Project {
  readonly files = new Set<string>();
  readonly warnings = new Set<string>();
  /** By sentence, why the bundle would not be the same bot, though it might pass its check. */
  readonly obstacles = new Map<string, Place | undefined>();

  constructor(readonly facts: Facts) {}

  nameOf(path: string): string {
    return relative(dirname(this.facts.file), path).replaceAll('\\', '/');
  }

  warn(message: string): void {
    this.warnings.add(printable(message));
  }

  stop(message: string, place?: Place): void {
    if (!this.obstacles.has(printable(message))) this.obstacles.set(printable(message), place);
  }

  /** `why` goes on from "Line 3 of bot.go". */
  stopAt(place: Place, why: string): void {
    this.stop(`Line ${place.line} of ${this.nameOf(place.file)} ${why}`, place);
  }

  /** `advice` says how a script shows that it can do without. */
  lacks(library: string, place: Place, advice: string): void {
    this.stop(
      `${this.nameOf(place.file)} needs ${library}, which CodinGame does not have. ${advice}`.trimEnd(),
      place,
    );
  }

  leaveOut(library: string): void {
    this.warn(`${library} is left out: it is not your own code, and CodinGame does not have it.`);
  }

  /** Each of these languages reads CRLF as LF, even in a string, and the site's editor would mix the two. */
  read(path: string): string {
    this.files.add(path);
    const text = readText(path, MAX_SOURCE_BYTES);
    if (text.includes('\ufffd') && !readBytes(path, MAX_SOURCE_BYTES).includes('\ufffd'))
      this.warn(`${this.nameOf(path)} is not UTF-8, so its characters beyond ASCII are lost.`);
    return text.replaceAll('\r\n', '\n');
  }

  attempt([program = '', ...args]: readonly string[], options: ToolOptions = {}): Promise<ToolRun> {
    const { file, signal } = this.facts;
    const { cwd = dirname(file), env } = options;
    return runTool({ program, args, cwd, env: { LANGUAGE: 'en', ...env } }, BUILD_MS, signal);
  }

  /** A tool's standard output. If it fails, the reason may be in what was left out. */
  async run(words: readonly string[], options?: ToolOptions): Promise<string> {
    const { ok, stdout, stderr } = await this.attempt(words, options);
    if (ok) return stdout;
    const lines = (stderr.trim() || stdout.trim()).split(/\r?\n/);
    const cause = shorten(lines.find((line) => /\berror\b/i.test(line)) ?? lines.at(-1)!, 300);
    const said = [
      `Cannot make one file of ${this.facts.file}: ${cause.replace(/\.$/, '')}.`,
      ...this.warnings,
    ];
    throw new UserError(printable(said.join(' ')));
  }

  /** The folder in which `build` has compiled a program of media/bundlers, once for each `version` of the tools. */
  helper(name: string, version: string, build: (folder: string) => Promise<unknown>): Promise<string> {
    const code = readText(shippedPath('media', 'bundlers', name), MAX_SOURCE_BYTES);
    return cachedBuild([version, code], async (folder) => {
      await writeFile(join(folder, name), code);
      await build(folder);
    });
  }
}

/** The edits must not overlap. */
export function edited(text: string, edits: readonly Edit[]): string {
  let [result, from] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}

export function withoutShebang(text: string): string {
  return text.replace(/^#!(?!\s*\[).*/, '');
}
