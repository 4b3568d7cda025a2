import type { Ask, HumanMove, MaybePromise } from '../core/session';
import { HUMAN_NAME } from '../replay/human';
import type { Replay, Turn } from '../replay/replay';
import { type Answer, answerOf, type Occasion, type Player, silent } from './player';
import { unfinished } from './record';
import type { Match } from './referee';

/** All that a human is shown before a move. */
export interface Question {
  /** The turns that are over, with no streams: a bot that thinks aloud may have logged its next move. */
  soFar: Replay;
  seat: number;
  choices: HumanMove[];
  /** How to win. */
  goal: string;
}

/** Resolves to one of the question's choices, or to nothing if the human gives up. */
export type Choose = (question: Question) => Promise<HumanMove | undefined>;

/** A person in a seat, on no clock. It must be shown every turn as that ends. */
export class HumanPlayer implements Player {
  private readonly soFar: Replay;
  private gaveUp = false;
  private release = (): void => undefined;

  constructor(
    private readonly match: Match,
    labels: readonly string[],
    private readonly seat: number,
    private readonly choose: Choose,
  ) {
    this.soFar = unfinished(match, labels, '');
    this.soFar.bots[seat]!.name = HUMAN_NAME;
  }

  see({ frame, seats }: Turn): void {
    const { turns, bots } = this.soFar;
    if (turns.length === 0)
      for (const [seat, bot] of bots.entries()) bot.name = seats[seat]!.output?.trim() || bot.name;
    turns.push({ frame, seats: [] });
  }

  ask(ask: Ask, { turn, moves: choices }: Occasion): MaybePromise<Answer> {
    const { soFar, seat } = this;
    if (turn === 0) return answerOf(ask, HUMAN_NAME);
    if (this.gaveUp) return silent(seat, 'late');
    if (!choices) return answerOf(ask, '');
    return new Promise((resolve, reject) => {
      const answer = (choice?: HumanMove): void => {
        this.gaveUp = !choice;
        resolve(choice ? answerOf(ask, choice.line) : silent(seat, 'late'));
      };
      this.release = answer;
      const { goal } = this.match.game.byHand!;
      this.choose({ soFar: { ...soFar, turns: [...soFar.turns] }, seat, choices, goal }).then(answer, reject);
    });
  }

  /** An open question is answered with silence. */
  stop(): Promise<void> {
    this.release();
    return Promise.resolve();
  }
}
