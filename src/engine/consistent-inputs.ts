/** Inputs that were typed or read back can disagree with each other, unlike those that were measured in a file. */

import type { Bound } from '../bounds/bound.js';
import { flag, InputError, mismatch, usage, words } from '../problem/errors.js';
import { widthOf } from '../problem/fields/metrics.js';
import type { Inputs } from '../problem/result.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { rangeOf } from '../statistics/statistic.js';
import { estimateFault } from './estimate.js';
import { atLowerEnd, refusal } from './evaluate.js';

export function errorsGiveRisk({ errors, risk, n, maxLoss = 1 }: Inputs): boolean {
  return errors === undefined || (errors <= n && Math.abs((risk / maxLoss) * n - errors) <= 1e-12 * errors);
}

/** Passes the statistics that were added to the inputs of a claim. */
export function checkStatistics(bound: Bound, inputs: Inputs): void {
  if (inputs.difference !== undefined && bound.subject !== 'hypothesis')
    usage(`A difference has Occam bounds only, and ${bound.id} is none.`);
  const { low, high } = rangeOf(inputs);
  for (const end of [inputs, atLowerEnd(inputs)]) {
    const remedy = words`Check ${flag('maxLoss')}.`;
    if (end.risk < low || end.risk > high)
      throw new InputError('value', `${end.risk} is outside [${low}, ${high}].`, { remedy });
    const fault = estimateFault(end);
    if (fault) mismatch(words`The estimate from draws ${fault}.`);
  }
  if (inputs.lowerEnd && inputs.lowerEnd.risk > inputs.risk)
    mismatch(`The lower end starts from ${inputs.lowerEnd.risk}, which is above the risk.`);
}

/** Each is a way in which saved inputs could claim less than they must pay, with the words for it. */
function contradictionIn(bound: Bound, inputs: Inputs): string | undefined {
  const { n, risk, difference, kl, complexity, logRatio, mcSamples, subsample, mcDelta, scoreRange } = inputs;
  if (difference !== undefined && difference !== risk) return `a risk of ${risk} is not the difference, ${difference}`;
  for (const end of [inputs, atLowerEnd(inputs)])
    if (!errorsGiveRisk(end)) return `a risk of ${end.risk} is not ${end.errors} errors in ${n} examples`;
  const costs = [kl, complexity, logRatio].filter((cost) => cost !== undefined);
  if (costs.length !== 1) return 'the inputs must have one of kl, complexity and logRatio';
  if (bound.subject === 'hypothesis' && complexity === undefined) return `${bound.id} needs a complexity`;
  if (((mcSamples ?? subsample) === undefined) !== (mcDelta === undefined))
    return 'an estimated risk needs both mcDelta and the size of the estimate';
  if (inputs.anytime && !bound.anytime) return `the inputs say anytime, and ${bound.id} holds for one n only`;
  if (inputs.macro && !inputs.strata) return 'the inputs say macro, and have no slices';
  if (scoreRange && widthOf(scoreRange) !== (inputs.maxLoss ?? 1)) return 'maxLoss is not the width of scoreRange';
  return undefined;
}

/** Passes the inputs of a saved result, or of one of its rows. */
export function checkSavedInputs(bound: Bound, inputs: Inputs): void {
  const contradiction = contradictionIn(bound, inputs);
  if (contradiction) mismatch(`${contradiction}.`, SAVE_AGAIN);
  checkStatistics(bound, inputs);
  const reason = refusal(bound, inputs);
  if (reason) mismatch(words`${bound.id} ${reason}.`, SAVE_AGAIN);
}
