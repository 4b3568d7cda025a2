import { type Dirent, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import ignore from 'ignore';
import type { GameRef } from '../../core/game';
import { ok, UserError } from '../../core/result';
import { isFile, isFolder, isInside, pathsIn, readText, statOf } from '../../storage/files';
import { hasConfig } from '../../storage/game-files';
import { SITE_MARK } from '../../storage/outputs';
import type { Language } from '../languages/language';
import { likelySources, startsProgram } from '../source/project';
import { printStatements } from '../source/search';
import { entryOfFile } from './bot';
import { type Config, findConfig } from './config';
import { configuredGames, gameOfFile, gameOfFolder, isGameSource } from './games';
import { languageOfFile, looksLikeProgram } from './program-file';
import { guessGame, readMarker, recognise, type Recognition } from './recognise';
import { splitWords } from './words';

/** Tools' folders, which hold copies and libraries. Hidden folders are passed over too. */
const ALWAYS_IGNORED = [
  '.*',
  'node_modules/',
  '__pycache__/',
  'venv/',
  'site-packages/',
  'target/',
  'dist/',
  'obj/',
  'CMakeFiles/',
  '*.d.ts',
];
const MAX_ENTRIES = 20_000;
/** Anything larger is generated, and can still be chosen by hand. */
const MAX_LISTED_BYTES = 2 ** 20;

export interface FoundFile extends Recognition {
  file: string;
  language: Language;
}

type Filter = (path: string, isFolder: boolean) => boolean;

function ignoring(folder: string, patterns: string | readonly string[]): Filter {
  const rules = ignore({ allowRelativePaths: true }).add(patterns);
  return (path, isFolder) =>
    rules.ignores(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : ''));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name.localeCompare(b.name, 'en', { numeric: true }),
    );
  } catch {
    return [];
  }
}

/** The files below `root`, shallowest first. Links to folders are not followed. A CodinGame game's folder is given whole. */
function* walk(root: string, config: Config): Generator<string> {
  const filters = [ignoring(root, ALWAYS_IGNORED), ignoring(config.folder, config.data.ignore ?? [])];
  const queue = [{ folder: root, filters }];
  let seen = 0;
  for (const { folder, filters: inherited } of queue) {
    const gitignore = join(folder, '.gitignore');
    const own = isFile(gitignore)
      ? [...inherited, ignoring(folder, readText(gitignore, MAX_LISTED_BYTES))]
      : inherited;
    for (const entry of entriesOf(folder)) {
      if (++seen > MAX_ENTRIES) return;
      const path = join(folder, entry.name);
      if (own.some((ignores) => ignores(path, entry.isDirectory()))) continue;
      if (entry.isDirectory() && !hasConfig(path)) queue.push({ folder: path, filters: own });
      else yield path;
    }
  }
}

function refereePaths({ folder, data }: Config): string[] {
  const words = Object.values(data.games ?? {}).flatMap(({ codingame = [], referee = [] }) => {
    const split = typeof referee === 'string' ? splitWords(referee) : ok(referee);
    return [codingame, split.ok ? split.value : []].flat();
  });
  return words.map((word) => resolve(folder, word));
}

export interface Survey {
  bots: FoundFile[];
  /** Users' games, those of `showdown.json` first. */
  games: GameRef[];
  /** The programs that are neither, nor a module of either. */
  others: string[];
  /** The folders directly in it that hold none of those, nor a part of one. */
  barren: string[];
}

/**
 * What is in a folder and below it. We know no words of a user's game, so where there is one, or `anyGame` says that
 * one is played, any program that prints may be a bot. With `areRivals`, no bot is put out by another's importing it,
 * unless both are in one subfolder.
 */
export async function surveyFolder(root: string, anyGame = false, areRivals = false): Promise<Survey> {
  const configs = new Map<string, Config>();
  // A mistake in one subfolder's file must not hide everyone's bots. Running that folder's bot reports it.
  const configOrParents = (folder: string): Config => {
    try {
      return findConfig(folder);
    } catch (error) {
      if (!(error instanceof UserError) || folder === root) throw error;
      return configAt(dirname(folder));
    }
  };
  const configAt = (folder: string): Config => {
    if (!configs.has(folder)) configs.set(folder, configOrParents(folder));
    return configs.get(folder)!;
  };
  const topOf = (file: string): string | undefined => relative(root, file).split(sep)[0];
  const areTogether = (a: string, b: string): boolean => !areRivals || topOf(a) === topOf(b);
  const games: GameRef[] = configuredGames(configAt(root));
  const sources: (FoundFile & { named: boolean; worded: boolean; prints: boolean; modules: string[] })[] = [];
  // A referee prints and reads as a bot does.
  const ofReferees = new Set(refereePaths(configAt(root)));
  const ofGames = new Set<string>();
  const unread: string[] = [];
  for (const file of walk(root, configAt(root))) {
    const config = configAt(dirname(file));
    // A match may be running in this process.
    await setImmediate();
    if (hasConfig(file)) {
      if (!ofReferees.has(file)) games.push(gameOfFolder(file));
      continue;
    }
    const language = languageOfFile(config.languages, file);
    if (!language || (statOf(file)?.size ?? Infinity) > MAX_LISTED_BYTES) {
      if (language ?? looksLikeProgram(file)) unread.push(file);
      continue;
    }
    const files = likelySources({ file, dialect: language.dialect }, language);
    const listed = ofReferees.has(file) || games.some((game) => game.file === file);
    if (listed || (files[0] && isGameSource(files[0]))) {
      if (!listed) games.push(gameOfFile(file, config));
      for (const { path } of files) if (dirname(file) === root || areTogether(file, path)) ofGames.add(path);
      continue;
    }
    const entry = entryOfFile(config, file);
    sources.push({
      file,
      language,
      named:
        entry !== undefined || (files[0] !== undefined && readMarker(files[0], config).game !== undefined),
      worded: guessGame(files).game !== undefined,
      // A library or a test may merely have the words, and a script that uses our library is no bot.
      prints:
        startsProgram(files[0]) &&
        printStatements(files).length > 0 &&
        !/["']showdown-arena["']/.test(files[0]!.code),
      modules: files.slice(1).map(({ path }) => path),
      ...recognise([...(entry ? [entry] : []), config.data], files, config),
    });
  }
  const open = anyGame || games.length > 0;
  const found = sources.filter(
    ({ file, named, worded, prints, game }) =>
      named || (prints && !ofGames.has(file) && (worded || open || game?.file)),
  );
  const isModule = ({ file, modules }: (typeof found)[number]): boolean =>
    found.some(
      (other) =>
        other.modules.includes(file) && !modules.includes(other.file) && areTogether(file, other.file),
    );
  const claimed = new Set([...ofGames, ...found.flatMap(({ file, modules }) => [file, ...modules])]);
  const others = [...sources.map(({ file }) => file), ...unread].filter((file) => !claimed.has(file));
  const used = [...found.flatMap(({ file, modules }) => [file, ...modules]), ...others];
  const isOurs = (folder: string): boolean =>
    isFile(join(folder, SITE_MARK)) || hasConfig(folder) || basename(folder) === 'games';
  const isIgnored = [
    ignoring(root, ALWAYS_IGNORED),
    ignoring(configAt(root).folder, configAt(root).data.ignore ?? []),
  ];
  const barren = pathsIn(root)
    .filter((path) => isFolder(path) && !isOurs(path) && !isIgnored.some((ignores) => ignores(path, true)))
    .filter((folder) => !used.some((file) => isInside(folder, file)));
  return {
    barren,
    bots: found.filter((one) => one.named || !isModule(one)),
    games,
    others,
  };
}
