import type { BatchPlan } from '../batch/plan';
import type { BatchViolation, Results } from '../batch/results/results';
import { gamesOf, pointsOf, type Standing } from '../batch/results/standings';
import { SPRT_BOUND } from '../batch/stats/pairs';
import { byGroup, ratingCells } from '../core/standings';
import { plural, printable, shorten, signedElo } from '../core/text';
import type { BatchReport, SeriesReport, StandingReport, TournamentReport } from './documents';
import { headingJson } from './match';
import { type SeriesSummary, summariseSeries, tellConfinement, warningsOf } from './summary';
import { csvOf, tableLines } from './table';
import { type View, violationLines } from './violations';

/** A wider cross table fits no terminal. The CSV always has it. */
const MAX_CROSS_TABLE = 20;

export const roundElo = (elo: number | null): number | null =>
  elo === null ? null : Math.round(elo * 10) / 10 + 0;

export function batchViolationLines(violations: readonly BatchViolation[], view: View): string[] {
  return violations.flatMap((counted) => violationLines(counted, counted.bot, view));
}

export function tellUnfinished({ journal, played, planned }: Results['unfinished'][number]): string {
  return printable(`${journal} is incomplete. Only ${played} of the ${planned} matches have been played.`);
}

/** Null for two bots that have not met. */
function pointsAgainst({ against }: Standing, own: number): (number | null)[] {
  return against.map((score, column) => (column === own || gamesOf(score) > 0 ? pointsOf(score) : null));
}

export function batchJson(results: Results): BatchReport {
  const { plan, games, violations, unfinished } = results;
  const figures = results.measures.flatMap((measures, bot) =>
    measures.figures.map((figure) => ({ bot: plan.bots[bot]!.name, ...figure })),
  );
  const warnings = [...warningsOf(results), ...unfinished.map(tellUnfinished)];
  return {
    ...headingJson(plan),
    games,
    ...(tellConfinement(plan).length > 0 && { confined: plan.confined === true }),
    ...(warnings.length > 0 && { warnings }),
    violations: violations.map(({ violation, ...rest }) => ({ ...violation, ...rest })),
    ...(figures.length > 0 && { figures }),
  };
}

/** Sole first places by bot, and the matches that had none. */
export function winsJson({ records, games }: Results): Pick<SeriesReport, 'wins' | 'draws'> {
  const wins = records.map((record) => record.wins);
  return { wins, draws: wins.reduce((left, won) => left - won, games) };
}

export function brokenLines({ bots }: Pick<BatchPlan, 'bots'>): string[] {
  return bots.flatMap(({ name, broken }) =>
    broken === undefined ? [] : printable(`${name} is broken, and forfeits every match. ${broken}`),
  );
}

export function seriesLines(plan: BatchPlan, summary: SeriesSummary, { style }: View): string[] {
  const { games, wins, draws, elo, eloLow, eloHigh, pairs, sprt, conclusion } = summary;
  const [first, second] = plan.bots.map(({ name }) => printable(name)) as [string, string];
  const bounds = `±${SPRT_BOUND.toFixed(2)}`;
  return [
    `${first} against ${second}: ${plural(wins[0], 'win')}, ${plural(draws, 'draw')} and ${plural(wins[1], 'loss', 'losses')} in ${plural(games, 'match', 'matches')}`,
    `Pairs by points, from 0 to 2: ${pairs.join(', ')}`,
    `Elo ${signedElo(elo, wins[0] - wins[1])} for ${first} (95% interval: ${signedElo(eloLow, -1)} to ${signedElo(eloHigh, 1)})`,
    ...(sprt
      ? [
          `SPRT ${plan.sprt!.join(' against ')}: LLR ${sprt.llr.toFixed(2)} of ${bounds}, ${sprt.verdict ? `${sprt.verdict} accepted` : 'no verdict yet'}`,
        ]
      : []),
    style('bold', printable(conclusion)),
  ];
}

export function seriesJson(results: Results): SeriesReport {
  const common = { ...batchJson(results), bots: results.plan.bots.map(({ name }) => ({ name })) };
  if (common.bots.length > 2)
    return { ...common, ...winsJson(results), standings: tournamentJson(results).standings };
  const summary = summariseSeries(results);
  return {
    ...common,
    ...summary,
    elo: roundElo(summary.elo),
    eloLow: roundElo(summary.eloLow),
    eloHigh: roundElo(summary.eloHigh),
  };
}

/** For standings that points do not decide. */
export function tellRanking({ schedule }: Results): string {
  return schedule.rotation > 2
    ? 'Ranked by Elo. A point is for each bot outranked in a match, and a win for a sole first place.'
    : 'Ranked by Elo, as the bots have not all met equally often.';
}

export function tableOfGroup(rows: readonly Standing[], { style }: View): string[] {
  const [heading = '', ...lines] = tableLines(
    [
      ['#', 'Bot', 'Points', 'Games', 'Wins', 'Draws', 'Losses', 'Elo', '95% interval'],
      ...rows.map(({ rank, bot, points, games, wins, draws, losses, rating }) => [
        rank,
        shorten(bot, 48),
        points,
        games,
        wins,
        draws,
        losses,
        ...ratingCells(rating),
      ]),
    ],
    [1],
  );
  return [style('bold', heading), ...lines];
}

export function standingsLines(results: Results, view: View): string[] {
  const { style } = view;
  const standings = results.standings();
  const groups = byGroup(standings);
  const rows = groups.flatMap((group, index) => [
    ...(index > 0 ? [''] : []),
    ...(groups.length > 1 ? [`Group ${index + 1}`] : []),
    ...tableOfGroup(group, view),
  ]);
  if (!results.isEven) rows.push(style('dim', tellRanking(results)));
  if (standings.length > MAX_CROSS_TABLE) return rows;
  const [crossHeading = '', ...cross] = tableLines(
    [
      ['', 'Points against', ...standings.map((_, row) => row + 1)],
      ...standings.map((standing, row) => [
        row + 1,
        shorten(standing.bot, 32),
        ...pointsAgainst(standing, row).map((points, column) => (column === row ? '·' : (points ?? '–'))),
      ]),
    ],
    [1],
  );
  return [...rows, '', style('bold', crossHeading), ...cross];
}

function elosOf({ rating }: Standing): Pick<StandingReport, 'elo' | 'eloLow' | 'eloHigh'> {
  const { elo = null, eloLow = null, eloHigh = null } = rating ?? {};
  return { elo: roundElo(elo), eloLow: roundElo(eloLow), eloHigh: roundElo(eloHigh) };
}

export function tournamentJson(results: Results): TournamentReport {
  const rows = results.standings();
  const hasGroups = byGroup(rows).length > 1;
  const standings = rows.map((row, own) => {
    const { bot, group, rank, games, points, wins, draws, losses, broken } = row;
    return {
      bot,
      ...(hasGroups && { group }),
      rank,
      games,
      points,
      wins,
      draws,
      losses,
      ...elosOf(row),
      against: pointsAgainst(row, own),
      broken,
    };
  });
  return { ...batchJson(results), standings };
}

export function standingsCsv(standings: readonly Standing[]): string {
  type Column = [title: string, cell: (row: Standing, place: number) => string | number | null | undefined];
  const own = (['rank', 'bot', 'points', 'games', 'wins', 'draws', 'losses'] as const).map((key): Column => [
    key,
    (row) => row[key],
  ]);
  const columns: Column[] = [
    ...own,
    ['elo', (row) => elosOf(row).elo],
    ['elo low', (row) => elosOf(row).eloLow],
    ['elo high', (row) => elosOf(row).eloHigh],
    ...standings.map(({ bot }, column): Column => [
      `against ${bot}`,
      ({ against }, place) =>
        column === place || gamesOf(against[column]!) === 0 ? null : pointsOf(against[column]!),
    ]),
  ];
  if (byGroup(standings).length > 1) columns.push(['group', ({ group }) => group]);
  if (standings.some(({ broken }) => broken !== undefined))
    columns.push(['broken', ({ broken }) => broken && `broken: ${broken}`]);
  return csvOf([
    columns.map(([title]) => title),
    ...standings.map((row, place) => columns.map(([, cell]) => cell(row, place) ?? '')),
  ]);
}
