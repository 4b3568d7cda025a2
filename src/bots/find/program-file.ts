// What a file's name and first line say of how it is run.
import { closeSync, openSync, readSync } from 'node:fs';
import { extname } from 'node:path';
import { statOf } from '../../storage/files';
import { interprets, languageOfPath, LANGUAGES } from '../languages';
import type { Language } from '../languages/language';

/** Of programs that we have no language for, and of sources that a mail or an editor has renamed. */
const OTHER_PROGRAMS =
  /\.(?:pl|lua|php|tcl|r|jl|hs|ml|exs?|clj|scala|groovy|swift|dart|zig|nim|d|pas|ps1|bat|cmd|exe|dll|so|so\.[\d.]+|dylib|pyd|node|jar|pyz|wasm|ipynb|(?:py|js|ts|c|cpp|java|rs|go|rb|sh)\.txt)$/i;

function shebangOf(path: string): string[] {
  const head = Buffer.alloc(200);
  try {
    // Opening a pipe would wait for a writer.
    if (!statOf(path)?.isFile()) return [];
    const file = openSync(path, 'r');
    readSync(file, head);
    closeSync(file);
  } catch {
    return [];
  }
  return /^\ufeff?#!(.*)/.exec(head.toString())?.[1]?.trim().split(/\s+/) ?? [];
}

/** By its extension, else by the interpreter after its `#!`. */
export function languageOfFile(languages: readonly Language[], path: string): Language | undefined {
  const named = languageOfPath(languages, path);
  if (named) return named;
  const words = shebangOf(path);
  return languages.find((language) => words.some((word) => interprets(language, word)));
}

/** Whether it is code in any language, and not data. */
export function looksLikeProgram(path: string): boolean {
  // Some disks call every file executable.
  const executable =
    ['', '.out', '.bin'].includes(extname(path)) && ((statOf(path)?.mode ?? 0) & 0o111) !== 0;
  return (
    executable ||
    OTHER_PROGRAMS.test(path) ||
    languageOfPath(LANGUAGES, path) !== undefined ||
    shebangOf(path).length > 0
  );
}
