import type { Command } from 'commander';
import { expandFolders, tellPassedOver } from '../../batch/entrants/folders';
import { mergeJournals } from '../../batch/journal/merge';
import { USUAL_GAMES } from '../../batch/plan';
import type { Results } from '../../batch/results/results';
import { summariseSeries } from '../../report/summary';
import {
  seriesLines,
  standingsCsv,
  standingsLines,
  tellUnfinished,
  tournamentJson,
} from '../../report/batch';
import { writeAtomically } from '../../storage/files';
import {
  addBatchOptions,
  type BatchFlags,
  gameCount,
  playBatch,
  printBatch,
  type Report,
  SEATS,
} from '../batches';
import { botOfText } from '../bot-arguments';
import { warn } from '../terminal';

const CSV = ['--csv <file>', 'save the standings and the cross table for a spreadsheet'] as const;

const REPORT: Report = { lines: standingsLines, json: tournamentJson };

async function saveCsv(path: string | undefined, results: Results): Promise<void> {
  if (path !== undefined) await writeAtomically(path, standingsCsv(results.standings()));
}

async function tournament(
  bots: string[],
  options: BatchFlags & { games: number; csv?: string; html?: string; gauntlet?: boolean },
): Promise<void> {
  const { refs, passedOver } = await expandFolders(bots.map(botOfText), { game: options.game });
  for (const file of passedOver) warn(tellPassedOver(file, process.cwd()));
  const results = await playBatch(
    { kind: 'tournament', refs, games: options.games, gauntlet: options.gauntlet, site: options.html },
    options,
    REPORT,
  );
  await saveCsv(options.csv, results);
}

async function standings(paths: string[], options: { json?: boolean; csv?: string }): Promise<void> {
  const results = await mergeJournals(paths);
  const { plan } = results;
  const isSeries = plan.kind === 'series' && plan.bots.length === 2;
  const lines: Report['lines'] = (_, view) => [
    ...standingsLines(results, view),
    ...(isSeries ? ['', ...seriesLines(plan, summariseSeries(results), view)] : []),
  ];
  printBatch(results, { ...REPORT, lines }, options.json);
  for (const journal of results.unfinished) warn(tellUnfinished(journal));
  await saveCsv(options.csv, results);
}

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play every bot against every other')
    .argument('<bot...>', 'each bot as one argument; a folder stands for the bots in it')
    .option('--games <n>', 'how many matches for every two bots', gameCount, USUAL_GAMES.tournament)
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
    .option('--json', 'print one JSON document and nothing else')
    .option(...CSV)
    .action(standings);
}
