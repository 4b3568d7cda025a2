import { homedir } from 'node:os';
import { basename, join } from 'node:path';

// The bundles are in dist/. Tests load this file from src/storage/.
const ROOT = join(__dirname, basename(__dirname) === 'storage' ? '../..' : '..');

/** A file that ships with the product. */
export function shippedPath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** Where builds are kept: outside any workspace, and safe to delete. */
export function cacheFolder(): string {
  const { SHOWDOWN_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (SHOWDOWN_CACHE) return SHOWDOWN_CACHE;
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    win32: LOCALAPPDATA,
    darwin: join(homedir(), 'Library', 'Caches'),
  };
  return join(usual[process.platform] ?? (XDG_CACHE_HOME || join(homedir(), '.cache')), 'showdown-arena');
}
