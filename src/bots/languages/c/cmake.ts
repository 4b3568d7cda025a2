// A C or C++ bot that is a target of a CMake project. CMake's file API says which, and where its program is.
import { readdirSync } from 'node:fs';
import { copyFile, mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../../../core/result';
import { shorten } from '../../../core/text';
import { isBundle } from '../../../storage/bundle-mark';
import { filesIn, isFile, isInside, readText } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { hashOfFile } from '../../build/cache';
import { readDepfile } from '../../build/depfile';
import { BuildFailure, noProgram } from '../../build/failure';
import type { Job } from '../../build/job';
import { findProgram } from '../../build/tools';
import { type Built, isLog } from '../../build/tracked';
import { filesNamed, wordsIn } from '../../source/named-files';
import { isOwnFile } from '../../source/own-files';
import { filesBelow, foldersUp } from '../../source/project';
import { captures } from '../dialect';
import { BINARY } from '../language';
import { COMPILE_FLAGS, LINK_FLAGS } from './platform';
import { linkedFiles, sortReads } from './reads';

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

/** CMake does not say what `file(READ …)` or a custom command reads, nor which variables it looks at. */
function readByScripts(scripts: readonly string[]): { named: string[]; variables: string[] } {
  const texts = scripts.map((path) => readText(path, MAX_BYTES).replace(/#.*/g, ''));
  return {
    named: filesNamed(
      texts.flatMap(wordsIn),
      scripts.map((path) => dirname(path)),
    ),
    variables: ['CFLAGS', 'CXXFLAGS', 'LDFLAGS', ...texts.flatMap((text) => captures(text, /ENV\{(\w+)\}/g))],
  };
}

/** Undefined if the bot is in no such project. If CMake cannot be used, the bot may still build without it. */
export async function buildWithCMake(
  job: Job,
  lists: string[],
): Promise<Built | { why: string; refusal: UserError } | undefined> {
  const root = rootOf(lists);
  if (root === undefined) return undefined;
  if (!findProgram('cmake', root)) {
    const refusal = noProgram(
      'cmake',
      `${root} is a CMake project, but cmake could not be found. Get it from https://cmake.org.`,
    );
    return { why: 'cmake could not be found.', refusal };
  }
  const { tool, extraFlags, language } = job.compilation;
  const tree = join(job.out, 'cmake');
  const api = join(tree, '.cmake', 'api', 'v1');
  await mkdir(join(api, 'query'), { recursive: true });
  for (const kind of ['codemodel-v2', 'cmakeFiles-v1']) await writeFile(join(api, 'query', kind), '');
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
    `add_compile_options(-ftabstop=1 ${quoted(COMPILE_FLAGS.join(''))} ${flags})\nadd_link_options(-Wl,-t ${LINK_FLAGS.join(' ')} ${flags} ${quoted(unbuffered)})\n${passedOver.join('')}`,
  );

  const settings = {
    BUILD_TYPE: 'Release',
    PROJECT_INCLUDE: additions.replaceAll('\\', '/'),
    BUILD_RPATH_USE_ORIGIN: 'ON',
    // CMake 4 would refuse a project that asks for less.
    POLICY_VERSION_MINIMUM: '3.5',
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
  const said = await job.run(
    ['cmake', '--build', tree, '--target', target.name, '--parallel', String(availableParallelism())],
    { cwd: tree },
  );
  // It stays where it is, as it finds the project's shared libraries from there.
  const program = resolve(tree, target.artifacts![0]!.path);
  if (WINDOWS || !isInside(tree, program)) await copyFile(program, join(job.out, BINARY));
  else await symlink(relative(job.out, program), join(job.out, BINARY));

  const made = readdirSync(tree, { recursive: true, encoding: 'utf8' }).map((name) => join(tree, name));
  const read = made.filter((path) => /\.o(?:bj)?\.d$/.test(path)).flatMap((path) => readDepfile(path, tree));
  if (read.length === 0)
    throw new UserError('This cmake does not say which files it read. Get version 3.20 or later.');
  const scripts = replies<{ inputs: { path: string; isCMake?: true }[] }>('cmakeFiles-').flatMap(
    ({ inputs }) => inputs.filter(({ isCMake }) => !isCMake).map(({ path }) => resolve(root, path)),
  );
  const parts = partsOf(target, all, root, job.out)!;
  const searched = parts.flatMap(({ flags }) => flags.filter((flag) => flag.startsWith('-I')));
  const sorted = await sortReads(job, [...read, ...scripts, ...linkedFiles(said, tree)], searched);
  const generated = read.filter((path) => isInside(job.out, path) && isFile(path)).map(hashOfFile);
  const { named, variables } = readByScripts(scripts.filter((path) => sorted.inputs.includes(path)));
  // CMake refuses a project that lacks a source of any of its targets.
  const listed = all.flatMap(({ sources = [] }) => sources.map(({ path }) => resolve(root, path)));
  const support = listed.filter(
    (path) => isFile(path) && !isInside(job.out, path) && isOwnFile(job.file, path),
  );
  const isData = (path: string): boolean =>
    isOwnFile(job.file, path) && !support.includes(path) && !isLog(path) && path !== program;
  const inputs = [...sorted.inputs, ...named.filter(isData)];
  // A batch looks at every file of a build around every match.
  for (const folder of made.filter((path) => /[\\/](?:CMakeFiles|\.cmake|_deps[\\/].*-src)$/.test(path)))
    await rm(folder, { recursive: true, force: true });
  const watched = [...lists, ...inputs.map((path) => dirname(path))];
  return {
    ...sorted,
    inputs,
    watched,
    support,
    variables: [...sorted.variables, ...variables],
    generated,
    parts,
  };
}
