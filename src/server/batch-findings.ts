import type { Field } from '../arena/batch/field';
import type { Scoreboard } from '../arena/batch/scoreboard';
import { shelvedReplay } from '../arena/batch/shelf';
import { UserError } from '../core/result';
import { MAX_SOURCE_BYTES } from '../programs/source/source-file';
import { replaysOf } from '../storage/batch-store';
import { readText } from '../storage/files';
import { sourceFilesOf } from './bots';
import type { Diagnostics } from './diagnostics';
import { uriOf } from './documents';

/** Returns what publishes a batch's findings so far. They are placed in the sources as those are now, at its start. */
export function findingsPublisher(
  folder: string,
  { entrants }: Field,
  board: Scoreboard,
  diagnostics: Diagnostics,
): () => void {
  const texts = new Map<string, string>();
  const firstFiles = new Map<string, string | undefined>();
  for (const { name, ref } of entrants) {
    try {
      const files = sourceFilesOf(ref);
      firstFiles.set(name, files[0]);
      for (const file of files) texts.set(uriOf(file), readText(file, MAX_SOURCE_BYTES));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  diagnostics.replace([]);
  return () => {
    const reports = board.findings.map(({ violation, count, bot, match }) => ({
      violation,
      count,
      bot: firstFiles.get(bot),
      replay: match === undefined ? undefined : shelvedReplay(replaysOf(folder), match),
    }));
    diagnostics.replaceOfBatch(reports, texts);
  };
}
