/** The one class of robot. Lengths are in metres, and `aim`, `fire` and `shieldDelay` in turns. */
export const ASSAULT = {
  health: 5000,
  shield: 3000,
  /** Turns with no hit before the shield starts to grow back, and what it then gains a turn. */
  shieldDelay: 12,
  shieldGain: 250,
  /** Per second. */
  speed: 1.2,
  radius: 0.75,
  aim: 4,
  fire: 2,
  /** Per turn of fire. */
  bullets: 3,
  damage: 300,
  /** By range. */
  hitChance: [0.95, 0.55, 0.15, 0],
} as const;

/** Where ranges 0, 1 and 2 end. */
export const RANGES = [3, 8, 15] as const;

export const TEAM_SIZE = 7;
export const ROBOTS = 2 * TEAM_SIZE;
export const LAST_TURN = 300;
export const SIZES = { min: 20, standard: 40, max: 60 } as const;

const TURN_SECONDS = 0.25;
/** How far a robot and a bullet go in a turn. */
export const STEP = TURN_SECONDS * ASSAULT.speed;
export const BULLET_STEP = TURN_SECONDS * 20;
/** The turns from the start of one aim to the start of the next. */
export const CYCLE = ASSAULT.aim + ASSAULT.fire;

export const ACTIONS = ['ATTACK', 'MOVE', 'FLEE', 'IDLE'] as const;
export type Action = (typeof ACTIONS)[number];

export function seatOf(id: number): 0 | 1 {
  return id < TEAM_SIZE ? 0 : 1;
}
