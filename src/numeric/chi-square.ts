/** The tails of the χ² distribution, to about six digits: enough to tell whether a sum of squares is plausible. */
import { normalCdf } from './normal.js';

const NEGLIGIBLE = 1e-12;

/** ln Γ(shape), by Stirling's series once the argument has been raised to where that is accurate. */
function logGamma(shape: number): number {
  if (shape < 20) return logGamma(shape + 1) - Math.log(shape);
  const stirling = (shape - 0.5) * Math.log(shape) - shape + Math.log(2 * Math.PI) / 2;
  return stirling + 1 / (12 * shape) - 1 / (360 * shape ** 3);
}

/** The density of Gamma(shape) at x. Both tails are sums of such densities, at shapes one apart. */
function gammaDensity(shape: number, x: number): number {
  return Math.exp((shape - 1) * Math.log(x) - x - logGamma(shape));
}

/** For x up to the mean, `shape`, where the terms fall from the first. */
function lowerGammaTail(shape: number, x: number): number {
  let sum = 0;
  for (let next = shape + 1, term = gammaDensity(next, x); term > NEGLIGIBLE * sum; next++) {
    sum += term;
    term *= x / next;
  }
  return sum;
}

/** For x above the mean, and a shape that is a multiple of ½. */
function upperGammaTail(shape: number, x: number): number {
  let sum = Number.isInteger(shape) ? 0 : 2 * normalCdf(-Math.sqrt(2 * x));
  for (let next = shape, term = gammaDensity(next, x); next >= 1 && term > NEGLIGIBLE * sum; next--) {
    sum += term;
    term *= (next - 1) / x;
  }
  return sum;
}

/** The chances that the squares of `degrees` standard normal numbers sum to at most `sum`, and to at least `sum`. */
export function chiSquareTails(degrees: number, sum: number): { below: number; above: number } {
  if (sum <= degrees) {
    const below = lowerGammaTail(degrees / 2, sum / 2);
    return { below, above: 1 - below };
  }
  const above = upperGammaTail(degrees / 2, sum / 2);
  return { below: 1 - above, above };
}
