/** A saved histogram, as the losses that a formula works on. */
import { exceeds, padComplement } from '../numeric/outward.js';
import { total, weightedSum } from '../numeric/sums.js';
import { grouped } from '../problem/words.js';
import { type Histogram, lossesIn } from '../statistics/histogram.js';
import type { Range } from '../statistics/statistic.js';

/** Distinct losses in [0, 1], with how often each occurred. */
export interface Sample {
  values: number[];
  counts: number[];
  mean: number;
}

/** The losses for the upper end (side 1) or for the lower end (side −1) of an interval. */
export function sampleOf(kept: Histogram, n: number, range: Range, side: 1 | -1): Sample {
  const values = lossesIn(kept, range, side);
  return { values, counts: kept.counts, mean: weightedSum(kept.counts, values) / n };
}

/** Only a histogram that was read back can disagree with its n, or with its `risk` in [0, 1]. */
export function disagreement(kept: Histogram, n: number, risk: number, range: Range): string | undefined {
  const [least, most] = [sampleOf(kept, n, range, -1), sampleOf(kept, n, range, 1)];
  const size = total(most.counts);
  if (Math.abs(size - n) > 1e-11 * n) return `has a histogram of ${grouped(size)} losses, and n is ${grouped(n)}`;
  if (least.values.some((value) => !(value >= 0)) || most.values.some((value) => !(value <= 1)))
    return 'has a histogram with a loss outside the range of the losses';
  const noise = 1e-9 * risk + 1e-15;
  if (risk < least.mean - noise || risk > most.mean + noise) return 'has a histogram whose mean is not the risk';
  return undefined;
}

/** A risk above its sample's mean was padded because the losses are 1 − score, and a small bound needs the same. */
export function paddedLikeRisk(bound: number, risk: number, mean: number): number {
  return exceeds(risk, mean) && bound < 1e-4 ? padComplement(bound, 1) : bound;
}
