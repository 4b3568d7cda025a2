import { extname } from 'node:path';
import type { Command } from 'commander';
import { requireGame } from '../../bots/find/games';
import { languageCalled } from '../../bots/languages';
import { BUILTIN_PREFIX, type GameRef, pathOfGame } from '../../core/game';
import { UserError } from '../../core/result';
import { listOf, printable, quote } from '../../core/text';
import { describeGame } from '../../game-hosts/load';
import { isRefereed } from '../../game-hosts/referees/describe';
import { BUILTIN_GAMES, builtinGame } from '../../games';
import { addToConfig, startersFor } from '../../jobs/rules';
import { createAtomically, statOf } from '../../storage/files';
import { writeGame } from '../../storage/game-files';
import { type Starter, startersOf } from '../../storage/starters';
import { VERSUS } from '../bot-arguments';
import { print } from '../terminal';
import { addLeague } from './rules';

const KINDS = `${BUILTIN_GAMES.map(({ id }) => id).join(', ')}, a name from showdown.json, a game's file or folder; or "game", to write one`;

const quoted = (path: string): string => printable(/\s/.test(path) ? `"${path}"` : path);

function choose(starters: readonly Starter[], kind: string, language: string): Starter {
  const wanted = languageCalled(language)?.id ?? language.toLowerCase();
  const starter = starters.find((one) => one.language === wanted || one.extension === `.${wanted}`);
  if (starter) return starter;
  const known = listOf(
    starters.map((one) => one.language),
    'or',
  );
  throw new UserError(printable(`There is no ${kind} starter in ${quote(language)}. Choose ${known}.`));
}

const withExtension = (name: string, { extension }: Starter): string =>
  extname(name) === '' ? name + extension : name;

async function createGame(language: string, file = 'nim'): Promise<void> {
  const starter = choose(startersOf('game'), 'game', language);
  const path = withExtension(file, starter);
  const written = await writeGame(path, starter);
  const [shown, bot] = [quoted(path), quoted(written.bot)];
  const trial =
    written.game === path ? `--game ${shown} ${bot} ${VERSUS} builtin:random` : `${bot} ${VERSUS} ${bot}`;
  print(
    `Wrote ${shown} and ${bot}${written.game === path ? '' : ', and named the game in showdown.json'}. Try them with: showdown ${trial}`,
  );
}

async function createBot(name: string, language: string, file = 'bot', league?: number): Promise<void> {
  const cwd = process.cwd();
  const given = requireGame(name, [cwd]);
  const starterOf = async (game: GameRef): Promise<Starter> =>
    choose(await startersFor(game, league, cwd), game.id, language);
  const path = withExtension(file, await starterOf(given));
  if (statOf(path)) throw new UserError(printable(`Cannot create ${path}: it already exists.`));
  // The bot's comment can name a folder only through showdown.json.
  const isFolderOrJar = isRefereed(given) && pathOfGame(given.file!) === given.file;
  const game = isFolderOrJar ? await addToConfig(given.file, cwd) : given;
  await createAtomically(path, (await starterOf(game)).text);

  const { seats, builtins } = await describeGame(game);
  const shown = quoted(path);
  const rivals = Array<string>(Math.max(2, seats[0]) - 1).fill(
    builtins[0] ? BUILTIN_PREFIX + builtins[0].name : shown,
  );
  const trial =
    builtinGame(game.id) && seats[1] === 1
      ? `${game.id} ${shown}`
      : [shown, ...(seats[1] === 1 ? [] : rivals)].join(` ${VERSUS} `);
  const named = isFolderOrJar ? `, and named the game ${game.id} in showdown.json` : '';
  print(`Wrote ${shown}${named}. Try it with: showdown ${trial}`);
}

export function addNew(program: Command): void {
  addLeague(program.command('new'))
    .description('write a starter bot, or a game of your own; never overwrites')
    .argument('<game>', KINDS)
    .argument('<language>', 'such as javascript, typescript or python')
    .argument('[file]', "where to write it (default: bot, or nim for a game, with the language's extension)")
    .action((kind: string, language: string, file: string | undefined, { league }: { league?: number }) =>
      kind.toLowerCase() === 'game' ? createGame(language, file) : createBot(kind, language, file, league),
    );
}
