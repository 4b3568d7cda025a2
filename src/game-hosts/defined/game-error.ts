import { inspect } from 'node:util';
import { UserError } from '../../core/result';
import { closestWord, quote, shorten } from '../../core/text';

/** Something wrong in a user's game. No bot is to blame. */
export class GameError extends UserError {
  /** The part of the definition that it is about, and that part's code if it is a function. */
  part?: { name: string; code?: string };
  turn = 0;
}

/** Any value, as briefly as a message needs it. */
export function shown(value: unknown): string {
  return shorten(inspect(value, { depth: 1, breakLength: Infinity }), 80);
}

/** Refuses what a game has given us, unless it is as `wanted` says. */
export function expect(holds: boolean, wanted: string, value: unknown): asserts holds {
  if (!holds) throw new GameError(`${wanted}, not ${shown(value)}.`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isWhole(value: unknown, least: number, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

/** A misspelt field would otherwise be passed over in silence. */
export function expectFields(object: object, known: readonly string[], owner: string): void {
  const stray = Object.keys(object).find((key) => !known.includes(key) && closestWord(key, known));
  if (stray === undefined) return;
  const error = new GameError(
    `${owner} has no field ${quote(stray)}. Did you mean "${closestWord(stray, known)!}"?`,
  );
  throw Object.assign(error, { part: { name: stray } });
}

/** Runs or checks the part of a game that is `owner[name]`. Whatever goes wrong is laid at that part. */
export function within<T>(name: string, owner: object, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const told = cause instanceof Error ? `${cause.name}: ${shorten(cause.message, 300)}` : shown(cause);
    const error =
      cause instanceof GameError
        ? cause
        : new GameError(`${name} threw ${told.replace(/\.?$/, '.')}`, { cause });
    const part: unknown = Reflect.get(owner, name);
    error.part ??= { name, code: typeof part === 'function' ? String(part) : undefined };
    throw error;
  }
}
