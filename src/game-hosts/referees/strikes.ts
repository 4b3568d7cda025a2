// From SDK 4.7.2, a limit comes with some grace added. An answer in that time is a strike, and the third ends the match.
import type { Ask, Reply } from '../../core/session';
import { duration } from '../../core/text';
import type { NewViolation } from '../../core/violation';

const STRIKES = 3;
/** With no host to tell us, this first limit gives the grace away. */
const [USUAL_FIRST_MS, USUAL_GRACE_MS] = [1000, 50];

export class Strikes {
  private graceMs: number | undefined;
  private readonly counts = new Map<number, number>();

  /** Splits the limit that the referee has sent. `told` is the grace, if our host has just said what that is. */
  split(sentMs: number, monitors: boolean, told: string | undefined): Pick<Ask, 'limitMs' | 'graceMs'> {
    const isUsual = monitors && sentMs === USUAL_FIRST_MS + USUAL_GRACE_MS;
    const graceMs = (this.graceMs ??= told === undefined ? (isUsual ? USUAL_GRACE_MS : 0) : Number(told));
    return graceMs > 0 && sentMs > graceMs
      ? { limitMs: sentMs - graceMs, graceMs }
      : { limitMs: Math.max(1, sentMs) };
  }

  /** The time to report. The referee knows nothing of a limit that the user has changed. */
  usedMs({ limitMs: own = 0, graceMs = 0 }: Ask, { ms = 0, limitMs, includesGrace }: Reply): number {
    const whole = includesGrace ? own + graceMs : own;
    return Math.floor((Math.round(ms * 100) / 100) * (limitMs ? whole / limitMs : 0));
  }

  /** What the referee will make of this answer. */
  count(ask: Ask, reply: Reply, turn: number): NewViolation[] {
    if (ask.graceMs === undefined || this.usedMs(ask, reply) <= ask.limitMs!) return [];
    const { seat, ms, limitMs } = reply;
    const strikes = 1 + (this.counts.get(seat) ?? 0);
    this.counts.set(seat, strikes);
    const common = { seat, earlier: { turn, printed: [] } };
    const took = `the bot took ${duration(ms!)} of its ${duration(limitMs!)}`;
    const strike: NewViolation = {
      ...common,
      code: 'time-strike',
      message: `${took}. That is strike ${strikes} of ${STRIKES}.`,
    };
    if (strikes !== STRIKES) return [strike];
    return [
      strike,
      {
        ...common,
        code: 'timeout',
        message: `${took}, and so was late for the third time. The bot is out of the match.`,
      },
    ];
  }
}
