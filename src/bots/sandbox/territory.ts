// Which files are an entrant's own. That goes by where the organiser has put them and how they were named, and never by
// what they say: a bot's strings, imports and links play no part, and a showdown.json gives only what is in its folder.
import { lstatSync, type Stats } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CONFIG_NAME } from '../../storage/config-file';
import {
  allFoldersUp,
  commonFolder,
  filesIn,
  isFile,
  isFolder,
  isInside,
  realPath,
} from '../../storage/files';
import { cacheFolder, shippedPath } from '../../storage/places';
import { versionAt } from '../../storage/versions';
import type { Bot, BotRef } from '../find/bot';
import { hasEntry } from '../find/config';
import { type ProgramOrigin, scriptOf, sourceOf } from '../find/origin';
import { guessGame, readMarker } from '../find/recognise';
import { isManifestOf, languageOfPath, LANGUAGES } from '../languages';
import { declaredFiles } from '../manifest/clues';
import { filesNamed, valuesIn, wordsIn } from '../source/named-files';
import { startsProgram } from '../source/project';
import { printStatements } from '../source/search';
import { readSources, SourceFile } from '../source/source-file';

export interface Territory {
  /** The file or folder by which the organiser named the bot. A command may name none. */
  anchor?: string;
  /** All in this folder is its own, but for what is `hidden`. Without one it shares its folder with others. */
  folder?: string;
  /** Those that it is given beyond that. */
  files: string[];
  /** The organiser's folders, and where the other entrants are. */
  hidden: string[];
  /** A link on the way to it, which the entrant may have made. */
  link?: string;
}

/** Everyone who takes part. */
interface Field {
  anchors: string[];
  /** Folders of submissions: what is directly in one is nobody's, and each folder in it is one entrant's. */
  shelves: string[];
}

/** Of the path itself, if it is a link. */
export function linkStatOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export const isLink = (path: string): boolean => linkStatOf(path)?.isSymbolicLink() ?? false;

const holds = (folder: string, path: string): boolean => isInside(realPath(folder), realPath(path));
const homeOf = (anchor: string): string => (isFolder(anchor) ? anchor : dirname(anchor));
const refOf = ({ past, ref }: Bot): BotRef => (past && 'revision' in past ? past : ref);

/** A rival that is a link lies where the link is, or it could pose as a part of another's folder. */
function hasRival(place: string, rivals: readonly string[]): boolean {
  return rivals.some((rival) => isInside(realPath(place), join(realPath(dirname(rival)), basename(rival))));
}

/** Whether it is a kept version because the organiser asked for one, and not because an entrant's entry leads to one. */
export function isKeptOnPurpose(bot: Bot): boolean {
  const named = resolve(bot.ref.cwd, bot.ref.words[0]!);
  return (
    bot.past !== undefined && 'version' in bot.past && (!linkStatOf(named) || versionAt(named) !== undefined)
  );
}

function anchorOf(bot: Bot): string | undefined {
  const { origin } = bot;
  if (origin.kind === 'builtin') return undefined;
  const { words, cwd } = refOf(bot);
  const named = resolve(cwd, words[0]!);
  const isTyped = origin.kind === 'command' && isDeepStrictEqual(origin.words, words);
  const isEntry = hasEntry(bot.config, words[0]!);
  // An entrant's own showdown.json may have an entry that is called as its file is, and leads anywhere.
  if (isEntry ? !isInside(bot.config.folder, cwd) : !isTyped && linkStatOf(named)) return named;
  if (origin.kind === 'file') return origin.file;
  const [program = '', ...args] = origin.words;
  const script = scriptOf(origin)?.file;
  return script ?? (program.includes('/') ? resolve(origin.cwd, program) : filesNamed(args, [origin.cwd])[0]);
}

/** Whether a bot that takes no part lies beside it. */
function hasIdleRival(bot: Bot, anchor: string): boolean {
  const source = sourceOf(bot.origin);
  const modules = source ? readSources(source).map(({ path }) => path) : [];
  return filesIn(dirname(anchor)).some((path) => {
    const language = path === anchor ? undefined : languageOfPath(LANGUAGES, path);
    const file = language && SourceFile.read(path, language.dialect);
    if (!file || !startsProgram(file)) return false;
    if (readMarker(file, bot.config).game !== undefined) return true;
    return (
      !modules.includes(path) && printStatements([file]).length > 0 && guessGame([file]).game !== undefined
    );
  });
}

/** Whether the project that is in `inner` starts at `folder`, or above. */
function isRoot({ origin }: Bot, folder: string, inner: string | undefined): boolean {
  const language = scriptOf(origin)?.language;
  return (
    (inner !== undefined && (basename(inner) === 'src' || isFile(join(inner, '__init__.py')))) ||
    (origin as ProgramOrigin).build?.cwd === folder ||
    filesIn(folder).some((path) => (language ? [language] : LANGUAGES).some((one) => isManifestOf(one, path)))
  );
}

function folderOf(bot: Bot, anchor: string, { anchors, shelves }: Field): string | undefined {
  const { cwd } = refOf(bot);
  const home = homeOf(anchor);
  const rivals = anchors.filter((other) => other !== anchor);
  const isOrganisers = (folder: string): boolean =>
    [homedir(), tmpdir(), cacheFolder(), shippedPath(), ...shelves].some((place) => holds(folder, place)) ||
    (holds(folder, cwd) && !(folder === anchor && holds(cwd, folder)));
  const isOnShelf = (folder: string): boolean => shelves.some((shelf) => isInside(shelf, folder));
  if (isOrganisers(home)) return undefined;
  // An entrant may hand in several bots.
  if (hasRival(home, rivals)) return isOnShelf(home) ? home : undefined;

  let own: string | undefined;
  let inner: string | undefined;
  for (const folder of allFoldersUp(home)) {
    if (isOrganisers(folder) || hasRival(folder, rivals)) break;
    if (folder === anchor || isOnShelf(folder) || isRoot(bot, folder, inner)) own = folder;
    inner = folder;
  }
  // Anything may lie in such a folder as Downloads.
  const isCommon = dirname(home) === homedir() || basename(home) === 'bin';
  return own ?? (isCommon || hasIdleRival(bot, anchor) ? undefined : home);
}

/** What the organiser has typed, and what a showdown.json names in its own folder. */
function filesGiven(bot: Bot, own: string | undefined, rivals: readonly string[]): string[] {
  const origin = bot.origin as ProgramOrigin;
  const named = (words: readonly string[], ...bases: string[]): string[] =>
    filesNamed([...valuesIn(words), ...words.flatMap(wordsIn)], bases);
  const { words, cwd } = refOf(bot);
  const typed = named(words.slice(1), cwd, dirname(resolve(cwd, words[0]!))).filter((path) => !isLink(path));
  const { folder } = bot.config;
  if (!isFile(join(folder, CONFIG_NAME)) || (own !== undefined && isInside(own, folder))) return typed;
  const configured = [
    ...named(origin.kind === 'file' ? origin.args : origin.words, origin.cwd),
    ...(origin.build ? named(origin.build.words, origin.build.cwd) : []),
    ...declaredFiles(origin.data).listed,
  ];
  const isItsToGive = (path: string): boolean =>
    isInside(folder, path) && holds(folder, path) && !hasRival(path, rivals);
  return [...typed, ...configured.filter(isItsToGive)];
}

function territoryIn(field: Field, bot: Bot): Territory {
  const { cwd } = refOf(bot);
  const anchor = anchorOf(bot);
  const rivals = field.anchors.filter((other) => other !== anchor);
  const folder = anchor === undefined ? undefined : folderOf(bot, anchor, field);
  const isOwn = (path: string): boolean => folder !== undefined && isInside(folder, path);
  const theirs = rivals.map((rival) =>
    anchor !== undefined && isInside(homeOf(rival), anchor) ? rival : homeOf(rival),
  );
  const isEntrants = (path: string): boolean =>
    ![cwd, ...field.shelves, ...rivals].some((place) => isInside(path, place)) &&
    !(isOwn(path) && path !== folder);
  return {
    anchor,
    folder,
    files: [
      ...new Set([
        ...(anchor !== undefined && isFile(anchor) ? [anchor] : []),
        ...filesGiven(bot, folder, rivals),
      ]),
    ].filter((path) => !isOwn(path)),
    hidden: [...new Set([cwd, homedir(), cacheFolder(), ...field.shelves, ...theirs])].filter(
      (path) => path !== folder,
    ),
    link: anchor === undefined ? undefined : allFoldersUp(anchor).filter(isEntrants).find(isLink),
  };
}

/** By bot. `named` are the folders that stood for the bots in them. */
export function territoriesOf(
  bots: readonly Bot[],
  named: readonly string[] = [],
): (Territory | undefined)[] {
  // A kept version lies in its bot's folder, and is left out of that bot's copy.
  const present = bots.filter((bot) => !isKeptOnPurpose(bot));
  const anchors = [...new Set(present.flatMap((bot) => anchorOf(bot) ?? []))];
  const shelves = named.flatMap((folder) => {
    const homes = anchors.filter((anchor) => isInside(folder, anchor)).map(homeOf);
    if (homes.length !== 1) return homes.length > 1 ? commonFolder(homes) : [];
    // A folder with one bot in it is that bot's, unless the bot has a folder of its own in there.
    const isProject = filesIn(folder).some((path) => LANGUAGES.some((one) => isManifestOf(one, path)));
    return isProject || homes[0] === folder || isInside(join(folder, 'src'), homes[0]!) ? [] : folder;
  });
  return bots.map((bot) =>
    bot.origin.kind === 'builtin' ? undefined : territoryIn({ anchors, shelves }, bot),
  );
}

/** Whether the bot may read this, going by its path alone. */
export function isIn({ folder, files }: Pick<Territory, 'folder' | 'files'>, path: string): boolean {
  return files.includes(path) || (folder !== undefined && isInside(folder, path));
}

/** The same, and no link leads from there to another's file. */
export function isShown(own: Pick<Territory, 'folder' | 'files'>, path: string): boolean {
  return own.files.includes(path) || (isIn(own, path) && holds(own.folder!, path));
}
