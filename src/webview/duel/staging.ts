/** Where things stand, in the scene's own units, and when they happen within a turn. */
export const WIDTH = 800;
export const HEIGHT = 400;
export const CENTRE = WIDTH / 2;
export const GROUND = 326;

/** How far each fighter stands from the centre. */
export const PACES = 205;
/** From a fighter's feet to the muzzle of a levelled gun. */
export const MUZZLE = { x: 92, y: -150 };

export const FIRE = 0.42;
export const IMPACT = 0.66;

/** 1 for the seat that faces right, -1 for the other. */
export function facing(seat: number): number {
  return seat === 0 ? 1 : -1;
}

export function standsAt(seat: number): number {
  return CENTRE - PACES * facing(seat);
}

/** How far `t` is through a part of the turn, from 0 to 1. */
export function phase(t: number, from: number, to: number): number {
  return Math.max(0, Math.min(1, (t - from) / (to - from)));
}

export function ease(share: number): number {
  return share * share * (3 - 2 * share);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** The height of a throw: 0 at both ends, 1 half-way. */
export function arc(share: number): number {
  return 4 * share * (1 - share);
}
