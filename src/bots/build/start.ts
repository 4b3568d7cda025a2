// From a file or a command to the words that start it.
import { delimiter, dirname, extname, resolve } from 'node:path';
import { isFile, isFolder, readBytes, realPath } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { anchored } from '../find/config';
import { type CommandOrigin, type FileOrigin, sourceOf } from '../find/origin';
import { looksLikeProgram } from '../find/program-file';
import { expand, interprets, LANGUAGES } from '../languages';
import type { Language } from '../languages/language';
import { toolchainOf } from '../languages/toolchains';
import { isOwnFile } from '../source/own-files';
import { MAX_SOURCE_BYTES, type Source, withTexts } from '../source/source-file';
import { codeOfCommand } from './command-code';
import { compile, type CompileOptions } from './compile';
import { noProgram } from './failure';
import { findTool } from './find-tool';
import { startOnce } from './first-start';
import type { Compilation } from './job';
import { plainPath } from './plain-path';
import { findProgram, probeTool, type ToolChoices } from './tools';
import type { Build } from './tracked';

export interface Start {
  words: string[];
  cwd: string;
  env: Record<string, string>;
  /** Set when its launcher and tracing can be counted on. */
  language?: Language;
  /** With its texts. */
  source?: Source;
  build?: Build;
  /** Any other folders of the cache that it needs. */
  builds: string[];
  /** The user's files that it runs from. */
  code: string[];
  /** How it was compiled, if it can be built for other purposes too. */
  compilation?: Compilation;
}

type Options = CompileOptions & { tools: ToolChoices };

/** Of a build's inputs, what is neither data nor a manifest, beyond the language's own extensions. */
const INCLUDED = /^\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|ipp|tpp|[cm]?[jt]s)$/;

export function launcherOf({ launcher = [] }: Language): string[] {
  return expand(launcher, { launchers: [shippedPath('media', 'launchers')] });
}

function requireProgram(word: string, { cwd, env }: FileOrigin | CommandOrigin, tool?: string): string {
  // The runtime that came with a compiler is the one that can run its output.
  const paths = [tool && dirname(realPath(tool)), env.PATH ?? process.env.PATH]
    .filter(Boolean)
    .join(delimiter);
  const program = findProgram(word, cwd, paths) ?? findProgram(resolve(cwd, word), cwd);
  if (program) return program;
  const path = resolve(cwd, word);
  const install = LANGUAGES.find((language) => interprets(language, word))?.install ?? '';
  let cause = `there is no such file, and no such program on the PATH. ${install}`;
  if (isFolder(path)) cause = 'it is a folder.';
  if (isFile(path)) cause = 'it is not executable, nor source in a language that Showdown knows.';
  throw noProgram(word, `Cannot start the bot ${word}: ${cause}`.trimEnd());
}

async function startOfFile(
  origin: FileOrigin,
  options: Options,
  extraFlags: readonly string[] = [],
): Promise<Start> {
  const { file, args } = origin;
  readBytes(file, MAX_SOURCE_BYTES);
  const toolchain = toolchainOf(origin.language);
  const arranged = toolchain.arrange?.(origin, sourceOf(origin)!) ?? {};
  const { cwd = origin.cwd, roots } = arranged;
  const found = { ...sourceOf(origin)!, ...(roots && { roots }) };
  const language = anchored(arranged.language ?? origin.language, [dirname(file), origin.cwd]);
  const { flags } = language;
  const tool = await findTool(language, origin.cwd, options.tools, origin.original ?? file, origin.variables);
  const compilation = {
    variables: origin.variables,
    language,
    source: found,
    tool,
    flags,
    extraFlags: [...(language.siteFlags ?? []), ...extraFlags],
  };
  const build = language.isBuilt || language.build ? await compile(compilation, options) : undefined;
  const own = await toolchain.launcherFor?.(file, tool[0] ?? '');
  const isSource = (path: string): boolean =>
    language.extensions.includes(extname(path)) || INCLUDED.test(extname(path));
  const source = withTexts(found, build && Object.keys(build.inputs).filter(isSource));
  const [word = '', ...rest] = expand(language.run, {
    tool,
    flags,
    file: arranged.words ?? [file],
    launchers: [shippedPath('media', 'launchers')],
    launcher: own?.args ?? launcherOf(language),
    ...(build && {
      out: [language.needsAscii?.includes('runtime') ? await plainPath(build.folder) : build.folder],
      ...build.values,
    }),
  });
  const program = requireProgram(word, origin, tool[0]);
  if (process.platform !== 'linux' && build && dirname(program) === build.folder) await startOnce(program);
  const isInterpreted =
    !build || (language.run.includes('{file}') && !language.run.includes('{out}/modules.json'));
  // A `run` from showdown.json may name a script of its own.
  const named = language.run
    .map((one) => resolve(cwd, one))
    .filter((one) => isFile(one) && isOwnFile(file, one) && looksLikeProgram(one));
  return {
    words: [program, ...rest, ...args],
    cwd,
    env: { ...origin.env, ...arranged.env },
    language,
    source,
    build,
    builds: own?.builds ?? [],
    code: [...(isInterpreted ? Object.keys(source.texts!) : []), ...named],
    compilation: language.purposes && compilation,
  };
}

/** The script of a command that runs it with its usual interpreter, which we can then treat as our own. */
function interpretedScript({ words, script }: CommandOrigin): CommandOrigin['script'] {
  const plain =
    script &&
    words.slice(1, script.index).every((word) => /^-(?!-?(m|c|e|r|require|import|\w?[IES]\w?)$)/.test(word));
  return plain && interprets(script.language, words[0]!) ? script : undefined;
}

async function startOfCommand(origin: CommandOrigin, options: Options): Promise<Start> {
  const { cwd, env, means } = origin;
  // What `cargo run` and its like would build on the bot's clock is built now.
  if (means?.run)
    return startOfFile({ ...origin, kind: 'file', ...means, args: means.run.args }, options, means.run.flags);
  const [word = '', ...args] = origin.words;
  const program = requireProgram(word, origin);
  const found = sourceOf(origin);
  const source = found && withTexts(found);
  const script = interpretedScript(origin) ?? (means?.isModule ? { ...means, index: 1 } : undefined);
  const code = origin.build && means ? [] : Object.keys(source?.texts ?? {});
  const start = { cwd, env, source, builds: [], code };
  if (!script)
    return {
      ...start,
      words: [program, ...args],
      code: [...code, ...codeOfCommand(origin.words, program, cwd)],
    };
  const { language, index, file } = script;
  const own = await toolchainOf(language).launcherFor?.(file, word);
  const launcher = own?.args ?? launcherOf(language);
  // `py` takes the version to run as an option, which the real program would not.
  const real =
    language.probe &&
    !/^py(\.exe)?$/.test(word) &&
    (await probeTool(program, language.probe, cwd, origin.variables));
  return {
    ...start,
    words: [real || program, ...args.slice(0, index - 1), ...launcher, ...args.slice(index - 1)],
    language,
    builds: own?.builds ?? [],
  };
}

export function startOf(origin: FileOrigin | CommandOrigin, options: Options): Promise<Start> {
  return origin.kind === 'file' ? startOfFile(origin, options) : startOfCommand(origin, options);
}
