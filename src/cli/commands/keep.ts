import { relative } from 'node:path';
import type { Command } from 'commander';
import { keepVersion, ratedVersions, VERSION_GAMES } from '../../jobs/keep';
import { printable, shorten, signedElo } from '../../core/text';
import { titledTable } from '../../report/measures';
import { type BatchFlags, gameCount, JOBS, playBatch } from '../batches';
import { BOT_WORDS, botOfWords } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf } from '../options';
import { print, printJson, viewOf, warn } from '../terminal';

interface Options extends BatchFlags {
  note?: string;
  games: number;
}

async function keep(words: string[], options: Options, command: Command): Promise<void> {
  const { note = '', games, json } = options;
  const { pool, name, isNew, gauntlet } = await keepVersion(
    botOfWords(command, words),
    note,
    choicesOf(options, catchInterrupts()),
  );
  if (!json)
    warn(isNew ? printable(`Kept as ${name}, in ${relative('', pool)}.`) : `It is the same as ${name}.`);
  if (gauntlet) {
    const { refs, journal, options: choices } = gauntlet;
    await playBatch(
      { kind: 'tournament', refs, choices, games, gauntlet: true },
      { ...options, journal },
      json ? undefined : { lines: () => [], json: () => ({}) },
    );
  }
  const versions = await ratedVersions(pool);
  if (json) {
    printJson({ kept: name, versions });
    return;
  }
  const rows = versions.map(({ name, date, note, rating }) => [
    name,
    date.slice(0, 10),
    ...(rating
      ? [signedElo(rating.elo), `${signedElo(rating.eloLow)} to ${signedElo(rating.eloHigh)}`, rating.games]
      : ['–', 'not rated', 0]),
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
    .action(keep);
  addPlayOptions(addGameOptions(command));
}
