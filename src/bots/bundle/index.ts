// From a bot of many files to the text of one, and from that text to a bot that has nothing else.
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, delimiter, join, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { listOf, printable, shorten } from '../../core/text';
import { isBundle, markOf } from '../../storage/bundle-mark';
import { removeScratch, requireScratch } from '../../storage/scratch';
import { cachedBuild } from '../build/cache';
import { BuildFailure } from '../build/failure';
import { findTool } from '../build/find-tool';
import { type BuildOptions, layOut } from '../build/prepare';
import { type Start, startOf } from '../build/start';
import type { Bot } from '../find/bot';
import { anchored } from '../find/config';
import { type FileOrigin, type ProgramOrigin, scriptOf, sourceOf } from '../find/origin';
import { languageCalled, LANGUAGES } from '../languages';
import type { Language } from '../languages/language';
import { toolchainOf } from '../languages/toolchains';
import type { Manifest } from '../manifest/manifest';
import { MAX_CHARACTERS } from '../site';
import { type Place, Project } from './bundler';

/** The variables by which a tool would find the user's files from any folder. */
const NO_PATHS = { PYTHONPATH: '', NODE_PATH: '' };
const MAX_OBSTACLES_TOLD = 3;

export interface Bundle {
  text: string;
  /** Its length before it was shrunk, if it was. */
  shrunkFrom?: number;
  files: string[];
  warnings: string[];
  /** Why it is not the same bot, whatever a check might find. */
  obstacle?: { message: string; place?: Place };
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
  const { bundle, title } = script.language;
  if (!bundle) {
    const titles = LANGUAGES.filter((one) => one.bundle)
      .map((one) => one.title)
      .sort();
    throw refusal(bot, `it is in ${title}, and only ${listOf(titles, 'and')} can be bundled.`);
  }
  if (isBundle(script.file))
    throw refusal(bot, 'it is a bundle already. Name the project that it was made from.');
  return languageCalled(bundle.language)!;
}

/** The bot as our own builder would take it, which is what says which files it has. */
async function asFile(bot: Bot, signal?: AbortSignal): Promise<FileOrigin> {
  const origin = (await layOut(bot, { signal }))?.origin ?? (bot.origin as ProgramOrigin);
  const { file, language } = scriptOf(origin)!;
  const { run } = languageCalled(language.id)!;
  const after =
    origin.kind === 'file' ? origin.args : origin.script && origin.words.slice(origin.script.index + 1);
  return {
    ...origin,
    kind: 'file',
    file,
    language: { ...language, build: undefined, run },
    args: after ?? (origin.kind === 'command' ? (origin.means!.run?.args ?? []) : []),
  };
}

/** What the bot is given here, and would not be on the site. */
function tellLeftOut(project: Project, origin: FileOrigin, start: Start, hasToldFlags?: boolean): void {
  const { manifest, language } = project.facts;
  const data = language.bundle!.carriesData ? [] : Object.keys(manifest.data);
  for (const path of data.filter((one) => !project.files.has(one) && !isBundle(one))) {
    const [user] =
      Object.entries(start.source?.texts ?? {}).find(([, text]) => text.includes(basename(path))) ?? [];
    const how = user === undefined ? 'the bot reads' : `${project.nameOf(user)} names`;
    project.warn(`The file ${project.nameOf(path)}, which ${how}, is left out.`);
  }
  if (origin.args.length > 0)
    project.warn(`The arguments ${origin.args.join(' ')} are left out: CodinGame gives a bot none.`);
  for (const name of Object.keys(origin.env).filter((one) => !(one in NO_PATHS)))
    project.warn(`The variable ${name} of showdown.json is left out.`);
  if (origin.build) project.warn('The "build" of showdown.json is left out, with any flags that it gives.');
  const usual = languageCalled(language.id)!.flags;
  const flags = hasToldFlags ? [] : language.flags.filter((flag) => !usual.includes(flag));
  if (flags.length > 0) project.warn(`The flags ${flags.join(' ')} of showdown.json are left out.`);
}

function withHeader({ facts: { file, language } }: Project, body: string, marker?: string): string {
  const sign = language.bundle!.comment;
  const header = [
    markOf(basename(file)),
    ...(marker === undefined || body.startsWith(`${sign} ${marker}\n`) ? [] : [marker]),
  ];
  return `${header.map((line) => `${sign} ${line}\n`).join('')}${body.trimEnd()}\n`;
}

function obstacleOf({ obstacles }: Project): Bundle['obstacle'] {
  if (obstacles.size === 0) return undefined;
  const told = [...obstacles.keys()].slice(0, MAX_OBSTACLES_TOLD);
  if (obstacles.size > told.length) told.push(`There are ${obstacles.size - told.length} more.`);
  return { message: told.join(' '), place: [...obstacles.values()].find(Boolean) };
}

/** `marker` is the comment that names its game, and `manifest` is of the bot once it has been inspected. */
export async function makeBundle(
  bot: Bot,
  { marker, manifest }: { marker?: string; manifest: Manifest },
  options: BuildOptions,
): Promise<Bundle> {
  const { signal } = options;
  const origin = await asFile(bot, signal);
  const { file } = origin;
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
  const project = new Project({
    ...{ file, language, tool, manifest, signal },
    build: start.build,
    declaresData: origin.data !== undefined,
    cwd: start.cwd,
    roots: [...(sourceOf(bot.origin)!.roots ?? []), ...paths.map((path) => resolve(start.cwd, path))],
    extraFlags: runner?.means!.run!.flags ?? [],
    scratch: requireScratch(),
  });
  try {
    const merged = await toolchainOf(language).bundle!(project);
    tellLeftOut(project, origin, start, merged.hasToldFlags);
    const whole = withHeader(project, merged.text, marker);
    const isShrunk = whole.length > MAX_CHARACTERS && project.obstacles.size === 0;
    const text = isShrunk ? withHeader(project, await merged.shrink(), marker) : whole;

    const name = `bundle${language.bundle!.extension}`;
    const contents = { ...merged.beside, [name]: text };
    const cwd = await cachedBuild(['bundle', contents], async (folder) => {
      // It ends the search for a project's files.
      await mkdir(join(folder, '.git'));
      for (const [one, content] of Object.entries(contents)) await writeFile(join(folder, one), content);
    });
    const site = { ...bundleLanguageOf(bot), tools: [tool], siteFlags: language.siteFlags };
    return {
      text,
      ...(isShrunk && { shrunkFrom: whole.length }),
      files: [...project.files],
      warnings: [...project.warnings],
      obstacle: obstacleOf(project),
      alone: { kind: 'file', file: join(cwd, name), language: site, args: [], cwd, env: NO_PATHS },
    };
  } finally {
    removeScratch(project.facts.scratch);
  }
}
