// Every message of debugging, between the extension and the language server.
import { RequestType } from 'vscode-languageserver-protocol';
import type { Adapter } from '../bots/debug/adapters';
import type { Attachment, Debuggers, Entry, Extension, NoDebugger } from '../bots/debug/debuggers';
import type { DebugPlace } from '../jobs/debug/run';
import type { SeatRecord } from '../replay/seat-record';
import type { BotRef, Job, MatchRequest, PlayedMatch } from './server';

export type { Adapter, Attachment, Debuggers, Entry, Extension };

export interface DebugJob extends Job {
  debuggers: Debuggers;
}

export type DebugStart =
  /** The bots wait on these ports until the run is ended. */
  { run: number; attachments: Attachment[]; file?: string } | { lack: NoDebugger['lack']; message: string };

export interface DebugNews {
  /** For the output channel. They are printable. */
  lines: string[];
  /** Each says how the bot has strayed from the recording. */
  differences: string[];
  /** Set in the last news of a run. A match that was played to its end has its replay. */
  end?: { played?: PlayedMatch };
}

/** Extension → server: runs a bot up to a turn of its recording. */
export const DebugTurn = new RequestType<
  DebugJob & { bot: BotRef; recording: SeatRecord; turn: number },
  DebugStart,
  void
>('showdown/debugTurn');

/** Extension → server: starts a match that, at its end, publishes its diagnostics and saves its replay in `folder`. */
export const DebugMatch = new RequestType<DebugJob & MatchRequest & { folder: string }, DebugStart, void>(
  'showdown/debugMatch',
);

/** Extension → server: answered once there is any. Asking, and not being told, keeps a flood off the editor. */
export const AwaitDebugNews = new RequestType<{ run: number }, DebugNews, void>('showdown/awaitDebugNews');

/** Extension → server: ends the run's bots. */
export const EndDebugRun = new RequestType<{ run: number }, void, void>('showdown/endDebugRun');

/** Extension → server: the debugger has attached to a bot that is held. */
export const ReleaseDebugRun = new RequestType<{ run: number }, void, void>('showdown/releaseDebugRun');

/** Extension → server. Undefined once the run is over. */
export const LocateDebugRun = new RequestType<{ run: number }, DebugPlace | undefined, void>(
  'showdown/locateDebugRun',
);
