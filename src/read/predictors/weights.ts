/** The file of `--weights`, and what `--save-weights` writes. */

import { openDocument, withFile } from '../../formats/file.js';
import { wholeValue } from '../../formats/json/document.js';
import { countExamples, type Examples } from '../../predictors/examples.js';
import { LEAST_SCALE } from '../../predictors/features.js';
import type { Predictor } from '../../predictors/predictor.js';
import { faultAt, flag, usage, words } from '../../problem/errors.js';
import { SCHEMA_VERSION } from '../../problem/result.js';
import { checkSchemaVersion } from '../../problem/saved.js';
import { bareForm, readBareWeights } from './bare-weights.js';
import { type AllowedValues, checkLength, FINITE, indexBelow } from './checked-values.js';
import type { DataFile } from './data-file.js';
import { JsonRecord } from './json-record.js';

export interface GivenWeights {
  predictor: Predictor;
  /** The tries that the saved run paid for. */
  union?: number;
}

type Flags = { bias?: boolean; union?: number };

const SCALE: AllowedValues = {
  accepts: (value) => value >= LEAST_SCALE && Number.isFinite(value),
  wanted: '1e-100 or more',
};
const UNION: AllowedValues = {
  accepts: (value) => Number.isInteger(value) && value >= 1,
  wanted: 'a whole number, 1 or more',
};

/** It is taken of the parsed data, so that another separator or encoding is the same data, and another order of rows is not. */
function hashOf({ rows, labels, classes, sequences }: Examples): string {
  // Loaded here, since every other command would pay for it at its start.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  hash.update(JSON.stringify([classes, rows.width, labels.length]));
  for (const part of [rows.starts, rows.columns, rows.values, labels, sequences]) if (part) hash.update(part);
  return `sha256:${hash.digest('hex')}`;
}

export function savedForm(predictor: Predictor, examples: Examples, union?: number): object {
  const { bias, weights, prior, scaling, priorRows } = predictor;
  return {
    schemaVersion: SCHEMA_VERSION,
    dataHash: hashOf(examples),
    classes: examples.classes,
    bias,
    ...(union !== undefined && { union }),
    weights: bareForm(weights, predictor),
    ...(scaling && {
      prior: bareForm(prior, predictor),
      scaling: { mean: Array.from(scaling.mean), scale: Array.from(scaling.scale) },
      priorRows: Array.from(priorRows),
    }),
  };
}

/** A learnt prior is valid only with its rows left out, so its three parts come together or not at all. */
function withLearntPrior(predictor: Predictor, saved: JsonRecord, data: DataFile): Predictor {
  const { weights: prior } = readBareWeights(saved.get('prior'), data, predictor.bias, saved.at('prior'));
  checkLength(prior, predictor.weights.length, saved.at('prior'), 'one for each weight');
  const scaling = new JsonRecord(saved.get('scaling'), saved.at('scaling'));
  const [mean, scale] = [scaling.vector('mean', FINITE), scaling.vector('scale', SCALE)];
  checkLength(mean, predictor.width, scaling.at('mean'), 'one for each feature');
  checkLength(scale, predictor.width, scaling.at('scale'), 'one for each feature');
  const priorRows = Uint32Array.from(new Set(saved.vector('priorRows', indexBelow(countExamples(data.examples)))));
  return { ...predictor, prior, scaling: { mean, scale }, priorRows };
}

function readSaved(saved: JsonRecord, data: DataFile, fields: Flags): GivenWeights {
  const name = saved.place.file;
  const learnt = ['prior', 'scaling', 'priorRows'].some((key) => saved.has(key));
  if (saved.get('dataHash') !== hashOf(data.examples)) {
    const fault = words`it was saved for other data than ${data.name}, or for another ${flag('label')}.`;
    throw faultAt(saved.place, 'mismatch', fault, [
      words`To score new data, pass it as ${flag('test')} beside the original ${flag('data')}.`,
      learnt ? '' : ' To certify on it, pass a file that holds the value of "weights" alone.',
    ]);
  }
  const bias = saved.get('bias') === true;
  if (fields.bias && !bias)
    usage(words`${flag('bias')} contradicts ${name}, whose weights have none.`, 'Leave it out.');
  const union = saved.has('union') ? saved.number('union', UNION) : undefined;
  if (union && fields.union && fields.union < union)
    usage(
      words`${flag('union')} ${fields.union} is below the ${union} tries behind ${name}.`,
      'Raise it, or leave it out.',
    );
  const predictor = readBareWeights(saved.get('weights'), data, bias, saved.at('weights'));
  return { predictor: learnt ? withLearntPrior(predictor, saved, data) : predictor, union };
}

export function readWeights(path: string, data: DataFile, fields: Flags): Promise<GivenWeights> {
  return withFile(path, {}, async (file) => {
    const place = { file: file.name };
    if (file.holds !== 'document')
      throw faultAt(place, 'format', 'it is not JSON.', 'Write the weights as […], or as [[…]] with a row a class.');
    const value = await wholeValue(file.name, await openDocument(file));
    if (value instanceof Map && value.has('schemaVersion')) {
      checkSchemaVersion(value.get('schemaVersion'), file.name);
      return readSaved(new JsonRecord(value, place), data, fields);
    }
    return { predictor: readBareWeights(value, data, fields.bias === true, place) };
  });
}
