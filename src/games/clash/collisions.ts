import { ASSAULT, ROBOTS, seatOf, TEAM_SIZE } from './numbers';
import type { Arena, Robot } from './state';

const CONTACT = 2 * ASSAULT.radius;
const TOO_CLOSE = CONTACT - 0.0001;
/** Far beyond the worst scrum seen. Whatever still overlaps then is left for the next turn. */
const MAX_ROUNDS = 200_000;

/** Every pair in the order in which it is pushed: by indexes, then by ids. */
const PAIRS = Array.from({ length: ROBOTS ** 2 }, (_, n) => ({ a: Math.floor(n / ROBOTS), b: n % ROBOTS }))
  .filter(({ a, b }) => a < b)
  // The lower index goes first, so that a pair and its mirror image are written the same way round.
  .map(({ a, b }) => (a % TEAM_SIZE <= b % TEAM_SIZE ? { a, b } : { a: b, b: a }))
  .map(({ a, b }) => ({ a, b, priority: (a % TEAM_SIZE) * TEAM_SIZE + (b % TEAM_SIZE) }))
  .sort((p, q) => p.priority - q.priority);

const FIRST = Uint8Array.from(PAIRS, ({ a }) => a);
const SECOND = Uint8Array.from(PAIRS, ({ b }) => b);
/** The last pair that shares each pair's priority. */
const LAST_PEER = Uint8Array.from(PAIRS, ({ priority }) =>
  PAIRS.findLastIndex((p) => p.priority === priority),
);

/** A set of pairs has a bit for each, in this many words. */
const WORDS = 3;
/** For each robot, the set of the pairs that it is in. */
const PAIRS_OF = new Int32Array(ROBOTS * WORDS);
for (const [pair, { a, b }] of PAIRS.entries()) {
  for (const id of [a, b]) PAIRS_OF[id * WORDS + (pair >> 5)]! |= 1 << pair;
}

/** Pairs within this much of contact are watched; the others cannot meet until a robot drifts half as far. */
const MARGIN = 0.5;
/** Along one axis, so a little under half the margin divided by the root of 2. */
const MAX_DRIFT = 0.175;

// Scratch space, which holds nothing between calls.
const xs = new Float64Array(ROBOTS);
const ys = new Float64Array(ROBOTS);
const anchorXs = new Float64Array(ROBOTS);
const anchorYs = new Float64Array(ROBOTS);
const pushXs = new Float64Array(ROBOTS);
const pushYs = new Float64Array(ROBOTS);
const watched = new Int32Array(WORDS);
/** The watched pairs that have not been found clear since one of them last moved. */
const suspects = new Int32Array(WORDS);

function watchNearPairs(): void {
  for (let word = 0; word < WORDS; word++) watched[word] = 0;
  for (let pair = 0; pair < FIRST.length; pair++) {
    const dx = xs[FIRST[pair]!]! - xs[SECOND[pair]!]!;
    const dy = ys[FIRST[pair]!]! - ys[SECOND[pair]!]!;
    if (dx * dx + dy * dy < (CONTACT + MARGIN) ** 2) watched[pair >> 5]! |= 1 << pair;
  }
  for (let word = 0; word < WORDS; word++) suspects[word] = watched[word]!;
  for (let id = 0; id < ROBOTS; id++) {
    anchorXs[id] = xs[id]!;
    anchorYs[id] = ys[id]!;
  }
}

/** Takes the first suspect off the set. -1 if there is none. */
function nextSuspect(): number {
  for (let word = 0; word < WORDS; word++) {
    const bits = suspects[word]!;
    if (bits === 0) continue;
    suspects[word] = bits & (bits - 1);
    return word * 32 + 31 - Math.clz32(bits & -bits);
  }
  return -1;
}

/** Adds up the pushes of a pair that collides. Returns the set of the robots to be pushed. */
function measure(pair: number): number {
  const a = FIRST[pair]!;
  const b = SECOND[pair]!;
  const dx = xs[a]! - xs[b]!;
  const dy = ys[a]! - ys[b]!;
  const squared = dx * dx + dy * dy;
  if (squared >= CONTACT * CONTACT) return 0;
  const distance = Math.sqrt(squared);
  if (distance >= TOO_CLOSE) return 0;
  const half = (CONTACT - distance) / 2;
  // Robots on one point part along y by seat, as both kinds of mirror change the sign of y.
  const pushX = distance === 0 ? 0 : (dx / distance) * half;
  const pushY = distance === 0 ? (2 * seatOf(a) - 1) * half : (dy / distance) * half;
  pushXs[a]! += pushX;
  pushYs[a]! += pushY;
  pushXs[b]! -= pushX;
  pushYs[b]! -= pushY;
  return (1 << a) | (1 << b);
}

/** Moves a robot by its pushes. Returns whether it has drifted so far that unwatched pairs may meet. */
function push(id: number, min: number, max: number): boolean {
  const freeX = xs[id]! + pushXs[id]!;
  const freeY = ys[id]! + pushYs[id]!;
  const x = freeX < min ? min : freeX > max ? max : freeX;
  const y = freeY < min ? min : freeY > max ? max : freeY;
  xs[id] = x;
  ys[id] = y;
  pushXs[id] = pushYs[id] = 0;
  for (let word = 0; word < WORDS; word++) suspects[word]! |= PAIRS_OF[id * WORDS + word]! & watched[word]!;
  return Math.abs(x - anchorXs[id]!) > MAX_DRIFT || Math.abs(y - anchorYs[id]!) > MAX_DRIFT;
}

/**
 * Pushes overlapping robots apart, always the first pair first. The result is that of searching all pairs
 * afresh after each push, but only near pairs of which one has moved are looked at again.
 */
export function separate({ rules, low, high }: Arena, robots: readonly Robot[]): void {
  const min = low + ASSAULT.radius;
  const max = high - ASSAULT.radius;
  const together = rules === 'statement';
  // A robot that is gone is near nothing.
  xs.fill(NaN);
  for (const { id, x, y } of robots) {
    xs[id] = x;
    ys[id] = y;
  }
  watchNearPairs();
  for (let rounds = 0, pair = nextSuspect(); pair >= 0 && rounds < MAX_ROUNDS; pair = nextSuspect()) {
    let pushed = measure(pair);
    if (pushed === 0) continue;
    for (let peer = pair + 1; together && peer <= LAST_PEER[pair]!; peer++) {
      if (suspects[peer >> 5]! & (1 << peer)) pushed |= measure(peer);
    }
    let drifted = false;
    for (; pushed !== 0; pushed &= pushed - 1) {
      if (push(31 - Math.clz32(pushed & -pushed), min, max)) drifted = true;
    }
    if (drifted) watchNearPairs();
    rounds++;
  }
  for (const robot of robots) {
    robot.x = xs[robot.id]!;
    robot.y = ys[robot.id]!;
  }
}
