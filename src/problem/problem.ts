/** What the engine is asked. */
import type { Distribution } from '../numeric/stakes.js';
import type { Guess, Inputs, Remark, Result } from './result.js';

/** A statistic of listed hypotheses, as `inputs` would hold it. */
export interface Gathered<Value = unknown> {
  of?(hypothesis: number): Value;
  under?(posterior: Float64Array): Value;
  /** For a statistic of pairs: its matrix, and the fewest examples behind an entry. */
  pairs?: Float64Array;
  n?: number;
  /** For a statistic that keeps the losses: those of each hypothesis, in [0, 1]. */
  distributions?: Distribution[];
}

/** Listed hypotheses, as what the bounds need of their losses. */
export interface Hypotheses {
  names: string[];
  n: Float64Array;
  risk: Float64Array;
  /** Present under 0-1 loss. */
  errors?: Float64Array;
  /** The losses of single examples were seen. */
  perExample: boolean;
  statistics: (Gathered & { name: string })[];
  /** The same with each missing loss at its least, where that differs and a lower end is wanted. */
  least?: Hypotheses;
}

/** Masses in logs, by name or in the order of the hypotheses. */
export interface Masses {
  /** The file or argument, for messages. */
  source: string;
  names?: string[];
  logs: Float64Array;
  /** What was guessed in reading their file. */
  guesses?: Guess[];
  /** For weights that pacbound wrote: all the losses that they were chosen on, if the file says so. */
  chosenOn?: LossFingerprint[] | 'unknown';
}

/**
 * Losses, by what stays the same however their rows, columns and files are ordered, and whether they are read as
 * predictions, scores or a summary. Each hypothesis has an entry in `names`, `n` and `risk`.
 */
export interface LossFingerprint {
  files: string[];
  /** The conditions that picked the examples. */
  where: string[];
  names: string[];
  n: number[];
  /** As a share of the largest loss. */
  risk: number[];
}

export type PosteriorChoice =
  { rule: 'optimal' | 'prior' | 'erm' } | { rule: 'gibbs'; beta: number } | { rule: 'given'; masses: Float64Array };

/** What files, or a library's arrays, add to the fields. */
export interface Data {
  hypotheses?: Hypotheses;
  /** The one hypothesis on each slice of the examples. */
  slices?: Hypotheses;
  /** The losses were computed from scores. */
  scores?: boolean;
  /** A share of the rows was set aside, which fixes n. */
  split?: boolean;
  prior?: Masses;
  posterior?: Masses;
  penalty?: Float64Array;
  /** Inputs that were measured in files, and stand in for typed ones. */
  measured?: Partial<Inputs>;
  /** Parts of the result that only the reader knows. */
  details?: Pick<Result, 'reading' | 'read' | 'positive' | 'toPlan' | 'models' | 'tensors' | 'objective' | 'test'>;
  assumptions?: Remark[];
  notes?: Remark[];
  guesses?: Guess[];
  /** A fitted predictor, in the form in which it is saved. */
  savedWeights?(): object;
}

export interface Candidates {
  hypotheses: Hypotheses;
  logPrior: Float64Array;
  /** Absent where the user named none. */
  posterior?: PosteriorChoice;
  /** The "hypotheses" are slices, and the certificate is that of the worst. */
  sliced?: boolean;
}
