import type { VNode } from 'preact';
import type { Action, Fighter } from '../../games/duel/rules';
import { ease, facing, FIRE, GROUND, phase, standsAt } from './staging';

const WORDS: Record<Action, string> = {
  shoot: 'SHOOT',
  shoot_no_bullet: 'EMPTY GUN',
  dodge: 'DODGE',
  reload: 'RELOAD',
  stand: 'STAND',
};

/** What is written in the air, and where from the fighter's feet. */
const ASIDES: Partial<Record<Action, { text: string; x: number; y: number; size: number }>> = {
  shoot_no_bullet: { text: 'click…', x: 112, y: -108, size: 21 },
  stand: { text: '?', x: 56, y: -164, size: 40 },
};

function wordFor({ action, fate }: Fighter): string | undefined {
  if (action) return WORDS[action];
  return fate === 'forfeited' ? 'FORFEIT' : undefined;
}

interface Props {
  seat: number;
  fighter: Fighter;
  t: number;
  ending: number;
}

/** A fighter's action in words. Text cannot be mirrored, so this is placed in the scene's own frame. */
export function Signs({ seat, fighter, t, ending }: Props): VNode | null {
  const word = wordFor(fighter);
  if (!word) return null;
  const aside = fighter.action && ASIDES[fighter.action];
  const width = 24 + word.length * 12;
  const shown = ease(phase(t, 0.25, FIRE));
  return (
    <g transform={`translate(${standsAt(seat)} ${GROUND})`} text-anchor="middle">
      <g transform={`translate(0 ${-216 - 6 * shown})`} opacity={shown}>
        <rect
          x={-width / 2}
          y="-13"
          {...{ width }}
          height="26"
          rx="13"
          fill="var(--paper)"
          stroke="var(--cloth)"
          stroke-width="2.5"
        />
        <text y="5.5" font-size="15" fill="var(--on-paper)">
          {word}
        </text>
      </g>
      {aside && (
        <text
          x={aside.x * facing(seat)}
          y={aside.y}
          font-size={aside.size}
          fill="var(--on-plate)"
          stroke="var(--plate)"
          stroke-width="4"
          paint-order="stroke"
          opacity={phase(t, FIRE, FIRE + 0.08) - phase(ending, 0, 0.3)}
        >
          {aside.text}
        </text>
      )}
    </g>
  );
}
