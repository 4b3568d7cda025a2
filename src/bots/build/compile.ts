import { dirname } from 'node:path';
import { filesIn, statOf } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import type { BuilderName } from '../languages';
import { runTool } from '../run/run-tool';
import { buildC } from '../languages/c/build';
import { buildDotnet } from '../languages/csharp/build';
import { buildGo } from '../languages/go/build';
import { buildJava, buildKotlin } from '../languages/java/build';
import { buildRust } from '../languages/rust/build';
import { buildByTemplate } from './template';
import { buildTypeScript } from '../languages/javascript/build';
import { BUILD_MS, type Compilation, Job } from './job';
import { type Build, type Built, trackedBuild } from './tracked';

const BUILDERS: Record<BuilderName, (job: Job) => Promise<Built>> = {
  c: buildC,
  rust: buildRust,
  go: buildGo,
  java: buildJava,
  kotlin: buildKotlin,
  dotnet: buildDotnet,
  typescript: ({ file, out }) => buildTypeScript(file, out),
};

function identityOf(path: string): unknown {
  const { size, mtimeMs } = statOf(path) ?? {};
  return [size, mtimeMs];
}

/** Changes when the compiler does. A version manager's shim stays the same, so the compiler is asked too. */
async function compilerIdentity({ tool, language, source }: Compilation): Promise<unknown> {
  const [program, ...args] = tool;
  if (program === undefined) return undefined;
  const command = {
    program,
    args: [...args, ...(language.version ?? [])],
    cwd: dirname(source.file),
    env: {},
  };
  return [tool, identityOf(program), language.version && (await runTool(command, BUILD_MS)).stdout];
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
  const { language, source, flags, extraFlags } = compilation;
  const ours = filesIn(shippedPath('media', 'launchers')).map((path) => statOf(path)?.size);
  const how = [ours, language.id, language.build, flags, extraFlags, source.file];
  return trackedBuild([await compilerIdentity(compilation), how], (out, work) => {
    onStart?.();
    const builder = language.build ? buildByTemplate : BUILDERS[language.builder!];
    return builder(new Job(compilation, out, work, signal));
  });
}
