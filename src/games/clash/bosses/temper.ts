import { ASSAULT, CYCLE } from '../numbers';

/** How many turns ahead a robot counts shots. */
export const FORESIGHT = 2 * CYCLE;

/** What the third boss cares for, against an enemy that closes in. Found by search against simpler bots. */
const WEIGHTS = {
  // Firing: the turns over which a shot's worth fades, the extra for the next volley, and how many turns a
  // target's movement is carried forward.
  fireTurns: 1.27,
  haste: 4.8,
  lead: 2.3,
  // Choosing a target: the weak, the unshielded, one that is shooting, and one that allies are on, up to a point.
  finish: 3.4,
  bare: 1.5,
  shooter: 0.19,
  focus: 1,
  saturation: 5,
  // Advancing: the worth of ranges 1 and 0, the walk that halves it, the metres to go past a range's edge, and
  // how much a target's flight counts.
  advance: 0.47,
  closeIn: 0.62,
  walkTurns: 7.1,
  depth: 0.11,
  chase: 0.21,
  // Keenness to advance: when ahead, as time runs out, against the odds, and on a worn shield.
  urgeAhead: 1.3,
  urgeLate: 1.8,
  caution: 0.03,
  rest: 0.31,
  // The metres of lag at which a robot counts for half in the odds.
  vicinity: 3.9,
  // Taking fire: the turns over which a shot's cost fades, that cost, and the extra for a worn or weak robot.
  dreadTurns: 4.2,
  fear: 0.24,
  fearBare: 0.9,
  fearWeak: 0.59,
  // Fleeing: from attackers on a worn shield, how late that sets in, the share of its fire that a robot gets
  // back afterwards, and the share of a step that is left by a wall.
  bolt: 2.6,
  composure: 2.6,
  resume: 0.24,
  wall: 0.62,
  // Giving way to any enemy within `alarm` metres: when outnumbered, and on a worn shield.
  alarm: 7.7,
  outnumbered: 0.09,
  recover: 0.18,
  // Rejoining the team, for each metre of mean distance beyond `spread`.
  spread: 3.2,
  rally: 0.058,
};

type Weights = Readonly<typeof WEIGHTS>;

export interface Temper extends Weights {
  /** By turns from now: what a shot of ours, and a shot at us, is worth then. */
  readonly discounts: readonly number[];
  readonly dreads: readonly number[];
  /** By turns into the cycle: what the fire still to come is worth. */
  readonly fireWorth: readonly number[];
}

/** Whether a robot that is `aim` turns into its cycle fires `turns` turns from now; 0 is the coming turn. */
export function firesIn(aim: number, turns: number): boolean {
  return (aim + turns) % CYCLE >= ASSAULT.aim;
}

function temperOf(weights: Weights): Temper {
  const fading = (turns: number): number[] =>
    Array.from({ length: FORESIGHT }, (_, turn) => Math.exp(-turn / turns));
  const discounts = fading(weights.fireTurns);
  const fireWorth = Array.from({ length: CYCLE }, (_, aim) =>
    discounts.reduce((sum, discount, turns) => (firesIn(aim, turns) ? sum + discount : sum), 0),
  );
  return { ...weights, discounts, dreads: fading(weights.dreadTurns), fireWorth };
}

export const BRAWL = temperOf(WEIGHTS);

/** Walking into massed fire loses, so against an enemy that waits, robots keep to the far edge of range 2. */
export const STANDOFF = temperOf({
  ...WEIGHTS,
  fireTurns: 4,
  haste: 2,
  dreadTurns: 8,
  advance: 0.3,
  closeIn: 0.1,
  alarm: 14.5,
  recover: 0.7,
  bolt: 1,
});
