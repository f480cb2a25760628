/** The least sample size at which each bound reaches a target. */
import type { Bound } from '../bounds/bound.js';
import { boundNamed, CATALOGUE } from '../bounds/catalogue.js';
import { kl, pinsker } from '../bounds/kl.js';
import { occam, occamKl } from '../bounds/occam.js';
import { typedDifference } from '../numeric/decimal.js';
import { leastWhole } from '../numeric/search.js';
import { InputError } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import {
  checkRisk,
  DEFAULT_DELTA,
  lambdasAt,
  resolveLambda,
  typedComplexity,
  typedKl,
  usableLambda,
} from '../problem/resolve.js';
import { type Inputs, type Plan, type PlanInputs, type PlanRow, SCHEMA_VERSION } from '../problem/result.js';
import { refusal, rowOf, upperValue } from './evaluate.js';
import { issue } from './ledger.js';
import { priorAssumptions, remarks, sampleAssumptions } from './remarks.js';

function resolveGoal({ risk, epsilon, target, maxLoss = 1 }: Fields): Pick<PlanInputs, 'risk' | 'epsilon' | 'target'> {
  if (target !== undefined && risk === undefined)
    throw new InputError(
      'usage',
      '--target needs --risk, the empirical risk that you expect. For a gap alone, pass --epsilon.',
    );
  const expected = checkRisk(risk ?? 0, maxLoss);
  if (target !== undefined && target <= expected)
    throw new InputError(
      'value',
      `--target: ${target} is not above --risk ${expected}, and no bound falls below the empirical risk.`,
    );
  const gap = epsilon ?? typedDifference(target as number, expected);
  const reach = target ?? typedDifference(expected, -gap);
  if (reach >= maxLoss)
    throw new InputError(
      'value',
      `${target ? '--target' : '--epsilon'}: a bound of ${reach} needs no examples. Aim below ${maxLoss}.`,
    );
  return risk === undefined ? { epsilon: gap } : { risk, epsilon: gap, target: reach };
}

function resolvePlan(fields: Fields, data: Data): PlanInputs {
  const { delta = DEFAULT_DELTA, union, maxLoss } = fields;
  if (delta > 0.5)
    throw new InputError('value', `--delta: ${delta} is above 0.5, where bounds need not fall as n grows. Lower it.`);
  const divergence = typedKl(fields);
  if (fields.lambda && divergence === undefined)
    throw new InputError('usage', "--lambda has no effect without --kl: only Catoni's bounds use it.");
  const cost =
    divergence === undefined
      ? { complexity: data.measured?.complexity ?? typedComplexity(fields) }
      : { kl: divergence };
  return { ...resolveGoal(fields), ...cost, delta, ...(union && { union }), ...(maxLoss && { maxLoss }) };
}

/** The row of one bound, or why it has none. */
function planBound(bound: Bound, plan: PlanInputs, fields: Fields): PlanRow | string {
  if (plan.risk === undefined && !bound.gapOnly) return 'needs --risk';
  const { risk = 0, epsilon, target = epsilon, maxLoss = 1, ...terms } = plan;
  const planned = bound.plannedLambda?.(risk / maxLoss, target / maxLoss);
  const inputsAt = (n: number): Inputs | undefined => {
    const given = planned === undefined ? undefined : lambdasAt(fields, n);
    if (given && !given.every(usableLambda)) return undefined;
    return { ...terms, maxLoss, n, risk, errors: (risk / maxLoss) * n, lambda: given ?? planned };
  };
  let refused: string | undefined;
  const n = leastWhole((size) => {
    const inputs = inputsAt(size);
    refused = inputs && refusal(bound, inputs);
    return inputs !== undefined && !refused && upperValue(bound, inputs) <= target;
  });
  if (n === undefined)
    return (
      refused ??
      (planned && fields.lambda ? 'never reaches the target at this λ' : 'does not reach the target by n = 2^53')
    );
  const { id, family, subject, lambda } = rowOf(bound, inputsAt(n) as Inputs);
  return lambda === undefined ? { id, family, subject, n } : { id, family, subject, n, lambda };
}

function plannedBounds(inputs: PlanInputs): Bound[] {
  return CATALOGUE.filter(({ subject }) => subject === (inputs.kl === undefined ? 'hypothesis' : 'randomized'));
}

export function planRows(fields: Fields, data: Data): Pick<Plan, 'inputs' | 'bounds' | 'skipped'> {
  const inputs = resolvePlan(fields, data);
  const table: Pick<Plan, 'bounds' | 'skipped'> = { bounds: [], skipped: [] };
  for (const bound of plannedBounds(inputs)) {
    const row = planBound(bound, inputs, fields);
    if (typeof row === 'string') table.skipped.push({ id: bound.id, reason: row });
    else table.bounds.push(row);
  }
  return { inputs, ...table };
}

export function planSize(fields: Fields, data: Data = {}): Plan {
  const { inputs, bounds, skipped } = planRows(fields, data);
  const single = inputs.kl === undefined;
  const listed = plannedBounds(inputs);
  const fallback = inputs.risk === undefined ? (single ? occam : pinsker) : single ? occamKl : kl;
  const chosen = fields.bound === undefined ? fallback : boundNamed(fields.bound);
  if (!listed.includes(chosen))
    throw new InputError(
      'usage',
      `--bound ${chosen.id} cannot be planned from ${single ? 'a complexity' : 'a KL'}. Choose among ${listed.map(({ id }) => id).join(', ')}.`,
    );
  const row = bounds.find(({ id }) => id === chosen.id);
  if (!row) {
    const reason = skipped.find(({ id }) => id === chosen.id)?.reason;
    throw new InputError('value', `${chosen.id} ${reason}. Change the goal, the complexity or --bound.`);
  }
  const lambda = chosen.plannedLambda && (resolveLambda(fields, row.n) ?? row.lambda);
  if (lambda !== undefined) inputs.lambda = lambda;
  const observed = inputs.risk === undefined ? 'The' : `The observed risk is at most ${inputs.risk}, and the`;
  return {
    schemaVersion: SCHEMA_VERSION,
    command: 'sample-size',
    inputs,
    ...issue(chosen, inputs, row),
    bounds,
    skipped,
    assumptions: remarks(
      { id: 'conditional', text: `${observed} ${single ? 'complexity' : 'KL'} does not grow with n.` },
      ...sampleAssumptions(chosen, inputs.maxLoss),
      ...priorAssumptions(fields),
    ),
    notes: remarks(
      ...(data.notes ?? []),
      single && inputs.risk !== undefined && { id: 'zero-one-loss', text: 'occam-binomial is for 0-1 loss only.' },
      !single &&
        !fields.lambda && {
          id: 'commit-to-lambda',
          text: 'A Catoni row holds if you commit to its λ now, before the data.',
        },
    ),
  };
}
