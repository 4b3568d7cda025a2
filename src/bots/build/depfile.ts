import { resolve } from 'node:path';
import { readText } from '../../storage/files';
import { captures } from '../languages/dialect';

const MAX_BYTES = 16 * 2 ** 20;

/** What the first rule of a compiler's dependency file, in Make's syntax, says that it read. */
export function readDepfile(path: string, cwd: string): string[] {
  const [rule = ''] = readText(path, MAX_BYTES)
    .replace(/\\\r?\n/g, ' ')
    .split(/\r?\n/);
  const names = rule.slice(rule.search(/:(?:\s|$)/) + 1).match(/(?:\\[ #]|[^ \t])+/g) ?? [];
  return names.map((name) => resolve(cwd, name.replace(/\\([ #])/g, '$1').replaceAll('$$', '$')));
}

/** The environment variables that rustc notes there. */
export function variablesInDepfile(path: string): string[] {
  return captures(readText(path, MAX_BYTES), /^# env-dep:([^=\r\n]+)/gm);
}
