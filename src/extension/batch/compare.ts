import { basename, resolve, sep } from 'node:path';
import { namesApart } from '../../core/names';
import { UserError } from '../../core/result';
import type { Settings } from '../../core/settings';
import { plural } from '../../core/text';
import type { BotInfo } from '../../messages/server';
import { activeBotFile } from '../active-bot';
import { BotPicker } from '../pick/bots';
import { chooseBot, type ChosenBot, pickOpponents, type Target } from '../pick/chosen-bot';
import { pickSettings } from '../pick/settings';
import type { Services } from '../services';
import { begin, isForSeveral } from './begin';

const LENGTHS = {
  prompt: 'How many matches? They are played in pairs, so an odd number is rounded up.',
  choices: [
    // For bots that are about even, and seldom draw. The wider margin is of a game whose seed decides both matches of a pair.
    ...(
      [
        [100, '70 to 100'],
        [20, '160 to 270'],
        [1000, '20 to 30'],
      ] as const
    ).map(([games, margin]) => ({
      label: plural(games, 'match', 'matches'),
      description: `to within ${margin} Elo, if they are close`,
      games,
    })),
    {
      label: 'Until the answer is known',
      description: 'SPRT: is the first bot 20 Elo ahead, or not ahead at all?',
      games: 100_000,
      sprt: [0, 20] as [number, number],
    },
    {
      label: 'The seeds of saved replays…',
      description: 'such as those that you lost',
      games: 2,
      seedsFrom: '',
    },
  ],
};

export async function pickFirst(
  picker: BotPicker,
  { memory }: Services,
  title: string,
  target: Target | undefined,
): Promise<ChosenBot> {
  const chosen = await chooseBot(picker, memory, { title, wanted: isForSeveral, target });
  const { bot, game } = chosen;
  if (isForSeveral(game)) return chosen;
  throw new UserError(`${bot.label} plays ${game.title}, which is not a game for two bots.`);
}

type Named = Pick<BotInfo, 'ref' | 'label' | 'file'>;

/** Two versions with one label are told apart by their arguments, else by their folders. */
function titleOf(first: Named, second: Named): string {
  if (first.label !== second.label) return `${first.label} against ${second.label}`;
  const nameable = [first, second].map(({ ref: { words }, label, file }) => {
    const own = words.findIndex((word) => basename(word) === label);
    const folders = file?.split(sep).slice(0, -1) ?? [];
    return {
      key: [label, ...words.slice(Math.max(0, own) + 1)].join(' '),
      // A project goes by the name of its folder.
      folders: folders.includes(label) ? folders.slice(0, folders.lastIndexOf(label)) : folders,
    };
  });
  return namesApart(nameable).join(' against ');
}

function compare(
  services: Services,
  { bot, game }: ChosenBot,
  other: Named,
  settings: Settings,
): Promise<void> {
  const title = titleOf(bot, other);
  return begin(services, { kind: 'series', title, bots: [bot.ref, other.ref], game, settings }, LENGTHS);
}

export async function compareBots(services: Services, target: Target | undefined): Promise<void> {
  const picker = new BotPicker(services.engine, services.memory);
  const chosen = await pickFirst(picker, services, 'Compare Bots', target);
  const { opponents, settings } = await pickOpponents(picker, services.memory, chosen, [2, 2]);
  await compare(services, chosen, opponents[0]!, settings);
}

/** An entry of showdown.json is named, so that both sides have its arguments and environment. */
function committed({ ref, file, label }: BotInfo): Named {
  const [first = '', ...args] = ref.words;
  if (file === undefined || (first !== label && resolve(ref.cwd, first) !== file))
    throw new UserError(`${label} is not a source file, so it has no last commit. Choose a file.`);
  return { ref: { words: [`${first}@HEAD`, ...args], cwd: ref.cwd }, label: `${label}@HEAD` };
}

export async function compareWithCommit(services: Services, target: Target | undefined): Promise<void> {
  const { engine, memory } = services;
  const picker = new BotPicker(engine, memory);
  const chosen = await pickFirst(
    picker,
    services,
    'Compare with Last Commit',
    target ?? activeBotFile(memory),
  );
  const other = committed(chosen.bot);
  await compare(services, chosen, other, await pickSettings(chosen.game, memory, chosen.bot.settings));
}
