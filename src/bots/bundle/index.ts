// From a bot of many files to the text of one, and from that text to a bot that has nothing else.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { listOf, printable, shorten } from '../../core/text';
import { isBundle, markOf } from '../../storage/bundle-mark';
import { fileFailure } from '../../storage/failure';
import { cachedBuild } from '../build/cache';
import { BuildFailure } from '../build/failure';
import type { BuildOptions } from '../build/prepare';
import { checkOut } from '../past/revision';
import { startOf } from '../build/start';
import { findTool } from '../build/tools';
import { type Bot, type FileOrigin, scriptOf, sourceOf } from '../find/bot';
import { anchored } from '../find/config';
import { type Language, languageCalled } from '../languages';
import { type Bundler, type Merged, Project } from './bundler';
import { bundleC } from '../languages/c/bundle';
import { tellDataFiles } from './data-files';
import { bundleJava } from '../languages/java/bundle';
import { bundleJavaScript } from '../languages/javascript/bundle';
import { bundlePython } from '../languages/python/bundle';
import { bundleRust } from '../languages/rust/bundle';
import { makeScratch } from '../../storage/scratch';

const BUNDLERS: Record<string, Bundler | undefined> = {
  c: bundleC,
  cpp: bundleC,
  rust: bundleRust,
  python: bundlePython,
  java: bundleJava,
  javascript: bundleJavaScript,
  typescript: bundleJavaScript,
};

/** The variables by which a tool would find the user's files from any folder. */
const NO_PATHS = { PYTHONPATH: '', NODE_PATH: '' };

export interface Bundle extends Merged {
  files: string[];
  warnings: string[];
  /** The bundle, in a folder of its own. */
  alone: FileOrigin;
}

function refusal({ label }: Bot, why: string): UserError {
  return new UserError(printable(`Cannot make one file of ${label}: ${why}`));
}

/** The language of the bot's bundle. Whatever can have none is refused here, before any work. */
export function bundleLanguageOf(bot: Bot): Language {
  const { origin } = bot;
  const script = scriptOf(origin);
  if (origin.kind === 'builtin') throw refusal(bot, 'it is a built-in bot.');
  if (!script) throw refusal(bot, 'it is a command. Name its source, or give it a "file" in showdown.json.');
  const { id, title } = script.language;
  if (!BUNDLERS[id]) {
    const titles = Object.keys(BUNDLERS).map((one) => languageCalled(one)!.title);
    throw refusal(bot, `it is in ${title}, and only ${listOf(titles, 'and')} can be bundled.`);
  }
  if (isBundle(script.file))
    throw refusal(bot, 'it is a bundle already. Name the project that it was made from.');
  return languageCalled(id === 'typescript' ? 'javascript' : id)!;
}

/** The bot as our own builder would take it, which is what says which files it has. */
async function asFile({ origin }: Bot, signal?: AbortSignal): Promise<FileOrigin> {
  if (origin.kind === 'builtin') throw new Error('A built-in bot has no file.');
  const { file, language } = scriptOf(origin)!;
  const { run } = languageCalled(language.id)!;
  const after =
    origin.kind === 'file' ? origin.args : origin.script && origin.words.slice(origin.script.index + 1);
  const own: FileOrigin = {
    ...origin,
    kind: 'file',
    file,
    language: { ...language, build: undefined, run },
    args: after ?? (origin.kind === 'command' ? (origin.means!.run?.args ?? []) : []),
  };
  return own.revision === undefined ? own : checkOut(own, signal);
}

/** `marker` is the comment that names its game, and `loaded` what it was seen to load as it started. */
export async function makeBundle(
  bot: Bot,
  { marker, loaded }: { marker?: string; loaded: string[] },
  options: BuildOptions,
): Promise<Bundle> {
  const { signal } = options;
  const origin = await asFile(bot, signal);
  const { file, args, env } = origin;
  // `cargo run` may choose features.
  const runner = bot.origin.kind === 'command' && bot.origin.means?.run ? bot.origin : undefined;
  const start = await startOf(runner ?? origin, options).catch((error: unknown) => {
    if (!(error instanceof BuildFailure)) throw error;
    const cause = shorten(error.errors[0]!.message, 300);
    throw refusal(bot, `which files it has is not known, as only its own command builds it: ${cause}`);
  });
  const language = anchored(start.language!, [origin.cwd]);
  const tool = await findTool(language, origin.cwd, options.tools, origin.original ?? file);
  const paths = (start.env.PYTHONPATH ?? process.env.PYTHONPATH ?? '').split(delimiter).filter(Boolean);
  const roots = [...(sourceOf(bot.origin)!.roots ?? []), ...paths.map((path) => resolve(start.cwd, path))];
  let scratch: string;
  try {
    scratch = makeScratch();
  } catch (error) {
    throw fileFailure('write', tmpdir(), error);
  }
  const project = new Project({ file, language, tool, build: start.build, roots, loaded, scratch, signal });
  let merged: Merged;
  try {
    merged = await BUNDLERS[language.id]!(project);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }

  tellDataFiles(project, start.cwd);
  if (args.length > 0)
    project.warn(`The arguments ${args.join(' ')} are left out: CodinGame gives a bot none.`);
  for (const name of Object.keys(env).filter((one) => !(one in NO_PATHS)))
    project.warn(`The variable ${name} of showdown.json is left out.`);
  if (origin.build) project.warn('The "build" of showdown.json is left out, with any flags that it gives.');
  const usual = languageCalled(language.id)!.flags;
  const flags = language.dialect === 'c' ? [] : language.flags.filter((flag) => !usual.includes(flag));
  if (flags.length > 0) project.warn(`The flags ${flags.join(' ')} of showdown.json are left out.`);

  const plain = bundleLanguageOf(bot);
  const sign = plain.id === 'python' ? '#' : '//';
  const header = [
    markOf(basename(file)),
    ...(marker === undefined || merged.text.startsWith(`${sign} ${marker}\n`) ? [] : [marker]),
  ];
  const text = `${header.map((line) => `${sign} ${line}\n`).join('')}${merged.text.trimEnd()}\n`;
  const name = `bundle${plain.id === 'javascript' ? '.cjs' : plain.extensions[0]!}`;
  const contents = { ...merged.beside, [name]: text };
  const cwd = await cachedBuild(['bundle', contents], async (folder) => {
    // It ends the search for a project's files.
    await mkdir(join(folder, '.git'));
    for (const [one, content] of Object.entries(contents)) await writeFile(join(folder, one), content);
  });
  const site = { ...plain, tools: [tool], siteFlags: language.siteFlags };
  return {
    ...merged,
    text,
    files: [...project.files],
    warnings: [...project.warnings],
    alone: { kind: 'file', file: join(cwd, name), language: site, args: [], cwd, env: NO_PATHS },
  };
}
