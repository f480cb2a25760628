/** Inverses of the binomial tail, in logs throughout. The count may be any real number in [0, n]. */
import { solveTilt } from './kl.js';

/** ln x! − ln(√(2πx)·(x/e)ˣ), for x > 0. */
function stirlingError(x: number): number {
  let shifted = x;
  let steps = 0;
  for (; shifted < 20; shifted++) steps += (shifted + 0.5) * Math.log1p(1 / shifted) - 1;
  const y = 1 / (shifted * shifted);
  return steps + (1 / 12 - y * (1 / 360 - y * (1 / 1260 - y * (1 / 1680 - y / 1188)))) / shifted;
}

/**
 * The continued fraction F with I_x(a, b) = xᵃ(1 − x)ᵇ/(B(a, b)·F). `excess` is a − (a + b)x ≥ 0; taking it as an
 * argument avoids the cancellation that the textbook form has at x near 1.
 */
function betaFraction(a: number, b: number, x: number, excess: number): number {
  let value = (a * (excess + 1)) / (a + 1);
  let numerators = value;
  let denominators = 0;
  for (let m = 1; m < 1e7; m++) {
    const width = a + 2 * m - 1;
    const share = (m * (b - m) * x) / width;
    const above = ((a + m - 1) * (a + b + m - 1) * share * x) / width;
    const below = m + share + ((a + m) * (excess + 1 + m * (2 - x))) / (width + 2);
    denominators = 1 / (below + above * denominators);
    numerators = below + above / numerators;
    const factor = numerators * denominators;
    value *= factor;
    if (Math.abs(factor - 1) < 4e-16) break;
  }
  return value;
}

/** The s = −ln(1 − p) at which Pr[Bin(n, p) ≤ hits] = exp(−nats), where n = hits + misses. */
function solveTail(hits: number, misses: number, nats: number): number {
  const n = hits + misses;
  if (misses === 0) return Number.POSITIVE_INFINITY;
  if (hits === 0) return nats / n;
  const hitRate = hits / n;
  const missRate = misses / n;
  const logMissRate = hits < misses ? Math.log1p(-hitRate) : Math.log(missRate);
  const logPeak =
    stirlingError(n) - stirlingError(hits) - stirlingError(misses) - 0.5 * Math.log(2 * Math.PI * hits * missRate);

  // The log tail is concave in s, so Newton's steps fall to the root from any start above it, such as Chernoff's.
  let s = solveTilt(hitRate, missRate, Math.max(nats, 1) / n) - logMissRate;
  for (let step = 0; step < 200 && s < 700; step++) {
    const p = -Math.expm1(-s);
    const rest = Math.exp(-s);
    const gap = hits < misses ? p - hitRate : missRate - rest;
    const logHit = Math.abs(gap) < hitRate / 2 ? Math.log1p(gap / hitRate) : Math.log(p / hitRate);
    const logMiss = Math.abs(gap) < missRate / 2 ? Math.log1p(-gap / missRate) : -s - logMissRate;
    const logDensity = logPeak + hits * logHit + misses * logMiss + Math.log(misses);
    const excess = n * gap - rest;
    const logTail =
      excess >= 0
        ? logDensity + Math.log(p / betaFraction(misses, hits + 1, rest, excess))
        : Math.log1p((-Math.exp(logDensity) * p) / betaFraction(hits + 1, misses, p, -excess));
    const change = (logTail + nats) * Math.exp(logTail - logDensity);
    s += change;
    if (!(-change > 4e-16 * s)) break;
  }
  return s;
}

/** The largest p with Pr[Bin(n, p) ≤ errors] ≥ exp(−nats), to a relative error below 1e-13. */
export function binomialUpper(errors: number, n: number, nats: number): number {
  return -Math.expm1(-solveTail(errors, n - errors, nats));
}

/** The smallest p with Pr[Bin(n, p) ≥ errors] ≥ exp(−nats). */
export function binomialLower(errors: number, n: number, nats: number): number {
  return Math.exp(-solveTail(n - errors, errors, nats));
}
