import { type Action, actionOf, bulletsAfter, isShot, LAST_TURN, MOVES } from './rules';

/** All that matters to the rest of a duel in which both still stand, as one side sees it. */
export interface Position {
  /** Turns played. */
  readonly turn: number;
  /** Bullets. */
  readonly own: number;
  readonly theirs: number;
  /** Own dodges less the opponent's. */
  readonly dodges: number;
}

export const OPENING: Position = { turn: 0, own: 1, theirs: 1, dodges: 0 };

/** As the opponent sees it. */
export function mirrored({ turn, own, theirs, dodges }: Position): Position {
  return { turn, own: theirs, theirs: own, dodges: -dodges };
}

export function positionAfter(position: Position, action: Action, answer: Action): Position {
  return {
    turn: position.turn + 1,
    own: bulletsAfter(action, position.own),
    theirs: bulletsAfter(answer, position.theirs),
    dodges: position.dodges + Number(action === 'dodge') - Number(answer === 'dodge'),
  };
}

/**
 * The fewest turns in which a duel comes to these bullets and dodges, if it can at all. It may take any more,
 * as both can stand still.
 */
export function earliestTurn(wanted: Omit<Position, 'turn'>): number | undefined {
  const keyOf = ({ own, theirs, dodges }: typeof wanted): string => `${own} ${theirs} ${dodges}`;
  const actionsWith = (bullets: number): Action[] =>
    [...MOVES, undefined].map((move) => actionOf(move, bullets));
  const goal = keyOf(wanted);
  // A map's iterator also visits what is added on the way, which makes this a breadth-first search.
  const found = new Map([[keyOf(OPENING), OPENING]]);
  for (const [key, position] of found) {
    if (key === goal) return position.turn;
    if (position.turn === LAST_TURN) continue;
    for (const action of actionsWith(position.own)) {
      for (const answer of actionsWith(position.theirs)) {
        if (isShot(action, answer) || isShot(answer, action)) continue;
        const next = positionAfter(position, action, answer);
        if (!found.has(keyOf(next))) found.set(keyOf(next), next);
      }
    }
  }
  return undefined;
}
