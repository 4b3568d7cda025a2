import type { Command } from 'commander';
import { plural, printable } from '../../core/text';
import { batchJson, winsJson } from '../../report/batch';
import { addBatchOptions, type BatchFlags, gameCount, type Report, runBatch } from '../batches';
import { BOT_WORDS, botsOf, VERSUS } from '../bot-arguments';

const REPORT: Report = {
  isPlain: true,
  lines(results) {
    const { wins, draws } = winsJson(results);
    const letter = (bot: number): string => 'abcdefgh'[bot]!;
    return [
      results.plan.bots.map(({ name }, bot) => `${letter(bot)} is ${printable(name)}`).join(', '),
      ...(draws > 0 ? [plural(draws, 'draw')] : []),
      wins.map((won, bot) => `${letter(bot)}: ${won}`).join(' / '),
    ];
  },
  json: (results) => ({ ...batchJson(results), ...winsJson(results) }),
};

export function addBulk(program: Command): void {
  const command = program
    .command('bulk')
    .description('play N matches and count the wins')
    .usage(`N [options] A... ${VERSUS} B...`)
    .argument('<N>', 'how many matches', gameCount)
    .argument(`[${BOT_WORDS}...]`)
    .action(async (games: number, words: string[], options: BatchFlags) => {
      await runBatch({ kind: 'bulk', bots: botsOf(command, words), games }, options, REPORT);
    });
  addBatchOptions(command);
}
