// What `showdown standings` says.
import type { Standings } from '../batch/results/splits';
import { printCondition } from '../core/conditions';
import { listOf, percent, plural, printable } from '../core/text';
import { seriesLines, standingsLines, tableOfGroup, tournamentJson } from './batch';
import type { StandingsReport } from './documents';
import { titledTable } from './measures';
import { summariseSeries } from './summary';
import type { View } from './violations';

const percentOrDash = (share: number | undefined): string => (share === undefined ? '–' : percent(share));

function remarksOn({ where, split }: Standings): string[] {
  const conditions = listOf(where.map(printCondition), 'and');
  return [
    where.length > 0 &&
      `These are only the matches with ${conditions}. Among many such choices, luck alone makes some stand out.`,
    split?.without &&
      `${plural(split.without, 'match has', 'matches have')} no ${split.by} for ${split.bot}, and so no group.`,
  ].filter((remark) => typeof remark === 'string');
}

function splitLines(
  { by, bot, groups, results, conclusion }: NonNullable<Standings['split']>,
  view: View,
): string[] {
  const rows = groups.map(({ label, games, score, low, high }) => [
    label,
    games,
    percentOrDash(score),
    `${percentOrDash(low)} to ${percentOrDash(high)}`,
  ]);
  const tables = results.flatMap((own, index) =>
    own.plan.bots.length > 2
      ? [printable(`${by} ${groups[index]!.label}`), ...tableOfGroup(own.standings(), view), '']
      : [],
  );
  return [
    ...tables,
    ...titledTable([[by, 'Matches', `Score of ${bot}`, '95% interval'], ...rows], [0], view),
    '',
    view.style('bold', printable(conclusion)),
  ];
}

export function journalLines(standings: Standings, view: View): string[] {
  const { results, where, split } = standings;
  const { plan } = results;
  // A verdict on a chosen part of the matches would be one of many that could be tried.
  const isSeries = plan.kind === 'series' && plan.bots.length === 2 && where.length === 0;
  return [
    ...(split ? splitLines(split, view) : standingsLines(results, view)),
    ...(isSeries && !split ? ['', ...seriesLines(plan, summariseSeries(results), view)] : []),
    ...remarksOn(standings).map(printable),
  ];
}

export function journalJson(standings: Standings): StandingsReport {
  const { results, where, split } = standings;
  const whole = tournamentJson(results);
  const warnings = [...(whole.warnings ?? []), ...remarksOn(standings)];
  const label = where.map(printCondition).join(' ');
  const groups = split
    ? split.groups.map((group, index) => ({
        ...group,
        standings: tournamentJson(split.results[index]!).standings,
      }))
    : where.length > 0 && [{ label, games: whole.games, standings: whole.standings }];
  return {
    ...whole,
    ...(warnings.length > 0 && { warnings }),
    ...(split && { by: split.by, bot: split.bot, differs: split.differs, conclusion: split.conclusion }),
    ...(groups && { groups }),
  };
}
