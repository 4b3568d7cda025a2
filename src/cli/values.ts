// Parsers for the values of arguments and options, as commander calls them.
import { InvalidArgumentError } from 'commander';
import type { Result } from '../core/result';

export function accepted<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new InvalidArgumentError(result.error);
}

/** Also takes `10,000`, `10_000` and `1e4`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const written = /^(\d{1,3}(,\d{3})+|\d+(_\d+)*|\d+(\.\d+)?e\+?\d+)$/i.test(text);
    const value = written ? Number(text.replace(/[,_]/g, '')) : NaN;
    if (Number.isInteger(value) && value >= min && value <= max) return value;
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
