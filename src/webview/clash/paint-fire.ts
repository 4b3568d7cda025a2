import { ASSAULT } from '../../games/clash/numbers';
import type { Brush } from './brush';
import { ahead, between, clamp, TURN } from './geometry';
import type { Effect, Hit, Tracer } from './moment';
import { teamColour } from './surface';

const SHARDS = 11;
/** Spreads any number of things evenly round a circle, with no pattern that shows. */
const GOLDEN_ANGLE = 2.39996;

/** A miss is a faint streak. A bullet that will hit is bold, with a hot tip. */
export function paintTracer(brush: Brush, { tail, head, seat, misses }: Tracer): void {
  const { palette, pixel } = brush;
  const colour = teamColour(palette, seat);
  if (misses) {
    brush.faded(0.55, () => brush.line(tail, head).stroke(colour, Math.max(pixel, 0.05)));
    return;
  }
  const width = Math.max(2 * pixel, 0.13);
  brush.line(tail, head).stroke(colour, width);
  brush.line(between(tail, head, 0.65), head).stroke(palette.spark, width * 1.2);
}

/** A cross where the bullet struck, on an arc of the shield if that held. */
export function paintHit(brush: Brush, hit: Hit): void {
  const { palette, pixel } = brush;
  const { angle, age, shielded } = hit;
  const reach = ASSAULT.radius + 0.2;
  const width = Math.max(1.5 * pixel, 0.09);
  brush.faded(clamp(2 - 2 * age), () => {
    if (shielded) brush.arc(hit, reach, angle - 0.9, angle + 0.9).stroke(palette.shield, width * 1.8);
    const arm = 0.45 + 0.3 * age;
    for (const slant of [TURN / 8, -TURN / 8]) {
      brush.placed(ahead(hit, angle, reach), slant, () =>
        brush.box(-arm, -width / 2, 2 * arm, width, palette.text),
      );
    }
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
