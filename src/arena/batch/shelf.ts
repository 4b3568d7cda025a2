import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileFailure } from '../../storage/failure';
import { makeFolder, statOf } from '../../storage/files';
import { REPLAY_EXTENSION } from '../../storage/replay-file';
import type { BatchTerms, MatchResult } from './terms';

/** A file takes whole blocks, however small it is. */
const BLOCK_BYTES = 4096;
const INTERESTS = [0, 1, 2];

/** 2 for a match with a violation, 1 for one that the first bot of a series lost, else 0. */
export function interestOf({ bots, winner, findings }: MatchResult, kind: BatchTerms['kind']): number {
  if (findings) return 2;
  return kind !== 'tournament' && winner !== null && bots[winner] === 1 ? 1 : 0;
}

export function shelfPath(folder: string, match: number, interest: number): string {
  return join(folder, `${match}-${interest}${REPLAY_EXTENSION}`);
}

export function shelvedReplay(folder: string, match: number): string | undefined {
  return INTERESTS.map((interest) => shelfPath(folder, match, interest)).find((path) => statOf(path));
}

/** A batch's replays, within a budget of disk. When that is spent, a more interesting one replaces a duller. */
export class Shelf {
  private readonly kept = INTERESTS.map(() => new Map<number, number>());
  private bytes = 0;
  private full = false;

  constructor(
    readonly folder: string,
    private readonly budgetBytes: number,
  ) {
    try {
      makeFolder(folder);
      for (const name of readdirSync(folder)) {
        const [, match, interest] = /^(\d+)-([012])\./.exec(name) ?? [];
        if (match) this.add(Number(match), Number(interest));
      }
    } catch (error) {
      throw fileFailure('keep replays in', folder, error);
    }
  }

  /** The least interest for which a replay is worth making now. */
  get wanted(): number {
    const dullest = this.kept.findIndex(({ size }) => size > 0);
    return this.full ? (dullest < 0 ? INTERESTS.length : dullest + 1) : 0;
  }

  /** Takes in a replay that has been written at its `shelfPath`. */
  add(match: number, interest: number): void {
    const size = statOf(shelfPath(this.folder, match, interest))?.size;
    if (size === undefined || this.kept[interest]!.has(match)) return;
    const bytes = Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    this.kept[interest]!.set(match, bytes);
    this.bytes += bytes;
    for (const [dull, shelf] of this.kept.entries()) {
      for (const [old, oldBytes] of shelf) {
        if (this.bytes <= this.budgetBytes) return;
        rmSync(shelfPath(this.folder, old, dull), { force: true });
        shelf.delete(old);
        this.bytes -= oldBytes;
        this.full = true;
      }
    }
  }
}
