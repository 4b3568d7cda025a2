import { delimiter } from 'node:path';
import type { BuiltinBot, Game } from '../../core/game';
import { Random } from '../../core/random';
import { orRefuse, UserError } from '../../core/result';
import { listOf, printable, quote } from '../../core/text';
import { shippedPath } from '../../storage/places';
import { type Bot, type BotRef, type BuiltinOrigin, type CommandOrigin, type FileOrigin } from '../find/bot';
import { type Language, type Tracing } from '../languages';
import { DEFAULT_MEMORY_MIB } from '../run/memory-guard';
import type { Launch } from '../run/process-player';
import { type Source } from '../source/source-file';
import { checkOut } from '../past/revision';
import { type ToolChoices } from './tools';
import { warmUp } from './warm-up';
import { digest } from './cache';
import { runOwnBuild } from './own-build';
import type { Start } from './start';
import { startOf, launcherOf } from './start';

export interface ReadyProgram extends Launch {
  kind: 'program';
  /** The id of its language, if we start it ourselves or know its interpreter. */
  language?: string;
  tracing?: Tracing;
  /** The folders in the cache that it runs from. */
  builds: string[];
  /** The user's files that it runs from, where they are. */
  code: string[];
  /** By path, the hash of each of the user's files that it was built from. */
  inputs: Record<string, string>;
  debugBuild?: Start['debugBuild'];
}

/** A bot that can be started at once, any number of times. It is plain data, so it can be sent to a worker. */
export interface ReadyBot {
  ref: BotRef;
  label: string;
  source: Source | undefined;
  start: BuiltinOrigin | ReadyProgram;
  /** As a replay has it. */
  fingerprint?: string;
}

export interface BuildOptions {
  tools: ToolChoices;
  memoryMiB?: number;
  signal?: AbortSignal;
  /** A bot is not in the cache, and is being built. */
  onBuild?: (label: string) => void;
  /** Something that the user should know, though the work goes on. */
  notify?: (message: string) => void;
}

/**
 * For every bot: a command may start any runtime. Python's sets are in the order of their strings' hashes, whose seed
 * a fork cannot change, so it is the same in every match.
 */
const COMMON_ENV = {
  PYTHONUNBUFFERED: '1',
  PYTHONIOENCODING: 'utf-8:surrogateescape',
  PYTHONHASHSEED: process.env.PYTHONHASHSEED ?? '0',
};

export function builtinOf(game: Game, name: string): BuiltinBot {
  const builtin = game.builtins.find((candidate) => candidate.name === name);
  if (builtin) return builtin;
  const names = listOf(
    game.builtins.map((candidate) => candidate.name),
    'and',
  );
  throw new UserError(
    printable(`${game.title} has no built-in bot called ${quote(name)}. It has ${names || 'none'}.`),
  );
}

/** Finds the tools and builds. Whatever can be wrong with a bot before it starts is refused here. */
export async function prepareBot(bot: Bot, game: Game, options: BuildOptions): Promise<ReadyBot> {
  const { ref, label, origin } = bot;
  if (origin.kind !== 'builtin') return prepareProgram(bot, origin, options);
  const builtin = builtinOf(game, origin.name);
  orRefuse(builtin.create(origin.args, new Random(0n)), `${label}: `).close?.();
  await warmUp(builtin, options.signal);
  return { ref, label, source: undefined, start: origin };
}

/** What makes a runtime load our launcher, where that is not done by its arguments. */
function hooksOf(
  language: Language | undefined,
  args: readonly string[],
  env: Record<string, string>,
): Record<string, string> | undefined {
  if (language?.tracing === 'shell') return { BASH_ENV: shippedPath('media', 'launchers', 'bash.sh') };
  const options = args.slice(
    0,
    args.findIndex((word) => !word.startsWith('-')),
  );
  if (language?.tracing !== 'python' || options.some((word) => /^-[a-zA-Z]*[IES]/.test(word)))
    return undefined;
  const paths = [shippedPath('media', 'launchers', 'python'), env.PYTHONPATH ?? process.env.PYTHONPATH];
  return { PYTHONPATH: paths.filter(Boolean).join(delimiter) };
}

export async function prepareProgram(
  bot: Bot,
  origin: FileOrigin | CommandOrigin,
  options: BuildOptions,
): Promise<ReadyBot> {
  const { ref, label } = bot;
  const onStart = (): void => options.onBuild?.(label);
  const revision =
    origin.kind === 'file' && origin.revision !== undefined ? await checkOut(origin, options.signal) : origin;
  await runOwnBuild(revision, { signal: options.signal, onStart });
  const { words, language, source, build, debugBuild, cwd, env, builds, code } = await startOf(revision, {
    ...options,
    onStart,
  });
  if (build?.notice) options.notify?.(printable(build.notice));
  const [program = '', ...args] = words;
  // A `run` from showdown.json may leave our launcher out.
  const launched = language !== undefined && launcherOf(language).every((word) => args.includes(word));
  // In a desktop editor our Node is Electron, which acts as Node only when told to.
  const asNode =
    program === process.execPath && process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {};
  const hooks = hooksOf(language, args, env);
  const signals =
    language?.tracing === 'python'
      ? hooks !== undefined
      : (language?.signalsReady ?? language?.launcher !== undefined);
  const start: ReadyProgram = {
    kind: 'program',
    program,
    args,
    cwd,
    env: { ...COMMON_ENV, ...asNode, ...language?.env, ...env, ...hooks } as Record<string, string>,
    memoryMiB: options.memoryMiB ?? DEFAULT_MEMORY_MIB,
    signalsReady: launched && signals,
    language: language?.id,
    tracing: launched ? language.tracing : undefined,
    debugBuild,
    builds: [...builds, ...(build ? [build.folder] : [])],
    code: [...new Set(code)],
    inputs: build?.inputs ?? {},
  };
  const given = origin.kind === 'file' ? [origin.args, origin.language.flags] : origin.words;
  const fingerprint =
    source && digest([Object.values(source.texts!), Object.values(start.inputs), origin.env, given]);
  return { ref, label, source, start, fingerprint };
}
