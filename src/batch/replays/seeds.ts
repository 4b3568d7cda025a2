// The seeds of saved replays, to be played again.
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { Replay } from '../../replay/replay';
import { describeMatch } from '../../replay/story';
import { readReplay, replayFilesIn } from '../../storage/replay-file';

export interface SavedSeeds extends Pick<Replay, 'game' | 'about' | 'settings'> {
  seeds: string[];
}

/** A seed means one map only in one game with its settings, so they must all have the same. */
export function seedsIn(folder: string): SavedSeeds {
  const heads = replayFilesIn([folder]).map((file) => {
    const { game, about, settings, seed } = readReplay(file);
    return {
      file,
      game,
      about,
      settings,
      seed,
      terms: describeMatch({ game, about, settings, seed: '' }).replace(/ · seed $/, ''),
    };
  });
  const first = heads[0]!;
  const other = heads.find(({ terms }) => terms !== first.terms);
  if (other)
    throw new UserError(
      printable(
        `${first.file} is of ${first.terms}, but ${other.file} is of ${other.terms}. Give replays of one kind.`,
      ),
    );
  return { ...first, seeds: [...new Set(heads.map(({ seed }) => seed))] };
}
