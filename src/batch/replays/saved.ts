// Replays for a folder of the user's. A worker writes a draft, which gets its place only once its match is counted.
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { slugOf } from '../../core/text';
import { fileFailure } from '../../storage/failure';
import { isFile, makeFolder, renameOver } from '../../storage/files';
import { REPLAY_EXTENSION } from '../../storage/replay-file';
import type { Batch } from '../batch';
import { keptPath, type ReplayKeeper, type Wish } from './kept';
import type { MatchResult } from '../plan';
import { makeScratch, sweepScratch } from '../../storage/scratch';

export const KEEP = ['all', 'losses', 'violations'] as const;
export type Keep = (typeof KEEP)[number];

const MAX_NAMES = 80;

export class SavedReplays implements ReplayKeeper {
  readonly wish: Wish;
  saved = 0;

  /** `close` must follow. */
  constructor(
    folder: string,
    which: Omit<Wish, 'folder'>,
    private readonly deliver: (draft: string, result: MatchResult) => Promise<void>,
  ) {
    try {
      makeFolder(folder);
      this.wish = { ...which, folder: makeScratch(folder, true) };
    } catch (error) {
      throw fileFailure('keep replays in', folder, error);
    }
  }

  async take(result: MatchResult, interest: number): Promise<void> {
    const draft = keptPath(this.wish.folder, result.match, interest);
    if (!isFile(draft)) return;
    await this.deliver(draft, result);
    await rm(draft, { force: true });
    this.saved++;
  }

  async close(): Promise<void> {
    await rm(this.wish.folder, { recursive: true, force: true });
    await sweepScratch(dirname(this.wish.folder));
  }
}

/** Names sort by match, and have the seed, so that another batch can share the folder. */
export function saveReplays(folder: string, keep: Keep, { lineup, results }: Batch): SavedReplays {
  const lossesOf = lineup.bots.findIndex(({ isFirst }) => isFirst);
  const which = { all: { interest: 0 }, losses: { lossesOf }, violations: { interest: 2 } }[keep];
  const width = Math.max(4, String(results.schedule.total).length);
  return new SavedReplays(folder, which, (draft, { match, bots, seed }) => {
    const names = bots
      .map((bot) => slugOf(lineup.bots[bot]!.name))
      .join('-vs-')
      .slice(0, MAX_NAMES);
    const path = join(
      folder,
      `${String(match + 1).padStart(width, '0')}_${names}_${seed}${REPLAY_EXTENSION}`,
    );
    return renameOver(draft, path).catch((error: unknown) => {
      throw fileFailure('write', path, error);
    });
  });
}
