import type { Action, Fighter } from '../../games/duel/rules';
import { ease, FIRE, IMPACT, mix, phase } from './staging';

/**
 * A fighter faces right, with the ground at y = 0. Hands and the gun's angle are in the torso's frame,
 * whose origin is the hip. Angles are degrees, clockwise.
 */
const READY = {
  hipX: 0,
  hipY: -87,
  lean: 2,
  nod: 0,
  frontFoot: 24,
  backFoot: -22,
  toes: 0,
  gunX: -14,
  gunY: -4,
  gunAngle: 72,
  freeX: 27,
  freeY: -4,
};
export type Pose = typeof READY;

const pose = (change: Partial<Pose>, base: Pose = READY): Pose => ({ ...base, ...change });

const AIM = pose({ lean: 0, hipX: 3, gunX: 53, gunY: -55, gunAngle: 0, freeX: -26, freeY: -8 });
const RECOIL = pose({ lean: -8, hipX: -2, gunX: 45, gunY: -64, gunAngle: -32, nod: -4 }, AIM);
const DROOP = pose({ lean: 9, nod: 22, hipY: -85, gunX: 42, gunY: -26, gunAngle: 38, freeX: 14, freeY: 2 });
const DUCK = pose({
  hipX: -24,
  hipY: -36,
  lean: 50,
  nod: -22,
  frontFoot: 22,
  backFoot: -34,
  gunX: 36,
  gunY: -22,
  gunAngle: -20,
  freeX: 16,
  freeY: -96,
});
const OPEN_GUN = pose({ lean: 4, nod: 18, gunX: 30, gunY: -24, gunAngle: -42, freeX: 16, freeY: -2 });
const LOAD = pose({ freeX: 42, freeY: -54 }, OPEN_GUN);
const PUZZLED = pose({
  hipY: -90,
  lean: -4,
  nod: -12,
  frontFoot: 11,
  backFoot: -11,
  gunX: -8,
  gunY: 3,
  gunAngle: 94,
  freeX: 21,
  freeY: -86,
});
const SCRATCH = pose({ freeX: 25, freeY: -78 }, PUZZLED);
const STRUCK = pose({
  hipX: -14,
  lean: -26,
  nod: -18,
  gunX: 36,
  gunY: -46,
  gunAngle: -50,
  freeX: 46,
  freeY: -76,
});
const FALLEN = pose({
  hipX: -42,
  hipY: -15,
  lean: -88,
  nod: -4,
  frontFoot: 16,
  backFoot: 41,
  toes: -68,
  gunX: -9,
  gunY: -2,
  gunAngle: 90,
  freeX: -4,
  freeY: -108,
});
const HANDS_UP = pose({ nod: 8, lean: 0, freeX: 50, freeY: -62 }, PUZZLED);
const TRIUMPH = pose({
  lean: -4,
  nod: -8,
  hipY: -89,
  gunX: 46,
  gunY: -64,
  gunAngle: -72,
  freeX: -20,
  freeY: -6,
});
const BEATEN = pose(
  { lean: 14, nod: 32, hipY: -86, gunX: 10, gunY: 3, gunAngle: 78, freeX: 24, freeY: 0 },
  PUZZLED,
);

/** Poses at rising times. The last is held, and must tell the action by itself. */
type Track = readonly (readonly [time: number, pose: Pose])[];

const TRACKS: Record<Action, Track> = {
  shoot: [
    [0.36, AIM],
    [FIRE, AIM],
    [0.5, RECOIL],
    [0.8, AIM],
  ],
  shoot_no_bullet: [
    [0.36, AIM],
    [0.58, AIM],
    [0.85, DROOP],
  ],
  dodge: [
    [0.26, READY],
    [0.48, DUCK],
  ],
  reload: [
    [0.38, OPEN_GUN],
    [0.62, LOAD],
  ],
  stand: [
    [0.45, PUZZLED],
    [0.58, SCRATCH],
    [0.7, PUZZLED],
    [0.82, SCRATCH],
    [0.94, PUZZLED],
  ],
};

function blend(from: Pose, to: Pose, share: number): Pose {
  const blended = { ...from };
  for (const key of Object.keys(from) as (keyof Pose)[]) blended[key] = mix(from[key], to[key], share);
  return blended;
}

function follow(track: Track, t: number): Pose {
  const next = track.findIndex(([time]) => time > t);
  if (next === -1) return track.at(-1)![1];
  const [[start, from], [end, to]] = [track[next - 1]!, track[next]!];
  return blend(from, to, ease(phase(t, start, end)));
}

function trackOf({ action, fate }: Fighter): Track {
  if (action) return TRACKS[action];
  return fate === 'forfeited' ? [[0.7, HANDS_UP]] : [];
}

/** Starts where the turn before left off, so that turns join up. */
export function poseAt(before: Fighter, after: Fighter, t: number, ending: number, wins: boolean): Pose {
  const start = before === after ? READY : (trackOf(before).at(-1)?.[1] ?? READY);
  const acting = follow([[0, start], [0.2, READY], ...trackOf(after)], t);
  if (after.fate === 'shot') {
    const struck = blend(acting, STRUCK, phase(t, IMPACT, IMPACT + 0.08));
    return blend(struck, FALLEN, phase(t, IMPACT + 0.08, 1) ** 2);
  }
  if (after.fate === 'forfeited') return acting;
  return blend(acting, wins ? TRIUMPH : BEATEN, ease(phase(ending, 0.55, 0.85)));
}
