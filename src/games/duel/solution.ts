// The duel under best play, by backward induction from the last turn. Nothing is computed until it is asked for.
import { type Action, actionOf, bulletsAfter, CHAMBERS, isShot, LAST_TURN, type Move, MOVES } from './rules';
import { MatrixGame } from './solution-matrix';
import { mirrored, type Position, positionAfter } from './solution-position';

/** The chance with which to play each move. */
export type Mix = Readonly<Record<Move, number>>;

const GUNS = CHAMBERS + 1;

/** By turns played, each position's chance to win, where `indexOf` says. Known from `solvedFrom` on. */
const chances: Float64Array[] = [];
let solvedFrom = LAST_TURN + 1;
const matrix = new MatrixGame();

/** No wider gap in dodges can have opened, or else one this wide can no longer be closed. */
function widestGap(turn: number): number {
  return Math.min(turn, LAST_TURN - turn + 1);
}

function indexOf(turn: number, own: number, theirs: number, dodges: number): number {
  const widest = widestGap(turn);
  return ((Math.max(-widest, Math.min(widest, dodges)) + widest) * GUNS + own) * GUNS + theirs;
}

/** What a pair of moves does with given guns, whatever the turn and the dodges. */
interface Cell extends Omit<Position, 'turn'> {
  /** 1 or 0 if the duel ends in a shot, else -1. */
  readonly decided: number;
}

/** Nine cells for each pair of guns. Standing still needs no row: reloading is never worse. */
const cells: Cell[][] = [];

function cellsOf(own: number, theirs: number): Cell[] {
  return (cells[own * GUNS + theirs] ??= MOVES.flatMap((move) =>
    MOVES.map((reply): Cell => {
      const [action, answer] = [actionOf(move, own), actionOf(reply, theirs)];
      return {
        own: bulletsAfter(action, own),
        theirs: bulletsAfter(answer, theirs),
        dodges: Number(action === 'dodge') - Number(answer === 'dodge'),
        decided: isShot(action, answer) ? 0 : isShot(answer, action) ? 1 : -1,
      };
    }),
  ));
}

/** Leaves the best mix in `matrix`. The next turn must be solved. */
function solvePosition(turn: number, own: number, theirs: number, dodges: number): number {
  const next = chances[turn + 1]!;
  const outcomes = cellsOf(own, theirs);
  for (let at = 0; at < outcomes.length; at++) {
    const cell = outcomes[at]!;
    matrix.payoffs[at] =
      cell.decided >= 0
        ? cell.decided
        : next[indexOf(turn + 1, cell.own, cell.theirs, dodges + cell.dodges)]!;
  }
  // An empty gun's shot is never better than reloading either, and must not be chosen where it ties.
  if (own === 0) matrix.payoffs.copyWithin(0, 6);
  return Math.min(1, matrix.solve());
}

/** What one side wins the other loses, so half of the positions give the rest. */
function solveTurn(turn: number): Float64Array {
  const widest = widestGap(turn);
  const solved = new Float64Array((2 * widest + 1) * GUNS * GUNS);
  for (let dodges = 0; dodges <= widest; dodges++) {
    for (let own = 0; own < GUNS; own++) {
      for (let theirs = dodges === 0 ? own : 0; theirs < GUNS; theirs++) {
        let chance = dodges === 0 ? 0.5 : 0;
        if (turn < LAST_TURN && (dodges > 0 || own !== theirs))
          chance = solvePosition(turn, own, theirs, dodges);
        solved[indexOf(turn, own, theirs, dodges)] = chance;
        solved[indexOf(turn, theirs, own, -dodges)] = 1 - chance;
      }
    }
  }
  return solved;
}

/** Solves back to a turn, doing no more than is needed. */
export function solveBackTo(turn: number): void {
  for (; solvedFrom > turn; solvedFrom--) chances[solvedFrom - 1] = solveTurn(solvedFrom - 1);
}

/** Solves the whole duel, pausing after each turn: about a millisecond. Several callers may take turns at it. */
export function* solveInSteps(): Generator<void, void> {
  while (solvedFrom > 0) {
    solveBackTo(solvedFrom - 1);
    yield;
  }
}

/** With best play on both sides. */
export function chanceToWin({ turn: played, own, theirs, dodges }: Position): number {
  const turn = Math.min(played, LAST_TURN);
  solveBackTo(turn);
  return chances[turn]![indexOf(turn, own, theirs, dodges)]!;
}

/** A mix that keeps `chanceToWin` whatever the opponent does. Past the last turn, it is that turn's. */
export function bestMix({ turn: played, own, theirs, dodges }: Position): Mix {
  const turn = Math.min(played, LAST_TURN - 1);
  solveBackTo(turn + 1);
  solvePosition(turn, own, theirs, dodges);
  const [shoot = 0, dodge = 0, reload = 0] = matrix.mix;
  return own === 0 ? { shoot: 0, dodge, reload: reload + shoot } : { shoot, dodge, reload };
}

/** The chance to win by taking an action, against the opponent's best mix and with best play from then on. */
export function worthOf(position: Position, action: Action): number {
  const replies = bestMix(mirrored(position));
  const against = (answer: Action): number => {
    if (isShot(action, answer)) return 0;
    return isShot(answer, action) ? 1 : chanceToWin(positionAfter(position, action, answer));
  };
  return MOVES.reduce((sum, reply) => sum + replies[reply] * against(actionOf(reply, position.theirs)), 0);
}
