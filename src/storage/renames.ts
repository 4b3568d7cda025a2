import { join, relative } from 'node:path';
import { isInside } from './files';

/** Of a file or a folder, by whole paths. */
export type Rename = [from: string, to: string];

/** Where a path leads after these, oldest first. */
export function renamed(renames: readonly Rename[], path: string): string {
  return renames.reduce(
    (now, [from, to]) => (isInside(from, now) ? join(to, relative(from, now)) : now),
    path,
  );
}
