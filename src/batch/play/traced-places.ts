import { type Place, placed, type Violation, violationKey } from '../../core/violation';

/** How often one kind of fault of one bot is traced, by playing its input to the bot again. */
const MAX_RETRACES = 6;

interface Kind {
  retraces: number;
  byOutput: Map<string | undefined, Place>;
  /** Every place that it was traced to. */
  places: Map<string, Place>;
}

/** Where tracing has put each kind of fault, so that a batch need not trace every one. */
export class TracedPlaces {
  private readonly kinds = new Map<string, Kind>();

  /** Which of one match's faults to trace. `bots` names the seats. */
  choose(faults: readonly Violation[], bots: readonly string[]): Violation[] {
    const chosen = faults.filter((fault) => {
      const { retraces, byOutput } = this.kindOf(fault, bots);
      // Standard error is not traced.
      return (
        fault.code !== 'bot-check' &&
        fault.placedBy === 'guess' &&
        retraces < MAX_RETRACES &&
        !byOutput.has(fault.output)
      );
    });
    for (const kind of new Set(chosen.map((fault) => this.kindOf(fault, bots)))) kind.retraces++;
    return chosen;
  }

  learn(fault: Violation, bots: readonly string[], traced: Violation): void {
    const { location, placedBy, printedAt } = traced;
    if (placedBy === 'guess') return;
    const { byOutput, places } = this.kindOf(fault, bots);
    if (fault.output !== undefined) byOutput.set(fault.output, { location, placedBy, printedAt });
    places.set(violationKey(traced), { location, placedBy, printedAt });
  }

  /** One that was not traced goes where the same line did, else where all others of its kind did, if they agree. */
  place(fault: Violation, bots: readonly string[]): Violation {
    const { byOutput, places } = this.kindOf(fault, bots);
    const [only, other] = places.values();
    return placed(fault, byOutput.get(fault.output) ?? (other ? undefined : only));
  }

  private kindOf(fault: Violation, bots: readonly string[]): Kind {
    const key = `${bots[fault.seat]!} ${violationKey({ ...fault, seat: 0 })}`;
    if (!this.kinds.has(key)) this.kinds.set(key, { retraces: 0, byOutput: new Map(), places: new Map() });
    return this.kinds.get(key)!;
  }
}
