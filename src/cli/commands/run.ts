import type { Command } from 'commander';
import { playOneMatch } from '../../jobs/match';
import { matchJson, matchText } from '../../report/match';
import { writeReplay } from '../../storage/replay-file';
import { BOT_WORDS, botsOf, missingVersus, VERSUS } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { print, printJson, showProgress, viewOf } from '../terminal';

interface Options extends PlayOptions {
  replay?: string;
}

async function run(words: string[], options: Options, command: Command): Promise<void> {
  const bots = botsOf(command, words, true);
  const { replay } = await playOneMatch({ bots, seed: options.seed }, choicesOf(options, catchInterrupts()), {
    onGame(game) {
      if (bots.length === 1 && game.seats[0] > 1) throw missingVersus();
    },
    onTurn: (_turn, number) => showProgress(() => `Turn ${number}`),
  });
  try {
    if (options.replay !== undefined) await writeReplay(options.replay, replay);
  } finally {
    // The result is worth having even if it could not be saved.
    if (options.json) printJson(matchJson(replay));
    else print(matchText(replay, viewOf()));
  }
}

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .alias('ui')
    .description('play one match and tell it (the default command)')
    .usage(`[options] A... ${VERSUS} B... [${VERSUS} C...]`)
    .argument(`[${BOT_WORDS}...]`)
    .action(run);
  addPlayOptions(addGameOptions(command)).option('--replay <file>', 'save the replay (.showdown)');
}
