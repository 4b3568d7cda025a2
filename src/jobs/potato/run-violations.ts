import { type CountedViolation, type Violation, ViolationCounter } from '../../core/violation';
import type { SeatedBot } from '../../bots/seat';
import type { Replay } from '../../replay/replay';
import type { Lineup } from '../../arena/lineup';
import { retrace } from '../../arena/retrace';

/** A bot can print a different wrong line on every turn. Beyond this many, they count with the first of their code. */
const MAX_DISTINCT_LINES = 100;
/** Each starts the bot again. */
const MAX_RETRACED_GAMES = 12;

interface Entry extends CountedViolation {
  /** The game in which it first happened, and that game's number. */
  replay: Replay;
  number: number;
}

function keyOf({ code, output = '' }: Violation): string {
  return `${code} ${output}`;
}

/** Lines that differ only in their numbers very likely come from one statement. */
function shapeOf(violation: Violation): string {
  return keyOf(violation).replace(/\d+/g, '0');
}

/**
 * The violations of one bot over many games, counted by the line that it printed. They are placed only once the bot
 * has ended, as a crash's stack trace comes last.
 */
export class RunViolations {
  private readonly entries = new Map<string, Entry>();

  add(replay: Replay, number: number): void {
    for (const violation of replay.violations) {
      const entry = this.entryOf(violation);
      if (entry) entry.count++;
      else this.entries.set(keyOf(violation), { violation, count: 1, replay, number });
    }
  }

  async place(lineup: Lineup, seat: SeatedBot, signal?: AbortSignal): Promise<Entry[]> {
    const retraced = new Map<Replay, Replay>();
    const byShape = new Map<string, Violation>();
    const counter = new ViolationCounter<Entry>();
    for (const entry of this.entries.values()) {
      const { replay, number, violation: unplaced } = entry;
      entry.violation = seat.place(unplaced);
      if (entry.violation.placedBy === 'guess' && unplaced.severity === 'error') {
        // A run ends with a silence, which is worth a place however many wrong lines came before it.
        const worthIt = retraced.size < MAX_RETRACED_GAMES || replay.turns[unplaced.turn]!.seats[0]!.silence;
        if (!retraced.has(replay) && worthIt) {
          const violations = replay.violations.map((violation) => seat.place(violation));
          retraced.set(replay, await retrace(lineup, { ...replay, violations }, signal));
        }
        const again = retraced
          .get(replay)
          ?.violations.find(({ turn, code }) => turn === unplaced.turn && code === unplaced.code);
        entry.violation = again ?? entry.violation;
      }
      // A bot that remembers earlier games does not repeat itself when it is given one alone.
      const twin = byShape.get(shapeOf(unplaced));
      if (entry.violation.placedBy !== 'guess') byShape.set(shapeOf(unplaced), twin ?? entry.violation);
      else if (twin) entry.violation = twin;
      const message = unplaced.message.replace(/^Turn/, `Game ${number}, turn`);
      counter.add({ ...entry, violation: { ...entry.violation, message } });
    }
    return counter.all;
  }

  /** After `place`: one of the run's violations, where the first like it is. */
  placed(violation: Violation): Violation {
    const { location, placedBy, printedAt } = this.entryOf(violation)!.violation;
    return { ...violation, ...(location && { location, placedBy }), ...(printedAt && { printedAt }) };
  }

  private entryOf(violation: Violation): Entry | undefined {
    const entry = this.entries.get(keyOf(violation));
    if (entry || this.entries.size < MAX_DISTINCT_LINES) return entry;
    return [...this.entries.values()].find((known) => known.violation.code === violation.code);
  }
}
