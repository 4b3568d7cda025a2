// The one seam between the referee and a game's rules, wherever those run.
import { type Figures, isSampled } from './figures';
import type { Settings } from './settings';
import type { NewViolation } from './violation';

export type MaybePromise<T> = T | Promise<T>;

/** Why a bot gave no line: it ran out of time, it has ended, or it broke a limit and was stopped. */
export const SILENCES = ['late', 'gone', 'barred'] as const;
export type Silence = (typeof SILENCES)[number];

/** A move that a human may make. */
export interface HumanMove {
  /** What a bot would print for it. */
  line: string;
  /** One lower-case letter or digit. Not q, which gives up. */
  key: string;
  label: string;
  /** What it costs or brings, in two or three words. */
  note: string;
}

/** What one seat is sent on a turn, and what it owes. */
export interface Ask {
  seat: number;
  /** Newlines included. May be empty. */
  input: string;
  /** How many lines the bot must print: 1 if left out, and perhaps 0. */
  lines?: number;
  /** The time for them all, in place of the game's usual limit. */
  limitMs?: number;
  /** An answer is still taken for this long after the limit. The game decides what that costs. */
  graceMs?: number;
}

/** What the bot printed for an ask. */
export interface Reply {
  seat: number;
  /** As many as were asked for, or none if the bot timed out or ended. */
  lines: string[];
  /** Why there are none. The bot stays silent for the rest of the match. */
  silence?: Silence;
  /** The time that a program was charged, and what it had. */
  ms?: number;
  limitMs?: number;
  /** Any grace is a part of that limit, as in an earlier release's replay. */
  includesGrace?: boolean;
}

export interface Outcome {
  /** The sole first seat. Null for a draw, or a lost game of Potato. */
  winner: number | null;
  reason: string;
  scores: number[];
}

/** All that decides a match, but for the replies. */
export interface Opening {
  seed: bigint;
  seats: number;
  settings: Settings;
  /** By seat. Without them no frame is made: batches do not pay for replays that nobody keeps. */
  names?: readonly string[];
  /** The seat that a person has. */
  human?: number;
}

/** How things stand after a turn: who is asked next, or how it ended. */
export interface Step {
  violations: readonly NewViolation[];
  /** A plain JSON snapshot. Replays store these, so showing one never needs the rules. */
  frame?: unknown;
  /** The game's own numbers. Where no frame is made, only on the last turn and those that a batch samples. */
  figures?: Figures;
  /** One seat for alternating turns, several for simultaneous ones. None once there is an outcome. */
  asks: readonly Ask[];
  /** These asks are of the same turn as the last, and of other seats. The step has no frame. */
  continues?: boolean;
  /** If the human is asked, what they may answer. */
  moves?: HumanMove[];
  outcome?: Outcome;
}

/** One match, as its rules see it. */
export interface Session {
  /** Takes a reply for each of the last step's asks, in their order. The first step takes none. */
  step(replies: readonly Reply[]): MaybePromise<Step>;
  /** What a silence on the coming turn costs the seat and what to try, in whole sentences. */
  explainSilence?(seat: number, silence: Silence, waitingForInput: boolean): string | undefined;
  close?(): void;
}

/** Rules in this process. `State` is private to them, and changes in place. */
export interface Rules<State = unknown, Frame = unknown> {
  /** Whether bots introduce themselves on turn 0. Each line is then a name. */
  readonly greets?: boolean;
  setup(seed: bigint, settings: Settings): State;
  ask(state: State): Ask[];
  play(state: State, replies: readonly Reply[], turn: number): NewViolation[];
  outcome(state: State): Outcome | undefined;
  frame(state: State): Frame;
  figures?(state: State): Figures;
  /** Never empty. */
  moves?(state: State, seat: number): HumanMove[];
  explainSilence?(state: State, seat: number, silence: Silence, waitingForInput: boolean): string;
}

/** The first turn on which a bot is asked for anything. */
export function firstTurnOf({ greets }: { greets?: boolean }): number {
  return greets ? 0 : 1;
}

export function sessionOf<State>(rules: Rules<State>, { seed, settings, names, human }: Opening): Session {
  let state: State;
  const first = firstTurnOf(rules);
  let turn = first - 1;
  return {
    step(replies) {
      if (turn < first) state = rules.setup(seed, settings);
      const violations = turn < first ? [] : rules.play(state, replies, turn);
      turn++;
      const outcome = rules.outcome(state);
      const frame = names && rules.frame(state);
      const asks = outcome ? [] : rules.ask(state);
      const asked = human !== undefined && asks.some(({ seat, lines }) => seat === human && lines !== 0);
      const figures =
        rules.figures && (names || outcome || isSampled(turn - 1)) ? rules.figures(state) : undefined;
      return {
        violations,
        frame,
        figures,
        asks,
        moves: asked ? rules.moves?.(state, human) : undefined,
        outcome,
      };
    },
    explainSilence: (seat, silence, waiting) => rules.explainSilence?.(state, seat, silence, waiting),
  };
}

/** From 1, with ties equal. Between two seats the winner says it all: one that forfeits may have the higher score. */
export function ranksOf({ winner, scores }: Outcome): number[] {
  if (scores.length <= 2) return scores.map((_, seat) => (winner === null || winner === seat ? 1 : 2));
  return scores.map((score) => 1 + scores.filter((other) => other > score).length);
}
