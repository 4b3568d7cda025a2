import type { Command } from 'commander';
import { USUAL_TOURNAMENT_GAMES } from '../../batch/kinds/tournament';
import type { Results } from '../../batch/results/results';
import { type Condition, parseCondition } from '../../core/conditions';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { homeOfSite } from '../../jobs/site';
import { readStandings, type StandingsRequest } from '../../jobs/standings';
import { standingsCsv, standingsLines, tellUnfinished, tournamentJson } from '../../report/batch';
import { journalJson, journalLines } from '../../report/standings';
import { writeAtomically } from '../../storage/files';
import {
  addBatchOptions,
  type BatchFlags,
  gameCount,
  printBatch,
  type Report,
  runBatch,
  SAME_BOTS,
  SEATS,
} from '../batches';
import { botOfText } from '../bot-arguments';
import { warn } from '../terminal';
import { accepted } from '../values';

const CSV = ['--csv <file>', 'save the standings and the cross table for a spreadsheet'] as const;

const REPORT: Report = { lines: standingsLines, json: tournamentJson };

async function saveCsv(path: string | undefined, results: Results): Promise<void> {
  if (path !== undefined) await writeAtomically(path, standingsCsv(results.standings()));
}

async function tournament(
  bots: string[],
  options: BatchFlags & { games: number; csv?: string; html?: string; gauntlet?: boolean },
): Promise<void> {
  const { games, gauntlet, html: site, json } = options;
  const results = await runBatch(
    { kind: 'tournament', bots: bots.map(botOfText), games, gauntlet, site },
    options,
    REPORT,
  );
  if (site !== undefined && !json) warn(printable(`Wrote the site. Open ${homeOfSite(site)} in a browser.`));
  await saveCsv(options.csv, results);
}

interface StandingsOptions extends Omit<StandingsRequest, 'journals'> {
  json?: boolean;
  csv?: string;
}

async function standings(journals: string[], options: StandingsOptions): Promise<void> {
  if (options.csv !== undefined && options.by !== undefined)
    throw new UserError('--csv holds one table, so it cannot go with --by. Choose its matches with --where.');
  const found = await readStandings({ ...options, journals });
  const { results } = found;
  const report: Report = {
    lines: (_, view) => journalLines(found, view),
    json: () => journalJson(found),
    isPlain: found.split !== undefined,
  };
  printBatch(results, report, options.json);
  for (const journal of results.unfinished) warn(tellUnfinished(journal));
  await saveCsv(options.csv, results);
}

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play every bot against every other')
    .argument('<bot...>', 'each bot as one argument; a folder stands for the bots in it')
    .option('--games <n>', 'how many matches for every two bots', gameCount, USUAL_TOURNAMENT_GAMES)
    .option(...SEATS)
    .option('--gauntlet', 'play only the first bot against the rest')
    .option(...CSV)
    .option('--html <dir>', 'write the results as web pages that work offline')
    .action(tournament);
  addBatchOptions(command);

  program
    .command('standings')
    .description('merge journals into one table')
    .argument('<journal...>', 'the files that --journal wrote')
    .option('--by <name>', 'split the results by a figure, by seat or by turns')
    .option(
      '--where <condition>',
      'count only some matches, as in "cells>50"; may be repeated',
      (text: string, earlier?: Condition[]) => [...(earlier ?? []), accepted(parseCondition(text))],
    )
    .option('--bot <name>', "whose seat and figures count (default: the first bot's)")
    .option('--json', 'print one JSON document and nothing else')
    .option(...CSV)
    .option(...SAME_BOTS)
    .action(standings);
}
