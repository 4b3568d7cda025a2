import { dirname, join, resolve } from 'node:path';
import { statOf } from '../../storage/files';
import { findProgram } from '../build/tools';
import { runTool } from '../run/run-tool';
import { MachineTrouble, shortageIn } from '../run/trouble';

const GIT_MS = 120_000;

/** Its standard output. Undefined if it fails, or is not installed. */
export async function git(
  cwd: string,
  args: string[],
  signal?: AbortSignal,
  env: Record<string, string> = {},
): Promise<string | undefined> {
  const program = findProgram('git', cwd);
  if (!program) return undefined;
  const { ok, stdout, stderr } = await runTool({ program, args, cwd, env }, GIT_MS, signal);
  const shortage = !ok && shortageIn(stderr);
  if (shortage) throw new MachineTrouble(`${shortage}.`);
  return ok ? stdout.trim() : undefined;
}

export function commitOf(cwd: string, revision: string, signal?: AbortSignal): Promise<string | undefined> {
  return git(cwd, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`], signal);
}

/** What is in the work tree and not in git. A folder of which git has nothing is given whole. */
export async function outsideGit(
  top: string,
  which: 'ignored' | 'untracked',
  signal?: AbortSignal,
): Promise<string[]> {
  const flags = [
    '-z',
    '--others',
    '--exclude-standard',
    ...(which === 'ignored' ? ['--ignored', '--directory'] : []),
  ];
  const names = (await git(top, ['ls-files', ...flags], signal))?.split('\0') ?? [];
  const own = names.filter(Boolean).map((name) => resolve(top, name));
  for (const folder of await checkedOutIn(top, signal))
    own.push(...(await outsideGit(folder, which, signal)));
  return own;
}

/** Each with the commit that `commit` has of it. */
export async function submodulesOf(
  top: string,
  commit: string,
  signal?: AbortSignal,
): Promise<{ folder: string; commit: string }[]> {
  const entries = (await git(top, ['ls-tree', '-r', '-d', '-z', commit], signal)) ?? '';
  return [...entries.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]+)/g)].map(([, pinned, path]) => ({
    folder: join(top, path!),
    commit: pinned!,
  }));
}

/** The folders of today's submodules that are checked out. */
export async function checkedOutIn(top: string, signal?: AbortSignal): Promise<string[]> {
  return (await submodulesOf(top, 'HEAD', signal))
    .map(({ folder }) => folder)
    .filter((folder) => statOf(join(folder, '.git')));
}

/** Those of these files that git ignores. */
export async function ignoredAmong(files: readonly string[], signal?: AbortSignal): Promise<string[]> {
  const ignored: string[] = [];
  const folders = [...new Set(files.map((path) => dirname(path)))];
  for (const folder of folders) {
    const listed = await git(
      folder,
      ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ':(glob)*'],
      signal,
    );
    ignored.push(...(listed?.split('\0') ?? []).map((name) => join(folder, name)));
  }
  return files.filter((path) => ignored.includes(path));
}
