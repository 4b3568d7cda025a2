// Every message of a match by hand, from the extension to the server. The server has one such match at a time.
import { RequestType } from 'vscode-languageserver-protocol';
import type { Question } from '../match/human';
import type { Job, PlayedMatch, MatchRequest } from './server';

/** Where the match next comes to rest. At its end, its diagnostics have been published. */
export type PlayStep = { question: Question } | { played: PlayedMatch };

/** One of the bots is the human. The match outlives the request, and is known from then on by `match`. */
export const StartPlay = new RequestType<
  Job & MatchRequest & { match: string; folder: string },
  PlayStep,
  void
>('showdown/startPlay');

/** The line of one of the open question's choices, or null to give up. */
export const MakeMove = new RequestType<{ match: string; line: string | null }, PlayStep, void>(
  'showdown/makeMove',
);

/** Ends the match and its bot, and keeps nothing. */
export const EndPlay = new RequestType<{ match: string }, void, void>('showdown/endPlay');
