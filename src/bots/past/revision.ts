// A bot as of a git revision: a copy of its whole repository, in which it runs. The work tree and the index are left alone.
import { mkdir, rm } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { isFile, isFolder, linkTo, statOf } from '../../storage/files';
import type { FileOrigin } from '../find/bot';
import { looksLikeProgram } from '../find/program-file';
import { runTool } from '../run/run-tool';
import { MachineTrouble, shortageIn } from '../run/trouble';
import { isInside } from '../source/source-file';
import { cachedBuild } from '../build/cache';
import { findProgram } from '../build/tools';
import { errorCode, fileFailure } from '../../storage/failure';

const GIT_MS = 120_000;
const MAX_LINKS = 1000;
const BUILT = /\.(?:o|obj|a|so|dylib|class|pyc|d|lock|log)$/;

type Git = (folder: string, args: string[], cause: string, env?: Record<string, string>) => Promise<string>;

async function writeTree(git: Git, top: string, commit: string, out: string): Promise<void> {
  const GIT_DIR = await git(top, ['rev-parse', '--absolute-git-dir'], 'git cannot read its repository.');
  const env = { GIT_DIR, GIT_WORK_TREE: out, GIT_INDEX_FILE: `${out}.index` };
  try {
    await git(
      out,
      ['read-tree', '--no-sparse-checkout', '--reset', '-u', commit],
      `git could not write the files of ${top}.`,
      env,
    );
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
  if (!isFile(join(out, '.gitmodules'))) return;
  const entries = await git(top, ['ls-tree', '-r', '-d', '-z', commit], 'git could not list its submodules.');
  for (const [, pinned, path] of entries.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]+)/g))
    if (statOf(join(top, path!, '.git'))) await writeTree(git, join(top, path!), pinned!, join(out, path!));
}

export async function checkOut(origin: FileOrigin, signal?: AbortSignal): Promise<FileOrigin> {
  const { file, revision = '', language, build } = origin;
  const home = dirname(file);
  const refuse = (cause: string): UserError =>
    new UserError(printable(`Cannot get ${basename(file)} as of ${revision}: ${cause}`));
  const program = findProgram('git', home);
  if (!program) throw refuse('git is not installed. Get it from https://git-scm.com.');
  const git: Git = async (cwd, args, cause, env = {}) => {
    const { ok, stdout, stderr } = await runTool({ program, args, cwd, env }, GIT_MS, signal);
    const shortage = !ok && shortageIn(stderr);
    if (!ok) throw shortage ? new MachineTrouble(`${shortage}.`) : refuse(cause);
    return stdout.trim();
  };

  const top = resolve(home, await git(home, ['rev-parse', '--show-cdup'], 'it is not in a git repository.'));
  const commit = await git(
    top,
    ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`],
    'git has no such commit.',
  );
  // No commit has the installed packages, nor data that git ignores, so the copy shares today's.
  const ignored = await git(
    top,
    ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'],
    'git could not list its files.',
  );
  const isData = (path: string): boolean => isFile(path) && !looksLikeProgram(path) && !BUILT.test(path);
  const shared = ignored
    .split('\0')
    .map((name) => resolve(top, name))
    .filter((path) => basename(path) === 'node_modules' || isData(path))
    .slice(0, MAX_LINKS);
  const folder = await cachedBuild(['revision', top, commit], async (out) => {
    await writeTree(git, top, commit, out);
    // It ends the search for a project's files, as the real one would.
    await mkdir(join(out, '.git'));
  });
  const moved = (path: string): string =>
    isAbsolute(path) && isInside(top, path) ? join(folder, relative(top, path)) : path;
  for (const path of shared.filter((one) => isFolder(dirname(moved(one))) && !statOf(moved(one))))
    await linkTo(path, moved(path)).catch((error: unknown) => {
      if (errorCode(error) !== 'EEXIST') throw fileFailure('create', moved(path), error);
    });

  if (!build && !isFile(moved(file))) throw refuse('that commit does not have the file.');
  const isThere = (path: string): string => (statOf(moved(path)) ? moved(path) : path);
  return {
    ...origin,
    file: moved(file),
    original: file,
    cwd: isThere(origin.cwd),
    language: { ...language, folders: language.folders?.flatMap((one) => [moved(one), one]) },
    build: build && { ...build, cwd: moved(build.cwd) },
  };
}
