// A bot's own checks: the lines of its standard error that start with a mark.
import { printable, shorten } from './text';
import { GUESSED, type NewViolation, type Violation } from './violation';

export const CHECK_MARK = '[CHECK]';
/** Of one bot on one turn. */
export const MAX_CHECKS = 8;
export const MAX_CHECK_LENGTH = 300;
const LINE = /^[ \t]*\[CHECK\](.*)\r?\n/gm;
const LEAD = "the bot's own check failed";

/** Finds the checks in a text that comes in pieces. A line counts once it has its newline. */
export class CheckReader {
  private rest = '';

  read(piece: string): string[] {
    const text = this.rest + piece;
    const end = text.lastIndexOf('\n') + 1;
    this.rest = text.slice(end, end + 2 * MAX_CHECK_LENGTH);
    if (!text.includes(CHECK_MARK)) return [];
    const checks = Array.from(text.slice(0, end).matchAll(LINE), ([, said]) =>
      shorten(said!.trim(), MAX_CHECK_LENGTH),
    );
    return [...new Set(checks)].slice(0, MAX_CHECKS);
  }
}

export function checkViolation(seat: number, turn: number, text: string): NewViolation {
  const message = text === '' ? `${LEAD}.` : `${LEAD}: ${printable(text)}`;
  return { code: 'bot-check', seat, message, earlier: { turn, printed: [] } };
}

/** What the bot logged after the mark. */
export function textOfCheck({ message }: Violation): string {
  return message.slice(message.indexOf(LEAD) + LEAD.length + 2).replace(GUESSED, '');
}
