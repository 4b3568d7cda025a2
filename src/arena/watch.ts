// Plays the start of a match, and sees which files a bot uses in it.
import { dirname, join } from 'node:path';
import type { ReadyBot, ReadyProgram } from '../bots/build/prepare';
import { MAX_INPUT_BYTES } from '../bots/build/tracked';
import { type Copy, inOriginal, readIn, writtenIn } from '../bots/manifest/copy';
import { librariesNotedIn, loaderVariables } from '../bots/manifest/libraries';
import { botIn } from '../bots/manifest/relocate';
import { type Usage, usageInNotes, watchVariable } from '../bots/manifest/usage';
import { asWritten } from '../bots/source/source-file';
import { isFile, isInside, readText, statOf } from '../storage/files';
import { removeScratch, requireScratch } from '../storage/scratch';
import { record, type Recording } from './echo';
import type { Lineup } from './lineup';

const SEED = 1n;
/** A batch must not wait long for this. */
const USUAL_MS = 300;

export type ReadyProgramBot = ReadyBot & { start: ReadyProgram };

export interface Watching {
  lineup: Omit<Lineup, 'bots'>;
  /** From its first answer on. */
  forMs?: number;
  signal?: AbortSignal;
  /** It is ended if it is about to write in this folder. */
  keepOut?: string;
}

/** Neither a launcher nor a compiler tells us what it is made of: it is a command, or a shell script. */
export const isOpaque = ({ watchesFiles, build }: ReadyProgram): boolean => !watchesFiles && !build;

/** A file that it has opened with a database's library is written only if its date says so. */
function withDatabases(
  usage: Usage,
  { databases }: Usage,
  since: number,
  asKnown: (path: string) => string,
): Usage {
  const isNewer = (path: string): boolean => (statOf(path)?.mtimeMs ?? 0) > since;
  const written = databases.filter((path) => isNewer(path) || isNewer(`${path}-wal`));
  return { ...usage, written: [...usage.written, ...written.map(asKnown)] };
}

/** With `copy`, the bot runs there. Paths are the originals' all the same, and `outside` has those that it read for real. */
export async function watch(
  bot: ReadyProgramBot,
  copy: Copy | undefined,
  { lineup, forMs = USUAL_MS, signal, keepOut }: Watching,
): Promise<{ usage: Usage; recording: Recording; outside: string[] }> {
  const { start, source } = (copy ? botIn(copy, bot) : bot) as ReadyProgramBot;
  const scratch = requireScratch();
  try {
    const notes = join(scratch, 'notes');
    const fence = copy && keepOut !== undefined ? { keepOut, allowed: copy.scratch } : undefined;
    const env = {
      ...start.env,
      ...(start.watchesFiles && watchVariable(notes, fence)),
      ...(isOpaque(start) && loaderVariables(scratch)),
    };
    const since = Date.now();
    const recording = await record(
      { ...lineup, bots: [{ ...bot, source, start: { ...start, env } }] },
      SEED,
      { signal, forMs, trace: true },
    );
    const text = isFile(notes) ? readText(notes, MAX_INPUT_BYTES) : '';
    const { manifest, cwd, past } = bot.start;
    const known = (path: string): string => asWritten(manifest.main, path);
    const asKnown = (path: string): string =>
      copy && isInside(copy.copy, path) ? inOriginal(copy, path) : known(path);
    const asNoted = usageInNotes(text, (path) => path);
    const usage = withDatabases(usageInNotes(text, asKnown), asNoted, since, asKnown);
    if (!copy) return { usage, recording, outside: [] };
    const outside = [...asNoted.read, ...asNoted.loaded]
      .filter((path) => !isInside(copy.copy, path))
      .map(known);
    if (start.watchesFiles) return { usage, recording, outside };

    const project = past ? [past.top, past.base] : [cwd, dirname(manifest.main)];
    const loaded = librariesNotedIn(scratch, start.cwd)
      .map(asKnown)
      .filter((path) => project.some((folder) => isInside(folder, path)));
    const files = Object.keys(copy.contents.files).filter((path) => !(path in start.manifest.code));
    return {
      usage: { ...usage, loaded, read: readIn(copy, files), written: writtenIn(copy) },
      recording,
      outside,
    };
  } finally {
    removeScratch(scratch);
  }
}
