import * as vscode from 'vscode';
import { BUILTIN_PREFIX } from '../../core/game';
import type { BotRef } from '../../messages/server';
import { isHuman } from '../../replay/human';
import { labelsApart, type Replay } from '../../replay/replay';
import { answered, inert } from '../notify';
import { type BotPicker, sameBot } from './bots';

/** The person's seat, else that of the bot that they were working on, else the only program's. Failing those, it asks. */
async function ownSeat(bots: readonly BotRef[], labels: readonly string[], ownBot?: BotRef): Promise<number> {
  const programs = [...bots.keys()].filter((seat) => !bots[seat]!.words[0]?.startsWith(BUILTIN_PREFIX));
  const known = [bots.findIndex(isHuman), bots.findIndex((bot) => sameBot(bot, ownBot))].find(
    (seat) => seat >= 0,
  );
  if (known !== undefined) return known;
  if (programs.every((seat) => sameBot(bots[seat]!, bots[programs[0]!]))) return programs[0] ?? 0;
  const items = programs.map((seat) => ({
    label: inert(labels[seat]!),
    description: `seat ${seat + 1}`,
    seat,
  }));
  const options = { title: 'Change Opponent', placeHolder: 'Choose the bot that stays' };
  return (await answered(vscode.window.showQuickPick(items, options))).seat;
}

/** Asks who takes each seat of a match but the user's own. */
export async function pickRivals(
  picker: BotPicker,
  replay: Replay,
  bots: BotRef[],
  ownBot?: BotRef,
): Promise<BotRef[]> {
  const game = await picker.load(replay.about?.file ?? replay.game);
  const labels = labelsApart(replay.bots);
  const own = await ownSeat(bots, labels, ownBot);
  const seated = [...bots];
  for (const seat of bots.keys()) {
    if (seat === own) continue;
    const which = bots.length > 2 ? ` for seat ${seat + 1} of ${bots.length}` : '';
    const rival = await picker.pick({
      title: `${labels[own]!} against… · seed ${replay.seed}`,
      placeHolder: `Choose the opponent${which}, in place of ${labels[seat]!}`,
      games: [game],
    });
    seated[seat] = rival.ref;
  }
  return seated;
}
