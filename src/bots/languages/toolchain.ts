import type { Job } from '../build/job';
import type { ToolChoices } from '../build/tools';
import type { Built } from '../build/tracked';
import type { Bundler } from '../bundle/bundler';
import type { FileOrigin } from '../find/origin';
import type { Sampler } from '../sample/samples';
import type { Source, SourceFile } from '../source/source-file';
import type { Language } from './language';

/** How a bot's start differs from what its language's row says. */
export interface Arrangement {
  language?: Language;
  /** Further folders in which its modules are found. */
  roots?: string[];
  /** In place of its file's path. */
  words?: string[];
  cwd?: string;
  env?: Record<string, string>;
}

/** All that takes code to build, start and bundle a language. Its row, in `language.ts`, has what is plain data. */
export interface Toolchain {
  build?(job: Job): Promise<Built>;
  /** What its `run` words need from a `build` of showdown.json. */
  valuesOf?(job: Job, files: readonly SourceFile[]): Built['values'];
  bundle?: Bundler;
  sampler?: Sampler;
  /** The tool to take in place of the usual ones, and what to say if it does not run. */
  preferredTool?(file: string, choices: ToolChoices): { word: string; failure?: string } | undefined;
  arrange?(origin: FileOrigin, source: Source): Arrangement;
  /** The words to go before a script's path, in place of the row's `launcher`, and the builds that they name. */
  launcherFor?(file: string, program: string): Promise<{ args: string[]; builds: string[] } | undefined>;
  /** The variables that make the runtime load our launcher. Undefined if these arguments keep it out. */
  hooks?(args: readonly string[], env: Record<string, string>): Record<string, string> | undefined;
}
