/** What `check` returns. */
import type { Guess, Remark, SCHEMA_VERSION } from './result.js';

export type Verdict = 'holds' | 'rounded' | 'understated' | 'over-limit';

/** What a finding repeats of its claim. */
export interface Claimed {
  name: string;
  reported: number;
  /** Where an accuracy is claimed, `reported` is 1 less it. */
  reportedAccuracy?: number;
  /** Where a mean score is claimed, `reported` is the top of the score's range less it. */
  reportedScore?: number;
  max?: number;
  source?: string;
  note?: string;
  file?: string;
  line?: number;
}

export interface Finding extends Claimed {
  bound: string;
  verdict: Verdict;
  recomputed: number;
  /** The slips that reproduce an understated value. */
  causes: Remark[];
  /** The n at which an understated claim would hold; null if there is none. */
  holdsAtN?: number | null;
  /** Tighter bounds of the same family that do support an understated claim. */
  supportedBy?: { id: string; value: number }[];
  /** Set where the fault is in what else a saved result states, and not in its value. */
  fault?: string;
  /** For a saved result: the fields that it has too little to recompute, since an earlier release wrote it. */
  unchecked?: string[];
}

export interface CheckResult {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'check';
  passed: boolean;
  claims: Finding[];
  notes: Remark[];
  /** What was guessed in reading the claims and their files, and what the saved results had guessed. */
  guesses: Guess[];
}
