import type { Game } from '../core/game';
import { type Violation, violationOf } from '../core/violation';
import type { SeatedBot } from '../bots/seat';
import type { Replay } from '../replay/replay';

/** Where printing ahead is legal, a bot that answers each input twice still plays on ever older news. It must be running. */
export async function runningAhead(
  game: Game,
  { turns }: Replay,
  seat: number,
  bot: SeatedBot,
): Promise<Violation[]> {
  const turn = turns.findLastIndex(({ seats }) => seats[seat]!.input !== '');
  const { input, output } = turns[turn]?.seats[seat] ?? {};
  const lines = game.mayPrintAhead && input ? await bot.linesPerInput?.(input) : undefined;
  if (lines === undefined || lines < 2) return [];
  const message = `the bot prints ${lines} moves for each line that it reads. They are all played, so it falls ever further behind its opponent. Print one move for each line.`;
  return [violationOf({ code: 'extra-output', seat, message }, turn, output ? [output] : [])];
}
