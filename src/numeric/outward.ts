/** The one place where results are moved to their safe side. docs/accuracy.md says how the margins are tested. */
import { typedDifference } from './decimal.js';

/** Relative. It covers the rounding of typed decimals and of every formula, with room to spare. */
const MARGIN = 1e-13;

/** Relative, for a risk or KL that was summed over millions of terms or integrated. */
const SUM_MARGIN = 1e-11;

/** An upper bound on a risk in [0, 1]. */
export function roundUp(bound: number): number {
  return Math.min(1, bound * (1 + MARGIN));
}

/** A lower end is the risk less a gap, so its error scales with the risk and not with itself. */
export function roundDown(bound: number, risk: number): number {
  return Math.max(0, bound - MARGIN * risk);
}

/** An end in [0, 1], mapped to [low, high]. Below 0 its terms cancel, and leave an absolute error. `side` is ±1. */
export function stretched(end: number, { low, high }: { low: number; high: number }, side: number): number {
  if (low === 0) return end * high;
  return Math.max(low, Math.min(high, low + end * (high - low) + side * 4 * Number.EPSILON * high));
}

/** 1 − bound, less the rounding of the subtraction and of its printed digits. */
export function accuracyOf(bound: number): number {
  return (1 - bound) * (1 - Number.EPSILON);
}

/** Likewise 1 − a lower end, moved up. */
export function mostAccuracy(lower: number): number {
  return Math.min(1, 1 - lower + Number.EPSILON);
}

/** `cancelled` is the size of any terms that cancelled in the sum, whose rounding stays behind in it. */
export function padSum(sum: number, cancelled = 0): number {
  return sum * (1 + SUM_MARGIN) + 8 * Number.EPSILON * cancelled;
}

/**
 * A KL of Gaussians. Next to the prior it is about u² in u = σ_Q/σ_P − 1, so it inherits 2|u| times the rounding of that
 * ratio: 3e-15 where spreads were `converted`, and 4e-13 where the ratio came from `logs` as large as 745. If it was
 * `moved` to another prior variance, what cancels in it was itself summed in plain runs of 128 terms.
 */
export function padKl(kl: number, { converted, logs, moved }: Record<'converted' | 'logs' | 'moved', number>): number {
  return padSum(kl, 4 * converted + 256 * logs + 16 * moved);
}

/** A mean of 1 − score inherits the absolute rounding of scores next to 1. */
export function padComplement(mean: number, scale: number): number {
  return mean + (Number.EPSILON / 2) * scale;
}

/** ln(1/δ). Next to 1, a double and the decimal that it prints as have visibly different logs: take the safer. */
export function natsOf(delta: number): number {
  const nats = -Math.log(delta);
  return delta > 0.9 ? Math.max(nats, -Math.log1p(-typedDifference(1, delta))) : nats;
}

/** λ − ½. Next to ½ the rounding of a typed λ shows in the difference, so the smaller reading is taken. */
export function aboveHalf(lambda: number): number {
  return lambda < 0.505 ? Math.min(lambda - 0.5, typedDifference(lambda, 0.5)) : lambda - 0.5;
}

/** Doubles lose digits not far below this, so a smaller risk is raised to it for an upper end, and is 0 for a lower. */
export const LEAST_RISK = 1e-300;

/** Whether `value` exceeds `limit` by more than the margins explain. Results from long sums carry the wider one. */
export function exceeds(value: number, limit: number, summed = false): boolean {
  return value > limit * (1 + 2 * (summed ? SUM_MARGIN : MARGIN));
}

/** Moves a bound that comes from an integral or a root of a tail, such as Gaffke's, up (1) or down (−1). */
export function padQuantile(quantile: number, side: 1 | -1): number {
  return side < 0 && quantile < LEAST_RISK ? 0 : quantile * (1 + side * SUM_MARGIN);
}

/** The logarithm of a chance that was integrated or summed, such as a p-value, moved up. It is never above 0. */
export function padLogChance(logChance: number): number {
  return Math.min(0, logChance * (1 - SUM_MARGIN) + 100 * SUM_MARGIN);
}

/** The top of a range of scores less a bound on the loss, moved down (−1) or up (1) by the rounding of its terms. */
export function scoreOf(loss: number, [low, high]: [number, number], side: 1 | -1): number {
  const score = high - loss + side * 2 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high));
  return Math.max(low, Math.min(high, score));
}
