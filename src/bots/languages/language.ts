import type { DialectName } from './dialects';

/** How its launcher is asked where a bot hangs: by a signal, where there are any; not at all; or by a file. */
export type Tracing = 'signal' | 'shell' | 'launcher';

/** A build that says where it crashes, one that a debugger can follow, or the usual one with a table of its lines. */
export type Purpose = 'crash' | 'debug' | 'sample';

export type DebuggerType = 'node' | 'debugpy' | 'native' | 'delve' | 'java';

/**
 * How to build and start one language. In the word lists, `{tool}`, `{flags}` and `{launcher}` stand for the
 * fields of those names, `{file}` for the first source file and `{sources}` for all that are compiled, `{out}` for
 * the build's folder and `{launchers}` for ours.
 */
export interface Language {
  readonly id: string;
  readonly title: string;
  /** What else people call it. */
  readonly aliases?: readonly string[];
  /** The names of the files that make a folder a project in it. */
  readonly manifest?: string;
  /** Where the paths in its words start from, if showdown.json has changed it. */
  readonly folders?: readonly string[];
  readonly extensions: readonly string[];
  readonly dialect: DialectName;
  /** The commands that may be its compiler or interpreter. The first that works is used. */
  readonly tools: readonly (readonly string[])[];
  /** Arguments with which a tool prints the real program behind it, past any version manager's shim. */
  readonly probe?: readonly string[];
  /** Arguments with which a compiler prints its version, where the program itself may be a shim. */
  readonly version?: readonly string[];
  readonly install: string;
  /** Matches the name of its interpreter in a command or after `#!`. */
  readonly interpreter?: string;
  readonly flags: readonly string[];
  /** What makes a build like CodinGame's. */
  readonly flagsOnSite?: readonly string[];
  /** The variables that make it run as there. */
  readonly envOnSite?: Readonly<Record<string, string>>;
  /** Its `flagsOnSite`, if showdown.json asks for such a build. */
  readonly siteFlags?: readonly string[];
  /** The other builds that it has, each with what is added to the flags. */
  readonly purposes?: Readonly<Partial<Record<Purpose, readonly string[]>>>;
  /** Starts the bot, and says on standard error when the runtime is up. */
  readonly launcher?: readonly string[];
  /** Its runtime says that it is up, though `run` has no launcher. */
  readonly signalsReady?: boolean;
  /** Its toolchain builds it before it runs. */
  readonly isBuilt?: boolean;
  /** Matches the environment variables that tell its compiler where to look, or what to run. */
  readonly toolVariables?: RegExp;
  /** On Windows, which of its programs read their arguments in the system's code page. */
  readonly needsAscii?: readonly ('compiler' | 'runtime')[];
  /** How the editor attaches to it. */
  readonly debugger?: DebuggerType;
  /**
   * What a bundle of it is written in, how a comment starts there, the extension under which it is checked, and whether
   * it has the bot's data files in it.
   */
  readonly bundle?: { language: string; comment: string; extension: string; carriesData?: boolean };
  /** Its launcher can note which files a bot uses. */
  readonly watchesFiles?: boolean;
  readonly tracing?: Tracing;
  readonly env?: Readonly<Record<string, string>>;
  /** From showdown.json, in place of the builder. */
  readonly build?: readonly string[];
  readonly run: readonly string[];
}

export const BINARY = process.platform === 'win32' ? 'bot.exe' : 'bot';

/** The usual `run` words. */
export const INTERPRETED = ['{tool}', '{flags}', '{launcher}', '{file}'];
export const NATIVE = [`{out}/${BINARY}`];
