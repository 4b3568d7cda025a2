// An import and a comparison of answers, each in a sentence.
import { plural, printable } from './text';

export function tellImport(replays: readonly { differsFrom: number | null }[], failures: number): string {
  const parted = replays.filter(({ differsFrom }) => differsFrom !== null).length;
  return [
    `Imported ${plural(replays.length, 'game')}.`,
    parted > 0 && `In ${parted}, the local referee leaves the site's course.`,
    failures > 0 && `${plural(failures, 'file')} could not be imported.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function tellDiff(bot: string, replays: readonly { turn: number | null; repeats: boolean }[]): string {
  const changed = replays.filter(({ turn, repeats }) => turn !== null && repeats).length;
  const erratic = replays.filter(({ repeats }) => !repeats).length;
  const all = plural(replays.length, 'replay');
  if (changed + erratic === 0) return printable(`${bot} answers as recorded in ${all}.`);
  const parts = [
    changed > 0 && `${bot} answers differently in ${changed} of ${all}.`,
    erratic > 0 && `${bot} does not repeat its own answers in ${erratic} of ${all}, so those show no change.`,
  ];
  return printable(parts.filter(Boolean).join(' '));
}
