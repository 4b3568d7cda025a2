// Which game a name stands for. Nothing here runs one.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { type GameRef, pathOfGame } from '../../core/game';
import { UserError } from '../../core/result';
import { listOf, printable, quote, slugOf } from '../../core/text';
import { BUILTIN_GAMES, builtinGame } from '../../games';
import { CONFIG_NAME } from '../../storage/config-file';
import { filesIn, isFile, isFolder, namesIn } from '../../storage/files';
import { definesGame, GAME_EXTENSION, hasConfig, idOfGameFile } from '../../storage/game-files';
import { SourceFile } from '../source/source-file';
import { type Config, findConfig } from './config';

export function isGameSource({ dialect, code }: SourceFile): boolean {
  return dialect === 'javascript' && definesGame(code);
}

/** A game goes by the name that `showdown.json` gives its file, else by the file's own. */
export function gameOfFile(file: string, { folder, data }: Config): GameRef {
  const [name] =
    Object.entries(data.games ?? {}).find(
      ([, entry]) => entry.file !== undefined && resolve(folder, entry.file) === file,
    ) ?? [];
  return { id: name ?? idOfGameFile(file), file };
}

/** Of a CodinGame game's folder or JAR. */
export function gameOfFolder(file: string): Required<GameRef> {
  const id = slugOf(basename(file).replace(/\.jar$/i, ''));
  return { id: builtinGame(id) ? `codingame-${id}` : id, file };
}

export function configuredGames({ folder, data }: Config): Required<GameRef>[] {
  return Object.entries(data.games ?? {}).map(([id, { file }]) => ({
    id,
    file: file === undefined ? `${join(folder, CONFIG_NAME)}#${id}` : resolve(folder, file),
  }));
}

function fileCalled(id: string, folder: string): string | undefined {
  const isIt = (file: string): boolean => {
    const source =
      GAME_EXTENSION.test(file) && idOfGameFile(file) === id && SourceFile.read(file, 'javascript');
    return source ? isGameSource(source) : false;
  };
  const file = [folder, join(folder, 'games')].flatMap(filesIn).find(isIt);
  return file ?? (dirname(folder) === folder ? undefined : fileCalled(id, dirname(folder)));
}

/**
 * A built-in game, a name from `showdown.json`, or a path. Failing those, a game's file of that name in `folder` or
 * above it, or in a `games` folder there.
 */
export function findGame(name: string, folder: string, config: Config): GameRef | undefined {
  const id = name.toLowerCase();
  if (builtinGame(id)) return { id };
  const configured = configuredGames(config).find((game) => game.id.toLowerCase() === id);
  if (configured) return configured;
  if (pathOfGame(name) !== name) return { id: name.slice(pathOfGame(name).length + 1), file: name };
  const path = resolve(folder, name);
  const file = GAME_EXTENSION.test(name) && !isFolder(path) ? path : fileCalled(id, folder);
  if (file !== undefined) return gameOfFile(file, config);
  // A plain word may be a folder of bots, so it takes a game's own files to make it a game.
  const isSdkGame =
    /\.jar$/i.test(name) ||
    (isFolder(path) &&
      ([path, ...namesIn(path).map((inner) => join(path, inner))].some(hasConfig) ||
        /[\\/]/.test(name) ||
        isFile(join(path, 'pom.xml'))));
  return isSdkGame ? gameOfFolder(path) : undefined;
}

/** As `--game` takes it. A path starts from the first of the folders; a name may be known in any. */
export function requireGame(name: string, folders: readonly string[]): GameRef {
  if (builtinGame(name)) return { id: name };
  for (const folder of new Set(folders)) {
    const home = isAbsolute(name) ? dirname(pathOfGame(name)) : folder;
    const game = findGame(name, home, findConfig(home));
    if (game) return game;
  }
  const known = [...BUILTIN_GAMES, ...configuredGames(findConfig(folders[0]!))].map(({ id }) => id);
  const choices = listOf([...known, "a game's .ts or .js file", "a CodinGame game's folder or JAR"], 'or');
  throw new UserError(printable(`There is no game called ${quote(name)}. Choose ${choices}.`));
}
