import type { Command } from 'commander';
import type { Batch } from '../../arena/batch/batch';
import { plural, printable } from '../../core/text';
import { addBatchOptions, type BatchOptions, gameCount, playBatch, type Results } from '../batches';
import { BOT_WORDS, twoBots, VERSUS } from '../bot-arguments';

function resultsOf({ board, terms }: Batch): Results {
  const { wins, draws, losses } = board.headToHead;
  const [a, b] = terms.bots.map(({ name }) => printable(name));
  return {
    lines: [
      `a is ${a!}, b is ${b!}`,
      ...(draws > 0 ? [plural(draws, 'draw')] : []),
      `a: ${wins} / b: ${losses}`,
    ],
    json: { wins: [wins, losses], draws },
  };
}

export function addBulk(program: Command): void {
  const command = program
    .command('bulk')
    .description('play N matches and count the wins')
    .usage(`N [options] A... ${VERSUS} B...`)
    .argument('<N>', 'how many matches', gameCount)
    .argument(`[${BOT_WORDS}...]`)
    .action(async (games: number, words: string[], options: BatchOptions) => {
      await playBatch({ kind: 'bulk', refs: twoBots(command, words), games }, options, resultsOf);
    });
  addBatchOptions(command);
}
