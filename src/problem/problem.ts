/** What the engine is asked. */
import type { Inputs, Remark, Result } from './result.js';

/** Listed hypotheses, as the sums that the bounds need. Losses are in [0, M]. */
export interface Hypotheses {
  names: string[];
  n: Float64Array;
  risk: Float64Array;
  /** Present under 0-1 loss. */
  errors?: Float64Array;
  /** Present where the losses of single examples were seen. */
  spread?: { variance: Float64Array; meanSquare: Float64Array; excess: Float64Array };
  /** For a vote: the share of examples on which both of a pair err, a row a hypothesis. */
  jointErrors?: Float64Array;
}

/** Masses in logs, by name or in the order of the hypotheses. */
export interface Masses {
  /** The file or argument, for messages. */
  source: string;
  names?: string[];
  logs: Float64Array;
}

export type PosteriorChoice =
  { rule: 'optimal' | 'prior' | 'erm' } | { rule: 'gibbs'; beta: number } | { rule: 'given'; masses: Float64Array };

/** What files, or a library's arrays, add to the fields. */
export interface Data {
  hypotheses?: Hypotheses;
  prior?: Masses;
  posterior?: Masses;
  penalty?: Float64Array;
  /** Inputs that were measured in files, and stand in for typed ones. */
  measured?: Partial<Inputs>;
  /** Parts of the result that only the reader knows. */
  details?: Pick<Result, 'tensors' | 'objective' | 'test'>;
  assumptions?: Remark[];
  notes?: Remark[];
}

export interface Candidates {
  hypotheses: Hypotheses;
  logPrior: Float64Array;
  /** Absent where the user named none. */
  posterior?: PosteriorChoice;
  notes: Remark[];
}
