/** Seeded randomness. Whatever draws takes a `Random`, so a seed fixes every result. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;
  private spare: number | undefined;

  /** The streams of one seed lie 2⁶⁴ numbers apart, so that what one of them chose says nothing about another. */
  constructor(seed: number, stream = 0) {
    this.generator = xoroshiro128plus(seed);
    // Stream 0 jumps too: the first numbers of nearby seeds are alike.
    for (let jumps = 0; jumps <= stream; jumps++) this.generator.jump();
  }

  /** In [0, 1). */
  uniform(): number {
    return uniformFloat64(this.generator);
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  /** Marsaglia's polar method, which gives two at a time. */
  normal(): number {
    const { spare } = this;
    this.spare = undefined;
    if (spare !== undefined) return spare;
    for (;;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const square = x * x + y * y;
      if (square >= 1 || square === 0) continue;
      const stretch = Math.sqrt((-2 * Math.log(square)) / square);
      this.spare = y * stretch;
      return x * stretch;
    }
  }

  /** `count` of the items, drawn without replacement and in ascending order. A larger count extends a smaller one. */
  sample(items: Uint32Array, count: number): Uint32Array {
    const order = items.slice();
    for (let i = 0; i < count; i++) {
      const other = i + this.below(order.length - i);
      [order[i], order[other]] = [order[other], order[i]];
    }
    return order.slice(0, count).sort();
  }
}
