import type { Command } from 'commander';
import { runBulk } from '../../arena/bulk';
import { prepareLineup } from '../../arena/lineup';
import { randomSeed } from '../../core/seed';
import { plural, printable } from '../../core/text';
import { GAMES } from '../../games';
import { describeMatch } from '../../replay/replay';
import { findingLines } from '../../report/violations';
import { BOT_WORDS, twoBots, VERSUS } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import {
  addGameOptions,
  addJobsOption,
  addPlayOptions,
  choicesOf,
  type PlayOptions,
  TWO_BOT_GAMES,
} from '../options';
import { print, printJson, showProgress, viewOf } from '../terminal';
import { wholeNumber } from '../values';

interface Options extends PlayOptions {
  jobs: number;
}

async function bulk(games: number, words: string[], options: Options, command: Command): Promise<void> {
  const signal = catchInterrupts();
  const lineup = await prepareLineup(twoBots(command, words), GAMES, choicesOf(options, signal));
  const seed = options.seed ?? randomSeed();
  const onProgress = (done: number): void => showProgress(() => `${done} of ${games}`);
  const { wins, draws, findings } = await runBulk(lineup, {
    games,
    seed,
    jobs: options.jobs,
    signal,
    onProgress,
  });

  const { game, settings } = lineup;
  if (options.json) {
    const violations = findings.map(({ violation, count }) => ({ ...violation, count }));
    return printJson({ game: game.id, seed: String(seed), ...settings, games, wins, draws, violations });
  }
  const labels = lineup.bots.map(({ label }) => printable(label));
  print(`${describeMatch(game, { settings, seed: String(seed) })} · ${plural(games, 'match', 'matches')}`);
  print(`a is ${labels[0]!}, b is ${labels[1]!}`);
  for (const finding of findings) print(findingLines(finding, labels, viewOf()).join('\n'));
  if (draws > 0) print(plural(draws, 'draw'));
  print(`a: ${wins[0]!} / b: ${wins[1]!}`);
}

export function addBulk(program: Command): void {
  const command = program
    .command('bulk')
    .description('play N matches and count the wins')
    .usage(`N [options] A... ${VERSUS} B...`)
    .argument('<N>', 'how many matches', wholeNumber(1, 1e9))
    .argument(`[${BOT_WORDS}...]`)
    .action(bulk);
  addJobsOption(addPlayOptions(addGameOptions(command, TWO_BOT_GAMES)));
}
