// A bot as of a commit, with its whole repository. The work tree and the index are left alone.
import { mkdir, readdir, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import {
  allFilesIn,
  allFoldersUp,
  isFolder,
  isInside,
  makeFolder,
  readText,
  realPath,
} from '../../storage/files';
import { isVersionName } from '../../storage/versions';
import { cachedBuild } from '../build/cache';
import { BuildFailure } from '../build/failure';
import { findProgram } from '../build/tools';
import { MAX_INPUT_BYTES } from '../build/tracked';
import type { Bot, BotRef } from '../find/bot';
import { likelyFilesOf, type ProgramOrigin, scriptOf } from '../find/origin';
import { contentsOf } from '../manifest/copy';
import { readSources } from '../source/source-file';
import { checkedOutIn, commitOf, git, submodulesOf } from './git';
import { findIn, type LaidOut, type Refuse } from './laid-out';
import { Lending } from './lending';
import { inPast, type Layout, linkPackages } from './past';

const LIST = 'files.json';

interface Tree {
  /** The commit's, from the layout's base. A build of the user's own may add to them. */
  files: string[];
  /** Today's paths of the links that lead out of the repository. What they lead to is lent. */
  leadingOut: string[];
  lacking: string[];
}

/** Returns the submodules that it had to leave empty. */
async function writeTree(
  repository: string,
  commit: string,
  out: string,
  signal?: AbortSignal,
): Promise<string[]> {
  makeFolder(out);
  const GIT_DIR = (await git(repository, ['rev-parse', '--absolute-git-dir'], signal)) ?? '';
  const env = { GIT_DIR, GIT_WORK_TREE: out, GIT_INDEX_FILE: `${out}.index` };
  const written = await git(out, ['read-tree', '--no-sparse-checkout', '--reset', '-u', commit], signal, env);
  await rm(env.GIT_INDEX_FILE, { force: true });
  if (written === undefined)
    throw new UserError(printable(`git could not write the files of ${repository} as of ${commit}.`));
  const lacking: string[] = [];
  for (const part of await submodulesOf(repository, commit, signal)) {
    const name = relative(repository, part.folder);
    // It may have been moved since.
    const places = [part.folder, ...(await checkedOutIn(repository, signal))];
    const commits = await Promise.all(
      places.filter(isFolder).map((place) => commitOf(place, part.commit, signal)),
    );
    const place = places.filter(isFolder)[commits.indexOf(part.commit)];
    lacking.push(
      ...(place === undefined ? [name] : await writeTree(place, part.commit, join(out, name), signal)),
    );
  }
  return lacking;
}

/** No link may lead from `tree` to today's files. Returns today's paths of those that were taken away. */
async function mendLinks(tree: string, top: string): Promise<string[]> {
  const leadingOut: string[] = [];
  for (const entry of await readdir(tree, { recursive: true, withFileTypes: true })) {
    if (!entry.isSymbolicLink()) continue;
    const link = join(entry.parentPath, entry.name);
    const now = join(top, relative(tree, link));
    const target = resolve(dirname(now), await readlink(link));
    const root = [top, realPath(top)].find((folder) => isInside(folder, target));
    await rm(link);
    if (root === undefined) leadingOut.push(now);
    else await symlink(relative(dirname(link), join(tree, relative(root, target))) || '.', link);
  }
  return leadingOut;
}

async function checkOut(
  folder: string,
  revision: string,
  refuse: Refuse,
  signal?: AbortSignal,
): Promise<Layout & Tree> {
  if (!findProgram('git', folder)) throw refuse('git is not installed. Get it from https://git-scm.com.');
  const unknown = isVersionName(revision) ? `no version ${revision} of it has been kept, and ` : '';
  const way = await git(folder, ['rev-parse', '--show-cdup'], signal);
  if (way === undefined) throw refuse(`${unknown}it is not in a git repository.`);
  const top = resolve(folder, way);
  const commit = await commitOf(top, revision, signal);
  if (commit === undefined) throw refuse(`${unknown}git has no such commit.`);
  const base = await cachedBuild(['tree', top, commit, await checkedOutIn(top, signal)], async (out) => {
    const folder = inPast({ base: out }, top);
    const lacking = await writeTree(top, commit, folder, signal);
    const leadingOut = await mendLinks(folder, top);
    const tree: Tree = { files: allFilesIn(folder).map((path) => relative(out, path)), leadingOut, lacking };
    await writeFile(join(out, LIST), JSON.stringify(tree));
    // It ends the search for a project's files, as the real one would.
    await mkdir(join(folder, '.git'));
  });
  const tree = JSON.parse(readText(join(base, LIST), MAX_INPUT_BYTES)) as Tree;
  return { ...tree, base, top, files: tree.files.map((name) => join(base, name)) };
}

export async function layOutRevision(
  { origin: now, config }: Bot,
  past: BotRef & { revision: string },
  refuse: Refuse,
  signal?: AbortSignal,
): Promise<LaidOut> {
  const { cwd, build } = now as ProgramOrigin;
  const file = scriptOf(now)?.file;
  const { files, leadingOut, lacking, ...layout } = await checkOut(
    allFoldersUp(file ?? cwd).find(isFolder)!,
    past.revision,
    refuse,
    signal,
  );
  const isNamed = resolve(past.cwd, past.words[0]!) === file;
  if (isNamed && !build && !files.includes(inPast(layout, file)))
    throw refuse('that commit does not have the file.');
  linkPackages(layout, files);
  const origin = findIn(layout, past, config);
  const lending = await Lending.of(layout, files, leadingOut, signal);
  return {
    origin,
    kind: 'revision',
    layout,
    lentTo: () =>
      lending.lendToMatch(origin, likelyFilesOf(origin), origin.kind === 'file' ? origin.args : origin.words),
    async build(run) {
      if (!origin.build) {
        const language = scriptOf(origin)?.language;
        if (language?.isBuilt ?? language?.build) lending.lendToBuild(origin);
        return run();
      }
      // Today's files may be the outputs of this very build, and a tool that goes by dates would take them as they are.
      lending.takeBack();
      return run().catch((error: unknown) => {
        if (!(error instanceof BuildFailure)) throw error;
        lending.lendToBuild(origin);
        return run();
      });
    },
    pastOf(start, source) {
      const lent = lending.lendToMatch(origin, source ? readSources(source) : [], start.args);
      const code = Object.keys(start.manifest.code).filter((path) => isInside(layout.base, path));
      const contents = contentsOf(
        [...files, ...code],
        [start.cwd, inPast(layout, layout.top), ...lending.folders],
      );
      contents.files = { ...lent, ...contents.files };
      return {
        ...layout,
        kind: 'revision',
        contents,
        lent: Object.keys(lent),
        heldBack: lending.heldBack,
        lacking,
      };
    },
  };
}
