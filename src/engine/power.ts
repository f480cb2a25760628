/** Plans for a 0-1 loss whose true risk is the expected one, and their power: the chance that they succeed. */
import { occamBinomial } from '../bounds/occam.js';
import { binomialAtMost } from '../numeric/binomial.js';
import { roundDown } from '../numeric/outward.js';
import { LARGEST_COUNT, leastWhole } from '../numeric/search.js';
import type { PlanInputs } from '../problem/plan-result.js';
import { upperValue } from './evaluate.js';

/** After this many counts of errors the search takes strides. It is needed only from about 1e11 examples. */
const MOST_SINGLE_STEPS = 2000;

/** The chance of at most `errors` errors in n examples. */
export function powerOf({ risk = 0, maxLoss = 1 }: PlanInputs, errors: number, n: number): number {
  const chance = binomialAtMost(errors, n, risk / maxLoss);
  return risk === 0 ? 1 : roundDown(chance, chance);
}

/** The most errors at which the observed risk is no higher than the expected one. */
export function expectedErrors({ risk = 0, maxLoss = 1 }: PlanInputs, n: number): number {
  // In doubles 0.29 × 100 is below 29.
  return Math.floor((risk / maxLoss) * n * (1 + 2 * Number.EPSILON));
}

export function reachesTarget(plan: PlanInputs, errors: number, n: number): boolean {
  const { complexity, delta, union, maxLoss = 1, target = 0 } = plan;
  const inputs = { n, errors, risk: (errors / n) * maxLoss, complexity, delta, union, maxLoss };
  return errors < n && upperValue(occamBinomial, inputs) <= target;
}

/** The least n at which so many errors reach the target, given a size at which they do not. */
function sizeFor(plan: PlanInputs, errors: number, tooFew = errors): number | undefined {
  const more = leastWhole((more) => reachesTarget(plan, errors, Math.min(LARGEST_COUNT, tooFew + more)));
  return more && Math.min(LARGEST_COUNT, tooFew + more);
}

/** The power if n could be a fraction. It is no less than the real one, and unlike that it rises with the errors. */
function powerAtBest(plan: PlanInputs, errors: number): number {
  const n = sizeFor(plan, errors);
  if (n === undefined) return 1;
  let tooFew = n - 1;
  for (let part = 1 / 2; part > 1e-3; part /= 2) if (!reachesTarget(plan, errors, tooFew + part)) tooFew += part;
  return powerOf(plan, errors, tooFew);
}

/** The first count of errors whose least n has the power that is asked; undefined if that n is above 2⁵³. */
export function planForPower(plan: PlanInputs, power: number): { n: number; maxErrors: number } | undefined {
  let maxErrors = (leastWhole((count) => powerAtBest(plan, count - 1) >= power) ?? LARGEST_COUNT) - 1;
  let n = sizeFor(plan, maxErrors);
  for (let step = 0; n !== undefined && powerOf(plan, maxErrors, n) < power; step++) {
    maxErrors += 2 ** Math.max(0, step - MOST_SINGLE_STEPS);
    n = sizeFor(plan, maxErrors, n - 1);
  }
  return n === undefined ? undefined : { n, maxErrors };
}
