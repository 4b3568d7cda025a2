// A compiler may put a folder's whole path in a program, as `__FILE__` does. For a bot of the past that folder is in the
// cache, which all its matches share. So it may read there, but must not write.
import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { allFilesIn, isInside, versionOf } from '../../storage/files';
import type { ReadyBot, ReadyProgram } from '../build/prepare';

export interface Untouched {
  /** By path, how each file stood. It need not exist. */
  versions: Record<string, string>;
  /** The folders of the cache that have them. */
  folders: string[];
}

/** `named` are the paths that its strings name. */
export function untouchedOf(
  { past, build, builds, manifest }: ReadyProgram,
  named: readonly string[],
): Untouched {
  const laidOut = named.filter((path) => isInside(past!.base, path) && !past!.lent.includes(path));
  // .NET copies a project's data to where it puts the program.
  const names = Object.keys(manifest.sources).map((path) => basename(path));
  const copied = (build ? builds : [])
    .flatMap((folder) => allFilesIn(folder))
    .filter((path) => names.includes(basename(path)));
  return {
    versions: Object.fromEntries([...laidOut, ...copied].map((path) => [path, versionOf(path)])),
    folders: [past!.base, ...builds],
  };
}

/** After a match. */
export function checkUntouched({ label, start }: ReadyBot): void {
  if (start.kind === 'builtin' || !start.untouched) return;
  const { versions, folders } = start.untouched;
  const written = Object.keys(versions).find((path) => versionOf(path) !== versions[path]);
  if (written === undefined) return;
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  throw new UserError(
    printable(
      `${label} cannot play as it once did: it writes ${basename(written)} in the folder where it was built, so its next match would start from that. A path from its working folder would do.`,
    ),
  );
}
