/** What `rank` returns, and what its `--format json` prints. Every field here is a promise to users' scripts. */
import type { ReadingSummary } from './reading-summary.js';
import type { Inputs, Remarks, SCHEMA_VERSION } from './result.js';

/** What one model's interval is computed from. */
export interface ModelInputs extends Pick<Inputs, 'n' | 'risk' | 'errors' | 'histogram' | 'lowerEnd'> {
  name: string;
}

/**
 * What the tests of pairs are computed from. Row i and column j hold the evidence that model i is better than model j,
 * with the models in the order of `inputs.models`.
 */
export type PairEvidence =
  /**
   * Under 0-1 loss: on how many examples i alone is right, and on how many i alone is wrong. `defeats` is given only
   * where missing losses make it differ from the transpose of `wins`.
   */
  | { wins: number[][]; defeats?: number[][] }
  /** For graded losses: an upper bound on the logarithm of each p-value. */
  | { logPValues: number[][] };

export interface RankingInputs extends Pick<Inputs, 'delta' | 'union' | 'maxLoss' | 'scoreRange'> {
  /** From the least observed risk. */
  models: ModelInputs[];
  /** Absent for a summary, which has no losses to pair. */
  pairs?: PairEvidence;
}

export interface RankedModel {
  name: string;
  /** The observed risk, with any missing loss at its most. */
  risk: number;
  lower: number;
  upper: number;
  bestRank: number;
  worstRank: number;
  /** The names of the models whose true risk is higher. */
  beats: string[];
}

/** A part of the failure probability, and the statements among which it was divided. */
export interface RankingBudgetEntry {
  id: 'intervals' | 'pairs';
  delta: number;
  splits: { id: 'union' | 'models' | 'sides' | 'ordered-pairs'; ways: number }[];
}

export interface Ranking extends Remarks {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'rank';
  /** All intervals and all ranks hold together with this probability. */
  confidence: number;
  /** The id of the bound behind the intervals. */
  bound: string;
  budget: RankingBudgetEntry[];
  /** From the least observed risk, and by name among equal risks. */
  models: RankedModel[];
  reading?: string;
  read?: ReadingSummary;
  inputs: RankingInputs;
}
