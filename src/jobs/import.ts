// Turns games from CodinGame's site into replays. It never contacts the site.
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { checkSeats, chooseLineup, type Lineup, type MatchOptions } from '../arena/lineup';
import { MachineTrouble } from '../bots/run/trouble';
import { leagueSettingOf } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import { distinctNames } from '../core/text';
import { followSite } from '../match/follow-site';
import type { Replay } from '../replay/replay';
import { parseSiteGame, type SiteGame } from '../replay/site-game';
import type { ImportReport } from '../report/documents';
import { fileFailure } from '../storage/failure';
import { isFolder, makeFolder, readBytes, readText } from '../storage/files';
import { checkOutputFolder, checkOutputs } from '../storage/outputs';
import { filesOfKind, MAX_REPLAY_BYTES, REPLAY_EXTENSION, writeReplay } from '../storage/replay-file';

const SITE_FILE = /\.json(?:\.gz)?$/i;

export interface ImportRequest {
  /** A folder stands for the games in it. */
  files: readonly string[];
  /** A folder, or for one game a `.showdown` file. */
  out: string;
  onProgress?: (done: number, total: number) => void;
}

function readSiteGame(path: string): SiteGame {
  if (!/\.gz$/i.test(path)) return orRefuse(parseSiteGame(readText(path, MAX_REPLAY_BYTES)));
  const packed = readBytes(path, MAX_REPLAY_BYTES);
  try {
    return orRefuse(parseSiteGame(gunzipSync(packed, { maxOutputLength: MAX_REPLAY_BYTES }).toString()));
  } catch (error) {
    throw error instanceof UserError ? error : new UserError('it is cut short, damaged or too large.');
  }
}

/** The game in each league that it may be of: the usual one, and then from the highest down. */
async function leaguesOf(options: MatchOptions): Promise<Lineup<never>[]> {
  const choices = { ...options, fallbackSettings: { rules: 'codingame' } };
  const usual = await chooseLineup<never>([], choices);
  if ((options.settings?.league ?? options.set?.league) !== undefined) return [usual];
  const named = leagueSettingOf(usual.game)?.choices?.map(({ value }) => value) ?? [];
  const lineups = [usual];
  for (const league of named.toReversed().filter((one) => one !== usual.settings.league))
    lineups.push(await chooseLineup<never>([], { ...choices, settings: { ...options.settings, league } }));
  return lineups;
}

/** In the first league that comes to the site's ending, else in the one that agrees longest. */
async function replayOf(
  site: SiteGame,
  leagues: readonly Lineup<never>[],
  signal?: AbortSignal,
): Promise<Replay> {
  const seats = site.names.length;
  const fitting = leagues.filter(({ game }) => game.seats[0] <= seats && seats <= game.seats[1]);
  if (fitting.length === 0) checkSeats(leagues[0]!.game, seats);
  let best: Replay | undefined;
  for (const { game, settings, limits } of fitting) {
    const mustPass = best?.site!.differsFrom ?? -1;
    const all = game.takesAnySetting ? { ...site.parameters, ...settings } : settings;
    const replay = await followSite({ game, settings: all, limits, seed: site.seed }, site, {
      signal,
      mustPass,
    });
    if (replay.cut === undefined) return replay;
    if (replay.site!.differsFrom! > mustPass) best = replay;
  }
  return best!;
}

async function targetsOf(sources: readonly string[], out: string): Promise<string[]> {
  const isOne = out.toLowerCase().endsWith(REPLAY_EXTENSION) && !isFolder(out);
  if (isOne && sources.length > 1)
    throw new UserError(`There are ${sources.length} games, so --out must be a folder.`);
  const folder = isOne ? dirname(out) : out;
  await checkOutputFolder(folder, '--out', false);
  try {
    makeFolder(folder);
  } catch (error) {
    throw fileFailure('create', folder, error);
  }
  const names = distinctNames(sources.map((source) => basename(source).replace(SITE_FILE, '')));
  const targets = isOne ? [out] : names.map((name) => join(out, name + REPLAY_EXTENSION));
  await checkOutputs(
    targets.map((path) => ({ kind: 'replay', path, option: '--out' })),
    sources,
    process.cwd(),
  );
  return targets;
}

export async function importGames(
  { files, out, onProgress }: ImportRequest,
  options: MatchOptions,
): Promise<ImportReport> {
  const sources = filesOfKind(files, SITE_FILE, '.json file');
  const targets = await targetsOf(sources, out);
  const leagues = await leaguesOf(options);
  const report: ImportReport = { replays: [], failures: [] };
  for (const [index, source] of sources.entries()) {
    onProgress?.(index, sources.length);
    let replay: Replay;
    try {
      replay = await replayOf(readSiteGame(source), leagues, options.signal);
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof MachineTrouble) throw error;
      options.signal?.throwIfAborted();
      report.failures.push({ file: source, message: error.message });
      continue;
    }
    await writeReplay(targets[index]!, replay);
    const { settings, turns, site } = replay;
    const league = settings.league === undefined ? null : Number(settings.league);
    report.replays.push({ file: targets[index]!, source, league, turns: turns.length - 1, ...site! });
  }
  return sources.length === 1 && report.replays[0]
    ? { ...report, differsFrom: report.replays[0].differsFrom }
    : report;
}
