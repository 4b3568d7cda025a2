// A repository's settings can name commands for git to run, and other repositories for it to read. So git reads an
// entrant's repository behind walls, and sees nothing else there.
import { resolve } from 'node:path';
import { isInside, realPath } from '../../storage/files';
import { type Confine, git, type GitOptions } from '../past/git';
import { requireBubblewrap } from './bubblewrap';
import { bareVariables } from './environment';
import { installedMounts } from './installed';
import { BUILD_SCRATCH_BYTES } from './layout';
import type { Territory } from './territory';
import { reading, writing } from './walls';

/** The organiser works in it, or has cloned it as a submodule there. To ask this runs no command of a repository's. */
async function isOrganisers(top: string, cwd: string, signal?: AbortSignal): Promise<boolean> {
  if (isInside(top, cwd)) return true;
  const [modules, gitFolder, workTree] = await Promise.all([
    git(cwd, ['rev-parse', '--git-path', 'modules'], signal),
    git(top, ['rev-parse', '--absolute-git-dir'], signal),
    git(top, ['rev-parse', '--show-toplevel'], signal),
  ]);
  if (modules === undefined || gitFolder === undefined) return false;
  return isInside(realPath(resolve(cwd, modules)), gitFolder) && workTree === realPath(top);
}

/** Git's arguments for the organiser's filters. Without that of Git LFS, a bot would get pointers in place of its data. */
async function filtersOfOrganiser(signal?: AbortSignal): Promise<string[]> {
  const settings = (await git('/', ['config', '-z', '--get-regexp', String.raw`^filter\.`], signal)) ?? '';
  return settings
    .split('\0')
    .filter(Boolean)
    .flatMap((setting) => ['-c', setting.replace('\n', '=')]);
}

/** `cwd` is where the organiser works. */
export function confinedGit({ hidden }: Territory, cwd: string, signal?: AbortSignal): GitOptions {
  const confinementOf = async (top: string): Promise<Confine | undefined> => {
    if (await isOrganisers(top, cwd, signal)) return undefined;
    const [bubblewrap, filters] = [await requireBubblewrap(), await filtersOfOrganiser(signal)];
    const mounts = [...installedMounts(['git', 'git-lfs'], hidden), reading(top)];
    return (command, out) => ({
      ...command,
      args: [...filters, ...command.args],
      env: { ...bareVariables('play'), TMPDIR: null, ...command.env },
      walls: {
        bubblewrap,
        mounts: out === undefined ? mounts : [...mounts, writing(out)],
        scratchBytes: BUILD_SCRATCH_BYTES,
      },
    });
  };
  return { signal, confinementOf };
}
