/** Certificates against a limit, in words and as cases for CI. */

import type { Plan } from '../problem/plan-result.js';
import { boundedSlices, type Result } from '../problem/result.js';
import { headlineNumber, nameOf, type Runs, summariesOf } from './runs.js';
import { ACCURACY } from './units.js';
import type { Case, Cases } from './view.js';

export interface Limit {
  /** In the certificate's units. */
  value: number;
  /** The flag with its value, which is an accuracy where `isAccuracy`. */
  typed: string;
  isAccuracy: boolean;
}

/** `the certificate 0.2 is above --fail-above 0.1` */
export function verdictText(certificate: number, { value, typed, isAccuracy }: Limit): string {
  const what = isAccuracy
    ? `the certified accuracy ${ACCURACY.bound(certificate).value}`
    : `the certificate ${certificate}`;
  return `${what} is ${certificate <= value ? 'not ' : ''}${isAccuracy ? 'below' : 'above'} ${typed}`;
}

function caseOf(name: string, certificate: number, limit: Limit): Case {
  const message = `${verdictText(certificate, limit)}.`;
  return certificate <= limit.value
    ? { name, verdict: 'passes', message }
    : { name, verdict: 'over-limit', level: 'error', message };
}

export function resultCases(result: Result | Plan, limit: Limit): Cases {
  const slices = 'parts' in result && boundedSlices(result);
  if (slices) return { noun: 'slice', list: slices.map(({ name, value }) => caseOf(name, value, limit)) };
  const { certificate, command } = result;
  const name = ('hypothesis' in certificate && certificate.hypothesis) || command;
  return { noun: 'gate', list: [caseOf(name, headlineNumber(result), limit)] };
}

export function runCases(runs: Runs, limit: Limit): Cases {
  const { file } = runs;
  function* cases(): Generator<Case> {
    let row = 0;
    for (const run of summariesOf(runs)) {
      const { line, certificate, error = '' } = run;
      const name = nameOf(runs, run, ++row);
      if (certificate === undefined)
        yield { name, verdict: 'not judged', level: 'skipped', message: error, file, line };
      else yield { ...caseOf(name, certificate, limit), file, line };
    }
  }
  return { noun: 'run', list: { [Symbol.iterator]: cases } };
}
