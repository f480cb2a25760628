/** The best prior variance on a grid, from sums that were taken once. */
import { LARGEST_COUNT, leastWhole } from '../numeric/search.js';

/** The pair [largest, precision]. The variances are largest·exp(−j/precision), and picking the j-th costs 2 ln j. */
export type VarianceGrid = readonly number[];

/** The weights whose prior variance is on the grid, and the sum of their squared distances from the prior's mean. */
export interface GridSums {
  weights: number;
  squares: number;
}

export function gridVariance([largest, precision]: VarianceGrid, index: number): number {
  return largest * Math.exp(-index / precision);
}

/** The part of a KL, or of a log ratio of densities, that depends on the prior's variance. */
export function varianceCost({ weights, squares }: GridSums, variance: number): number {
  return (squares / variance + weights * Math.log(variance)) / 2;
}

/** The whole j ≥ 1 with the least K(vⱼ) + 2 ln j. */
export function bestGridIndex({ weights, squares }: GridSums, [largest, precision]: VarianceGrid): number {
  const moment = squares / largest;
  const cost = (j: number) => (moment * Math.exp(j / precision) - (weights * j) / precision) / 2 + 2 * Math.log(j);
  const slope = (j: number) => (moment * Math.exp(j / precision) - weights) / (2 * precision) + 2 / j;
  // The slope is convex, so the cost rises, may fall, and rises again: the least is at 1 or where the fall ends.
  const bend = (j: number) => (moment * Math.exp(j / precision)) / (2 * precision ** 2) - 2 / j ** 2;
  const last = Math.min(LARGEST_COUNT, Math.ceil(precision * Math.log(weights / moment)));
  if (!(last > 1 && moment > 0)) return 1;
  const end = firstNonNegative(slope, firstNonNegative(bend, 1, last), last);
  return cheapest([1, Math.max(1, end - 1), end], cost);
}

/** The whole j ≥ 1 with the least max(0, ρ(vⱼ)) + 2 ln j, where ρ(v) is `rest` plus the cost of the variance v. */
export function bestDrawGridIndex(sums: GridSums, rest: number, grid: VarianceGrid): number {
  const logRatio = (j: number) => rest + varianceCost(sums, gridVariance(grid, j));
  const unclipped = bestGridIndex(sums, grid);
  // A log ratio below 0 earns nothing, so it may pay to stop where it first reaches 0.
  const atZero = firstNonNegative((j) => -logRatio(j), 1, unclipped);
  return cheapest([1, Math.max(1, atZero - 1), atZero], (j) => Math.max(0, logRatio(j)) + 2 * Math.log(j));
}

function cheapest(indices: number[], cost: (j: number) => number): number {
  return indices.reduce((best, j) => (cost(j) < cost(best) ? j : best));
}

/** The first whole number in [low, high] at which a rising function is not negative, or `high`. */
function firstNonNegative(rising: (j: number) => number, low: number, high: number): number {
  return low - 1 + (leastWhole((step) => low - 1 + step >= high || rising(low - 1 + step) >= 0) as number);
}
