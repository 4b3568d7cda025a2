// Which bot and turn a debugging command is about.
import * as vscode from 'vscode';
import { UserError } from '../../core/result';
import type { TurnRef } from '../../messages/actions';
import { displayNames, programSeats } from '../../replay/replay';
import { answered, inert } from '../notify';
import { loadReplay, ReplayView, type Shown } from '../replay/view';

export interface SeatTurn {
  shown: Shown;
  seat: number;
  turn: number;
}

async function ofArgument(argument: unknown): Promise<SeatTurn> {
  const { replay: path, seat = -1, turn = -1 } = argument as Partial<TurnRef>;
  if (typeof path !== 'string') throw new UserError('This command takes { replay, seat, turn }, or nothing.');
  const shown = await loadReplay(vscode.Uri.file(path));
  if (!shown.replay.turns[turn]?.seats[seat])
    throw new UserError(`That replay has no turn ${turn} for seat ${seat}.`);
  return { shown, seat, turn };
}

async function pickSeat({ replay }: Shown, turn: number, title: string): Promise<number> {
  const seats = programSeats(replay);
  if (seats.length === 0) throw new UserError('Only built-in bots played this match.');
  if (seats.length === 1) return seats[0]!;
  const names = displayNames(replay);
  const items = seats.map((seat) => ({
    seat,
    label: inert(names[seat]!),
    description: inert(replay.bots[seat]!.label),
  }));
  const options = {
    title: title.includes('Turn') ? `${title}: turn ${turn}` : title,
    placeHolder: 'Choose the bot',
  };
  return (await answered(vscode.window.showQuickPick(items, options))).seat;
}

/** The command's argument, else the turn in view. */
export async function chooseTurn(argument: unknown, title: string): Promise<SeatTurn> {
  if (argument) return ofArgument(argument);
  const view = ReplayView.inFront();
  const shown = view?.shown;
  if (!shown) throw new UserError(`${title} works on the turn in view. Run a match or open a replay first.`);
  const turn = await view.pause();
  return { shown, turn, seat: await pickSeat(shown, turn, title) };
}
