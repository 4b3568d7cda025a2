// C and C++: the sources one after another, with each header where the preprocessor would put it.
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isFile, readText } from '../../../storage/files';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import { expand, languageCalled } from '..';
import { isInside, isOwnFile, realPath } from '../../source/source-file';
import { type Edit, edited, type Merged, type Project } from '../../bundle/bundler';
import { readVisits, type Visit } from './bundle-includes';
import { clashIn } from './bundle-clashes';
import { C_LIBRARIES } from '../../site';

const NOT_CODE =
  /\/\/(?:\\\n|.)*|\/\*[^]*?\*\/|\b(?:u8|[uUL])?R"([^(\s]*)\([^]*?\)\1"|"(?:[^"\\\n]|\\[^])*"|(?<![\da-fA-F])'(?:[^'\\\n]|\\.)*'/g;
const DIRECTIVE = /(?<=^[ \t]*)#[ \t]*(?:pragma[ \t]+once\b|include(?:_next)?\b(?:\\\n|.)*?(?=[ \t]*$))/gm;
const VALUED = /^(-I|-iquote|-isystem|-idirafter|-include|-D|-U|-l|-[fm](?=.)|-std=)(.*)/s;
/** The system's own headers are in no folder, or in one of these. */
const STANDARD = /^(?:[^/]*$|(?:bits|sys|ext|tr\d|experimental|debug|parallel|linux|asm|arpa|net|netinet)\/)/;

/** With its comments blanked, and the insides of its strings. */
function skeletonOf(text: string): string {
  return text.replace(NOT_CODE, (token) => token.replace(/[^\n]/g, token.startsWith('/') ? ' ' : '"'));
}

/** The flags that bear on what the program does, each as its sign and its value. */
function pairsOf(flags: readonly string[]): [string, string][] {
  return flags.flatMap((flag, index): [string, string][] => {
    const [, sign, value] = VALUED.exec(flag) ?? [];
    return sign === undefined ? [] : [[sign, value || (flags[index + 1] ?? '')]];
  });
}

class Inliner {
  /** By path. */
  readonly codes = new Map<string, string>();
  /** What each header came to in the sources so far, and in this one. */
  private readonly earlier = new Set<string>();
  private readonly current = new Set<string>();
  private readonly unreached: { from: string; name: string; path: string }[] = [];

  constructor(
    private readonly project: Project,
    private readonly folders: readonly string[],
    private readonly isOwn: (path: string) => boolean,
  ) {}

  unit(visit: Visit): string {
    const text = this.textOf(visit);
    for (const one of this.current) this.earlier.add(one);
    this.current.clear();
    return text;
  }

  tellUnreached(): void {
    const { project } = this;
    for (const { from, name, path } of this.unreached)
      if (!project.files.has(path))
        project.warn(`${name} is left out: ${project.nameOf(from)} includes it under an #if that is false.`);
  }

  private find(name: string, from: string, isQuoted: boolean): string | undefined {
    return [...(isQuoted ? [dirname(from)] : []), ...this.folders]
      .map((folder) => resolve(folder, name))
      .find(isFile);
  }

  private keyOf({ file, output }: Visit): string {
    return JSON.stringify([realPath(file), output]);
  }

  /** A header with no guard serves each source once. */
  private isRepeat(visit: Visit): boolean {
    const key = this.keyOf(visit);
    return (
      /\.h\w*$/.test(visit.file) &&
      this.earlier.has(key) &&
      !this.current.has(key) &&
      [...visit.includes.values()].every(
        ({ visit: inner }) => !inner?.output.length || !this.isOwn(inner.file) || this.isRepeat(inner),
      )
    );
  }

  private textOf(visit: Visit): string {
    const { project } = this;
    const text = project.read(visit.file);
    const code = skeletonOf(text);
    this.codes.set(visit.file, code);
    this.current.add(this.keyOf(visit));
    const edits = [...code.matchAll(DIRECTIVE)].flatMap(({ 0: directive, index: start }): Edit[] => {
      const end = start + directive.length;
      if (/^#\s*pragma/.test(directive)) return [{ start, end, text: '' }];
      const before = code.slice(0, start);
      const reached = visit.includes.get(before.split('\n').length);
      const [, sign, written = ''] = /(["<])([^">]*)/.exec(text.slice(start, end)) ?? [];
      const { name, isQuoted, visit: inner } = reached ?? { name: written, isQuoted: sign === '"' };
      const path = inner?.file ?? this.find(name, visit.file, isQuoted);
      if (!reached) {
        if (path !== undefined) this.unreached.push({ from: visit.file, name, path });
        return [];
      }
      if (path === undefined || !this.isOwn(path)) {
        if (!STANDARD.test(name) || this.find(name, visit.file, false))
          project.leaveOut(`The header ${name}`);
        return [];
      }
      if (!inner?.output.length) return [{ start, end, text: '' }];
      if (before.split('{').length === before.split('}').length && this.isRepeat(inner)) {
        this.current.add(this.keyOf(inner));
        return [{ start, end, text: '' }];
      }
      return [{ start, end, text: `${this.textOf(inner).trimEnd()}\n` }];
    });
    return edited(text, edits);
  }
}

/** A source's own macros would otherwise reach into those after it. */
function undefinitions({ output }: Visit): string[] {
  const names = output.flatMap((line) => /^#define ([a-zA-Z]\w*)/.exec(line)?.[1] ?? []);
  return [...new Set(names)].map((name) => `#undef ${name}\n`);
}

export async function bundleC(project: Project): Promise<Merged> {
  const { file, language, tool, scratch } = project.facts;
  const build = project.facts.build!;
  const cwd = dirname(file);
  const parts = build.parts!.toSorted((a, b) => Number(b.file === file) - Number(a.file === file));
  const pairs = parts.flatMap(({ flags }) => pairsOf(expand(flags, { out: [build.folder] })));
  const valuesOf = (sign: RegExp): string[] => [
    ...new Set(pairs.filter((pair) => sign.test(pair[0])).map(([, value]) => value)),
  ];
  // A flag such as -DLOCAL is there to tell this machine from the site, so it must not come along.
  for (const [sign, value] of pairs) {
    if (/^-[DUfm]$/.test(sign))
      project.warn(`The flag ${sign}${value} is left out: CodinGame builds with flags of its own.`);
    if (sign === '-l' && !C_LIBRARIES.includes(value)) project.leaveOut(`The library ${value}`);
  }
  const searched = pairs.filter(([sign]) => /^-(?:I|iquote|isystem|idirafter)$/.test(sign));
  const words = [
    ...tool,
    ...languageCalled(language.id)!.flags.filter((flag) => /^-(?:std|pthread)/.test(flag)),
  ];
  words.push(...[...new Set(searched.map((pair) => pair.join('\0')))].flatMap((pair) => pair.split('\0')));

  const units = parts.map((part) => expand([part.file], { out: [build.folder] })[0]!);
  const forced = valuesOf(/^-include$/);
  const [whole, preprocessed] = [join(scratch, `whole${language.extensions[0]!}`), join(scratch, 'whole.i')];
  const listed = [
    ...forced.map((name) => (isFile(resolve(cwd, name)) ? resolve(cwd, name) : name)),
    ...units,
  ];
  const preprocess = async (after: readonly string[][]): Promise<Visit[]> => {
    await writeFile(
      whole,
      listed.map((path, at) => `#include "${path}"\n${after[at]?.join('') ?? ''}`).join(''),
    );
    await project.run([...words, '-E', '-dI', '-dD', '-w', whole, '-o', preprocessed]);
    const { includes } = readVisits(readText(preprocessed, MAX_INPUT_BYTES), cwd);
    return [...includes.values()].map(({ visit }) => visit ?? { file: '', includes: new Map(), output: [] });
  };
  const endingsOf = (visits: Visit[]): string[][] =>
    visits.map((visit, at) => (at < forced.length || at === visits.length - 1 ? [] : undefinitions(visit)));
  // Without those macros, a later source may take another branch.
  let [visits, endings] = [await preprocess([]), [] as string[][]];
  for (let round = 0; round < units.length && endingsOf(visits).join() !== endings.join(); round++) {
    endings = endingsOf(visits);
    if (endings.flat().length > 0) visits = await preprocess(endings);
  }

  const inputs = new Set(Object.keys(build.inputs).map(realPath));
  const folders = searched.map(([, folder]) => resolve(cwd, folder));
  const isOwn = (path: string): boolean =>
    inputs.has(realPath(path)) || isInside(build.folder, path) || isOwnFile(file, path);
  const inliner = new Inliner(project, folders, isOwn);
  const texts = visits.map((visit, at) => {
    if (visit.file === '') return '';
    if (!isOwn(visit.file)) return `#include <${listed[at]!}>\n`;
    const title = units.length > 1 ? `// ${basename(visit.file)}\n` : '';
    return `${title}${inliner.unit(visit).trimEnd()}\n${endings[at]?.join('') ?? ''}`;
  });
  inliner.tellUnreached();
  for (const path of inputs)
    if (/\.(?:a|o|so|dylib)$/.test(path))
      project.warn(`${project.nameOf(path)} is left out: it is not source code.`);
  const asBuilt = [
    ...words,
    ...pairs.flatMap(([sign, value]) =>
      sign === '-include' ? [sign, value] : /^-(?:[DUfm]|std=)$/.test(sign) ? sign + value : [],
    ),
  ];
  return { text: texts.join('\n'), failure: await clashIn(project, units, asBuilt, inliner.codes) };
}
