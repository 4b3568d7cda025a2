// A zero-sum game of three rows and three columns, solved for the row player.

/** Guarantees closer than this are equal but for rounding. */
const TIE = 1e-14;

/**
 * What a mix of rows guarantees is the least of three linear functions, so the best is at a corner: a single
 * row, two rows that level two columns, or three rows that level all three. Each corner is judged by what it
 * really guarantees, so a singular or nearly singular matrix needs no case of its own.
 *
 * One object serves for any number of games, as the duel has over 100,000 of them.
 */
export class MatrixGame {
  /** Row by row. Fill it in, then `solve`. */
  readonly payoffs = new Float64Array(9);
  /** The chance of each row, after `solve`. */
  readonly mix = new Float64Array(3);
  private value = 0;
  private total = 0;

  /** The game's value. Of equally safe mixes, `mix` gains most from a mistake; failing that, it has the later row. */
  solve(): number {
    this.value = -Infinity;
    this.consider(0, 0, 1);
    this.consider(0, 1, 0);
    this.consider(1, 0, 0);
    this.levelTwo(0, 1);
    this.levelTwo(0, 2);
    this.levelTwo(1, 2);
    this.levelThree();
    return this.value;
  }

  private gap(row: number, column: number, other: number): number {
    return this.payoffs[3 * row + column]! - this.payoffs[3 * row + other]!;
  }

  private levelTwo(column: number, other: number): void {
    const x = this.gap(0, column, other);
    const y = this.gap(1, column, other);
    const z = this.gap(2, column, other);
    if (y * z < 0) this.consider(0, z, -y);
    if (x * z < 0) this.consider(z, 0, -x);
    if (x * y < 0) this.consider(y, -x, 0);
  }

  /** The cross product of two columns' gaps to the third is at right angles to both. */
  private levelThree(): void {
    const x = this.minor(1, 2);
    const y = this.minor(2, 0);
    const z = this.minor(0, 1);
    if (x * y > 0 && y * z > 0) this.consider(x, y, z);
  }

  private minor(row: number, other: number): number {
    return this.gap(row, 0, 2) * this.gap(other, 1, 2) - this.gap(row, 1, 2) * this.gap(other, 0, 2);
  }

  /** The rows' weights share a sign, and need not add up to 1. */
  private consider(first: number, second: number, third: number): void {
    const { payoffs, mix } = this;
    const sum = first + second + third;
    const x = Math.abs(first / sum);
    const y = Math.abs(second / sum);
    const z = Math.abs(third / sum);
    const left = x * payoffs[0]! + y * payoffs[3]! + z * payoffs[6]!;
    const middle = x * payoffs[1]! + y * payoffs[4]! + z * payoffs[7]!;
    const right = x * payoffs[2]! + y * payoffs[5]! + z * payoffs[8]!;
    const value = Math.min(left, middle, right);
    const total = left + middle + right;
    if (value < this.value - TIE || (value <= this.value + TIE && total <= this.total + TIE)) return;
    this.value = value;
    this.total = total;
    mix[0] = x;
    mix[1] = y;
    mix[2] = z;
  }
}
