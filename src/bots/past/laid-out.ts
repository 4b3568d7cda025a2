import { isAbsolute, join, resolve } from 'node:path';
import type { UserError } from '../../core/result';
import { isFile, isInside, makeFolder } from '../../storage/files';
import type { ReadyProgram } from '../build/prepare';
import { type BotRef, findBot } from '../find/bot';
import { type Config, findConfig, hasEntry, NO_CONFIG } from '../find/config';
import { type ProgramOrigin, scriptOf } from '../find/origin';
import { languageCalled } from '../languages';
import type { Language } from '../languages/language';
import { isOwnFile } from '../source/own-files';
import type { Source } from '../source/source-file';
import { inPast, type Layout, type Past, today } from './past';

export interface LaidOut {
  /** Its paths are those of the layout. */
  origin: ProgramOrigin;
  kind: Past['kind'];
  layout: Layout;
  home?: Past['home'];
  /** By path, the files of today that it has no other way to get. */
  lentTo(): Past['contents']['files'];
  /** Goes round its build. */
  build: <Started>(run: () => Promise<Started>) => Promise<Started>;
  pastOf(start: ReadyProgram, source: Source | undefined): Past;
}

export type Refuse = (cause: string) => UserError;

/** Finds a bot again in its layout, where the showdown.json of its time applies. Failing that, `fallback` does. */
export function findIn(layout: Layout, { words, cwd }: BotRef, fallback?: Config): ProgramOrigin {
  const isInstalled = (path: string): boolean => isFile(path) && !isOwnFile(join(layout.top, '.git'), path);
  // An interpreter in the project's own environment is in no commit, and is today's.
  const withInstalled = ([word = '', ...args]: readonly string[], folder: string): string[] => {
    const tool = today(layout, resolve(folder, word));
    return [isInstalled(tool) ? tool : word, ...args];
  };
  const moved = (path: string): string =>
    isAbsolute(path) && isInside(layout.top, path) && !isInside(layout.base, path) && !isInstalled(path)
      ? inPast(layout, path)
      : path;
  const configAt = (folder: string): Config => {
    const own = findConfig(folder, layout.base);
    const isLacking =
      fallback &&
      (own.data === NO_CONFIG.data || (hasEntry(fallback, words[0]!) && !hasEntry(own, words[0]!)));
    const config = isLacking ? { ...fallback, folder: inPast(layout, fallback.folder) } : own;
    const withTools = (language: Language): Language =>
      language.folders
        ? {
            ...language,
            folders: [config.folder],
            tools:
              language.tools === languageCalled(language.id)?.tools
                ? language.tools
                : language.tools.map((tool) => withInstalled(tool, config.folder)),
          }
        : language;
    return { ...config, languages: config.languages.map(withTools) };
  };
  const origin = findBot({ words: words.map(moved), cwd: inPast(layout, cwd) }, configAt)
    .origin as ProgramOrigin;
  const place = {
    cwd: moved(origin.cwd),
    build: origin.build && { ...origin.build, words: origin.build.words.map(moved) },
    original: today(layout, scriptOf(origin)?.file ?? origin.cwd),
  };
  makeFolder(place.cwd);
  if (origin.kind === 'file') return { ...origin, ...place, file: moved(origin.file) };
  return { ...origin, ...place, words: withInstalled(origin.words, origin.cwd).map(moved) };
}
