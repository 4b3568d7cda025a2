// Completes a bot's manifest: with the modules that it loads, the data that it reads, and what it writes.
//
// A bot whose launcher can tell us is watched where it is. Any other runs in a copy of itself and of the files that it
// may use, whose dates then show what it has read and written.
import { dirname, join, resolve } from 'node:path';
import {
  type BuildOptions,
  prepareBot,
  type ReadyBot,
  type ReadyProgram,
  refusalOfPast,
} from '../bots/build/prepare';
import { isLitter } from '../bots/build/tracked';
import type { Bot } from '../bots/find/bot';
import { ConfigError } from '../bots/find/config';
import { manifestInCopy, mayBeData, withManifest, withUsage } from '../bots/manifest/classify';
import { cluesIn, declaredFiles, filesMatching, filesRound, textsOf } from '../bots/manifest/clues';
import {
  contentsOf,
  type Copy,
  inCopy,
  inOriginal,
  makeCopy,
  readIn,
  removeCopy,
  resetCopy,
  restamp,
} from '../bots/manifest/copy';
import { filesOf, nameIn } from '../bots/manifest/manifest';
import { hold, putBack } from '../bots/manifest/put-back';
import { NO_USAGE, together, type Usage } from '../bots/manifest/usage';
import type { Refuse } from '../bots/past/laid-out';
import { copyOfPast } from '../bots/past/past';
import { strayInManifest, strayInTexts } from '../bots/past/strays';
import { untouchedOf } from '../bots/past/untouched';
import { SourceFile } from '../bots/source/source-file';
import { Queues } from '../core/queues';
import { listOfSome, printable, quote } from '../core/text';
import { CONFIG_NAME, MAX_CONFIG_BYTES } from '../storage/config-file';
import { isFile, isInside, readText, statOf, versionOf } from '../storage/files';
import { type Recording, whyNoStart } from './echo';
import type { Lineup } from './lineup';
import { isOpaque, type ReadyProgramBot, watch, type Watching } from './watch';

export interface Inspected {
  bot: ReadyBot;
  /** Absent if there was no need to run it. */
  recording?: Recording;
}

type Options = Pick<BuildOptions, 'signal' | 'notify'> & { forMs?: number };

/** By the paths that a bot names. Two inspections at once could not put a file back. */
const inspections = new Queues();

/** A file that it has only just made, or that lies outside its copy, shows on a second run whether it is read. */
async function usageOf(
  bot: ReadyProgramBot,
  copy: Copy | undefined,
  candidates: readonly string[],
  pinned: readonly string[],
  watching: Watching,
): Promise<{ usage: Usage; recording: Recording }> {
  const existed = new Set(candidates.filter(isFile));
  const outside = bot.start.watchesFiles ? [] : pinned;
  const versions = outside.map(versionOf);
  const { usage, recording } = await watch(bot, copy, watching);
  const rewritten = outside.filter((path, index) => versionOf(path) !== versions[index]);
  const made = usage.written.filter(
    (path) => !existed.has(path) && !usage.read.includes(path) && !isLitter(path),
  );
  if (made.length + rewritten.length === 0 || whyNoStart(recording) !== undefined)
    return { usage, recording };

  if (copy) restamp(copy, made);
  const readAt = rewritten.map((path) => statOf(path)?.atimeMs);
  const again = (await watch(bot, copy, watching)).usage;
  const read = [
    ...(copy && !bot.start.watchesFiles ? readIn(copy, made) : []),
    ...rewritten.filter((path, index) => statOf(path)?.atimeMs !== readAt[index]),
  ];
  return { usage: together(together(usage, again), { ...NO_USAGE, read, written: rewritten }), recording };
}

function checkDeclared({ data, manifest }: ReadyProgram): void {
  const isMeant = (pattern: string): boolean =>
    pattern.startsWith('!') ||
    statOf(resolve(data!.folder, pattern)) !== undefined ||
    filesMatching([pattern], data!.folder).length > 0 ||
    [...manifest.learns, ...manifest.logs].includes(resolve(data!.folder, pattern));
  const lost = data?.patterns.find((pattern) => !isMeant(pattern));
  if (lost === undefined) return;
  const file = join(data!.folder, CONFIG_NAME);
  const text = readText(file, MAX_CONFIG_BYTES);
  const location = new SourceFile(file, text, 'javascript').locate({
    start: Math.max(0, text.indexOf(lost)),
    text: lost,
  });
  throw new ConfigError([
    { location, message: printable(`"data" has ${quote(lost)}, but there is no such file.`) },
  ]);
}

async function ofToday(bot: ReadyProgramBot, watching: Watching): Promise<Inspected> {
  const { start } = bot;
  const { manifest, cwd, watchesFiles } = start;
  const { texts, bases } = textsOf(bot);
  const clues = cluesIn(texts, bases);
  const named = [...clues.named, ...clues.likely].filter((path) => mayBeData(manifest, path));
  const candidates = [...new Set([...named, ...declaredFiles(start.data).listed])];
  const absent = clues.absent.filter((path) => mayBeData(manifest, path));
  const finish = (usage: Usage, recording?: Recording): Inspected => {
    const whole = { ...start, manifest: withUsage(start, clues, usage) };
    checkDeclared(whole);
    return { bot: withManifest(bot, whole.manifest), recording };
  };
  if (!watchesFiles && !isOpaque(start) && candidates.length + absent.length === 0) return finish(NO_USAGE);

  return inspections.inTurn([...candidates, ...absent], async () => {
    const held = hold(
      watchesFiles ? [...candidates, ...absent] : clues.pinned.filter((path) => candidates.includes(path)),
    );
    const folders = [cwd, ...clues.folders.filter((folder) => isInside(dirname(cwd), folder))];
    const files = [
      ...Object.keys(manifest.code),
      ...candidates,
      ...(isOpaque(start) ? filesRound(start) : []),
    ];
    const copy = watchesFiles ? undefined : makeCopy(contentsOf(files, folders));
    try {
      const { usage, recording } = await usageOf(bot, copy, files, clues.pinned, watching);
      await putBack(
        held,
        usage.written.filter((path) => usage.read.includes(path)),
      );
      return finish(usage, recording);
    } finally {
      if (copy) removeCopy(copy);
    }
  });
}

/** Its data is looked for in a copy, as only that has what it is lent. */
async function ofPast(laidOut: ReadyProgramBot, watching: Watching, refuse: Refuse): Promise<Inspected> {
  const past = laidOut.start.past!;
  const { texts, bases } = textsOf(laidOut);
  const pinned = strayInTexts(past, texts);
  if (pinned !== undefined) throw refuse(pinned);
  const copy = copyOfPast(past);
  try {
    const clues = cluesIn(
      texts,
      bases.map((folder) => inCopy(copy, folder)),
    );
    const { start } = laidOut;
    const named = [...clues.named, ...clues.likely, ...clues.absent]
      .map((path) => inOriginal(copy, path))
      .filter((path) => mayBeData(start.manifest, path));
    const bot = start.watchesFiles
      ? laidOut
      : { ...laidOut, start: { ...start, untouched: untouchedOf(start, named) } };
    const candidates = Object.keys(past.contents.files);
    const { usage, recording } = await usageOf(bot, copy, candidates, clues.pinned, {
      ...watching,
      keepOut: past.top,
    });
    resetCopy(copy, Object.keys(copy.stamps));
    const manifest = manifestInCopy(copy, bot.start, clues, usage);
    const stray = strayInManifest(bot.start, manifest, texts);
    if (stray !== undefined) throw refuse(stray);
    if (past.lacking[0] !== undefined && whyNoStart(recording) !== undefined)
      throw refuse(`it does not start without the submodule ${past.lacking[0]}, whose commit is not here.`);
    return { bot: withManifest(bot, manifest), recording };
  } finally {
    removeCopy(copy);
  }
}

export async function inspect(
  found: Bot,
  bot: ReadyBot,
  lineup: Omit<Lineup, 'bots'>,
  { signal, notify, forMs }: Options,
): Promise<Inspected> {
  const { start } = bot;
  // A confined bot is made of all that it can see.
  if (start.kind === 'builtin' || start.walls) return { bot };
  const watching = { lineup, signal, forMs };
  if (!start.past) return ofToday({ ...bot, start }, watching);
  const inspected = await ofPast({ ...bot, start }, watching, refusalOfPast(found));
  const { manifest } = inspected.bot.start as ReadyProgram;
  const lent = start.past.lent
    .filter((path) => path in filesOf(manifest))
    .map((path) => nameIn(manifest, path));
  if (lent.length > 0)
    notify?.(
      printable(
        `${bot.label} uses today's ${listOfSome(lent)}, as no commit has ${lent.length > 1 ? 'them' : 'it'}.`,
      ),
    );
  return inspected;
}

/** Builds a bot. One of the past is inspected too, as only that shows whether it can play as it did. */
export async function readyBot(
  found: Bot,
  lineup: Omit<Lineup, 'bots'>,
  options: BuildOptions,
): Promise<ReadyBot> {
  const bot = await prepareBot(found, lineup.game, options);
  return found.past ? (await inspect(found, bot, lineup, options)).bot : bot;
}
