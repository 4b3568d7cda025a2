// From a bot and its territory to a program that starts behind walls.
import { basename, dirname, resolve } from 'node:path';
import { messageOf } from '../../core/result';
import { printable } from '../../core/text';
import { isInside, realPath } from '../../storage/files';
import { removeScratch, requireScratch } from '../../storage/scratch';
import { ownCache } from '../build/cache';
import type { CompileOptions } from '../build/compile';
import type { OriginOptions, PreparedOrigin, ReadyProgram } from '../build/prepare';
import type { Bot } from '../find/bot';
import { type ProgramOrigin, scriptOf, sourceOf } from '../find/origin';
import { languageCalled } from '../languages';
import type { Purpose } from '../languages/language';
import { fingerprintOf, type Hashes, NOT_INSPECTED } from '../manifest/manifest';
import type { LaidOut } from '../past/laid-out';
import { MachineTrouble } from '../run/trouble';
import { askBuilder, type Confinement, failureOf } from './ask-builder';
import { requireBubblewrap } from './bubblewrap';
import type { BuiltInside } from './builder-protocol';
import { bareVariables } from './environment';
import { holdingsOf } from './holdings';
import { BUILD_SCRATCH_BYTES, builderMounts, commonMounts, SandboxLayout } from './layout';
import { fillStage, MAX_FILES, type Stage } from './stage';
import { isIn, type Territory } from './territory';
import { type Mount, type Walls, widened, writing } from './walls';

/** A build with one of these runs what the entrant has written. */
const BUILD_SCRIPT = /^(?:Cargo\.toml|CMakeLists\.txt|go\.mod|.*\.(?:csproj|props|targets))$/;

function linksLeadingOut(own: Territory, mounts: readonly Mount[]): string[] {
  return mounts.flatMap((mount) =>
    mount.kind === 'link' && !isIn(own, resolve(dirname(mount.path), mount.target)) ? mount.path : [],
  );
}

function runsOwnCode(origin: ProgramOrigin, { lent, hashes }: Stage): boolean {
  const isConfigured =
    origin.kind === 'command' || origin.build !== undefined || origin.language.folders !== undefined;
  return (
    isConfigured || lent.length > 0 || Object.keys(hashes).some((path) => BUILD_SCRIPT.test(basename(path)))
  );
}

function refusalOf({ link }: Territory, { isOverfull }: Stage): string | undefined {
  if (link !== undefined)
    return `${link} is a link, which is not followed for a confined bot. Name what it leads to.`;
  return isOverfull
    ? `its folder has more than ${MAX_FILES} files, which a confined bot's may not.`
    : undefined;
}

function preparedOf(
  built: BuiltInside,
  confinement: Confinement,
  stage: Stage,
  walls: Walls,
): PreparedOrigin {
  const { request, own, main, cache } = confinement;
  const { program, args, cwd, signalsReady, tracing, tool, launch, roots } = built;
  const ownOf = (table: Hashes): Hashes =>
    Object.fromEntries(Object.entries(table).filter(([path]) => isIn(own, path)));
  const found = sourceOf(request.origin);
  const source = found && { ...found, roots, texts: ownOf(built.texts) };
  const language = scriptOf(request.origin)?.language;
  const manifest = { main, sources: ownOf(built.sources), code: ownOf(built.code), launch, ...NOT_INSPECTED };
  const start: Omit<ReadyProgram, 'memoryMiB'> = {
    kind: 'program',
    ...{ program, args, cwd, signalsReady, tracing, walls, confinement },
    env: { ...bareVariables('play'), TMPDIR: null, PYTHONDONTWRITEBYTECODE: '1', ...built.env },
    language: languageCalled(built.language ?? '')?.id,
    builds: built.builds.filter(
      (folder) => isInside(cache, folder) && isInside(realPath(cache), realPath(folder)),
    ),
    // It cannot read what is not in its copy, so there is nothing to find out by watching it.
    manifest: { ...manifest, data: stage.hashes, pinned: stage.lent },
    compilation: tool && language && source && { language, source, tool, flags: [], extraFlags: [] },
  };
  return { start, source, fingerprint: source && fingerprintOf(manifest) };
}

function scratchFor(name: string): string {
  try {
    return requireScratch();
  } catch (error) {
    throw new MachineTrouble(`Cannot build ${name}: ${messageOf(error)}`);
  }
}

/** Copies and builds a bot. Its copy goes with `thaw`, or when this process ends. */
export async function prepareConfined(
  bot: Bot,
  today: Territory,
  laidOut: LaidOut | undefined,
  options: OriginOptions,
): Promise<PreparedOrigin> {
  const bubblewrap = await requireBubblewrap();
  const origin = laidOut?.origin ?? (bot.origin as ProgramOrigin);
  const holdings = holdingsOf(today, laidOut);
  const { territory, sources } = holdings;
  const { anchor, folder, files, link } = territory;
  const cache = await ownCache([anchor ?? bot.ref]);
  const scratch = scratchFor(anchor ?? bot.label);
  try {
    // Nothing is copied from behind a link.
    const copied = link === undefined ? territory : { files: [], hidden: [] };
    const stage = fillStage(scratch, copied, link === undefined ? sources : {}, origin.build !== undefined);
    const script = scriptOf(origin);
    const own = { folder, files, links: linksLeadingOut(territory, stage.links) };
    const confinement: Confinement = {
      request: { origin, tools: options.tools, unset: options.unset },
      main: script && isIn(own, script.file) ? script.file : (anchor ?? origin.cwd),
      ...{ own, scratch, cache },
      runsOwnCode: runsOwnCode(origin, stage),
    };
    const refusal = refusalOf(territory, stage);
    if (refusal !== undefined) throw failureOf(confinement, [refusal]);

    const layout = new SandboxLayout(commonMounts(bot, origin, holdings, options), holdings, stage, cache);
    const built = await askBuilder(confinement, { bubblewrap, ...layout.toBuild() }, options);
    for (const notice of built.notices) options.notify?.(printable(notice));
    return preparedOf(built, confinement, stage, { bubblewrap, ...layout.toPlay() });
  } catch (error) {
    removeScratch(scratch);
    throw error;
  }
}

/** The same bot, started from its build for this purpose. */
export async function confinedFor(
  start: ReadyProgram,
  purpose: Purpose,
  options: CompileOptions,
): Promise<ReadyProgram> {
  const confinement = start.confinement!;
  const { request, cache } = confinement;
  const origin = {
    ...request.origin,
    build: request.origin.build && { ...request.origin.build, isDone: true },
  };
  const { walls } = widened(start, writing(cache), ...builderMounts());
  const { program, args } = await askBuilder(
    { ...confinement, request: { ...request, origin, purpose } },
    { ...walls!, scratchBytes: BUILD_SCRATCH_BYTES },
    options,
  );
  return { ...start, program, args };
}
