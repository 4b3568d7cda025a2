// Checks what a game's functions return, so that a slip of its author's never reaches a bot.
import type { Figures } from '../../core/figures';
import { MAX_FIGURES, MAX_FIGURE_NAME } from '../../core/figures';
import type { Ask, HumanMove, Outcome, Reply } from '../../core/session';
import { plural, printable, shorten } from '../../core/text';
import type { NewViolation } from '../../core/violation';
import { expectLimit } from './describe';
import { expect, expectFields, GameError, isObject, isWhole } from './game-error';

const MAX_LINES = 10_000;
const MAX_INPUT = 2 ** 20;
const MAX_MESSAGE = 1000;
const MAX_VIOLATIONS = 100;
const KEYS = '1234567890abcdefghijklmnoprstuvwxyz';

function expectSeat(seat: unknown, seats: number, owner: string): asserts seat is number {
  expect(isWhole(seat, 0, seats - 1), `the seat of ${owner} must be from 0 to ${seats - 1}`, seat);
}

export function asksOf(given: unknown, seats: number): Ask[] {
  expect(Array.isArray(given), 'ask must return a list, such as [{ seat, input }]', given);
  const asked = new Set<number>();
  return given.map((ask: unknown) => {
    expect(isObject(ask), 'an ask must be { seat, input }', ask);
    expectFields(ask, ['seat', 'input', 'lines', 'limitMs'], 'an ask');
    const { seat, input, lines, limitMs } = ask;
    expectSeat(seat, seats, 'an ask');
    if (asked.has(seat)) throw new GameError(`seat ${seat} is asked twice on one turn.`);
    asked.add(seat);
    expect(
      typeof input === 'string' && input.length <= MAX_INPUT,
      'the input of an ask must be a text of up to 1 MiB',
      input,
    );
    expect(
      lines === undefined || isWhole(lines, 0, MAX_LINES),
      `the lines of an ask must be from 0 to ${MAX_LINES}`,
      lines,
    );
    if (limitMs !== undefined) expectLimit(limitMs, 'limitMs');
    // A bot would wait for the end of the line, and be blamed for it.
    return { seat, input: input === '' || input.endsWith('\n') ? input : `${input}\n`, lines, limitMs };
  });
}

function violationIn(given: unknown, seats: number, replies: readonly Reply[]): NewViolation[] {
  expect(isObject(given), 'a violation must be { seat, message }', given);
  expectFields(given, ['seat', 'message', 'code', 'severity', 'line'], 'a violation');
  const { seat, message, code = 'invalid-output', severity = 'error' } = given;
  expectSeat(seat, seats, 'a violation');
  expect(typeof message === 'string', 'the message of a violation must be a text', message);
  expect(
    typeof code === 'string' && /^[\w-]{1,60}$/.test(code),
    'a code must be letters, digits and dashes',
    code,
  );
  expect(
    severity === 'error' || severity === 'warning' || severity === 'info',
    'a severity must be "error", "warning" or "info"',
    severity,
  );
  const { lines = [], silence } = replies.find((reply) => reply.seat === seat) ?? {};
  // Its silence has been reported, and it printed nothing that could be wrong.
  if (silence) return [];
  const { line = lines.length === 1 ? 0 : undefined } = given;
  expect(
    line === undefined || isWhole(line, 0, lines.length - 1),
    'the line of a violation must be the index of one in the reply',
    line,
  );
  const text = line === undefined ? '' : lines[line]!;
  // A span is looked for in the bot's strings, where a bare number is too often about something else.
  const span = /\p{L}/u.test(text) && {
    span: { start: text.length - text.trimStart().length, end: text.trimEnd().length },
  };
  return [{ seat, code, severity, message: shorten(message, MAX_MESSAGE), line, ...span }];
}

export function violationsIn(given: unknown = [], seats: number, replies: readonly Reply[]): NewViolation[] {
  expect(
    Array.isArray(given),
    'play must change the state in place, and return a list of violations or nothing',
    given,
  );
  return given.slice(0, MAX_VIOLATIONS).flatMap((violation) => violationIn(violation, seats, replies));
}

export function outcomeIn(given: unknown, seats: number): Outcome | undefined {
  if (given === undefined || given === null || given === false) return undefined;
  expect(isObject(given), 'outcome must return { scores }, or undefined while the match goes on', given);
  const { scores: list, reason = '' } = given;
  expect(
    Array.isArray(list) && list.length === seats && Array.from(list).every(Number.isFinite),
    `scores must be a list of ${plural(seats, 'number')}`,
    list,
  );
  expect(typeof reason === 'string', 'a reason must be a text', reason);
  // Adding 0 makes -0 the 0 that JSON would.
  const scores = list.map((score: number) => score + 0);
  const best = Math.max(...scores);
  const winner = scores.indexOf(best);
  return {
    winner: winner === scores.lastIndexOf(best) ? winner : null,
    reason: shorten(reason, 200),
    scores,
  };
}

export function figuresIn(given: unknown, seats: number): Figures {
  expect(
    isObject(given) && Object.keys(given).length <= MAX_FIGURES,
    `figures must return an object with at most ${MAX_FIGURES} fields`,
    given,
  );
  return Object.fromEntries(
    Object.entries(given).map(([name, list]) => {
      expect(
        Array.isArray(list) && list.length === seats && Array.from(list).every(Number.isFinite),
        `the figure ${name} must be a list of ${plural(seats, 'number')}`,
        list,
      );
      return [shorten(name, MAX_FIGURE_NAME), list.map((value: number) => value + 0)];
    }),
  );
}

export function movesIn(given: unknown): HumanMove[] {
  expect(
    Array.isArray(given) && isWhole(given.length, 1, KEYS.length),
    `moves must return a list of 1 to ${KEYS.length}`,
    given,
  );
  const moves = given.map((move: unknown) => {
    expect(isObject(move) && typeof move.line === 'string', 'a move must be { line }, with a text', move);
    const {
      line,
      key = line.length === 1 && KEYS.includes(line) ? line : undefined,
      label = line,
      note = '',
    } = move;
    expect(
      key === undefined || (typeof key === 'string' && key.length === 1 && KEYS.includes(key)),
      'a key must be one digit or lower-case letter, but not q',
      key,
    );
    expect(
      typeof label === 'string' && typeof note === 'string',
      'the label and the note of a move must be texts',
      move,
    );
    return { line, key, label: printable(label), note: printable(note) };
  });
  const taken = moves.flatMap(({ key }) => key ?? []);
  expect(new Set(taken).size === taken.length, 'each move must have a key of its own', taken);
  const free = Array.from(KEYS).filter((key) => !taken.includes(key));
  return moves.map((move) => ({ ...move, key: move.key ?? free.shift()! }));
}

export function textIn(given: unknown, name: string, most: number): string {
  expect(typeof given === 'string', `${name} must return a text`, given);
  return shorten(given, most);
}
