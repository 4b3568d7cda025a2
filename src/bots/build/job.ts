// One build of one bot: what every builder is given.
import { dirname } from 'node:path';
import type { UserError } from '../../core/result';
import type { Language, Purpose } from '../languages/language';
import { runTool, type ToolRun } from '../run/run-tool';
import { MachineTrouble, shortageIn } from '../run/trouble';
import { looksOwn } from '../source/own-files';
import { readSources, type Source, SourceFile } from '../source/source-file';
import { compilerErrors } from './compiler-errors';
import { BuildFailure, noProgram } from './failure';
import { isGarbled, plainPath } from './plain-path';
import { findProgram } from './tools';
import type { Variables } from './tracked';

export const BUILD_MS = 600_000;
const ENGLISH = { LANGUAGE: 'en', CARGO_TERM_COLOR: 'never' };

export interface Compilation {
  language: Language;
  source: Source;
  tool: string[];
  /** The language's. A project with a build system of its own does without them. */
  flags: readonly string[];
  /** For any build, after all others: those of a debug build, or of the command that the bot was given as. */
  extraFlags: readonly string[];
  /** Left out for the build that plays. */
  purpose?: Purpose;
  /** In place of those of our own environment: a kept version is built as it was. */
  variables?: Variables;
}

export interface ToolOptions {
  cwd?: string;
  env?: Variables;
  /** The sources that it is given as copies, by the copies' paths. */
  copies?: ReadonlyMap<string, SourceFile>;
}

export type Outcome = ToolRun & ToolOptions;

/** A tool failed: as the bot's compiler errors, unless it was the machine that let it down. */
export function failureOf(source: Source, run: Outcome): UserError {
  const { file, dialect } = source;
  const said = run.timedOut
    ? `the build took more than ${BUILD_MS / 60_000} minutes.`
    : `${run.stderr}\n${run.stdout}`;
  const shortage = shortageIn(
    said,
    readSources(source).map(({ text }) => text),
  );
  if (shortage) return new MachineTrouble(`Cannot build ${file}: ${shortage.trim().replace(/\.$/, '')}.`);
  if (isGarbled(said))
    return new MachineTrouble(
      `Cannot build ${file}: the compiler cannot read some letters in its path, or in that of SHOWDOWN_CACHE.`,
    );
  const own = (path: string): SourceFile | undefined =>
    run.copies?.get(path) ?? (looksOwn(file, path) ? SourceFile.read(path, dialect) : undefined);
  return new BuildFailure(
    file,
    compilerErrors(said, run.cwd ?? dirname(file), own, {
      file,
      line: 1,
      column: 1,
      ...own(file)?.locateLine(1),
    }),
  );
}

export class Job {
  readonly file: string;

  constructor(
    readonly compilation: Compilation,
    /** The folder to fill. It is renamed afterwards, so nothing in it may rely on its path. */
    readonly out: string,
    readonly work: string,
    private readonly signal?: AbortSignal,
  ) {
    this.file = compilation.source.file;
  }

  async attempt([word = '', ...given]: readonly string[], options: ToolOptions = {}): Promise<Outcome> {
    const { cwd = dirname(this.file), env } = options;
    const { title, install, needsAscii } = this.compilation.language;
    const program = findProgram(word, cwd);
    if (!program) throw noProgram(word, `${title} bots need ${word}, which could not be found. ${install}`);
    const isNarrow = needsAscii?.includes('compiler') && word !== 'cmake';
    const args = isNarrow ? await Promise.all(given.map((arg) => plainPath(arg, cwd))) : given;
    return {
      ...options,
      ...(await runTool(
        { program, args, cwd, env: { ...this.compilation.variables, ...ENGLISH, ...env } },
        BUILD_MS,
        this.signal,
      )),
    };
  }

  /** Its standard output, if it succeeds. */
  async run(words: readonly string[], options?: ToolOptions): Promise<string> {
    const outcome = await this.attempt(words, options);
    if (!outcome.ok) throw this.failure(outcome);
    return outcome.stdout;
  }

  failure(outcome: Outcome): UserError {
    return failureOf(this.compilation.source, outcome);
  }

  /** For what is wrong with the bot as a whole. */
  refusal(message: string): BuildFailure {
    return new BuildFailure(this.file, [
      { message, location: { file: this.file, line: 1, column: 1 }, exact: false },
    ]);
  }
}
