/** What `sample-size` returns. */
import type { Inputs, Outcome, Row } from './result.js';

export interface PlanInputs extends Pick<Inputs, 'kl' | 'complexity' | 'delta' | 'union' | 'maxLoss' | 'lambda'> {
  risk?: number;
  epsilon: number;
  /** The bound to reach; absent where no risk is expected. */
  target?: number;
  /** The chance of success that was asked for. */
  power?: number;
  /** In a plan for `diff`: by how much the candidate's true risk is lower. `epsilon` is then the same. */
  difference?: number;
  /** In a plan for `diff`: the share of examples on which just one of the two models errs. */
  disagreement?: number;
}

export interface PlanRow extends Pick<Row, 'id' | 'family' | 'subject' | 'lambda'> {
  n: number;
  /** In a plan for a power: the most errors that still reach the target. */
  maxErrors?: number;
}

export interface Plan extends Outcome {
  command: 'sample-size';
  inputs: PlanInputs;
  /** `power` is the chance that the plan succeeds, for a 0-1 loss whose true risk is the expected one. */
  certificate: PlanRow & { confidence: number; power?: number };
  bounds: PlanRow[];
}
