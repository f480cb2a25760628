/** How many examples a bound needs. */
import { boundNamed, CATALOGUE } from '../bounds/catalogue.js';
import { kl, pinsker } from '../bounds/kl.js';
import { occam, occamBinomial, occamKl } from '../bounds/occam.js';
import { sizeCurves } from '../engine/curves.js';
import { makeCertificate } from '../engine/ledger.js';
import { planBound, planRows } from '../engine/plan.js';
import { expectedErrors, powerOf } from '../engine/power.js';
import { typedDifference } from '../numeric/decimal.js';
import { badValue, flag, invalid, lacking, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { CERTIFICATE, COMPARISON_GOAL, COMPLEXITY, GOAL } from '../problem/fields/inputs.js';
import { GUESSES, TABLES } from '../problem/fields/reading.js';
import type { Fields } from '../problem/fields.js';
import type { Plan, PlanInputs, PlanRow } from '../problem/plan-result.js';
import type { Data } from '../problem/problem.js';
import { untouchedTestSet } from '../problem/remarks/certificates.js';
import {
  binomialNeedsZeroOne,
  commitToLambda,
  fixedCost,
  observedRiskAtMost,
  powerAtExactSize,
  trueRiskAtMost,
} from '../problem/remarks/plans.js';
import { distinct } from '../problem/remarks/remark.js';
import { checkRisk, resolveLambda, typedComplexity, typedDelta, typedKl } from '../problem/resolve.js';
import { type Remark, SCHEMA_VERSION } from '../problem/result.js';
import { priorAssumption, sampleAssumptions } from './assumptions.js';
import { type BoundCommand, bounding } from './command.js';
import { comparisonCurve, comparisonPlan } from './plan-comparison.js';

function resolveGoal({ risk, epsilon, target, maxLoss = 1 }: Fields): Pick<PlanInputs, 'risk' | 'epsilon' | 'target'> {
  if (target !== undefined && risk === undefined)
    lacking(
      words`${flag('target')} needs ${flag('risk')}, the empirical risk that you expect.`,
      words`For a gap alone, pass ${flag('epsilon')}.`,
    );
  const expected = checkRisk(risk ?? 0, maxLoss);
  if (target !== undefined && target <= expected)
    invalid(
      'target',
      words`${target} is not above ${flag('risk')} ${expected}, and no bound falls below the empirical risk.`,
    );
  const gap = epsilon ?? typedDifference(target as number, expected);
  const reach = target ?? typedDifference(expected, -gap);
  if (reach >= maxLoss)
    invalid(target ? 'target' : 'epsilon', `a bound of ${reach} needs no examples.`, `Aim below ${maxLoss}.`);
  return risk === undefined ? { epsilon: gap } : { risk, epsilon: gap, target: reach };
}

function plannedDelta(fields: Fields): number {
  const delta = typedDelta(fields);
  if (delta > 0.5)
    invalid(
      fields.confidence ? 'confidence' : 'delta',
      `δ = ${delta} is above 0.5, where bounds need not fall as n grows.`,
      fields.confidence ? 'Raise it.' : 'Lower it.',
    );
  return delta;
}

function resolvePlan(fields: Fields, data: Data): PlanInputs {
  const { union, maxLoss, power } = fields;
  const delta = plannedDelta(fields);
  const divergence = typedKl(fields);
  if (fields.lambda && divergence === undefined)
    lacking(words`${flag('lambda')} has no effect without ${flag('kl')}: only Catoni's bounds use it.`);
  const cost =
    divergence === undefined
      ? { complexity: data.measured?.complexity ?? typedComplexity(fields) ?? 0 }
      : { kl: divergence };
  return {
    ...resolveGoal(fields),
    ...(power && { power }),
    ...cost,
    delta,
    ...(union && { union }),
    ...(maxLoss && { maxLoss }),
  };
}

function planCertificate(fields: Fields, data: Data) {
  const inputs = resolvePlan(fields, data);
  const single = inputs.kl === undefined;
  const listed = CATALOGUE.filter(
    ({ subject, onRequest }) => !onRequest && subject === (single ? 'hypothesis' : 'randomized'),
  );
  const [forGap, forRisk] = single ? [occam, inputs.power ? occamBinomial : occamKl] : [pinsker, kl];
  const fallback = inputs.risk === undefined ? forGap : forRisk;
  const bound = fields.bound === undefined ? fallback : boundNamed(fields.bound);
  if (!listed.includes(bound))
    usage(
      words`${flag('bound')} ${bound.id} cannot be planned from ${single ? 'a complexity' : 'a KL'}.`,
      `Choose among ${listed.map(({ id }) => id).join(', ')}.`,
    );
  const row = planBound(bound, inputs, fields);
  if ('n' in row) return { inputs, single, listed, bound, row };
  return badValue(words`${bound.id} ${row.reason}.`, words`Change the goal, the complexity or ${flag('bound')}.`);
}

/** What must come true for the plan to succeed. */
function conditionOf({ risk, kl }: PlanInputs, { maxErrors }: PlanRow, testSet: boolean): Remark | undefined {
  const cost = kl === undefined ? 'complexity' : 'KL';
  if (risk === undefined) return testSet ? undefined : fixedCost(cost);
  const condition = maxErrors === undefined ? observedRiskAtMost : trueRiskAtMost;
  return condition(risk, testSet ? undefined : cost);
}

function solve(fields: Fields, data: Data): Plan {
  if (fields.difference) return comparisonPlan(fields, plannedDelta(fields));
  const { inputs, single, listed, bound, row } = planCertificate(fields, data);
  // The other rows would be plans of a lower power, and only seem to need fewer examples.
  const table = inputs.power ? { bounds: [row], skipped: [] } : planRows(listed, inputs, fields);
  const lambda = bound.plannedLambda && (resolveLambda(fields, row.n) ?? row.lambda);
  if (lambda !== undefined) inputs.lambda = lambda;
  const chance = single &&
    inputs.risk !== undefined && { power: powerOf(inputs, row.maxErrors ?? expectedErrors(inputs, row.n), row.n) };
  const testSet = COSTS.every((name) => fields[name] === undefined);
  return {
    schemaVersion: SCHEMA_VERSION,
    command: 'sample-size',
    inputs,
    ...makeCertificate(bound, inputs, { ...row, ...chance }),
    ...table,
    assumptions: distinct(
      conditionOf(inputs, row, testSet),
      ...sampleAssumptions(bound.anytime === true, inputs.maxLoss),
      testSet ? untouchedTestSet() : priorAssumption(fields),
    ),
    notes: distinct(
      ...(data.notes ?? []),
      chance && !inputs.power && binomialNeedsZeroOne(),
      inputs.power !== undefined && powerAtExactSize(),
      !single && !fields.lambda && commitToLambda(),
    ),
  };
}

const COSTS: (keyof Fields)[] = [...namesOf(COMPLEXITY), 'kl', 'klBits'];

export const sampleSize: BoundCommand<Plan> = {
  name: 'sample-size',
  summary: 'How many examples a bound needs to reach a target',
  question: 'How many examples do I need?',
  examples: [
    '--risk 1% --target 2% --power 90%',
    '--difference 3% --disagreement 20% --power 80%',
    "--hypotheses '2^64' --epsilon 0.01",
    '--risk 0.02 --target 5% --kl 5000',
  ],
  ...bounding('runs', 'skipInvalid'),
  fields: [
    ...namesOf(GOAL, COMPARISON_GOAL, CERTIFICATE, TABLES, GUESSES),
    ...COSTS,
    'risk',
    'lambda',
    'maxLoss',
    'column',
  ],
  required: ({ difference }) => (difference ? [['disagreement'], ['power']] : [['epsilon', 'target', 'difference']]),
  measures: 'examples',
  table: 'leaders',
  solve,
  headline: (fields, data) =>
    fields.difference ? solve(fields, data).certificate.n : planCertificate(fields, data).row.n,
  picture: (result, fields) => ({
    kind: 'sizes',
    result,
    curves: fields.difference ? [comparisonCurve(result)] : sizeCurves(result, fields),
  }),
};
