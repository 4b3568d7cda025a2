// Plays a batch of any kind, for the command, the editor and the library alike.
import { Batch, type BatchOptions } from '../batch/batch';
import { disband, type EntrantOptions, prepareEntrants } from '../batch/entrants/entrants';
import { expandFolders, foldersAmong } from '../batch/entrants/folders';
import { kindOf } from '../batch/kinds';
import type { BatchPlan } from '../batch/plan';
import type { ReplayKeeper } from '../batch/replays/kept';
import { type Keep, type SavedReplays, saveReplays } from '../batch/replays/saved';
import { type SavedSeeds, seedsIn } from '../batch/replays/seeds';
import { DetailedResults } from '../batch/results/detailed';
import { Results } from '../batch/results/results';
import type { BotRef } from '../bots/find/bot';
import { UserError } from '../core/result';
import { printable } from '../core/text';
import { Site } from './site';

export interface BatchRequest extends Omit<BatchOptions, 'Results' | 'seeds'> {
  kind: BatchPlan['kind'];
  /** In a tournament, a folder stands for the bots in it. */
  bots: readonly BotRef[];
  /** Each of `bots` is one bot, even if it is a folder. */
  areSingle?: boolean;
  /** How many matches run at once. */
  jobs?: number;
  /** A folder to save matches in, and which. */
  replays?: { folder: string; keep: Keep };
  /** A folder of replays, whose seeds a series plays again. */
  seedsFrom?: string;
  /** The folder of a site to write. */
  site?: string;
}

export interface BatchWatch {
  /** Its results can list their matches. */
  isDetailed?: boolean;
  /** The caller will play more of its matches, and disbands its lineup itself. */
  keepsLineup?: boolean;
  /** The bots are ready, and the journal is about to be opened. */
  onReady?: () => Promise<void>;
  /** The journal's results have been counted. It may return what else wants replays. */
  onBegin?: (batch: Batch) => ReplayKeeper[] | undefined;
  onProgress?: (batch: Batch) => void;
  /** However the batch ended, so many matches went into `replays`. */
  onSaved?: (replays: number) => void;
}

function savedSeedsOf({ seedsFrom, games, sprt }: BatchRequest): SavedSeeds | undefined {
  if (seedsFrom === undefined) return undefined;
  if (games === undefined && !sprt) return seedsIn(seedsFrom);
  throw new UserError(
    '--seeds plays each of those seeds from both seats, so it cannot go with --games or --sprt.',
  );
}

/** The replays' settings, where the user gives none. A replay never decides what code runs, so only a built-in game is taken. */
function termsOf({ game, about, settings }: SavedSeeds, options: EntrantOptions): Partial<EntrantOptions> {
  const unsaid = Object.entries(settings).filter(
    ([key]) =>
      !Object.keys(options.set ?? {}).some(
        (set) => set.replaceAll('-', '').toLowerCase() === key.toLowerCase(),
      ),
  );
  return {
    game: options.game ?? (about ? undefined : game),
    settings: { ...Object.fromEntries(unsaid), ...options.settings },
  };
}

export async function playBatch(
  request: BatchRequest,
  options: EntrantOptions,
  watch: BatchWatch = {},
): Promise<Results> {
  const { jobs, replays, site: siteFolder } = request;
  const { signal } = options;
  const refs =
    kindOf(request).isField && !request.areSingle ? await expandFolders(request.bots, options) : request.bots;
  const fields = refs === request.bots ? options.fields : foldersAmong(request.bots);
  const unset = request.params?.map(({ name }) => name);
  const saved = savedSeedsOf(request);
  // A tuning's opponents take turns, however many seats there are.
  const paired = request.kind === 'tune' && refs.length > 2 ? true : options.paired;
  const lineup = await prepareEntrants(request.kind, refs, {
    ...options,
    ...(saved && termsOf(saved, options)),
    unset,
    paired,
    fields,
  });
  let batch: Batch | undefined;
  const savers: SavedReplays[] = [];
  try {
    signal?.throwIfAborted();
    if (saved && saved.game !== lineup.game.id)
      throw new UserError(
        printable(
          `The replays in ${request.seedsFrom!} are of ${saved.game}, but these bots play ${lineup.game.id}.`,
        ),
      );
    await watch.onReady?.();
    const isDetailed = watch.isDetailed === true || siteFolder !== undefined;
    const opened = (batch = await Batch.open(lineup, {
      ...request,
      seeds: saved?.seeds,
      Results: isDetailed ? DetailedResults : Results,
    }));
    const keepers = watch.onBegin?.(opened) ?? [];
    const site =
      siteFolder !== undefined && opened.results instanceof DetailedResults
        ? new Site(siteFolder, opened.results)
        : undefined;
    if (replays) savers.push(saveReplays(replays.folder, replays.keep, opened));
    if (site) savers.push(await site.keeper());
    await opened.run({
      jobs,
      signal,
      keepers: [...keepers, ...savers],
      onProgress: () => watch.onProgress?.(opened),
    });
    await site?.write(opened.lineup, signal);
    return opened.results;
  } finally {
    if (!batch || !watch.keepsLineup) disband(lineup);
    for (const saver of savers) await saver.close();
    await batch?.close();
    if (replays && savers[0]) watch.onSaved?.(savers[0].saved);
  }
}
