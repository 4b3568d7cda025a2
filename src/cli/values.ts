// Parsers for the values of arguments and options, as commander calls them.
import { InvalidArgumentError } from 'commander';
import type { Result } from '../core/result';
import { parseCount } from '../core/text';

export function accepted<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new InvalidArgumentError(result.error);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = parseCount(text, min, max);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${min} to ${max.toLocaleString('en-US')}.`,
    );
  };
}

export function positiveNumber(max: number): (text: string) => number {
  return (text) => {
    const value = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
    if (value > 0 && value <= max) return value;
    throw new InvalidArgumentError(
      `It must be a number above 0, and at most ${max.toLocaleString('en-US')}.`,
    );
  };
}
