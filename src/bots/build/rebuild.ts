// What a compiled bot needs to be looked into: another build of it, and a library of ours inside it.
import { dirname, join } from 'node:path';
import { UserError } from '../../core/result';
import { printableLines } from '../../core/text';
import { shippedPath } from '../../storage/places';
import type { Purpose } from '../languages/language';
import { runTool } from '../run/run-tool';
import { confinedFor } from '../sandbox/confine';
import { reading, widened } from '../sandbox/walls';
import { cachedBuild, hashOfFile } from './cache';
import { compile, type CompileOptions } from './compile';
import { BUILD_MS } from './job';
import type { ReadyProgram } from './prepare';
import { findProgram } from './tools';

/** The same bot, started from its build for this purpose. Undefined if it has none. */
export async function builtFor(
  start: ReadyProgram,
  purpose: Purpose,
  options: CompileOptions,
): Promise<ReadyProgram | undefined> {
  const { compilation, builds } = start;
  const flags = compilation?.language.purposes?.[purpose];
  if (!compilation || !flags) return undefined;
  if (start.confinement) return confinedFor(start, purpose, options);
  const { folder } = await compile(
    { ...compilation, purpose, extraFlags: [...compilation.extraFlags, ...flags] },
    options,
  );
  const moved = (word: string): string => word.replace(builds.at(-1)!, () => folder);
  return {
    ...start,
    program: moved(start.program),
    args: start.args.map(moved),
    builds: [...builds, folder],
  };
}

/** The same bot, with one of media/launchers/native loaded into it. */
export async function withPreloaded(
  name: string,
  start: ReadyProgram,
  signal?: AbortSignal,
): Promise<ReadyProgram> {
  const library = await libraryOf(name, start.cwd, signal);
  return widened(
    { ...start, env: { ...start.env, ...(await preloading(name, start, signal)) } },
    reading(library),
  );
}

/** The variable that has the system load one of media/launchers/native into a program. */
export async function preloading(
  name: string,
  { cwd, env }: ReadyProgram,
  signal?: AbortSignal,
): Promise<Record<string, string>> {
  const library = await libraryOf(name, cwd, signal);
  if (process.platform === 'darwin') return { DYLD_INSERT_LIBRARIES: library };
  // A path in LD_PRELOAD can have no space.
  const [others, folder] = [env.LD_LIBRARY_PATH ?? process.env.LD_LIBRARY_PATH, dirname(library)];
  return { LD_PRELOAD: name, LD_LIBRARY_PATH: others ? `${others}:${folder}` : folder };
}

async function libraryOf(name: string, cwd: string, signal?: AbortSignal): Promise<string> {
  const source = shippedPath('media', 'launchers', 'native', `${name}.c`);
  const program = ['cc', 'gcc', 'clang'].map((word) => findProgram(word, cwd)).find(Boolean);
  if (!program) throw new UserError('This takes a C compiler, such as gcc, and there is none.');
  const folder = await cachedBuild(['preload', hashOfFile(source), process.arch, program], async (out) => {
    const args = [
      '-O1',
      '-shared',
      '-fPIC',
      source,
      '-o',
      name,
      ...(process.platform === 'linux' ? ['-ldl', '-lrt'] : []),
    ];
    const { ok, stderr } = await runTool({ program, args, cwd: out, env: {} }, BUILD_MS, signal);
    if (!ok) throw new UserError(printableLines(`${program} cannot build ${source}: ${stderr.trim()}`));
  });
  return join(folder, name);
}
