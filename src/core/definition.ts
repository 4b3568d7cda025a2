// A game as its author writes it. These comments are what the editor shows them.
import type { Random } from './random';
import type { Ask, Reply } from './session';
import type { Severity } from './violation';

/** A default value, perhaps with the values that it may have instead: whole numbers in a range, or a list. */
export type SettingDefinition =
  | number
  | string
  | boolean
  | { default: number; min: number; max: number; title?: string }
  | { default: number | string; values: readonly (number | string)[]; title?: string };

type ValueOf<Given> = Given extends { default: infer Value }
  ? ValueOf<Value>
  : Given extends number
    ? number
    : Given extends string
      ? string
      : boolean;

/** Something wrong with what a bot printed. It is shown on the line of the bot that printed it. */
export interface GameViolation {
  seat: number;
  /** What was wrong, and what to print instead. */
  message: string;
  /** Letters, digits and dashes. `invalid-output` if left out. */
  code?: string;
  /** `error` if left out. */
  severity?: Severity;
  /** Which line of the reply it is about, from 0. */
  line?: number;
}

/** The seats as the panel shows them. */
export interface SeatStyles {
  /** Already escaped for SVG. */
  names: readonly string[];
  colors: readonly string[];
}

/** A bot that comes with the game. It gets the text that a program would, and returns what that would print. */
export type BotDefinition = (input: string, random: Random) => string | number;

export interface GameDefinition<
  State = unknown,
  Declared extends Record<string, SettingDefinition> = Record<string, number | string>,
> {
  title: string;
  /** How many bots play: a number, or the least and the most, within 1 to 8. */
  seats: number | readonly [number, number];
  /** What `--set KEY=VALUE` may change. */
  settings?: Declared;
  /** A match's first state. Take all chance from `random`, and keep that in the state if later turns need it. */
  setup(context: {
    seats: number;
    random: Random;
    settings: { readonly [Key in keyof Declared]: ValueOf<Declared[Key]> };
  }): State;
  /** Who is sent what on the coming turn: one seat for alternating turns, several for simultaneous ones. */
  ask(state: State): Ask[];
  /**
   * Plays a turn, by changing the state. There is a reply for each ask. A bot that timed out or ended has no lines,
   * and that is reported for you. Returns whatever else was wrong.
   */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a game need not return anything
  play(state: State, replies: [Reply, ...Reply[]]): GameViolation[] | void;
  /** Undefined until the match is over. There is a score for each seat, and a higher one is better. */
  outcome(state: State): { scores: number[]; reason?: string } | undefined;
  /** The position as an SVG image with a `viewBox`. */
  draw?(state: State, seats: SeatStyles): string;
  /** The position as plain text: for the terminal, and for the panel if there is no picture. */
  text?(state: State, names: readonly string[]): string;
  /** The last turn in one sentence. Without it, the bots' lines are shown. */
  caption?(state: State, names: readonly string[]): string;
  /** Numbers to plot by turn: by name, one for each seat. */
  figures?(state: State): Record<string, number[]>;
  /** For a bot's first answer (10,000 ms if left out), and for each later one (1,000 ms). */
  limits?: { startMs?: number; turnMs?: number };
  /** Opponents that come with the game. One called `random` is played as `builtin:random`. */
  builtins?: Record<string, BotDefinition | { summary: string; play: BotDefinition }>;
  /** A bot's input and output, in the syntax of CodinGame's stub.txt. With it, New Bot has a starter in every language. */
  stub?: string;
  /** The matches of Check Bot. Without them, it tries each seat against the first built-in bot, or the bot itself. */
  drills?: {
    title: string;
    seat?: number;
    seats?: number;
    against?: string;
    settings?: Record<string, number | string | boolean>;
  }[];
  /** Lets a person play. `opponent` names a built-in bot, and is the first of them if left out. */
  byHand?: {
    goal: string;
    opponent?: string;
    /** What the seat may print now. A `key` is one letter or digit, but not q. */
    moves(state: State, seat: number): { line: string; key?: string; label?: string; note?: string }[];
  };
}

/** Gives a game its types. Export the result as the file's default. */
export function defineGame<
  State,
  Declared extends Record<string, SettingDefinition> = Record<string, number | string>,
>(definition: GameDefinition<State, Declared>): GameDefinition<State, Declared> {
  return definition;
}
