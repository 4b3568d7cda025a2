// Every message between the extension and the language server, beyond the protocol's own.
import { NotificationType, ProgressType, RequestType } from 'vscode-languageserver-protocol';
import type { ToolChoices } from '../bots/build/tools';
import type { BotRef } from '../bots/find/bot';
import type { Recognition } from '../bots/find/recognise';
import type { GameInfo } from '../core/game';
import type { Settings } from '../core/settings';
import type { PlayedMatch } from '../storage/replay-store';

export type { BotRef, PlayedMatch };

/** The code of a response error whose message is for the user. */
export const REFUSED = 1;
/** The same, when the details have been published as diagnostics. */
export const REFUSED_WITH_DIAGNOSTICS = 2;

/** The user's settings, sent with each job so that the server keeps none. */
export interface Preferences {
  tools: ToolChoices;
  timeScale: number;
  /** The engine's own default if left out. */
  memoryMiB?: number;
  /** For a batch: how many matches run at once, and whether no bot is started warm. */
  jobs?: number;
  cold?: boolean;
  /** Not even a tournament's bots are confined. */
  sandbox?: false;
}

export interface BotInfo extends Pick<Recognition, 'basis' | 'settings'> {
  ref: BotRef;
  label: string;
  /** Its first source file, if it has one. */
  file?: string;
  /** Here and in every message, as `nameOfGame` has it. */
  game?: string;
}

/** A game that could not be loaded is still listed: choosing it says what is wrong. */
export interface ListedGame extends GameInfo {
  unloaded?: boolean;
}

export interface Found {
  bots: BotInfo[];
  /** The users' own. */
  games: ListedGame[];
  /** The source files that read like neither. */
  others: string[];
  /** The folders directly in those that were asked for, in which nothing was found. */
  barren: string[];
}

/** Who plays what. */
export interface MatchRequest {
  bots: BotRef[];
  game: string;
  settings: Settings;
  seed: string;
}

export interface Job {
  preferences: Preferences;
  /** The token under which the job reports its progress. */
  progress: string;
}

export interface JobProgress {
  message: string;
  /** From 0 to 1, where the job has a known length. */
  share?: number;
}

/** Extension → server: the bots and games in these folders, and the entries of their `showdown.json`. */
export const FindBots = new RequestType<
  { folders: string[]; anyGame?: boolean; areRivals?: boolean },
  Found,
  void
>('showdown/findBots');

/** Extension → server: loads a game. What is wrong with it is published. */
export const DescribeGame = new RequestType<{ game: string }, GameInfo, void>('showdown/describeGame');

/** Extension → server: the bot that a path or a typed command stands for. */
export const DescribeBot = new RequestType<{ text: string; cwd: string }, BotInfo, void>(
  'showdown/describeBot',
);

/** Extension → server: plays a match, publishes its diagnostics, and saves its replay in `folder`. */
export const RunMatch = new RequestType<Job & MatchRequest & { folder: string }, PlayedMatch, void>(
  'showdown/playLineup',
);

/** Server → extension, while a job runs. */
export const Progress = new ProgressType<JobProgress>();

/** Server → extension: something that the user should know, though the job goes on. */
export const Notice = new NotificationType<string>('showdown/notice');
