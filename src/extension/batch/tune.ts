import * as vscode from 'vscode';
import { parseParams, printParam } from '../../core/params';
import { orRefuse } from '../../core/result';
import { plural } from '../../core/text';
import type { BotInfo, BotRef } from '../../messages/server';
import { ListVersions } from '../../messages/versions';
import { storedBatches } from '../../storage/batch-store';
import { answered, inert } from '../notify';
import { BotPicker, sameBot } from '../pick/bots';
import { type ChosenBot, pickOpponents, type Target } from '../pick/chosen-bot';
import type { Services } from '../services';
import { begin } from './begin';
import { pickFirst } from './compare';
import { candidatesIn, type Item, itemsOf, pickEntrants } from './entrants';

const LENGTHS = {
  prompt: 'How many matches to tune with? A quarter as many more test the result.',
  choices: (
    [
      [1000, 'for one or two values'],
      [200, 'a first look'],
      [10_000, 'for many values, or small gains'],
    ] as const
  ).map(([games, description]) => ({ label: plural(games, 'match', 'matches'), description, games })),
};

/** The workspace's other bots, and this one's kept versions. */
async function opponentsFor(
  services: Services,
  picker: BotPicker,
  { bot, game }: ChosenBot,
): Promise<Item[]> {
  const others = itemsOf(await candidatesIn(services, picker, undefined), game).filter(
    ({ ref }) => !ref || !sameBot(ref, bot.ref),
  );
  const [kept = []] = await services.engine.request(ListVersions, { bots: [bot.ref] });
  const [first = '', ...args] = bot.ref.words;
  const versions = kept.map(({ name, note }) => ({
    label: `$(history) ${inert(`${bot.label}@${name}`)}`,
    description: inert(note),
    ref: { words: [`${first}@${name}`, ...args], cwd: bot.ref.cwd },
  }));
  return [...versions, ...others];
}

export async function tuneBot(services: Services, target: Target | undefined): Promise<void> {
  const picker = new BotPicker(services.engine, services.memory);
  const chosen = await pickFirst(picker, services, 'Tune Bot', target);
  const { bot, game } = chosen;
  const last = (await storedBatches(services.batches.root)).find(
    ({ request }) => request.params && sameBot(request.bots[0]!, bot.ref),
  );
  const text = await answered(
    vscode.window.showInputBox({
      title: inert(`Tune ${bot.label}`),
      prompt:
        'Which environment variables does it read, and in what ranges? A value is whole if both its bounds are.',
      placeHolder: 'DEPTH=1..8 GREED=0.0..1.0',
      value: last?.request.params!.map(printParam).join(' '),
      validateInput(typed) {
        const parsed = parseParams(typed);
        return parsed.ok ? undefined : inert(parsed.error);
      },
    }),
  );
  let field: BotRef[] | undefined;
  const several = {
    label: '$(organization) Several Opponents…',
    description: 'values that beat one bot may not beat another',
    async lead(): Promise<BotInfo> {
      const items = await opponentsFor(services, picker, chosen);
      const ticked = await answered(pickEntrants(items, inert(`Tune ${bot.label} against…`), 2));
      field = ticked.map(({ ref }) => ref!);
      return bot;
    },
  };
  const { opponents, settings } = await pickOpponents(picker, services.memory, chosen, [2, 2], false, [
    several,
  ]);
  const title = `Tuning ${bot.label} against ${field ? plural(field.length, 'bot') : opponents[0]!.label}`;
  await begin(
    services,
    {
      kind: 'tune',
      title,
      bots: [bot.ref, ...(field ?? [opponents[0]!.ref])],
      game,
      settings,
      params: orRefuse(parseParams(text)),
    },
    LENGTHS,
  );
}
