// No commit has the files that git ignores or has not been given, so a revision is lent copies of today's.
import { rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseJson } from '../../core/json';
import {
  allFilesIn,
  allFoldersUp,
  isBinary,
  isFile,
  isFolder,
  isInside,
  readText,
  statOf,
} from '../../storage/files';
import { hashOfFile } from '../build/cache';
import { MAX_INPUT_BYTES } from '../build/tracked';
import { likelyFilesOf, type ProgramOrigin } from '../find/origin';
import { looksLikeProgram } from '../find/program-file';
import { basesOf, cluesIn, declaredFiles } from '../manifest/clues';
import { type Contents, copyContents } from '../manifest/copy';
import { isSecretFile } from '../manifest/secrets';
import { stringsIn, valuesIn } from '../source/named-files';
import { isOwnFile } from '../source/own-files';
import type { SourceFile } from '../source/source-file';
import type { Repository } from './git';
import { inPast, type Layout, today } from './past';

const MAX_FILES = 1000;
/** Of one file or folder, and of all together. A file that the bot names is lent whatever its size. */
const [MAX_BYTES, MAX_TOTAL_BYTES] = [16 * 2 ** 20, 128 * 2 ** 20];
const BUILT = /\.(?:o|obj|a|class|pyc|d|lock|log|showdown)$/;
/** The files that have been put in a layout. */
const LIST = 'lent.json';
/** By these a tool marks a folder as its own. */
const MARKS = ['CACHEDIR.TAG', 'CMakeCache.txt', 'project.assets.json', 'pyvenv.cfg', 'conda-meta'];

function isOfTools(path: string): boolean {
  return (
    ['node_modules', '__pycache__', '.showdown', '.git'].includes(basename(path)) ||
    (isFolder(path) && MARKS.some((mark) => statOf(join(path, mark))))
  );
}

export class Lending {
  /** Today's paths. */
  readonly heldBack: string[] = [];
  private readonly lent = new Set<string>();

  private constructor(
    private readonly layout: Layout,
    private readonly committed: ReadonlySet<string>,
    /** Today's folders and files that git does not have. */
    private readonly outside: readonly string[],
    ignored: readonly string[],
  ) {
    let room = MAX_TOTAL_BYTES;
    for (const path of outside) {
      const files = allFilesIn(path, MAX_FILES, (one) => isOfTools(one) || BUILT.test(one));
      const bytes = files.reduce((sum, file) => sum + (statOf(file)?.size ?? 0), 0);
      if (files.length + this.lent.size > MAX_FILES || bytes > Math.min(MAX_BYTES, room)) {
        this.heldBack.push(path);
        continue;
      }
      room -= bytes;
      // A source that is only not added yet is new work. One that git ignores is lent, and so is a binary, to find out
      // whether it is needed.
      for (const file of files)
        if (ignored.includes(path) || !looksLikeProgram(file) || isBinary(file)) this.lent.add(file);
    }
  }

  /** `committed` are the revision's own files. What its links to `elsewhere` lead to is in no commit. */
  static async of(
    repository: Repository,
    layout: Layout,
    committed: readonly string[],
    elsewhere: readonly string[],
  ): Promise<Lending> {
    const { top } = layout;
    const [ignored, untracked] = [
      [...(await repository.outside('ignored')), ...elsewhere],
      await repository.outside('untracked'),
    ];
    const isLoose = (path: string): boolean =>
      !allFoldersUp(path).some((one) => !isInside(one, top) && isOfTools(one));
    const all = new Set([...ignored, ...untracked]);
    const outermost = [...all].filter(
      (path) => !allFoldersUp(dirname(path)).some((folder) => all.has(folder)),
    );
    return new Lending(layout, new Set(committed), outermost.filter(isLoose), ignored);
  }

  /** A bot may expect these, if only to write in. */
  get folders(): string[] {
    return this.outside.filter(isFolder).map((path) => inPast(this.layout, path));
  }

  /** Puts the data in the layout, for a compiler to read. The cache outlasts the run, so it gets no secret. */
  lendToBuild(origin: ProgramOrigin): void {
    const { top, base } = this.layout;
    this.addNamed(origin, likelyFilesOf(origin), []);
    const files = this.filesOf((path) => !looksLikeProgram(path) && !isSecretFile(top, path));
    const had = this.takeBack(files);
    // What is there and was not lent is a build's.
    const lent = Object.entries(files).filter(([path]) => had.includes(path) || !statOf(path));
    writeFileSync(join(base, LIST), JSON.stringify(lent.map(([path]) => path)));
    const stale = lent.filter(([path, from]) => !isFile(path) || hashOfFile(path) !== hashOfFile(from));
    copyContents(
      { files: Object.fromEntries(stale), links: {}, folders: [] },
      { copy: base, original: base },
    );
  }

  /** Takes what an earlier run lent out of the layout, but for `kept`. Returns all that it had lent. */
  takeBack(kept: Contents['files'] = {}): string[] {
    const list = join(this.layout.base, LIST);
    const had = isFile(list) ? ((parseJson(readText(list, MAX_INPUT_BYTES)) ?? []) as string[]) : [];
    for (const path of had) if (!(path in kept)) rmSync(path, { force: true });
    if (Object.keys(kept).length === 0) rmSync(list, { force: true });
    return had;
  }

  /** What goes into each match's copy. An entry's own build makes its own programs, and whatever else it has made. */
  lendToMatch(
    origin: ProgramOrigin,
    sources: readonly SourceFile[],
    args: readonly string[],
  ): Contents['files'] {
    this.addNamed(origin, sources, [...args, ...Object.values(origin.env)]);
    return this.filesOf(
      (path) => !origin.build || (!looksLikeProgram(path) && !statOf(inPast(this.layout, path))),
    );
  }

  private addNamed(
    { cwd, data }: ProgramOrigin,
    sources: readonly SourceFile[],
    words: readonly string[],
  ): void {
    const { layout, outside } = this;
    const bases = basesOf(cwd, sources).map((path) => today(layout, path));
    const { named, likely, pinned } = cluesIn([...sources.flatMap(stringsIn), ...valuesIn(words)], bases);
    const declared = declaredFiles(data && { ...data, folder: today(layout, data.folder) }).listed;
    const own = [...named, ...likely].filter(
      (path) => !pinned.includes(path) && isOwnFile(join(layout.top, '.git'), path),
    );
    for (const file of [...own, ...declared])
      if (!isInside(layout.top, file) || outside.some((one) => isInside(one, file))) this.lent.add(file);
  }

  private filesOf(isWanted: (path: string) => boolean): Contents['files'] {
    const files = [...this.lent].filter(isWanted).map((path) => [inPast(this.layout, path), path] as const);
    return Object.fromEntries(files.filter(([path]) => !this.committed.has(path)));
  }
}
