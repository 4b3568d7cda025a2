// What a worker process does for the command or server that started it, and how their calls travel.
import { type BirpcReturn, createBirpc } from 'birpc';
import type { BatchLineup } from '../../batch/entrants/entrants';
import type { Wish } from '../../batch/replays/kept';
import type { Fixture } from '../../batch/schedule';
import type { Simulation } from '../../jobs/potato/simulate';
import type { Evidence, Rating } from '../../batch/stats/ratings';
import type { GameCode, GameInfo, RefereeCode } from '../../core/game';
import { messageOf, UserError } from '../../core/result';
import type { MaybePromise, Opening, Reply, Step } from '../../core/session';
import { SourceError, type Violation } from '../../core/violation';
import type { Strategy } from '../../games/potato/strategies';
import type { Odds } from '../../games/potato/tally';

/** There is no call to cancel one of these: the worker is killed. */
export interface WorkerFunctions {
  rate(evidence: Evidence): Rating[];
  /** Tells the worker whose matches it plays from now on. */
  join(lineup: Omit<BatchLineup, 'game'>, game: string | GameCode | RefereeCode): Promise<void>;
  /** The results come as JSON, which is read several times as fast as a message of many objects. */
  play(fixtures: Fixture[], wishes?: Wish[]): Promise<string>;
  /** It reports how many games it has played. */
  simulate(strategy: Strategy, seed: bigint, games: number): Promise<Simulation>;
  exactOdds(strategies: Strategy[]): Odds[];
}

/** What the process of a user's game does. Sessions and built-in bots are known by numbers, and begin with their first call. */
export interface RulesFunctions {
  load(code: GameCode): GameInfo;
  step(session: number, replies: readonly Reply[], opening?: Opening): MaybePromise<Step>;
  answer(bot: number, input: string, name: string, seed: bigint): MaybePromise<string>;
  close(sessionOrBot: number): void;
}

/** What a worker may call in its parent. */
export interface ParentFunctions {
  report(progress: number): void;
  /** The worker cannot go on, nor answer its calls. */
  fail(error: SentError): void;
}

interface Channel {
  send?(message: object, sent: () => void): unknown;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}

/** A message loses an error's class, which decides how it is shown. */
export interface SentError {
  message: string;
  forUser: boolean;
  violations?: Violation[];
}

export function sendable(error: unknown): SentError {
  const forUser = error instanceof UserError;
  const violations = error instanceof SourceError ? error.violations : undefined;
  return {
    forUser,
    violations,
    message: (!forUser && error instanceof Error && error.stack) || messageOf(error),
  };
}

export function received({ message, forUser, violations }: SentError): Error {
  if (violations) return new SourceError(message, violations);
  return forUser ? new UserError(message) : new Error(message);
}

export function connect<Remote extends object>(channel: Channel, local: object): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(local, {
    post: (message: object) => void channel.send?.(message, () => undefined),
    on: (listener) => void channel.on('message', listener),
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: sendable(message.e) } : message),
    deserialize: (message: { e?: SentError }) =>
      message.e ? { ...message, e: received(message.e) } : message,
    timeout: -1,
  });
}
