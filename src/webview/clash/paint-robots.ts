import { ASSAULT, seatOf } from '../../games/clash/numbers';
import type { Brush } from './brush';
import { type Point, TURN } from './geometry';
import type { Figure } from './moment';
import { teamColour } from './surface';

const { radius: RADIUS } = ASSAULT;
const ORIGIN: Point = { x: 0, y: 0 };
const MUZZLE = 1.15;
/** Trim is left out while a pixel covers more metres than this. */
const DETAIL = 0.05;

/** Seat 0 is round and seat 1 square, like their badges. */
function outline(brush: Brush, id: number, at: Point, radius: number): Brush {
  return seatOf(id) === 0 ? brush.arc(at, radius) : brush.square(at, radius * 0.9, radius * 0.16);
}

export function paintWreck(brush: Brush, figure: Figure): void {
  const { palette, pixel } = brush;
  brush.arc(figure, RADIUS * 1.5).fill(palette.shadow);
  outline(brush, figure.id, figure, RADIUS * 0.8)
    .fill(palette.chassis)
    .stroke(palette.smoke, pixel);
  for (const angle of [TURN / 8, -TURN / 8]) {
    brush.placed(figure, angle, () =>
      brush.box(-0.45, -0.07, 0.9, 0.14, teamColour(palette, seatOf(figure.id))),
    );
  }
}

function paintTurret(brush: Brush, { firing }: Figure, t: number): void {
  const { palette } = brush;
  // One kick a bullet. A paused turn ends on a kick, so that it shows who fired.
  const kick = firing ? Math.abs(Math.cos(t * ASSAULT.bullets * Math.PI)) : 0;
  const muzzle = MUZZLE - 0.14 * kick;
  brush.box(0, -0.17, muzzle, 0.34, palette.chassis);
  brush.box(0, -0.1, muzzle - 0.06, 0.2, palette.gun);
  brush.arc(ORIGIN, 0.36).fill(palette.chassis);
  brush.arc({ x: 0.07, y: 0 }, 0.15).fill(firing ? palette.flash : palette.gun);
  if (kick < 0.3) return;
  const [base, waist, tip] = [0, 0.25, 0.95].map((length) => muzzle + length * kick) as [
    number,
    number,
    number,
  ];
  brush
    .line({ x: base, y: 0 }, { x: waist, y: -0.28 * kick }, { x: tip, y: 0 }, { x: waist, y: 0.28 * kick })
    .fill(palette.spark);
}

export function paintRobot(brush: Brush, figure: Figure, t: number): void {
  const { palette, pixel } = brush;
  const { id, x, y, facing, aimed, firing } = figure;
  const colour = teamColour(palette, seatOf(id));
  outline(brush, id, { x: x + 0.1, y: y + 0.18 }, RADIUS * 1.08).fill(palette.shadow);
  outline(brush, id, figure, RADIUS).fill(colour).stroke(palette.edge, Math.max(pixel, 0.06));
  if (pixel < DETAIL) {
    brush.faded(0.3, () => outline(brush, id, figure, RADIUS * 0.72).stroke(palette.chassis, 0.07));
  }
  brush.placed(figure, facing, () => paintTurret(brush, figure, t));
  if (aimed === 0) return;
  // The arc closes on the muzzle as the aim completes.
  const sweep = aimed * (TURN / 2 - 0.35);
  brush
    .arc(figure, RADIUS + 0.27, facing + TURN / 2 - sweep, facing + TURN / 2 + sweep)
    .stroke(firing ? palette.spark : colour, Math.max(pixel, 0.09));
}

export function paintBars(brush: Brush, { x, y, health, shield }: Figure): void {
  const { palette, pixel } = brush;
  const width = Math.max(2 * RADIUS, 12 * pixel);
  const height = Math.max(0.16, 1.5 * pixel);
  const [left, top] = [x - width / 2, y - RADIUS - 0.35 - 2 * (height + pixel)];
  brush.box(left - pixel, top - pixel, width + 2 * pixel, 2 * height + 3 * pixel, palette.trough);
  brush.box(left, top, (width * shield) / ASSAULT.shield, height, palette.shield);
  brush.box(left, top + height + pixel, (width * health) / ASSAULT.health, height, palette.health);
}
