import { resolve } from 'node:path';
import type { BuiltinBot, Game } from '../../core/game';
import { Random } from '../../core/random';
import { orRefuse, UserError } from '../../core/result';
import { listOf, printable, quote } from '../../core/text';
import { isFile, isFolder, readBytes } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import {
  type Bot,
  type BotRef,
  type BuiltinOrigin,
  type CommandOrigin,
  type FileOrigin,
  sourceOf,
} from '../find/bot';
import { expand, interprets, type Language, LANGUAGES } from '../languages';
import type { Launch } from '../process/process-player';
import { MAX_SOURCE_BYTES, readSources, type Source } from '../source/source-file';
import { cleanShellArguments } from './shell';
import { findProgram, findTool, probeTool, type ToolChoices } from './tools';
import { buildTypeScript } from './typescript';

/** A bot that can be started at once, any number of times. It is plain data, so it can be sent to a worker. */
export interface ReadyBot {
  ref: BotRef;
  label: string;
  source: Source | undefined;
  start: BuiltinOrigin | (Launch & { kind: 'program' });
}

export interface BuildOptions {
  tools: ToolChoices;
  signal?: AbortSignal;
}

/** For every bot: a command may start any runtime. */
const COMMON_ENV = { PYTHONUNBUFFERED: '1', PYTHONIOENCODING: 'utf-8' };

export function builtinOf(game: Game, name: string): BuiltinBot {
  const builtin = game.builtins.find((candidate) => candidate.name === name);
  if (builtin) return builtin;
  const names = listOf(
    game.builtins.map((candidate) => candidate.name),
    'and',
  );
  throw new UserError(`${game.title} has no built-in bot called ${quote(name)}. It has ${names}.`);
}

function launcherOf({ launcher = [] }: Language): string[] {
  return expand(launcher, { launchers: [shippedPath('media', 'launchers')] });
}

function requireProgram(word: string, { cwd, env }: FileOrigin | CommandOrigin): string {
  const program = findProgram(word, cwd, env.PATH) ?? findProgram(resolve(cwd, word), cwd);
  if (program) return program;
  const path = resolve(cwd, word);
  const install = LANGUAGES.find((language) => interprets(language, word))?.install ?? '';
  let cause = `there is no such file, and no such program on the PATH. ${install}`;
  if (isFolder(path)) cause = 'it is a folder.';
  if (isFile(path)) cause = 'it is not executable, nor source in a language that Showdown knows.';
  throw new UserError(printable(`Cannot start the bot ${word}: ${cause}`.trimEnd()));
}

async function wordsOfFile(origin: FileOrigin, { tools }: BuildOptions): Promise<string[]> {
  const { file, language, args, cwd } = origin;
  readBytes(file, MAX_SOURCE_BYTES);
  const tool = await findTool(language, cwd, tools);
  const out =
    language.prepare === 'typescript'
      ? [await buildTypeScript(readSources({ file, dialect: language.dialect }))]
      : [];
  const launcher = language.prepare === 'shell' ? await cleanShellArguments(file) : launcherOf(language);
  const launchers = [shippedPath('media', 'launchers')];
  const [program = '', ...rest] = expand(language.run, {
    tool,
    flags: language.flags,
    launcher,
    launchers,
    file: [file],
    out,
  });
  return [requireProgram(program, origin), ...rest, ...args];
}

/** The script of a command that runs it with its usual interpreter, which we can then treat as our own. */
function interpretedScript({ words, script }: CommandOrigin): CommandOrigin['script'] {
  const plain =
    script && words.slice(1, script.index).every((word) => /^-(?!-?(m|c|e|r|require|import)$)/.test(word));
  return plain && interprets(script.language, words[0]!) ? script : undefined;
}

async function wordsOfCommand(origin: CommandOrigin): Promise<string[]> {
  const [word = '', ...args] = origin.words;
  const program = requireProgram(word, origin);
  const script = interpretedScript(origin);
  if (!script) return [program, ...args];
  const { language, index, file } = script;
  const launcher =
    language.prepare === 'shell' && /bash/.test(word)
      ? await cleanShellArguments(file)
      : launcherOf(language);
  // `py` takes the version to run as an option, which the real program would not.
  const real =
    language.probe && !/^py(\.exe)?$/.test(word) && (await probeTool(program, language.probe, origin.cwd));
  return [real || program, ...args.slice(0, index - 1), ...launcher, ...args.slice(index - 1)];
}

/** Finds the tools and builds. Whatever can be wrong with a bot before it starts is refused here. */
export async function prepareBot(
  { ref, label, origin }: Bot,
  game: Game,
  options: BuildOptions,
): Promise<ReadyBot> {
  if (origin.kind === 'builtin') {
    orRefuse(builtinOf(game, origin.name).create(origin.args, new Random(0n)), `${label}: `);
    return { ref, label, source: undefined, start: origin };
  }
  const [program = '', ...args] = await (origin.kind === 'file'
    ? wordsOfFile(origin, options)
    : wordsOfCommand(origin));
  const language = origin.kind === 'file' ? origin.language : interpretedScript(origin)?.language;
  const signalsReady =
    language?.launcher !== undefined && launcherOf(language).every((word) => args.includes(word));
  // In a desktop editor our Node is Electron, which acts as Node only when told to.
  const asNode =
    program === process.execPath && process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {};
  const env = { ...COMMON_ENV, ...asNode, ...origin.env } as Record<string, string>;
  return {
    ref,
    label,
    source: sourceOf(origin),
    start: { kind: 'program', program, args, cwd: origin.cwd, env, signalsReady },
  };
}
