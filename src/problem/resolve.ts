/** Fields to the numbers that the engine works from: defaults, units, and checks across values. */
import { logChoose } from '../numeric/binomial.js';
import { complementDown, typedDifference } from '../numeric/decimal.js';
import { flag, invalid, lacking, mismatch, usage, words } from './errors.js';
import type { FieldName, Fields } from './fields.js';
import type { Inputs } from './result.js';
import { grouped } from './words.js';

export const DEFAULT_DELTA = 0.05;
const DEFAULT_MC_DELTA = 0.01;

export function typedDelta({ delta = DEFAULT_DELTA, confidence }: Pick<Fields, 'delta' | 'confidence'>): number {
  if (!confidence) return delta;
  return confidence.value > 0.5 ? confidence.complement : typedDifference(1, confidence.value);
}

/** c = ln(1/P(h)), from whichever flag gives it. */
export function typedComplexity(
  fields: Pick<Fields, 'hypotheses' | 'priorMass' | 'bits' | 'complexity'>,
): number | undefined {
  if (fields.hypotheses) return fields.hypotheses.log + 0;
  if (fields.priorMass) return 0 - fields.priorMass.log;
  return fields.bits === undefined ? fields.complexity : fields.bits * Math.LN2;
}

export function typedKl(fields: Pick<Fields, 'kl' | 'klBits'>): number | undefined {
  return fields.klBits === undefined ? fields.kl : fields.klBits * Math.LN2;
}

/** The complexity of a file: its bits, and a prefix-free code for its length. */
export function fileComplexity(bytes: number): number {
  return 8 * bytes * Math.LN2 + Math.log(bytes) + Math.log(bytes + 1);
}

/** The complexity of naming a set of k among n examples: its size, and then its members. */
export function compressionComplexity(n: number, k: number): number {
  return logChoose(n, k) + Math.log(k + 1) + Math.log(k + 2);
}

function examplesOutsideSet(all: number, compressionSet = 0): number {
  if (compressionSet <= all) return all - compressionSet;
  return invalid('compressionSet', `${compressionSet} is more than the ${all} examples.`, words`Check ${flag('n')}.`);
}

/** The n that the bound uses. `rows` is the number of examples that a file of losses holds. */
export function usableExamples({ n, priorExamples = 0 }: Pick<Fields, 'n' | 'priorExamples'>, rows?: number): number {
  if (n === undefined) {
    if (priorExamples > 0)
      lacking(
        words`${flag('priorExamples')} needs ${flag('n')}, the number of all examples, to confirm that the losses leave out those of the prior.`,
      );
    return rows as number;
  }
  if (priorExamples >= n) invalid('priorExamples', `${priorExamples} leaves none of the ${n} examples for the bound.`);
  if (rows === undefined || rows === n - priorExamples) return n - priorExamples;
  const [typed, remedy] =
    priorExamples > 0
      ? [words`${flag('n')} less ${flag('priorExamples')}`, 'Measure them on the rest alone.']
      : [flag('n'), words`Leave ${flag('n')} out, or check ${flag('layout')} and ${flag('transpose')}.`];
  return mismatch(
    words`${typed} is ${grouped(n - priorExamples)}, but the losses cover ${grouped(rows)} examples.`,
    remedy,
  );
}

/** Hypotheses may differ in their n, unless one n is stated for all. */
export function checkStatedSize(fields: Pick<Fields, 'n' | 'priorExamples'>, sizes: Float64Array): void {
  usableExamples(fields, sizes.find((size) => size !== sizes[0]) ?? sizes[0]);
}

export function checkRisk(risk: number, maxLoss = 1): number {
  if (risk <= maxLoss) return risk;
  const remedy = words`For a percentage write ${risk}%; if losses reach higher, pass ${flag('maxLoss')}.`;
  return invalid('risk', `${risk} is outside [0, ${maxLoss}].`, remedy);
}

/** A limit that no bound can exceed is a mistake in units. */
export function checkCanFail(field: FieldName, limit: number, maxLoss = 1): void {
  if (limit < maxLoss) return;
  invalid(
    field,
    `${limit} could never fail, since no bound is above ${maxLoss}.`,
    `For a percentage, write ${limit}%.`,
  );
}

function typedRisk({ risk, errors, accuracy, maxLoss = 1, subsample, compressionSet }: Fields, all: number): number {
  const n = subsample ?? all;
  if (errors !== undefined) {
    if (errors > n)
      invalid(
        'errors',
        `${errors} is more than the ${n} examples${compressionSet ? ' outside the compression set' : ''}.`,
        words`Check ${flag(subsample ? 'subsample' : 'n')}.`,
      );
    return errors === 0 ? 0 : (errors / n) * maxLoss;
  }
  if (!accuracy) return checkRisk(risk as number, maxLoss);
  if (maxLoss !== 1)
    usage(words`${flag('accuracy')} is for losses in [0, 1].`, words`With ${flag('maxLoss')}, pass ${flag('risk')}.`);
  return accuracy.complement;
}

export type Lambdas = Pick<Fields, 'lambda' | 'inverseTemperature'>;

/** The given values of λ at this n. A schedule may give one that is not positive. */
export function lambdasAt(fields: Lambdas, n: number): number[] | undefined {
  const values = (fields.lambda ?? fields.inverseTemperature)?.map((item) =>
    typeof item === 'number' ? item : item(n),
  );
  return fields.inverseTemperature ? values?.map((beta) => n / beta) : values;
}

export function usableLambda(value: number): boolean {
  return value > 0 && Number.isFinite(value);
}

export function resolveLambda(fields: Lambdas, n: number): number | number[] | undefined {
  const values = lambdasAt(fields, n);
  if (!values) return undefined;
  const bad = values.find((value) => !usableLambda(value));
  if (bad !== undefined)
    invalid(
      fields.lambda ? 'lambda' : 'inverseTemperature',
      `at n = ${n} this gives λ = ${bad}, and λ must be above 0.`,
    );
  return values.length === 1 ? values[0] : values;
}

/** Inputs from typed fields. `measured` holds what files gave in their place. */
export function resolve(fields: Fields, measured?: Partial<Inputs>): Inputs {
  const { subsample, compressionSet } = fields;
  const n = examplesOutsideSet(usableExamples(fields, measured?.n), compressionSet);
  if (subsample !== undefined && subsample > n)
    invalid(
      'subsample',
      `${subsample} is more than the ${n} examples that the bound uses.`,
      words`Check ${flag('n')}.`,
    );
  const inputs: Inputs = { n, risk: measured?.risk ?? typedRisk(fields, n), delta: typedDelta(fields) };
  const kl = fields.klPerN === undefined ? typedKl(fields) : fields.klPerN * n;
  const complexity = typedComplexity(fields);
  const lambda = resolveLambda(fields, n);
  // Written out, since this runs once for each of a million runs.
  if (kl !== undefined) inputs.kl = kl;
  if (complexity !== undefined) inputs.complexity = complexity;
  if (lambda !== undefined) inputs.lambda = lambda;
  if (fields.errors !== undefined && !fields.posterior && (kl ?? subsample) === undefined)
    inputs.errors = fields.errors;
  if (fields.union !== undefined) inputs.union = fields.union;
  if (fields.maxLoss !== undefined) inputs.maxLoss = fields.maxLoss;
  if (fields.twoSided) inputs.twoSided = true;
  if (fields.mcSamples !== undefined) inputs.mcSamples = fields.mcSamples;
  if (fields.freshDraws) inputs.freshDraws = true;
  if (subsample !== undefined) inputs.subsample = subsample;
  if (fields.logRatio !== undefined) inputs.logRatio = fields.logRatio;
  if (fields.anytime) inputs.anytime = true;
  if (fields.macro) inputs.macro = true;
  if (fields.metric) inputs.metric = fields.metric;
  if (fields.scoreRange) inputs.scoreRange = fields.scoreRange;
  if (measured) Object.assign(inputs, measured);
  if (compressionSet !== undefined) {
    inputs.compressionSet = compressionSet;
    inputs.complexity = (inputs.complexity ?? 0) + compressionComplexity(n + compressionSet, compressionSet);
  }
  if ((inputs.mcSamples ?? subsample) !== undefined) {
    if (fields.confidence)
      usage(
        words`${flag('confidence')} cannot say how to share the failure probability between the bound and the estimate of the risk.`,
        words`Pass ${flag('delta')} and ${flag('mcDelta')}: the confidence is 1 less both.`,
      );
    inputs.mcDelta = fields.mcDelta ?? DEFAULT_MC_DELTA;
    if (inputs.delta + inputs.mcDelta > 0.99 && complementDown([inputs.delta, inputs.mcDelta]) <= 0)
      invalid(
        'delta',
        words`${inputs.delta} and ${flag('mcDelta')} ${inputs.mcDelta} leave no confidence.`,
        'Their sum must be below 1.',
      );
  }
  return inputs;
}
