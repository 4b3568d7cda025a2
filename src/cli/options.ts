import { type Command, InvalidArgumentError, Option } from 'commander';
import type { MatchOptions } from '../arena/lineup';
import { DEFAULT_MEMORY_MIB } from '../bots/run/memory-guard';
import { type Game, MAX_LIMIT_MS } from '../core/game';
import { parseSeed } from '../core/seed';
import { parseSetting, type Setting, type Settings } from '../core/settings';
import { printable } from '../core/text';
import { BUILTIN_GAMES } from '../games';
import { showProgress, warn } from './terminal';
import { accepted, positiveNumber, wholeNumber } from './values';

export interface PlayOptions {
  game?: string;
  set?: Settings;
  seed?: bigint;
  turnMs?: number;
  startMs?: number;
  timeScale?: number;
  memoryMib?: number;
  sandbox?: boolean;
  json?: boolean;
  /** The built-in games' settings, by key. */
  [setting: string]: unknown;
}

function settingOption(game: Game, setting: Setting, fallback: Settings): Option {
  const { choices, range } = setting;
  const isShared = setting.key === 'league';
  const shape = isShared
    ? 'n'
    : (choices?.map(({ value }) => value).join('|') ?? `${range!.min}..${range!.max}`);
  const help = isShared
    ? `the league (default: the bot's own, else ${setting.default} in ${game.title}, and the full game in CodinGame's)`
    : `${game.title}: ${setting.title.toLowerCase()} (default: the bot's own, else ${fallback[setting.key] ?? setting.default})`;
  return new Option(`--${setting.flag} <${shape}>`, help).argParser((text) => {
    const parsed = parseSetting(setting, text);
    // Another game may have a setting of this name, with more values. It is checked again once the game is known.
    return !parsed.ok && /^\d{1,9}$/.test(text) ? Number(text) : accepted(parsed);
  });
}

function parsePair(text: string, earlier: Settings = {}): Settings {
  const [, key, value] = /^([\p{L}\p{N}_][\p{L}\p{N}_-]*)=(.*)$/su.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('It must be KEY=VALUE, such as league=2.');
  if (Object.hasOwn(earlier, key)) throw new InvalidArgumentError(`${key} is given twice.`);
  return { ...earlier, [key]: value! };
}

/** Every game's settings go by `--set`. Those of these built-in games have flags of their own too. */
export function addGameOptions(
  command: Command,
  games: readonly Game[] = BUILTIN_GAMES,
  fallback: Settings = {},
): Command {
  const ids = games.map(({ id }) => id).join(', ');
  command
    .option(
      '--game <game>',
      `${ids}, a name from showdown.json, or a game's file, folder or JAR (default: what the bots play)`,
    )
    .option('--set <key=value>', 'a setting of the game; may be repeated', parsePair);
  for (const game of games)
    for (const setting of game.settings) command.addOption(settingOption(game, setting, fallback));
  return command;
}

export function addSandboxOptions(command: Command): Command {
  return command
    .option(
      '--sandbox',
      'confine the bots, or refuse to play (default: in a tournament, wherever that can be done)',
    )
    .option('--no-sandbox', 'let the bots use your files, variables and network');
}

export function addPlayOptions(command: Command, usualSeed = 'random'): Command {
  return addSandboxOptions(command)
    .option('--seed <n>', `a signed 64-bit seed (default: ${usualSeed})`, (text) => accepted(parseSeed(text)))
    .option('--turn-ms <n>', 'the time limit for a turn', wholeNumber(1, MAX_LIMIT_MS))
    .option(
      '--start-ms <n>',
      'the time limit for the name, or the first answer',
      wholeNumber(1, MAX_LIMIT_MS),
    )
    .option('--time-scale <x>', 'multiply every time limit', positiveNumber(100))
    .option(
      '--memory-mib <n>',
      `the memory limit for a bot, on Linux (default: ${DEFAULT_MEMORY_MIB})`,
      wholeNumber(16, 2 ** 20),
    )
    .option('--json', 'print one JSON document and nothing else');
}

export function choicesOf(options: PlayOptions, signal: AbortSignal): MatchOptions {
  const keys = BUILTIN_GAMES.flatMap(({ settings }) => settings.map(({ key }) => key));
  const given = keys.filter((key) => options[key] !== undefined).map((key) => [key, options[key]]);
  return {
    game: options.game,
    set: options.set,
    settings: Object.fromEntries(given) as Settings,
    limits: { startMs: options.startMs, turnMs: options.turnMs },
    timeScale: options.timeScale,
    memoryMiB: options.memoryMib,
    sandbox: options.sandbox,
    tools: { python: process.env.SHOWDOWN_PYTHON },
    signal,
    onBuild: (label) => showProgress(() => `Building ${printable(label)}`, true),
    notify: warn,
  };
}
