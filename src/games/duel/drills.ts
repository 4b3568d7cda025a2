import type { Drill, Partner } from '../../core/drill';
import type { Random } from '../../core/random';
import { type Action, actionOf, ACTIONS, bulletsAfter, isMove, isShot } from './rules';

const LINES: Record<Action, string> = {
  shoot: 'shoot',
  shoot_no_bullet: 'shoot',
  dodge: 'dodge',
  reload: 'reload',
  stand: 'stand',
};

/** Of the actions that it can take and that get nobody shot, it takes the first in `wishes`. */
function sparring(wishes: (used: readonly Action[]) => readonly Action[]): Partner {
  const used: Action[] = [];
  let [own, theirs, introduced] = [1, 1, false];
  return (_input, peeked = '') => {
    if (!introduced) {
      introduced = true;
      return 'Sparring partner';
    }
    const word = peeked.trim();
    const other = actionOf(isMove(word) ? word : undefined, theirs);
    const possible = (action: Action): boolean =>
      LINES[action] !== 'shoot' || actionOf('shoot', own) === action;
    const action =
      wishes(used).find((wish) => possible(wish) && !isShot(wish, other) && !isShot(other, wish)) ?? 'dodge';
    used.push(action);
    [own, theirs] = [bulletsAfter(action, own), bulletsAfter(other, theirs)];
    return LINES[action];
  };
}

function rarestFirst(used: readonly Action[]): Action[] {
  const uses = (action: Action): number => used.filter((one) => one === action).length;
  return ACTIONS.toSorted((a, b) => uses(a) - uses(b));
}

export const DRILLS: readonly Drill[] = [
  { title: 'all five actions in turn', seat: 0, partner: () => sparring(rarestFirst) },
  {
    title: 'all five actions at random',
    seat: 1,
    partner: (random: Random) => sparring(() => random.shuffled(ACTIONS)),
  },
  { title: 'an opponent with a full gun', seat: 0, partner: () => sparring(() => ['reload']) },
  {
    title: 'an opponent with an empty gun',
    seat: 1,
    partner: () => sparring(() => ['shoot', 'shoot_no_bullet', 'stand']),
  },
];
