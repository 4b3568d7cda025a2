import { CheckReader, checkViolation } from '../core/checks';
import type { Figures } from '../core/figures';
import type { Game, Limits } from '../core/game';
import { mapped } from '../core/mapped';
import { type Ask, firstTurnOf, type MaybePromise, type Outcome, ranksOf, type Step } from '../core/session';
import type { Settings } from '../core/settings';
import { type NewViolation, type Violation, violationOf } from '../core/violation';
import type { Exchange, Turn } from '../replay/replay';
import { conductViolation } from './conduct';
import type { Answer, Player } from './player';

/** All that decides a match, but for the players. */
export interface Match {
  game: Game;
  seed: bigint;
  settings: Settings;
  limits: Limits;
}

export interface Verdict {
  outcome: Outcome;
  /** The turn on which the match ended. */
  turns: number;
  /** What each bot called itself; empty if it did not. */
  names: string[];
  violations: Violation[];
  /** The game's own, on the turns that had any. */
  figures: [turn: number, figures: Figures][];
}

export interface Watch {
  /** By seat, for pictures and captions. Without them no frame is made, and `onTurn` is not called. */
  names?: readonly string[];
  /** The seat that a person has. */
  human?: number;
  onTurn?: (turn: Turn, number: number) => void;
  /** An `AbortSignal`. It is looked at between turns; to end a turn early, stop the players too. */
  signal?: { throwIfAborted(): void };
}

function exchangeOf(
  { input, lines: due = 1, limitMs, graceMs }: Ask,
  { lines, silence, cause, stderr, ms }: Answer,
): Exchange {
  return {
    input,
    output: lines.length > 0 ? lines.join('\n') : (cause?.output ?? null),
    ...(silence && { silence }),
    stderr,
    ms: Math.round(ms * 100) / 100,
    ...(due !== 1 && { lines: due }),
    ...(limitMs !== undefined && { limitMs }),
    ...(graceMs !== undefined && { graceMs }),
  };
}

function turnOf(
  seats: number,
  { frame, figures }: Step,
  asks: readonly Ask[],
  answers: readonly Answer[],
): Turn {
  const exchanges = Array.from({ length: seats }, (): Exchange => ({
    input: '',
    output: null,
    stderr: '',
    ms: 0,
  }));
  for (const [index, ask] of asks.entries()) exchanges[ask.seat] = exchangeOf(ask, answers[index]!);
  return { frame, seats: exchanges, ...(figures && { figures }) };
}

/** With the user's say on its limit. */
export function scaled(ask: Ask, { askScale = 1 }: Limits): Ask {
  const { limitMs, graceMs } = ask;
  if (limitMs === undefined) return ask;
  return { ...ask, limitMs: limitMs * askScale || undefined, graceMs: graceMs && graceMs * (askScale || 1) };
}

function allAnswered(answers: MaybePromise<Answer>[]): answers is Answer[] {
  return !answers.some((answer) => answer instanceof Promise);
}

/** Whoever gives up comes last, whatever the game makes of a silence: the duel would toss a coin between two. */
function withLoser(outcome: Outcome, loser: number): Outcome {
  const ranks = ranksOf(outcome);
  if (ranks.length === 1) return outcome;
  if (ranks.every((rank, seat) => seat === loser || rank < ranks[loser]!))
    return { ...outcome, reason: 'forfeit' };
  const others = outcome.scores.toSpliced(loser, 1);
  const [own, least] = [outcome.scores[loser]!, Math.min(...others)];
  // Of two scores that are only a win and a loss, the other gets the win.
  const scores =
    others.length === 1 && own === 1 && least === 0
      ? outcome.scores.toReversed()
      : outcome.scores.with(loser, Math.min(own, least - 1));
  const best = Math.max(...scores);
  return {
    winner: scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null,
    reason: 'forfeit',
    scores,
  };
}

/** A bot that has got ahead stays so, and is told once. */
function book(violations: Violation[], found: NewViolation, turn: number, answers: readonly Answer[]): void {
  const { code, seat } = found;
  if (code === 'extra-output' && violations.some((other) => other.code === code && other.seat === seat))
    return;
  const { lines = [], cause } = answers.find((answer) => answer.seat === seat) ?? {};
  violations.push(violationOf(found, turn, cause?.output === undefined ? lines : [cause.output]));
}

/** Nothing is awaited that is already there, so built-in bots play a built-in game without a pause. */
export async function playMatch(
  { game, seed, settings, limits }: Match,
  players: readonly Player[],
  { names: shown, human, onTurn, signal }: Watch = {},
): Promise<Verdict> {
  const seats = players.length;
  const session = game.start({ seed, seats, settings, names: shown, human });
  const violations: Violation[] = [];
  const figures: Verdict['figures'] = [];
  let names: string[] = [];
  const logs: CheckReader[] = [];
  let gaveUp = false;
  try {
    for (const player of players) player.begin?.();
    let next = session.step([]);
    let step = next instanceof Promise ? await next : next;
    if (shown && !game.greets) onTurn?.(turnOf(seats, step, [], []), 0);
    let turn = firstTurnOf(game);
    /** The earlier part of a turn whose seats are asked one after another. */
    let begun: { asks: readonly Ask[]; answers: Answer[] } | undefined;
    while (!step.outcome) {
      // Every input is ready before the first is sent, so that no bot's clock runs while we write another's.
      let asks = limits.askScale === undefined ? step.asks : step.asks.map((ask) => scaled(ask, limits));
      const occasion = { turn, limits, moves: step.moves };
      const asked = mapped(asks, (ask) => players[ask.seat]!.ask(ask, occasion));
      let answers = allAnswered(asked) ? asked : await Promise.all(asked.map((one) => Promise.resolve(one)));
      signal?.throwIfAborted();

      const found: NewViolation[] = [];
      for (let index = 0; index < asks.length; index++) {
        const violation = conductViolation(game, session, asks[index]!, turn, answers[index]!);
        if (violation) found.push(violation);
        const { seat, stderr } = answers[index]!;
        if (stderr !== '')
          for (const text of (logs[seat] ??= new CheckReader()).read(stderr))
            found.push(checkViolation(seat, turn, text));
      }
      next = session.step(answers);
      step = next instanceof Promise ? await next : next;
      found.push(...step.violations);
      if (begun)
        [asks, answers] = [
          [...begun.asks, ...asks],
          [...begun.answers, ...answers],
        ];
      begun = step.continues ? { asks, answers } : undefined;
      for (const violation of found) book(violations, violation, turn, answers);
      if (human !== undefined) gaveUp ||= answers.some(({ seat, silence }) => seat === human && silence);
      if (turn === 0) names = answers.map(({ lines }) => lines[0]?.trim() ?? '');
      if (begun) continue;
      if (step.figures) figures.push([turn, step.figures]);
      if (shown) onTurn?.(turnOf(seats, step, asks, answers), turn);
      turn++;
    }
    violations.sort((a, b) => a.turn - b.turn);
    return {
      outcome: gaveUp ? withLoser(step.outcome, human!) : step.outcome,
      turns: turn - 1,
      names,
      violations,
      figures,
    };
  } finally {
    session.close?.();
  }
}
