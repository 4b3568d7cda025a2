import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { isFile } from '../../storage/files';
import { runTool } from '../process/run-tool';
import { cachedBuild } from './cache';
import { findProgram } from './tools';

const GIT_MS = 120_000;

/** A copy of `file` as of a git revision, with the folder round it. The work tree and the index are left alone. */
export async function checkOut(file: string, revision: string, signal?: AbortSignal): Promise<string> {
  const cwd = dirname(file);
  const refuse = (cause: string): UserError =>
    new UserError(printable(`Cannot get ${basename(file)} as of ${revision}: ${cause}`));
  const program = findProgram('git', cwd);
  if (!program) throw refuse('git is not installed. Get it from https://git-scm.com.');
  const git = async (args: string[], cause: string, env: Record<string, string> = {}): Promise<string> => {
    const { ok, stdout } = await runTool({ program, args, cwd, env }, GIT_MS, signal);
    if (!ok) throw refuse(cause);
    return stdout.trim();
  };

  const repository = await git(['rev-parse', '--absolute-git-dir'], 'it is not in a git repository.');
  const commit = await git(
    ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`],
    'git has no such commit.',
  );
  const absent = 'that commit does not have the file.';
  const tree = await git(['rev-parse', '--verify', `${commit}:./`], absent);
  const folder = await cachedBuild(['revision', tree], async (out) => {
    const env = { GIT_DIR: repository, GIT_WORK_TREE: out, GIT_INDEX_FILE: `${out}.index` };
    try {
      await git(
        ['-C', out, 'read-tree', '--no-sparse-checkout', '--reset', '-u', tree],
        'git could not write its files.',
        env,
      );
    } finally {
      await rm(env.GIT_INDEX_FILE, { force: true });
    }
  });
  if (!isFile(join(folder, basename(file)))) throw refuse(absent);
  return join(folder, basename(file));
}
