import { firstsOf, type MatchResult, placesIn, ranksIn } from '../plan';

export const PAGE_ROWS = 15;

/** Bots are indexes into the view's list, here and below. */
export interface MatchQuery {
  bot?: number;
  against?: number;
  /** What the results are split by, and the group of that split whose matches are listed. */
  by?: string;
  group?: number;
  /** From 0. */
  page: number;
}

export interface MatchRow {
  /** From 0. */
  match: number;
  /** By seat. */
  bots: number[];
  ranks: number[];
  /** The bot that came first alone. */
  winner: number | null;
  reason: string;
  turns: number;
  /** By seat, whether it had an error or a warning. */
  faults: boolean[];
}

export interface MatchPage {
  rows: MatchRow[];
  /** On all pages. */
  count: number;
  page: number;
  /** How many are on the pages before. */
  from: number;
  /** The bot whose losses come first. */
  side?: number;
}

// The bytes of one match, which its seats' bots and then their ranks follow.
const [ENDING, FAULTS, SEATS] = [0, 1, 2];
/** `ENDING` is 0 until the match is played, and then this, or 1 more than the bot that won. */
const DRAWN = 255;
const GROUPS = 7;
/** A user's game may give every match a reason of its own. Later ones are listed with none. */
const MAX_REASONS = 2 ** 16;
/** Its multiples spread evenly over 0 to 1, however many are taken. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Every match of a batch in a few bytes, so that any page of a million can be listed at once. */
export class MatchIndex {
  private readonly bytes: Uint8Array;
  private readonly turns: Uint32Array;
  private readonly reasons: Uint16Array;
  private readonly reasonTexts = [''];
  private readonly reasonNumbers = new Map([['', 0]]);
  private readonly width: number;
  /** One past the last match played. */
  private end = 0;

  constructor(
    total: number,
    private readonly seats = 2,
  ) {
    this.width = SEATS + 2 * seats;
    this.bytes = new Uint8Array(total * this.width);
    this.turns = new Uint32Array(total);
    this.reasons = new Uint16Array(total);
  }

  add(result: MatchResult): void {
    const { match, bots, reason, turns, findings = [] } = result;
    if (!this.reasonNumbers.has(reason) && this.reasonTexts.length < MAX_REASONS)
      this.reasonNumbers.set(reason, this.reasonTexts.push(reason) - 1);
    const faults = findings.reduce((bits, { violation }) => bits | (1 << violation.seat), 0);
    const firsts = firstsOf(placesIn(result));
    this.bytes.set(
      [firsts.length > 1 ? DRAWN : firsts[0]! + 1, faults, ...bots, ...ranksIn(result)],
      match * this.width,
    );
    this.turns[match] = turns;
    this.reasons[match] = this.reasonNumbers.get(reason) ?? 0;
    this.end = Math.max(this.end, match + 1);
  }

  row(match: number): MatchRow | undefined {
    const [ending = 0, faults = 0, ...rest] = this.bytes.subarray(
      match * this.width,
      (match + 1) * this.width,
    );
    if (ending === 0) return undefined;
    const bots = rest.slice(0, this.seats);
    return {
      match,
      bots,
      ranks: rest.slice(this.seats),
      winner: ending === DRAWN ? null : ending - 1,
      reason: this.reasonTexts[this.reasons[match]!]!,
      turns: this.turns[match]!,
      faults: bots.map((_, seat) => (faults & (1 << seat)) !== 0),
    };
  }

  /** Those with violations first; then, and among them, the losses of `side`. Forfeits by `absent` bots are last. */
  page(
    { bot, against, page: wanted }: MatchQuery,
    side: number | undefined,
    absent: boolean[],
    only?: ReadonlySet<number>,
  ): MatchPage {
    const groupOf = (match: number): number => {
      const ending = this.at(match, ENDING);
      if (ending === 0 || (bot !== undefined && !this.seated(match, (one) => one === bot))) return -1;
      if (only?.has(match) === false) return -1;
      if (against !== undefined && !this.seated(match, (one) => one === against)) return -1;
      if (this.seated(match, (one) => absent[one])) return GROUPS - 1;
      const result = ending === DRAWN ? 1 : ending - 1 === side ? 2 : 0;
      return result + (this.at(match, FAULTS) === 0 ? 3 : 0);
    };
    // Counting each group first tells where it starts, so nothing is sorted or collected.
    const counts = new Array<number>(GROUPS).fill(0);
    for (let match = 0; match < this.end; match++) {
      const group = groupOf(match);
      if (group >= 0) counts[group]!++;
    }
    let count = 0;
    const places = counts.map((size) => (count += size) - size);
    const page = Math.max(0, Math.min(wanted, Math.ceil(count / PAGE_ROWS) - 1));
    const rows: MatchRow[] = [];
    for (let match = 0; match < this.end; match++) {
      const group = groupOf(match);
      const place = group < 0 ? -1 : places[group]!++ - page * PAGE_ROWS;
      if (place >= 0 && place < PAGE_ROWS) rows[place] = this.row(match)!;
    }
    return { rows, count, page, from: page * PAGE_ROWS, side };
  }

  /** Successive numbers give matches from all over the batch, and none that an `absent` bot forfeited. */
  feature(number: number, absent: boolean[]): number | undefined {
    const shown: number[] = [];
    for (let match = 0; match < this.end; match++) {
      if (this.at(match, ENDING) !== 0 && !this.seated(match, (bot) => absent[bot])) shown.push(match);
    }
    return shown[Math.floor(((number * GOLDEN) % 1) * shown.length)];
  }

  private seated(match: number, isIt: (bot: number) => boolean | undefined): boolean {
    for (let seat = 0; seat < this.seats; seat++) if (isIt(this.at(match, SEATS + seat))) return true;
    return false;
  }

  private at(match: number, field: number): number {
    return this.bytes[match * this.width + field] ?? 0;
  }
}
