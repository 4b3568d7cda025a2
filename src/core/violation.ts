import { UserError } from './result';

/** Every violation code, with its severity. Codes are stable; docs/violations.md has a section for each. */
export const SEVERITIES = {
  'build-failed': 'error',
  'game-error': 'error',
  'no-name': 'error',
  timeout: 'error',
  crash: 'error',
  exited: 'error',
  'output-limit': 'error',
  'memory-limit': 'error',
  'invalid-output': 'error',
  'invalid-command': 'error',
  'malformed-order': 'error',
  'unknown-action': 'error',
  'not-your-robot': 'error',
  'bad-target': 'error',
  'conflicting-orders': 'error',
  'invalid-spend': 'error',
  'not-portable': 'warning',
  'ignored-text': 'warning',
  'ignored-order': 'warning',
  'extra-output': 'warning',
  'time-strike': 'warning',
  'bot-check': 'warning',
  'slow-turn': 'info',
  'empty-gun': 'info',
  'full-gun': 'info',
} as const;

export type Code = keyof typeof SEVERITIES;
export type Severity = 'error' | 'warning' | 'info';

/** UTF-16 offsets into a line of output, from 0; `end` is the first one left out. */
export interface Span {
  start: number;
  end: number;
}

/** Lines and columns count from 1; `endColumn` is the first one left out. */
export interface SourceLocation {
  file: string;
  line: number;
  column: number;
  endColumn?: number;
}

/** One way in which a bot broke the protocol, on one turn. */
export interface Violation {
  /** One of ours, or one that a user's game or a later release has added. */
  code: string;
  severity: Severity;
  /** -1 for an error in the game itself. */
  seat: number;
  turn: number;
  message: string;
  /** The referee threw the bot out of the match for it. */
  isOut?: true;
  /** The line that the bot printed, and the part of it that is at fault. */
  output?: string;
  span?: Span;
  /** What the span should probably have been. */
  suggestion?: string;
  location?: SourceLocation;
  /** How the location was found. A `guess` is merely somewhere to show the message. */
  placedBy?: 'compiler' | 'trace' | 'deadline' | 'literal' | 'print' | 'guess';
  /** The statement that printed the line, when `location` is a literal elsewhere. */
  printedAt?: SourceLocation;
}

/** A violation as the rules or the referee find it, before it is dated and placed. Our own codes need no severity. */
export type NewViolation = Pick<Violation, 'seat' | 'message' | 'isOut' | 'span' | 'suggestion'> & {
  /** Which line of the reply, from 0. All of them if left out. */
  line?: number;
  /** For one that came to light later: its turn, and the reply on that turn. */
  earlier?: { turn: number; printed: readonly string[] };
} & ({ code: Code; severity?: Severity } | { code: string; severity: Severity });

/** Whether the bot crashed, hung, or was stopped or thrown out, and so did not play the match out. */
export function isFatal({ code, isOut }: Pick<Violation, 'code' | 'isOut'>): boolean {
  return isOut ?? ['no-name', 'timeout', 'crash', 'exited', 'memory-limit'].includes(code);
}

export type Place = Pick<Violation, 'location' | 'placedBy' | 'printedAt'>;

export const GUESSED = ' (The line is only a guess: this is about the whole bot.)';

/** With this place, or with its own. A guess says that it is one. */
export function placed(violation: Violation, place: Place = {}): Violation {
  const moved = { ...violation, ...place };
  return {
    ...moved,
    message: moved.message.replace(GUESSED, '') + (moved.placedBy === 'guess' ? GUESSED : ''),
  };
}

export function tellTurnNumber(turn: number): string {
  return turn === 0 ? 'Start-up' : `Turn ${turn}`;
}

export function violationOf(found: NewViolation, now: number, latest: readonly string[]): Violation {
  const { code, seat, message, line, earlier, ...details } = found;
  const { turn, printed } = earlier ?? { turn: now, printed: latest };
  return {
    code,
    severity: SEVERITIES[code as Code],
    seat,
    turn,
    message: `${tellTurnNumber(turn)}: ${message}`,
    ...(printed.length > 0 && { output: line === undefined ? printed.join('\n') : printed[line] }),
    ...details,
  };
}

/** Ends a command because of something wrong in a user's source, which the violations point at. */
export class SourceError extends UserError {
  constructor(
    message: string,
    readonly violations: Violation[],
    /** By seat, each bot's first source file. Empty if the fault is a game's. */
    readonly bots: readonly (string | undefined)[] = [],
  ) {
    super(message);
  }
}

/** The first of some violations that share a code and a place, and how many there are. */
export interface CountedViolation {
  violation: Violation;
  count: number;
}

/** What tells two mistakes apart that have one code and one place. */
function kindOf({ code, message, output }: Violation): string {
  if (code === 'build-failed') return message;
  if (!['invalid-output', 'ignored-order', 'bot-check'].includes(code)) return '';
  // The game's or the bot's own words, without the figures and the quotations that change from turn to turn.
  return (output ? message.replaceAll(output, '') : message).replace(/"[^"]*"|\B'[^']*'\B|-?\d+/g, '');
}

export function violationKey(violation: Violation): string {
  const { code, location, seat } = violation;
  const place = location ? `${location.file}:${location.line}:${location.column}` : seat;
  return `${code} ${place} ${kindOf(violation)}`;
}

/** Distinct violations are bounded by places in source, but a generated source can have very many. */
const MAX_DISTINCT = 500;

/** Counts violations by code and place, in memory that does not grow. Each keeps what came with its first. */
export class ViolationCounter<Counted extends CountedViolation = CountedViolation> {
  private readonly byKey = new Map<string, Counted>();

  add(counted: Counted, key: string = violationKey(counted.violation)): void {
    const known = this.byKey.get(key);
    if (known) known.count += counted.count;
    else if (this.byKey.size < MAX_DISTINCT) this.byKey.set(key, { ...counted });
  }

  get all(): Counted[] {
    return [...this.byKey.values()];
  }
}

export function countViolations(violations: readonly Violation[]): CountedViolation[] {
  const counter = new ViolationCounter();
  for (const violation of violations) counter.add({ violation, count: 1 });
  return counter.all;
}

export function tellCounted({ violation, count }: CountedViolation): string {
  return count > 1 ? `${violation.message} (${count.toLocaleString('en-US')} times)` : violation.message;
}
