import type { ClashFrame, Flight, RobotFrame } from './frame';
import { ASSAULT, BULLET_STEP } from './numbers';
import { type Arena, type Bullet, type Clash, idsIn, lengthOf, type Robot, type StrayFire } from './state';

/** A miss flies this far past its target, and never farther than `MISS_REACH`. */
const OVERSHOOT = 3;
const MISS_REACH = 4 * BULLET_STEP;
/** How far beside the target each miss of a volley passes. A pattern, so as to draw no random numbers. */
const MISS_OFFSETS = [1.1, -1.3, 1.6, -1, 1.35, -1.7, 0.95];

function pointOf({ low, size }: Arena, x: number, y: number): [number, number] {
  const inside = (value: number): number => Math.round(Math.min(size, Math.max(0, value - low)) * 100) / 100;
  return [inside(x), inside(y)];
}

function flightOf(arena: Arena, { shooter, target, x, y, fromX, fromY, fate }: Bullet): Flight {
  const ends = { shooter: shooter.id, target: target.id, from: pointOf(arena, fromX, fromY) };
  if (fate === 'flies') return { ...ends, to: pointOf(arena, x, y), fate };
  if (fate === 'lands') return { ...ends, to: pointOf(arena, target.x, target.y), fate };
  // Its target is gone, so it goes on for a last turn towards the wreck.
  const share = Math.min(1, BULLET_STEP / lengthOf(target.x - x, target.y - y));
  return {
    ...ends,
    to: pointOf(arena, x + (target.x - x) * share, y + (target.y - y) * share),
    fate: 'misses',
  };
}

/** How far a line goes along one axis before it meets a wall. */
function roomAlong({ low, high }: Arena, from: number, direction: number): number {
  return direction === 0 ? Infinity : ((direction > 0 ? high : low) - from) / direction;
}

function missesOf({ arena, turn }: Clash, shooter: Robot, stray: StrayFire): Flight[] {
  const { fromX, fromY, target } = stray;
  const flown = (turn - stray.turn) * BULLET_STEP;
  const distance = lengthOf(stray.toX - fromX, stray.toY - fromY);
  if (flown >= MISS_REACH || distance === 0) return [];
  const [aheadX, aheadY] = [(stray.toX - fromX) / distance, (stray.toY - fromY) / distance];
  const flights: Flight[] = [];
  for (let shot = 0; shot < stray.count; shot++) {
    const aside = MISS_OFFSETS[(shooter.id + stray.turn * ASSAULT.bullets + shot) % MISS_OFFSETS.length]!;
    const slant = lengthOf(distance, aside);
    const dx = (aheadX * distance + aheadY * aside) / slant;
    const dy = (aheadY * distance - aheadX * aside) / slant;
    const reach = Math.min(
      distance + OVERSHOOT,
      MISS_REACH,
      roomAlong(arena, fromX, dx),
      roomAlong(arena, fromY, dy),
    );
    if (flown >= reach) continue;
    const at = (length: number): [number, number] => pointOf(arena, fromX + dx * length, fromY + dy * length);
    const to = at(Math.min(reach, flown + BULLET_STEP));
    flights.push({ shooter: shooter.id, target, from: at(flown), to, fate: 'misses' });
  }
  return flights;
}

/** Moving a short decimal to corner coordinates gives it a tail of rounding error, which only fills replays. */
function cornerCoordinate({ rules, low }: Arena, value: number): number {
  return rules === 'codingame' ? value : Math.round((value - low) * 1e12) / 1e12;
}

function robotOf(arena: Arena, robot: Robot, played: boolean): RobotFrame {
  const action = played ? robot.action : 'IDLE';
  return {
    id: robot.id,
    x: cornerCoordinate(arena, robot.x),
    y: cornerCoordinate(arena, robot.y),
    health: Math.max(0, robot.health),
    shield: robot.shield,
    action,
    targets: action === 'IDLE' ? [] : idsIn(robot.targets),
    aim: played ? robot.aim : 0,
    ...(robot.destroyedOn > 0 && { destroyed: true }),
  };
}

function flightsOf(clash: Clash): Flight[] {
  return [
    ...clash.bullets.map((bullet) => flightOf(clash.arena, bullet)),
    ...clash.robots.flatMap((robot) =>
      robot.strays.flatMap((stray) => (stray ? missesOf(clash, robot, stray) : [])),
    ),
  ];
}

export function frameOf(clash: Clash): ClashFrame {
  const { arena, turn, forfeits } = clash;
  const played = forfeits.length === 0;
  return {
    size: arena.size,
    kills: [...clash.kills],
    robots: clash.robots
      .filter(({ destroyedOn }) => destroyedOn === 0 || destroyedOn === turn)
      .map((robot) => robotOf(arena, robot, played)),
    bullets: played ? flightsOf(clash) : [],
    forfeits: [...forfeits],
  };
}
