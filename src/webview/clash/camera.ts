import type { ClashFrame } from '../../games/clash/frame';
import { ASSAULT, RANGES, seatOf } from '../../games/clash/numbers';
import { between, clamp, distance, middle, mix, type Point } from './geometry';

/** In metres: beyond the walls, round the fight, and the least that the camera ever shows. */
const WALL_MARGIN = 0.7;
const FIGHT_MARGIN = 3;
const CLOSEST_FOLLOW = 16;
const CLOSEST = 6;

/** A square of the arena that is wholly in view: its centre and side. */
export interface Shot extends Point {
  span: number;
}

/** What the user has done to a shot. The offset is in metres. */
export interface Nudge extends Point {
  zoom: number;
}
export const NO_NUDGE: Nudge = { x: 0, y: 0, zoom: 1 };

export interface Viewport {
  width: number;
  height: number;
}

function wholeArena(size: number): Shot {
  return { x: size / 2, y: size / 2, span: size + 2 * WALL_MARGIN };
}

/** A robot counts for less as it leaves the front or nears its end, so that the shot never jumps. */
function fightIn({ robots, size }: ClashFrame): Shot {
  const whole = wholeArena(size);
  if (robots.length === 0) return whole;
  const gaps = robots.map((robot) =>
    Math.min(
      2 * size,
      ...robots.filter(({ id }) => seatOf(id) !== seatOf(robot.id)).map((enemy) => distance(robot, enemy)),
    ),
  );
  const front = Math.max(RANGES[1], Math.min(...gaps));
  const centre = middle(robots);
  const points = robots.map((robot, index) => {
    const engaged = clamp(2 - (gaps[index]! - front) / (RANGES[2] - RANGES[1]));
    return between(centre, robot, engaged * clamp(0.75 + robot.health / ASSAULT.health));
  });
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const extent = (values: number[]): number => Math.max(...values) - Math.min(...values);
  const span = clamp(Math.max(extent(xs), extent(ys)) + 2 * FIGHT_MARGIN, CLOSEST_FOLLOW, whole.span);
  // The shot may look a little past a wall, to keep a fight there off the edge.
  const slack = (whole.span - span) * 0.7;
  const midway = (values: number[]): number =>
    clamp(Math.min(...values) + extent(values) / 2, size / 2 - slack, size / 2 + slack);
  return { x: midway(xs), y: midway(ys), span };
}

export function shotOf(before: ClashFrame, after: ClashFrame, t: number, follows: boolean): Shot {
  if (!follows) return wholeArena(after.size);
  const [from, to] = [fightIn(before), fightIn(after)];
  return { ...between(from, to, t), span: mix(from.span, to.span, t) };
}

/** Maps metres to CSS pixels, and turns gestures into the next nudge. */
export class Camera {
  /** Pixels a metre. */
  readonly scale: number;
  private readonly centre: Point;
  private readonly span: number;
  private readonly widest: number;

  constructor(
    private readonly shot: Shot,
    nudge: Nudge,
    size: number,
    readonly viewport: Viewport,
  ) {
    this.widest = wholeArena(size).span;
    this.span = clamp(shot.span / nudge.zoom, CLOSEST, this.widest);
    this.centre = { x: clamp(shot.x + nudge.x, 0, size), y: clamp(shot.y + nudge.y, 0, size) };
    this.scale = Math.max(1, Math.min(viewport.width, viewport.height)) / this.span;
  }

  get isWidest(): boolean {
    return this.span > this.widest - 1e-6;
  }

  toScreen({ x, y }: Point): Point {
    const { centre, scale, viewport } = this;
    return {
      x: viewport.width / 2 + (x - centre.x) * scale,
      y: viewport.height / 2 + (y - centre.y) * scale,
    };
  }

  toArena({ x, y }: Point): Point {
    const { centre, scale, viewport } = this;
    return {
      x: centre.x + (x - viewport.width / 2) / scale,
      y: centre.y + (y - viewport.height / 2) / scale,
    };
  }

  /** Moves the picture by so many pixels. */
  dragged(x: number, y: number): Nudge {
    const { centre, scale } = this;
    return this.nudgeTo({ x: centre.x - x / scale, y: centre.y - y / scale }, this.span);
  }

  /** Holds still what is under `pixel`. All the way out, the arena is centred again. */
  zoomed(factor: number, pixel?: Point): Nudge {
    const span = Math.max(CLOSEST, this.span / factor);
    if (span > this.widest - 1e-6) {
      const half = this.widest / 2 - WALL_MARGIN;
      return this.nudgeTo({ x: half, y: half }, this.widest);
    }
    const fixed = pixel ? this.toArena(pixel) : this.centre;
    return this.nudgeTo(between(fixed, this.centre, span / this.span), span);
  }

  private nudgeTo({ x, y }: Point, span: number): Nudge {
    return { x: x - this.shot.x, y: y - this.shot.y, zoom: this.shot.span / span };
  }
}
