// The data that a script's bundle must have: its manifest's, and what it may list on a turn that nobody has seen.
import { dirname } from 'node:path';
import { listOfSome } from '../../core/text';
import { isBundle } from '../../storage/bundle-mark';
import { isInside } from '../../storage/files';
import { isLitter } from '../build/tracked';
import { mayBeData } from '../manifest/classify';
import { basesOf, filesMatching } from '../manifest/clues';
import { pathsNamed, pathsOf, stringsIn } from '../source/named-files';
import { filesBelow } from '../source/project';
import { SourceFile } from '../source/source-file';
import type { Project } from './bundler';

const LISTS = /\b(?:listdir|scandir|iterdir|os\.walk|[ir]?glob|(?:read|open)dir)(?:Sync)?\s*\(/;
const OPENS = /\b(?:open|read_text|read_bytes|readFile|load|loadtxt)(?:Sync)?\s*\(/;
const PATTERN = /^[\w./-]*\*[\w./*-]*\.\w+$|^[\w./-]*\w\/\*$/;

export interface ScriptData {
  files: string[];
  /** Those of its code. */
  strings: string[];
  /** The folders that those name, beyond the ones that it lies in. */
  folders: string[];
  opensFiles: boolean;
}

export function findData({ facts }: Project): ScriptData {
  const { file, cwd, language, manifest, declaresData } = facts;
  const sources = Object.keys({ ...manifest.sources, ...manifest.code })
    .filter((path) => !path.endsWith('.json'))
    .flatMap((path) => SourceFile.read(path, language.dialect) ?? []);
  const [strings, bases] = [sources.flatMap(stringsIn), basesOf(cwd, sources)];
  const has = (pattern: RegExp): boolean => !declaresData && sources.some(({ code }) => pattern.test(code));
  const folders = pathsNamed(strings, bases).folders.filter(
    (folder) => ![file, cwd, ...manifest.logs].some((path) => isInside(folder, path)),
  );
  const patterns = strings.flatMap(pathsOf).filter((text) => PATTERN.test(text));
  const listed = has(LISTS)
    ? [
        ...folders.flatMap((folder) => filesBelow(folder)),
        ...bases.flatMap((base) => filesMatching(patterns, base)),
      ]
    : [];
  const files = [
    ...Object.keys(manifest.data),
    ...listed.filter((path) => mayBeData(manifest, path) && !isLitter(path)),
  ];
  return {
    files: [...new Set(files)].filter((path) => !isBundle(path)),
    strings,
    folders,
    opensFiles: has(OPENS),
  };
}

/** Once the project has all its files. The bot may work out the name of one that lies in a folder which it names. */
export function tellUnseen(project: Project, { folders, opensFiles }: ScriptData): void {
  const { manifest, language } = project.facts;
  const isCode = (path: string): boolean => language.extensions.some((extension) => path.endsWith(extension));
  const unseen = (opensFiles ? folders : [])
    .flatMap((folder) => filesBelow(folder))
    .filter(
      (path) => !project.files.has(path) && mayBeData(manifest, path) && !isLitter(path) && !isCode(path),
    );
  if (unseen.length === 0) return;
  const names = listOfSome([...new Set(unseen.map((path) => `${project.nameOf(dirname(path))}/`))]);
  project.warn(
    `Files in ${names} are left out, as the bot was not seen to read them. If it may, list them under "data" in showdown.json.`,
  );
}
