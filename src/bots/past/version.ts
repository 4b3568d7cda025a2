// A kept version, laid out to be played.
import { basename, join, resolve } from 'node:path';
import { allFilesIn, isFile, isInside, realPath } from '../../storage/files';
import type { Version } from '../../storage/versions';
import { cachedBuild } from '../build/cache';
import type { Bot, BotRef } from '../find/bot';
import { contentsOf, copyContents, inCopy } from '../manifest/copy';
import { hashesOf } from '../manifest/manifest';
import { type GitOptions, Repository } from './git';
import { findIn, type LaidOut, type Refuse } from './laid-out';
import { inPast, linkPackages } from './past';

export async function layOutVersion(
  { ref }: Bot,
  { pool, version, words, cwd }: BotRef & { pool: string; version: Version },
  refuse: Refuse,
  options: GitOptions,
): Promise<LaidOut> {
  const { name, file, variables } = version;
  const [folder, top] = [join(pool, name), resolve(pool, version.root)];
  const repository = ref.words[0]!.endsWith(`@${name}`) ? await Repository.around(pool, options) : undefined;
  if ((await repository?.commitOf(`refs/tags/${name}`)) !== undefined)
    throw refuse(
      `that is both a kept version and a tag of git's. Write @tags/${name} for the tag, or ${join(folder, file)} for the version.`,
    );
  const lost = version.files?.find((one) => !isFile(join(folder, one)));
  if (lost !== undefined)
    throw refuse(`${join(folder, lost)} is missing. If this is a clone, git may have ignored it.`);

  // A version is kept with no links, and may have come from someone else.
  const leadsOut = (path: string): boolean => !isInside(realPath(folder), realPath(path));
  const kept = allFilesIn(folder, Infinity, (path) => basename(path) === '__pycache__' || leadsOut(path));
  const folders = [version.cwd, ...(version.folders ?? [])]
    .map((one) => join(folder, one))
    .filter((path) => isInside(folder, path));
  const base = await cachedBuild(['version', top, folders, hashesOf(kept)], (out) => {
    // A `.git` ends the search for a project's files.
    const contents = contentsOf(kept, [...folders, join(folder, '.git')]);
    copyContents(contents, { copy: inPast({ base: out }, top), original: folder });
    return Promise.resolve();
  });
  const layout = { base, top };
  const home = { copy: inPast(layout, top), original: folder };
  const files = kept.map((path) => inCopy(home, path));
  linkPackages(layout, files);

  const asToday = (path: string): string => inCopy({ copy: top, original: folder }, path);
  const namesFile = (word: string): boolean => !isInside(folder, cwd) && isInside(folder, resolve(cwd, word));
  const origin = findIn(layout, {
    words: words.map((word) => (namesFile(word) ? asToday(resolve(cwd, word)) : word)),
    cwd: asToday(cwd),
  });
  return {
    // What an entry's own build made was kept with it.
    origin: { ...origin, build: origin.build && { ...origin.build, isDone: true }, variables },
    kind: 'version',
    layout,
    home,
    lentTo: () => ({}),
    build: (run) => run(),
    pastOf(start) {
      const contents = contentsOf(files, [
        start.cwd,
        home.copy,
        ...folders.map((path) => inCopy(home, path)),
      ]);
      return { ...layout, kind: 'version', contents, home, lent: [], heldBack: [], lacking: [] };
    },
  };
}
