/** The fields that say how a Gaussian posterior and its prior are read. */
import * as read from '../readers.js';
import type { FieldTable, ValuesOf } from './field.js';

const GAUSSIAN = {
  needs: ['posterior'],
  excludes: [[['losses'], 'with losses, the prior and the posterior are discrete']],
} as const;

// biome-ignore format: a line a field keeps the table readable
export const NETWORK = {
  priorStd: { ...GAUSSIAN, read: read.positive, argument: '<sigma>', group: 'spread', help: 'standard deviation of a Gaussian prior' },
  priorGrid: { ...GAUSSIAN, read: read.positivePair, argument: '<C,b>', group: 'spread', help: 'pick the prior variance from C·exp(−j/b), and pay for it' },
  posteriorStd: { ...GAUSSIAN, read: read.nonNegative, argument: '<sigma>', help: 'standard deviation of a Gaussian posterior' },
  fixedTensors: { ...GAUSSIAN, read: read.texts, argument: '<globs...>', help: 'tensors that do not depend on the data' },
  ignoreTensors: { ...GAUSSIAN, read: read.texts, argument: '<glob>', repeated: true, help: 'tensors that the predictor does not use' },
  tensorWords: { ...GAUSSIAN, read: read.texts, argument: '<meaning=word>', repeated: true, help: 'other words that mark means and spreads: mean=loc,rho=raw' },
  dropout: { ...GAUSSIAN, read: read.belowOne, argument: '<rate>', help: 'dropout rate, in prior and posterior alike' },
  dropoutTensors: { read: read.texts, argument: '<globs...>', needs: ['dropout'], help: 'tensors whose weights dropout masks to zero' },
} satisfies FieldTable;

export type Network = ValuesOf<typeof NETWORK>;
