import type { ClashFrame, Flight, RobotFrame } from '../../games/clash/frame';
import { ASSAULT, seatOf } from '../../games/clash/numbers';
import type { Replay } from '../../replay/replay';
import type { SceneProps } from '../painter';
import { ahead, bearing, between, clamp, distance, middle, mix, type Point, TURN } from './geometry';

/** When bullets land within a turn: early enough that a paused turn shows its hits and blasts in full bloom. */
const IMPACT = 0.6;
/** How long a blast lasts, in turns. It is over when the frame that holds its robot is no longer `before`. */
const BLAST_TURNS = 2 - IMPACT;
const TRACER_LENGTH = 1.3;
/** Keeps apart the bullets of a volley, which the rules put on one point. */
const VOLLEY_GAP = 1.5;

/** A robot in mid-turn. */
export interface Figure extends RobotFrame {
  facing: number;
  /** From 0 to 1. */
  aimed: number;
  firing: boolean;
  /** It has been hit for the last time. */
  wrecked: boolean;
}

export interface Tracer {
  tail: Point;
  head: Point;
  seat: number;
  misses: boolean;
}

/** `age` runs from 0 to 1. */
export interface Effect extends Point {
  id: number;
  age: number;
}

export interface Hit extends Effect {
  /** The direction that the bullet came from. */
  angle: number;
  shielded: boolean;
}

/** All that is in the arena at one instant, in metres. */
export interface Moment {
  size: number;
  t: number;
  kills: readonly number[];
  figures: Figure[];
  tracers: Tracer[];
  hits: Hit[];
  blasts: Effect[];
}

/** A robot as it was destroyed. */
export interface Loss extends RobotFrame {
  turn: number;
}

export function lossesIn({ turns }: Replay<ClashFrame>): Loss[] {
  return turns.flatMap(({ frame }, turn) =>
    frame.robots.filter(({ destroyed }) => destroyed).map((robot) => ({ ...robot, turn })),
  );
}

export function byId<Robot extends RobotFrame>(robots: readonly Robot[], id: number): Robot | undefined {
  return robots.find((robot) => robot.id === id);
}

export function targetsOf<Robot extends RobotFrame>({ targets }: Robot, robots: readonly Robot[]): Robot[] {
  return targets.flatMap((id) => byId(robots, id) ?? []);
}

function facingOf(robot: RobotFrame, { robots, size }: ClashFrame): number {
  const targets = targetsOf(robot, robots);
  if (targets.length === 0) return robot.y < size / 2 ? TURN / 4 : -TURN / 4;
  return bearing(robot, middle(targets)) + (robot.action === 'FLEE' ? TURN / 2 : 0);
}

function figureOf(robot: RobotFrame, before: ClashFrame, after: ClashFrame, t: number): Figure {
  const earlier = byId(before.robots, robot.id) ?? robot;
  const from = facingOf(earlier, before);
  const swing = facingOf(robot, after) - from;
  const damage = clamp((t - IMPACT) / 0.2);
  return {
    ...robot,
    ...between(earlier, robot, t),
    health: mix(earlier.health, robot.health, damage),
    shield: mix(earlier.shield, robot.shield, damage),
    facing: from + (swing - TURN * Math.round(swing / TURN)) * clamp(t / IMPACT),
    aimed: clamp((robot.aim - 1 + t) / ASSAULT.aim),
    firing: robot.aim > ASSAULT.aim,
    wrecked: robot.destroyed === true && t >= IMPACT,
  };
}

function endsOf({ from, to }: Flight): [Point, Point] {
  return [
    { x: from[0], y: from[1] },
    { x: to[0], y: to[1] },
  ];
}

function inOneVolley(a: Flight, b: Flight): boolean {
  return a.shooter === b.shooter && a.fate === b.fate && a.from[0] === b.from[0] && a.from[1] === b.from[1];
}

function tracersOf(before: ClashFrame, after: ClashFrame, t: number): Tracer[] {
  return after.bullets.flatMap((flight, index, all) => {
    const { shooter, fate } = flight;
    if (fate === 'lands' && t >= IMPACT) return [];
    const [from, to] = endsOf(flight);
    const place = all.slice(0, index).filter((other) => inOneVolley(flight, other)).length;
    const lag = place * VOLLEY_GAP * (fate === 'lands' ? 1 - t / IMPACT : 1);
    const flown = distance(from, to) * (fate === 'lands' ? t / IMPACT : t) - lag;
    // Nothing trails behind the gun that fired it.
    const start = -distance(from, byId(before.robots, shooter) ?? from);
    if (flown <= start) return [];
    const angle = bearing(from, to);
    const tail = ahead(from, angle, Math.max(start, flown - TRACER_LENGTH));
    return { tail, head: ahead(from, angle, flown), seat: seatOf(shooter), misses: fate === 'misses' };
  });
}

/** One for each pair of shooter and target. */
function hitsOf({ bullets }: ClashFrame, figures: readonly Figure[], age: number): Hit[] {
  if (age < 0 || age >= 1) return [];
  const hits = new Map<string, Hit>();
  for (const flight of bullets) {
    const target = flight.fate === 'lands' && byId(figures, flight.target);
    if (!target) continue;
    const [from, to] = endsOf(flight);
    const { id, x, y, shield } = target;
    hits.set(`${flight.shooter} ${id}`, { id, x, y, age, angle: bearing(to, from), shielded: shield > 0 });
  }
  return [...hits.values()];
}

function blastsOf(robots: readonly RobotFrame[], turns: number): Effect[] {
  const age = turns / BLAST_TURNS;
  if (age < 0 || age >= 1) return [];
  return robots.filter(({ destroyed }) => destroyed).map(({ id, x, y }) => ({ id, x, y, age }));
}

export function momentOf({ before, after, t, ending }: SceneProps<ClashFrame>): Moment {
  const figures = after.robots.map((robot) => figureOf(robot, before, after, t));
  const sinceImpact = t - IMPACT + ending * BLAST_TURNS;
  return {
    size: after.size,
    t,
    kills: (t < IMPACT ? before : after).kills,
    figures: ending > 0 ? figures.map((figure) => ({ ...figure, firing: false, aimed: 0 })) : figures,
    tracers: ending > 0 ? [] : tracersOf(before, after, t),
    hits: [...hitsOf(before, figures, sinceImpact + 1), ...hitsOf(after, figures, sinceImpact)],
    blasts: [...blastsOf(before.robots, sinceImpact + 1), ...blastsOf(figures, sinceImpact)],
  };
}
