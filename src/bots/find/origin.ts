// Where a bot comes from: a source file, a command, or the game itself.
import { dirname, relative, resolve } from 'node:path';
import { filesIn } from '../../storage/files';
import { poolIn } from '../../storage/versions';
import type { Variables } from '../build/tracked';
import { isManifestOf } from '../languages';
import type { Language } from '../languages/language';
import type { DeclaredData } from '../manifest/clues';
import { foldersUp, likelySources } from '../source/project';
import type { Source, SourceFile } from '../source/source-file';
import type { Meaning } from './commands';

export interface BuiltinOrigin {
  kind: 'builtin';
  name: string;
  args: string[];
}

interface Place {
  cwd: string;
  env: Record<string, string>;
  /** The user's own way to build it, and the showdown.json that has it. */
  build?: { words: string[]; cwd: string; config: string; isDone?: boolean };
  data?: DeclaredData;
  /** For a bot of the past: where its main file is today, which decides its tools. */
  original?: string;
  /** For a kept version: those that its build read. */
  variables?: Variables;
}

export interface FileOrigin extends Place {
  kind: 'file';
  file: string;
  language: Language;
  args: string[];
}

export interface CommandOrigin extends Place {
  kind: 'command';
  words: string[];
  /** The word that is a source file which we know. */
  script?: { index: number; file: string; language: Language };
  /** Failing that, the source file that it stands for. */
  means?: Meaning;
}

export type ProgramOrigin = FileOrigin | CommandOrigin;
export type Origin = BuiltinOrigin | ProgramOrigin;

/** Its first source file, if it has one that we know. */
export function scriptOf(origin: Origin): { file: string; language: Language } | undefined {
  return origin.kind === 'file'
    ? origin
    : origin.kind === 'command'
      ? (origin.script ?? origin.means)
      : undefined;
}

export function likelyFilesOf(origin: Origin): SourceFile[] {
  const source = sourceOf(origin);
  return source ? likelySources(source, scriptOf(origin)!.language) : [];
}

export function sourceOf(origin: Origin): Source | undefined {
  const script = scriptOf(origin);
  if (!script) return undefined;
  const { file, language } = script;
  const roots = [...language.flags.join('\0').matchAll(/(?:^|\0)-I\0?([^\0]+)/g)].map(([, root]) =>
    resolve(dirname(file), root!),
  );
  return {
    file,
    dialect: language.dialect,
    roots: origin.kind === 'command' && origin.means?.isModule ? [origin.cwd] : roots,
  };
}

/** The folder of its manifest, else of its main file. */
function homeOf({ file, language }: { file: string; language: Language }): string {
  const hasManifest = (folder: string): boolean =>
    filesIn(folder).some((path) => isManifestOf(language, path));
  return (language.isBuilt && foldersUp(dirname(file)).find(hasManifest)) || dirname(file);
}

/** Where its kept versions are. A command that names no source goes by its label. */
export function poolOf(origin: ProgramOrigin, label: string): string {
  const script = scriptOf(origin);
  return script ? poolIn(homeOf(script), relative(homeOf(script), script.file)) : poolIn(origin.cwd, label);
}
