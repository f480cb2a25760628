/** The least sample size at which each bound reaches a target. */
import type { Bound } from '../bounds/bound.js';
import { occamBinomial } from '../bounds/occam.js';
import { leastWhole } from '../numeric/search.js';
import { flag, spelt, type Text, words } from '../problem/errors.js';
import type { Plan, PlanInputs, PlanRow } from '../problem/plan-result.js';
import { type Lambdas, lambdasAt, usableLambda } from '../problem/resolve.js';
import type { Inputs } from '../problem/result.js';
import { flagOf } from '../problem/vocabulary.js';
import { refusal, rowOf, upperValue } from './evaluate.js';
import { planForPower } from './power.js';

const TOO_MANY = 'does not reach the target by n = 2^53';

/** The row of one bound, or why it has none. */
export function planBound(bound: Bound, plan: PlanInputs, lambdas: Lambdas): PlanRow | { reason: Text } {
  if (plan.risk === undefined && !bound.gapOnly) return { reason: words`needs ${flag('risk')}` };
  if (plan.power !== undefined) {
    if (bound !== occamBinomial) return { reason: words`has no plan for a ${flag('power')}` };
    const size = planForPower(plan, plan.power);
    return size ? { id: bound.id, family: bound.family, subject: bound.subject, ...size } : { reason: TOO_MANY };
  }
  const { risk = 0, epsilon, target = epsilon, maxLoss = 1, ...terms } = plan;
  const planned = bound.plannedLambda?.(risk / maxLoss, target / maxLoss);
  const inputsAt = (n: number): Inputs | undefined => {
    const given = planned === undefined ? undefined : lambdasAt(lambdas, n);
    if (given && !given.every(usableLambda)) return undefined;
    return { ...terms, maxLoss, n, risk, errors: (risk / maxLoss) * n, lambda: given ?? planned };
  };
  let refused: Text | undefined;
  const n = leastWhole((size) => {
    const inputs = inputsAt(size);
    refused = inputs && refusal(bound, inputs);
    return inputs !== undefined && !refused && upperValue(bound, inputs) <= target;
  });
  const never = planned && lambdas.lambda ? 'never reaches the target at this λ' : TOO_MANY;
  if (n === undefined) return { reason: refused ?? never };
  const { id, family, subject, lambda } = rowOf(bound, inputsAt(n) as Inputs);
  return lambda === undefined ? { id, family, subject, n } : { id, family, subject, n, lambda };
}

export function planRows(bounds: Bound[], plan: PlanInputs, lambdas: Lambdas): Pick<Plan, 'bounds' | 'skipped'> {
  const table: Pick<Plan, 'bounds' | 'skipped'> = { bounds: [], skipped: [] };
  for (const bound of bounds) {
    const row = planBound(bound, plan, lambdas);
    if ('reason' in row) table.skipped.push({ id: bound.id, reason: spelt(row.reason, flagOf) });
    else table.bounds.push(row);
  }
  return table;
}
