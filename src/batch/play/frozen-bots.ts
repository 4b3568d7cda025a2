// Holds a batch's bots to what they were. A bot runs where it is for as long as nothing that it is made of changes, and
// from its copy after that. Its files are looked at around every match, and one that overlapped a change is played again.
//
// Nobody else writes in the copy. So a file that changes there too is one that the bot writes itself, and once all
// changes are seen to be its own, it goes back home.
import { dirname } from 'node:path';
import { type ReadyProgramBot, watch, type Watching } from '../../arena/watch';
import type { ReadyBot, ReadyProgram } from '../../bots/build/prepare';
import { type Copy, inCopy, readIn, removeCopy, resetCopy, writtenIn } from '../../bots/manifest/copy';
import { nameIn } from '../../bots/manifest/manifest';
import { botIn } from '../../bots/manifest/relocate';
import { copyOfPast, type Past } from '../../bots/past/past';
import { UserError } from '../../core/result';
import type { MaybePromise } from '../../core/session';
import { printable } from '../../core/text';
import { isFolder, isInside, statOf } from '../../storage/files';
import { type Frozen, inodeOf, openCopy, stampAtHome, type Stamps } from '../entrants/freeze';

/** A file that a bot was first seen to write during the batch. */
export interface Rewrite {
  /** As the journal calls it. */
  file: string;
  /** If not, it is a log. */
  isRead: boolean;
}

function stop(what: string): UserError {
  return new UserError(printable(`${what} No match was counted without it.`));
}

function changedIn(stamps: Stamps, stampNow: (path: string) => string): string[] {
  const changed: string[] = [];
  for (const [path, was] of stamps) if (stampNow(path) !== was) changed.push(path);
  return changed;
}

/** One bot, in one worker. */
export class FrozenBot {
  /** As it is to be started now. */
  bot: ReadyBot;
  private readonly stamps: Stamps;
  private needs: Stamps;
  private pinned: Stamps | undefined;
  private fromCopy: ReadyBot | undefined;
  /** A bot of the past has one of its own, which is put back after every match. */
  private scratch: { copy: Copy; watched: string[] } | undefined;
  private readonly rewrites: Rewrite[] = [];

  constructor(
    private readonly name: string,
    private readonly frozen: Frozen,
    private readonly watching: Watching,
  ) {
    ({ bot: this.bot, needs: this.needs } = frozen);
    this.stamps = new Map(frozen.stamps);
  }

  get isIntact(): boolean {
    const stamps = this.bot === this.fromCopy ? this.pinned! : this.stamps;
    return changedIn(this.needs, inodeOf).length + changedIn(stamps, stampAtHome).length === 0;
  }

  /** Before a match. */
  prepare(): MaybePromise<void> {
    const { start } = this.frozen.bot;
    if (start.kind === 'program' && start.past) this.resetPast(start, start.past);
    return this.isIntact ? undefined : this.turnToCopy();
  }

  /** After a match that counts: what it has been found to write. */
  takeRewrites(): Rewrite[] {
    if (this.bot === this.fromCopy) this.noteOwnChanges(this.frozen.copy!);
    return this.rewrites.splice(0);
  }

  close(): void {
    if (this.scratch) removeCopy(this.scratch.copy);
  }

  private resetPast({ manifest, cwd }: ReadyProgram, past: Past): void {
    if (this.scratch) return resetCopy(this.scratch.copy, this.scratch.watched);
    const copy = copyOfPast(past);
    const files = [...Object.keys(manifest.data), ...manifest.learns, ...manifest.logs].filter((path) =>
      isInside(past.base, path),
    );
    const folders = [cwd, ...manifest.folders, ...[manifest.main, ...files].map((path) => dirname(path))];
    this.scratch = {
      copy,
      watched: [...new Set([...files, ...folders])].filter((path) => path in copy.stamps),
    };
    this.bot = botIn(copy, this.frozen.bot);
  }

  private async turnToCopy(): Promise<void> {
    const { name, frozen } = this;
    const original = frozen.original as ReadyProgramBot;
    const [lost] = changedIn(this.needs, inodeOf);
    if (lost) throw stop(`${name} needs ${lost}, which was deleted or replaced during the batch.`);
    const { copy } = frozen;
    if (!copy)
      throw stop(
        `${name} needs ${changedIn(this.stamps, stampAtHome)[0]!} as it was, but that changed during the batch.`,
      );
    if (!this.fromCopy) {
      const code = Object.keys(original.start.manifest.code).map((path) => inCopy(copy, path));
      const gone = [copy.copy, ...code].find((path) => !statOf(path));
      if (gone) throw stop(`${name} needs ${gone}, which was deleted during the batch.`);
      openCopy(frozen);
      const outside = original.start.watchesFiles ? (await watch(original, copy, this.watching)).outside : [];
      this.pinned = new Map(
        [...this.stamps].filter(([path]) => frozen.pinned.includes(path) || outside.includes(path)),
      );
      this.needs = new Map([...this.needs, ...code.map((path) => [path, inodeOf(path)] as const)]);
      this.fromCopy = botIn(copy, original);
    }
    const [changed] = changedIn(this.pinned!, stampAtHome);
    if (changed) {
      const hint =
        changed in original.start.manifest.data
          ? ` If it is a log, rule it out with a "!" under "data" in the bot's entry of showdown.json.`
          : '';
      throw stop(`${name} needs ${changed} as it was, but that changed during the batch.${hint}`);
    }
    this.bot = this.fromCopy;
  }

  private noteOwnChanges(copy: Copy): void {
    const { manifest } = this.frozen.original.start as ReadyProgram;
    const changed = changedIn(this.stamps, stampAtHome);
    const own = changed.filter((path) => !(path in manifest.code) && writtenIn(copy, [path]).length > 0);
    for (const path of own) {
      this.stamps.delete(path);
      const isRead = readIn(copy, [path]).length > 0;
      if (!isFolder(path)) this.rewrites.push({ file: nameIn(manifest, path), isRead });
    }
    if (own.length === changed.length) this.bot = this.frozen.bot;
  }
}

/** What `work` gives with these bots as they were frozen. It is done again if one changed under it. */
export async function whileFrozen<T>(bots: readonly FrozenBot[], work: () => Promise<T>): Promise<T> {
  for (;;) {
    for (const bot of bots) {
      const preparing = bot.prepare();
      if (preparing) await preparing;
    }
    try {
      const result = await work();
      if (bots.every(({ isIntact }) => isIntact)) return result;
    } catch (error) {
      if (bots.every(({ isIntact }) => isIntact)) throw error;
    }
  }
}
