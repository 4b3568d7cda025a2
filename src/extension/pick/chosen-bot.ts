import * as vscode from 'vscode';
import { type GameInfo, inLeague, nameOfGame } from '../../core/game';
import { randomSeed } from '../../core/seed';
import { describeSettings, type Settings } from '../../core/settings';
import { plural } from '../../core/text';
import type { BotInfo, BotRef, MatchRequest } from '../../messages/server';
import { activeBotFile, isGameFile } from '../active-bot';
import { leagueIn } from '../ladder';
import type { Memory } from '../memory';
import { type BotPicker, type BotQuestion, type GameFilter, sameBot } from './bots';
import { askSeed } from './seed';
import { changeItem, pickSettings } from './settings';

/** The bot that a command is about, and its game. */
export interface ChosenBot {
  bot: BotInfo;
  game: GameInfo;
}

/** A file from a menu of the editor's, or a bot or a game's file from the side bar. */
export type Target = vscode.Uri | BotInfo;

export function targetOf(argument: unknown): Target | undefined {
  const row = argument as { bot?: BotInfo; file?: vscode.Uri } | undefined;
  return argument instanceof vscode.Uri ? argument : (row?.bot ?? row?.file);
}

/** The bot that the command was given, else the user's choice, with the active file first. A game's file stands for its bots. */
export async function chooseBot(
  picker: BotPicker,
  memory: Memory,
  { title, wanted, target }: { title: string; wanted?: GameFilter; target: Target | undefined },
): Promise<ChosenBot> {
  // What is on disk decides which files are bots.
  if (vscode.workspace.isTrusted) await vscode.workspace.saveAll(false);
  const given = target ?? activeBotFile(memory);
  const placeHolder = 'Choose your bot';
  const isGame = given instanceof vscode.Uri && isGameFile(given);
  if (isGame && target) {
    const game = await picker.load(given.fsPath);
    const bot = await picker.pick({ title: `${title}: ${game.title}`, placeHolder, games: [game] });
    memory.ownBot = bot.ref;
    return { bot, game };
  }
  const active = isGame ? undefined : given instanceof vscode.Uri ? await picker.ofFile(given) : given;
  const activePath = vscode.window.activeTextEditor?.document.uri.fsPath;
  const favourite = ({ file, game }: BotInfo): boolean =>
    activePath !== undefined && [file, game].includes(activePath);
  const bot =
    target && active
      ? active
      : await picker.pick(
          { title, placeHolder, games: await picker.games(wanted), favourite },
          active ? [active] : [],
        );
  memory.ownBot = bot.ref;
  return { bot, game: await picker.gameOf(bot, wanted) };
}

/** The last opponent, unless that was in another league: then this league's boss. */
function likelyOpponent(memory: Memory, { bot, game }: ChosenBot, settings: Settings): BotRef | undefined {
  const last = memory.lastMatch;
  const own = game.programs?.find(({ leagues }) => leagues?.includes(Number(settings.league ?? 1)));
  const boss = leagueIn(game, settings)?.boss ?? own?.file;
  const stayed = last?.game === nameOfGame(game) && last.settings.league === settings.league;
  if (boss !== undefined && !stayed) return { words: [boss], cwd: bot.ref.cwd };
  return last?.bots.findLast((ref) => !sameBot(ref, bot.ref));
}

/**
 * Asks for opponents until the seats are filled. The settings are in view meanwhile, with a row that changes them. For
 * a `single` match, another row takes a seed.
 */
export async function pickOpponents(
  picker: BotPicker,
  memory: Memory,
  { bot, game }: ChosenBot,
  seats?: GameInfo['seats'],
  single = false,
  more: BotQuestion['more'] = [],
): Promise<{ opponents: BotInfo[]; settings: Settings; seed?: string }> {
  let seed: string | undefined;
  let settings = await pickSettings(game, memory, bot.settings);
  const opponents: BotInfo[] = [];
  const change = changeItem(game);
  const enough = { ...bot };
  const lead = async (): Promise<BotInfo> => {
    settings = await pickSettings(game, memory, settings, true);
    return ask();
  };
  const typeSeed = {
    label: '$(symbol-numeric) Type a Seed…',
    async lead(): Promise<BotInfo> {
      seed = await askSeed(seed ?? memory.lastMatch?.seed);
      return ask();
    },
  };
  const seatsNow = (): GameInfo['seats'] => seats ?? inLeague(game, settings).seats;
  const ask = (): Promise<BotInfo> => {
    const [least, most] = seatsNow();
    const likely = likelyOpponent(memory, { bot, game }, settings);
    const terms = [...describeSettings(game.settings, settings), ...(seed ? [`seed ${seed}`] : [])];
    const seated = [bot, ...opponents];
    const against = opponents.length > 0 ? ` ${opponents.map(({ label }) => label).join(', ')} and` : '';
    const start = {
      label: `$(play) Play with ${plural(seated.length, 'bot')}`,
      alwaysShow: true,
      bot: enough,
    };
    const count = ` for seat ${seated.length + 1} of ${least === most ? '' : 'up to '}${most}`;
    return picker.pick(
      {
        title: [`${bot.label} against${against}…`, ...terms].join(' · '),
        placeHolder: `Choose the opponent${most > 2 ? count : ''}`,
        games: [game],
        favourite: ({ ref }) =>
          likely && opponents.length === 0
            ? sameBot(ref, likely)
            : !seated.some((one) => sameBot(ref, one.ref)),
        top: seated.length >= least ? [start] : [],
        more: [...more, ...(change ? [{ ...change, lead }] : []), ...(single ? [typeSeed] : [])],
      },
      bot.file ? [bot] : [],
    );
  };
  for (let next; opponents.length + 1 < seatsNow()[1] && (next = await ask()) !== enough;)
    opponents.push(next);
  return { opponents, settings, seed };
}

/** A match of the chosen bot against whoever the user picks, on a new seed unless they type one. */
export async function pickMatch(picker: BotPicker, memory: Memory, chosen: ChosenBot): Promise<MatchRequest> {
  const { opponents, settings, seed } = await pickOpponents(picker, memory, chosen, undefined, true);
  const bots = [chosen.bot, ...opponents].map(({ ref }) => ref);
  return { bots, game: nameOfGame(chosen.game), settings, seed: seed ?? String(randomSeed()) };
}
