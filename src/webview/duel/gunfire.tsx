import type { VNode } from 'preact';
import type { Action } from '../../games/duel/rules';
import { FIRE, IMPACT, mix, MUZZLE, PACES, phase } from './staging';

function Burst({ x, y, size }: { x: number; y: number; size: number }): VNode {
  const d = 'M0-10l2 6 6-4-3 6 7 2-7 2 3 6-6-4-2 6-2-6-6 4 3-6-7-2 7-2-3-6 6 4z';
  return (
    <g transform={`translate(${x} ${y}) scale(${size / 10})`}>
      <path d={d} fill="#f58a2a" />
      <path d={d} fill="#fff3b8" transform="scale(.6)" />
    </g>
  );
}

function Smoke({ age }: { age: number }): VNode {
  return (
    <g fill="var(--smoke)" opacity={mix(0.95, 0.7, age)}>
      {[0, 1, 2, 3].map((puff) => (
        <circle
          key={puff}
          cx={MUZZLE.x + 5 + puff * 8 * age}
          cy={MUZZLE.y - (4 + puff ** 1.6 * 5) * age}
          r={(4 + puff * 2.4) * Math.sqrt(age)}
        />
      ))}
    </g>
  );
}

/** Where a bullet stops, from its shooter's feet: on the other bullet, far past a dodge, or in its target. */
function rangeAgainst(answer: Action | null): number {
  if (answer === 'shoot') return PACES;
  return answer === 'dodge' ? 2 * PACES + 130 : 2 * PACES - 10;
}

/** One shot, drawn from the shooter's feet, facing right. Its trail stays, so that a still tells the turn. */
export function Shot({ t, answer }: { t: number; answer: Action | null }): VNode | null {
  if (t < FIRE) return null;
  const flight = phase(t, FIRE, answer === 'dodge' ? IMPACT + 0.1 : IMPACT);
  const x = mix(MUZZLE.x, rangeAgainst(answer), flight);
  const flash = 1 - phase(t, FIRE, FIRE + 0.14);
  const landed = phase(t, IMPACT, 1);
  const { y } = MUZZLE;
  return (
    <>
      <path
        d={`M${MUZZLE.x + 8} ${y}H${x}`}
        stroke="var(--trail)"
        stroke-width="2"
        stroke-dasharray="9 8"
        opacity=".8"
      />
      <Smoke age={phase(t, FIRE, 1)} />
      {flash > 0 && <Burst x={MUZZLE.x + 16} y={y} size={12 + 18 * flash} />}
      {flight === 1 && answer !== 'dodge' ? (
        <Burst x={x} y={y} size={mix(32, 20, landed)} />
      ) : (
        <path class="inked" d={`M${x - 8} ${y - 4}h9q12 4 0 8h-9z`} fill="var(--brass)" />
      )}
      {answer === 'shoot' && landed > 0 && (
        <circle class="inked" cx={x - 30 * landed} cy={y + 146 * landed ** 2} r="3.5" fill="var(--brass)" />
      )}
    </>
  );
}
