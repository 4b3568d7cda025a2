// The files that it takes to keep a bot as it is now.
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { CONFIG_NAME } from '../../storage/config-file';
import { filesIn, isFile } from '../../storage/files';
import type { ReadyBot } from '../build/prepare';
import type { Bot, FileOrigin } from '../find/bot';
import { looksLikeProgram } from '../find/program-file';
import { isManifestOf } from '../languages';
import { filesBelow, foldersUp } from './project';
import { isSecretFile } from '../manifest/secrets';
import { isInside } from './source-file';

const SETTINGS = /^(?:package\.json|tsconfig.*\.json|Cargo\.(?:toml|lock)|go\.(?:mod|sum)|\.python-version)$/;

/** The folder of its manifest, else of its main file. */
export function homeOf({ file, language }: Pick<FileOrigin, 'file' | 'language'>): string {
  const hasManifest = (folder: string): boolean =>
    filesIn(folder).some((path) => isManifestOf(language, path));
  return (language.builder && foldersUp(dirname(file)).find(hasManifest)) || dirname(file);
}

/** What it is built and run from, and the data files that its sources name, or whose folder they do. `root` has them all. */
export function snapshotOf(
  { config }: Bot,
  origin: FileOrigin,
  { start, source }: ReadyBot,
): { root: string; files: string[] } {
  const texts = source?.texts ?? {};
  const code = [
    ...Object.keys(texts),
    ...(start.kind === 'program' ? [...start.code, ...Object.keys(start.inputs)] : []),
  ];
  const home = homeOf(origin);
  const names = new Set(Object.values(texts).flatMap((text) => text.split(/["'`/\\\n]/)));
  const data = [...new Set([home, origin.cwd])].flatMap((folder) =>
    filesBelow(folder).filter((path) => {
      const [top = ''] = relative(folder, path).split(sep);
      if (!names.has(basename(path)) && !names.has(top)) return false;
      const isData = isFile(path) && extname(path) !== '.showdown' && !looksLikeProgram(path);
      return isData && !isSecretFile(folder, path);
    }),
  );
  const files = [...code, ...data, ...[join(config.folder, CONFIG_NAME)].filter(isFile)];
  let root = home;
  while (
    ![...files, origin.cwd].every((path) => isInside(root, path) || path === root) &&
    dirname(root) !== root
  )
    root = dirname(root);
  const folders = new Set(
    code
      .flatMap((path) => foldersUp(dirname(path), Infinity))
      .filter((folder) => folder.length >= root.length),
  );
  const settings = [...folders]
    .flatMap(filesIn)
    .filter((path) => SETTINGS.test(basename(path)) || isManifestOf(origin.language, path));
  return { root, files: [...new Set([...files, ...settings])] };
}
