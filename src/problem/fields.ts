/** The vocabulary. Flags, columns of --runs, fields of a claim and the library's options are all read from this table. */
import type { FieldSpec, FieldTable, ValuesOf } from './fields/field.js';
import {
  CERTIFICATE,
  COMPARISON_GOAL,
  COMPLEXITY,
  COMPRESSION,
  DIVERGENCE,
  DRAWS,
  GOAL,
  LAMBDA,
  LOOKS,
  MACRO,
  METRIC,
  ONE_DRAW,
  PAIR,
  PREDICTOR,
  PRIOR,
  SAMPLE,
  SCOPE,
  SCORES,
  SUBSAMPLE,
  VOTE,
} from './fields/inputs.js';
import { NETWORK } from './fields/networks.js';
import { OUTPUT } from './fields/output.js';
import { EXAMPLES, GUESSES, LOSS_FILES, SCORE_RANGE, SLICES, TABLES } from './fields/reading.js';
import { TRIALS } from './fields/simulation.js';
import { MANY, VERDICTS } from './fields/tasks.js';
import type { Quantity } from './quantity.js';

const sample = { ...SAMPLE, ...GOAL, ...COMPARISON_GOAL, ...PAIR, ...TRIALS };
const predictor = { ...PREDICTOR, ...SCORES };
const prior = { ...COMPLEXITY, ...COMPRESSION, ...DIVERGENCE, ...PRIOR, ...LAMBDA };
const certificate = { ...CERTIFICATE, ...SCOPE, ...LOOKS, ...VOTE };
const metrics = { ...SCORE_RANGE, ...METRIC, ...MACRO };
const files = { ...LOSS_FILES, ...SLICES, ...EXAMPLES, ...TABLES, ...GUESSES };
const networks = { ...DRAWS, ...ONE_DRAW, ...SUBSAMPLE, ...NETWORK };

/** The table in the sections that --help shows. */
export const SECTIONS: Record<string, FieldTable> = {
  Sample: sample,
  Predictor: predictor,
  'Prior and complexity': prior,
  Certificate: certificate,
  Metrics: metrics,
  Files: files,
  'Networks and draws': networks,
  Output: OUTPUT,
  'Many problems': MANY,
  Verdicts: VERDICTS,
};

export const PROBLEM_FIELDS = { ...sample, ...predictor, ...prior, ...certificate, ...metrics, ...files, ...networks };
const SETTINGS = { ...OUTPUT, ...MANY, ...VERDICTS };

/** What states a problem. */
export type Fields = ValuesOf<typeof PROBLEM_FIELDS>;
/** What is to be done with it. */
export type Settings = ValuesOf<typeof SETTINGS>;
export type FieldName = keyof Fields | keyof Settings;

export const FIELDS: Record<FieldName, FieldSpec> = { ...PROBLEM_FIELDS, ...SETTINGS };

/** What a program may pass for a field whose reader gives this. */
type Given<Value> = Value extends Quantity
  ? number
  : Value extends [number, number]
    ? Value | `${number}..${number}`
    : Value extends (infer Item)[]
      ? Item | Item[]
      : Value;

export type OptionsOf<Name extends FieldName> = { [Key in Name]?: Given<(Fields & Settings)[Key]> };
