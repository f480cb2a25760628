/** The one field that only a simulation has. */
import * as read from '../readers.js';
import type { FieldTable } from './field.js';

export const TRIALS = {
  trials: { read: read.whole(1, 1_000_000), argument: '<count>', help: 'how many samples to draw (default: 2,000)' },
} satisfies FieldTable;
