import type { Metric } from '../problem/result.js';

/**
 * 1 less a metric, from the share of errors among the examples that it is about. It rises with that share, so it takes
 * each end of an interval to the same end. Without a metric, the share is the risk itself.
 */
export function metricLoss(share: number, metric: Metric | undefined): number {
  return metric === 'f1' ? share / (2 - share) : share;
}
