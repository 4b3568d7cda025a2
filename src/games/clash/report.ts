import { type Action, ACTIONS } from './numbers';

/** A robot's line of 13 fields. Those of a higher league are 0. */
export interface RobotReport {
  id: number;
  ally: boolean;
  /** Percentages, rounded down to a quarter. A shield of 1 is nearly empty. */
  health: number;
  shield: number;
  /** On the turn before. */
  action: Action;
  targets: number[];
  enemyRange: number;
  borderRange: number;
  healthRank: number;
  shieldRank: number;
  totalRank: number;
  borderRank: number;
  enemyRank: number;
}

/** Another robot, as one of the reader's own sees it. */
export interface Sighting {
  id: number;
  ally: boolean;
  range: number;
  distRank: number;
  shieldComp: number;
  healthComp: number;
  totalComp: number;
}

/** All that a bot is told on one turn. */
export interface Report {
  /** Only on the first turn. */
  size?: number;
  robots: RobotReport[];
  /** By the id of each of the reader's own robots. */
  views: Map<number, Sighting[]>;
}

const [NEWLINE, SPACE, COMMA, MINUS, ZERO] = [10, 32, 44, 45, 48];

/** Reads fields in place: splitting the text would cost a boss more than the engine's whole turn. */
class Fields {
  private at = 0;
  /** The character that ended the last field. */
  private stop = NEWLINE;

  constructor(private readonly text: string) {}

  get done(): boolean {
    return this.at >= this.text.length;
  }

  get endsLine(): boolean {
    return this.stop === NEWLINE;
  }

  number(): number {
    const negative = this.text.charCodeAt(this.at) === MINUS;
    if (negative) this.at++;
    let value = 0;
    for (;;) {
      const code = this.done ? NEWLINE : this.text.charCodeAt(this.at++);
      if (code < ZERO || code > ZERO + 9) {
        this.stop = code;
        return negative ? -value : value;
      }
      value = value * 10 + code - ZERO;
    }
  }

  numbers(): number[] {
    const values = [this.number()];
    while (this.stop === COMMA) values.push(this.number());
    return values;
  }

  /** Steps over the word and its space, if they come next. */
  take(word: string): boolean {
    for (let index = 0; index < word.length; index++) {
      if (this.text.charCodeAt(this.at + index) !== word.charCodeAt(index)) return false;
    }
    if (this.text.charCodeAt(this.at + word.length) !== SPACE) return false;
    this.at += word.length + 1;
    return true;
  }

  skipLine(): void {
    while (!this.endsLine) this.number();
  }
}

function readRobot(fields: Fields, id: number, ally: boolean): RobotReport {
  return {
    id,
    ally,
    health: fields.number(),
    shield: fields.number(),
    action: ACTIONS.find((action) => fields.take(action)) ?? 'IDLE',
    targets: fields.numbers(),
    enemyRange: fields.number(),
    borderRange: fields.number(),
    healthRank: fields.number(),
    shieldRank: fields.number(),
    totalRank: fields.number(),
    borderRank: fields.number(),
    enemyRank: fields.number(),
  };
}

function readSighting(fields: Fields, id: number, ally: boolean): Sighting {
  return {
    id,
    ally,
    range: fields.number(),
    distRank: fields.number(),
    shieldComp: fields.number(),
    healthComp: fields.number(),
    totalComp: fields.number(),
  };
}

/** Reads one turn's input. A replay may hold any text there: that gives a report of no use, but never throws. */
export function readReport(input: string): Report {
  const report: Report = { robots: [], views: new Map() };
  const counts: number[] = [];
  let view: Sighting[] | undefined;
  for (const fields = new Fields(input); !fields.done;) {
    const id = fields.number();
    if (fields.endsLine) {
      counts.push(id);
      continue;
    }
    const ally = fields.take('ALLY');
    if (ally || fields.take('ENEMY')) {
      if (view) view.push(readSighting(fields, id, ally));
      else report.robots.push(readRobot(fields, id, ally));
    } else if (fields.take('ON_AIR')) report.views.set(id, (view = []));
    fields.skipLine();
  }
  if (counts.length === 4) report.size = counts[1]!;
  return report;
}
