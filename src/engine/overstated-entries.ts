/** Audits the hypotheses or the slices that a saved result lists, each with its own value of the bound. */

import type { Bound } from '../bounds/bound.js';
import { metricLoss } from '../bounds/metric.js';
import { mean, Sum } from '../numeric/sums.js';
import type { SavedBound, StatedEntry } from '../problem/claim.js';
import type { Inputs, Row } from '../problem/result.js';
import { quote } from '../problem/words.js';
import { rangeOf, savedIn } from '../statistics/statistic.js';
import { type Audit, isClearlyAbove } from './audit.js';
import { errorsGiveRisk } from './consistent-inputs.js';
import { inputsOfEntry, sharedInputs } from './entry-inputs.js';
import { atLowerEnd, lowerValue, refusal, upperValue } from './evaluate.js';

/** A lower end is the risk less a gap, so its error scales with the risk. */
export function auditLowerEnd(
  audit: Audit,
  name: string,
  stated: number | null | undefined,
  supported: number | null | undefined,
  inputs: Inputs,
): void {
  const { low } = rangeOf(inputs);
  audit.atMost(`the lower end of ${name}`, stated ?? undefined, supported ?? low, inputs.risk - 2 * low);
}

function isSound(bound: Bound, inputs: Inputs): boolean {
  const { low, high } = rangeOf(inputs);
  const ends = inputs.lowerEnd ? [inputs, atLowerEnd(inputs)] : [inputs];
  return ends.every((end) => end.risk >= low && end.risk <= high && errorsGiveRisk(end) && !refusal(bound, end));
}

/** Audits the entries of one list. */
class EntryAudit {
  private readonly shared: Inputs;

  constructor(
    private readonly audit: Audit,
    private readonly saved: SavedBound,
    private readonly bound: Bound,
    private readonly list: 'hypotheses' | 'slices',
  ) {
    this.shared = sharedInputs(saved.inputs);
  }

  /** The entry's inputs and its recomputed bound; undefined where the file lacks them, or they disagree. */
  recompute(entry: StatedEntry): { inputs: Inputs; value: number } | undefined {
    const { audit, saved, bound, list } = this;
    const name = `the ${list === 'slices' ? 'slice' : 'hypothesis'} ${quote(entry.name)}`;
    const isCertified = entry.name === (saved.certificate.slice ?? saved.certificate.hypothesis);
    const inputs = isCertified ? saved.inputs : inputsOfEntry(this.shared, entry);
    const { low } = rangeOf(inputs);
    if (bound.needs?.some((statistic) => savedIn(inputs, statistic) === undefined)) {
      audit.unchecked.add(`${list}.value`);
      if (entry.lower !== undefined) audit.unchecked.add(`${list}.lower`);
      audit.atLeast(`the bound on ${name}`, entry.value, entry.risk, low);
      auditLowerEnd(audit, name, entry.lower, entry.risk, inputs);
      return undefined;
    }
    if (!isSound(bound, inputs)) {
      audit.fail(`the risk of ${name}, ${entry.risk}, does not fit its n and its other inputs`);
      return undefined;
    }
    const value = upperValue(bound, inputs);
    audit.atLeast(`the bound on ${name}`, entry.value, value, low);
    audit.equal(`the risk of ${name}`, entry.risk, metricLoss(inputs.risk, inputs.metric), low);
    audit.equal(`the n of ${name}`, entry.n, inputs.n);
    audit.equal(`the complexity of ${name}`, entry.complexity, inputs.complexity ?? 0);
    if (entry.lower !== undefined) {
      auditLowerEnd(audit, name, entry.lower, inputs.twoSided ? lowerValue(bound, inputs) : null, inputs);
      // An older file does not say what a lower end starts from, where losses were missing.
      if (!(isCertified || entry.inputs) && saved.remarkIds.includes('missing-values'))
        audit.unchecked.add(`${list}.lower`);
    }
    return { inputs, value };
  }
}

function auditHypotheses(audit: Audit, saved: SavedBound, bound: Bound, hypotheses: StatedEntry[]): void {
  const entries = new EntryAudit(audit, saved, bound, 'hypotheses');
  const priorMass = new Sum();
  for (const entry of hypotheses) {
    entries.recompute(entry);
    priorMass.add(Math.exp(-(entry.complexity ?? 0)));
  }
  if (priorMass.value > 1 + 1e-9) audit.fail(`the prior masses of its hypotheses add up to ${priorMass.value}`);
}

function auditSlices(audit: Audit, saved: SavedBound, bound: Bound, worst: number): Inputs[] {
  const { slices = [], inputs, macro } = saved;
  const { low } = rangeOf(inputs);
  const paidFor = inputs.slices ?? 1;
  if (slices.length > paidFor) audit.fail(`it lists ${slices.length} slices, and δ is divided by ${paidFor}`);
  const entries = new EntryAudit(audit, saved, bound, 'slices');
  const recomputed = slices.map((slice) => entries.recompute(slice));
  const values = slices.map((slice, s) => recomputed[s]?.value ?? slice.value ?? worst);
  const worse = values.findIndex((value) => isClearlyAbove(value, worst, low));
  if (worse >= 0) audit.fail(`the slice ${quote(slices[worse].name)} is worse, at ${values[worse]}`);
  // A slice that is not listed may be as bad as the worst.
  const listed = slices.length / paidFor;
  audit.atLeast('its macro average', macro, listed > 0 ? listed * mean(values) + (1 - listed) * worst : worst, low);
  if (macro !== undefined && audit.unchecked.has('slices.value')) audit.unchecked.add('macro');
  return recomputed.flatMap((slice) => slice?.inputs ?? []);
}

/** Under the bound on their mean, the slices repeat the inputs, and have no bounds of their own. */
function auditStrata(audit: Audit, { slices = [], inputs, macro }: SavedBound, value: number): void {
  const { low } = rangeOf(inputs);
  const strata = new Map(inputs.strata?.map((stratum) => [stratum.name, stratum]));
  for (const slice of slices) {
    const name = `the slice ${quote(slice.name)}`;
    const stratum = strata.get(slice.name);
    if (!stratum) audit.fail(`${name} is not among its inputs`);
    if ((slice.value ?? slice.lower) !== undefined) audit.fail(`${name} has a bound, and all of δ went to the mean`);
    audit.atLeast(`the risk of ${name}`, slice.risk, stratum?.risk ?? low, low);
    audit.equal(`the n of ${name}`, slice.n, stratum?.n ?? 0);
  }
  audit.atLeast('its macro average', macro, value, low);
}

/** Returns the inputs of the slices that have bounds of their own, and could be recomputed. */
export function auditEntries(audit: Audit, saved: SavedBound, bound: Bound, certificate: Row): Inputs[] {
  if (saved.inputs.strata) {
    auditStrata(audit, saved, certificate.value);
    return [];
  }
  if (saved.hypotheses) auditHypotheses(audit, saved, bound, saved.hypotheses);
  return auditSlices(audit, saved, bound, certificate.value);
}
