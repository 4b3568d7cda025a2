import { basename, dirname, extname, join, resolve } from 'node:path';
import { BUILTIN_PREFIX } from '../../core/game';
import { orRefuse, UserError } from '../../core/result';
import { printable } from '../../core/text';
import { CONFIG_NAME } from '../../storage/config-file';
import { isFile, isFolder, statOf } from '../../storage/files';
import { isVersionName, listOfPool, readVersions, type Version, versionAt } from '../../storage/versions';
import { findProgram } from '../build/tools';
import { interprets, languageOfPath } from '../languages';
import type { Territory } from '../sandbox/territory';
import { meaningOf } from './commands';
import { type Config, findConfig, hasEntry, wordsOfCommand } from './config';
import type { BotEntry, GameFields } from './config-schema';
import { isProject, mainFileOf } from './main-file';
import { type CommandOrigin, type Origin, poolOf, scriptOf, sourceOf } from './origin';
import { languageOfFile } from './program-file';
import { withoutRedirection } from './words';

/** A bot as the user wrote it, and the folder that its paths start from. */
export interface BotRef {
  words: string[];
  cwd: string;
  /** The values that a tuning gave it, on top of its own variables. */
  env?: Record<string, string>;
}

/** A bot that has been found, but not yet built. */
export interface Bot {
  ref: BotRef;
  label: string;
  origin: Origin;
  /** What `showdown.json` says of its game: its own entry first, then the top level. */
  configured: GameFields[];
  /** Where its game is looked for. */
  config: Config;
  /** It has CodinGame's memory, unless the user sets another limit. */
  isAsOnSite?: boolean;
  /** What it may see if it is confined, once its rivals are known. */
  territory?: Territory;
  /** If it is to play as it once was: which revision or kept version, and how it is named there. */
  past?: BotRef & ({ revision: string } | { pool: string; version: Version });
}

function missingFile(word: string): UserError {
  return new UserError(`Cannot find the bot ${printable(word)}: there is no such file.`);
}

/** With `mayBeMissing`, what it names need not exist: a build will make it, or a commit has it. */
function commandOrigin(words: string[], cwd: string, config: Config, mayBeMissing: boolean): CommandOrigin {
  const command = { kind: 'command', words, cwd, env: {} } as const;
  for (const [index, word] of words.entries()) {
    const language = index > 0 && !word.startsWith('-') ? languageOfPath(config.languages, word) : undefined;
    if (!language) continue;
    const file = resolve(cwd, word);
    const isScript = index === 1 && interprets(language, words[0]!);
    if (isFile(file) || (isScript && mayBeMissing)) return { ...command, script: { index, file, language } };
    if (isScript) throw missingFile(word);
  }
  return { ...command, means: meaningOf(words, cwd, config) };
}

/** The main file of the project that a bot's first word names, if it names one. */
function projectFile(
  [word = '', ...args]: readonly string[],
  cwd: string,
  config: Config,
): string | undefined {
  const path = resolve(cwd, word);
  const isCommand = (): boolean => !/[\\/]/.test(word) && findProgram(word, cwd) !== undefined;
  // `java -jar bot.jar` is a command, even beside a folder of that name.
  if (word === '' || !isProject(config, path) || (args.length > 0 && isCommand())) return undefined;
  const file = mainFileOf(config, path);
  if (file !== undefined) return file;
  throw new UserError(
    printable(
      `Cannot start the bot ${word}: it is a ${isFolder(path) ? 'folder' : 'project'} with no program in a language that Showdown knows.`,
    ),
  );
}

function originOf(words: string[], cwd: string, config: Config, mayBeMissing = false): Origin {
  const [first = '', ...args] = words;
  if (first === '') throw new UserError('A bot is missing: give a file, a command or builtin:NAME.');
  if (words.some((word) => word.includes('\0')))
    throw new UserError('A command cannot hold a NUL character.');
  if (first.startsWith(BUILTIN_PREFIX))
    return { kind: 'builtin', name: first.slice(BUILTIN_PREFIX.length), args };
  const named = resolve(cwd, first);
  const main = projectFile(words, cwd, config);
  const file = main ?? named;
  if (isFile(file) || mayBeMissing) {
    const language = languageOfFile(config.languages, file);
    const home = main && isFolder(named) ? named : dirname(named);
    if (language) return { kind: 'file', file, language, args, cwd: home, env: {} };
  } else if (languageOfPath(config.languages, first) && !isFolder(file)) {
    throw missingFile(first);
  }
  return commandOrigin(words, cwd, config, mayBeMissing);
}

/** With what `showdown.json` says of how to build it. */
function configuredBot(bot: Bot): Bot {
  const { origin, configured } = bot;
  const asSite = configured.find(({ buildAs }) => buildAs)?.buildAs === 'codingame';
  if (!asSite || origin.kind === 'builtin') return bot;
  if (origin.kind === 'command') return { ...bot, isAsOnSite: true };
  const { flagsOnSite, env, envOnSite } = origin.language;
  const language = { ...origin.language, siteFlags: flagsOnSite, env: { ...env, ...envOnSite } };
  return { ...bot, isAsOnSite: true, origin: { ...origin, language } };
}

function entryBot(
  ref: BotRef,
  name: string,
  entry: BotEntry,
  args: string[],
  config: Config,
  isPast: boolean,
): Bot {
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
      ? originOf([file!, ...rest], config.folder, config, isPast || Boolean(build))
      : originOf([...wordsOfCommand(entry.command, home), ...rest], home, config, isPast || Boolean(build));
  const data =
    entry.data === undefined ? undefined : { patterns: [entry.data].flat(), folder: config.folder };
  if (origin.kind !== 'builtin')
    Object.assign(origin, { cwd: cwd ?? origin.cwd, env: entry.env ?? {}, build, data });
  const language = entry.command && file && languageOfPath(config.languages, file);
  if (language && origin.kind === 'command') origin.means = { file, language };
  return configuredBot({ ref, label: name, origin, configured: [entry, config.data], config });
}

function labelOf({ words, cwd }: BotRef, origin: Origin): string {
  if (origin.kind === 'builtin') return BUILTIN_PREFIX + origin.name;
  if (origin.kind === 'command')
    return origin.script ? basename(origin.script.file) : [basename(words[0]!), ...words.slice(1)].join(' ');
  // A project goes by its folder.
  const isNamed = resolve(cwd, words[0]!) === origin.file;
  return basename(isNamed ? origin.file : origin.cwd);
}

/** The `showdown.json` entry that is about this file, if there is one. */
export function entryOfFile({ folder, data }: Config, file: string): BotEntry | undefined {
  return Object.values(data.bots ?? {}).find((entry) => entry.file && resolve(folder, entry.file) === file);
}

type ConfigAt = (folder: string) => Config;

function findAsNamed(ref: BotRef, configAt: ConfigAt, isPast = false): Bot {
  const [first = '', ...args] = ref.words;
  const path = resolve(ref.cwd, first);
  orRefuse(withoutRedirection(ref.words));
  // The name of an entry goes before a folder's.
  const isEntry = (): boolean => hasEntry(configAt(ref.cwd), first);
  const isOwnFolder = isFolder(path) && args.length === 0 && !isEntry();
  const config = configAt(
    isOwnFolder ? path : (isFile(path) || isPast) && extname(path) !== '' ? dirname(path) : ref.cwd,
  );
  const { bots = {} } = config.data;
  if (Object.hasOwn(bots, first)) return entryBot(ref, first, bots[first]!, args, config, isPast);

  const origin = originOf(ref.words, ref.cwd, config, isPast);
  const label = labelOf(ref, origin);
  const source = sourceOf(origin);
  const entry =
    (source && entryOfFile(config, source.file)) ??
    (origin.kind === 'file' ? entryOfFile(config, path) : undefined);
  if (entry && origin.kind === 'file')
    return entryBot(
      ref,
      label,
      { ...entry, file: path, args: args.length > 0 ? args : entry.args },
      [],
      config,
      isPast,
    );
  return configuredBot({
    ref,
    label,
    origin,
    config,
    configured: origin.kind === 'builtin' ? [] : [...(entry ? [entry] : []), config.data],
  });
}

/** Its game is today's, wherever the showdown.json that was kept with it points. */
function asKept(bot: Bot, kept: { pool: string; version: Version }): Bot {
  const { pool, version } = kept;
  const config = findConfig(dirname(resolve(pool, version.root, version.file)));
  return { ...bot, config, past: { ...bot.ref, ...kept } };
}

/** `args` replace those that it was kept with. */
export function keptBot(pool: string, version: Version, args: readonly string[] = []): Bot {
  const folder = join(pool, version.name);
  const words = args.length > 0 ? [version.words[0]!, ...args] : version.words;
  if (!isFolder(folder))
    throw new UserError(
      printable(`${folder} is gone. Take it out of ${listOfPool(pool)}, and delete the journals there.`),
    );
  const bot = findAsNamed(
    { words, cwd: join(folder, version.cwd) },
    (start) => findConfig(start, folder),
    true,
  );
  return asKept(bot, { pool, version });
}

/** Reads `bot.py@HEAD~1` or `bot.py@v1`, unless that is itself the name of something. */
function findPast(ref: BotRef, configAt: ConfigAt): Bot | undefined {
  const [first = '', ...args] = ref.words;
  if (!first.includes('@') || statOf(resolve(ref.cwd, first))) return undefined;
  const entries = Object.keys(configAt(ref.cwd).data.bots ?? {});
  const entry = entries.findLast((name) => first.startsWith(`${name}@`));
  const name = entry ?? /^(.+?\.\w+)@./.exec(first)?.[1] ?? /^(.+?)@./.exec(first)?.[1];
  if (name === undefined || entries.includes(first)) return undefined;
  const [when, plain] = [first.slice(name.length + 1), { words: [name, ...args], cwd: ref.cwd }];
  const now = findAsNamed(plain, configAt, true);
  // Any other command may have an @ in its name.
  if (
    now.origin.kind === 'builtin' ||
    (now.origin.kind === 'command' && entry === undefined && !now.origin.build)
  )
    return undefined;
  const pool = poolOf(now.origin, now.label);
  const version = isVersionName(when) && readVersions(pool).find((one) => one.name === when);
  // Entries that share a file share its versions.
  const keptAs = version && version.words[0]!;
  if (entry !== undefined && keptAs && keptAs !== entry && entries.includes(keptAs))
    throw new UserError(
      printable(`${when} was kept of ${keptAs}, and not of ${entry}. Write ${keptAs}@${when}.`),
    );
  const then = version ? keptBot(pool, version, args) : { ...now, past: { ...plain, revision: when } };
  return { ...then, ref, label: `${now.label}@${when}` };
}

export function findBot(ref: BotRef, configAt: ConfigAt = findConfig): Bot {
  const bot = findPlain(ref, configAt);
  const { origin } = bot;
  return ref.env && origin.kind !== 'builtin'
    ? { ...bot, origin: { ...origin, env: { ...origin.env, ...ref.env } } }
    : bot;
}

function findPlain(ref: BotRef, configAt: ConfigAt): Bot {
  const past = findPast(ref, configAt);
  if (past) return past;
  const bot = findAsNamed(ref, configAt);
  const kept = bot.origin.kind !== 'builtin' && versionAt(scriptOf(bot.origin)?.file ?? bot.origin.cwd);
  return kept ? asKept(bot, kept) : bot;
}

/** For a job that looks into a bot's code. */
export function findProgramBot(ref: BotRef): Bot {
  if (ref.words.length === 0)
    throw new UserError('No program of this machine had that seat. Name the bot that is to take it.');
  const bot = findBot(ref);
  if (bot.origin.kind === 'builtin')
    throw new UserError(printable(`${bot.label} is built in, so it has no source.`));
  return bot;
}
