// A condition on a match, as the user writes it: NAME>NUMBER.
import { fail, ok, type Result } from './result';
import { quote } from './text';

const HOLDS = {
  '<=': (a: number, b: number) => a <= b,
  '>=': (a: number, b: number) => a >= b,
  '!=': (a: number, b: number) => a !== b,
  '==': (a: number, b: number) => a === b,
  '<': (a: number, b: number) => a < b,
  '>': (a: number, b: number) => a > b,
  '=': (a: number, b: number) => a === b,
};
const CONDITION = /^([^<>=!]*[^<>=!\s])\s*(<=|>=|!=|==|<|>|=)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)$/i;

export interface Condition {
  name: string;
  sign: keyof typeof HOLDS;
  value: number;
}

export function parseCondition(text: string): Result<Condition> {
  const [, name, sign, value] = CONDITION.exec(text.trim()) ?? [];
  if (name !== undefined) return ok({ name, sign: sign as Condition['sign'], value: Number(value) });
  return fail(
    `${quote(text)} must be a name, one of < <= = != >= >, and a number. In a shell, put it in quotes: "cells>50".`,
  );
}

/** A match that lacks the figure has NaN, and meets no condition. */
export function meets(figure: number, { sign, value }: Condition): boolean {
  return !Number.isNaN(figure) && HOLDS[sign](figure, value);
}

export const printCondition = ({ name, sign, value }: Condition): string => `${name}${sign}${value}`;
