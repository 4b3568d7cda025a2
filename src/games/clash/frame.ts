import * as z from 'zod/mini';
import { ACTIONS, ASSAULT, CYCLE, ROBOTS, SIZES, TEAM_SIZE } from './numbers';

/** Far more than can be in the air at once. */
const MAX_FLIGHTS = 512;

const upTo = (max: number): z.ZodMiniInt => z.int().check(z.gte(0), z.lte(max));
const id = upTo(ROBOTS - 1);
/** In metres from a corner of the arena, whatever the rule set. */
const coordinate = z.number().check(z.gte(0), z.lte(SIZES.max));
const point = z.tuple([coordinate, coordinate]);

const robotSchema = z.object({
  id,
  x: coordinate,
  y: coordinate,
  health: upTo(ASSAULT.health),
  shield: upTo(ASSAULT.shield),
  /** What it did on this turn. An idle robot has no targets. A target may have been destroyed on this turn. */
  action: z.enum(ACTIONS),
  targets: z.array(id).check(z.maxLength(ROBOTS)),
  /** This turn's place in the attack cycle: 1 to 4 aim, 5 and 6 fire. 0 for any other action. */
  aim: upTo(CYCLE),
  /** On this turn. The next frame leaves the robot out. */
  destroyed: z.optional(z.literal(true)),
});
export type RobotFrame = z.infer<typeof robotSchema>;

/** The stretch that one bullet covers during the turn, to the centimetre. */
const flightSchema = z.object({
  shooter: id,
  target: id,
  from: point,
  to: point,
  /**
   * `flies` is on its way to a hit. `lands` hits at `to`, which is where the target stands in this frame.
   * `misses` does no harm, and may go on in the next frame.
   */
  fate: z.enum(['flies', 'lands', 'misses']),
});
export type Flight = z.infer<typeof flightSchema>;

export const frameSchema = z.object({
  /** The side of the square arena. */
  size: z.int().check(z.gte(SIZES.min), z.lte(SIZES.max)),
  /** By seat, from the start of the match to the end of this turn. */
  kills: z.tuple([upTo(TEAM_SIZE), upTo(TEAM_SIZE)]),
  /** By ascending id, as they stand at the end of the turn. */
  robots: z.array(robotSchema).check(z.maxLength(ROBOTS)),
  bullets: z.array(flightSchema).check(z.maxLength(MAX_FLIGHTS)),
  /** The seats that forfeited. Such a turn is not played: nothing moves or flies. */
  forfeits: z.array(upTo(1)).check(z.maxLength(2)),
});
export type ClashFrame = z.infer<typeof frameSchema>;
