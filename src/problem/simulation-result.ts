/** What `simulate` returns. Every field here is a promise to users' scripts. */
import type { SCHEMA_VERSION } from './result.js';

/** The made-up world that the trials draw their samples from. */
export interface World {
  n: number;
  /** The true risk of every model in it. */
  risk: number;
  /** How many models there are to choose from, in the scenarios that choose. */
  hypotheses?: number;
  delta: number;
}

export interface SimulatedMethod {
  id: 'honest' | 'mistake';
  description: string;
  /** The number of trials in which its bound lay below the true risk. */
  failures: number;
  failureRate: number;
  /** Its mean bound over the trials. */
  meanValue: number;
}

export interface Simulation {
  schemaVersion: typeof SCHEMA_VERSION;
  command: 'simulate';
  scenario: string;
  inputs: World & { trials: number; seed: number };
  methods: SimulatedMethod[];
  /** The mean, over the trials, of the empirical risk that both methods started from. */
  meanObservedRisk: number;
  lesson: string;
}
