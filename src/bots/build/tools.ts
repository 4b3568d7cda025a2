import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { UserError } from '../../core/result';
import { listOf, printable } from '../../core/text';
import { isFile, statOf } from '../../storage/files';
import { languageCalled, type Language } from '../languages';
import { runTool } from '../run/run-tool';
import { nearest, foldersUp } from '../source/project';
import { findOnWindows } from './windows-path';

const PROBE_MS = 30_000;
const VERSION_FILES = ['.python-version', '.tool-versions', 'mise.toml'];
const VENV_PYTHON = process.platform === 'win32' ? ['Scripts', 'python.exe'] : ['bin', 'python'];

/** By language id: the tool that the user has chosen in place of the usual ones. `editorPython` is the editor's choice. */
export type ToolChoices = Readonly<Record<string, string | undefined>>;

const probed = new Map<string, Promise<string | undefined>>();

/** The executable that a command's first word means. */
export function findProgram(word: string, cwd: string, path = process.env.PATH): string | undefined {
  if (process.platform === 'win32') return findOnWindows(word, cwd, path ?? '');
  return which.sync(/[\\/]/.test(word) ? resolve(cwd, word) : word, { nothrow: true, path }) ?? undefined;
}

/** The real program behind a tool, if it runs at all. Asked once, as a shim can take longer than a match. */
export function probeTool(
  program: string,
  args: readonly string[],
  cwd: string,
): Promise<string | undefined> {
  // A version manager goes by the folder, and by these files in it or above it.
  const versions = VERSION_FILES.map((name) => statOf(nearest(cwd, name) ?? '')?.mtimeMs);
  const key = JSON.stringify([program, args, cwd, versions]);
  const probe = async (): Promise<string | undefined> => {
    const { ok, stdout } = await runTool({ program, args, cwd, env: {} }, PROBE_MS);
    if (ok && statOf(stdout.trim())) return stdout.trim();
    // The user may install it and try again.
    probed.delete(key);
    return undefined;
  };
  if (!probed.has(key)) probed.set(key, probe());
  return probed.get(key)!;
}

function venvOf(file: string): string | undefined {
  const folders = foldersUp(dirname(file), Infinity).flatMap((folder) => [
    join(folder, '.venv'),
    join(folder, 'venv'),
  ]);
  return folders.find((folder) => isFile(join(folder, 'pyvenv.cfg')));
}

/** The words that start a language's compiler or interpreter, for a bot whose first file is `file`. */
export async function findTool(
  language: Language,
  cwd: string,
  choices: ToolChoices,
  file: string,
): Promise<string[]> {
  const isUsualPython = language.id === 'python' && language.tools === languageCalled('python')!.tools;
  const venv = isUsualPython && !choices.python ? venvOf(file) : undefined;
  const choice =
    choices[language.id] || (venv ? join(venv, ...VENV_PYTHON) : isUsualPython && choices.editorPython);
  const candidates = choice ? [[choice]] : language.tools;
  if (candidates.length === 0) return [];
  for (const [word = '', ...args] of candidates) {
    const program = findProgram(word, cwd);
    if (!program) continue;
    if (!language.probe) return [program, ...args];
    const real = await probeTool(program, [...args, ...language.probe], cwd);
    if (real) return [real];
  }
  if (venv)
    throw new UserError(
      printable(
        `The Python in ${venv} does not run on this machine. Make that environment again, or delete it.`,
      ),
    );
  const tried = listOf(
    candidates.map((words) => words.join(' ')),
    'or',
  );
  throw new UserError(
    printable(`${language.title} bots need ${tried}, which could not be found or run. ${language.install}`),
  );
}
