// What `--json` prints, and the library returns.
import type { Outcome } from '../core/session';
import type { Settings } from '../core/settings';
import type { Violation } from '../core/violation';

/** A built-in game's settings stand beside the other fields, and those of a user's game in `settings`. */
interface Heading {
  game: string;
  /** A signed 64-bit number. */
  seed: string;
  settings?: Settings;
  league?: number;
  rules?: string;
  mapSize?: number;
}

export interface MatchReport extends Heading, Outcome {
  turns: number;
  /** By seat, from 1, with ties equal. */
  ranks: number[];
  bots: { name: string; label: string }[];
  /** Of a game from the site, whose result this is: the turn on which the local referee leaves its course, or null. */
  differsFrom?: number | null;
  violations: Violation[];
}

export interface BatchReport extends Heading {
  /** How many matches were played. */
  games: number;
  /** Whether the bots were confined in every match. A tournament always says. */
  confined?: boolean;
  /** What to know before reading the figures, such as that crashes decided many matches. */
  warnings?: string[];
  /** Each is the first of `count` with its code and place. `match` counts from 0. */
  violations: (Violation & { count: number; bot: string; match?: number })[];
  /** The game's own and those that bots log, as means over each bot's wins and over its losses. */
  figures?: { bot: string; name: string; wins: MeansReport | null; losses: MeansReport | null }[];
}

interface MeansReport {
  matches: number;
  /** Of the last value in each match. */
  mean: number;
  byTurn: [turn: number, mean: number][];
}

export interface TuningReport extends BatchReport {
  bots: { name: string }[];
  /** The chosen values. */
  params: Record<string, number>;
  /** How many of `games` were the test. */
  testGames: number;
  /** Their lead over the bot's defaults, and its 95% interval. Null until the test has begun. */
  elo: number | null;
  eloLow: number | null;
  eloHigh: number | null;
  conclusion: string;
}

export interface StandingReport {
  bot: string;
  /** From 1, where there are groups that have never met. Ranks and ratings hold only within one. */
  group?: number;
  rank: number;
  games: number;
  /** One for each bot that it outranked in a match, and half for a tie. */
  points: number;
  /** Sole first places, shared ones, and all others. */
  wins: number;
  draws: number;
  losses: number;
  /** The average is 0, and the interval is of 95%. Null for a bot that is broken, or has met none that is not. */
  elo: number | null;
  eloLow: number | null;
  eloHigh: number | null;
  /** Its points against each row of the standings. Null where the two have not met. */
  against: (number | null)[];
  /** Why it forfeits every match, if it does. */
  broken?: string;
}

export interface TournamentReport extends BatchReport {
  /** Best first. */
  standings: StandingReport[];
}

export interface SeriesReport extends BatchReport {
  bots: { name: string }[];
  /** In the bots' order. */
  wins: number[];
  draws: number;
  /** Between two bots: the first one's lead and its 95% interval, each null where it is unbounded. */
  elo?: number | null;
  eloLow?: number | null;
  eloHigh?: number | null;
  /** How many pairs of matches gave the first bot 0, ½, 1, 1½ and 2 points. */
  pairs?: readonly number[];
  sprt?: { llr: number; verdict: 'H0' | 'H1' | null };
  conclusion?: string;
  /** In place of those, between more than two bots. */
  standings?: StandingReport[];
}

export interface BundleResult {
  bot: string;
  game: string;
  /** The one to choose on the site. */
  language: string;
  characters: number;
  /** Those that are in it. */
  files: string[];
  warnings: string[];
  /** How many of its answers were seen to be the project's. */
  sameAnswers: number;
  /** Absent if it failed its check. */
  text?: string;
  /** Why it is not to be pasted, and where it can be read. */
  failure?: { message: string; file: string; line?: number };
}

export interface BundleReport extends BundleResult {
  seed: string;
}

export interface CheckReport {
  seed: string;
  /** `replay` is the path of the match in which it first happened. */
  violations: (Violation & { count: number; bot: string; drill?: string; replay?: string })[];
}

export interface VersionReport {
  name: string;
  note: string;
  date: string;
  /** The whole path of its main file. */
  file: string;
  rating?: { elo: number; eloLow: number; eloHigh: number; games: number };
}

export interface KeepReport {
  /** The name of the version that the bot now is. */
  kept: string;
  /** The files of that version, from its folder. Absent if it had been kept before. */
  copied?: string[];
  warnings?: string[];
  /** Newest first. */
  versions: VersionReport[];
}

export interface RulesReport {
  title: string;
  /** The least and the most, in this league. */
  seats: [number, number];
  leagues: number[];
  /** Null for a game that has none. */
  league: number | null;
  /** One that is built in has no file. */
  bosses: { label: string; file?: string; leagues: number[] }[];
  /** The bots that the game's authors give to start from. */
  starters: { label: string; file: string }[];
  /** Empty if the game has published none. */
  text: string;
}

export interface ProfileReport {
  bot: string;
  seat: number;
  /** Null for the whole match. */
  turn: number | null;
  /** How many there are behind the shares, and how often the bot was run to get them. */
  samples: number;
  runs: number;
  /** Largest first. Time in a library counts to the user's line that called it. The shares add up to 1. */
  lines: { file: string; line: number; share: number; function: string }[];
  /** The same by function, each with its slowest line. */
  functions: { name: string; file: string; line: number; share: number }[];
  warnings?: string[];
}

export interface StandingsReport extends TournamentReport {
  /** What the matches are split by, and whose seat and figures count. */
  by?: string;
  bot?: string;
  /** Whether that bot's scores differ by more than trying many splits would explain. */
  differs?: boolean;
  conclusion?: string;
  /** In the order of their values, which run `from` `to`. That bot's `score` is from 0 to 1, with its 95% interval. */
  groups?: {
    label: string;
    games: number;
    standings: StandingReport[];
    from?: number;
    to?: number;
    score?: number;
    low?: number;
    high?: number;
  }[];
}

/** A file that could not be used, among others that could. */
export interface FileFailure {
  file: string;
  message: string;
}

export interface ImportReport {
  /** The replays that were written, each with the site's file. */
  replays: {
    file: string;
    source: string;
    league: number | null;
    turns: number;
    differsFrom: number | null;
  }[];
  failures: FileFailure[];
  /** That of the only replay, if one file was given. */
  differsFrom?: number | null;
}

export interface DiffReport {
  bot: string;
  replays: {
    file: string;
    seat: number;
    /** The first on which it answers differently. Null if there is none. */
    turn: number | null;
    /** The two answers. Null for no answer, or no difference. */
    was: string | null;
    now: string | null;
    /** False if it does not repeat its own answers up to that turn, so that the difference shows no change. */
    repeats: boolean;
    /** What else to know, as sentences. */
    remark?: string;
  }[];
  failures: FileFailure[];
}
