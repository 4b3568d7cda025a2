// Keeps a bot as it is now. Each newcomer runs a gauntlet of the earlier versions, in a journal that grows.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { compare, record, RECORD_MS, whyNoStart } from '../arena/echo';
import { inspect } from '../arena/inspect';
import { buildInspected, chooseLineup, type Lineup, type MatchOptions } from '../arena/lineup';
import { checkNotSolo, type EntrantOptions } from '../batch/entrants/entrants';
import { mergeJournals } from '../batch/journal/merge';
import { aboutOf, type BatchPlan, MAX_BOTS } from '../batch/plan';
import { isPortable } from '../batch/play/match-worker';
import { digest, hashOfFile } from '../bots/build/cache';
import { BuildFailure } from '../bots/build/failure';
import { prepareBot, type ReadyBot, type ReadyProgram } from '../bots/build/prepare';
import { type Bot, type BotRef, findBot, keptBot } from '../bots/find/bot';
import { poolOf, type ProgramOrigin } from '../bots/find/origin';
import { asItWas } from '../bots/manifest/put-back';
import { type Keeping, keepingOf, whyTooLarge, writeVersion } from '../bots/past/keeping';
import { DEFAULT_MEMORY_MIB } from '../bots/run/memory-guard';
import { MachineTrouble } from '../bots/run/trouble';
import { nameOfGame } from '../core/game';
import { UserError } from '../core/result';
import { listOf, printable, quote } from '../core/text';
import { FINGERPRINT_PREFIX } from '../replay/stray';
import type { KeepReport, VersionReport } from '../report/documents';
import { fileFailure } from '../storage/failure';
import { isFile, makeFolder, statOf } from '../storage/files';
import { lock } from '../storage/lock';
import { latestJournal, listOfPool, readVersions, type Version, writeVersions } from '../storage/versions';
import { type BatchWatch, playBatch } from './batch';

/** Against each earlier version. */
export const VERSION_GAMES = 40;
const SEED = 1n;

export interface KeepRequest {
  bot: BotRef;
  note?: string;
  games?: number;
  seed?: bigint;
  jobs?: number;
  sameBots?: boolean;
}

export interface KeepWatch extends BatchWatch {
  /** Before it is rated. */
  onKept?: (kept: Omit<KeepReport, 'versions'>, pool: string) => void;
}

/** Newest first, with each main file's whole path. */
export async function ratedVersions(pool: string): Promise<VersionReport[]> {
  const journal = latestJournal(pool);
  const standings = journal === undefined ? [] : (await mergeJournals([journal])).standings();
  return readVersions(pool)
    .toReversed()
    .map(({ name, note, date, file }) => {
      const row = standings.find(({ bot }) => bot === name);
      const rating = row?.rating && { ...row.rating, games: row.games };
      return { name, note, date, file: join(pool, name, file), rating };
    });
}

/** A bot that is about to be kept, or found to be kept already. */
class Keeper {
  readonly pool: string;
  private readonly start: ReadyProgram;
  private readonly keeping: Keeping;

  constructor(
    private readonly found: Bot,
    private readonly lineup: Lineup,
    private readonly options: MatchOptions,
  ) {
    this.start = lineup.bots[0]!.start as ReadyProgram;
    this.pool = poolOf(found.origin as ProgramOrigin, found.label);
    this.keeping = keepingOf(found, this.start);
  }

  async keep(note: string): Promise<Omit<KeepReport, 'versions'>> {
    const { pool, found } = this;
    const tooLarge = whyTooLarge(this.keeping);
    if (tooLarge !== undefined) throw refusal(found, tooLarge);
    if (Object.keys({ ...this.start.manifest.code, ...this.start.manifest.sources }).length === 0)
      throw refusal(found, 'its command names no program or script of yours, so there is nothing to copy.');
    try {
      makeFolder(pool);
    } catch (error) {
      throw fileFailure('create', pool, error);
    }
    const unlock = await lock(listOfPool(pool));
    if (!unlock) throw refusal(found, 'another run is keeping it now.');
    try {
      const versions = readVersions(pool);
      const same = await this.findSame(versions);
      return await (same ? this.keepAgain(versions, same, note) : this.keepNew(versions, note));
    } finally {
      await unlock();
    }
  }

  /** An earlier release's fingerprint says nothing, so such a version is looked at itself. */
  private async findSame(versions: readonly Version[]): Promise<Version | undefined> {
    const { pool, keeping, start } = this;
    const { main } = start.manifest;
    for (const version of versions.toReversed()) {
      if (version.fingerprint === keeping.fingerprint) return version;
      const file = join(pool, version.name, version.file);
      if (
        version.fingerprint.startsWith(FINGERPRINT_PREFIX) ||
        !isFile(file) ||
        hashOfFile(file) !== hashOfFile(main)
      )
        continue;
      const then = keptBot(pool, version);
      const ready = await this.ready(then);
      if (keepingOf(then, ready.start as ReadyProgram).fingerprint === keeping.fingerprint) return version;
    }
    return undefined;
  }

  private async ready(found: Bot): Promise<ReadyBot> {
    const { lineup, options } = this;
    const bot = await prepareBot(found, lineup.game, options);
    return (await inspect(found, bot, lineup, { ...options, forMs: RECORD_MS })).bot;
  }

  private async keepAgain(
    versions: Version[],
    same: Version,
    note: string,
  ): Promise<Omit<KeepReport, 'versions'>> {
    if (same.note === '' && note !== '') {
      same.note = note;
      await writeVersions(this.pool, versions);
    }
    const isRefused = note !== '' && note !== same.note;
    return {
      kept: same.name,
      ...(isRefused && { warnings: [`${same.name} keeps its note, ${quote(same.note)}.`] }),
    };
  }

  private async keepNew(versions: Version[], note: string): Promise<Omit<KeepReport, 'versions'>> {
    const { pool, found, start, keeping, lineup } = this;
    const { signal } = this.options;
    if (versions.length >= MAX_BOTS) throw refusal(found, `it has ${MAX_BOTS} versions, which is the limit.`);
    let number = versions.length + 1;
    while (statOf(join(pool, `v${number}`)) ?? versions.some(({ name }) => name === `v${number}`)) number++;
    const name = `v${number}`;
    const { secrets } = keeping;
    const leftOut =
      secrets.length > 0 ? [`A secret is never copied, so it is without ${listOf(secrets, 'and')}.`] : [];

    const recording = await asItWas(lineup.bots[0]!, () => record(lineup, SEED, { signal }));
    const noStart = whyNoStart(recording);
    if (noStart !== undefined) throw refusal(found, `it does not start: ${noStart}`);
    try {
      const version = await writeVersion(found, start, keeping, { pool, name, note }, signal);
      const copy = await this.ready(keptBot(pool, version));
      const { failure, warning } = await compare(lineup, copy, recording, {
        seed: SEED,
        signal,
        original: 'the bot itself',
      });
      if (failure !== undefined)
        throw new UserError(
          `${failure.charAt(0).toUpperCase()}${failure.slice(1)} ${leftOut[0] ?? DATA_HINT}`,
        );
      await writeVersions(pool, [...versions, version]);
      const warnings = [...leftOut, ...(warning === undefined ? [] : [warning])];
      return { kept: name, copied: version.files, ...(warnings.length > 0 && { warnings }) };
    } catch (error) {
      await rm(join(pool, name), { recursive: true, force: true });
      if (!(error instanceof UserError) || error instanceof MachineTrouble) throw error;
      const cause =
        error instanceof BuildFailure
          ? `It does not build: ${error.errors[0]!.message} ${leftOut[0] ?? ''}`
          : error.message.replace(/^Cannot get .*? as of v\d+: i/, 'I');
      throw refusal(found, `a copy of it does not work alone. ${cause.trimEnd()}`);
    }
  }
}

const DATA_HINT = `If it needs a file that was not found, list that under "data" in its entry of showdown.json.`;

function refusal({ label }: Bot, why: string): UserError {
  return new UserError(printable(`Cannot keep ${label}: ${why}`));
}

/** Plays what the version has not yet played against the others. */
async function rate(
  pool: string,
  name: string,
  lineup: Lineup,
  request: KeepRequest,
  options: EntrantOptions,
  watch: BatchWatch,
): Promise<void> {
  const { game, settings, limits } = lineup;
  const { games = VERSION_GAMES, seed, jobs } = request;
  const versions = readVersions(pool).sort((a, b) => Number(b.name === name) - Number(a.name === name));
  if (versions.length < 2) return;
  const way = digest([
    game.id,
    aboutOf(game),
    settings,
    limits,
    options.memoryMiB ?? DEFAULT_MEMORY_MIB,
    Math.max(2, game.seats[0]),
  ]);
  const journal = join(pool, `${way.slice(0, 8)}.jsonl`);
  const bots = versions.map((version) => keptBot(pool, version).ref);
  // An earlier release did not list a version's files, but a version does not change.
  const sameBots = (was: BatchPlan): boolean => request.sameBots === true || was.version < 3;
  await playBatch(
    { kind: 'tournament', bots, areSingle: true, gauntlet: true, games, seed, jobs, journal, sameBots },
    {
      ...options,
      game: isPortable(game) ? nameOfGame(game) : game,
      settings,
      paired: true,
      sandbox: false,
      names: versions.map((version) => version.name),
    },
    watch,
  );
}

export async function keepVersion(
  request: KeepRequest,
  options: EntrantOptions,
  watch: KeepWatch = {},
): Promise<KeepReport> {
  const found = findBot(request.bot);
  if (found.origin.kind === 'builtin') throw refusal(found, 'it is built in.');
  if (options.sandbox)
    throw refusal(found, 'its files are copied with no sandbox, so --sandbox cannot be kept to.');
  if (found.past) throw refusal(found, 'only a bot as it is now can be kept.');
  const chosen = await chooseLineup([found], options);
  checkNotSolo(chosen.game);
  const lineup = await buildInspected(chosen, options);
  const keeper = new Keeper(found, lineup, options);
  const kept = await keeper.keep(request.note ?? '');
  watch.onKept?.(kept, keeper.pool);
  await rate(keeper.pool, kept.kept, lineup, request, options, watch);
  return { ...kept, versions: await ratedVersions(keeper.pool) };
}
