// A program's own shared libraries. On Linux, the system's loader says which it has loaded.
import { delimiter, dirname, join, resolve } from 'node:path';
import { filesIn, readText } from '../../storage/files';
import { MAX_INPUT_BYTES } from '../build/tracked';

const PREFIX = 'loader';

/** The loader then writes a file in `folder` for each process. */
export function loaderVariables(folder: string): Record<string, string> {
  return { LD_DEBUG: 'libs', LD_DEBUG_OUTPUT: join(folder, PREFIX) };
}

export function librariesNotedIn(folder: string, cwd: string): string[] {
  return filesIn(folder)
    .filter((path) => path.startsWith(join(folder, PREFIX)))
    .flatMap((path) => [...readText(path, MAX_INPUT_BYTES).matchAll(/calling init: (.+)/g)])
    .map(([, path]) => resolve(cwd, path!));
}

/** Has the loader take the libraries among `files` before those whose folder the linker put in the program. */
export function libraryPathFor(files: readonly string[], given?: string | null): Record<string, string> {
  const folders = files
    .filter((path) => /[\\/]lib[^\\/]+\.so[.\d]*$/.test(path))
    .map((path) => dirname(path));
  if (folders.length === 0) return {};
  const rest = given ?? process.env.LD_LIBRARY_PATH;
  return { LD_LIBRARY_PATH: [...new Set(folders), ...(rest ? [rest] : [])].join(delimiter) };
}
