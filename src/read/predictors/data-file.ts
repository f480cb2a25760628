import type { Examples } from '../../predictors/examples.js';
import type { Place } from '../../problem/errors.js';
import type { FileRemarks } from '../../problem/predictor-results.js';
import type { DoubtfulId } from './doubtful-ids.js';

/** What `--data` or `--test` held, and how it was read. */
export interface DataFile extends FileRemarks {
  name: string;
  form: 'a table' | 'LIBSVM' | 'chains';
  examples: Examples;
  /** Where each class is first named. */
  places: Map<string, Place>;
  /** A table's column of labels, as messages name it. */
  labelColumn?: string;
  /** The titles of a table's features, if it has a header. */
  featureNames?: string[];
  /** Whether the features of a LIBSVM file count from 0 or from 1. */
  firstIndex?: number;
  /** Ids which suggest that the examples are not independent. */
  doubtfulIds: DoubtfulId[];
}
