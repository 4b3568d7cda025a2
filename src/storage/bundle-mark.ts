// The comment that a bundle starts with. By it, a bundle may be replaced, and is no part of the project that it lies in.
import { printable } from '../core/text';
import { headOf, isFile } from './files';

export const BUNDLE_MARK = /^\ufeff?(?:\/\/|#) Bundled by Showdown from /;

/** How the name starts of a folder that a bundle unpacks its files in. They are no more the user's than a cache is. */
export const BUNDLE_FOLDER = 'showdown-bundle-';

export function markOf(name: string): string {
  // Java would take a backslash for the start of an escape, even in a comment.
  return `Bundled by Showdown from ${printable(name).replaceAll('\\', '/')}. Edit the project, not this file.`;
}

export function isBundle(path: string): boolean {
  try {
    return isFile(path) && BUNDLE_MARK.test(headOf(path).toString());
  } catch {
    return false;
  }
}
