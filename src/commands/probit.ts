/** The commands on linear predictors and their scores. */
import { kl } from '../bounds/kl.js';
import { flag, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { CERTIFICATE, PREDICTOR, SCORES } from '../problem/fields/inputs.js';
import { EXAMPLES, GUESSES, TABLES } from '../problem/fields/reading.js';
import { certifying } from './certifying.js';
import { bounding, type Command, DOCUMENT_FORMATS } from './command.js';

const READING = namesOf(EXAMPLES, TABLES, GUESSES);

export const probit = certifying({
  name: 'probit',
  summary: 'Fit or certify a linear predictor under the probit loss',
  examples: ['--data fixtures/pumps.csv --bias --prior-split 0.5', '--data fixtures/topics.libsvm'],
  ...bounding('saveWeights'),
  fields: [
    ...namesOf(PREDICTOR, CERTIFICATE),
    ...READING,
    'repeats',
    'lambda',
    'twoSided',
    'mcSamples',
    'freshDraws',
    'mcDelta',
  ],
  required: () => [['data']],
  fits: true,
  lists({ subject, needs, alone, plannedLambda }, { lambda }) {
    if (subject === 'hypothesis' || subject === 'vote' || needs || alone) return false;
    return !plannedLambda || lambda !== undefined || words`needs ${flag('lambda')}`;
  },
  contenders: () => [kl],
  assumes: () => [],
});

export const surrogates: Command = {
  name: 'surrogates',
  summary: 'Compare the task loss with the hinge, CRF and probit losses',
  examples: [
    '--scores fixtures/class-scores.csv',
    '--scores fixtures/chain-scores.jsonl --hamming count --per-example',
  ],
  // Its plot needs no scores, so the command itself asks for them.
  fields: [...namesOf(SCORES), ...READING],
  settings: ['perExample', 'show', 'plot'],
  report: 'surrogates',
  formats: DOCUMENT_FORMATS,
};

export const decode: Command = {
  name: 'decode',
  summary: 'Find the likeliest labelling, and the one that errs least',
  examples: ['--scores fixtures/chain-scores.jsonl', '--scores fixtures/three-outputs.json --format json'],
  fields: ['scores', ...READING],
  required: () => [['scores']],
  settings: [],
  report: 'decode',
  formats: DOCUMENT_FORMATS,
};
