// C and C++ with no build system. The compiler says which headers a source reads, and the linker what is still missing.
import { availableParallelism } from 'node:os';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import pLimit from 'p-limit';
import { listOf } from '../../../core/text';
import { isBundle } from '../../../storage/bundle-mark';
import { isFile, isFolder } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { readDepfile } from '../../build/depfile';
import { BuildFailure } from '../../build/failure';
import type { Job, Outcome } from '../../build/job';
import type { Built } from '../../build/tracked';
import { isOwnFile } from '../../source/own-files';
import { filesBelow, foldersUp } from '../../source/project';
import { SourceFile } from '../../source/source-file';
import { BINARY } from '../language';
import { buildWithCMake, cmakeListsOf } from './cmake';
import { COMPILE_FLAGS, LINK_FLAGS } from './platform';
import { linkedFiles, sortReads } from './reads';

const SOURCES = ['.c', '.cpp', '.cc', '.cxx'];
const isSource = (path: string): boolean => SOURCES.includes(parse(path).ext);

/** A source that has been compiled, or that failed to. */
interface Unit {
  file: string;
  object: string;
  outcome: Outcome;
  /** What it read, and those of the files that may be the user's. */
  all: string[];
  read: string[];
  defines: Set<string>;
  needs: string[];
}

const hasMain = ({ defines }: Unit): boolean => defines.has('main') || defines.has('_main');

class CBuild {
  private readonly cwd: string;
  private readonly units = new Map<string, Promise<Unit>>();
  private readonly limit = pLimit(availableParallelism());
  /** The sources that the flags name. */
  private readonly named: string[];
  private readonly linkFlags: string[];
  private readonly compileFlags: string[];
  /** The flags for a project's usual folders of headers. */
  private readonly includes: string[];

  constructor(private readonly job: Job) {
    const cwd = (this.cwd = dirname(job.file));
    const flags = [...job.compilation.flags, ...job.compilation.extraFlags];
    const isInput = (word: string, index: number): boolean =>
      !/^-(?:include|imacros|T)$/.test(flags[index - 1] ?? '') &&
      !word.startsWith('-') &&
      isFile(resolve(cwd, word));
    const files = flags.filter(isInput).map((word) => resolve(cwd, word));
    this.named = files.filter(isSource);
    this.linkFlags = flags.filter((word, index) => !(isInput(word, index) && isSource(word)));
    this.compileFlags = flags.filter((word, index) => !isInput(word, index) && !/^-(?:l.|Wl,)/.test(word));
    const root = foldersUp(cwd).find((folder) => basename(folder) === 'src');
    // A `time.h` in `src` must not hide the system's.
    this.includes = [join(cwd, 'include'), ...(root ? [root, join(root, '..', 'include')] : [])]
      .filter(isFolder)
      .flatMap((folder) => [basename(folder) === 'src' ? '-iquote' : '-I', folder])
      .concat(COMPILE_FLAGS);
  }

  async build(): Promise<Built> {
    const { job } = this;
    const first = await Promise.all([job.file, ...this.named].map((file) => this.compile(file)));
    for (const { outcome } of first) if (!outcome.ok) throw job.failure(outcome);
    let chosen = await this.withNamesakes(first);
    let linked: Outcome | undefined;
    // All of a `src` folder belongs to the program, even what only registers itself; unless that is not one program.
    const all =
      basename(this.cwd) === 'src' && !isBundle(job.file) ? await this.helpers(chosen, [this.cwd]) : [];
    if (all.some(({ outcome }) => outcome.ok)) {
      const whole = [...chosen, ...all.filter(({ outcome }) => outcome.ok)];
      if ((linked = await this.link(whole)).ok) chosen = whole;
    }
    if (!linked?.ok) linked = await this.link(chosen);
    while (!linked.ok) {
      const more = await this.needed(chosen);
      if (more.length === 0) throw job.failure({ ...linked, stdout: '' });
      chosen = await this.withNamesakes([...chosen, ...more]);
      linked = await this.link(chosen);
    }
    const read = chosen.flatMap((unit) => unit.read);
    const passedOver = [...this.units.keys()].filter((file) => !read.includes(file));
    const folders = read.length > 1 || basename(this.cwd) === 'src' ? read.map((file) => dirname(file)) : [];
    const parts = chosen.map(({ file }) => ({ file, flags: [...this.linkFlags, ...this.includes] }));
    const reads = [...chosen.flatMap(({ all }) => all), ...linkedFiles(linked.stdout, this.cwd)];
    const sorted = await sortReads(job, reads, [...this.compileFlags, ...this.includes]);
    const libraryFolders = sorted.inputs.filter((path) => !read.includes(path)).map((path) => dirname(path));
    return { ...sorted, watched: [...folders, ...libraryFolders, ...passedOver], parts };
  }

  private compile(file: string): Promise<Unit> {
    const { job, cwd } = this;
    const object = join(job.out, `${this.units.size}.o`);
    const compile = async (): Promise<Unit> => {
      // A tab must count as one column, as it does in an editor's positions.
      const options = ['-ftabstop=1', '-c', file, '-o', object, '-MD', '-MF', `${object}.d`, '-MT', 'bot'];
      const outcome = await job.attempt([
        ...job.compilation.tool,
        ...this.compileFlags,
        ...this.includes,
        ...options,
      ]);
      const all = outcome.ok ? readDepfile(`${object}.d`, cwd) : [];
      const read = all.filter((path) => isOwnFile(job.file, path));
      return { file, object, outcome, all, read, defines: new Set(), needs: [] };
    };
    if (!this.units.has(file)) this.units.set(file, this.limit(compile));
    return this.units.get(file)!;
  }

  private async withSymbols(unit: Unit): Promise<Unit> {
    if (!unit.outcome.ok || unit.defines.size + unit.needs.length > 0) return unit;
    for (const line of (await this.job.run(['nm', '-g', '-P', unit.object])).split('\n')) {
      const [name = '', kind = 'w'] = line.split(' ');
      if (kind === 'U') unit.needs.push(name);
      // Any number of objects may have a copy of an inline function.
      else if (!/[wvu]/i.test(kind)) unit.defines.add(name);
    }
    return unit;
  }

  /** Of these files, those that are not in the program yet, and are no program of their own. */
  private async others(chosen: readonly Unit[], files: readonly string[]): Promise<Unit[]> {
    const mayHelp = (file: string): boolean => {
      const code = SourceFile.read(file, 'c')?.skeleton() ?? '';
      const at = code.search(/\bmain\s*\(/);
      const count = (pattern: RegExp): number => code.slice(0, at).match(pattern)?.length ?? 0;
      // Compiling every other bot of a class would take minutes.
      return at < 0 || count(/^\s*#\s*if/gm) > count(/^\s*#\s*endif/gm);
    };
    const fresh = [...new Set(files)]
      .filter((file) => !chosen.some(({ read }) => read.includes(file)))
      .filter(mayHelp);
    const units = await Promise.all(fresh.map(async (file) => this.withSymbols(await this.compile(file))));
    return units.filter(
      (unit) => !hasMain(unit) && !units.some((other) => other !== unit && other.read.includes(unit.file)),
    );
  }

  private helpers(chosen: readonly Unit[], folders: readonly string[]): Promise<Unit[]> {
    return this.others(
      chosen,
      folders.flatMap((folder) => filesBelow(folder, SOURCES)),
    );
  }

  /** `util.c` goes with the `util.h` beside it. */
  private async withNamesakes(chosen: Unit[]): Promise<Unit[]> {
    const headers = chosen.flatMap(({ read }) => read).filter((file) => /\.h\w*$/.test(file));
    const files = headers.flatMap(
      (header) => SOURCES.map((kind) => header.replace(/\.h\w*$/, kind)).find(isFile) ?? [],
    );
    const more = await this.others(chosen, files);
    for (const { outcome } of more) if (!outcome.ok) throw this.job.failure(outcome);
    return more.length > 0 ? this.withNamesakes([...chosen, ...more]) : chosen;
  }

  /** The sources near the bot or its headers that define what the program lacks. */
  private async needed(chosen: Unit[]): Promise<Unit[]> {
    const { job, cwd } = this;
    const homes = chosen.flatMap(({ read }) => read).map((file) => dirname(file));
    const sources = homes.flatMap((home) =>
      foldersUp(home).filter((folder) => /^(?:include|inc|src)$/.test(basename(folder))),
    );
    const helpers = await this.helpers(chosen, [
      ...new Set([...homes, ...sources.map((folder) => join(folder, '..', 'src'))]),
    ]);
    for (const unit of chosen) await this.withSymbols(unit);
    const missing = chosen
      .flatMap(({ needs }) => needs)
      .filter((name) => !chosen.some(({ defines }) => defines.has(name)));
    const distance = ({ file }: Unit): number => relative(cwd, file).split(/[\\/]/).length;
    const found = missing.flatMap((name) => {
      const all = helpers.filter(({ defines }) => defines.has(name));
      const nearest = all.filter((unit) => all.every((other) => distance(unit) <= distance(other)));
      if (nearest.length < 2) return nearest;
      const names = listOf(
        nearest.map(({ file }) => relative(cwd, file)),
        'and',
      );
      throw job.refusal(
        `${names} define the same thing. Name the one that is meant in "flags" in showdown.json.`,
      );
    });
    // What is missing may be in a source that does not compile.
    const broken = helpers.find(({ file, outcome }) => {
      const names = outcome.ok
        ? []
        : (SourceFile.read(file, 'c')
            ?.skeleton()
            .match(/\w+(?=\s*\([^;{]*\{)/g) ?? []);
      return names.some((name) =>
        missing.some(
          (symbol) => symbol.replace(/^_/, '') === name || symbol.includes(`${name.length}${name}`),
        ),
      );
    });
    if (found.length === 0 && broken) throw job.failure(broken.outcome);
    return [...new Set(found)];
  }

  private link(units: readonly Unit[]): Promise<Outcome> {
    const { job } = this;
    const files = [...units.map(({ object }) => object), shippedPath('media', 'launchers', 'unbuffered.c')];
    return job.attempt([
      ...job.compilation.tool,
      ...files,
      '-o',
      join(job.out, BINARY),
      '-Wl,-t',
      ...LINK_FLAGS,
      ...this.linkFlags,
    ]);
  }
}

export async function buildC(job: Job): Promise<Built> {
  const lists = isBundle(job.file) ? [] : cmakeListsOf(job.file);
  const project = await buildWithCMake(job, lists);
  if (project && 'inputs' in project) return project;
  const built = await new CBuild(job).build().catch((error: unknown) => {
    throw project && error instanceof BuildFailure ? project.refusal : error;
  });
  return {
    ...built,
    watched: [...built.watched!, ...lists],
    notice: project && `${basename(job.file)} was built without its CMakeLists.txt, as ${project.why}`,
  };
}
