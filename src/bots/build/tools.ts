import { resolve } from 'node:path';
import which from 'which';
import { statOf } from '../../storage/files';
import { runTool } from '../run/run-tool';
import { nearest } from '../source/project';
import type { Variables } from './tracked';
import { findOnWindows } from './windows-path';

const PROBE_MS = 30_000;
const VERSION_FILES = ['.python-version', '.tool-versions', 'mise.toml'];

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
  env: Variables = {},
): Promise<string | undefined> {
  // A version manager goes by the folder, and by these files in it or above it.
  const versions = VERSION_FILES.map((name) => statOf(nearest(cwd, name) ?? '')?.mtimeMs);
  const key = JSON.stringify([program, args, cwd, versions]);
  const probe = async (): Promise<string | undefined> => {
    const { ok, stdout } = await runTool({ program, args, cwd, env }, PROBE_MS);
    if (ok && statOf(stdout.trim())) return stdout.trim();
    // The user may install it and try again.
    probed.delete(key);
    return undefined;
  };
  if (!probed.has(key)) probed.set(key, probe());
  return probed.get(key)!;
}
