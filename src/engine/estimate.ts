/** An empirical risk that was itself estimated: from draws of a posterior, or on a part of the examples. */
import type { Bound, Evidence } from '../bounds/bound.js';
import { occamGaffke } from '../bounds/gaffke.js';
import { occamKl } from '../bounds/occam.js';
import type { Text } from '../problem/errors.js';
import type { Inputs } from '../problem/result.js';
import { inUnits, rangeOf } from '../statistics/statistic.js';
import { monteCarloNats } from './ledger.js';

const riskInUnits = (inputs: Inputs) => Math.min(1, inUnits(inputs.risk, rangeOf(inputs)));

/** How many independent numbers the risk is the mean of; undefined where it is exact. */
function sampleSize({ n, subsample, mcSamples, freshDraws }: Inputs): number | undefined {
  if (mcSamples === undefined) return subsample;
  return freshDraws ? mcSamples * n : mcSamples;
}

/** The `n` numbers behind an estimated risk, as the sample of a hypothesis that cost nothing to choose. */
function sampleOf(given: Inputs, n: number): Evidence {
  const { risk, delta, maxLoss, drawHistogram: histogram } = given;
  const inputs = { n, risk, delta, maxLoss, histogram };
  return { n, risk: riskInUnits(given), cost: 0, lambda: 1, errors: undefined, inputs };
}

/** How the risks of the draws disagree with the other inputs, if they do. */
export function estimateFault(inputs: Inputs): Text | undefined {
  return inputs.drawHistogram && occamGaffke.refuses?.(sampleOf(inputs, sampleSize(inputs) ?? 0));
}

/** Every row asks for the same end, and Gaffke's bound takes a while. */
const endsByHistogram = new WeakMap<object, Map<string, number>>();

/** The empirical risk in [0, 1], moved to one end of its interval if it is an estimate. */
export function correctedRisk(inputs: Inputs, end: 'upper' | 'lower' = 'upper'): number {
  const n = sampleSize(inputs);
  if (n === undefined) return riskInUnits(inputs);
  const { drawHistogram: histogram, twoSided } = inputs;
  // The usual form of the kl interval pays for both sides, even where one is used.
  const nats = monteCarloNats(inputs) + (histogram && !twoSided ? 0 : Math.LN2);
  const endOf = (bound: Bound) => (bound[end] as Bound['upper'])(sampleOf(inputs, n), nats);
  if (!histogram) return endOf(occamKl);
  const ends = endsByHistogram.get(histogram) ?? new Map<string, number>();
  endsByHistogram.set(histogram, ends);
  const key = `${end} ${nats}`;
  if (!ends.has(key)) ends.set(key, endOf(occamGaffke));
  return ends.get(key) as number;
}
