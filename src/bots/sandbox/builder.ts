// The builder: it runs in a bot's sandbox and builds as ever. So what our own code reads and writes for a build, as for
// TypeScript and Java, is behind the same walls as the compiler.
import { text } from 'node:stream/consumers';
import { UserError } from '../../core/result';
import { BuildFailure, MissingTool } from '../build/failure';
import { BUILD_MS } from '../build/job';
import { prepareOrigin, type PreparedOrigin } from '../build/prepare';
import { builtFor } from '../build/rebuild';
import { findProgram } from '../build/tools';
import { scriptOf } from '../find/origin';
import { runTool } from '../run/run-tool';
import { MachineTrouble } from '../run/trouble';
import { type BuildAnswer, BUILDING_MARK, type BuildRequest, parseRequest } from './builder-protocol';

/** No match can leave a module compiled for the next, so it is done now. With a date given, Python goes by hashes. */
async function compileModules({ language, program, cwd, manifest }: PreparedOrigin['start']): Promise<void> {
  const modules = Object.keys(manifest.code).filter((path) => path !== manifest.main && path.endsWith('.py'));
  if (language !== 'python' || modules.length === 0) return;
  await runTool(
    { program, args: ['-I', '-m', 'py_compile', ...modules], cwd, env: { SOURCE_DATE_EPOCH: '0' } },
    BUILD_MS,
  );
}

async function build({ origin, tools, unset, purpose }: BuildRequest): Promise<BuildAnswer> {
  const notices: string[] = [];
  const options = {
    tools,
    unset,
    notify: (notice: string) => void notices.push(notice),
    onStart: () => void process.stderr.write(BUILDING_MARK),
  };
  const { start: usual, source } = await prepareOrigin(origin, options);
  const start = (purpose && (await builtFor({ ...usual, memoryMiB: 0 }, purpose, options))) ?? usual;
  await compileModules(start);
  const { sources, code, launch } = start.manifest;
  const { texts = {}, roots } = source ?? {};
  return {
    built: {
      ...start,
      args: [...start.args],
      tool: start.compilation?.tool,
      texts,
      roots: roots && [...roots],
      sources,
      code,
      launch: { ...launch, flags: launch.flags && [...launch.flags] },
      notices,
    },
  };
}

/** A compiler that cannot even give its version lacks some part of itself here, which is not the bot's fault. */
async function checkCompiler({ origin }: BuildRequest): Promise<void> {
  const language = scriptOf(origin)?.language;
  const word = language?.version && !language.folders ? language.tools[0]![0]! : undefined;
  const program = word && findProgram(word, '/');
  if (program && !(await runTool({ program, args: language!.version!, cwd: '/', env: {} }, BUILD_MS)).ok)
    throw new MissingTool([word], `${language!.title} bots need ${word}, which does not run.`);
}

async function answerTo(request: BuildRequest): Promise<BuildAnswer> {
  try {
    return await build(request).catch(async (error: unknown) => {
      if (!(error instanceof BuildFailure)) throw error;
      await checkCompiler(request);
      return { errors: [...error.errors] };
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const missing = error instanceof MissingTool ? [...error.words] : undefined;
    return { refusal: error.message, isTrouble: error instanceof MachineTrouble, missing };
  }
}

/** The request is all of standard input, and the answer all of standard output. */
export async function serveBuild(): Promise<void> {
  const answer = await answerTo(parseRequest(await text(process.stdin)));
  process.stdout.write(JSON.stringify(answer), () => process.exit());
}
