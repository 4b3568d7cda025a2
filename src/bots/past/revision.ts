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
import { type GitOptions, Repository } from './git';
import { findIn, type LaidOut, type Refuse } from './laid-out';
import { Lending } from './lending';
import { inPast, type Layout, linkPackages } from './past';

const LIST = 'files.json';
const WALLED =
  'It may only read that folder, as the bot is confined, and has no network. If the bot is your own, use --no-sandbox.';

interface Tree {
  /** The commit's, from the layout's base. A build of the user's own may add to them. */
  files: string[];
  /** Today's paths of the links that lead out of the repository. What they lead to is lent. */
  leadingOut: string[];
  lacking: string[];
}

/** Returns the submodules that it had to leave empty. */
async function writeTree(repository: Repository, commit: string, out: string): Promise<string[]> {
  const { top } = repository;
  makeFolder(out);
  if (!(await repository.write(commit, out))) {
    const hint = repository.isConfined ? ` ${WALLED}` : '';
    throw new UserError(printable(`git could not write the files of ${top} as of ${commit}.${hint}`));
  }
  const lacking: string[] = [];
  for (const part of await repository.submodulesOf(commit)) {
    const name = relative(top, part.folder);
    // It may have been moved since.
    const places = [(await repository.innerAt(part.folder)) ?? [], await repository.checkedOut()].flat();
    const commits = await Promise.all(places.map((place) => place.commitOf(part.commit)));
    const place = places[commits.indexOf(part.commit)];
    // A repository's own commands may have left a link where the submodule belongs.
    const inner = join(out, name);
    const isThere = isFolder(inner) && isInside(realPath(out), realPath(inner));
    lacking.push(...(place && isThere ? await writeTree(place, part.commit, inner) : [name]));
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
  options: GitOptions,
): Promise<Layout & Tree & { repository: Repository }> {
  if (!findProgram('git', folder)) throw refuse('git is not installed. Get it from https://git-scm.com.');
  const unknown = isVersionName(revision) ? `no version ${revision} of it has been kept, and ` : '';
  const repository = await Repository.around(folder, options);
  if (!repository) throw refuse(`${unknown}it is not in a git repository.`);
  const { top, isConfined } = repository;
  if (isConfined && (await repository.gitFolder()) === undefined)
    throw refuse(`git finds no repository in ${top}. ${WALLED}`);
  const commit = await repository.commitOf(revision);
  if (commit === undefined) throw refuse(`${unknown}git has no such commit.`);
  const parts = (await repository.checkedOut()).map((part) => [part.top, part.isConfined]);
  const base = await cachedBuild(['tree', top, isConfined, commit, parts], async (out) => {
    const folder = inPast({ base: out }, top);
    const lacking = await writeTree(repository, commit, folder);
    const leadingOut = await mendLinks(folder, top);
    const tree: Tree = { files: allFilesIn(folder).map((path) => relative(out, path)), leadingOut, lacking };
    await writeFile(join(out, LIST), JSON.stringify(tree));
    // It ends the search for a project's files, as the real one would.
    await mkdir(join(folder, '.git'));
  });
  const tree = JSON.parse(readText(join(base, LIST), MAX_INPUT_BYTES)) as Tree;
  return { ...tree, base, top, repository, files: tree.files.map((name) => join(base, name)) };
}

export async function layOutRevision(
  { origin: now, config }: Bot,
  past: BotRef & { revision: string },
  refuse: Refuse,
  options: GitOptions,
): Promise<LaidOut> {
  const { cwd, build } = now as ProgramOrigin;
  const file = scriptOf(now)?.file;
  const { files, leadingOut, lacking, repository, ...layout } = await checkOut(
    allFoldersUp(file ?? cwd).find(isFolder)!,
    past.revision,
    refuse,
    options,
  );
  const isNamed = resolve(past.cwd, past.words[0]!) === file;
  if (isNamed && !build && !files.includes(inPast(layout, file)))
    throw refuse('that commit does not have the file.');
  linkPackages(layout, files);
  const origin = findIn(layout, past, config);
  const lending = await Lending.of(repository, layout, files, leadingOut);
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
