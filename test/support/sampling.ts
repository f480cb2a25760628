/** Seeded trials, for counting how often a certificate is false. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

/** The most failures that a valid bound may show: δ of the trials, and three standard deviations. */
export const allowedFailures = (trials, delta) => delta * trials + 3 * Math.sqrt(trials * delta * (1 - delta));

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
