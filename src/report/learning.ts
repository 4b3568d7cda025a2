// What `showdown import` and `showdown diff` say.
import { tellDiff, tellImport } from '../core/learning';
import { plural, printable, shorten } from '../core/text';
import type { DiffReport, ImportReport } from './documents';

const MAX_ANSWER = 400;

export function importText({ replays, failures }: ImportReport): string {
  const lines = replays.map(({ file, league, turns, differsFrom }) => {
    const course =
      differsFrom === null
        ? `${plural(turns, 'turn')}, as on the site`
        : `differs from the site from turn ${differsFrom}`;
    return printable(`${file}: ${league === null ? '' : `league ${league}, `}${course}`);
  });
  return [...lines, tellImport(replays, failures.length)].join('\n');
}

export function diffText({ bot, replays }: DiffReport): string {
  const answer = (text: string | null): string =>
    text === null ? '(no answer)' : shorten(text.replaceAll('\n', ' ⏎ '), MAX_ANSWER);
  const lines = replays.flatMap(({ file, seat, turn, was, now, remark }) => [
    `${file}, seat ${seat}: ${turn === null ? 'the same' : `turn ${turn}`}`,
    ...(turn === null ? [] : [`  was  ${answer(was)}`, `  now  ${answer(now)}`]),
    ...(remark === undefined ? [] : [`  ${remark}`]),
  ]);
  return [...lines.map(printable), tellDiff(bot, replays)].join('\n');
}
