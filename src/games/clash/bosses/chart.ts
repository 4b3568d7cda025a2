import { Random } from '../../../core/random';
import { ASSAULT, RANGES, ROBOTS, STEP } from '../numbers';
import type { Report } from '../report';
import { lengthOf } from '../state';

/** The least and the greatest distance of each range. */
const BOUNDS = [2 * ASSAULT.radius, ...RANGES, Infinity];
const FIRST_GUESSES = 5;
const FIRST_PASSES = 40;
const PASSES = 2;

/** One robot's view: the others, nearest first, with the range of each. */
interface Bearing {
  from: number;
  others: { id: number; range: number }[];
}

/** Allies come with a shared rank from 1 and enemies with a place from 0, so allies fill the enemies' gaps. */
function bearingsOf({ views }: Report): Bearing[] {
  return [...views].map(([from, view]) => {
    const others = Array<Bearing['others'][number] | undefined>(view.length).fill(undefined);
    for (const seen of view) if (!seen.ally) others[seen.distRank] = seen;
    const allies = view.filter(({ ally }) => ally).sort((a, b) => b.distRank - a.distRank);
    return { from, others: others.map((enemy) => enemy ?? allies.pop()!) };
  });
}

/**
 * A guess at where the robots stand, up to a turn or a flip of the arena. Each turn it moves them by their
 * reported actions, and then nudges them until they agree with the reported ranges and orders of distance.
 */
export class Chart {
  private xs = new Float64Array(ROBOTS);
  private ys = new Float64Array(ROBOTS);

  update(report: Report): void {
    const bearings = bearingsOf(report);
    if (report.size === undefined) {
      this.reckon(report);
      for (let pass = 0; pass < PASSES; pass++) this.fit(bearings);
    } else this.start(report, report.size, bearings);
  }

  distance(a: number, b: number): number {
    return lengthOf(this.xs[a]! - this.xs[b]!, this.ys[a]! - this.ys[b]!);
  }

  /** The distance, made to agree with the range that was reported for it. */
  within(a: number, b: number, range: number): number {
    return Math.min(Math.max(this.distance(a, b), BOUNDS[range]! + 0.01), BOUNDS[range + 1]! - 0.01);
  }

  /** How much of a step of `mover` towards the middle of `goals` brings it nearer to `other`: from -1 to 1. */
  closing(mover: number, goals: readonly number[], other: number): number {
    const [x, y] = this.heading(mover, goals);
    const gap = this.distance(mover, other) || 1;
    return (x * (this.xs[other]! - this.xs[mover]!) + y * (this.ys[other]! - this.ys[mover]!)) / gap;
  }

  private heading(mover: number, goals: readonly number[]): [number, number] {
    let dx = 0;
    let dy = 0;
    for (const goal of goals) {
      dx += (this.xs[goal]! - this.xs[mover]!) / goals.length;
      dy += (this.ys[goal]! - this.ys[mover]!) / goals.length;
    }
    const length = Math.max(lengthOf(dx, dy), STEP);
    return [dx / length, dy / length];
  }

  /** A fit can get stuck in a folded shape, so it is tried from several scatterings. */
  private start({ robots }: Report, size: number, bearings: readonly Bearing[]): void {
    const random = new Random(1n);
    let best = { strain: Infinity, xs: this.xs, ys: this.ys };
    for (let guess = 0; guess < FIRST_GUESSES; guess++) {
      this.xs = new Float64Array(ROBOTS);
      this.ys = new Float64Array(ROBOTS);
      for (const { id } of robots) {
        this.xs[id] = random.nextDouble() * size;
        this.ys[id] = random.nextDouble() * size;
      }
      let strain = 0;
      for (let pass = 0; pass < FIRST_PASSES; pass++) strain = this.fit(bearings);
      if (strain < best.strain) best = { strain, xs: this.xs, ys: this.ys };
    }
    this.xs = best.xs;
    this.ys = best.ys;
  }

  private reckon({ robots }: Report): void {
    const steps = robots
      .filter(({ action }) => action === 'MOVE' || action === 'FLEE')
      .map(({ id, action, targets }) => ({
        id,
        stride: action === 'MOVE' ? STEP : -STEP,
        heading: this.heading(id, targets),
      }));
    for (const { id, stride, heading } of steps) {
      this.xs[id]! += heading[0] * stride;
      this.ys[id]! += heading[1] * stride;
    }
  }

  /** One pass over everything reported. Returns how far off it was in all. */
  private fit(bearings: readonly Bearing[]): number {
    let strain = 0;
    for (const { from, others } of bearings) {
      let nearer = -1;
      let nearerGap = 0;
      for (const { id, range } of others) {
        const gap = this.distance(from, id);
        let wanted = Math.min(Math.max(gap, BOUNDS[range]!), BOUNDS[range + 1]!);
        if (wanted < nearerGap) {
          wanted = (wanted + nearerGap) / 2;
          strain += this.stretch(from, nearer, wanted);
        }
        if (wanted !== gap) strain += this.stretch(from, id, wanted);
        nearer = id;
        nearerGap = wanted;
      }
    }
    return strain;
  }

  private stretch(a: number, b: number, wanted: number): number {
    const gap = this.distance(a, b);
    const share = gap === 0 ? 0 : (wanted - gap) / gap / 2;
    const dx = (this.xs[a]! - this.xs[b]!) * share;
    const dy = (this.ys[a]! - this.ys[b]!) * share;
    this.xs[a]! += dx;
    this.ys[a]! += dy;
    this.xs[b]! -= dx;
    this.ys[b]! -= dy;
    return Math.abs(wanted - gap);
  }
}
