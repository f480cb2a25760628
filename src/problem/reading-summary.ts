/** What was read from files of losses, as data. The first sentence of a report is made from it. */
import type { MergeRule } from './fields/reading.js';

export interface ReadingSummary {
  /** Whether higher or lower cells were taken to be better, and whether that is only a guess. */
  direction: { better: 'lower' | 'higher'; guessed: boolean };
  /** The one column is named after what it measures, such as "passed", so that name is not a model's. */
  namedAfterMetric?: boolean;
  /** Larger losses were counted as this one. */
  clippedAt?: number;
  /** The rows of each id were merged into one example. `tries` is the fewest and the most rows that an id had. */
  repeats?: {
    rule: MergeRule;
    tries?: [fewest: number, most: number];
  };
  /** The conditions that picked the examples, as they were typed. */
  filters?: string[];
  /** The column that names each example's slice. */
  slicedBy?: string;
}
