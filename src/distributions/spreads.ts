/** The ways to state the spread of a Gaussian. */
import { softplusInto } from '../numeric/softplus.js';

export type Spread = 'std' | 'variance' | 'log_std' | 'log_var' | 'rho';

/** Turns a block of spreads into standard deviations. A deviation below about 1e-300 loses its digits: see `logDeviation`. */
export function toDeviations(values: Float64Array, count: number, spread: Spread, into = values): void {
  if (spread === 'rho') softplusInto(values, count, into);
  else if (spread === 'variance') for (let i = 0; i < count; i++) into[i] = Math.sqrt(values[i]);
  else if (spread === 'log_std') for (let i = 0; i < count; i++) into[i] = Math.exp(values[i]);
  else if (spread === 'log_var') for (let i = 0; i < count; i++) into[i] = Math.exp(values[i] / 2);
  else if (into !== values) into.set(values.subarray(0, count));
}

/** ln σ, without passing through σ. */
export function logDeviation(value: number, spread: Spread): number {
  if (spread === 'rho') return value < -40 ? value : Math.log(value > 40 ? value : Math.log1p(Math.exp(value)));
  const log = spread === 'std' || spread === 'variance' ? Math.log(value) : value;
  return spread === 'variance' || spread === 'log_var' ? log / 2 : log;
}

/** The least valid value. A log or a ρ of −∞ is a spread of 0. */
export function leastValue(kind: Spread | 'mean'): number {
  if (kind === 'mean') return -Number.MAX_VALUE;
  return kind === 'std' || kind === 'variance' ? 0 : Number.NEGATIVE_INFINITY;
}

/** The position of the first value that is no valid mean or spread, if there is one. */
export function firstInvalid(values: Float64Array, count: number, kind: Spread | 'mean'): number | undefined {
  const least = leastValue(kind);
  for (let i = 0; i < count; i++) if (!(values[i] >= least && values[i] <= Number.MAX_VALUE)) return i;
  return undefined;
}
