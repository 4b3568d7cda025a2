import {
  type BatchViolation,
  gamesOf,
  pointsOf,
  type Results,
  type Standing,
} from '../batch/results/results';
import { type SeriesSummary, summariseSeries, warningsOf } from './summary';
import type { BatchPlan } from '../batch/plan';
import { SPRT_BOUND } from '../batch/stats/pairs';
import { plural, printable, shorten, signedElo } from '../core/text';
import type { BatchReport, SeriesReport, TournamentReport } from './documents';
import { headingJson } from './match';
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

export function standingsLines(results: Results, { style }: View): string[] {
  const standings = results.standings();
  const [heading = '', ...rows] = tableLines(
    [
      ['#', 'Bot', 'Points', 'Games', 'Wins', 'Draws', 'Losses', 'Elo', '95% interval'],
      ...standings.map(({ rank, bot, points, games, wins, draws, losses, elo, eloLow, eloHigh, broken }) => {
        return [
          rank,
          shorten(bot, 48),
          points,
          games,
          wins,
          draws,
          losses,
          ...(broken === undefined
            ? [signedElo(elo), `${signedElo(eloLow)} to ${signedElo(eloHigh)}`]
            : ['–', 'not rated']),
        ];
      }),
    ],
    [1],
  );
  if (!results.schedule.isEven) rows.push(style('dim', tellRanking(results)));
  if (standings.length > MAX_CROSS_TABLE) return [style('bold', heading), ...rows];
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
  return [style('bold', heading), ...rows, '', style('bold', crossHeading), ...cross];
}

export function tournamentJson(results: Results): TournamentReport {
  const standings = results.standings().map((row, own) => {
    const { bot, rank, games, points, wins, draws, losses, broken } = row;
    const rating = {
      elo: roundElo(row.elo)!,
      eloLow: roundElo(row.eloLow)!,
      eloHigh: roundElo(row.eloHigh)!,
    };
    return {
      bot,
      rank,
      games,
      points,
      wins,
      draws,
      losses,
      ...rating,
      against: pointsAgainst(row, own),
      broken,
    };
  });
  return { ...batchJson(results), standings };
}

export function standingsCsv(standings: readonly Standing[]): string {
  return csvOf([
    [
      'rank',
      'bot',
      'points',
      'games',
      'wins',
      'draws',
      'losses',
      'elo',
      'elo low',
      'elo high',
      ...standings.map(({ bot }) => `against ${bot}`),
    ],
    ...standings.map(
      ({ rank, bot, points, games, wins, draws, losses, elo, eloLow, eloHigh, against }, row) => [
        ...[
          rank,
          bot,
          points,
          games,
          wins,
          draws,
          losses,
          roundElo(elo)!,
          roundElo(eloLow)!,
          roundElo(eloHigh)!,
        ],
        ...against.map((score, column) => (column === row || gamesOf(score) === 0 ? '' : pointsOf(score))),
      ],
    ),
  ]);
}
