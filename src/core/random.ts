const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;
const HALF = 0x1000000;
const MASK = HALF - 1;

/**
 * The 48-bit generator documented for `java.util.Random`, which Clash of Bits needs to match CodinGame.
 * The state is two halves of 24 bits, so that every product is exact in a double.
 */
export class Random {
  private high: number;
  private low: number;

  constructor(seed: bigint) {
    const state = BigInt.asUintN(48, seed ^ 0x5deece66dn);
    this.high = Number(state >> 24n);
    this.low = Number(state & BigInt(MASK));
  }

  nextBoolean(): boolean {
    return this.next(1) === 1;
  }

  /** From 0 up to, but not including, 1. */
  nextDouble(): number {
    return (this.next(26) * 2 ** 27 + this.next(27)) / 2 ** 53;
  }

  /** From 0 up to, but not including, `bound`. */
  nextInt(bound: number): number {
    if ((bound & -bound) === bound) return Math.floor((this.next(31) * bound) / 2 ** 31);
    for (;;) {
      const bits = this.next(31);
      const value = bits % bound;
      if (bits - value + (bound - 1) < 2 ** 31) return value;
    }
  }

  pick<T>(items: readonly T[]): T {
    return items[this.nextInt(items.length)]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.nextInt(left.length), 1)[0]!);
  }

  /** The top `bits` (at most 31) of the next state. */
  private next(bits: number): number {
    const product = this.low * MULTIPLIER_LOW + 0xb;
    const carry = Math.floor(product / HALF);
    this.high = (Math.imul(this.high, MULTIPLIER_LOW) + Math.imul(this.low, MULTIPLIER_HIGH) + carry) & MASK;
    this.low = product - carry * HALF;
    return ((this.high << 7) | (this.low >>> 17)) >>> (31 - bits);
  }
}
