import { ASSAULT, seatOf } from '../../games/clash/numbers';
import type { Brush } from './brush';
import { type Point, TURN } from './geometry';
import type { Figure, Loss } from './moment';
import { teamColour } from './surface';

const { radius: RADIUS } = ASSAULT;
const MUZZLE = 1.15;
/** While a pixel covers more metres than this, a robot is a token with its number, and at least so many pixels in radius. */
const DETAIL = 0.085;
export const TOKEN = 6.5;
const SHIELD_RADIUS = RADIUS + 0.17;

/** Seat 0 is round and seat 1 square, like their badges. */
function outline(brush: Brush, id: number, at: Point, radius: number): Brush {
  return seatOf(id) === 0 ? brush.arc(at, radius) : brush.square(at, radius * 0.86, radius * 0.2);
}

function paintCross(brush: Brush, at: Point, colour: string): void {
  for (const angle of [TURN / 8, -TURN / 8])
    brush.placed(at, angle, () => brush.box(-0.45, -0.08, 0.9, 0.16, colour));
}

export function paintWreck(brush: Brush, figure: Figure): void {
  const { palette } = brush;
  brush.arc(figure, RADIUS * 1.5).fill(palette.shadow);
  outline(brush, figure.id, figure, RADIUS * 0.8)
    .fill(palette.chassis)
    .stroke(palette.edge, brush.hairline);
  paintCross(brush, figure, teamColour(palette, seatOf(figure.id)));
}

/** Where a robot fell, for the rest of the match. */
export function paintScar(brush: Brush, loss: Loss): void {
  const { palette } = brush;
  brush.faded(0.7, () => brush.arc(loss, RADIUS * 1.1).fill(palette.shadow));
  brush.faded(0.45, () => paintCross(brush, loss, teamColour(palette, seatOf(loss.id))));
}

/** Stands on the edge of the view for a robot beyond it. */
export function paintMarker(brush: Brush, id: number, at: Point): void {
  const { palette, pixel } = brush;
  outline(brush, id, at, 7.5 * pixel)
    .fill(palette.floor)
    .stroke(teamColour(palette, seatOf(id)), 1.5 * pixel);
  brush.write(String(id), at, palette.text, '9px');
}

function paintTurret(brush: Brush, { firing }: Figure, t: number): void {
  const { palette } = brush;
  // One kick a bullet. A paused turn ends on a kick, so that it shows who fired.
  const kick = firing ? Math.abs(Math.cos(t * ASSAULT.bullets * Math.PI)) : 0;
  const muzzle = MUZZLE - 0.14 * kick;
  brush.box(0, -0.17, muzzle, 0.34, palette.chassis);
  brush.box(0, -0.1, muzzle - 0.06, 0.2, palette.gun);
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

/** A bubble, whose rim opens at the top as the shield runs down. */
export function paintShield(brush: Brush, figure: Figure): void {
  const { palette, pixel } = brush;
  const share = figure.shield / ASSAULT.shield;
  if (share <= 0) return;
  const radius = Math.max(SHIELD_RADIUS, (TOKEN + 1.2) * pixel) + (seatOf(figure.id) === 0 ? 0 : 0.03);
  const rim = Math.max(1.2 * pixel, 0.1);
  // The rim is what the bubble leaves uncovered: two fills take half the time of a stroked arc and one.
  brush.slice(figure, radius + rim / 2, TURN / 4, share).fill(palette.shield);
  brush.arc(figure, radius - rim / 2).fill(palette.bubble);
}

/** Its colour drains from the top as its health does. */
export function paintRobot(brush: Brush, figure: Figure, t: number): void {
  const { palette, pixel } = brush;
  const { id, x, y, facing, health } = figure;
  const colour = teamColour(palette, seatOf(id));
  const isToken = pixel >= DETAIL;
  const radius = Math.max(RADIUS, TOKEN * pixel);
  if (isToken) brush.placed(figure, facing, () => paintTurret(brush, figure, t));
  else outline(brush, id, { x: x + 0.08, y: y + 0.14 }, radius).fill(palette.shadow);
  outline(brush, id, figure, radius).fill(colour);
  const drained = 1 - health / ASSAULT.health;
  if (drained > 0)
    outline(brush, id, figure, radius - (isToken ? 0.4 : 1.2) * pixel).inside(() =>
      brush.slice(figure, 2 * radius, -TURN / 4, drained).fill(palette.trough),
    );
  if (!isToken) brush.placed(figure, facing, () => paintTurret(brush, figure, t));
  brush.arc(figure, Math.max(0.44, 4.6 * pixel)).fill(palette.chassis);
  // Each new size of a font is looked up and rasterised afresh, so while the camera zooms there are only whole ones.
  const size = Math.max(8, Math.round(0.54 / pixel));
  brush.write(String(id), figure, palette.flash, `bold ${size}px`);
}
