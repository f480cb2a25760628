/** The usual mistakes behind a bound that is too small, each as the values that it would give. */
import type { Bound } from '../bounds/bound.js';
import { klUpper } from '../numeric/kl.js';
import { natsOf } from '../numeric/outward.js';
import { logSpaced, minimizeOnGrid } from '../numeric/search.js';
import type { Fields } from '../problem/fields.js';
import type { Inputs, Remark } from '../problem/result.js';
import { evidenceOf, lambdasOf, refusal, upperValue } from './evaluate.js';
import { atSize } from './resize.js';

type TypedFields = Pick<Fields, 'priorExamples' | 'klPerN'>;

interface Mistake extends Remark {
  /** Whether the bound could have had it. Without this, every bound that has the inputs in question could. */
  fits?(bound: Bound): boolean;
  values(bound: Bound, inputs: Inputs, fields: TypedFields): number[];
}

function withKl(change: (kl: number, n: number) => number): Mistake['values'] {
  return (bound, inputs) =>
    inputs.kl && !bound.fixedWeights ? [upperValue(bound, { ...inputs, kl: change(inputs.kl, inputs.n) })] : [];
}

function tunedForFree(bound: Bound, inputs: Inputs): number[] {
  const { risk, cost, n } = evidenceOf(inputs);
  const nats = natsOf(inputs.delta) + Math.log(inputs.union ?? 1);
  const overAllLambdas = klUpper(risk, (cost + nats) / n) * (inputs.maxLoss ?? 1);
  if (!bound.plannedLambda) return [overAllLambdas];
  const at = (lambda: number) =>
    refusal(bound, { ...inputs, lambda }) ? Number.POSITIVE_INFINITY : upperValue(bound, { ...inputs, lambda });
  const overTheRange = minimizeOnGrid(at, logSpaced(1e-2, 1e8, 81), 40).value;
  return [overAllLambdas, Math.min(...lambdasOf(inputs).map(at)), overTheRange];
}

const MISTAKES: Mistake[] = [
  {
    id: 'kl-units',
    text: 'the KL was multiplied by ln 2, as if it were in bits',
    values: withKl((kl) => kl * Math.LN2),
  },
  { id: 'kl-per-n', text: 'KL/n was used for the KL, so it was divided by n twice', values: withKl((kl, n) => kl / n) },
  {
    id: 'no-log-term',
    text: 'the logarithmic term with δ was left out',
    fits: ({ noLogTerm }) => !noLogTerm,
    values: (bound, inputs) => [upperValue(bound, inputs, evidenceOf(inputs), 0)],
  },
  {
    id: 'lambda-tuned',
    text: 'λ was tuned on the data and not paid for',
    fits: ({ plannedLambda, atBestLambda }) => plannedLambda !== undefined || atBestLambda === true,
    values: tunedForFree,
  },
  {
    id: 'no-monte-carlo',
    text: 'the Monte Carlo correction of the risk was left out',
    values: (bound, inputs) =>
      inputs.mcDelta ? [upperValue(bound, { ...inputs, mcSamples: undefined, subsample: undefined })] : [],
  },
  {
    id: 'no-union',
    text: 'δ was not divided among the runs that were tried',
    values: (bound, inputs) => (inputs.union ? [upperValue(bound, { ...inputs, union: undefined })] : []),
  },
  {
    id: 'full-n',
    text: 'the examples that trained the prior were counted in n',
    values(bound, inputs, { priorExamples, klPerN }) {
      if (!priorExamples) return [];
      const full = atSize(inputs, inputs.n + priorExamples);
      const readings = klPerN ? [full, { ...full, kl: klPerN * full.n }] : [full];
      return readings.map((mistaken) => upperValue(bound, mistaken));
    },
  },
];

/** The mistakes that the bound could have had, and that give a value which `reproduces` the reported one. */
export function mistakesBehind(
  bound: Bound,
  inputs: Inputs,
  fields: TypedFields,
  reproduces: (value: number) => boolean,
): Remark[] {
  const possible = MISTAKES.filter(({ fits }) => fits?.(bound) ?? true);
  const found = possible.filter(({ values }) => values(bound, inputs, fields).some(reproduces));
  return found.map(({ id, text }) => ({ id, text }));
}
