import type { VNode } from 'preact';
import type { Outcome } from '../../core/session';
import type { ClashFrame } from '../../games/clash/frame';
import { SeatBadge } from '../player/icons';
import { clamp } from './geometry';

interface Props {
  outcome: Outcome;
  last: ClashFrame;
  names: readonly string[];
  ending: number;
}

/** A strip above the arena, which makes room for it. */
export function Banner({ outcome: { winner }, last: { kills, forfeits }, names, ending }: Props): VNode {
  const seat = winner ?? 0;
  return (
    <p
      class={`banner team-${winner ?? 'none'}`}
      data-testid="banner"
      style={{ '--open': clamp(ending * 3), opacity: clamp(ending * 3 - 1) }}
    >
      <b>
        {winner !== null && <SeatBadge seat={winner} />}
        {winner === null ? 'Draw' : `${names[winner]!} wins`}
      </b>{' '}
      {forfeits.length > 0 ? 'by forfeit' : `${kills[seat]!} – ${kills[1 - seat]!} in kills`}
    </p>
  );
}
