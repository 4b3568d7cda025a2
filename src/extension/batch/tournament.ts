import * as vscode from 'vscode';
import { BUILTIN_PREFIX, type GameInfo, nameOfGame } from '../../core/game';
import { roundRobinSize } from '../../core/round-robin';
import { describeSettings, type Settings } from '../../core/settings';
import { plural } from '../../core/text';
import type { BotRef } from '../../messages/server';
import { answered, inert } from '../notify';
import { BotPicker, sameBot } from '../pick/bots';
import type { Target } from '../pick/chosen-bot';
import { isCalled, pickGame } from '../pick/game';
import { pickSettings } from '../pick/settings';
import type { Services } from '../services';
import { stored } from './batches';
import { begin, isForSeveral } from './begin';
import { pickFirst } from './compare';
import { candidatesIn, type Item, itemsOf, mayPlay, pickEntrants } from './entrants';
import { askNumber } from './questions';
import { allowEntrantsGame } from './unconfined';

const TITLE = 'Run Tournament';

/** What every bot that is a program names for itself. */
function agreedSettings(chosen: readonly Item[]): Settings {
  const programs = chosen.filter(({ ref }) => !ref!.words[0]!.startsWith(BUILTIN_PREFIX));
  const named = Object.entries(programs[0]?.settings ?? {});
  return Object.fromEntries(
    named.filter(([key, value]) =>
      programs.every(({ settings = {} }) => String(settings[key]) === String(value)),
    ),
  );
}

async function pickSeats({ seats: [fewest, most] }: GameInfo, bots: number): Promise<number> {
  const least = Math.max(2, fewest);
  const items = Array.from({ length: Math.min(most, bots) - least + 1 }, (_, more) => least + more).map(
    (seats) => ({
      label: `${seats} bots in each match`,
      seats,
    }),
  );
  if (items.length === 1) return least;
  return (
    await answered(
      vscode.window.showQuickPick(items, { title: TITLE, placeHolder: 'Choose how many play at once' }),
    )
  ).seats;
}

export async function runTournament(services: Services, folder: vscode.Uri | undefined): Promise<void> {
  const { engine, memory } = services;
  // What is on disk decides which files are bots.
  if (vscode.workspace.isTrusted) await vscode.workspace.saveAll(false);
  const picker = new BotPicker(engine, memory);
  let candidates = await candidatesIn(services, picker, folder?.fsPath);
  const games = await picker.games(isForSeveral);
  // Where no bot is sure of its game, they may play any of the user's.
  const unsure = candidates.bots.every(({ basis }) => basis === 'doubtful');
  const played = games.filter(
    (game) => (unsure && game.file !== undefined) || candidates.bots.some((bot) => isCalled(game, bot.game)),
  );
  const listed = await pickGame(TITLE, played.length > 0 ? played : games);
  if (listed.file !== undefined) candidates = await candidatesIn(services, picker, folder?.fsPath, true);
  await allowEntrantsGame(
    listed,
    candidates.bots.filter((bot) => mayPlay(bot, listed)),
  );
  const game = await picker.load(nameOfGame(listed));
  const remembered = memory.settingsOf(nameOfGame(game));
  const terms = Object.keys(remembered).length > 0 ? describeSettings(game.settings, remembered) : [];
  const title = inert([TITLE, game.title, ...terms].join(' · '));
  const chosen = await answered(pickEntrants(itemsOf(candidates, game), title, Math.max(2, game.seats[0])));
  const seats = await pickSeats(game, chosen.length);
  const settings = await pickSettings(game, memory, agreedSettings(chosen));

  const choices = [10, 2, 100].map((games) => ({
    label: `${games} matches for every two bots`,
    description: `${plural(roundRobinSize(chosen.length, seats, games), 'match', 'matches')} in all`,
    games,
  }));
  await begin(
    services,
    {
      kind: 'tournament',
      title: `Tournament of ${plural(chosen.length, 'bot')}`,
      bots: chosen.map(({ ref }) => ref!),
      fields: folder && [folder.fsPath],
      game,
      seats,
      settings,
    },
    { choices, prompt: 'How many matches for every two bots?' },
  );
}

/** The workspace's bots of a game and its built-in ones, but for these. */
async function othersThan(services: Services, game: GameInfo, known: readonly BotRef[]): Promise<Item[]> {
  const candidates = await candidatesIn(services, new BotPicker(services.engine, services.memory), undefined);
  return itemsOf(candidates, game).filter(({ ref }) => !ref || !known.some((one) => sameBot(one, ref)));
}

export async function runGauntlet(services: Services, target: Target | undefined): Promise<void> {
  const { engine, memory } = services;
  const { bot, game } = await pickFirst(new BotPicker(engine, memory), services, 'Run Gauntlet', target);
  const title = `Gauntlet for ${bot.label}`;
  const chosen = await answered(
    pickEntrants(await othersThan(services, game, [bot.ref]), inert(title), Math.max(1, game.seats[0] - 1)),
  );
  const bots = [bot.ref, ...chosen.map(({ ref }) => ref!)];
  const [seats, settings] = [
    await pickSeats(game, bots.length),
    await pickSettings(game, memory, bot.settings),
  ];
  const choices = [20, 100, 1000].map((games) => ({ label: `${games} matches against each`, games }));
  await begin(
    services,
    { kind: 'tournament', title, bots, game, seats, settings, gauntlet: 0 },
    { choices, prompt: 'How many matches against each?' },
  );
}

/** Only what is missing is played. */
export async function growTournament(services: Services, folder: string): Promise<void> {
  const { request } = await stored(folder);
  if (vscode.workspace.isTrusted) await vscode.workspace.saveAll(false);
  const game = await new BotPicker(services.engine, services.memory).load(request.game);
  const items = (await othersThan(services, game, request.bots)).map((item) => ({ ...item, picked: false }));
  const added = await answered(pickEntrants(items, inert(`${request.title} · tick any newcomers`), 0));
  const bots = [...request.bots, ...added.map(({ ref }) => ref!)];
  const title =
    request.gauntlet === undefined ? `Tournament of ${plural(bots.length, 'bot')}` : request.title;
  const prompt = 'How many matches for every two bots, with those that have been played?';
  const games = await askNumber(
    { title, prompt, pairings: (bots.length * (bots.length - 1)) / 2 },
    request.games,
  );
  await services.batches.play(folder, { ...request, title, bots, games });
}
