import { basename, dirname, extname, join, resolve } from 'node:path';
import { BUILTIN_PREFIX } from '../../core/game';
import { orRefuse, UserError } from '../../core/result';
import { printable } from '../../core/text';
import { isFile, isFolder, statOf } from '../../storage/files';
import { interprets, type Language, languageOfPath } from '../languages';
import type { Source, SourceFile } from '../source/source-file';
import { type Config, findConfig, wordsOfCommand } from './config';
import type { BotEntry, GameFields } from './config-schema';
import { languageOfFile } from './program-file';
import { findProgram } from '../build/tools';
import { likelySources } from '../source/project';
import type { Meaning } from './commands';
import { meaningOf } from './commands';
import { isProject, mainFileOf } from './main-file';
import { withoutRedirection } from './words';
import { CONFIG_NAME } from '../../storage/config-file';

/** A bot as the user wrote it, and the folder that its paths start from. */
export interface BotRef {
  words: string[];
  cwd: string;
}

export interface BuiltinOrigin {
  kind: 'builtin';
  name: string;
  args: string[];
}

interface Place {
  cwd: string;
  env: Record<string, string>;
  /** The user's own way to build it, and the showdown.json that has it. */
  build?: { words: string[]; cwd: string; config: string };
}

export interface FileOrigin extends Place {
  kind: 'file';
  file: string;
  /** The git revision to take the file from, in place of the work tree. */
  revision?: string;
  /** In the work tree, once `file` is a revision's copy. */
  original?: string;
  language: Language;
  args: string[];
}

export interface CommandOrigin extends Place {
  kind: 'command';
  words: string[];
  /** The word that is a source file which we know. */
  script?: { index: number; file: string; language: Language };
  /** Failing that, the source file that it stands for. */
  means?: Meaning;
}

export type Origin = BuiltinOrigin | FileOrigin | CommandOrigin;

/** A bot that has been found, but not yet built. */
export interface Bot {
  ref: BotRef;
  label: string;
  origin: Origin;
  /** What `showdown.json` says of its game: its own entry first, then the top level. */
  configured: GameFields[];
  config: Config;
}

/** Its first source file, if it has one that we know. */
export function scriptOf(origin: Origin): { file: string; language: Language } | undefined {
  return origin.kind === 'file'
    ? origin
    : origin.kind === 'command'
      ? (origin.script ?? origin.means)
      : undefined;
}

export function likelyFilesOf(origin: Origin): SourceFile[] {
  const source = sourceOf(origin);
  return source ? likelySources(source, scriptOf(origin)!.language) : [];
}

export function sourceOf(origin: Origin): Source | undefined {
  const script = scriptOf(origin);
  if (!script) return undefined;
  const { file, language } = script;
  const roots = [...language.flags.join('\0').matchAll(/(?:^|\0)-I\0?([^\0]+)/g)].map(([, root]) =>
    resolve(dirname(file), root!),
  );
  return {
    file,
    dialect: language.dialect,
    roots: origin.kind === 'command' && origin.means?.isModule ? [origin.cwd] : roots,
  };
}

/** Players report that the site gives GCC no -O. */
const SITE_FLAGS = ['-O0'];

function missingFile(word: string): UserError {
  return new UserError(`Cannot find the bot ${printable(word)}: there is no such file.`);
}

/** With `isBuilt`, what it names may not exist yet. */
function commandOrigin(words: string[], cwd: string, config: Config, isBuilt: boolean): CommandOrigin {
  const command = { kind: 'command', words, cwd, env: {} } as const;
  for (const [index, word] of words.entries()) {
    const language = index > 0 && !word.startsWith('-') ? languageOfPath(config.languages, word) : undefined;
    if (!language) continue;
    const file = resolve(cwd, word);
    const isScript = index === 1 && interprets(language, words[0]!);
    if (isFile(file) || (isScript && isBuilt)) return { ...command, script: { index, file, language } };
    if (isScript) throw missingFile(word);
  }
  return { ...command, means: meaningOf(words, cwd, config) };
}

/** Reads `bot.py@HEAD~1`, unless that is itself the name of something. */
function splitRevision(word: string, cwd: string): { path: string; revision?: string } {
  const [, path, revision] = /^(.+?\.\w+)@(.+)$/.exec(word) ?? /^(.+?)@(.+)$/.exec(word) ?? [];
  return path === undefined || statOf(resolve(cwd, word)) ? { path: word } : { path, revision };
}

/** The main file of the project that a bot's first word names, if it names one. */
function projectFile(
  [first = '', ...args]: readonly string[],
  cwd: string,
  config: Config,
): string | undefined {
  const { path: word } = splitRevision(first, cwd);
  const path = resolve(cwd, word);
  const isCommand = (): boolean => !/[\\/]/.test(word) && findProgram(word, cwd) !== undefined;
  // `java -jar bot.jar` is a command, even beside a folder of that name.
  if (first === '' || !isProject(config, path) || (args.length > 0 && isCommand())) return undefined;
  const file = mainFileOf(config, path);
  if (file !== undefined) return file;
  throw new UserError(
    printable(
      `Cannot start the bot ${word}: it is a ${isFolder(path) ? 'folder' : 'project'} with no program in a language that Showdown knows.`,
    ),
  );
}

function originOf(words: string[], cwd: string, config: Config, isBuilt = false): Origin {
  const [first = '', ...args] = words;
  if (first === '') throw new UserError('A bot is missing: give a file, a command or builtin:NAME.');
  if (words.some((word) => word.includes('\0')))
    throw new UserError('A command cannot hold a NUL character.');
  if (first.startsWith(BUILTIN_PREFIX))
    return { kind: 'builtin', name: first.slice(BUILTIN_PREFIX.length), args };
  const { path, revision } = splitRevision(first, cwd);
  const named = resolve(cwd, path);
  const main = projectFile(words, cwd, config);
  const file = main ?? named;
  if (isFile(file) || isBuilt || (revision && isFolder(dirname(file)))) {
    const language = languageOfFile(config.languages, file);
    const home = main && isFolder(named) ? named : dirname(named);
    if (language) return { kind: 'file', file, revision, language, args, cwd: home, env: {} };
  } else if (languageOfPath(config.languages, path) && !isFolder(file)) {
    throw missingFile(first);
  }
  return commandOrigin(words, cwd, config, isBuilt);
}

/** With what `showdown.json` says of how to build it. */
function configuredBot(bot: Bot): Bot {
  const { origin, configured } = bot;
  const asSite = configured.find(({ buildAs }) => buildAs)?.buildAs === 'codingame';
  if (!asSite || origin.kind !== 'file' || origin.language.dialect !== 'c') return bot;
  return { ...bot, origin: { ...origin, language: { ...origin.language, siteFlags: SITE_FLAGS } } };
}

function entryBot(ref: BotRef, name: string, entry: BotEntry, args: string[], config: Config): Bot {
  const cwd = entry.cwd === undefined ? undefined : resolve(config.folder, entry.cwd);
  if (cwd && !isFolder(cwd) && !entry.build)
    throw new UserError(printable(`The working folder of ${name} does not exist: ${cwd}`));
  const home = cwd ?? config.folder;
  const rest = [...(entry.args ?? []), ...args];
  const file = entry.file && resolve(config.folder, entry.file);
  const build = entry.build && {
    words: wordsOfCommand(entry.build, config.folder),
    cwd: config.folder,
    config: join(config.folder, CONFIG_NAME),
  };
  const origin =
    entry.command === undefined
      ? originOf([file!, ...rest], config.folder, config, Boolean(build))
      : originOf([...wordsOfCommand(entry.command, home), ...rest], home, config, Boolean(build));
  if (origin.kind !== 'builtin')
    Object.assign(origin, { cwd: cwd ?? origin.cwd, env: entry.env ?? {}, build });
  const language = entry.command && file && languageOfPath(config.languages, file);
  if (language && origin.kind === 'command') origin.means = { file, language };
  return configuredBot({ ref, label: name, origin, configured: [entry, config.data], config });
}

function labelOf({ words, cwd }: BotRef, origin: Origin): string {
  if (origin.kind === 'builtin') return BUILTIN_PREFIX + origin.name;
  if (origin.kind === 'command')
    return origin.script ? basename(origin.script.file) : [basename(words[0]!), ...words.slice(1)].join(' ');
  // A project goes by its folder.
  const isNamed = resolve(cwd, splitRevision(words[0]!, cwd).path) === origin.file;
  return basename(isNamed ? origin.file : origin.cwd) + (origin.revision ? `@${origin.revision}` : '');
}

/** The `showdown.json` entry that is about this file, if there is one. */
export function entryOfFile({ folder, data }: Config, file: string): BotEntry | undefined {
  return Object.values(data.bots ?? {}).find((entry) => entry.file && resolve(folder, entry.file) === file);
}

export function findBot(ref: BotRef, configAt = findConfig): Bot {
  const [first = '', ...args] = ref.words;
  const path = resolve(ref.cwd, splitRevision(first, ref.cwd).path);
  orRefuse(withoutRedirection(ref.words));
  // The name of an entry goes before a folder's.
  const isEntry = (): boolean =>
    Object.keys(configAt(ref.cwd).data.bots ?? {}).some(
      (name) => name === first || first.startsWith(`${name}@`),
    );
  const isOwnFolder = isFolder(path) && args.length === 0 && !isEntry();
  const config = configAt(
    isOwnFolder ? path : isFile(path) && extname(path) !== '' ? dirname(path) : ref.cwd,
  );
  const { bots = {} } = config.data;
  if (Object.hasOwn(bots, first)) return entryBot(ref, first, bots[first]!, args, config);
  const name = Object.keys(bots).findLast((one) => first.startsWith(`${one}@`));
  if (name !== undefined) {
    const entry = bots[name]!;
    if (entry.file === undefined || entry.command !== undefined)
      throw new UserError(printable(`${name} is a command, and only a file can be taken from a revision.`));
    return entryBot(ref, first, { ...entry, file: entry.file + first.slice(name.length) }, args, config);
  }

  const origin = originOf(ref.words, ref.cwd, config);
  const label = labelOf(ref, origin);
  const source = sourceOf(origin);
  const entry =
    (source && entryOfFile(config, source.file)) ??
    (origin.kind === 'file' ? entryOfFile(config, path) : undefined);
  if (entry && origin.kind === 'file') {
    const file = origin.revision ? `${path}@${origin.revision}` : path;
    return entryBot(ref, label, { ...entry, file, args: args.length > 0 ? args : entry.args }, [], config);
  }
  return configuredBot({
    ref,
    label,
    origin,
    config,
    configured: origin.kind === 'builtin' ? [] : [...(entry ? [entry] : []), config.data],
  });
}
