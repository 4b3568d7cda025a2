import { rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { allFoldersUp, statOf } from '../../storage/files';
import { findProgram } from '../build/tools';
import type { Command } from '../run/process-tree';
import { runTool } from '../run/run-tool';
import { MachineTrouble, shortageIn } from '../run/trouble';

const GIT_MS = 120_000;

/** Puts a call of git behind walls. It may write only in `out`. */
export type Confine = (command: Command, out?: string) => Command;

export interface GitOptions {
  signal?: AbortSignal;
  /** Set for a confined bot. It gives nothing for a repository that is the organiser's own. */
  confinementOf?: (top: string) => Promise<Confine | undefined>;
}

/** Its standard output. Undefined if it fails, or is not installed. */
export async function git(
  cwd: string,
  args: string[],
  signal?: AbortSignal,
  change: (command: Command) => Command = (command) => command,
): Promise<string | undefined> {
  const program = findProgram('git', cwd);
  if (!program) return undefined;
  const command = change({ program, args, cwd, env: {} });
  const { ok, stdout, stderr } = await runTool(command, GIT_MS, signal);
  // Behind walls, a repository is read-only on purpose.
  const shortage = !ok && shortageIn(command.walls ? stderr.replace(/read-only file system/gi, '') : stderr);
  if (shortage) throw new MachineTrouble(`${shortage}.`);
  return ok ? stdout.trim() : undefined;
}

export class Repository {
  private parts: Promise<Repository[]> | undefined;

  private constructor(
    readonly top: string,
    private readonly options: GitOptions,
    private readonly confine: Confine | undefined,
  ) {}

  /** The one that has this folder. */
  static async around(folder: string, options: GitOptions): Promise<Repository | undefined> {
    const { signal, confinementOf } = options;
    if (confinementOf) {
      // Git would take an entrant's word for where the top is.
      const top = allFoldersUp(folder).find((one) => statOf(join(one, '.git')));
      return top === undefined ? undefined : new Repository(top, options, await confinementOf(top));
    }
    const way = await git(folder, ['rev-parse', '--show-cdup'], signal);
    return way === undefined ? undefined : new Repository(resolve(folder, way), options, undefined);
  }

  get isConfined(): boolean {
    return this.confine !== undefined;
  }

  gitFolder(): Promise<string | undefined> {
    return this.run(['rev-parse', '--absolute-git-dir']);
  }

  commitOf(revision: string): Promise<string | undefined> {
    return this.run(['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`]);
  }

  /** What is in the work tree and not in git. A folder of which git has nothing is given whole. */
  async outside(which: 'ignored' | 'untracked'): Promise<string[]> {
    const flags = which === 'ignored' ? ['--ignored', '--directory'] : [];
    const names = await this.run(['ls-files', '-z', '--others', '--exclude-standard', ...flags]);
    const own = (names?.split('\0') ?? []).filter(Boolean).map((name) => resolve(this.top, name));
    for (const part of await this.checkedOut()) own.push(...(await part.outside(which)));
    return own;
  }

  /** Each with the commit that `commit` has of it. */
  async submodulesOf(commit: string): Promise<{ folder: string; commit: string }[]> {
    const entries = (await this.run(['ls-tree', '-r', '-d', '-z', commit])) ?? '';
    return [...entries.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]+)/g)].map(([, pinned, path]) => ({
      folder: join(this.top, path!),
      commit: pinned!,
    }));
  }

  /** The repository that is checked out in this folder of its own, if there is one. */
  async innerAt(top: string): Promise<Repository | undefined> {
    if (!statOf(join(top, '.git'))) return undefined;
    return new Repository(top, this.options, this.confine ?? (await this.options.confinementOf?.(top)));
  }

  /** Today's submodules that are checked out. */
  checkedOut(): Promise<Repository[]> {
    return (this.parts ??= this.submodulesOf('HEAD').then(async (all) => {
      const found = await Promise.all(all.map(({ folder }) => this.innerAt(folder)));
      return found.filter((part) => part !== undefined);
    }));
  }

  /** Writes a commit's files, but for its submodules', into the folder `out`. Returns whether it could. */
  async write(commit: string, out: string): Promise<boolean> {
    // Behind walls, this index is in git's scratch space.
    const index = `${out}.index`;
    const env = { GIT_DIR: (await this.gitFolder()) ?? '', GIT_WORK_TREE: out, GIT_INDEX_FILE: index };
    const written = await git(
      out,
      ['read-tree', '--no-sparse-checkout', '--reset', '-u', commit],
      this.options.signal,
      (command) => this.confine?.({ ...command, env }, out) ?? { ...command, env },
    );
    await rm(index, { force: true });
    return written !== undefined;
  }

  private run(args: string[]): Promise<string | undefined> {
    return git(this.top, args, this.options.signal, this.confine);
  }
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
