import { join } from 'node:path';
import type { Batch } from '../batch/batch';
import { JournalMismatch } from '../batch/journal/journal';
import { keptReplay } from '../batch/replays/kept';
import { editsFor } from '../jobs/apply-values';
import { StoredBatches } from '../jobs/stored-batches';
import {
  type BatchMatch,
  ExportSite,
  ExportStandings,
  FeatureBatchMatch,
  FindValueEdits,
  OpenBatchMatch,
  RunBatch,
  ViewBatch,
} from '../messages/batch';
import type { Job, PlayedMatch } from '../messages/server';
import type { Replay } from '../replay/replay';
import { standingsCsv } from '../report/batch';
import { replaysOf } from '../storage/batch-store';
import { writeAtomically } from '../storage/files';
import { deliver } from '../storage/replay-store';
import type { Diagnostics } from './diagnostics';
import { optionsOf, serve, type Server } from './handler';

/** Returns what publishes a batch's violations so far. They are placed in the sources as those were at its start. */
function publisher(folder: string, { lineup, results }: Batch, diagnostics: Diagnostics): () => void {
  diagnostics.replace([], lineup.bots);
  return () => {
    const published = results.violations.map(({ violation, count, bot, match }) => {
      const { file, texts } = lineup.bots.find(({ name }) => name === bot)!.source ?? {};
      const replay = match === undefined ? undefined : keptReplay(replaysOf(folder), match);
      return { violation, count, replay, bot: file, texts };
    });
    diagnostics.replaceOfBatch(published);
  };
}

export function serveBatches(server: Server): void {
  const batches = new StoredBatches();
  const open = async (
    { folder, preferences }: Job & { folder: string },
    match: number,
    signal: AbortSignal,
    save: (replay: Replay) => Promise<PlayedMatch>,
  ): Promise<BatchMatch> => {
    const found = await batches.replay(folder, match, { ...preferences, signal });
    return 'path' in found
      ? { match, played: found }
      : { match, played: await save(found.replay), remark: found.remark };
  };

  serve(server, RunBatch, async (params, context) => {
    const { folder, request, budgetMiB, sameBots } = params;
    try {
      const watch = (batch: Batch): (() => void) => publisher(folder, batch, context.diagnostics);
      await batches.run(folder, request, { ...optionsOf(params, context), budgetMiB, sameBots, watch });
      return {};
    } catch (error) {
      if (error instanceof JournalMismatch) return { mismatch: error.difference, isOfBots: error.isOfBots };
      throw error;
    }
  });
  serve(server, ViewBatch, ({ folder, query }) => batches.view(folder, query));
  serve(server, OpenBatchMatch, (params, { signal }) =>
    open(params, params.match, signal, (replay) => deliver(params.store, replay)),
  );
  serve(server, FeatureBatchMatch, async (params, { signal }) => {
    const { index, absent } = await batches.resultsOf(params.folder);
    const match = index.feature(params.number, absent);
    const store = join(params.folder, 'presented');
    return match === undefined ? null : open(params, match, signal, (replay) => deliver(store, replay, 1));
  });
  serve(server, FindValueEdits, ({ bot, values }) => editsFor(bot, values));
  serve(server, ExportSite, (params, context) =>
    batches.writeSite(params.folder, params.path, optionsOf(params, context)),
  );
  serve(server, ExportStandings, async ({ folder, path }) => {
    await writeAtomically(path, standingsCsv(await (await batches.resultsOf(folder)).fitStandings()));
  });
}
