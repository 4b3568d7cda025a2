// Messages about games that a referee plays, from the extension to the server.
import { RequestType } from 'vscode-languageserver-protocol';
import type { GameInfo } from '../core/game';
import type { GameView } from '../game-hosts/referees/view';
import type { Rules } from '../jobs/rules';
import type { Starter } from '../storage/starters';
import type { Job } from './server';

/** Builds the CodinGame game at `path`, and if that works, names it in the showdown.json for `folder`. */
export const AddGame = new RequestType<Job & { path: string; folder: string }, GameInfo, void>(
  'showdown/addGame',
);

/** A game's own viewer, or why there is none. */
export type ViewNews = { view: GameView } | { reason: string };

/** Only a game of these folders is looked at: a replay must not decide what code runs. */
export const FetchGameView = new RequestType<
  { id: string; file?: string; folders: string[] },
  ViewNews,
  void
>('showdown/fetchGameView');

interface GameInLeague {
  game: string;
  /** The usual one, if left out. */
  league?: number;
  cwd: string;
}

export const ReadRules = new RequestType<GameInLeague, Rules, void>('showdown/readRules');

export const MakeStarters = new RequestType<GameInLeague, Starter[], void>('showdown/makeStarters');

export type { Rules };
