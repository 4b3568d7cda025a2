// What a script may ask of the library.
import type { GameDefinition } from '../core/definition';

/** A bot as the command line takes it: a file, a command, `builtin:NAME` or a name, as one text or word by word. */
export type BotSpec = string | readonly string[];

/** A bot in the script itself: from a turn's input to what a program would print. It is on no clock. */
export type FunctionBot = (input: string) => string | number | Promise<string | number>;

export interface CommonOptions {
  /** A built-in game, a name from `showdown.json`, a game's file, or what `defineGame` returned. If left out, what the bots play. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- a game of any state and settings
  game?: string | GameDefinition<any, any>;
  /** A signed 64-bit number. Random if left out. */
  seed?: number | bigint | string;
  /** As `--set` gives them. */
  settings?: Record<string, number | string | boolean>;
  /** The folder that paths start from. The current one if left out. */
  cwd?: string;
  startMs?: number;
  turnMs?: number;
  timeScale?: number;
  memoryMiB?: number;
  /** Whether bots are confined. If left out, those of a tournament are, wherever that can be done. */
  sandbox?: boolean;
  /** Ends the bots, and rejects the call. */
  signal?: AbortSignal;
}

export interface RunMatchOptions extends CommonOptions {
  /** By seat. */
  bots: readonly (BotSpec | FunctionBot)[];
  /** A file to save the replay in. */
  replay?: string;
}

export interface CommonBatchOptions extends CommonOptions {
  /** In a tournament, a folder stands for the bots in it. */
  bots: readonly BotSpec[];
  /** How many matches for every two bots. */
  games?: number;
  /** In each match, where the game allows a choice. */
  seats?: number;
  /** How many matches run at once. */
  jobs?: number;
  /** Start Python afresh for every match. */
  cold?: boolean;
  /** A file to append each result to, and to resume from. */
  journal?: string;
  /** Resume the journal though its bots have changed, or may have. */
  sameBots?: boolean;
  /** Play only share K, from 1, of N. */
  shard?: readonly [k: number, n: number];
}

export interface RunTournamentOptions extends CommonBatchOptions {
  /** Play only the first bot against the rest. */
  gauntlet?: boolean;
}

/** Of `bots`, the first is tuned against all the others. */
export interface RunTuningOptions extends Omit<CommonBatchOptions, 'shard'> {
  /** Each as `--param` takes it, such as `DEPTH=1..8`. */
  params: readonly string[];
  /** How many more matches to test the result with. */
  testGames?: number;
}

export interface CheckBotOptions extends CommonOptions {
  bot: BotSpec;
}

export interface BundleBotOptions extends CheckBotOptions {
  /** A file to write it to, in place of the report's `text`. */
  out?: string;
}

export interface KeepVersionOptions extends CheckBotOptions, Pick<CommonBatchOptions, 'jobs' | 'sameBots'> {
  /** What is new in it. */
  note?: string;
  /** How many matches against each earlier version. */
  games?: number;
}

export interface RunSeriesOptions extends CommonBatchOptions {
  /** Stop once it is known which of these two the first bot leads by. */
  sprt?: readonly [elo0: number, elo1: number];
  /** A folder of replays, whose seeds are played again. */
  seeds?: string;
}

export interface ProfileBotOptions extends Pick<CommonOptions, 'cwd' | 'signal'> {
  /** The path of a `.showdown` file. The program that it names is started. */
  replay: string;
  /** From 0. If left out, the one that timed out, else the first program. */
  seat?: number;
  /** The whole match, if left out. */
  turn?: number;
  /** Another bot than the one that played. */
  bot?: BotSpec;
}

export interface ReadRulesOptions extends Pick<CommonOptions, 'cwd'> {
  /** As `--game` takes it. */
  game: string;
  league?: number;
}

export interface ImportGamesOptions extends Pick<CommonOptions, 'settings' | 'cwd' | 'signal'> {
  game: NonNullable<CommonOptions['game']>;
  /** The site's JSON. A folder stands for the files in it. */
  files: readonly string[];
  /** A folder, or for one game a `.showdown` file. */
  out: string;
}

export interface DiffBotOptions extends Pick<CommonOptions, 'cwd' | 'signal'> {
  bot: BotSpec;
  /** A folder stands for the replays in it. */
  replays: readonly string[];
  /** From 0. If left out, the bot's own. */
  seat?: number;
}

export interface ReadStandingsOptions extends Pick<CommonOptions, 'cwd'> {
  journals: readonly string[];
  /** A figure, `seat` or `turns`. */
  by?: string;
  /** Each as `--where` takes it, such as `cells>50`. */
  where?: readonly string[];
  /** The name of the bot whose seat and figures count. */
  bot?: string;
  sameBots?: boolean;
}
