import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { MaybePromise } from '../../core/session';
import { fileFailure } from '../../storage/failure';
import { makeFolder, statOf } from '../../storage/files';
import { REPLAY_EXTENSION } from '../../storage/replay-file';
import { kindOf } from '../kinds';
import { type BatchPlan, firstsOf, type MatchResult, placesIn } from '../plan';
import type { Fixture } from '../schedule';

/** A file takes whole blocks, however small it is. */
const BLOCK_BYTES = 4096;
/** Nobody watches more of one batch, and writing a replay takes longer than a quick match does. */
const MAX_REPLAYS = 1000;
const INTERESTS = [0, 1, 2];

/** Which of its matches a worker writes, each at its `keptPath` in the folder. */
export interface Wish {
  folder: string;
  /** Those of at least this interest. */
  interest?: number;
  /** Those in which somebody outranked this bot. */
  lossesOf?: number;
  /** Those of so many rounds. */
  rounds?: number;
  /** If one cannot be written, the batch goes on without it. */
  isOptional?: boolean;
}

/** What wants some of a batch's replays. */
export interface ReplayKeeper {
  readonly wish: Wish;
  /** Takes the replay of a match that is about to be counted, if a worker wrote one. */
  take(result: MatchResult, interest: number): MaybePromise<void>;
}

export function isLossOf(bot: number | undefined, result: MatchResult): boolean {
  return bot !== undefined && result.bots.includes(bot) && !firstsOf(placesIn(result)).includes(bot);
}

/** 2 for a match with a violation, 1 for one that the first bot of a series lost, else 0. */
export function interestOf(result: MatchResult, batch: Pick<BatchPlan, 'kind'>): number {
  if (result.findings) return 2;
  return !kindOf(batch).isField && isLossOf(0, result) ? 1 : 0;
}

export function isWished(wish: Wish, { round }: Fixture, result: MatchResult, interest: number): boolean {
  return (
    interest >= (wish.interest ?? Infinity) || round < (wish.rounds ?? 0) || isLossOf(wish.lossesOf, result)
  );
}

export function keptPath(folder: string, match: number, interest: number): string {
  return join(folder, `${match}-${interest}${REPLAY_EXTENSION}`);
}

export function keptReplay(folder: string, match: number): string | undefined {
  return INTERESTS.map((interest) => keptPath(folder, match, interest)).find((path) => statOf(path));
}

/** A batch's replays, within a budget of disk. When that is spent, a more interesting one replaces a duller. */
export class KeptReplays implements ReplayKeeper {
  private readonly kept = INTERESTS.map(() => new Map<number, number>());
  private bytes = 0;
  private full = false;

  /** Takes in what is in the folder already, as far as those matches have been counted. */
  constructor(
    readonly folder: string,
    private readonly budgetBytes: number,
    private readonly counted: (match: number) => boolean,
  ) {
    this.tidy();
  }

  /** A worker that is stopped leaves drafts, and replays of matches that never counted and may go otherwise next time. */
  tidy(): void {
    try {
      makeFolder(this.folder);
      for (const name of readdirSync(this.folder)) {
        const [match, interest] = /^(\d+)-([012])\./.exec(name)?.slice(1).map(Number) ?? [];
        if (match !== undefined && this.counted(match)) this.add(match, interest!);
        else rmSync(join(this.folder, name), { force: true });
      }
    } catch (error) {
      throw fileFailure('keep replays in', this.folder, error);
    }
  }

  /** The least interest for which a replay is worth making now. */
  get wanted(): number {
    const dullest = this.kept.findIndex(({ size }) => size > 0);
    return this.full ? (dullest < 0 ? INTERESTS.length : dullest + 1) : 0;
  }

  get wish(): Wish {
    return { folder: this.folder, interest: this.wanted, isOptional: true };
  }

  take({ match }: MatchResult, interest: number): void {
    this.add(match, interest);
  }

  private fits(): boolean {
    const count = this.kept.reduce((sum, { size }) => sum + size, 0);
    return this.bytes <= this.budgetBytes && count <= MAX_REPLAYS;
  }

  /** Takes in a replay that has been written at its `keptPath`. */
  add(match: number, interest: number): void {
    const size = statOf(keptPath(this.folder, match, interest))?.size;
    if (size === undefined || this.kept[interest]!.has(match)) return;
    const bytes = Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    this.kept[interest]!.set(match, bytes);
    this.bytes += bytes;
    for (const [dull, matches] of this.kept.entries()) {
      if (this.fits()) return;
      // The latest go first: a violation leads to the first match that had it.
      for (const [old, oldBytes] of [...matches].sort(([a], [b]) => b - a)) {
        if (this.fits()) return;
        rmSync(keptPath(this.folder, old, dull), { force: true });
        matches.delete(old);
        this.bytes -= oldBytes;
        this.full = true;
      }
    }
  }
}
