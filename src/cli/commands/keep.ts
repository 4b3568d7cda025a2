import { relative } from 'node:path';
import type { Command } from 'commander';
import { ratingCells } from '../../core/standings';
import { plural, printable, shorten } from '../../core/text';
import { keepVersion, type KeepWatch, VERSION_GAMES } from '../../jobs/keep';
import { titledTable } from '../../report/measures';
import { type BatchFlags, gameCount, JOBS, SAME_BOTS, showingBatch } from '../batches';
import { BOT_WORDS, botOfWords } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf } from '../options';
import { print, printJson, viewOf, warn } from '../terminal';

interface Options extends BatchFlags {
  note?: string;
  games: number;
}

async function keep(words: string[], options: Options, command: Command): Promise<void> {
  const { note, games, seed, jobs, sameBots, json } = options;
  const request = { bot: botOfWords(command, words), note, games, seed, jobs, sameBots };
  const choices = choicesOf(options, catchInterrupts());
  const onKept: KeepWatch['onKept'] = ({ kept, copied, warnings = [] }, pool) => {
    if (json) return;
    warn(copied ? printable(`Kept as ${kept}, in ${relative('', pool)}.`) : `It is the same as ${kept}.`);
    if (copied)
      print(
        [`Copied ${plural(copied.length, 'file')}:`, ...copied.map((name) => `  ${printable(name)}`)].join(
          '\n',
        ),
      );
    for (const warning of warnings) warn(printable(warning));
  };
  const report = await showingBatch(
    options,
    json ? undefined : { lines: () => [], json: () => ({}) },
    (watch) => keepVersion(request, choices, { ...watch, onKept }),
  );
  const { versions } = report;
  if (json) {
    printJson(report);
    return;
  }
  const rows = versions.map(({ name, date, note, rating }) => [
    name,
    date.slice(0, 10),
    ...ratingCells(rating),
    rating?.games ?? 0,
    shorten(note, 60),
  ]);
  print(
    [
      '',
      ...titledTable(
        [['Version', 'Kept', 'Elo', '95% interval', 'Games', 'Note'], ...rows],
        [0, 5],
        viewOf(),
      ),
    ].join('\n'),
  );
}

export function addKeep(program: Command): void {
  const command = program
    .command('keep')
    .description('store this version of a bot, and rate it against the earlier ones')
    .usage('[options] BOT...')
    .argument(`<${BOT_WORDS}...>`)
    .option('--note <text>', 'what is new in it')
    .option('--games <n>', 'how many matches against each', gameCount, VERSION_GAMES)
    .option(...JOBS)
    .option(...SAME_BOTS)
    .action(keep);
  addPlayOptions(addGameOptions(command));
}
