import '../../../media/styles/duel.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DuelFrame, Fighter } from '../../games/duel/rules';
import type { SceneProps } from '../painter';
import { Ending } from './ending';
import { Gunfighter } from './gunfighter';
import { Shot } from './gunfire';
import { OUTFITS } from './outfits';
import { Plate } from './plate';
import { poseAt } from './poses';
import { Signs } from './signs';
import { arc, facing, GROUND, HEIGHT, IMPACT, mix, phase, standsAt, WIDTH } from './staging';
import { Town } from './town';

const SEATS = [0, 1] as const;

/** Puts the origin at a seat's feet, with x towards the opponent. */
function frameOf(seat: number): string {
  return `translate(${standsAt(seat)} ${GROUND}) scale(${facing(seat)} 1)`;
}

function heldBy({ action, fate }: Fighter, t: number, ending: number): 'cartridge' | 'flag' | undefined {
  if (fate === 'forfeited') return t > 0.35 ? 'flag' : undefined;
  return action === 'reload' && t > 0.36 && ending < 0.55 ? 'cartridge' : undefined;
}

function FlyingHat({ seat, flight }: { seat: number; flight: number }): VNode {
  const [x, y] = [mix(0, 130, flight), mix(-166, 9, flight) - 130 * arc(flight)];
  return (
    <g class="inked" transform={`translate(${x} ${y}) rotate(${-366 * flight} 0 -15)`}>
      {OUTFITS[seat]!.hat}
    </g>
  );
}

/** It crosses the street while the bots start. */
function Tumbleweed({ t }: { t: number }): VNode {
  const y = GROUND - 26 - 20 * Math.abs(Math.sin(t * 3 * Math.PI));
  return (
    <g
      class="town"
      transform={`translate(${mix(90, 420, t)} ${y}) rotate(${t * 600})`}
      fill="none"
      stroke="#a9824f"
      stroke-width="1.3"
    >
      {[0, 35, 70, 105, 140].map((angle) => (
        <ellipse key={angle} cx="1.5" rx="16" ry={6 + angle / 20} transform={`rotate(${angle})`} />
      ))}
    </g>
  );
}

export function Scene({ replay, names, turn, before, after, t, ending }: SceneProps<DuelFrame>): VNode {
  // Preact skips a node that it has already rendered.
  const town = useMemo(() => <Town />, []);
  return (
    <svg
      class="duel"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="xMidYMax meet"
      aria-hidden="true"
    >
      {town}
      <path class="bare-ground inked" d={`M-2000 ${GROUND}h4800`} />
      {turn === 0 && <Tumbleweed t={t} />}
      {SEATS.map((seat) => {
        const [was, is] = [before.fighters[seat], after.fighters[seat]];
        const pose = poseAt(was, is, t, ending, replay.outcome.winner === seat);
        const hit = is.fate === 'shot' && t >= IMPACT;
        return (
          <g key={seat} class={`side-${seat}`}>
            <Signs {...{ seat, t }} fighter={is} ending={ending} />
            <g transform={frameOf(seat)} data-testid={`fighter-${seat}`}>
              <ellipse
                class="town"
                cx={pose.hipX}
                rx={50 - Math.min(0, pose.lean) / 2}
                ry="7"
                fill="#1a0f1440"
              />
              <Gunfighter {...{ seat, pose, hit }} holding={hit ? undefined : heldBy(is, t, ending)} />
              {hit && <FlyingHat seat={seat} flight={phase(t + ending, IMPACT, 1.35)} />}
            </g>
            <Plate {...{ seat, t }} name={names[seat]!} before={was} after={is} />
          </g>
        );
      })}
      {SEATS.filter((seat) => after.fighters[seat].action === 'shoot').map((seat) => (
        <g key={seat} transform={frameOf(seat)} opacity={1 - 0.55 * phase(ending, 0.4, 0.8)}>
          <Shot t={t} answer={after.fighters[1 - seat]!.action} />
        </g>
      ))}
      <Ending outcome={replay.outcome} last={after} {...{ names, ending }} />
    </svg>
  );
}
