// A C or C++ bot that is a target of a CMake project. CMake's file API says which, and where its program is.
import { readdirSync } from 'node:fs';
import { copyFile, mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../../../core/result';
import { printable, shorten } from '../../../core/text';
import { isBundle } from '../../../storage/bundle-mark';
import { filesIn, isFile, readText } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { BINARY } from '..';
import { filesBelow, foldersUp } from '../../source/project';
import { isInside, isOwnFile } from '../../source/source-file';
import { readDepfile } from '../../build/depfile';
import { BuildFailure } from '../../build/failure';
import type { Job } from '../../build/job';
import { findProgram } from '../../build/tools';
import type { Built } from '../../build/tracked';
import { COMPILE_FLAGS, LINK_FLAGS } from './platform';

const MAX_BYTES = 64 * 2 ** 20;
const WINDOWS = process.platform === 'win32';

interface Target {
  name: string;
  type: string;
  id: string;
  dependencies?: { id: string }[];
  sources?: { path: string; compileGroupIndex?: number }[];
  compileGroups?: {
    includes?: { path: string }[];
    defines?: { define: string }[];
    compileCommandFragments?: { fragment: string }[];
  }[];
  artifacts?: { path: string }[];
}
interface Toolchains {
  toolchains: { compiler: { implicit: { includeDirectories?: string[] } } }[];
}

/** Where a project's file could be, nearest first. */
export function cmakeListsOf(file: string): string[] {
  return foldersUp(dirname(file)).map((folder) => join(folder, 'CMakeLists.txt'));
}

/** The folder of the outermost project that takes in the nearest file. */
function rootOf(lists: readonly string[]): string | undefined {
  const [nearest, ...above] = lists.filter(isFile);
  const outer = above.filter((path) => /add_subdirectory/i.test(readText(path, MAX_BYTES)));
  return nearest && dirname(outer.at(-1) ?? nearest);
}

const quoted = (word: string): string => `[==[${word.replaceAll('\\', '/')}]==]`;

/** The sources of a program and of its libraries. */
function partsOf(program: Target, all: readonly Target[], root: string, out: string): Built['parts'] {
  const isLinked = ({ id, type }: Target): boolean =>
    type.endsWith('_LIBRARY') && (program.dependencies ?? []).some((one) => one.id === id);
  const lasting = (path: string): string => resolve(root, path).replace(out, '{out}');
  return [program, ...all.filter(isLinked)].flatMap(({ sources = [], compileGroups = [] }) =>
    sources.flatMap(({ path, compileGroupIndex = -1 }) => {
      const group = compileGroups[compileGroupIndex];
      if (!group || /cmake_pch\./.test(path)) return [];
      const words = (group.compileCommandFragments ?? []).flatMap(({ fragment }) => fragment.split(' '));
      const flags = [
        ...(group.includes ?? []).map((folder) => `-I${lasting(folder.path)}`),
        ...(group.defines ?? []).map(({ define }) => `-D${define}`),
        ...words.filter((word) => /^-(?:D(?!NDEBUG$)|f(?!PI[CE]|tabstop)|m|std=)./.test(word)),
      ];
      return { file: lasting(path), flags };
    }),
  );
}

/** Undefined if the bot is in no such project. If CMake cannot be used, the bot may still build without it. */
export async function buildWithCMake(
  job: Job,
  lists: string[],
): Promise<Built | { why: string; refusal: UserError } | undefined> {
  const root = rootOf(lists);
  if (root === undefined) return undefined;
  if (!findProgram('cmake', root)) {
    const refusal = new UserError(
      printable(`${root} is a CMake project, but cmake could not be found. Get it from https://cmake.org.`),
    );
    return { why: 'cmake could not be found.', refusal };
  }
  const { tool, extraFlags, language } = job.compilation;
  const tree = join(job.out, 'cmake');
  const api = join(tree, '.cmake', 'api', 'v1');
  await mkdir(join(api, 'query'), { recursive: true });
  for (const kind of ['codemodel-v2', 'cmakeFiles-v1', 'toolchains-v1'])
    await writeFile(join(api, 'query', kind), '');
  const [unbuffered, additions] = [join(job.out, 'unbuffered.o'), join(job.out, 'showdown.cmake')];
  await job.run([
    ...tool,
    '-c',
    '-fPIC',
    ...extraFlags.filter((flag) => flag.startsWith('-D')),
    shippedPath('media', 'launchers', 'unbuffered.c'),
    '-o',
    unbuffered,
  ]);
  const flags = extraFlags.map(quoted).join(' ');
  // A `file(GLOB …)` would take a bundle for one more source.
  const passedOver = filesBelow(root, language.extensions)
    .filter(isBundle)
    .map((path) => `set_source_files_properties(${quoted(path)} PROPERTIES HEADER_FILE_ONLY ON)\n`);
  await writeFile(
    additions,
    `add_compile_options(-ftabstop=1 ${quoted(COMPILE_FLAGS.join(''))} ${flags})\nadd_link_options(${LINK_FLAGS.join(' ')} ${flags} ${quoted(unbuffered)})\n${passedOver.join('')}`,
  );

  const settings = {
    BUILD_TYPE: 'Release',
    PROJECT_INCLUDE: additions.replaceAll('\\', '/'),
    BUILD_RPATH_USE_ORIGIN: 'ON',
    [language.id === 'c' ? 'C_COMPILER' : 'CXX_COMPILER']: tool.join(';'),
  };
  const configured = await job.attempt([
    ...['cmake', '-S', root, '-B', tree, '-G', WINDOWS ? 'MinGW Makefiles' : 'Unix Makefiles'],
    ...Object.entries(settings).map(([name, value]) => `-DCMAKE_${name}=${value}`),
  ]);
  if (!configured.ok) {
    const failure = job.failure(configured);
    if (!(failure instanceof BuildFailure)) throw failure;
    const [, path = 'CMakeLists.txt', line = '1', said = configured.stderr] =
      /CMake Error at (.+):(\d+).*\n([^]*?)(?:\n\n\n|$)/.exec(configured.stderr) ?? [];
    const message = shorten(said.replace(/\s+/g, ' ').trim(), 300);
    const location = { file: resolve(root, path), line: Number(line), column: 1 };
    return {
      why: `CMake failed: ${message}`,
      refusal: new BuildFailure(job.file, [{ message, location, exact: true }]),
    };
  }

  const replies = <Reply>(kind: string): Reply[] =>
    filesIn(join(api, 'reply'))
      .filter((path) => relative(join(api, 'reply'), path).startsWith(kind))
      .map((path) => JSON.parse(readText(path, MAX_BYTES)) as Reply);
  const all = replies<Target>('target-');
  const targets = all.filter(
    ({ type, sources = [] }) =>
      type === 'EXECUTABLE' && sources.some(({ path }) => resolve(root, path) === job.file),
  );
  if (targets.length > 1)
    throw job.refusal(
      `CMake builds it in ${targets.map(({ name }) => name).join(' and ')}. Give the one that is meant a "build" and a "command" in showdown.json.`,
    );
  const [target] = targets;
  if (!target) {
    await rm(tree, { recursive: true, force: true });
    return undefined;
  }
  await job.run(
    ['cmake', '--build', tree, '--target', target.name, '--parallel', String(availableParallelism())],
    { cwd: tree },
  );
  // It stays where it is, as it finds the project's shared libraries from there.
  const program = resolve(tree, target.artifacts![0]!.path);
  if (WINDOWS || !isInside(tree, program)) await copyFile(program, join(job.out, BINARY));
  else await symlink(relative(job.out, program), join(job.out, BINARY));

  const system = replies<Toolchains>('toolchains-').flatMap(({ toolchains }) =>
    toolchains.flatMap(({ compiler }) => compiler.implicit.includeDirectories ?? []),
  );
  const made = readdirSync(tree, { recursive: true, encoding: 'utf8' }).map((name) => join(tree, name));
  const read = made.filter((path) => /\.o(?:bj)?\.d$/.test(path)).flatMap((path) => readDepfile(path, tree));
  if (read.length === 0)
    throw new UserError('This cmake does not say which files it read. Get version 3.20 or later.');
  const scripts = replies<{ inputs: { path: string; isCMake?: true }[] }>('cmakeFiles-').flatMap(
    ({ inputs }) => inputs.filter(({ isCMake }) => !isCMake).map(({ path }) => resolve(root, path)),
  );
  const inputs = [...read, ...scripts].filter(
    (path) => isOwnFile(job.file, path) && ![job.out, ...system].some((folder) => isInside(folder, path)),
  );
  // A batch looks at every file of a build around every match.
  for (const folder of made.filter((path) => /[\\/](?:CMakeFiles|\.cmake|_deps[\\/].*-src)$/.test(path)))
    await rm(folder, { recursive: true, force: true });
  const parts = partsOf(target, all, root, job.out);
  return { inputs, watched: [...lists, ...inputs.map((path) => dirname(path))], parts };
}
