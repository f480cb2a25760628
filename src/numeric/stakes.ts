/**
 * Bounds on a mean from one bet that is placed on every example. Every stake gives a valid bound, so a search that
 * misses the best one costs only tightness. Searches run over the odds λ/(1 − λ) of a stake λ, which have no upper end.
 */
import { LEAST_RISK } from './outward.js';
import { logSpaced, minimizeOnGrid } from './search.js';
import { Sum, weightedSum } from './sums.js';

/** Losses in [0, 1], each with its share. The shares sum to 1. */
export interface Distribution {
  values: ArrayLike<number>;
  shares: ArrayLike<number>;
}

/** At these odds a double cannot tell the stake from 1. */
const LARGEST_ODDS = 1e17;
const GRID_POINTS = 24;
const NARROWING_STEPS = 42;

export const stakeAt = (odds: number) => odds / (1 + odds);

/** The mean of ln(1 + factor·loss). */
export function meanLogGrowth({ values, shares }: Distribution, factor: number): number {
  const sum = new Sum();
  for (let i = 0; i < values.length; i++) if (shares[i] > 0) sum.add(shares[i] * Math.log1p(factor * values[i]));
  return sum.value;
}

/** The best stake is about √(2·budget/variance), so much smaller odds than √budget never win. */
export function oddsToTry(budget: number, count: number, largest = LARGEST_ODDS): number[] {
  return logSpaced(Math.min(1, Math.sqrt(budget)) / 4, largest, count);
}

/** The upper end at one stake. `exponent` is the budget plus the mean of −ln(1 − stake·loss). */
export function upperAtStake(stake: number, exponent: number): number {
  return -Math.expm1(-exponent) / stake;
}

/** The least upper end, and its stake. The curve has only one minimum. */
export function bettingUpper(losses: Distribution, budget: number): { value: number; stake: number } {
  const atOdds = (odds: number) => upperAtStake(stakeAt(odds), budget - meanLogGrowth(losses, -stakeAt(odds)));
  const best = minimizeOnGrid(atOdds, oddsToTry(budget, GRID_POINTS), NARROWING_STEPS);
  return { value: best.value, stake: stakeAt(best.at) };
}

/** This is 1 less the upper end for 1 − loss, in a form that does not cancel where the losses are small. */
export function bettingLower(losses: Distribution, budget: number): number {
  const mean = weightedSum(losses.shares, losses.values);
  if (mean < LEAST_RISK * LARGEST_ODDS) return 0;
  const negated = (odds: number) => -Math.expm1(meanLogGrowth(losses, odds) - budget) / odds;
  const best = minimizeOnGrid(negated, oddsToTry(budget, GRID_POINTS, LARGEST_ODDS / mean), NARROWING_STEPS);
  return Math.max(0, -best.value);
}
