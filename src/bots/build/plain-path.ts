// On Windows, Java and GCC read their arguments in the system's code page, which may lack the letters of a user's name.
import { execFile } from 'node:child_process';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { isFolder } from '../../storage/files';

const IS_ASCII = /^[ -~]*$/;

/** Another way to write a path, in ASCII: from `cwd`, or by its folder's short name. Any other word is left as it is. */
export async function plainPath(path: string, cwd?: string): Promise<string> {
  if (process.platform !== 'win32' || IS_ASCII.test(path) || !isAbsolute(path)) return path;
  if (cwd !== undefined && IS_ASCII.test(relative(cwd, path))) return relative(cwd, path) || '.';
  const folder = isFolder(path) ? path : dirname(path);
  const options = { cwd: folder, windowsHide: true, windowsVerbatimArguments: true };
  const { stdout } = await promisify(execFile)(
    process.env.ComSpec ?? 'cmd.exe',
    ['/d', '/c', 'for %I in (.) do @echo "%~sI"'],
    options,
  ).catch(() => ({ stdout: '' }));
  const short = stdout.trim().slice(1, -1);
  return IS_ASCII.test(short) && isFolder(short) ? join(short, folder === path ? '' : basename(path)) : path;
}

/** Whether a tool has named a path with a question mark for each letter that it could not read. Windows allows none there. */
export function isGarbled(output: string): boolean {
  return (
    process.platform === 'win32' && /\?[^\n]*: (?:Invalid argument|No such file or directory)/.test(output)
  );
}
