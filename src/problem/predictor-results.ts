/** What `surrogates` and `decode` return. */
import type { Guess, Remark } from './remarks/remark.js';
import type { SCHEMA_VERSION } from './result.js';

/** What the reading of a file calls for. */
export interface FileRemarks {
  notes: Remark[];
  guesses: Guess[];
}

export interface SurrogateResult extends FileRemarks {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'surrogates';
  inputs: { n: number; beta: number; hamming?: 'share' | 'count' };
  losses: { id: string; mean: number }[];
  skipped: { id: string; reason: string }[];
}

export interface Labelling {
  labels: number[];
  /** The share of wrong positions that the model's own distribution expects. */
  expectedLoss: number;
  /** The share of wrong positions, where the true labels were given. */
  loss?: number;
}

export interface DecodeResult extends FileRemarks {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'decode';
  sequences: { map: Labelling; marginal: Labelling }[];
}
