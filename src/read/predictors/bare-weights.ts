/** Weights as JSON: […], [[…]] with a row a class, or {"unary": [[…]], "transition": [[…]]}. */

import type { Json } from '../../formats/cells.js';
import type { Predictor, PredictorShape } from '../../predictors/predictor.js';
import { faultAt, flag, type Place, placeText, words } from '../../problem/errors.js';
import { counted, quote, someOf } from '../../problem/words.js';
import { countedFromZero } from './chain-data.js';
import { concatenated, FINITE, matrixOf, vectorOf } from './checked-values.js';
import type { DataFile } from './data-file.js';
import { JsonRecord } from './json-record.js';

/** A LIBSVM file does not show features that are always 0. Unless it has a feature 0, they may be at either end. */
function unseenFeatures(features: number, { examples, firstIndex }: DataFile): string {
  const unseen = features - examples.rows.width;
  if (firstIndex === undefined || unseen <= 0) return '';
  if (firstIndex === 0) return `If the last features never occur, add ${features - 1}:0 to a line. `;
  const fromZero = unseen === 1 ? '0:0' : `0:0 and ${features - 1}:0`;
  return `If some features never occur, add to a line ${fromZero} if the file counts from 0, as scikit-learn's do, or ${features}:0 if it counts from 1. `;
}

function checkWidth(length: number, data: DataFile, bias: boolean, place: Place): void {
  const { width } = data.examples.rows;
  if (length === width + Number(bias)) return;
  const fault = `a vector has ${counted(length, 'weight')}, and ${data.name} has ${counted(width, 'feature')}${bias ? ' and a bias' : ''}.`;
  throw faultAt(place, 'mismatch', fault, [
    unseenFeatures(length - Number(bias), data),
    length === width + 1 ? words`If the last weight is a bias, pass ${flag('bias')}. ` : '',
    length === width ? words`Append the bias to the weights, or leave ${flag('bias')} out. ` : '',
    'Each feature needs a weight.',
  ]);
}

/** Such scores would be weights, with noise and a KL of their own, of features that the data lacks. */
function refuseEnds(record: JsonRecord): void {
  const found = record.endScores().find(({ key }) => record.vector(key, FINITE).some((score) => score !== 0));
  if (!found) return;
  const end = found.first ? 'first' : 'last';
  const remedy = `Add a feature that is 1 at the ${end} position and 0 elsewhere, and move these scores into its column of "unary".`;
  const fault = `the chain that is certified has no scores of its own for the ${end} label.`;
  throw faultAt(record.at(found.key), 'format', fault, remedy);
}

function checkClasses(outputs: number, { name, examples, places }: DataFile, place: Place): void {
  const { classes, sequences } = examples;
  const covered = sequences ? outputs : Math.max(2, outputs);
  // Numbered labels of a chain keep their rows, whether or not the last ones occur.
  const numbered = sequences && String(classes) === String(countedFromZero(classes.length));
  if (covered === classes.length || (numbered && covered > classes.length)) return;
  const last = classes[classes.length - 1];
  const sizes = `has weights for ${counted(covered, 'class', 'classes')}, and ${name} has ${classes.length}: ${someOf(classes)}.`;
  const remedy = 'Give a row of weights for each, in that order.';
  if (covered > classes.length) throw faultAt(place, 'mismatch', `it ${sizes}`, remedy);
  const fault = `the label ${quote(last)} is out of range. ${placeText(place)} ${sizes}`;
  throw faultAt(places.get(last) ?? place, 'mismatch', fault, remedy);
}

/** The predictor with these weights, whose prior is centred at 0. */
export function readBareWeights(value: Json, data: DataFile, bias: boolean, place: Place): Predictor {
  const chain = data.form === 'chains';
  const form = chain ? '{"unary": [[…]], "transition": [[…]]}' : '[…], [[…]] with a row a class';
  if (chain ? !(value instanceof Map) : !Array.isArray(value))
    throw faultAt(place, 'format', `weights for ${data.form} must be ${form}, or a file from --save-weights.`);
  const record = chain ? new JsonRecord(value, place) : undefined;
  if (record) refuseEnds(record);
  const nested = Array.isArray(value) && Array.isArray(value[0]);
  const vectors =
    record?.matrix('unary', FINITE) ?? (nested ? matrixOf(value, FINITE, place) : [vectorOf(value, FINITE, place)]);
  const outputs = vectors.length;
  checkWidth(vectors[0].length, data, bias, place);
  checkClasses(outputs, data, place);
  const weights = concatenated(record ? [...vectors, record.transitions(outputs, FINITE)] : vectors);
  const prior = new Float64Array(weights.length);
  return { width: data.examples.rows.width, bias, outputs, chain, weights, prior, priorRows: new Uint32Array(0) };
}

/** The inverse of `readBareWeights`. */
export function bareForm(weights: Float64Array, { width, bias, outputs, chain }: PredictorShape): unknown {
  const rows = (first: number, length: number) =>
    Array.from({ length: outputs }, (_, row) =>
      Array.from(weights.subarray(first + row * length, first + (row + 1) * length)),
    );
  const vectors = rows(0, width + Number(bias));
  if (chain) return { unary: vectors, transition: rows(weights.length - outputs * outputs, outputs) };
  return outputs === 1 ? vectors[0] : vectors;
}
