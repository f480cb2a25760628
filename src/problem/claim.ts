import type { Claimed } from './check-result.js';
import type { FieldName, Fields } from './fields.js';
import type { Inputs, Slice } from './result.js';

/** What a saved result states beside its certificate's value. */
export interface Stated {
  lower?: number;
  confidence?: number;
  accuracy?: number;
  /** The name of the worst of its slices. */
  slice?: string;
  slices?: Slice[];
  macro?: number;
  /** Of a plan: the errors that it allows, and its chance of success. */
  maxErrors?: number;
  power?: number;
}

/** A reported bound, with the inputs that are said to support it. */
export interface Claim extends Claimed {
  /** The fields that its file has, filled in or not. */
  mentioned?: ReadonlySet<string>;
  fields: Fields;
  /** The inputs that have no flag, such as statistics of the losses. */
  statistics?: Partial<Inputs>;
  /** Numbers as they were typed, since their digits set the slack. */
  typed: { reported: string } & Partial<Record<FieldName, string>>;
  /** Set for a saved result: a bound, or a sample size. Its inputs are complete, so flags add nothing to them. */
  saved?: 'bound' | 'size';
  stated?: Stated;
}
