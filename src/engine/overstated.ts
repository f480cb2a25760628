/** What a saved result states beside its certificate's value. Each function says what its inputs do not support. */
import type { Bound } from '../bounds/bound.js';
import { exceeds } from '../numeric/outward.js';
import { mean } from '../numeric/sums.js';
import type { Stated } from '../problem/claim.js';
import type { PlanInputs } from '../problem/plan-result.js';
import type { Inputs, Slice } from '../problem/result.js';
import { quote } from '../problem/words.js';
import { rangeOf } from '../statistics/statistic.js';
import { lowerValue, upperValue } from './evaluate.js';
import { confidenceOf, type Terms } from './ledger.js';
import { expectedErrors, powerOf, reachesTarget } from './power.js';

const unsupported = (what: string, stated: number, supported: number) =>
  `${what} is ${stated}, and the inputs support ${supported}`;

export function overconfidence({ confidence = 0 }: Stated, terms: Terms): string | undefined {
  const supported = confidenceOf(terms);
  return confidence > supported ? `its confidence is ${confidence}, and δ allows ${supported}` : undefined;
}

/** Whether a bound lies above another by more than the margins, which are relative to the bottom of the range. */
export function isAbove(one: number, other: number, inputs: Inputs, summed = false): boolean {
  const { low } = rangeOf(inputs);
  return exceeds(one - low, other - low, summed);
}

function highLowerEnd(what: string, lower: number | null | undefined, supported: number | null, inputs: Inputs) {
  const { low } = rangeOf(inputs);
  const [scale, most] = [inputs.risk - 2 * low, supported ?? low];
  return exceeds((lower ?? low) + scale, most + scale) ? unsupported(what, lower as number, most) : undefined;
}

/** Only the worst slice's statistics are saved, so where the bound needs them another slice is held to its risk. */
function endsOf({ name, n, risk }: Slice, { slice }: Stated, bound: Bound, worst: Inputs): [number, number | null] {
  if (name !== slice && bound.needs) return [risk, risk];
  const errors = worst.errors === undefined ? undefined : Math.round((risk / (worst.maxLoss ?? 1)) * n);
  const inputs = name === slice ? worst : { ...worst, n, risk, errors, lowerEnd: undefined };
  return [upperValue(bound, inputs), lowerValue(bound, inputs)];
}

function overstatedSlices(stated: Stated, value: number, bound: Bound, inputs: Inputs): string | undefined {
  const { slices = [], macro } = stated;
  const paidFor = inputs.slices ?? 1;
  if (slices.length > paidFor) return `it lists ${slices.length} slices, and δ is divided by ${paidFor}`;
  for (const slice of slices) {
    const [upper, lower] = endsOf(slice, stated, bound, inputs);
    const name = `the slice ${quote(slice.name)}`;
    if (isAbove(upper, slice.value, inputs, true)) return unsupported(`the bound on ${name}`, slice.value, upper);
    if (isAbove(slice.value, value, inputs, true)) return `${name} is worse, at ${slice.value}`;
    const fault = highLowerEnd(`the lower end of ${name}`, slice.lower, lower, { ...inputs, risk: slice.risk });
    if (fault) return fault;
  }
  // A slice that is not listed may be as bad as the worst.
  const listed = slices.length / paidFor;
  const supported = listed > 0 ? listed * mean(slices.map((slice) => slice.value)) + (1 - listed) * value : value;
  const tooLow = macro !== undefined && isAbove(supported, macro, inputs, true);
  return tooLow ? unsupported('its macro average', macro, supported) : undefined;
}

/** `value` is the recomputed certificate. */
export function overstatedBound(stated: Stated, value: number, bound: Bound, inputs: Inputs): string | undefined {
  const { lower, accuracy = 0 } = stated;
  // Next to 1 an accuracy has fewer digits than its risk.
  if (accuracy > 0 && exceeds(value, 1 - accuracy + Number.EPSILON, true))
    return unsupported('its accuracy', accuracy, 1 - value);
  return (
    overconfidence(stated, inputs) ??
    (lower === undefined ? undefined : highLowerEnd('its lower end', lower, lowerValue(bound, inputs), inputs)) ??
    overstatedSlices(stated, value, bound, inputs)
  );
}

/** Power does not rise steadily with n, so it is judged at the very size and errors that are claimed. */
export function overpowered({ maxErrors, power = 0 }: Stated, n: number, plan: PlanInputs): string | undefined {
  const errors = Math.floor(maxErrors ?? expectedErrors(plan, n));
  if ((plan.power ?? maxErrors) !== undefined && !reachesTarget(plan, errors, n))
    return `${errors} errors in ${n} examples do not reach its target`;
  const [claimed, supported] = [Math.max(power, plan.power ?? 0), powerOf(plan, errors, n)];
  return exceeds(claimed, supported) ? unsupported('its power', claimed, supported) : undefined;
}
