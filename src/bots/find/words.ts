import { resolve } from 'node:path';
import { fail, ok, type Result } from '../../core/result';
import { quote } from '../../core/text';
import { statOf } from '../../storage/files';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+|(["'])/g;

const SHELL_SIGN = /^(?:[\d&]?>|<[^>]*$|\|\|?$|&&$)/;

function needsShell(word: string): Result<never> {
  return fail(
    `${quote(word)} means something only to a shell, and a command is run without one. Standard error is kept in the replay; for anything else, put the command in a script.`,
  );
}

/** Words that are given one by one may be anything, but for what can only be meant for a shell. */
export function withoutRedirection(words: readonly string[]): Result<string[]> {
  const shell = words.find((word) => /^[12&]>/.test(word));
  return shell === undefined ? ok([...words]) : needsShell(shell);
}

/** Splits at spaces. Quotes group, and backslashes are kept, as Windows paths are full of them. */
export function splitWords(text: string): Result<string[]> {
  const matches = [...text.matchAll(WORD)];
  if (matches.some((match) => match[1])) return fail(`${quote(text)} has a quote that is never closed.`);
  const shell = matches.find(([word]) => SHELL_SIGN.test(word));
  if (shell) return needsShell(shell[0]);
  return ok(matches.map(([word]) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')));
}

/** A bot written as one piece of text. An existing path is that file, whatever characters it holds. */
export function wordsOfBot(text: string, cwd: string): Result<string[]> {
  return text !== '' && statOf(resolve(cwd, text)) ? ok([text]) : splitWords(text);
}
