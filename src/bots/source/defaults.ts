// Finds, in a bot's source, the default that stands beside each read of an environment variable.
import { literally } from '../../core/text';
import type { SourceLocation } from '../../core/violation';
import type { SourceFile } from './source-file';

const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
/** What may follow a whole number: a type's suffix, and the closing quote. */
const END = String.raw`(?:_?[fiu](?:8|16|32|64|size)|[fdml]|ll|u)?["'\x60]?`;
/** `get("NAME", 3)` and `${NAME:-3}`. With more arguments, we could not tell which is the default. */
const AS_ARGUMENT = new RegExp(
  String.raw`^(?:["'\x60]\s*,\s*(?:default\s*=\s*)?["'\x60]?|:?[-=])(${NUMBER})${END}\s*[)}]`,
  'di',
);
/** The number must be all that the fallback is. */
const AS_FALLBACK = new RegExp(
  String.raw`(?:\?\?|\|\||\bor\b|\belse\b|(?<!:):(?!:)|\b(?:unwrap_or(?:_else)?|map_or|orElse)\((?:\|_?\|)?)\s*["'\x60]?(${NUMBER})${END}(?=\s*(?:[),;}]|\.\w|$))`,
  'dim',
);
/** A statement may go on in lines that start with an operator, or after one. */
const STATEMENT = /^(?:[^;\n]|(?<=[,(?:|]\s*)\n|\n(?=\s*[.?:|)]))*/;

/** Up to the next name that is given a value, as in a list of declarations or fields. */
function firstExpressionOf(text: string): string {
  const end = /,\s*["']?\w+["']?\s*[=:](?!=|:)/.exec(text)?.index;
  return text.slice(0, end);
}

export interface Default {
  location: SourceLocation;
  /** The number as it is written. */
  text: string;
}

/** `others` are the names of the bot's other values, whose defaults are their own. */
export function defaultsOf(files: readonly SourceFile[], name: string, others: readonly string[]): Default[] {
  const readOf = (word: string): RegExp =>
    new RegExp(
      String.raw`(?<=["'\x60])${literally(word)}(?=["'\x60])|(?<=\benv\.|\$\{)${literally(word)}\b`,
      'g',
    );
  const found = new Map<string, Default>();
  for (const file of files)
    for (const { index } of file.code.matchAll(readOf(name))) {
      const from = index + name.length;
      const statement = STATEMENT.exec(file.code.slice(from, from + 400))![0];
      const own = others.reduce((text, other) => text.split(readOf(other))[0]!, statement);
      const line = file.code.slice(file.code.lastIndexOf('\n', index) + 1, index);
      const match =
        AS_ARGUMENT.exec(own) ?? (/env|\$\{$/i.test(line) ? AS_FALLBACK.exec(firstExpressionOf(own)) : null);
      if (!match) continue;
      const start = from + match.indices![1]![0];
      found.set(`${file.path} ${start}`, {
        location: file.locate({ start, text: match[1]! }),
        text: match[1]!,
      });
    }
  return [...found.values()];
}

/** A default with a decimal point keeps one, or a typed language would take it for a whole number. */
export function writtenLike(old: string, value: number): string {
  return /[.e]/i.test(old) && Number.isInteger(value) ? value.toFixed(1) : String(value);
}
