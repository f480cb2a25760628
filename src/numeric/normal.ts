/** The standard normal distribution. */
import erfc from '@stdlib/math-base-special-erfc';

const PEAK = 1 / Math.sqrt(2 * Math.PI);

export function normalDensity(z: number): number {
  return PEAK * Math.exp(-0.5 * z * z);
}

/** Φ(z), to a relative error below 1e-15·(1 + z²) until it underflows at z = −37.5. */
export function normalCdf(z: number): number {
  return 0.5 * erfc(-z * Math.SQRT1_2);
}
