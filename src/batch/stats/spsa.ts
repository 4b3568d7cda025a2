// Spall's simultaneous perturbation (SPSA), with Polyak's averaging. A place has a number from 0 to 1 for each value.
import { Random } from '../../core/random';
import { deriveSeed } from '../../core/seed';

/** How far the two sides of a step are from the middle: at the first step, and at the last. */
const [FIRST_REACH, LAST_REACH] = [0.3, 0.1];
/** A step moves by its lead times GAIN / (its number + STABILITY) ^ DECAY. */
const [GAIN, STABILITY, DECAY] = [0.4, 10, 0.602];
/** A step starts from where the search stood some steps before, so that those can be played side by side. */
const [MIN_LAG, MAX_LAG, STEPS_PER_LAG] = [2, 32, 25];

export type Place = readonly number[];

const clamp = (value: number): number => Math.min(1, Math.max(0, value));

export class Spsa {
  /** Before each step, and after the last that is in. */
  private readonly path: Place[];
  private readonly early = new Map<number, number>();

  /** `grains` has, for each value, the least change that makes a difference. */
  constructor(
    private readonly grains: readonly number[],
    private readonly steps: number,
    private readonly seed: bigint,
  ) {
    this.path = [grains.map(() => 0.5)];
  }

  get taken(): number {
    return this.path.length - 1;
  }

  /** The two places that a step compares. Undefined until enough of the earlier steps are in. */
  sides(step: number): [Place, Place] | undefined {
    const lag = Math.min(MAX_LAG, MIN_LAG + Math.floor(step / STEPS_PER_LAG));
    const middle = this.path[Math.max(0, step - lag)];
    if (!middle) return undefined;
    const offsets = this.offsets(step);
    const side = (sign: number): Place => middle.map((at, index) => clamp(at + sign * offsets[index]!));
    return [side(1), side(-1)];
  }

  /** `lead` is by how much the first side did better, from -1 to 1. Steps may come in any order. */
  record(step: number, lead: number): void {
    this.early.set(step, lead);
    for (let next; (next = this.early.get(this.taken)) !== undefined;) {
      const move = (next * GAIN) / (this.taken + STABILITY) ** DECAY;
      const offsets = this.offsets(this.taken);
      this.early.delete(this.taken);
      this.path.push(this.path.at(-1)!.map((at, index) => clamp(at + move * Math.sign(offsets[index]!))));
    }
  }

  /** The best guess after so many steps: the mean of their later half. */
  estimate(steps = this.taken): Place {
    const later = this.path.slice(Math.ceil(steps / 2), steps + 1);
    return this.grains.map((_, index) => later.reduce((sum, place) => sum + place[index]!, 0) / later.length);
  }

  /** Their lengths vary, so that a narrow peak is not always stepped over. Many values are each moved less. */
  private offsets(step: number): number[] {
    const random = new Random(deriveSeed(this.seed, 'spsa', step));
    const reach =
      (FIRST_REACH * (LAST_REACH / FIRST_REACH) ** (step / this.steps)) / this.grains.length ** 0.125;
    return this.grains.map(
      (grain) => (random.nextBoolean() ? 1 : -1) * Math.max(reach, grain / 2) * (0.5 + random.nextDouble()),
    );
  }
}
