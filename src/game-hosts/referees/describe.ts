// What is known of a referee's game without building or running it.
import { basename, dirname, extname, join, resolve } from 'node:path';
import { findConfig, wordsOfCommand } from '../../bots/find/config';
import type { GameEntry } from '../../bots/find/config-schema';
import { drillsFor, type GameInfo, type GameRef, MAX_LEAGUE, pathOfGame } from '../../core/game';
import { UserError } from '../../core/result';
import { plainSetting, type Setting } from '../../core/settings';
import { listOf, printable } from '../../core/text';
import { isFile, isFolder, pathsIn, readText, statOf } from '../../storage/files';
import { GAME_EXTENSION, hasConfig } from '../../storage/game-files';
import { asksLeague } from './asks-league';
import { ConfigFolder, MAX_CONFIG_FILE_BYTES } from './config-folder';

/** An earlier release played a game with no `config` in this league, and its journals say so. */
const MAX_UNNAMED_LEAGUE = 99;
/** For where the user replaces the limits that the referee gives each ask. */
const LIMITS = { startMs: 1000, turnMs: 100 };

/** Where a referee is, and how it is started. */
export type Whereabouts = { seats?: GameInfo['seats']; league?: number; stub?: string } & (
  | { words: string[]; cwd: string }
  /** `path` is a folder or a JAR, and `home` the folder that may have `config`. */
  | { path: string; home: string; classPath?: string[] }
);

export type SdkGame = Extract<Whereabouts, { path: string }>;

export function isRefereed({ file }: GameRef): boolean {
  return file !== undefined && (pathOfGame(file) !== file || isFolder(file) || !GAME_EXTENSION.test(file));
}

/** A repository may have its Maven project one folder down. */
function projectIn(folder: string): string {
  const isProject = (one: string): boolean => isFile(join(one, 'pom.xml'));
  if (hasConfig(folder)) return folder;
  const inner = pathsIn(folder).filter(isProject);
  return inner.find(hasConfig) ?? (isProject(folder) || inner.length !== 1 ? folder : inner[0]!);
}

export function whereaboutsOf({ file }: Required<GameRef>): Whereabouts {
  const own = pathOfGame(file);
  const config = own === file ? undefined : findConfig(dirname(own));
  const entry: GameEntry | undefined = config
    ? config.data.games?.[file.slice(own.length + 1)]
    : { codingame: file };
  if (!entry) throw new UserError(printable(`${own} no longer has the game ${file.slice(own.length + 1)}.`));
  const folder = config?.folder ?? '';
  const seats = typeof entry.seats === 'number' ? ([entry.seats, entry.seats] as const) : entry.seats;
  const stub = entry.stub && resolve(folder, entry.stub);
  if (entry.referee) return { seats, stub, words: wordsOfCommand(entry.referee, folder), cwd: folder };
  const path = resolve(folder, entry.codingame!);
  if (!statOf(path))
    throw new UserError(printable(`Cannot find the game ${path}: there is no such folder or JAR.`));
  // A JAR is usually in the project's `target`.
  const home = isFolder(path)
    ? projectIn(path)
    : ([dirname(path), dirname(dirname(path))].find(hasConfig) ?? dirname(path));
  // An entry may start from the game's folder, or from showdown.json.
  const classPath = entry.classPath?.map((part) => {
    const paths = [folder, home].map((base) => resolve(base, part));
    return paths.find((one) => statOf(one.replace(/\*$/, ''))) ?? paths[0]!;
  });
  return { seats, league: entry.league, stub, path, home, classPath };
}

/** Lowest first. Where none above 1 is named, the game's code may still have more, and takes a high one for its last. */
function leaguesOf({ highest }: ConfigFolder, { path, home, classPath }: SdkGame): number[] {
  if (highest > 1) return Array.from({ length: highest }, (_, index) => index + 1);
  return asksLeague(home, classPath ?? (isFolder(path) ? undefined : [path])) ? [1, MAX_LEAGUE] : [1];
}

function leagueSetting(leagues: readonly number[], { home, league }: SdkGame): Setting {
  return {
    ...plainSetting('league', league ?? leagues.at(-1)!),
    title: 'League',
    range: { min: 1, max: hasConfig(home) ? MAX_LEAGUE : MAX_UNNAMED_LEAGUE },
    choices: leagues.map((value) => ({
      value,
      label: `League ${value}`,
      detail: value === leagues.at(-1) ? 'The full game' : '',
    })),
  };
}

function programsOf(config: ConfigFolder, leagues: readonly number[]): GameInfo['programs'] {
  const files = leagues.map((league) => config.bossOf(league));
  const bosses = [...new Set(files)].flatMap((file) => {
    const own = leagues.filter((_, index) => files[index] === file);
    const which = `${own.length > 1 ? 'leagues' : 'league'} ${listOf(own.map(String), 'and')}`;
    return file === undefined
      ? []
      : { label: own.length === leagues.length ? 'Boss' : `Boss of ${which}`, file, leagues: own };
  });
  return [...bosses, ...config.starters.map((file) => ({ label: basename(file), file }))];
}

function describeSdkGame(
  where: SdkGame,
): Pick<GameInfo, 'title' | 'seats' | 'seatsByLeague' | 'settings' | 'programs'> {
  const { path, home } = where;
  const config = new ConfigFolder(home);
  const leagues = leaguesOf(config, where);
  const usual = where.league ?? leagues.at(-1)!;
  const ini = config.iniOf(usual);
  const title = printable(ini.get('title') || basename(path, isFolder(path) ? '' : extname(path)));
  if (/^(?:solo|opti)/i.test(ini.get('type') ?? '') || ini.get('max_players') === '1')
    throw new UserError(`${title} is a solo game. Showdown plays only CodinGame's multiplayer games.`);
  const seatsByLeague = Array.from({ length: MAX_LEAGUE }, (_, index) => config.seatsOf(index + 1));
  return {
    title,
    seats: config.seatsOf(usual),
    ...(!where.seats && new Set(seatsByLeague.map(String)).size > 1 && { seatsByLeague }),
    settings: leagues.length > 1 || where.league !== undefined ? [leagueSetting(leagues, where)] : [],
    programs: programsOf(config, leagues),
  };
}

/** The path of the file that describes a bot's input in a league. */
export function stubOf(where: Whereabouts, league: number): string | undefined {
  return (
    where.stub ?? ('path' in where ? new ConfigFolder(where.home).fileOf(league, 'stub.txt') : undefined)
  );
}

export function describeReferee(ref: Required<GameRef>, where = whereaboutsOf(ref)): GameInfo {
  const own: ReturnType<typeof describeSdkGame> =
    'path' in where ? describeSdkGame(where) : { title: ref.id, seats: [2, 2] as const, settings: [] };
  const seats = where.seats ?? own.seats;
  const stub = stubOf(where, Number(own.settings[0]?.default ?? 1));
  const pages =
    'path' in where
      ? [join(where.home, 'README.md')]
      : where.words.map((word) => resolve(where.cwd, word.replace(/(?:\.\w+)?$/, '.md')));
  return {
    ...ref,
    ...own,
    rules: pages.find(isFile),
    stub: stub && readText(stub, MAX_CONFIG_FILE_BYTES),
    seats,
    limits: LIMITS,
    takesAnySetting: true,
    asksOneAtATime: true,
    builtins: [],
    drills: drillsFor(seats),
  };
}
