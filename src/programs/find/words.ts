import { resolve } from 'node:path';
import { fail, ok, type Result } from '../../core/result';
import { quote } from '../../core/text';
import { statOf } from '../../storage/files';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+|(["'])/g;

/** Splits at spaces. Quotes group, and backslashes are kept, as Windows paths are full of them. */
export function splitWords(text: string): Result<string[]> {
  const matches = [...text.matchAll(WORD)];
  if (matches.some((match) => match[1])) return fail(`${quote(text)} has a quote that is never closed.`);
  return ok(matches.map(([word]) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')));
}

/** A bot written as one piece of text. An existing path is that file, whatever characters it holds. */
export function wordsOfBot(text: string, cwd: string): Result<string[]> {
  return text !== '' && statOf(resolve(cwd, text)) ? ok([text]) : splitWords(text);
}
