import type { Command } from 'commander';
import { MAX_TUNING_GAMES } from '../../batch/kinds/tuner';
import { USUAL_TUNING_GAMES } from '../../batch/kinds/tuning';
import { type Param, parseParam } from '../../core/params';
import { tuningJson, tuningLines } from '../../report/tuning';
import { addBatchOptions, type BatchFlags, runBatch, SEATS } from '../batches';
import { BOT_WORDS, botOfText, botsOf, VERSUS } from '../bot-arguments';
import { accepted, wholeNumber } from '../values';

interface Options extends BatchFlags {
  param: Param[];
  against?: string[];
  games: number;
  testGames?: number;
}

export function addTune(program: Command): void {
  const count = wholeNumber(1, MAX_TUNING_GAMES);
  const command = program
    .command('tune')
    .description('find good values for a bot, which reads them from environment variables')
    .usage(`--param NAME=LOW..HIGH [options] BOT... [${VERSUS} OPPONENT...]`)
    .argument(`[${BOT_WORDS}...]`)
    .requiredOption(
      '--param <name=low..high>',
      'a value to tune, whole if both bounds are; may be repeated',
      (text: string, earlier?: Param[]) => accepted(parseParam(text, earlier)),
    )
    .option(
      '--against <bot>',
      'an opponent, as one argument; may be repeated',
      (text: string, earlier?: string[]) => [...(earlier ?? []), text],
    )
    .option('--games <n>', 'how many matches to tune with', count, USUAL_TUNING_GAMES)
    .option(
      '--test-games <n>',
      'how many more to test the result with (default: a quarter, and at least 100)',
      count,
    )
    .option(...SEATS)
    .action(async (words: string[], options: Options) => {
      const { param: params, games, testGames, against = [] } = options;
      const bots = [...botsOf(command, words, against.length > 0), ...against.map(botOfText)];
      const request = { kind: 'tune', bots, games, params, testGames } as const;
      await runBatch(request, options, { lines: tuningLines, json: tuningJson });
    });
  addBatchOptions(command, false);
}
