// Which files a command's bot is made of, where no build tells us.
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join, resolve, sep } from 'node:path';
import { isFile, isFolder } from '../../storage/files';
import { looksLikeProgram } from '../find/program-file';

const SYSTEM = /^(?:\/(?:usr|s?bin|opt|nix|snap|System|Library)\/|[a-z]:\\(?:windows|program files))/i;
const SYSTEM_BIN = /^(?:\/usr(?:\/local)?)?\/s?bin\//;
const VENV = /[\\/]\.?venv[\\/]/;
const CLASS_PATH = ['-cp', '-classpath', '--class-path'];

/** A project may itself lie in /usr/src or /opt. */
function isOwnPath(program: string, cwd: string): boolean {
  return (
    !VENV.test(program) && (!SYSTEM.test(program) || (SYSTEM.test(cwd + sep) && !SYSTEM_BIN.test(program)))
  );
}

function classesIn(path: string): string[] {
  const folder = path.replace(/\*$/, '');
  if (!isFolder(folder)) return [path];
  const names = readdirSync(folder, { recursive: folder === path, encoding: 'utf8' }).sort();
  return names
    .filter((name) => name.endsWith(folder === path ? '.class' : '.jar'))
    .map((name) => join(folder, name));
}

/**
 * The programs and scripts that a command names. Its other files are data, which the bot may even be writing. The
 * interpreter is left out, so that shards on different machines agree.
 */
export function codeOfCommand(
  [word = '', ...args]: readonly string[],
  program: string,
  cwd: string,
): string[] {
  const files = args.map((arg) => resolve(cwd, arg)).filter(isFile);
  const installed = !isOwnPath(program, cwd) || (!/[\\/]/.test(word) && dirname(program) !== cwd);
  const scripts = files.filter((file, index) => (installed && index === 0) || looksLikeProgram(file));
  const classPath = args.filter((_, index) => CLASS_PATH.includes(args[index - 1] ?? ''));
  const isJava = /[\\/]java(\.exe)?$/i.test(program) && !args.includes('-jar');
  const classes = (isJava ? (classPath.at(-1) ?? '.').split(delimiter) : []).flatMap((part) =>
    classesIn(resolve(cwd, part)),
  );
  const isOwn = !installed || (isOwnPath(program, cwd) && !isJava && scripts.length === 0);
  return [...new Set([...(isOwn ? [program] : []), ...scripts, ...classes.filter(isFile)])];
}
