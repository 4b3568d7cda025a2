import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { diskBytes, parseShelfName, Shelf } from '../arena/batch/shelf';
import { batchFolders, replaysOf } from '../storage/batch-store';

/** Nobody watches more of one batch, and writing a replay takes longer than a quick match does. */
const MAX_REPLAYS = 1000;

/** The most interesting first, and then in the order of play. */
export async function keptReplays(folder: string): Promise<string[]> {
  const names = await readdir(replaysOf(folder)).catch(() => []);
  return names
    .flatMap((name) => {
      const parsed = parseShelfName(name);
      return parsed ? { name, ...parsed } : [];
    })
    .sort((a, b) => b.interest - a.interest || a.match - b.match)
    .map(({ name }) => join(replaysOf(folder), name));
}

/** A worker that is stopped leaves drafts, and replays of matches that never counted and may go otherwise next time. */
export async function dropUncounted(folder: string, counted: (match: number) => boolean): Promise<void> {
  for (const name of await readdir(replaysOf(folder)).catch(() => [])) {
    const kept = parseShelfName(name);
    if (!kept || !counted(kept.match)) await rm(join(replaysOf(folder), name), { force: true });
  }
}

/** The shelf of the batch about to run. Its siblings keep at most half of the budget, the newest first. */
export async function shelfWithin(folder: string, budgetBytes: number): Promise<Shelf> {
  let taken = 0;
  let full = false;
  for (const other of await batchFolders(dirname(folder))) {
    if (other === folder) continue;
    for (const path of await keptReplays(other)) {
      const bytes = diskBytes((await stat(path).catch(() => undefined))?.size ?? 0);
      full ||= taken + bytes > budgetBytes / 2;
      if (full) await rm(path, { force: true });
      else taken += bytes;
    }
  }
  return new Shelf(replaysOf(folder), budgetBytes - taken, MAX_REPLAYS);
}
