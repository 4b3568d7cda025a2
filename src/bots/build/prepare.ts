import type { BuiltinBot, Game } from '../../core/game';
import { Random } from '../../core/random';
import { orRefuse, UserError } from '../../core/result';
import { listOf, printable, quote } from '../../core/text';
import type { Bot, BotRef } from '../find/bot';
import type { BuiltinOrigin, ProgramOrigin } from '../find/origin';
import type { Tracing } from '../languages/language';
import { toolchainOf } from '../languages/toolchains';
import type { DeclaredData } from '../manifest/clues';
import type { Home } from '../manifest/copy';
import { fingerprintOf, type Manifest } from '../manifest/manifest';
import { manifestOf } from '../manifest/of-start';
import { inheritedBy } from '../manifest/variables';
import type { GitOptions } from '../past/git';
import type { LaidOut, Refuse } from '../past/laid-out';
import type { Past } from '../past/past';
import { layOutRevision } from '../past/revision';
import type { Untouched } from '../past/untouched';
import { layOutVersion } from '../past/version';
import { DEFAULT_MEMORY_MIB } from '../run/memory-guard';
import type { Launch } from '../run/process-player';
import type { Command } from '../run/process-tree';
import type { Confinement } from '../sandbox/ask-builder';
import { prepareConfined } from '../sandbox/confine';
import { bareVariables } from '../sandbox/environment';
import { confinedGit } from '../sandbox/repositories';
import { isKeptOnPurpose, territoriesOf } from '../sandbox/territory';
import { SITE_MEMORY_MIB } from '../site';
import type { Source } from '../source/source-file';
import type { CompileOptions } from './compile';
import type { Compilation } from './job';
import { runOwnBuild } from './own-build';
import { launcherOf, startOf } from './start';
import type { ToolChoices } from './tools';
import type { Build, Variables } from './tracked';
import { warmUp } from './warm-up';

export interface ReadyProgram extends Launch {
  kind: 'program';
  /** The id of its language, if we start it ourselves or know its interpreter. */
  language?: string;
  tracing?: Tracing;
  watchesFiles?: boolean;
  /** The folders in the cache that it runs from. */
  builds: string[];
  manifest: Manifest;
  data?: DeclaredData;
  /** What its build says, beyond the files that it read. */
  build?: Pick<Build, 'support' | 'folders' | 'variables' | 'parts'>;
  /** Set until it has been given a copy to run in. */
  past?: Past;
  untouched?: Untouched;
  /** If it runs in a copy, the way back to the user's files. */
  homes?: Home[];
  compilation?: Compilation;
  /** It goes with `walls`. */
  confinement?: Confinement;
}

/** A bot that can be started at once, any number of times. It is plain data, so it can be sent to a worker. */
export interface ReadyBot {
  ref: BotRef;
  label: string;
  source: Source | undefined;
  start: BuiltinOrigin | ReadyProgram;
  /** As a replay has it: of its code, and not of its data. */
  fingerprint?: string;
}

export interface BuildOptions {
  tools: ToolChoices;
  memoryMiB?: number;
  /** Variables that no bot inherits from us. An entry's own `env` may still set them. */
  unset?: readonly string[];
  /** Bots are built and played behind walls. If left out, only those of a tournament are. */
  sandbox?: boolean;
  /** They get only the variables that their tools need, as they do behind walls. */
  hidesShell?: boolean;
  signal?: AbortSignal;
  /** A bot is not in the cache, and is being built. */
  onBuild?: (label: string) => void;
  /** Something that the user should know, though the work goes on. */
  notify?: (message: string) => void;
}

export type OriginOptions = Omit<BuildOptions, 'onBuild'> & CompileOptions;

export interface PreparedOrigin extends Pick<ReadyBot, 'source' | 'fingerprint'> {
  start: Omit<ReadyProgram, 'memoryMiB'>;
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
  if (origin.kind !== 'builtin') return prepareProgram(bot, options);
  const builtin = builtinOf(game, origin.name);
  orRefuse(builtin.create(origin.args, new Random(0n)), `${label}: `).close?.();
  await warmUp(builtin, options.signal);
  return { ref, label, source: undefined, start: origin };
}

/** What to say if a bot cannot be had as it once was. */
export function refusalOfPast({ label, past }: Bot): Refuse {
  const when = past && ('revision' in past ? past.revision : past.version.name);
  return (cause) =>
    new UserError(printable(`Cannot get ${label.replace(`@${when!}`, '')} as of ${when!}: ${cause}`));
}

/** Undefined for a bot of today. */
export async function layOut(bot: Bot, options: GitOptions): Promise<LaidOut | undefined> {
  const { past } = bot;
  if (!past) return undefined;
  return 'revision' in past
    ? layOutRevision(bot, past, refusalOfPast(bot), options)
    : layOutVersion(bot, past, refusalOfPast(bot), options);
}

function memoryOf({ isAsOnSite }: Bot, { memoryMiB = DEFAULT_MEMORY_MIB }: BuildOptions): number {
  // The editor and a journal always give a limit, so the usual one is no choice of the user's.
  return isAsOnSite && memoryMiB === DEFAULT_MEMORY_MIB ? SITE_MEMORY_MIB : memoryMiB;
}

/** Builds a bot where it is. `around` goes round the build. */
export async function prepareOrigin(
  given: ProgramOrigin,
  options: OriginOptions,
  around: LaidOut['build'] = (run) => run(),
): Promise<PreparedOrigin> {
  const origin = options.hidesShell
    ? { ...given, variables: { ...bareVariables('build'), ...given.variables } }
    : given;
  const started = await around(() => runOwnBuild(origin, options).then(() => startOf(origin, options)));
  const { words, language, source, build, compilation, cwd, env, builds } = started;
  if (build?.notice) options.notify?.(printable(build.notice));
  const [program = '', ...args] = words;
  const toolchain = language && toolchainOf(language);
  const hooks = toolchain?.hooks ? toolchain.hooks(args, env) : {};
  // A `run` from showdown.json may leave our launcher out.
  const launched =
    language !== undefined &&
    hooks !== undefined &&
    launcherOf(language).every((word) => args.includes(word));
  // In a desktop editor our Node is Electron, which acts as Node only when told to.
  const asNode =
    program === process.execPath && process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {};
  const unset = Object.fromEntries((options.unset ?? []).map((name) => [name, null]));
  const ours = { ...COMMON_ENV, ...asNode, ...language?.env, ...unset, ...env, ...hooks };
  const notOurs = (variables: object): Variables =>
    Object.fromEntries(Object.entries(variables).filter(([name]) => !(name in ours)));
  const ofShell = inheritedBy(source, notOurs(process.env));
  // A kept version has the variables that it had, and none of today's.
  const inherited = origin.variables ? inheritedBy(source, notOurs(origin.variables)) : ofShell;
  const withheld = Object.fromEntries(Object.keys(ofShell).map((name) => [name, null]));
  const start: PreparedOrigin['start'] = {
    kind: 'program',
    program,
    args,
    cwd,
    env: {
      ...(options.hidesShell && bareVariables('play')),
      ...withheld,
      ...inherited,
      ...ours,
    } as Command['env'],
    signalsReady: launched && (language.signalsReady ?? language.launcher !== undefined),
    language: language?.id,
    tracing: launched ? language.tracing : undefined,
    watchesFiles: launched && language.watchesFiles,
    compilation,
    builds: [...builds, ...(build ? [build.folder] : [])],
    manifest: manifestOf({ ...origin, env: { ...inherited, ...origin.env } }, started),
    data: origin.data,
    build: build && {
      support: build.support,
      folders: build.folders,
      variables: build.variables,
      parts: build.parts,
    },
  };
  return { source, start, fingerprint: source && fingerprintOf(start.manifest) };
}

/** `bot` is not a built-in one. */
export async function prepareProgram(
  bot: Bot,
  options: BuildOptions,
): Promise<ReadyBot & { start: ReadyProgram }> {
  const { ref, label } = bot;
  const { sandbox, signal } = options;
  const territory = sandbox ? (bot.territory ?? territoriesOf([bot])[0]!) : undefined;
  const isForged = sandbox && bot.past && 'version' in bot.past && !isKeptOnPurpose(bot);
  const laidOut = isForged
    ? undefined
    : await layOut(bot, territory ? confinedGit(territory, ref.cwd, signal) : { signal });
  const building = { ...options, onStart: (): void => options.onBuild?.(label) };
  const prepared = territory
    ? await prepareConfined(bot, territory, laidOut, building)
    : await prepareOrigin(laidOut?.origin ?? (bot.origin as ProgramOrigin), building, laidOut?.build);
  const start: ReadyProgram = { ...prepared.start, memoryMiB: memoryOf(bot, options) };
  if (start.walls) start.homes = laidOut?.home && [laidOut.home];
  else start.past = laidOut?.pastOf(start, prepared.source);
  return { ref, label, ...prepared, start };
}
