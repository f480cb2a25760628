/** Priors and posteriors over listed hypotheses. */
import { logSumExp, Sum, softmax } from '../numeric/sums.js';
import { type ErrorCode, faultAt, flag, type InputError, invalid, type Text, words } from '../problem/errors.js';
import type { FieldName } from '../problem/fields.js';
import type { Masses } from '../problem/problem.js';
import { partialPrior, roundedPrior, wholeClass } from '../problem/remarks/pac-bayes.js';
import type { Remarks } from '../problem/result.js';
import { counted, nameKey, quote, suggest } from '../problem/words.js';

/** How far from 1 a sum of typed masses may lie through rounding. */
export const MASS_ROUNDING = 0.01 + 1e-12;

/** A sum that lies this close to 1 is not worth a note. */
const SUM_NOISE = 1e-9;

function describeSum(logTotal: number): string {
  return Math.abs(logTotal) < 700
    ? String(Number(Math.exp(logTotal).toPrecision(6)))
    : `exp(${logTotal.toPrecision(6)})`;
}

function fault({ source }: Masses, code: ErrorCode, text: Text, remedy: Text): InputError {
  return faultAt({ file: source }, code, text, remedy);
}

const ifWeights = (field: FieldName) => words`If these are weights, pass ${flag(field)}.`;

function checkLength(masses: Masses, names: string[]): void {
  if (masses.logs.length === names.length) return;
  const sizes = `it has ${counted(masses.logs.length, 'mass', 'masses')}, but the losses have ${counted(names.length, 'hypothesis', 'hypotheses')}.`;
  throw fault(masses, 'mismatch', sizes, 'Give one for each, or give them by name.');
}

function positions(names: string[]): Map<string, number> {
  const found = new Map<string, number>();
  for (let i = 0; i < names.length; i++) found.set(nameKey(names[i]), i);
  return found;
}

/** ln P of each listed hypothesis. A sum below 1 is kept: scaling it up would make the bound false. */
export function matchPrior(prior: Masses, names: string[], normalize: boolean, said: Remarks): Float64Array {
  const logTotal = logSumExp(prior.logs);
  if (normalize && !Number.isFinite(logTotal))
    throw fault(prior, 'value', 'the weights sum to 0, so they cannot be scaled to 1.', 'Give some of them mass.');
  if (!normalize && logTotal > Math.log1p(MASS_ROUNDING))
    throw fault(
      prior,
      'value',
      `the prior sums to ${describeSum(logTotal)}, which is above 1.`,
      ifWeights('normalize'),
    );
  if (logTotal < -SUM_NOISE) {
    if (normalize) said.assumptions.push(wholeClass(describeSum(-logTotal)));
    else said.notes.push(partialPrior(describeSum(logTotal)));
  }
  if (logTotal > SUM_NOISE && !normalize) said.notes.push(roundedPrior(describeSum(logTotal)));
  const shift = normalize ? logTotal : Math.max(0, logTotal);
  const scaled = prior.logs.map((log) => Math.min(0, log - shift));
  if (!prior.names) {
    checkLength(prior, names);
    return scaled;
  }
  const known = positions(prior.names);
  return new Float64Array(names.length).map((_, h) => {
    const position = known.get(nameKey(names[h]));
    if (position !== undefined) return scaled[position];
    const lacking = `it gives no mass to the hypothesis ${quote(names[h])}.${suggest(names[h], prior.names ?? [])}`;
    throw fault(prior, 'mismatch', lacking, 'The prior must name every hypothesis.');
  });
}

export function matchPosterior(posterior: Masses, names: string[], normalize: boolean): Float64Array {
  const logTotal = logSumExp(posterior.logs);
  if (!Number.isFinite(logTotal) || (!normalize && Math.abs(Math.expm1(logTotal)) > MASS_ROUNDING)) {
    const sum = `the posterior sums to ${Number.isFinite(logTotal) ? describeSum(logTotal) : 0}, not 1.`;
    throw fault(posterior, 'value', sum, ifWeights('normalizePosterior'));
  }
  const masses = softmax(posterior.logs);
  if (!posterior.names) {
    checkLength(posterior, names);
    return masses;
  }
  const known = positions(names);
  const matched = new Float64Array(names.length);
  posterior.names.forEach((name, i) => {
    const position = known.get(nameKey(name));
    if (position === undefined) {
      const stray = `it names ${quote(name)}, which has no losses.${suggest(name, names)}`;
      throw fault(posterior, 'mismatch', stray, 'Remove it, or add its losses.');
    }
    matched[position] = masses[i];
  });
  return matched;
}

/** ln P for P ∝ exp(−strength·penalty), over the list or over a larger class with the given ln Z. */
export function regularizedPrior(penalty: Float64Array, strength: number, logNormalizer?: number): Float64Array {
  const logs = penalty.map((value) => -strength * value);
  const listed = logSumExp(logs);
  if (!Number.isFinite(listed))
    invalid('regularization', `${strength} times the penalties overflows.`, 'Scale them down.');
  if (logNormalizer !== undefined && listed > logNormalizer + Math.log1p(MASS_ROUNDING))
    invalid('logNormalizer', `${logNormalizer} is too small.`, `The listed hypotheses alone have ln Z = ${listed}.`);
  const shift = Math.max(listed, logNormalizer ?? listed);
  return logs.map((log) => log - shift);
}

/** KL(Q‖P) in nats; infinite where Q has mass and P has none. */
export function discreteKl(masses: Float64Array, logPrior: Float64Array): number {
  const sum = new Sum();
  for (let h = 0; h < masses.length; h++) if (masses[h] > 0) sum.add(masses[h] * (Math.log(masses[h]) - logPrior[h]));
  return Math.max(0, sum.value);
}

/** The point mass on the least risk; among ties, on the largest prior mass. */
export function leastRiskMass(risk: Float64Array, logPrior: Float64Array): Float64Array {
  let best = 0;
  for (let h = 1; h < risk.length; h++)
    if (risk[h] < risk[best] || (risk[h] === risk[best] && logPrior[h] > logPrior[best])) best = h;
  const masses = new Float64Array(risk.length);
  masses[best] = 1;
  return masses;
}
