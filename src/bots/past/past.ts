import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import { allFoldersUp, isInside, pathsIn, realPath } from '../../storage/files';
import {
  type Contents,
  type Copy,
  copyContents,
  type Home,
  inOriginal,
  linkNeighbours,
  makeCopy,
  restamp,
} from '../manifest/copy';
// A bot as it once was: a revision, or a kept version. Its files are laid out in the cache, where it is built and where
// nothing of today's project can reach it. It never runs there: each match has a copy, which it may write in.

/** Where it has been laid out. */
export interface Layout {
  /** Below this, each file has the whole path that it has today. So a path that leads above the project stays inside. */
  base: string;
  /** Today's folder that has all of it. */
  top: string;
}

export interface Past extends Layout {
  kind: 'revision' | 'version';
  /** What each match's copy has. */
  contents: Contents;
  /** Those of its files that are today's, as no commit has them. */
  lent: string[];
  /** Today's folders and files that no commit has, and that are too large to lend whole. */
  heldBack: string[];
  /** The commit's submodules that could not be had. */
  lacking: string[];
  /** For a version, the folder that it is kept in. */
  home?: Home;
}

export function inPast({ base }: Pick<Layout, 'base'>, path: string): string {
  return join(base, path.replace(/^([a-z]):/i, '$1'));
}

export function today(layout: Layout, path: string): string {
  const { root } = parse(layout.top);
  return inOriginal({ copy: inPast(layout, root), original: root }, path);
}

/** `removeCopy` must follow. What a build has added to the layout is linked, as it may be large. */
export function copyOfPast({ contents }: Past): Copy {
  const copy = makeCopy(contents);
  linkNeighbours(copy, () => false, true);
  restamp(copy);
  return copy;
}

/** Installed packages are shared with today. One that is a link into the project, as in an npm workspace, is the past's own. */
export function linkPackages(layout: Layout, files: readonly string[]): void {
  const { top, base } = layout;
  const targetOf = (path: string): string => resolve(top, relative(realPath(top), realPath(path)));
  const isLocal = (path: string): boolean =>
    isInside(top, targetOf(path)) && !targetOf(path).split(sep).includes('node_modules');
  const folders = new Set(files.map((path) => dirname(today(layout, path))));
  const links: Contents['links'] = {};
  for (const folder of new Set([...folders].flatMap(allFoldersUp))) {
    const installed = join(folder, 'node_modules');
    const packages = pathsIn(installed).flatMap((path) =>
      basename(path).startsWith('@') ? pathsIn(path) : path,
    );
    if (packages.length > 0 && !packages.some(isLocal)) links[inPast(layout, installed)] = installed;
    else
      for (const path of packages)
        links[inPast(layout, path)] = isLocal(path) ? inPast(layout, targetOf(path)) : path;
  }
  copyContents({ files: {}, folders: [], links }, { copy: base, original: base });
}
