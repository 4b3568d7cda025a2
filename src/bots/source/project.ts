// What lies round a bot's first file.
import { readdirSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { BUNDLE_MARK } from '../../storage/bundle-mark';
import { filesIn, isFile, statOf } from '../../storage/files';
import { isManifestOf } from '../languages';
import { DIALECTS } from '../languages/dialects';
import type { Language } from '../languages/language';
import { printStatements } from './search';
import { readSources, type Source, SourceFile } from './source-file';

/** A project's root is at most so far above its sources. */
const LEVELS = 4;
const MAX_ENTRIES = 5000;
const MAX_SIBLINGS = 200;
/** What tools make, and what is not part of the program. */
const ASIDE =
  /^(?:\..*|node_modules|__pycache__|venv|target|dist|build|obj|out|cmake-build-.*|tests?|benches|examples)$/i;

/** A folder and those above it, as far as the root of its repository. */
export function foldersUp(folder: string, levels = LEVELS): string[] {
  const isTop = levels === 0 || dirname(folder) === folder || statOf(join(folder, '.git')) !== undefined;
  return [folder, ...(isTop ? [] : foldersUp(dirname(folder), levels - 1))];
}

export function nearest(folder: string, name: string): string | undefined {
  return foldersUp(folder, Infinity)
    .map((one) => join(one, name))
    .find(isFile);
}

/** The files in a folder and below it, shallowest first: those with these extensions, or all. */
export function filesBelow(root: string, extensions?: readonly string[]): string[] {
  const [folders, files] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
        a.name < b.name ? -1 : 1,
      )) {
        if (++seen > MAX_ENTRIES) return files;
        if (entry.isDirectory() && !ASIDE.test(entry.name)) folders.push(join(folder, entry.name));
        else if (extensions?.includes(extname(entry.name).toLowerCase()) ?? !entry.isDirectory())
          files.push(join(folder, entry.name));
      }
    } catch {
      // It holds nothing for us.
    }
  }
  return files;
}

/** Whether it has a `main`. In a language with no such thing, any file may start a program. */
export function startsProgram(file: SourceFile | undefined): boolean {
  return (
    file !== undefined &&
    (basename(file.path) === 'Program.cs' || (DIALECTS[file.dialect].main?.test(file.skeleton()) ?? true))
  );
}

/**
 * Without building it, the files that a bot is likely to be made of: those that it leads to, and the modules of its
 * project. Alone in a folder, a compiled program has that folder for its project.
 */
export function likelySources(source: Source, language: Language): SourceFile[] {
  const own = readSources(source);
  const home = dirname(source.file);
  const hasMain = DIALECTS[source.dialect].main !== undefined;
  const above = foldersUp(home, DIALECTS[language.dialect].packageOf ? 2 * LEVELS : LEVELS);
  const hasManifest = (folder: string): boolean =>
    filesIn(folder).some((path) => isManifestOf(language, path));
  const root = hasMain || language.isBuilt ? above.find(hasManifest) : undefined;
  if (!own[0] || BUNDLE_MARK.test(own[0].text) || (!root && !hasMain) || !startsProgram(own[0])) return own;
  const paths = filesBelow(
    root ?? above.find((folder) => basename(folder) === 'src') ?? home,
    language.extensions,
  );
  const others =
    paths.length > MAX_SIBLINGS ? [] : paths.filter((path) => !own.some((file) => file.path === path));
  const modules: SourceFile[] = [];
  for (const path of others) {
    const file = SourceFile.read(path, source.dialect);
    if (!file || BUNDLE_MARK.test(file.text)) continue;
    const isProgram = hasMain ? startsProgram(file) : printStatements([file]).length > 0;
    // Nothing says whose a module is in a folder of several programs.
    if (isProgram && !(root && hasMain)) return own;
    if (!isProgram) modules.push(file);
  }
  return [...own, ...modules];
}
