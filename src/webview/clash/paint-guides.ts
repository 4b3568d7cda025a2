import { type Action, ASSAULT, RANGES, seatOf } from '../../games/clash/numbers';
import type { Brush } from './brush';
import { ahead, bearing, distance, TURN } from './geometry';
import { type Figure, targetsOf } from './moment';
import { teamColour } from './surface';

const CLEARANCE = ASSAULT.radius + 0.55;
const DASHES: Record<Action, number[]> = { ATTACK: [], MOVE: [7, 5], FLEE: [1, 5], IDLE: [] };

export function paintRanges(brush: Brush, figure: Figure, size: number): void {
  const { context, palette, pixel } = brush;
  const colour = teamColour(palette, seatOf(figure.id));
  const inwards = figure.y < size / 2 ? TURN / 4 : -TURN / 4;
  context.save();
  context.beginPath();
  context.rect(0, 0, size, size);
  context.clip();
  RANGES.forEach((radius, range) => {
    if (range < 2) brush.faded(0.08, () => brush.arc(figure, radius).fill(colour));
    brush.faded(0.8, () => brush.arc(figure, radius).stroke(colour, pixel));
    const { x, y } = ahead(figure, inwards, radius + 8 * pixel);
    brush.write(`range ${range} · ${radius} m`, { x, y: y + 3 * pixel }, palette.text);
  });
  context.restore();
}

/** Solid to attack, dashed to move, and dotted to flee, when the arrow points back at the robot. */
export function paintTargets(brush: Brush, figure: Figure, figures: readonly Figure[]): void {
  const { palette, pixel } = brush;
  const colour = teamColour(palette, seatOf(figure.id));
  brush.arc(figure, CLEARANCE).stroke(palette.text, 1.5 * pixel);
  for (const target of targetsOf(figure, figures)) {
    brush.faded(1, () =>
      brush
        .dashed([3, 4])
        .arc(target, CLEARANCE)
        .stroke(colour, 1.5 * pixel),
    );
    if (distance(figure, target) < 2 * CLEARANCE) continue;
    const [from, to] = figure.action === 'FLEE' ? [target, figure] : [figure, target];
    const angle = bearing(from, to);
    const tip = ahead(to, angle, -CLEARANCE);
    brush.faded(1, () =>
      brush
        .dashed(DASHES[figure.action])
        .line(ahead(from, angle, CLEARANCE), tip)
        .stroke(colour, 1.5 * pixel),
    );
    brush.line(ahead(tip, angle + 0.45, -9 * pixel), tip, ahead(tip, angle - 0.45, -9 * pixel)).fill(colour);
  }
}
