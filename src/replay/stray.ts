// Why a bot does not do again what a replay has.
import { printable } from '../core/text';
import { askOf, type Replay } from './replay';
import { describeMatch } from './story';

/** Completes a sentence that starts with the bot. */
export const WHY_STRAYED =
  'depends on the clock, on a file, or on random numbers that do not come from the match. To repeat a match exactly, seed every generator with SHOWDOWN_SEED, and count steps in place of time.';

/** Tells a fingerprint from those in the replays of earlier releases, with which it cannot be compared. */
export const FINGERPRINT_PREFIX = 'm';

export function whyStrayed(recorded: string | undefined, now: string | undefined): string {
  if (!recorded?.startsWith(FINGERPRINT_PREFIX) || now === undefined)
    return `Either it has been edited, or it ${WHY_STRAYED}`;
  return recorded === now
    ? `Its code is the same, so it ${WHY_STRAYED}`
    : 'It has been edited since the match. Run the match again, and use that one.';
}

/** Of two matches on one seed, how an unchanged bot answered the same input in two ways, if one did. */
export function strayBetween(before: Replay, after: Replay): string | undefined {
  if (describeMatch(before) !== describeMatch(after)) return undefined;
  for (const [seat, { label, fingerprint, words }] of after.bots.entries()) {
    const was = before.bots[seat];
    if (fingerprint === undefined || was?.fingerprint !== fingerprint || was.words.join() !== words.join())
      continue;
    for (const [turn, { seats }] of after.turns.entries()) {
      const [then, now] = [before.turns[turn]?.seats[seat], seats[seat]!];
      if (then?.input !== now.input || !askOf(then, seat) !== !askOf(now, seat)) break;
      if (then.output === now.output && then.silence === now.silence) continue;
      return printable(
        `This is not the same match: ${label} answered differently on turn ${turn}. ${whyStrayed(fingerprint, fingerprint)}`,
      );
    }
  }
  return undefined;
}
