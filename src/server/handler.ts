import { setMaxListeners } from 'node:events';
import {
  type CancellationToken,
  type Connection,
  LSPErrorCodes,
  type RequestType,
  ResponseError,
} from 'vscode-languageserver';
import type { MatchOptions } from '../arena/lineup';
import { ConfigError } from '../bots/find/config';
import { UserError } from '../core/result';
import { countViolations, SourceError } from '../core/violation';
import {
  type Job,
  type JobProgress,
  Notice,
  type Preferences,
  Progress,
  REFUSED,
  REFUSED_WITH_DIAGNOSTICS,
} from '../messages/server';
import type { Diagnostics } from './diagnostics';

const PROGRESS_EVERY_MS = 100;

export interface Server {
  connection: Connection;
  diagnostics: Diagnostics;
}

export interface Context extends Server {
  signal: AbortSignal;
}

function responseTo(error: unknown, { diagnostics, signal }: Context): ResponseError {
  if (signal.aborted) return new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
  if (!(error instanceof UserError)) throw error;
  if (error instanceof SourceError)
    diagnostics.replace(
      countViolations(error.violations).map((one) => ({ ...one, bot: error.bots[one.violation.seat] })),
    );
  else if (error instanceof ConfigError) diagnostics.watchConfig(error.problems[0]!.location.file);
  else return new ResponseError(REFUSED, error.message);
  return new ResponseError(REFUSED_WITH_DIAGNOSTICS, error.message);
}

/** Gives a request's work an abort signal, and turns the ways it can be refused into responses. */
export function serve<Params, Answer>(
  server: Server,
  type: RequestType<Params, Answer, void>,
  work: (params: Params, context: Context) => Answer | Promise<Answer>,
): void {
  server.connection.onRequest(type.method, async (params: Params, token: CancellationToken) => {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const context = { ...server, signal: controller.signal };
    const listener = token.onCancellationRequested(() => controller.abort());
    try {
      return await work(params, context);
    } catch (error) {
      throw responseTo(error, context);
    } finally {
      listener.dispose();
    }
  });
}

/** What every job's bots are built with. */
export function optionsOf(
  { preferences, progress }: Job,
  { connection, signal }: Pick<Context, 'connection' | 'signal'>,
): MatchOptions & Preferences {
  return {
    ...preferences,
    signal,
    onBuild: (label) => void connection.sendProgress(Progress, progress, { message: `building ${label}` }),
    notify: (message) => void connection.sendNotification(Notice, message),
  };
}

/** Reports a job's progress, no more often than anyone could read it. */
export function reporter({ progress }: Job, { connection }: Context): (now: () => JobProgress) => void {
  let sentAt = -Infinity;
  return (now) => {
    if (performance.now() < sentAt + PROGRESS_EVERY_MS) return;
    sentAt = performance.now();
    void connection.sendProgress(Progress, progress, now());
  };
}
