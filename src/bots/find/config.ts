import { dirname, join, resolve, sep } from 'node:path';
import { orRefuse, UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { SourceLocation } from '../../core/violation';
import { CONFIG_NAME, MAX_CONFIG_BYTES } from '../../storage/config-file';
import { isFile, readText, statOf } from '../../storage/files';
import { languageCalled, LANGUAGES } from '../languages';
import type { Language } from '../languages/language';
import { SourceFile } from '../source/source-file';
import { parseConfig } from './config-parse';
import type { ConfigData, LanguageEntry } from './config-schema';
import { splitWords, withoutRedirection } from './words';

/** A `showdown.json`, or the defaults where there is none. */
export interface Config {
  /** What its paths are relative to. */
  folder: string;
  data: ConfigData;
  languages: readonly Language[];
}

export const NO_CONFIG: Config = { folder: '', data: {}, languages: LANGUAGES };

export interface PlacedProblem {
  location: SourceLocation;
  message: string;
}

export class ConfigError extends UserError {
  constructor(readonly problems: readonly PlacedProblem[]) {
    const { location, message } = problems[0]!;
    super(`${printable(location.file)}:${location.line}:${location.column}: ${message}`);
  }
}

export function wordsOfCommand(command: string | readonly string[], folder: string): string[] {
  const words = typeof command === 'string' ? splitWords(command) : withoutRedirection(command);
  return orRefuse(words, `In ${CONFIG_NAME}, `).map((word) => withSlashes(word, folder));
}

/** A path as it is typed on Windows works anywhere. Any other word keeps its backslashes. */
function withSlashes(word: string, folder: string): string {
  const slashed = word.replaceAll('\\', '/');
  const isPath = statOf(resolve(folder, slashed)) !== undefined || /^\.\.?\\/.test(word);
  return sep === '/' && slashed !== word && isPath && !statOf(resolve(folder, word)) ? slashed : word;
}

/** An option's sign, if the path is joined to one, and the path. */
const PATH_IN_WORD = /^(-I|-L|-isystem|-iquote|@|--?[\w-]+=)?([^-{][^{]*)$/;
const BEFORE_PATH = /^-(?:I|L|isystem|iquote|include|cp|classpath)$/;

/** With the paths in its words made whole. They start from showdown.json, unless they are found from one of `own`. */
export function anchored(language: Language, own: readonly string[]): Language {
  const { folders, tools, flags, build, run } = language;
  if (!folders) return language;
  const anchor = (words: readonly string[]): string[] =>
    words.map((word, index) => {
      const [, sign = '', typed = ''] = PATH_IN_WORD.exec(word) ?? [];
      // `build` in `go build` is no path, even beside a folder of that name.
      const isPath =
        /[\\/]/.test(typed) ||
        (index > 0 && typed.includes('.')) ||
        /^-[ILi]/.test(sign) ||
        BEFORE_PATH.test(words[index - 1] ?? '');
      const found = (isPath ? [...own, ...folders] : [])
        .map((folder) => resolve(folder, withSlashes(typed, folder)))
        .find(statOf);
      return found === undefined || typed === '' ? word : sign + found;
    });
  const usual = languageCalled(language.id);
  const changed = <Words>(words: Words, original: unknown, change: (words: Words) => Words): Words =>
    words === original ? words : change(words);
  return {
    ...language,
    tools: changed(tools, usual?.tools, (all) => all.map(anchor)),
    flags: changed(flags, usual?.flags, anchor),
    run: changed(run, usual?.run, anchor),
    build: build && anchor(build),
  };
}

function withEntry(id: string, { tool, ...fields }: LanguageEntry, folder: string): Language {
  const known = LANGUAGES.find((language) => language.id === id);
  const install = `See "languages" in ${CONFIG_NAME}.`;
  const base = known ?? {
    id,
    title: id,
    extensions: [],
    dialect: 'generic',
    tools: [],
    install,
    flags: [],
    run: [],
  };
  return {
    ...base,
    ...fields,
    folders: [folder],
    ...(tool && { tools: [wordsOfCommand(tool, folder)], install }),
  };
}

export function configOf(path: string, text: string): Config {
  const parsed = parseConfig(text);
  if ('problems' in parsed) {
    const file = new SourceFile(path, text, 'javascript');
    throw new ConfigError(
      parsed.problems.slice(0, 50).map(({ offset, length, message }) => ({
        location: file.locate({ start: offset, text: text.slice(offset, offset + length) }),
        message,
      })),
    );
  }
  const changed = Object.entries(parsed.data.languages ?? {}).map(([id, entry]) =>
    withEntry(id, entry, dirname(path)),
  );
  const rest = LANGUAGES.filter(({ id }) => !changed.some((language) => language.id === id));
  return { folder: dirname(path), data: parsed.data, languages: [...changed, ...rest] };
}

/** The nearest `showdown.json` in `start` or above it, as far as `top`. */
export function findConfig(start: string, top?: string): Config {
  for (let folder = start; ; folder = dirname(folder)) {
    const path = join(folder, CONFIG_NAME);
    if (isFile(path)) return configOf(path, readText(path, MAX_CONFIG_BYTES));
    if (dirname(folder) === folder || folder === top) return { ...NO_CONFIG, folder: start };
  }
}

/** Whether it has a bot of this name. */
export function hasEntry({ data }: Config, name: string): boolean {
  return Object.hasOwn(data.bots ?? {}, name);
}
