/** JSON records of scores and of distributions. Names that are not asked for, such as an id, are passed over. */

import { MASS_ROUNDING } from '../../distributions/discrete.js';
import { largest, softmax } from '../../numeric/sums.js';
import type { Chain } from '../../predictors/chain.js';
import type { Distribution } from '../../predictors/decoding.js';
import type { ScoredChain, ScoredList } from '../../predictors/surrogates.js';
import { Viterbi } from '../../predictors/viterbi.js';
import { faultAt, type InputError, type Place } from '../../problem/errors.js';
import { indexBelow, type JsonRecord, joined, NON_NEGATIVE, SCORE } from './numbers.js';

const ANY_LABEL = indexBelow(2 ** 32);

export function forbiddenTruth(place: Place): InputError {
  return faultAt(place, 'value', 'the true output scores -Infinity, so its losses are infinite.', 'Check the label.');
}

const allForbidden = (place: Place) => faultAt(place, 'value', 'every output scores -Infinity.', 'Allow at least one.');

function chainOf(record: JsonRecord): Chain {
  const unary = record.matrix('unary', SCORE);
  const states = unary[0].length;
  for (const { key, first } of record.ends()) {
    const scores = record.sized(key, SCORE, states, 'one for each label');
    const position = unary[first ? 0 : unary.length - 1];
    for (let state = 0; state < states; state++) position[state] += scores[state];
  }
  return { states, unary: joined(unary), transition: record.transitions(states, SCORE) };
}

function scoredChain(record: JsonRecord): ScoredChain {
  const chain = chainOf(record);
  const { states, unary, transition } = chain;
  const labels = record.sized('labels', indexBelow(states), unary.length / states, 'one for each row of unary');
  const truth = Uint32Array.from(labels);
  const forbidden = truth.findIndex(
    (label, i) => !Number.isFinite(unary[i * states + label] + (i > 0 ? transition[truth[i - 1] * states + label] : 0)),
  );
  if (forbidden >= 0) throw forbiddenTruth(record.at(`labels[${forbidden}]`));
  return { chain, truth };
}

function scoredList(record: JsonRecord): ScoredList {
  const scores = record.vector('scores', SCORE);
  const label = record.number('label', indexBelow(scores.length));
  if (!Number.isFinite(scores[label])) throw forbiddenTruth(record.at('label'));
  // "loss" is asked for as "losses", so that a slip of the pen does not turn the task loss into 0-1.
  if (!record.has('losses') && !record.has('loss')) return { scores, label };
  return { scores, label, losses: record.sized('losses', NON_NEGATIVE, scores.length, 'one for each score') };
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
    const masses = record.sized('probabilities', NON_NEGATIVE, outputs.length, 'one for each output');
    return { outputs, probabilities: normalized(masses, record.at('probabilities')) };
  }
  if (!record.has('unary')) return classDistribution(record.vector('scores', SCORE), () => record.place);
  const chain = chainOf(record);
  if (!Number.isFinite(new Viterbi().solve(chain).score)) throw allForbidden(record.place);
  return { chain };
}
