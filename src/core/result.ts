/** What a parser returns: bad input is a value, not an exception. */
export type Result<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly error: string };

export function ok<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function fail(error: string): Result<never> {
  return { ok: false, error };
}

/** Ends a command with a message for the user. Entry points show it with no stack trace. */
export class UserError extends Error {}

/** The value, for callers to whom bad input is the end of the command. */
export function orRefuse<T>(result: Result<T>, context = ''): T {
  if (result.ok) return result.value;
  throw new UserError(context + result.error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
