import type { VNode } from 'preact';
import type { RobotFrame } from '../../games/clash/frame';
import { ASSAULT, TEAM_SIZE } from '../../games/clash/numbers';
import { SeatBadge } from '../player/icons';
import { byId } from './moment';

interface Props {
  seat: number;
  name: string;
  kills: number;
  robots: readonly RobotFrame[];
  pinned: readonly number[];
  point: (id: number | undefined) => void;
  pin: (id: number) => void;
}

/** A team's score, and a button for each robot: the way to pick and pin one by keyboard, or in a scrum. */
export function Roster({ seat, name, kills, robots, pinned, point, pin }: Props): VNode {
  const ids = Array.from({ length: TEAM_SIZE }, (_, index) => seat * TEAM_SIZE + index);
  return (
    <div class={`roster team-${seat}`} role="group" aria-label={`Team of ${name}`}>
      <p class="score" title={`Robots destroyed by ${name}`}>
        <SeatBadge seat={seat} />
        <b data-testid={`score-${seat}`}>{kills}</b>
        <small>{kills === 1 ? 'kill' : 'kills'}</small>
      </p>
      {ids.map((id) => {
        const { health = 0, shield = 0 } = byId(robots, id) ?? {};
        return (
          <button
            key={id}
            class={health > 0 ? 'chip' : 'chip lost'}
            aria-label={health > 0 ? `Robot ${id}` : `Robot ${id}, destroyed`}
            aria-pressed={pinned.includes(id)}
            onPointerEnter={() => point(id)}
            onPointerLeave={() => point(undefined)}
            onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && point(id)}
            onBlur={() => point(undefined)}
            onClick={({ altKey }) => altKey || pin(id)}
          >
            {id}
            <i class="shield" style={{ scale: `${shield / ASSAULT.shield} 1` }} />
            <i class="health" style={{ scale: `${health / ASSAULT.health} 1` }} />
          </button>
        );
      })}
    </div>
  );
}
