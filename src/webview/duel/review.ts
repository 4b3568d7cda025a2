import { analyse, type Judgement, MISTAKE, NEGLIGIBLE, percent } from '../../games/duel/analysis';
import { type Action, type DuelFrame, MOVES } from '../../games/duel/rules';
import type { Mix } from '../../games/duel/solution';
import { displayNames, type Replay } from '../../replay/replay';
import type { Highlight } from '../painter';

const DOINGS: Record<Action, string> = {
  shoot: 'shooting',
  shoot_no_bullet: 'firing an empty gun',
  dodge: 'dodging',
  reload: 'reloading',
  stand: 'standing still',
};

export function reviewOf({ turns, outcome }: Replay<DuelFrame>): Judgement[][] {
  return analyse(
    turns.map(({ frame }) => frame),
    outcome,
  );
}

function tellMix(mix: Mix): string {
  return MOVES.filter((move) => mix[move] > NEGLIGIBLE)
    .map((move) => `${move} ${percent(mix[move])}`)
    .join(', ');
}

export function mistakesIn(replay: Replay<DuelFrame>): Highlight[] {
  const names = displayNames(replay);
  return reviewOf(replay).flatMap((sides, turn) =>
    sides.flatMap(({ action, loss, mix }, seat) => {
      if (!action || loss < MISTAKE) return [];
      const label = `Turn ${turn}: ${names[seat]!} gave away ${percent(loss)} by ${DOINGS[action]}. Best: ${tellMix(mix)}`;
      return { turn, seat, label };
    }),
  );
}
