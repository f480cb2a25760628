/** Reads the `inputs` of a saved result. They are resolved already, so no default and no step is applied to them again. */
import { CATALOGUE, statisticsFor } from '../bounds/catalogue.js';
import { InputError } from '../problem/errors.js';
import { FIELDS } from '../problem/fields.js';
import { finite, positive, type Reader, whole } from '../problem/readers.js';
import type { Inputs } from '../problem/result.js';
import { quote } from '../problem/words.js';
import { histogram } from '../statistics/histogram.js';
import { isRecord, listOf, optional, type Readers, recordOf } from './saved-shapes.js';

/** A field that is not known may be a cost, so it is refused and not passed over. */
export function closedRecordOf<Shape>(required: Readers, others: Readers): Reader<Shape> {
  const optionals = Object.entries(others).map(([name, read]) => [name, optional(read)]);
  const readers: Readers = { ...Object.fromEntries(optionals), ...required };
  const read = recordOf(readers);
  return (raw) => {
    const unknown = isRecord(raw) ? Object.keys(raw).find((name) => !Object.hasOwn(readers, name)) : undefined;
    if (unknown !== undefined)
      throw new InputError('format', `${quote(unknown)} is no input of a result.`, { remedy: 'Remove it.' });
    return read(raw) as Shape;
  };
}

const STATISTICS: Readers = {
  drawHistogram: histogram.read,
  ...Object.fromEntries(statisticsFor(CATALOGUE).map(({ name, read }) => [name, read])),
};

export const lowerEnd = closedRecordOf<NonNullable<Inputs['lowerEnd']>>(
  { risk: finite },
  { ...STATISTICS, errors: whole(0) },
);

/** The inputs that no flag gives. A typed claim may have them too. */
export const COMPUTED_INPUTS: Readers = {
  families: whole(1),
  gridIndex: whole(1),
  slices: whole(1),
  difference: finite,
  lowerEnd,
  ...STATISTICS,
};

/** These are saved as their flags take them. */
const LIKE_FLAGS = [
  'errors',
  'kl',
  'complexity',
  'logRatio',
  'compressionSet',
  'anytime',
  'macro',
  'metric',
  'scoreRange',
  'delta',
  'union',
  'maxLoss',
  'twoSided',
  'mcSamples',
  'freshDraws',
  'subsample',
  'mcDelta',
] as const;

const someLambdas = listOf(positive);

const INPUTS: Readers = {
  ...Object.fromEntries(LIKE_FLAGS.map((name) => [name, FIELDS[name].read])),
  // A metric, or a compression set, can leave no example.
  n: whole(0),
  risk: finite,
  modelRisks: listOf(finite),
  lambda: (raw) => (Array.isArray(raw) && raw.length > 0 ? someLambdas(raw) : positive(raw)),
  ...COMPUTED_INPUTS,
};

export const wholeInputs = closedRecordOf<Inputs>({ n: INPUTS.n, risk: INPUTS.risk, delta: INPUTS.delta }, INPUTS);

/** What a listed hypothesis or slice has of its own. The level and the costs are those of its result. */
export const entryInputs = closedRecordOf<Partial<Inputs>>(
  {},
  { risk: finite, errors: whole(0), lowerEnd, ...STATISTICS },
);
