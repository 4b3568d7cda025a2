// How Windows finds a program, less its traps: the current folder, scripts such as `node.js`, and WSL's Bash.
import { lstatSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const EXTENSIONS = ['.com', '.exe', '.bat', '.cmd'];
/** The `bash` in these starts Linux, which cannot open `C:\…`. */
const WSL = /[\\/](?:system32|sysnative|windowsapps)[\\/]*$/i;

/** Python from the Store or the install manager is an App Execution Alias, which `stat` cannot follow. */
function isProgram(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Git's installer puts its `cmd` folder on the PATH, but not the `bin` beside that, which has Bash. */
function foldersOfBash(path: string, env: NodeJS.ProcessEnv): string[] {
  const git = findOnWindows('git', '.', path, env);
  const usual = [env.ProgramFiles, env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs')].flatMap(
    (folder) => (folder ? join(folder, 'Git') : []),
  );
  return [...(git ? [join(git, '..', '..'), join(git, '..', '..', '..')] : []), ...usual].map((home) =>
    join(home, 'bin'),
  );
}

export function findOnWindows(
  word: string,
  cwd: string,
  path: string,
  env = process.env,
): string | undefined {
  const names = EXTENSIONS.some((one) => word.toLowerCase().endsWith(one))
    ? [word]
    : EXTENSIONS.map((one) => word + one);
  const listed = path
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter(Boolean);
  const isBash = /^(?:ba)?sh(?:\.exe)?$/i.test(word);
  const folders = /[\\/]/.test(word)
    ? [cwd]
    : isBash
      ? [...listed.filter((folder) => !WSL.test(folder)), ...foldersOfBash(path, env)]
      : listed;
  return folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find(isProgram);
}
