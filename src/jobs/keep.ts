// A bot's earlier selves. Each newcomer runs a gauntlet of the others, in a journal that grows.
import { cp, rm } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { nameOfGame } from '../core/game';
import { messageOf, UserError } from '../core/result';
import { printable, slugOf } from '../core/text';
import { digest, hashOf } from '../bots/build/cache';
import { type BotRef, type FileOrigin, findBot } from '../bots/find/bot';
import { homeOf, snapshotOf } from '../bots/source/snapshot';
import { fileFailure } from '../storage/failure';
import { isFolder, makeFolder, readBytes, statOf } from '../storage/files';
import { lock } from '../storage/lock';
import { latestJournal, listOfPool, readVersions, type Version, writeVersions } from '../storage/versions';
import { type EntrantOptions, prepareEntrants } from '../batch/entrants/entrants';
import { mergeJournals } from '../batch/journal/merge';
import { aboutOf, MAX_BOTS } from '../batch/plan';
import type { Standing } from '../batch/results/results';
import type { MatchOptions } from '../arena/lineup';
import { isInside } from '../bots/source/source-file';

/** Against each earlier version. */
export const VERSION_GAMES = 40;
const MAX_BYTES = 256 * 2 ** 20;

export interface RatedVersion extends Pick<Version, 'name' | 'note' | 'date' | 'file'> {
  rating?: Pick<Standing, 'elo' | 'eloLow' | 'eloHigh' | 'games'>;
}

export interface KeptVersion {
  pool: string;
  name: string;
  /** If not, the bot was as in that version already. */
  isNew: boolean;
  /** The gauntlet that rates it, if there is another version. */
  gauntlet?: { refs: BotRef[]; journal: string; options: EntrantOptions };
}

export function poolOf(origin: Pick<FileOrigin, 'file' | 'language'>): string {
  const home = homeOf(origin);
  return join(home, '.showdown', 'versions', slugOf(relative(home, origin.file)));
}

/** Newest first, with each main file's whole path. */
export async function ratedVersions(pool: string): Promise<RatedVersion[]> {
  const journal = latestJournal(pool);
  const standings = journal === undefined ? [] : (await mergeJournals([journal])).standings();
  return readVersions(pool)
    .toReversed()
    .map(({ name, note, date, file }) => {
      const row = standings.find(
        ({ bot, games, broken }) => bot === name && games > 0 && broken === undefined,
      );
      const rating = row && { elo: row.elo, eloLow: row.eloLow, eloHigh: row.eloHigh, games: row.games };
      return { name, note, date, file: join(pool, name, file), rating };
    });
}

const refOf = (pool: string, { name, words, cwd }: Version): BotRef => ({
  words,
  cwd: join(pool, name, cwd),
});

export async function keepVersion(ref: BotRef, note: string, given: MatchOptions): Promise<KeptVersion> {
  const found = findBot(ref);
  const { origin, label, config } = found;
  const refuse = (why: string): UserError => new UserError(printable(`Cannot keep ${label}: ${why}`));
  if (origin.kind !== 'file' || origin.revision !== undefined || origin.build)
    throw refuse(
      'it must be a source file or a project that Showdown builds, as it is now. For others, commit and use BOT@REV.',
    );
  const { game, settings, limits, memoryMiB, seats, bots } = await prepareEntrants(
    'series',
    [ref, ref],
    given,
  );
  const [entrant, pool] = [bots[0]!, poolOf(origin)];
  const options = { ...given, game: nameOfGame(game), settings, paired: true } as const;
  const { root, files } = snapshotOf(found, origin, entrant.frozen!.bot);
  const fingerprint = digest([
    entrant.fingerprint,
    files.sort().map((path) => hashOf(readBytes(path, MAX_BYTES))),
  ]);
  if (files.reduce((bytes, path) => bytes + statOf(path)!.size, 0) > MAX_BYTES)
    throw refuse(`its files come to more than ${MAX_BYTES / 2 ** 20} MiB.`);

  try {
    makeFolder(pool);
  } catch (error) {
    throw fileFailure('create', pool, error);
  }
  const unlock = await lock(listOfPool(pool));
  if (!unlock) throw refuse('another run is keeping it now.');
  try {
    const versions = readVersions(pool);
    const same = versions.find((one) => one.fingerprint === fingerprint);
    let number = versions.length + 1;
    while (statOf(join(pool, `v${number}`))) number++;
    const inCopy = (path: string, from = root): string => relative(from, path).replaceAll(sep, '/') || '.';
    const [word = '', ...args] = ref.words;
    const isEntry = Object.hasOwn(config.data.bots ?? {}, word);
    const version = same ?? {
      name: `v${number}`,
      note,
      date: new Date().toISOString(),
      words: [isEntry ? word : `./${inCopy(resolve(ref.cwd, word))}`, ...args],
      cwd: isEntry ? inCopy(config.folder) : '.',
      file: inCopy(origin.file),
      fingerprint,
    };
    if (same && note !== '') same.note = note;
    if (!same) {
      if (versions.push(version) > MAX_BOTS) throw refuse(`it has ${MAX_BOTS} versions, which is the limit.`);
      const folder = join(pool, version.name);
      try {
        for (const path of files) await cp(path, join(folder, relative(root, path)), { dereference: true });
        makeFolder(join(folder, relative(root, origin.cwd)));
        const copy = (await prepareEntrants('series', [refOf(pool, version), ref], options)).bots[0]!;
        const outside = Object.keys(copy.source!.texts!).find((path) => !isInside(folder, path));
        if (outside) throw new UserError(`It still uses ${outside}.`);
      } catch (error) {
        await rm(folder, { recursive: true, force: true });
        given.signal?.throwIfAborted();
        throw refuse(`a copy of it does not work alone. ${messageOf(error)}`);
      }
    }
    await writeVersions(pool, versions);
    const rivals = [version, ...versions.filter((other) => other !== version)];
    const lost = rivals.find(({ name }) => !isFolder(join(pool, name)));
    if (lost)
      throw new UserError(
        printable(
          `${join(pool, lost.name)} is gone. Take it out of ${listOfPool(pool)}, and delete the journals there.`,
        ),
      );
    const journal = join(
      pool,
      `${digest([game.id, aboutOf(game), settings, limits, memoryMiB, seats]).slice(0, 8)}.jsonl`,
    );
    const gauntlet = {
      refs: rivals.map((one) => refOf(pool, one)),
      journal,
      options: { ...options, names: rivals.map(({ name }) => name) },
    };
    return { pool, name: version.name, isNew: !same, gauntlet: rivals.length > 1 ? gauntlet : undefined };
  } finally {
    await unlock();
  }
}
