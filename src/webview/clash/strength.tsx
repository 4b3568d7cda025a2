import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ClashFrame } from '../../games/clash/frame';
import { ASSAULT, seatOf, TEAM_SIZE } from '../../games/clash/numbers';
import type { ChartProps } from '../painter';
import { SeatBadge } from '../player/icons';
import { scrubbing } from '../player/scrubbing';

/** A team's health and shields together, as a percentage of what it starts with. */
function strengthOf({ robots }: ClashFrame, seat: number): number {
  const team = robots.filter(({ id }) => seatOf(id) === seat);
  const total = team.reduce((sum, { health, shield }) => sum + health + shield, 0);
  return (100 * total) / (TEAM_SIZE * (ASSAULT.health + ASSAULT.shield));
}

/** One unit across is a turn, as on the timeline above, which is the keyboard's way to seek. */
export function StrengthChart({ replay, names, turn, seek }: ChartProps<ClashFrame>): VNode {
  const last = Math.max(1, replay.turns.length - 1);
  const curves = useMemo(
    () =>
      replay.bots.map((_, seat) => {
        const points = replay.turns.map(
          ({ frame }, x) => `${x},${(100 - strengthOf(frame, seat)).toFixed(1)}`,
        );
        return (
          <g key={seat} class={`team-${seat}`}>
            <polygon points={`0,100 ${points.join(' ')} ${last},100`} />
            <polyline points={points.join(' ')} />
          </g>
        );
      }),
    [replay, last],
  );
  const now = names.map((_, seat) => `${Math.ceil(strengthOf(replay.turns[turn]!.frame, seat))}%`);
  return (
    <div
      class="strength"
      role="img"
      aria-label={`Strength: ${names.map((name, seat) => `${name} ${now[seat]!}`).join(', ')}`}
      title="Each team's health and shields together. Click to go to a turn."
      {...scrubbing(last, seek)}
    >
      <svg viewBox={`0 0 ${last} 100`} preserveAspectRatio="none">
        {curves}
        <line x1={turn} x2={turn} y1={0} y2={100} />
      </svg>
      <p>
        Strength
        {now.map((percentage, seat) => (
          <span key={seat}>
            <SeatBadge seat={seat} />
            {percentage}
          </span>
        ))}
      </p>
    </div>
  );
}
