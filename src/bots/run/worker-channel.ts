// How calls travel between a worker process and the command or server that started it.
import { type BirpcReturn, createBirpc } from 'birpc';
import { messageOf, UserError } from '../../core/result';
import { SourceError, type Violation } from '../../core/violation';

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
