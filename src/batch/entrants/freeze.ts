// A batch plays its bots as they were when it began. A script runs where it is for as long as nobody edits it, and
// from a mirror after that. Its files are looked at around every match, and one that overlapped an edit is played again.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { ReadyBot } from '../../bots/build/prepare';
import { readBytes, statOf, versionOf } from '../../storage/files';
import { type Home, mirrorOf } from './mirror';

const MAX_FILE_BYTES = 512 * 2 ** 20;

/** By path, what the system said of each file. */
type Stamps = Map<string, string>;

export interface Frozen {
  bot: ReadyBot;
  /** The user's files that it runs from, as they were. */
  code: Map<string, Buffer>;
  /** Of those files, which change with every edit. */
  versions: Stamps;
  /** Of what else it needs, which change if it is deleted or replaced. */
  needs: Stamps;
  home?: Home;
}

function identityOf(path: string): string {
  return String(statOf(path)?.ino);
}

function stamp(paths: Iterable<string>, of: (path: string) => string): Stamps {
  return new Map([...paths].map((path) => [path, of(path)]));
}

function changedIn(stamps: Stamps, of: (path: string) => string): string | undefined {
  for (const [path, was] of stamps) if (of(path) !== was) return path;
  return undefined;
}

function filesBelow(folder: string): string[] {
  const names = statOf(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return [folder, ...names.map((name) => join(folder, name))];
}

function needsOf({ start }: ReadyBot, more: readonly string[] = []): Stamps {
  if (start.kind === 'builtin') return new Map();
  const { program, cwd, builds, code } = start;
  const paths = [cwd, ...builds.flatMap(filesBelow), ...more, ...(code.includes(program) ? [] : [program])];
  // What is gone already must not pass for unchanged.
  return stamp(paths, (path) => (statOf(path) ? identityOf(path) : 'there'));
}

export function freeze(bot: ReadyBot): Frozen {
  const files = bot.start.kind === 'program' ? bot.start.code : [];
  const versions = stamp(files, versionOf);
  const code = new Map(files.map((path) => [path, readBytes(path, MAX_FILE_BYTES)]));
  return { bot, code, versions, needs: needsOf(bot) };
}

/** The bot as it runs from a copy of its code. Undefined if its command cannot be pointed at one. */
export async function copied(frozen: Frozen, others?: ReadonlySet<string>): Promise<Frozen | undefined> {
  const mirror = await mirrorOf(frozen.bot, frozen.code, others);
  if (!mirror) return undefined;
  const { bot, home, files } = mirror;
  return { bot, home, code: new Map(), versions: new Map(), needs: needsOf(bot, files) };
}

export interface Freezable {
  name: string;
  frozen?: Frozen;
}

function isIntact({ frozen }: Freezable): boolean {
  return !frozen || !(changedIn(frozen.needs, identityOf) ?? changedIn(frozen.versions, versionOf));
}

async function mend(entrant: Freezable): Promise<void> {
  const frozen = entrant.frozen!;
  const stop = (what: string): UserError =>
    new UserError(printable(`${what} No match was counted without it.`));
  const lost = changedIn(frozen.needs, identityOf);
  if (lost) throw stop(`${entrant.name} needs ${lost}, which was deleted or replaced during the batch.`);
  const edited = changedIn(frozen.versions, versionOf);
  const copy = await copied(frozen);
  if (!copy) throw stop(`${entrant.name} needs ${edited!} as it was, but that changed during the batch.`);
  entrant.frozen = copy;
}

/** What `work` gives with these bots as they were frozen. It is done again if one changed under it. */
export async function whileFrozen<T>(entrants: readonly Freezable[], work: () => Promise<T>): Promise<T> {
  for (;;) {
    for (const entrant of entrants) if (!isIntact(entrant)) await mend(entrant);
    try {
      const result = await work();
      if (entrants.every(isIntact)) return result;
    } catch (error) {
      if (entrants.every(isIntact)) throw error;
    }
  }
}
