// What is known of a referee's game without building or running it.
import { basename, dirname, extname, join, resolve } from 'node:path';
import { type GameInfo, type GameRef, MAX_SEATS, pathOfGame } from '../../core/game';
import { UserError } from '../../core/result';
import type { Setting } from '../../core/settings';
import { printable } from '../../core/text';
import { filesIn, isFile, isFolder, readText, statOf } from '../../storage/files';
import { GAME_EXTENSION } from '../../storage/game-files';
import { findConfig, wordsOfCommand } from '../../bots/find/config';
import { languageOfPath, LANGUAGES } from '../../bots/languages';

const MAX_BYTES = 2 ** 20;
const MAX_LEAGUE = 99;
/** For where the user replaces the limits that the referee gives each ask. */
const LIMITS = { startMs: 1000, turnMs: 100 };

/** Where a referee is, and how it is started. */
export type Whereabouts = { seats?: GameInfo['seats'] } & (
  | { words: string[]; cwd: string }
  /** `path` is a folder or a JAR, and `home` the folder that may have `config`. */
  | { path: string; home: string; classPath?: string[] }
);

export function isRefereed({ file }: GameRef): boolean {
  return file !== undefined && (pathOfGame(file) !== file || isFolder(file) || !GAME_EXTENSION.test(file));
}

export function whereaboutsOf({ file }: Required<GameRef>): Whereabouts {
  const own = pathOfGame(file);
  const config = own === file ? undefined : findConfig(dirname(own));
  const entry = config ? config.data.games?.[file.slice(own.length + 1)] : { codingame: file };
  if (!entry) throw new UserError(printable(`${own} no longer has the game ${file.slice(own.length + 1)}.`));
  const folder = config?.folder ?? '';
  const seats = typeof entry.seats === 'number' ? ([entry.seats, entry.seats] as const) : entry.seats;
  if (entry.referee) return { seats, words: wordsOfCommand(entry.referee, folder), cwd: folder };
  const path = resolve(folder, entry.codingame!);
  if (!statOf(path))
    throw new UserError(printable(`Cannot find the game ${path}: there is no such folder or JAR.`));
  // A JAR is usually in the project's `target`.
  const home = isFolder(path)
    ? path
    : ([dirname(path), dirname(dirname(path))].find(hasConfig) ?? dirname(path));
  // An entry may start from the game's folder, or from showdown.json.
  const classPath = entry.classPath?.map((part) => {
    const paths = [folder, home].map((base) => resolve(base, part));
    return paths.find((one) => statOf(one.replace(/\*$/, ''))) ?? paths[0]!;
  });
  return { seats, path, home, classPath };
}

export function hasConfig(folder: string): boolean {
  return isFile(join(folder, 'config', 'config.ini'));
}

function readIni(path: string): Map<string, string> {
  const text = isFile(path) ? readText(path, MAX_BYTES) : '';
  return new Map(
    [...text.matchAll(/^[ \t]*(\w+)[ \t]*[=:](.*)/gm)].map(([, key, value]) => [
      key!.toLowerCase(),
      value!.trim(),
    ]),
  );
}

/** Some games publish a boss's file with only a word such as "redacted" in it. */
function playable(files: readonly string[]): string[] {
  const isBlank = (path: string): boolean =>
    statOf(path)!.size < 100 && /redacted|^\s*$/i.test(readText(path, MAX_BYTES));
  return files.filter((path) => languageOfPath(LANGUAGES, path) && !isBlank(path));
}

function describeSdkGame(
  ref: Required<GameRef>,
  path: string,
  home: string,
): Pick<GameInfo, 'title' | 'seats' | 'settings' | 'programs'> {
  const config = join(home, 'config');
  const bossesIn = (folder: string): string[] =>
    filesIn(folder).filter((file) => /^boss\./i.test(basename(file)));
  const levels: string[] = [];
  while (isFolder(join(config, `level${levels.length + 1}`)))
    levels.push(join(config, `level${levels.length + 1}`));
  // The boss in `config` itself is for the leagues that have none, so there is one more if they all do.
  const [top, last] = [config, levels.at(-1) ?? config].map((folder) => bossesIn(folder)[0]);
  const isCopy =
    top && last && playable([top]).length > 0 && readText(top, MAX_BYTES) === readText(last, MAX_BYTES);
  const isOneMore = levels.length === 0 || (top !== undefined && last !== undefined && !isCopy);
  const leagues = [...levels, ...(isOneMore ? [config] : [])];
  const ini = new Map(
    [config, leagues.at(-1)!].flatMap((folder) => [...readIni(join(folder, 'config.ini'))]),
  );
  const title = printable(
    ini.get('title') || (ref.file === path ? basename(path, isFolder(path) ? '' : extname(path)) : ref.id),
  );
  const seats = [
    Number(ini.get('min_players') ?? 2),
    Number(ini.get('max_players') ?? ini.get('min_players') ?? MAX_SEATS),
  ] as const;
  if (/^(?:solo|opti)/i.test(ini.get('type') ?? '') || seats[1] === 1)
    throw new UserError(`${title} is a solo game. Showdown plays only CodinGame's multiplayer games.`);
  if (!seats.every(Number.isInteger) || seats[0] < 1 || seats[0] > seats[1] || seats[1] > MAX_SEATS)
    throw new UserError(
      printable(
        `${join(config, 'config.ini')} must have min_players and max_players from 1 to ${MAX_SEATS}, in that order.`,
      ),
    );

  const league = { key: 'league', flag: 'league', title: 'League', shown: 'league {}' };
  const choices = leagues.map((_, index) => ({
    value: index + 1,
    label: `League ${index + 1}`,
    detail: index + 1 === leagues.length ? 'The full game' : '',
  }));
  const known: Setting[] = leagues.length > 1 ? [{ ...league, default: leagues.length, choices }] : [];
  const bosses = leagues.flatMap((folder, index) => {
    const own = bossesIn(folder);
    return playable(own.length > 0 ? own : bossesIn(config)).map((file) => ({
      label: leagues.length > 1 ? `Boss of league ${index + 1}` : 'Boss',
      file,
    }));
  });
  const starters = playable(filesIn(join(home, 'starterAIs'))).map((file) => ({
    label: basename(file),
    file,
  }));
  return {
    title,
    seats,
    // With no `config`, nothing says how many leagues there are. Games take a high number for their last.
    settings: hasConfig(home)
      ? known
      : [{ ...league, default: MAX_LEAGUE, range: { min: 1, max: MAX_LEAGUE } }],
    programs: [...bosses, ...starters],
  };
}

export function describeReferee(ref: Required<GameRef>, where = whereaboutsOf(ref)): GameInfo {
  const own =
    'path' in where
      ? describeSdkGame(ref, where.path, where.home)
      : { title: ref.id, seats: [2, 2] as const, settings: [] };
  const seats = where.seats ?? own.seats;
  const drills = Array.from({ length: seats[0] }, (_, seat) => ({
    title: `Seat ${seat + 1}, against itself`,
    seat,
  }));
  const pages =
    'path' in where
      ? [join(where.home, 'README.md')]
      : where.words.map((word) => resolve(where.cwd, word.replace(/(?:\.\w+)?$/, '.md')));
  return {
    ...ref,
    ...own,
    rules: pages.find(isFile),
    seats,
    limits: LIMITS,
    takesAnySetting: true,
    builtins: [],
    drills,
  };
}
