import type { ByHand } from '../../core/game';
import { plural } from '../../core/text';
import { CHAMBERS, type DuelFrame, LAST_TURN } from './rules';

/** A wasted move is offered too: it is how to see what a bot makes of one. */
export const byHand: ByHand<DuelFrame> = {
  goal: `Shoot your opponent as they reload. If both stand after ${LAST_TURN} turns, fewer dodges win.`,
  opponent: 'shuffler',
  choices({ fighters }, seat) {
    const { bullets, dodges } = fighters[seat]!;
    return [
      {
        line: 'shoot',
        key: 's',
        label: 'Shoot',
        note: bullets > 0 ? plural(bullets, 'bullet') : 'empty gun',
      },
      { line: 'dodge', key: 'd', label: 'Dodge', note: `${dodges} so far` },
      { line: 'reload', key: 'r', label: 'Reload', note: bullets < CHAMBERS ? '+1 bullet' : 'full gun' },
    ];
  },
};
