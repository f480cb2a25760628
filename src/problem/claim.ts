/** What `check` is given: claims that someone typed, and results that pacbound saved. */
import type { Claimed } from './check-result.js';
import type { FieldName, Fields } from './fields.js';
import type { Plan } from './plan-result.js';
import type { RankedModel, RankingInputs } from './ranking-result.js';
import type { Certificate, Guess, Inputs, Result } from './result.js';

/** A reported bound, with the inputs that are said to support it. */
export interface Claim extends Claimed {
  /** The fields that its file has, filled in or not. */
  mentioned?: ReadonlySet<string>;
  fields: Fields;
  /** The inputs that have no flag, such as statistics of the losses. */
  statistics?: Partial<Inputs>;
  /** Numbers as they were typed, since their digits set the slack. */
  typed: { reported: string } & Partial<Record<FieldName, string>>;
}

/** A saved file may have been cut down by hand, so it answers only for the numbers that it still has. */
export interface StatedRow extends Partial<Pick<Certificate, 'risk' | 'lower' | 'lambda' | 'inverseTemperature'>> {
  id: string;
  value: number;
  family?: string;
  subject?: string;
  vacuous?: boolean;
  inputs?: Inputs;
}

/** A listed hypothesis or slice. */
export interface StatedEntry {
  name: string;
  risk: number;
  n?: number;
  complexity?: number;
  value?: number;
  lower?: number;
  inputs?: Partial<Inputs>;
}

export interface StatedGate {
  limit: number;
  passed?: boolean;
  verdict?: string;
}

export interface StatedBudgetEntry {
  id: string;
  delta: number;
  splits?: { id: string; ways: number }[];
}

interface Saved extends Pick<Claimed, 'name' | 'file' | 'line'> {
  budget?: StatedBudgetEntry[];
  guesses?: Guess[];
}

export interface SavedBound
  extends Saved,
    Pick<Result, 'posterior' | 'macro' | 'examplesToTell' | 'toPlan' | 'objective'> {
  kind: 'bound';
  command?: string;
  inputs: Inputs;
  certificate: StatedRow & Partial<Pick<Certificate, 'confidence' | 'accuracy' | 'score' | 'hypothesis' | 'slice'>>;
  parts?: Result['parts'];
  bounds?: StatedRow[];
  hypotheses?: StatedEntry[];
  slices?: StatedEntry[];
  models?: Record<'baseline' | 'candidate', { risk: number; wins: number }>;
  voteRisks?: Partial<Record<'members' | 'tandem' | 'vote' | 'voteAtMost', number>>;
  tensors?: { kl: number }[];
  /** Its own gate, and that of the table of runs that it is in. */
  gates: StatedGate[];
  /** The ids of its notes and assumptions. In an older file, only these tell how the losses were read. */
  remarkIds: string[];
}

export interface StatedPlanRow
  extends Partial<Pick<Plan['certificate'], 'lambda' | 'maxErrors' | 'power' | 'confidence'>> {
  id: string;
  n: number;
  family?: string;
  subject?: string;
}

export interface SavedPlan extends Saved {
  kind: 'plan';
  /** Its inputs, as the fields that would make it again. */
  fields: Fields;
  epsilon?: number;
  certificate: StatedPlanRow;
  bounds?: StatedPlanRow[];
  gates: StatedGate[];
}

export interface SavedRanking extends Saved {
  kind: 'ranking';
  inputs: RankingInputs;
  confidence?: number;
  models: RankedModel[];
}

/** Its inputs are complete, so flags add nothing to them. */
export type SavedResult = SavedBound | SavedPlan | SavedRanking;
