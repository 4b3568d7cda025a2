// What each language's bundler is given, and gives back.
import { dirname, relative } from 'node:path';
import { UserError } from '../../core/result';
import { printable, shorten } from '../../core/text';
import { readBytes, readText } from '../../storage/files';
import { BUILD_MS, type ToolOptions } from '../build/job';
import type { Build } from '../build/tracked';
import type { Language } from '../languages';
import { runTool, type ToolRun } from '../run/run-tool';
import { MAX_SOURCE_BYTES } from '../source/source-file';

export interface Merged {
  text: string;
  /** What must lie beside it, by name, for an empty folder to offer the libraries that CodinGame does and no others. */
  beside?: Record<string, string>;
  /** Why it is not the same program, though it might build. */
  failure?: string;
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
  /** The folders on a script's path, and the files that it was seen to load. */
  roots: string[];
  loaded: string[];
  /** An empty folder. */
  scratch: string;
  signal?: AbortSignal;
}

/** A bot that builds. It notes which of its files are taken, and what is left out. */
export class Project {
  readonly files = new Set<string>();
  readonly warnings = new Set<string>();

  constructor(readonly facts: Facts) {}

  nameOf(path: string): string {
    return relative(dirname(this.facts.file), path).replaceAll('\\', '/');
  }

  warn(message: string): void {
    this.warnings.add(printable(message));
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
    const lines = stderr.trim().split(/\r?\n/);
    const cause = shorten(lines.find((line) => /\berror\b/i.test(line)) ?? lines.at(-1)!, 300);
    const said = [
      `Cannot make one file of ${this.facts.file}: ${cause.replace(/\.$/, '')}.`,
      ...this.warnings,
    ];
    throw new UserError(printable(said.join(' ')));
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
