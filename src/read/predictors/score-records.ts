/** JSON records of scores and of distributions. Names that are not asked for, such as an id, are passed over. */

import { MASS_ROUNDING } from '../../distributions/discrete.js';
import { largest, softmax } from '../../numeric/sums.js';
import { type Chain, FORBIDDEN } from '../../predictors/chain.js';
import type { Distribution } from '../../predictors/decoding.js';
import type { ScoredChain, ScoredList } from '../../predictors/surrogates.js';
import { Viterbi } from '../../predictors/viterbi.js';
import { faultAt, type InputError, type Place } from '../../problem/errors.js';
import { type AllowedValues, concatenated, indexBelow, NON_NEGATIVE, SCORE } from './checked-values.js';
import type { JsonRecord } from './json-record.js';

const ANY_LABEL = indexBelow(2 ** 32);

export function forbiddenTruth(place: Place): InputError {
  return faultAt(place, 'value', 'the true output scores -Infinity, so its losses are infinite.', 'Check the label.');
}

const allForbidden = (place: Place) => faultAt(place, 'value', 'every output scores -Infinity.', 'Allow at least one.');

function chainOf(record: JsonRecord): Chain {
  const unary = record.matrix('unary', SCORE);
  const states = unary[0].length;
  for (const { key, first } of record.endScores()) {
    const scores = record.vectorOfLength(key, SCORE, states, 'one for each label');
    const position = unary[first ? 0 : unary.length - 1];
    for (let state = 0; state < states; state++) position[state] += scores[state];
  }
  return { states, unary: concatenated(unary), transition: record.transitions(states, SCORE) };
}

function scoredChain(record: JsonRecord): ScoredChain {
  const chain = chainOf(record);
  const { states, unary, transition } = chain;
  const labels = record.vectorOfLength(
    'labels',
    indexBelow(states),
    unary.length / states,
    'one for each row of unary',
  );
  const truth = Uint32Array.from(labels);
  for (const [position, label] of truth.entries()) {
    const move = position > 0 ? transition[truth[position - 1] * states + label] : 0;
    if (!Number.isFinite(unary[position * states + label] + move))
      throw forbiddenTruth(record.at(`labels[${position}]`));
  }
  return { chain, truth };
}

function scoredList(record: JsonRecord): ScoredList {
  const scores = record.vector('scores', SCORE);
  const label = record.number('label', indexBelow(scores.length));
  if (!Number.isFinite(scores[label])) throw forbiddenTruth(record.at('label'));
  // "loss" is asked for as "losses", so that a slip of the pen does not turn the task loss into 0-1.
  if (!record.has('losses') && !record.has('loss')) return { scores, label };
  return { scores, label, losses: record.vectorOfLength('losses', NON_NEGATIVE, scores.length, 'one for each score') };
}

export function scoredOf(record: JsonRecord): ScoredList | ScoredChain {
  if (record.has('marginals') || record.has('outputs'))
    throw faultAt(record.place, 'format', 'a distribution has no scores to compare.', 'Pass it to decode.');
  return record.has('unary') ? scoredChain(record) : scoredList(record);
}

function normalized(masses: Float64Array, place: Place): Float64Array {
  const total = masses.reduce((sum, mass) => sum + mass);
  if (Math.abs(total - 1) <= MASS_ROUNDING) return masses.map((mass) => mass / total);
  throw faultAt(place, 'value', `the probabilities sum to ${Number(total.toPrecision(6))}.`, 'Scale them to sum to 1.');
}

/** One position, whose labels have probabilities in proportion to exp(score). */
export function classDistribution(scores: Float64Array, place: () => Place): Distribution {
  if (!Number.isFinite(largest(scores))) throw allForbidden(place());
  return { marginals: [softmax(scores)] };
}

export function distributionOf(record: JsonRecord): Distribution {
  if (record.has('marginals')) {
    const rows = record.matrix('marginals', NON_NEGATIVE);
    return { marginals: rows.map((row, i) => normalized(row, record.at(`marginals[${i}]`))) };
  }
  if (record.has('outputs')) {
    const outputs = record.matrix('outputs', ANY_LABEL).map((output) => Array.from(output));
    const masses = record.vectorOfLength('probabilities', NON_NEGATIVE, outputs.length, 'one for each output');
    return { outputs, probabilities: normalized(masses, record.at('probabilities')) };
  }
  if (!record.has('unary')) return classDistribution(record.vector('scores', SCORE), () => record.place);
  const chain = chainOf(record);
  const forbidsAny = chain.unary.includes(FORBIDDEN) || chain.transition.includes(FORBIDDEN);
  if (forbidsAny && new Viterbi().solve(chain).score === FORBIDDEN) throw allForbidden(record.place);
  return { chain };
}

/** The number of positions of a distribution's labellings, and the labels that a position may have. */
function labelsAllowedBy(distribution: Distribution): { positions: number; allowed: AllowedValues } {
  if ('outputs' in distribution) return { positions: distribution.outputs[0].length, allowed: ANY_LABEL };
  if ('marginals' in distribution)
    return { positions: distribution.marginals.length, allowed: indexBelow(distribution.marginals[0].length) };
  const { states, unary } = distribution.chain;
  return { positions: unary.length / states, allowed: indexBelow(states) };
}

/** The true labelling of a record, if it gives one. */
export function truthOf(record: JsonRecord, distribution: Distribution): number[] | undefined {
  const { positions, allowed } = labelsAllowedBy(distribution);
  if (positions === 1 && record.has('label')) return [record.number('label', allowed)];
  if (!record.has('labels')) return undefined;
  return Array.from(record.vectorOfLength('labels', allowed, positions, 'one for each position'));
}
