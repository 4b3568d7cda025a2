// What passes between the extension and the match panel while a human plays in it.
import type { Question } from '../match/human';

/** From the extension to the panel. It is the whole state, so a page that was hidden needs nothing else. */
export interface PlayNews {
  type: 'play';
  /** Tells this match from another. */
  match: string;
  question: Question;
  /** The human has answered, and the bot has yet to. */
  waiting: boolean;
  /** Why the match will not go on. */
  halted?: string;
}

/** From the panel to the extension. `turn` is the one that it is for; a null line gives up. */
export interface PlayMove {
  type: 'move';
  turn: number;
  line: string | null;
}
