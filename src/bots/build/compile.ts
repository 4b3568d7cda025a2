import { dirname } from 'node:path';
import { filesIn, statOf } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import type { Language } from '../languages/language';
import { toolchainOf } from '../languages/toolchains';
import { runTool } from '../run/run-tool';
import { filesNamed, valuesIn } from '../source/named-files';
import { isOwnFile } from '../source/own-files';
import { BUILD_MS, type Compilation, Job } from './job';
import { buildByTemplate } from './template';
import { type Build, type Built, trackedBuild } from './tracked';

function identityOf(path: string): unknown {
  const { size, mtimeMs } = statOf(path) ?? {};
  return [size, mtimeMs];
}

/** Changes when the compiler does. A version manager's shim stays the same, so the compiler is asked too. */
async function compilerIdentity({ tool, language, source, variables = {} }: Compilation): Promise<unknown> {
  const [program, ...args] = tool;
  if (program === undefined) return undefined;
  const command = {
    program,
    args: [...args, ...(language.version ?? [])],
    cwd: dirname(source.file),
    env: variables,
  };
  return [tool, identityOf(program), language.version && (await runTool(command, BUILD_MS)).stdout];
}

function toolVariablesOf({ toolVariables }: Language): unknown {
  return Object.entries(process.env)
    .filter(([name]) => toolVariables?.test(name))
    .sort();
}

export interface CompileOptions {
  signal?: AbortSignal;
  /** It is not in the cache, so this will take a while. */
  onStart?: () => void;
}

export async function compile(
  compilation: Compilation,
  { signal, onStart }: CompileOptions = {},
): Promise<Build> {
  const { language, source, flags, extraFlags, purpose, variables } = compilation;
  const ours = [[], ['native']]
    .flatMap((folder) => filesIn(shippedPath('media', 'launchers', ...folder)))
    .map((path) => statOf(path)?.size);
  const how = [
    ours,
    language.id,
    language.build,
    flags,
    extraFlags,
    purpose,
    source.file,
    toolVariablesOf(language),
  ];
  const build = async (out: string, work: string): Promise<Built> => {
    onStart?.();
    const job = new Job(compilation, out, work, signal);
    const built = await (language.build ? buildByTemplate(job) : toolchainOf(language).build!(job));
    // Such as a library, a linker's script, or a file of further flags.
    const named = filesNamed(valuesIn(flags), [dirname(source.file)]);
    return { ...built, inputs: [...built.inputs, ...named.filter((path) => isOwnFile(source.file, path))] };
  };
  return trackedBuild([await compilerIdentity(compilation), how], build, variables);
}
