import { relative } from 'node:path';
import type { Command } from 'commander';
import { expandFolders } from '../../arena/batch/entries';
import { mergeJournals } from '../../arena/batch/merge';
import type { Scoreboard } from '../../arena/batch/scoreboard';
import { summariseSeries } from '../../arena/batch/summary';
import { testSequentially } from '../../arena/stats/pairs';
import { printable } from '../../core/text';
import { GAMES } from '../../games';
import { seriesLines, standingsCsv, standingsJson, standingsLines } from '../../report/batch';
import { writeAtomically } from '../../storage/files';
import {
  addBatchOptions,
  type BatchOptions,
  gameCount,
  playBatch,
  printBatch,
  type Results,
} from '../batches';
import { botOfText } from '../bot-arguments';
import { viewOf, warn } from '../terminal';

const CSV = ['--csv <file>', 'save the standings and the cross table for a spreadsheet'] as const;

function resultsOf({ board }: { board: Scoreboard }): Results {
  const standings = board.standings();
  return { lines: standingsLines(standings, viewOf()), json: { standings: standingsJson(standings) } };
}

async function saveCsv(path: string | undefined, board: Scoreboard): Promise<void> {
  if (path !== undefined) await writeAtomically(path, standingsCsv(board.standings()));
}

async function tournament(
  bots: string[],
  options: BatchOptions & { games: number; csv?: string },
): Promise<void> {
  const { refs, passedOver } = await expandFolders(bots.map(botOfText), GAMES, options.game);
  for (const file of passedOver) {
    warn(
      printable(
        `${relative(process.cwd(), file)} does not read like a bot, so it is left out. Name it to have it play.`,
      ),
    );
  }
  const { board } = await playBatch({ kind: 'tournament', refs, games: options.games }, options, resultsOf);
  await saveCsv(options.csv, board);
}

async function standings(paths: string[], options: { json?: boolean; csv?: string }): Promise<void> {
  const { batches, board, planned } = await mergeJournals(paths);
  const terms = {
    ...batches[0]!,
    shard: [1, 1] as [number, number],
    seed: [...new Set(batches.map(({ seed }) => seed))].join(', '),
  };
  const results = resultsOf({ board });
  if (batches.length === 1 && terms.kind === 'series') {
    results.lines.push(
      '',
      ...seriesLines(
        terms,
        summariseSeries(terms, board, terms.sprt && testSequentially(board.headToHead.pairs, terms.sprt)),
        viewOf(),
      ),
    );
  }
  printBatch(terms, board, results, options.json);
  if (board.games < planned) warn(`Only ${board.games} of the ${planned} matches have been played.`);
  await saveCsv(options.csv, board);
}

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play every bot against every other')
    .argument('<bot...>', 'each bot as one argument; a folder stands for the bots in it')
    .option('--games <n>', 'how many matches for every two bots', gameCount, 10)
    .option(...CSV)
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
