// From a file or a command to the words that start it.
import { delimiter, dirname, extname, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { isFile, isFolder, readBytes } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { needsBundler } from '../languages/javascript/dialect';
import { type CommandOrigin, type FileOrigin, sourceOf } from '../find/bot';
import { anchored } from '../find/config';
import { expand, interprets, type Language, languageCalled, LANGUAGES } from '../languages';
import { packageRootOf } from '../languages/python/package-root';
import {
  isOwnFile,
  MAX_SOURCE_BYTES,
  readSources,
  realPath,
  type Source,
  withTexts,
} from '../source/source-file';
import { codeOfCommand } from './command-code';
import { compile, type CompileOptions } from './compile';
import type { Compilation } from './job';
import { cleanShell } from '../languages/bash/toolchain';
import { findProgram, findTool, probeTool, type ToolChoices } from './tools';
import type { Build } from './tracked';
import { looksLikeProgram } from '../find/program-file';
import { startOnce } from './first-start';
import { plainPath } from './plain-path';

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
  /** How to build it so that it says where it crashes, and its own arguments. */
  debugBuild?: { compilation: Compilation; args: string[] };
}

type Options = CompileOptions & { tools: ToolChoices };

/** Of a build's inputs, what is neither data nor a manifest, beyond the language's own extensions. */
const INCLUDED = /^\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|ipp|tpp|[cm]?[jt]s)$/;

const isOnJvm = ({ dialect }: Language): boolean => dialect === 'java' || dialect === 'kotlin';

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
  throw new UserError(printable(`Cannot start the bot ${word}: ${cause}`.trimEnd()));
}

/** JavaScript that only a bundler could run is built as TypeScript is. */
function languageToRun({ language }: FileOrigin, source: Source): Language {
  const { builder, run } = languageCalled('typescript')!;
  const isUsual = language.id === 'javascript' && language.run === languageCalled('javascript')!.run;
  return isUsual && readSources(source).some(needsBundler) ? { ...language, builder, run } : language;
}

async function startOfFile(
  origin: FileOrigin,
  options: Options,
  extraFlags: readonly string[] = [],
): Promise<Start> {
  const { file, args } = origin;
  readBytes(file, MAX_SOURCE_BYTES);
  const member = origin.language.id === 'python' ? packageRootOf(file) : undefined;
  const found = { ...sourceOf(origin)!, ...(member && { roots: [member.root] }) };
  const language = anchored(languageToRun(origin, found), [dirname(file), origin.cwd]);
  const { flags, debugFlags } = language;
  const tool = await findTool(language, origin.cwd, options.tools, origin.original ?? file);
  const compilation = {
    language,
    source: found,
    tool,
    flags,
    extraFlags: [...(language.siteFlags ?? []), ...extraFlags],
  };
  const build = (language.builder ?? language.build) && (await compile(compilation, options));
  const clean = language.dialect === 'shell' ? await cleanShell(file) : undefined;
  const isSource = (path: string): boolean =>
    language.extensions.includes(extname(path)) || INCLUDED.test(extname(path));
  const source = withTexts(found, build && Object.keys(build.inputs).filter(isSource));
  // A file with relative imports runs only as a module.
  const asModule = language.run.at(-1) === '{file}' ? member?.module : undefined;
  const [word = '', ...rest] = expand(language.run, {
    tool,
    flags,
    file: asModule ? ['-m', asModule] : [file],
    launchers: [shippedPath('media', 'launchers')],
    launcher: clean?.args ?? launcherOf(language),
    ...(build && {
      out: [isOnJvm(language) ? await plainPath(build.folder) : build.folder],
      ...build.values,
    }),
  });
  const program = requireProgram(word, origin, tool[0]);
  if (process.platform !== 'linux' && build && dirname(program) === build.folder) await startOnce(program);
  const cwd = asModule && origin.cwd === dirname(file) ? member!.root : origin.cwd;
  const path =
    member && [member.root, origin.env.PYTHONPATH ?? process.env.PYTHONPATH].filter(Boolean).join(delimiter);
  const isInterpreted = !build || (language.builder !== 'typescript' && language.run.includes('{file}'));
  // A `run` from showdown.json may name a script of its own.
  const named = language.run
    .map((one) => resolve(cwd, one))
    .filter((one) => isFile(one) && isOwnFile(file, one) && looksLikeProgram(one));
  return {
    words: [program, ...rest, ...args],
    cwd,
    env: { ...origin.env, ...(path && { PYTHONPATH: path }) },
    language,
    source,
    build,
    builds: clean?.builds ?? [],
    code: [...(isInterpreted ? Object.keys(source.texts!) : []), ...named],
    debugBuild: debugFlags && {
      compilation: { ...compilation, extraFlags: [...compilation.extraFlags, ...debugFlags] },
      args,
    },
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
    return startOfFile({ kind: 'file', ...means, args: means.run.args, cwd, env }, options, means.run.flags);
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
  const clean = language.dialect === 'shell' && /bash/.test(word) ? await cleanShell(file) : undefined;
  const launcher = clean?.args ?? launcherOf(language);
  // `py` takes the version to run as an option, which the real program would not.
  const real =
    language.probe && !/^py(\.exe)?$/.test(word) && (await probeTool(program, language.probe, cwd));
  return {
    ...start,
    words: [real || program, ...args.slice(0, index - 1), ...launcher, ...args.slice(index - 1)],
    language,
    builds: clean?.builds ?? [],
  };
}

export function startOf(origin: FileOrigin | CommandOrigin, options: Options): Promise<Start> {
  return origin.kind === 'file' ? startOfFile(origin, options) : startOfCommand(origin, options);
}
