// C and C++: each source is preprocessed and compiled alone, and the bundle is mended until it means the same.
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { expand, languageCalled } from '..';
import { isFile, isInside, readText, realPath } from '../../../storage/files';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import type { Merged, Project } from '../../bundle/bundler';
import { endOf } from '../../bundle/squeeze';
import { C_LIBRARIES } from '../../site';
import { isOwnFile } from '../../source/own-files';
import { type Clash, clashesIn, isShared, separate, unhide, unshare } from './bundle-clashes';
import { type Include, preprocess, stepsIn } from './bundle-includes';
import { Names } from './bundle-names';
import { type Flaw, flawInCalls, flawInTokens } from './bundle-proof';
import { Source } from './bundle-source';
import { callsIn, compileAlone, type Compiled, STARTUP, unoptimised } from './bundle-symbols';
import { type Draft, draftOf } from './bundle-text';
import { directivesIn, shrinkC, tokensOf } from './bundle-tokens';
import { COMPILE_FLAGS } from './platform';

const VALUED = /^(-I|-iquote|-isystem|-idirafter|-include|-D|-U|-l|-[fm](?=.)|-std=)(.*)/s;
/** The system's own headers are in no folder, or in one of these. */
const STANDARD = /^(?:[^/]*$|(?:bits|sys|ext|tr\d|experimental|debug|parallel|linux|asm|arpa|net|netinet)\/)/;
/** A rename may call for another, in what uses it. */
const MAX_ROUNDS = 8;

/** The flags that bear on what the program does, each as its sign and its value. */
function pairsOf(flags: readonly string[]): [string, string][] {
  return flags.flatMap((flag, index): [string, string][] => {
    const [, sign, value] = VALUED.exec(flag) ?? [];
    return sign === undefined ? [] : [[sign, value || (flags[index + 1] ?? '')]];
  });
}

interface Part {
  file: string;
  /** What starts its compiler, with its folders of headers and none of its other flags. */
  words: string[];
  /** The user's folders among those. */
  folders: string[];
  forced: string[];
}

interface Made {
  draft: Draft;
  builds: boolean;
  flaw?: Flaw;
}

class CBundler {
  private readonly cwd: string;
  private readonly plain: string[];
  private readonly parts: Part[];
  private readonly inputs: Set<string>;
  private readonly limit = pLimit(availableParallelism());

  constructor(private readonly project: Project) {
    const { file, language, tool, build } = project.facts;
    this.cwd = dirname(file);
    this.plain = [
      ...tool,
      ...languageCalled(language.id)!.flags.filter((flag) => /^-(?:std|pthread)/.test(flag)),
    ];
    this.inputs = new Set(Object.keys(build!.inputs).map(realPath));
    this.parts = build!.parts!.map((part) =>
      this.partOf(expand([part.file, ...part.flags], { out: [build!.folder] })),
    );
  }

  async bundle(): Promise<Merged> {
    const { project } = this;
    const sources = await Promise.all(
      this.parts.map((part, index) => this.limit(() => this.sourceOf(part, index))),
    );
    const compiled = new Map<Source, Compiled>();
    const all =
      sources.length < 2 ? [] : await Promise.all(sources.map((one, index) => this.compile(one, index)));
    for (const [index, one] of all.entries()) if (one) compiled.set(sources[index]!, one);
    const [names, clashes] = [new Names(project, compiled), clashesIn(compiled)];
    for (const clash of clashes) separate(project, names, clash);
    unhide(project, names, sources);

    let made = await this.inBestOrder(sources, names, compiled);
    const changed = made.builds ? await this.changedIn(made.draft, clashes.filter(isShared)) : [];
    for (const clash of changed) unshare(project, names, clash);
    if (changed.length > 0) made = await this.inBestOrder(sources, names, compiled);
    const { draft, flaw, builds } = made;
    if (flaw) project.stop(flaw.message, flaw.place);
    for (const { file } of builds && all.length > 0 ? sources.filter((source) => !compiled.has(source)) : [])
      project.stop(`${project.nameOf(file)} does not compile alone without the project's flags.`, {
        file,
        line: 1,
      });
    this.tellLeftOut(sources);
    return { text: draft.text, shrink: () => shrinkC(draft.text), hasToldFlags: true };
  }

  private partOf([file = '', ...flags]: string[]): Part {
    const { project, cwd } = this;
    const pairs = pairsOf(flags);
    // A flag such as -DLOCAL is there to tell this machine from the site, so it must not come along.
    for (const [sign, value] of pairs) {
      if (/^-[DUfm]$/.test(sign))
        project.warn(`The flag ${sign}${value} is left out: CodinGame builds with flags of its own.`);
      if (sign === '-l' && !C_LIBRARIES.includes(value)) project.leaveOut(`The library ${value}`);
    }
    const searched = pairs.filter(([sign]) => /^-(?:I|iquote|isystem|idirafter)$/.test(sign));
    return {
      file,
      words: [...this.plain, ...searched.flat()],
      folders: searched
        .map(([, folder]) => resolve(cwd, folder))
        .filter((folder) => !COMPILE_FLAGS.includes(folder)),
      forced: pairs
        .filter(([sign]) => sign === '-include')
        .map(([, name]) => (isFile(resolve(cwd, name)) ? resolve(cwd, name) : name)),
    };
  }

  private readonly isOwn = (path: string): boolean => {
    const { file, build } = this.project.facts;
    return this.inputs.has(realPath(path)) || isInside(build!.folder, path) || isOwnFile(file, path);
  };

  /** Where a header lies, if that is in the project's own folders. */
  private find({ name, isQuoted }: Pick<Include, 'name' | 'isQuoted'>, from: string): string | undefined {
    return [...(isQuoted ? [dirname(from)] : []), ...this.parts.flatMap(({ folders }) => folders)]
      .map((folder) => resolve(folder, name))
      .find(isFile);
  }

  private readonly isOwnInclude = (include: Include, from: string): boolean => {
    const path = include.installed.length > 0 ? undefined : this.find(include, from);
    return path !== undefined && this.isOwn(path);
  };

  private pathOf(name: string | number): string {
    const { scratch, language } = this.project.facts;
    return join(scratch, `${name}${language.extensions[0]!}`);
  }

  private async sourceOf({ file, words, forced }: Part, index: number): Promise<Source> {
    await writeFile(this.pathOf(index), [...forced, file].map((path) => `#include "${path}"\n`).join(''));
    return new Source(file, await preprocess(this.project, words, this.pathOf(index), this.isOwn));
  }

  private compile({ unit }: Source, index: number): Promise<Compiled | undefined> {
    const words = [...this.parts[index]!.words, '-O0'];
    return this.limit(() => compileAlone(this.project, words, this.pathOf(index), unit.output));
  }

  /** Sharing a variable does no harm if the optimiser finds that nothing in the bundle changes it, or nothing reads it. */
  private async changedIn({ text }: Draft, shared: Clash[]): Promise<Clash[]> {
    if (shared.length === 0) return [];
    await writeFile(this.pathOf('shared'), text);
    const words = [...this.plain, ...COMPILE_FLAGS, '-O1', '-fno-pic'];
    const optimised = await compileAlone(this.project, words, this.pathOf('shared'), text);
    const isLeft = ({ symbol: { name, inner = name } }: Clash): boolean =>
      optimised?.symbols.some(({ isWritable, title }) => isWritable && title.includes(inner)) ?? true;
    return shared.filter(isLeft);
  }

  /** That of the linker, by which variables get their first values. But a `using` reaches all that follows it. */
  private async inBestOrder(
    sources: readonly Source[],
    names: Names,
    compiled: ReadonlyMap<Source, Compiled>,
  ): Promise<Made> {
    const first = await this.mended(sources, names, compiled);
    const usings = (source: Source): number =>
      Number(source.blocks.some(({ outer }) => outer[0] === 'using'));
    const reordered = sources.toSorted((a, b) => usings(a) - usings(b));
    if ((first.builds && !first.flaw) || reordered.every((source, index) => source === sources[index]))
      return first;
    const second = await this.mended(reordered, names, compiled);
    if (!second.builds || second.flaw) return first;
    const starting = [...compiled.values()].filter(({ calls }) =>
      calls[STARTUP]?.some((one) => !one.includes('ios_base')),
    );
    if (starting.length > 1)
      this.project.warn(
        'Its sources are in another order than they are linked in, and so are the first values of their variables.',
      );
    return second;
  }

  private async mended(
    sources: readonly Source[],
    names: Names,
    compiled: ReadonlyMap<Source, Compiled>,
  ): Promise<Made> {
    const { project } = this;
    const [path, words] = [this.pathOf('draft'), [...this.plain, ...COMPILE_FLAGS]];
    for (let round = 1; ; round++) {
      const draft = draftOf(project, sources, this.isOwnInclude);
      await writeFile(path, unoptimised(draft.text));
      const stage = compiled.size > 0 ? ['-O0', '-S'] : ['-E'];
      const { ok, stderr } = await project.attempt([
        ...words,
        ...stage,
        '-w',
        '-ftabstop=1',
        path,
        '-o',
        `${path}.s`,
      ]);
      const { isMended, reason } = ok ? { isMended: false } : names.mend(draft, path, stderr);
      if (isMended && round < MAX_ROUNDS) continue;
      if (reason !== undefined) return { draft, flaw: { message: reason }, builds: false };
      // The check then gives the compiler's own words.
      if (!ok) return { draft, builds: false };
      const flaw =
        flawInTokens(project, draft, await preprocess(project, words, path, () => false)) ??
        flawInCalls(
          project,
          compiled,
          compiled.size > 0 ? callsIn(readText(`${path}.s`, MAX_INPUT_BYTES)) : {},
        );
      return { draft, flaw, builds: true };
    }
  }

  private tellLeftOut(sources: readonly Source[]): void {
    const { project } = this;
    for (const { visit, step } of sources.flatMap(({ unit }) => stepsIn(unit.root)))
      if (step.kind === 'include' && step.installed.length > 0)
        if (!STANDARD.test(step.name) || this.find({ name: step.name, isQuoted: false }, visit.file))
          project.lacks(
            `the header ${step.name}`,
            { file: visit.file || project.facts.file, line: step.line },
            '',
          );
    for (const file of [...project.files]) {
      const text = project.read(file);
      for (const { tokens } of directivesIn(tokensOf(text)).filter(({ name }) => name === 'include')) {
        const [, sign, name = ''] =
          /(["<])([^">]*)/.exec(text.slice(tokens[0]!.start, endOf(tokens.at(-1)!))) ?? [];
        const path = this.find({ name, isQuoted: sign === '"' }, file);
        if (path !== undefined && this.isOwn(path) && !project.files.has(path))
          project.warn(
            `${name} is left out: ${project.nameOf(file)} includes it under an #if that is false.`,
          );
      }
    }
    for (const path of this.inputs)
      if (/\.(?:a|o|so|dylib)$/.test(path))
        project.warn(`${project.nameOf(path)} is left out: it is not source code.`);
  }
}

export function bundleC(project: Project): Promise<Merged> {
  return new CBundler(project).bundle();
}
