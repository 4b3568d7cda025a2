// Users' games on disk: how one is known, what it is called, and writing a new one.
import { rm } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../core/result';
import { printable, slugOf } from '../core/text';
import { builtinGame } from '../games';
import { addGameEntry, CONFIG_NAME } from './config-file';
import { createAtomically, headOf, isFile, namesIn } from './files';
import { type Starter, startersOf } from './starters';

export const GAME_EXTENSION = /(?<!\.d)\.[cm]?[jt]s$/i;

/** Whether some code is a game's. A script that only uses the library exports none. */
export function definesGame(code: string): boolean {
  const marks = [
    /["']showdown-arena["']/,
    /\bdefineGame\s*[(<]/,
    /\bexport\s+default\b|\bmodule\.exports\s*=/,
  ];
  return marks.every((mark) => mark.test(code));
}

/** What bots call the game in a file. A built-in game keeps its own name. */
export function idOfGameFile(file: string): string {
  const id = slugOf(basename(file, extname(file)));
  return builtinGame(id) ? slugOf(basename(file)) : id;
}

function nearestConfig(folder: string): string | undefined {
  if (isFile(join(folder, CONFIG_NAME))) return folder;
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}

/**
 * Writes a working game, and beside it a bot in the same language. One that is a referee gets an entry in showdown.json.
 * It never overwrites. `game` is how `--game` names it.
 */
export async function writeGame(file: string, starter: Starter): Promise<{ game: string; bot: string }> {
  const isReferee = !GAME_EXTENSION.test(starter.extension);
  if (isReferee ? extname(file) !== starter.extension : !GAME_EXTENSION.test(file))
    throw new UserError(printable(`A game's file must end in ${starter.extension}, and ${file} does not.`));
  const id = idOfGameFile(file);
  const bot = join(dirname(file), `${basename(file, extname(file))}-bot${starter.extension}`);
  const source = startersOf('game-bot').find(({ language }) => language === starter.language)!.text;
  const written: string[] = [];
  try {
    for (const [path, text] of [
      [file, starter.text],
      [bot, source.replace('showdown: nim', () => `showdown: ${id}`)],
    ] as const) {
      await createAtomically(path, text);
      written.push(path);
    }
    if (isReferee) {
      const folder = nearestConfig(dirname(resolve(file))) ?? dirname(resolve(file));
      await addGameEntry(folder, id, { referee: [relative(folder, file).replaceAll(sep, '/')], seats: 2 });
    }
  } catch (error) {
    for (const path of written) await rm(path);
    throw error;
  }
  return { game: isReferee ? id : file, bot };
}

/** Whether it is the repository of a CodinGame game. */
export function hasConfig(folder: string): boolean {
  const [config, ini] = [join(folder, 'config'), join(folder, 'config', 'config.ini')];
  if (!isFile(ini)) return false;
  // A bot may have a file of that name too.
  const isOfGame = (name: string): boolean => /^(?:level\d+$|boss\.|stub\.txt$|statement_)/i.test(name);
  return (
    /^\W*(?:m(?:in|ax)_players\s*[=:]|type\s*[=:]\s*(?:multi|solo|opti))/im.test(headOf(ini).toString()) ||
    namesIn(config).some(isOfGame)
  );
}
