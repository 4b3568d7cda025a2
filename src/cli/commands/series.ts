import { type Command, InvalidArgumentError } from 'commander';
import { USUAL_SERIES_GAMES } from '../../batch/kinds/series';
import { MAX_ELO } from '../../batch/plan';
import { seriesJson, seriesLines, standingsLines } from '../../report/batch';
import { summariseSeries } from '../../report/summary';
import { addBatchOptions, type BatchFlags, gameCount, type Report, runBatch, SEATS } from '../batches';
import { BOT_WORDS, botsOf, VERSUS } from '../bot-arguments';

interface Options extends BatchFlags {
  games?: number;
  seeds?: string;
  sprt?: [number, number];
}

function parseSprt(text: string): [number, number] {
  const [elo0 = NaN, elo1 = NaN] = /^([+-]?[\d.]+),\s*([+-]?[\d.]+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO) return [elo0, elo1];
  throw new InvalidArgumentError(
    `It must be two Elo differences within ±${MAX_ELO}, the smaller first, such as 0,20.`,
  );
}

const REPORT: Report = {
  lines: (results, view) =>
    results.plan.bots.length > 2
      ? standingsLines(results, view)
      : seriesLines(results.plan, summariseSeries(results), view),
  json: seriesJson,
};

export function addSeries(program: Command): void {
  const command = program
    .command('series')
    .description('find out which of two bots is better')
    .usage(`[options] A... ${VERSUS} B...`)
    .argument(`[${BOT_WORDS}...]`)
    .option(
      '--games <n>',
      `how many matches, rounded up to whole pairs (default: ${USUAL_SERIES_GAMES.plain}; with --sprt, at most ${USUAL_SERIES_GAMES.sprt})`,
      gameCount,
    )
    .option('--sprt <elo0,elo1>', 'stop once it is known which of these A leads by', parseSprt)
    .option('--seeds <folder>', 'play the seeds of the replays in this folder, from both seats')
    .option(...SEATS)
    .action(async (words: string[], options: Options) => {
      const { sprt, games, seeds: seedsFrom } = options;
      await runBatch(
        { kind: 'series', bots: botsOf(command, words), games, sprt, seedsFrom },
        options,
        REPORT,
      );
    });
  addBatchOptions(command);
}
