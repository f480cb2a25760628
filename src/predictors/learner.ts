import type { Goal } from './goal.js';

export type Progress = (text: string) => void;

/** A family of predictors on a set of examples. */
export interface Learner {
  /** The mean task loss of the weights themselves. A tie counts against them. */
  error(weights: Float64Array): number;
  /** The probit risk that a certificate may use. */
  risk(weights: Float64Array): number;
  /** A cheaper estimate of it, for choosing weights. */
  roughRisk(weights: Float64Array): number;
  fit(goal: Goal, prior: Float64Array): Float64Array;
}
