import type { BotFunction, Limits } from '../core/game';
import type { Ask, HumanMove, MaybePromise, Reply, Silence } from '../core/session';
import { plural } from '../core/text';
import type { Code } from '../core/violation';

/** Why a program gave no line, in its own terms. The game adds what that costs. */
export interface Cause {
  code: Code;
  message: string;
  /** The part of its answer that it did print. */
  output?: string;
  /** It is known to be waiting for input. */
  waiting?: boolean;
  /** In place of the game's. */
  advice?: string;
  /** It was killed, which it may not have done itself. */
  killed?: boolean;
}

/** A reply, and how it came. */
export interface Answer extends Reply {
  ms: number;
  stderr: string;
  /** The limit that applied, if the player is on the clock. */
  limitMs?: number;
  /** A line that answers no ask: it came before its input did, or after all that were due. */
  surplus?: string;
  /** Of a silence. Given once, though a bot that has ended stays silent. */
  cause?: Cause;
}

/** What goes with an ask. */
export interface Occasion {
  turn: number;
  limits: Limits;
  /** For a human. */
  moves?: HumanMove[];
}

/** Whoever holds a seat. A player may outlive a match: only its very first answer gets `startMs`. */
export interface Player {
  /** A match begins. */
  begin?(): void;
  ask(ask: Ask, occasion: Occasion): MaybePromise<Answer>;
}

export function silent(seat: number, silence: Silence, cause?: Cause): Answer {
  return { seat, lines: [], silence, cause, ms: 0, stderr: '' };
}

/** What a function returned, as a program's output. */
export function answerOf({ seat, lines: due = 1 }: Ask, output: string): Answer {
  if (due === 1 && !output.includes('\n')) return { seat, lines: [output], ms: 0, stderr: '' };
  const lines = output === '' && due === 0 ? [] : output.replace(/\r?\n$/, '').split(/\r?\n/);
  if (lines.length >= due)
    return { seat, lines: lines.slice(0, due), surplus: lines[due], ms: 0, stderr: '' };
  const message = `the bot gave ${plural(lines.length, 'line')}, but ${due} were due.`;
  return silent(seat, 'gone', { code: 'invalid-output', message, output });
}

/** A function in a seat, which is off the clock. */
export function functionPlayer(bot: BotFunction): Player {
  let silence: Silence | undefined;
  const take = (ask: Ask, output: string): Answer => {
    const answer = answerOf(ask, output);
    silence = answer.silence;
    return answer;
  };
  return {
    ask(ask) {
      if (silence) return silent(ask.seat, silence);
      const output = bot(ask.input);
      return typeof output === 'string' ? take(ask, output) : output.then((text) => take(ask, text));
    },
  };
}

/** Gives these answers in turn. Past their end it is late. */
export function echoPlayer(answers: readonly Answer[]): Player {
  let next = 0;
  return { ask: ({ seat }) => answers[next++] ?? silent(seat, 'late') };
}
