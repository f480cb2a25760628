/** What is kept of many results. */

import type { Plan } from '../problem/plan-result.js';
import { boundedSlices, type Remark, type Result } from '../problem/result.js';

/** What a sheet needs of one run. */
export interface RunSummary {
  cells: string[];
  line?: number;
  certificate?: number;
  lower?: number;
  bounds?: Record<string, number>;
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
  /** What was read, if that is the same for all. */
  reading?: string;
  scope: string;
  count: number;
  invalid: number;
  /** A line of JSON a run: its summary, and its whole result. */
  summaries: Iterable<string>;
  results: Iterable<string>;
  assumptions: Remark[];
  notes: Remark[];
}

export function headlineNumber({ certificate }: Result | Plan): number {
  return 'value' in certificate ? certificate.value : certificate.n;
}

/** With slices it is the least of theirs, since the worst slice's says nothing of the others. */
export function lowerEnd(result: Result | Plan): number | undefined {
  if (!('parts' in result) || typeof result.certificate.lower !== 'number') return undefined;
  return (boundedSlices(result) ?? []).reduce(
    (least, { lower }) => Math.min(least, lower ?? least),
    result.certificate.lower,
  );
}

export function* summariesOf({ summaries }: Runs): Generator<RunSummary> {
  for (const line of summaries) yield JSON.parse(line);
}

/** A run goes by its first cell, unless that is an input. */
export function nameOf({ swept, used }: Runs, { cells }: RunSummary, row: number): string {
  return swept ? `${swept} = ${cells[0]}` : (!used.includes(0) && cells[0]) || `row ${row}`;
}
