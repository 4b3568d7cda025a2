// What is wrong with how an answer came, whatever it says.
import type { Game } from '../core/game';
import type { Ask, Session, Silence } from '../core/session';
import { duration, plural, quote } from '../core/text';
import type { NewViolation } from '../core/violation';
import type { Answer } from './player';

const SLOW_SHARE = 0.8;

function usualAdvice({ lines = 1 }: Ask, silence: Silence, waiting: boolean): string {
  const cost = 'It has no more say in this match.';
  if (silence !== 'late') return cost;
  return waiting
    ? `${cost} Print ${plural(lines, 'line')} for this input, and check that the bot reads no more lines than it is sent.`
    : `${cost} Look for a slow step, or a loop that ends without printing a whole line.`;
}

export function conductViolation(
  game: Game,
  session: Session,
  ask: Ask,
  turn: number,
  { seat, silence, cause, surplus, ms, limitMs }: Answer,
): NewViolation | undefined {
  if (silence) {
    if (!cause) return undefined;
    const { code, message, waiting = false, advice } = cause;
    const nameless = turn === 0 && (code === 'timeout' || code === 'exited');
    const cost = session.explainSilence?.(seat, silence, waiting) ?? usualAdvice(ask, silence, waiting);
    const rest = advice === undefined ? cost : `${cost.replace(/[.:] .*/, '.')} ${advice}`.trimEnd();
    return { code: nameless ? 'no-name' : code, seat, message: `${message} ${rest}` };
  }
  if (surplus !== undefined && !game.mayPrintAhead) {
    const due = (ask.lines ?? 1) === 1 ? 'one line a turn' : 'as many lines as are due';
    const message =
      limitMs === undefined
        ? `the bot gave more lines than were due, so ${quote(surplus)} was dropped.`
        : `the bot printed more lines than there were turns: ${quote(surplus)} came before this turn's input, so every answer from here on is stale. Print ${due}, and send debug text to standard error.`;
    return { code: 'extra-output', seat, message };
  }
  // One that has used its grace hears of that from the game.
  if (limitMs !== undefined && ms > limitMs * SLOW_SHARE && ms <= limitMs) {
    const message = `the bot took ${duration(ms)} of its ${duration(limitMs)}. On a slower machine it may time out.`;
    return { code: 'slow-turn', seat, message };
  }
  return undefined;
}
