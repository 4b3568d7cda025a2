import type { Command } from 'commander';
import { prepareHumanLineup, runHumanMatch } from '../../jobs/play-by-hand';
import { randomSeed } from '../../core/seed';
import { BUILTIN_GAMES } from '../../games';
import { HUMAN_WORD } from '../../replay/human';
import { matchJson } from '../../report/match';
import { writeReplay } from '../../storage/replay-file';
import { BOT_WORDS, botsOf } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { openTyping } from '../play-input';
import { Table } from '../play-table';
import { printJson } from '../terminal';

interface Options extends PlayOptions {
  replay?: string;
}

const HELP = `
Press the key of a move, or q to give up. Piped input is read as one move a line. Time limits
are for the bot alone. With no bot, a built-in one is the opponent.

Examples:
  showdown play bot.py
  showdown play --game potato`;

async function play(words: string[], options: Options, command: Command): Promise<void> {
  const signal = catchInterrupts();
  const human = { words: [HUMAN_WORD], cwd: process.cwd() };
  const refs = words.length > 0 ? [human, ...botsOf(command, words, true)] : [human];
  const lineup = await prepareHumanLineup(refs, choicesOf(options, signal));
  const output = options.json ? process.stderr : process.stdout;
  const table = new Table(openTyping(process.stdin), output);
  try {
    const seed = options.seed ?? randomSeed();
    const replay = await runHumanMatch(lineup, seed, (question) => table.choose(question), signal);
    table.tellEnding(replay);
    if (options.json) printJson(matchJson(replay));
    if (options.replay !== undefined) await writeReplay(options.replay, replay);
  } finally {
    table.close();
  }
}

export function addPlay(program: Command): void {
  const command = program
    .command('play')
    .description('play a game yourself, on no clock')
    .usage('[options] [BOT...]')
    .argument(`[${BOT_WORDS}...]`)
    .addHelpText('after', HELP)
    .action(play);
  addPlayOptions(
    addGameOptions(
      command,
      BUILTIN_GAMES.filter(({ byHand }) => byHand),
    ),
  ).option('--replay <file>', 'save the replay (.showdown)');
}
