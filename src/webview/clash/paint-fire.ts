import { ASSAULT } from '../../games/clash/numbers';
import type { Brush } from './brush';
import { ahead, bearing, between, clamp, type Point, TURN } from './geometry';
import type { Effect, Hit, Tracer } from './moment';
import { teamColour } from './surface';

const SHARDS = 11;
/** How far each corner of a star is from its centre. */
const STAR = Array.from({ length: 14 }, (_, corner) => (corner % 2 ? 0.4 : 1));
/** Spreads any number of things evenly round a circle, with no pattern that shows. */
const GOLDEN_ANGLE = 2.39996;

/** A miss is a faint streak. A bullet that will hit is bold, with a hot tip. */
export function paintTracer(brush: Brush, { tail, head, seat, misses }: Tracer): void {
  const { palette, pixel } = brush;
  const colour = teamColour(palette, seat);
  if (misses) {
    brush.faded(0.55, () => brush.line(tail, head).stroke(colour, brush.hairline));
    return;
  }
  const width = Math.max(2.5 * pixel, 0.16);
  const angle = bearing(tail, head);
  const dart = (from: Point, half: number): Brush =>
    brush.line(
      from,
      ahead(head, angle - TURN / 4, half),
      ahead(head, angle, half),
      ahead(head, angle + TURN / 4, half),
    );
  dart(tail, width).fill(colour);
  dart(between(tail, head, 0.5), 0.65 * width).fill(palette.spark);
}

/** A shield that holds flares in its own colour. A hit on the hull is a burst of fire. */
export function paintHit(brush: Brush, hit: Hit): void {
  const { palette, pixel } = brush;
  const { angle, age, shielded } = hit;
  const reach = ASSAULT.radius + (shielded ? 0.3 : 0);
  const at = ahead(hit, angle, reach);
  const size = Math.max(5 * pixel, shielded ? 0.4 : 0.6) * (0.8 + 0.6 * age);
  const star = STAR.map((length, corner) => ahead(at, angle + (corner * TURN) / STAR.length, length * size));
  brush.faded(clamp(2 - 2 * age), () => {
    if (shielded)
      brush.arc(hit, reach, angle - 1, angle + 1).stroke(palette.shield, Math.max(3 * pixel, 0.22));
    brush.line(...star).fill(shielded ? palette.shield : palette.flame);
    brush.arc(at, 0.3 * size).fill(palette.flash);
  });
}

export function paintBlast(brush: Brush, blast: Effect): void {
  const { palette } = brush;
  const { id, age } = blast;
  const spread = 1 - (1 - age) ** 3;
  const billows = (colour: string, reach: number, radius: number): void => {
    for (let puff = 0; puff < 6; puff++) {
      const at = ahead(blast, id + reach + puff * GOLDEN_ANGLE, reach * spread);
      brush.arc(at, radius * (0.75 + 0.2 * (puff % 3))).fill(colour);
    }
  };
  brush.faded(0.5 * (1 - age), () => {
    brush.arc(blast, 0.8 + 3.2 * spread).stroke(palette.spark, 0.25 * (1 - age));
    billows(palette.smoke, 1.7, 0.5 + 0.6 * spread);
  });
  const heat = Math.sin(Math.PI * Math.sqrt(age));
  billows(palette.flame, 1.15, 0.85 * heat);
  billows(palette.spark, 0.65, 0.6 * heat);
  brush.arc(blast, 0.85 * (1 - age) ** 2).fill(palette.flash);
  brush.faded(1 - age, () => {
    for (let shard = 0; shard < SHARDS; shard++) {
      const angle = id + shard * GOLDEN_ANGLE;
      const flown = (2.6 + 0.5 * (shard % 4)) * spread;
      brush.line(ahead(blast, angle, flown), ahead(blast, angle, flown + 0.45)).stroke(palette.spark, 0.12);
    }
  });
}
