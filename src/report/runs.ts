/** What is kept of many results. */

import type { Plan } from '../problem/plan-result.js';
import { boundedSlices, type Guess, type Remark, type Result } from '../problem/result.js';
import type { Ruling } from './gate.js';
import type { Units } from './units.js';

/** What a sheet needs of one run. */
export interface RunSummary {
  /** The user's own cells, and the line of the file that they were on. */
  cells: string[];
  line?: number;
  certificate?: number;
  lower?: number;
  bounds?: Record<string, number>;
  n?: number;
  /** The empirical risk. */
  observed?: number;
  kl?: number;
  complexity?: number;
  /** The rates on the data of `probit --test`. */
  test?: { error: number; risk: number };
  ruling?: Ruling;
  /** Why the run could not be solved. */
  error?: string;
}

export interface Runs {
  command: string;
  measures: 'risk' | 'difference' | 'examples';
  /** The file of runs, or the name of the swept input. */
  file?: string;
  swept?: string;
  header: string[];
  /** The columns of `header` that gave inputs. */
  used: number[];
  /** Each bound with its mean over the runs, and the one that was the last certificate. */
  bounds: { id: string; value: number }[];
  leader: string;
  /** The least and the largest certificate. */
  range: [number, number];
  maxLoss: number;
  twoSided: boolean;
  /** Each certificate is that of the worst slice. */
  sliced: boolean;
  units: Units;
  /** What exactly is bounded and on what condition, as words for the first sentence. */
  qualifiers: string;
  condition: string;
  /** The swept input changes the predictor, and the typed risk stays as it is. */
  whatIf?: boolean;
  /** The numbers that some run has, beside its bounds. */
  known: Set<keyof RunSummary>;
  /** What was read, if that is the same for all. */
  reading?: string;
  scope: string;
  count: number;
  invalid: number;
  /** Each run's summary and its whole result, as lines of JSON. */
  summaries: Iterable<string>;
  results: Iterable<string>;
  assumptions: Remark[];
  notes: Remark[];
  /** Present whenever a file was read. */
  guesses?: Guess[];
}

export function headlineNumber({ certificate }: Result | Plan): number {
  return 'value' in certificate ? certificate.value : certificate.n;
}

/** The lower end of a two-sided certificate. With slices it is the least of theirs, since the worst slice's says nothing of the others. */
export function leastLowerEnd(result: Result | Plan): number | undefined {
  if (!('parts' in result) || typeof result.certificate.lower !== 'number') return undefined;
  return (boundedSlices(result) ?? []).reduce(
    (least, { lower }) => Math.min(least, lower ?? least),
    result.certificate.lower,
  );
}

export function* summariesOf({ summaries }: Runs): Generator<RunSummary> {
  for (const line of summaries) {
    const run: RunSummary = JSON.parse(line);
    // JSON has no infinite number, so an infinite cost was written as null.
    if (run.kl === null) run.kl = Number.POSITIVE_INFINITY;
    if (run.complexity === null) run.complexity = Number.POSITIVE_INFINITY;
    yield run;
  }
}

export type RunNumbers = Omit<RunSummary, 'cells' | 'line'>;

export function numbersOf(result: Result | Plan): RunNumbers {
  const bounds: Record<string, number> = {};
  for (const row of result.bounds) bounds[row.id] = 'value' in row ? row.value : row.n;
  return { certificate: headlineNumber(result), lower: leastLowerEnd(result), bounds };
}

/** The numbers that only some tables and plots show. They are kept apart, since a million runs would feel them. */
export function inputsOf(result: Result | Plan): RunNumbers {
  const { kl, complexity, risk } = result.inputs;
  if (!('parts' in result)) return { observed: risk, kl, complexity };
  return { n: result.inputs.n, observed: result.parts.risk, kl, complexity, test: result.test };
}

/** A run is named by its first cell, unless that cell is an input. */
export function nameOf({ swept, used }: Runs, { cells }: RunSummary, row: number): string {
  return swept ? `${swept} = ${cells[0]}` : (!used.includes(0) && cells[0]) || `row ${row}`;
}
