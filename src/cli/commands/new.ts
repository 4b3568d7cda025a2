import { extname } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../core/result';
import { listOf, printable, quote } from '../../core/text';
import { BUILTIN_GAMES, builtinGame } from '../../games';
import { createAtomically } from '../../storage/files';
import { writeGame } from '../../storage/game-files';
import { startersOf } from '../../storage/starters';
import { VERSUS } from '../bot-arguments';
import { print } from '../terminal';
import { languageCalled } from '../../bots/languages';

const KINDS = `${listOf(
  BUILTIN_GAMES.map(({ id }) => id),
  'or',
)}; or "game", to write one`;

const quoted = (path: string): string => printable(/\s/.test(path) ? `"${path}"` : path);

async function create(kind: string, language: string, file: string | undefined): Promise<void> {
  const id = kind.toLowerCase();
  const game = builtinGame(id);
  if (!game && id !== 'game') throw new UserError(`There is no game called ${quote(kind)}. Choose ${KINDS}.`);
  const starters = startersOf(id);
  const wanted = languageCalled(language)?.id ?? language.toLowerCase();
  const starter = starters.find((one) => one.language === wanted || one.extension === `.${wanted}`);
  if (!starter) {
    const known = listOf(
      starters.map((one) => one.language),
      'or',
    );
    throw new UserError(`There is no ${id} starter in ${quote(language)}. Choose ${known}.`);
  }
  const name = file ?? (game ? 'bot' : 'nim');
  const path = extname(name) === '' ? name + starter.extension : name;
  const shown = quoted(path);
  if (game) {
    await createAtomically(path, starter.read());
    const trial =
      game.seats[1] === 1 ? `${id} ${shown}` : `${shown} ${VERSUS} builtin:${game.builtins[0]!.name}`;
    print(`Wrote ${shown}. Try it with: showdown ${trial}`);
  } else {
    const written = await writeGame(path, starter);
    const bot = quoted(written.bot);
    const trial =
      written.game === path ? `--game ${shown} ${bot} ${VERSUS} builtin:random` : `${bot} ${VERSUS} ${bot}`;
    print(
      `Wrote ${shown} and ${bot}${written.game === path ? '' : ', and named the game in showdown.json'}. Try them with: showdown ${trial}`,
    );
  }
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('write a starter bot, or a game of your own; never overwrites')
    .argument('<game>', KINDS)
    .argument('<language>', 'such as javascript, typescript or python')
    .argument('[file]', "where to write it (default: bot, or nim for a game, with the language's extension)")
    .action(create);
}
