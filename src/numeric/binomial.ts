/** Inverses of the binomial tail, in logs throughout. The count may be any real number in [0, n]. */
import { solveTilt } from './kl.js';

/** A smaller count moves no digit of a tail, and its reciprocal could overflow. */
const LEAST_COUNT = 1e-200;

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

/** ln Pr[Bin(n, p) ≤ hits] at p = 1 − exp(−s), and the log of how fast the tail falls with s. Both counts are above 0. */
function tailOf(hits: number, misses: number): (s: number) => { logTail: number; logDensity: number } {
  const n = hits + misses;
  const hitRate = hits / n;
  const missRate = misses / n;
  const logMissRate = logShare(misses, hits);
  const logPeak =
    stirlingError(n) - stirlingError(hits) - stirlingError(misses) - 0.5 * Math.log(2 * Math.PI * hits * missRate);
  return (s) => {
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
    return { logTail, logDensity };
  };
}

/** ln(part/(part + rest)) */
function logShare(part: number, rest: number): number {
  return rest < part ? Math.log1p(-rest / (part + rest)) : Math.log(part / (part + rest));
}

/** The s = −ln(1 − p) at which Pr[Bin(n, p) ≤ hits] = exp(−nats), where n = hits + misses. */
function solveTail(hits: number, misses: number, nats: number): number {
  const n = hits + misses;
  if (misses < LEAST_COUNT) return Number.POSITIVE_INFINITY;
  if (hits < LEAST_COUNT) return nats / n;
  const tailAt = tailOf(hits, misses);
  // The log tail is concave in s, so Newton's steps fall to the root from any start above it, such as Chernoff's.
  let s = solveTilt(hits / n, misses / n, Math.max(nats, 1) / n) - logShare(misses, hits);
  for (let step = 0; step < 200 && s < 700; step++) {
    const { logTail, logDensity } = tailAt(s);
    const change = (logTail + nats) * Math.exp(logTail - logDensity);
    s += change;
    if (!(-change > 4e-16 * s)) break;
  }
  return s;
}

/** ln Pr[Bin(n, p) ≤ errors], for p < 1. */
export function logBinomialAtMost(errors: number, n: number, p: number): number {
  if (errors >= n || p === 0) return 0;
  const s = -Math.log1p(-p);
  return errors === 0 ? -n * s : tailOf(errors, n - errors)(s).logTail;
}

/** Pr[Bin(n, p) ≤ errors], for p < 1. */
export function binomialAtMost(errors: number, n: number, p: number): number {
  return Math.exp(logBinomialAtMost(errors, n, p));
}

/** The largest p with Pr[Bin(n, p) ≤ errors] ≥ exp(−nats), to a relative error below 1e-13. */
export function binomialUpper(errors: number, n: number, nats: number): number {
  return -Math.expm1(-solveTail(errors, n - errors, nats));
}

/** The smallest p with Pr[Bin(n, p) ≥ errors] ≥ exp(−nats). */
export function binomialLower(errors: number, n: number, nats: number): number {
  return Math.exp(-solveTail(n - errors, errors, nats));
}

/** ln C(n, k). Stirling's series keeps the digits that a difference of ln Γ would lose. */
export function logChoose(n: number, k: number): number {
  const rest = n - k;
  if (k === 0 || rest === 0) return 0;
  const corrections = stirlingError(n) - stirlingError(k) - stirlingError(rest);
  return corrections - 0.5 * Math.log(2 * Math.PI * k * (rest / n)) - k * logShare(k, rest) - rest * logShare(rest, k);
}

/** ln(Pr[Bin(n, p) > k]/Pr[Bin(n, p) = k]) at p = 1 − exp(−s), for k < n and p ≥ k/n. */
export function logExcessRatio(k: number, n: number, s: number): number {
  if (k === 0) return Math.log(-Math.expm1(-n * s)) + n * s;
  const { logTail, logDensity } = tailOf(k, n - k)(s);
  return Math.log(-Math.expm1(logTail)) - logDensity + Math.log(n - k);
}
