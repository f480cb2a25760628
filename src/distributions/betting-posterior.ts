/** The posterior that is best for the betting bound. */
import { minimizeOnGrid } from '../numeric/search.js';
import { type Distribution, meanLogGrowth, oddsToTry, stakeAt, upperAtStake } from '../numeric/stakes.js';
import { logSumExp, softmax } from '../numeric/sums.js';

const GRID_POINTS = 36;
const NARROWING_STEPS = 24;

/** Much larger odds would round the stake to 1, at which a single loss of 1 leaves a hypothesis no mass. */
const LARGEST_ODDS = 1e12;

/**
 * For one stake λ, the best posterior is Q ∝ P·exp(−n·r), where r is a hypothesis's mean of −ln(1 − λ·loss). Over λ
 * the bound can have several minima, so the search scans before it narrows. Some hypothesis must have prior mass.
 */
export function bestBettingPosterior(
  distributions: Distribution[],
  logPrior: Float64Array,
  n: number,
  nats: number,
): Float64Array {
  const logMassesAt = (stake: number) => logPrior.map((log, h) => log + n * meanLogGrowth(distributions[h], -stake));
  const boundAt = (odds: number) => upperAtStake(stakeAt(odds), (nats - logSumExp(logMassesAt(stakeAt(odds)))) / n);
  const best = minimizeOnGrid(boundAt, oddsToTry(nats / n, GRID_POINTS, LARGEST_ODDS), NARROWING_STEPS);
  return softmax(logMassesAt(stakeAt(best.at)));
}
