/** Fields to the numbers that the engine works from: defaults, units, and checks across values. */
import { complementDown } from '../numeric/decimal.js';
import { InputError } from './errors.js';
import type { Fields } from './fields.js';
import type { Inputs } from './result.js';
import { grouped } from './words.js';

export const DEFAULT_DELTA = 0.05;
const DEFAULT_MC_DELTA = 0.01;

function invalid(message: string): never {
  throw new InputError('value', message);
}

/** c = ln(1/P(h)), from whichever flag gives it. */
export function typedComplexity(fields: Fields): number | undefined {
  if (fields.hypotheses) return fields.hypotheses.log + 0;
  if (fields.priorMass) return 0 - fields.priorMass.log;
  return fields.bits === undefined ? fields.complexity : fields.bits * Math.LN2;
}

export function typedKl(fields: Fields): number | undefined {
  return fields.klBits === undefined ? fields.kl : fields.klBits * Math.LN2;
}

/** The complexity of a file: its bits, and a prefix-free code for its length. */
export function fileComplexity(bytes: number): number {
  return 8 * bytes * Math.LN2 + Math.log(bytes) + Math.log(bytes + 1);
}

/** The n that the bound uses. `rows` is the number of examples that a file of losses holds. */
export function usableExamples(fields: Fields, rows?: number): number {
  const { n, priorExamples = 0 } = fields;
  if (n === undefined) {
    if (priorExamples > 0)
      throw new InputError(
        'usage',
        '--prior-examples needs --n, the number of all examples, to confirm that the losses leave out those of the prior.',
      );
    return rows as number;
  }
  if (priorExamples >= n)
    invalid(`--prior-examples ${priorExamples} leaves none of the --n ${n} examples for the bound.`);
  if (rows !== undefined && rows !== n - priorExamples) {
    const typed = priorExamples > 0 ? '--n less --prior-examples' : '--n';
    throw new InputError(
      'mismatch',
      `${typed} is ${grouped(n - priorExamples)}, but the losses cover ${grouped(rows)} examples. ` +
        (priorExamples > 0 ? 'Measure them on the rest alone.' : 'Leave --n out, or check --layout and --transpose.'),
    );
  }
  return n - priorExamples;
}

export function checkRisk(risk: number, maxLoss = 1): number {
  if (risk <= maxLoss) return risk;
  return invalid(
    `--risk: ${risk} is outside [0, ${maxLoss}]. For a percentage write ${risk}%; if losses reach higher, pass --max-loss.`,
  );
}

/** A limit that no bound can exceed is a mistake in units. `name` is the flag or field that gave it. */
export function checkCanFail(name: string, limit: number, maxLoss = 1): void {
  if (limit >= maxLoss)
    invalid(
      `${name}: ${limit} could never fail, since no bound is above ${maxLoss}. For a percentage, write ${limit}%.`,
    );
}

function typedRisk(fields: Fields, n: number): number {
  const { errors, accuracy, maxLoss = 1 } = fields;
  if (errors !== undefined) {
    if (errors > n) invalid(`--errors: ${errors} is more than the ${n} examples. Check --n.`);
    return (errors / n) * maxLoss;
  }
  if (!accuracy) return checkRisk(fields.risk as number, maxLoss);
  if (maxLoss !== 1) throw new InputError('usage', '--accuracy is for losses in [0, 1]. With --max-loss, pass --risk.');
  return accuracy.complement;
}

/** The given values of λ at this n. A schedule may give one that is not positive. */
export function lambdasAt(fields: Fields, n: number): number[] | undefined {
  const values = (fields.lambda ?? fields.inverseTemperature)?.map((item) =>
    typeof item === 'number' ? item : item(n),
  );
  return fields.inverseTemperature ? values?.map((beta) => n / beta) : values;
}

export function usableLambda(value: number): boolean {
  return value > 0 && Number.isFinite(value);
}

export function resolveLambda(fields: Fields, n: number): number | number[] | undefined {
  const values = lambdasAt(fields, n);
  if (!values) return undefined;
  const bad = values.find((value) => !usableLambda(value));
  if (bad !== undefined)
    invalid(
      `${fields.lambda ? '--lambda' : '--inverse-temperature'}: at n = ${n} this gives λ = ${bad}, and λ must be above 0.`,
    );
  return values.length === 1 ? values[0] : values;
}

/** Inputs from typed fields. `measured` holds what files gave in their place. */
export function resolve(fields: Fields, measured?: Partial<Inputs>): Inputs {
  const n = usableExamples(fields, measured?.n);
  const inputs: Inputs = { n, risk: measured?.risk ?? typedRisk(fields, n), delta: fields.delta ?? DEFAULT_DELTA };
  const kl = fields.klPerN === undefined ? typedKl(fields) : fields.klPerN * n;
  const complexity = typedComplexity(fields);
  const lambda = resolveLambda(fields, n);
  // Written out, since this runs once for each of a million runs.
  if (kl !== undefined) inputs.kl = kl;
  if (complexity !== undefined) inputs.complexity = complexity;
  if (lambda !== undefined) inputs.lambda = lambda;
  if (fields.errors !== undefined && !fields.posterior && kl === undefined) inputs.errors = fields.errors;
  if (fields.union !== undefined) inputs.union = fields.union;
  if (fields.maxLoss !== undefined) inputs.maxLoss = fields.maxLoss;
  if (fields.twoSided) inputs.twoSided = true;
  if (fields.mcSamples !== undefined) inputs.mcSamples = fields.mcSamples;
  if (fields.families !== undefined) inputs.families = fields.families;
  if (fields.gridIndex !== undefined) inputs.gridIndex = fields.gridIndex;
  if (fields.variance !== undefined) inputs.variance = fields.variance;
  if (fields.meanSquare !== undefined) inputs.meanSquare = fields.meanSquare;
  if (fields.excess !== undefined) inputs.excess = fields.excess;
  if (fields.tandem !== undefined) inputs.tandem = fields.tandem;
  if (measured) Object.assign(inputs, measured);
  if (inputs.mcSamples !== undefined) {
    inputs.mcDelta = fields.mcDelta ?? DEFAULT_MC_DELTA;
    if (inputs.delta + inputs.mcDelta > 0.99 && complementDown([inputs.delta, inputs.mcDelta]) <= 0)
      invalid(
        `--delta ${inputs.delta} and --mc-delta ${inputs.mcDelta} leave no confidence. Their sum must be below 1.`,
      );
  }
  return inputs;
}
