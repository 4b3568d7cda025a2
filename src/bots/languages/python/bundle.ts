// Python: the main file as it is, after what gives it its modules and its data. media/bundlers/modules.py finds those.
import { writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { isBundle } from '../../../storage/bundle-mark';
import { isFile, isInside, readText, statOf } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import type { Merged, Place, Project } from '../../bundle/bundler';
import { luggageOf, packData, refuseWholePaths, tellComputed } from '../../bundle/luggage';
import { findData, type ScriptData } from '../../bundle/script-data';
import { PYTHON_PACKAGES } from '../../site';
import { pathsNamed } from '../../source/named-files';
import { looksOwn } from '../../source/own-files';
import { filesBelow, foldersUp } from '../../source/project';
import { importerOf, unpackerOf } from './bundle-preludes';
import { packageRootOf } from './package-root';

type Wanted = Place & { name: string; isTried: boolean };

interface Found {
  /** By file. `preamble` counts the lines that must stay first: a docstring, and `from __future__`. */
  sources: Record<string, { text: string; preamble: number }>;
  /** A folder with no `__init__.py` has no file. `root` is where it was found, if not on the usual path. */
  modules: { name: string; file: string | null; folders: string[]; root: string | null }[];
  /** The imports of installed packages, and of what is nowhere that the bot is known to look. */
  libraries: Wanted[];
  lost: Wanted[];
  binaries: string[];
  /** The imports of whose names nothing is known, and whether strings or a run have shown any that they may be. */
  computed: Place[];
  hasHints: boolean;
  strings: string[];
  /** It may find a file by a path, or by listing a folder. */
  isByPath: boolean;
}

const TRY = 'If the bot can do without, import it in a try.';

async function ask(
  project: Project,
  helper: string,
  question: unknown,
): Promise<{ said: string; path: string }> {
  const { tool, scratch } = project.facts;
  const path = join(scratch, 'question.json');
  await writeFile(path, JSON.stringify(question));
  const words = [...tool, '-B', shippedPath('media', 'bundlers', helper), path];
  return { said: await project.run(words, { env: { PYTHONPATH: '' } }), path };
}

async function findModules(
  project: Project,
  name: string,
  roots: string[],
  data: ScriptData,
): Promise<Found> {
  const { file, cwd, manifest } = project.facts;
  const isOwn = (path: string): boolean => looksOwn(file, path);
  const loaded = [...Object.keys(manifest.code), ...data.files].filter(
    (path) => path.endsWith('.py') && isFile(path) && isOwn(path),
  );
  const above = foldersUp(dirname(file), 2);
  const named = pathsNamed(data.strings, [cwd, ...above, ...loaded.map((path) => dirname(path))]).folders;
  const likely = new Set(
    [...manifest.searched, ...named].filter((folder) => isOwn(folder) && !roots.includes(folder)),
  );
  // Beyond a repository, what lies above the bot may be anyone's.
  const top = above.find((folder) => statOf(join(folder, '.git'))) ?? dirname(file);
  const others = [...above, ...filesBelow(top, ['.py']).map((path) => dirname(path))];
  const question = {
    ...{ file, package: name, roots, loaded },
    named: [...likely],
    others: [...new Set(others)].filter((folder) => !likely.has(folder) && !roots.includes(folder)),
  };
  return JSON.parse((await ask(project, 'modules.py', question)).said) as Found;
}

/** Returns the packages that the site lacks. */
function tellLacking(project: Project, { libraries, lost, binaries, computed, hasHints }: Found): string[] {
  const lacking = [...libraries, ...lost].filter(({ name }) => !PYTHON_PACKAGES.includes(name));
  for (const { name, isTried, ...place } of lacking) {
    const isInstalled = libraries.some((one) => one.name === name);
    if (isTried && isInstalled) project.leaveOut(`The package ${name}`);
    else if (isInstalled) project.lacks(`the package ${name}`, place, TRY);
    else if (!isTried)
      project.stop(`${project.nameOf(place.file)} imports ${name}, which cannot be found. ${TRY}`, place);
  }
  for (const path of binaries)
    project.stop(`${project.nameOf(path)} cannot be brought in: it is not source code.`);
  for (const place of computed) tellComputed(project, place, hasHints);
  return lacking.map(({ name }) => name);
}

export async function bundlePython(project: Project): Promise<Merged> {
  const { file, cwd } = project.facts;
  const member = packageRootOf(file)?.module;
  const name = member?.replace(/\.?[^.]*$/, '') ?? '';
  const roots = [...new Set([...(member ? [] : [dirname(file)]), ...project.facts.roots])];
  const known = findData(project);
  const found = await findModules(project, name, roots, known);
  const modules = found.modules.filter((one) => one.file === null || !isBundle(one.file));
  const isImported = modules.some((one) => one.file === file);
  const others = Object.keys(found.sources).filter(
    (path) => (path !== file || isImported) && !isBundle(path),
  );
  for (const path of [file, ...others]) project.files.add(path);
  refuseWholePaths(project, found.strings, others);
  const data = packData(project, known);
  const lacking = tellLacking(project, found);

  const preludeOf = (textOf: (path: string) => string): string[] => {
    if (others.length + data.size === 0 && modules.length === 0) return [];
    if (data.size === 0 && !found.isByPath) {
      const texts = modules.map((one) => ({
        name: one.name,
        isPackage: one.folders.length > 0,
        text: one.file === null ? '' : textOf(one.file),
      }));
      return [importerOf(texts)];
    }
    // The bot cannot find by itself a folder that it names by its whole path, or an editable install.
    const pinned = pathsNamed(found.strings.filter(isAbsolute), []).folders;
    const tops = modules
      .filter((one) => !one.name.includes('.'))
      .map(({ root, folders, file: path }) => ({ root, home: dirname(folders[0] ?? path!) }));
    const last = tops
      .filter(({ root, home }) => (root === null ? !roots.includes(home) : pinned.includes(root)))
      .map(({ home }) => home);
    const first = roots.filter((root) => [file, ...others].some((path) => isInside(root, path)));
    const contents = new Map([...others.map((path) => [path, textOf(path)] as const), ...data]);
    const luggage = luggageOf(project, contents, known, [...first, ...tops.map(({ home }) => home)]);
    return [unpackerOf(luggage, { main: file, cwd, first, last: [...new Set(last)] })];
  };
  const { text, preamble } = found.sources[file]!;
  const lines = text.split('\n');
  const textWith = (textOf: (path: string) => string): string =>
    [
      ...lines.slice(0, preamble),
      ...preludeOf(textOf).map((prelude) => `${prelude}\n`),
      ...(name ? [`__package__ = ${JSON.stringify(name)}`, '__import__(__package__)', ''] : []),
      ...lines.slice(preamble),
    ].join('\n');
  const shrunk = async (texts: string[]): Promise<string[]> =>
    JSON.parse(readText((await ask(project, 'shrink.py', texts)).path, MAX_INPUT_BYTES)) as string[];
  return {
    text: textWith((path) => found.sources[path]!.text),
    async shrink() {
      const texts = await shrunk([...others, file].map((path) => found.sources[path]!.text));
      return (await shrunk([textWith((path) => texts[others.indexOf(path)]!)]))[0]!;
    },
    beside: Object.fromEntries(
      lacking.map((one) => [`${one}.py`, `raise ModuleNotFoundError("No module named '${one}'")\n`]),
    ),
  };
}
