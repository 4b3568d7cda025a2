// No tool knows which files a bot will open. A string that is the name of one nearby is a fair sign.
import { basename, dirname, extname, resolve } from 'node:path';
import { isBundle } from '../../storage/bundle-mark';
import { isFile } from '../../storage/files';
import { filesBelow } from '../source/project';
import { SourceFile } from '../source/source-file';
import type { Project } from './bundler';

const FILE_NAME = /^\w*["'`]([^"'`\n]{1,200}\.[a-z]\w{0,9})["'`]$/i;

export function tellDataFiles(project: Project, cwd: string): void {
  const { file, language } = project.facts;
  const isSource = (path: string): boolean =>
    language.extensions.includes(extname(path)) || /\.(?:h|hh|hpp|hxx|[cm]?[jt]s)$/.test(path);
  for (const path of [...project.files].filter(isSource))
    for (const { text } of SourceFile.read(path, language.dialect)?.strings ?? []) {
      const name = FILE_NAME.exec(text)?.[1];
      if (name === undefined || isSource(name)) continue;
      const homes = [...new Set([cwd, dirname(path), dirname(file)])];
      const found =
        homes.map((home) => resolve(home, name)).find(isFile) ??
        homes
          .flatMap((home) => filesBelow(home, [extname(name)]))
          .find((one) => basename(one) === basename(name));
      if (found !== undefined && !project.files.has(found) && !isBundle(found))
        project.warn(`The file ${project.nameOf(found)}, which ${project.nameOf(path)} names, is left out.`);
    }
}
