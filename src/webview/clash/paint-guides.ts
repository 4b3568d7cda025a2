import { type Action, ASSAULT, RANGES, seatOf } from '../../games/clash/numbers';
import type { Brush } from './brush';
import { ahead, bearing, between, distance, TURN } from './geometry';
import type { Room } from './labels';
import { type Figure, targetsOf } from './moment';
import { teamColour } from './surface';

const CLEARANCE = ASSAULT.radius + 0.55;
/** How many places round a ring are tried for its name. */
const NAME_PLACES = 12;
const DASHES: Record<Action, number[]> = { ATTACK: [], MOVE: [7, 5], FLEE: [1, 5], IDLE: [] };

/** With a `room`, they are shaded too, and each is named where there is a free place on it. */
export function paintRanges(brush: Brush, figure: Figure, size: number, room?: Room): void {
  const { palette, pixel } = brush;
  const colour = teamColour(palette, seatOf(figure.id));
  const inwards = figure.y < size / 2 ? TURN / 4 : -TURN / 4;
  const paintRange = (radius: number, range: number): void => {
    if (room && range < 2) brush.faded(0.08, () => brush.arc(figure, radius).fill(colour));
    brush.faded(0.8, () => brush.arc(figure, radius).stroke(colour, brush.hairline));
    const name = `range ${range} · ${radius} m`;
    const place = Array.from({ length: NAME_PLACES }, (_, step) =>
      ahead(figure, inwards + (step * TURN) / NAME_PLACES, radius + 8 * pixel),
    ).find(
      (at) => Math.min(at.x, size - at.x) > 40 * pixel && at.y > 0 && at.y < size && room?.takeLine(name, at),
    );
    if (place) brush.write(name, place, palette.text);
  };
  brush.square({ x: size / 2, y: size / 2 }, size / 2, 0).inside(() => RANGES.forEach(paintRange));
}

/** A sight that reaches out to its target as the aim completes. */
export function paintAim(brush: Brush, figure: Figure, figures: readonly Figure[]): void {
  const [target] = targetsOf(figure, figures);
  if (!target || figure.aimed === 0) return;
  brush.faded(0.35 + 0.5 * figure.aimed, () =>
    brush
      .line(figure, between(figure, target, figure.aimed))
      .dash(teamColour(brush.palette, seatOf(figure.id)), brush.hairline, [3, 4]),
  );
}

/** Solid to attack, dashed to move, and dotted to flee, when the arrow points back at the robot. */
export function paintTargets(brush: Brush, figure: Figure, figures: readonly Figure[]): void {
  const { palette, pixel } = brush;
  const colour = teamColour(palette, seatOf(figure.id));
  brush.arc(figure, CLEARANCE).stroke(palette.text, 1.5 * pixel);
  for (const target of targetsOf(figure, figures)) {
    brush.arc(target, CLEARANCE).dash(colour, 1.5 * pixel, [3, 4]);
    if (distance(figure, target) < 2 * CLEARANCE) continue;
    const [from, to] = figure.action === 'FLEE' ? [target, figure] : [figure, target];
    const angle = bearing(from, to);
    const tip = ahead(to, angle, -CLEARANCE);
    brush.line(ahead(from, angle, CLEARANCE), tip).dash(colour, 1.5 * pixel, DASHES[figure.action]);
    brush.line(ahead(tip, angle + 0.45, -9 * pixel), tip, ahead(tip, angle - 0.45, -9 * pixel)).fill(colour);
  }
}
