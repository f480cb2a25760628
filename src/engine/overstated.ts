/** Audits all that a saved bound states beside its certificate's value. */

import type { Bound } from '../bounds/bound.js';
import { boundNamed } from '../bounds/catalogue.js';
import { exceeds, scoreOf } from '../numeric/outward.js';
import type { SavedBound, StatedRow } from '../problem/claim.js';
import { mismatch } from '../problem/errors.js';
import type { Inputs, Row } from '../problem/result.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { rangeOf } from '../statistics/statistic.js';
import { Audit, isClearlyAbove, requireSameBudget, requireSameSubject } from './audit.js';
import { checkSavedInputs } from './consistent-inputs.js';
import { correctedRisk } from './estimate.js';
import { lowerValue, refusal, rowOf, upperValue } from './evaluate.js';
import { makeCertificate } from './ledger.js';
import { auditDetails } from './overstated-details.js';
import { auditEntries, auditLowerEnd } from './overstated-entries.js';

/** `name` is how a fault speaks of the row. Its value is audited by the caller. */
function auditRow(audit: Audit, name: string, stated: StatedRow, row: Row, inputs: Inputs): void {
  requireSameSubject(stated, row);
  audit.atLeast(`the observed risk of ${name}`, stated.risk, row.risk, rangeOf(inputs).low);
  auditLowerEnd(audit, name, stated.lower, row.lower, inputs);
  if (row.vacuous && stated.vacuous === false) audit.fail(`${name} is vacuous, and is said not to be`);
  if (row.vacuous || row.lambda === undefined) return;
  audit.equal(`λ of ${name}`, stated.lambda, row.lambda);
  audit.equal(`n/λ of ${name}`, stated.inverseTemperature, inputs.n / row.lambda);
}

/** A row may rest on another choice among the hypotheses, but on the same level, range and estimate. */
const SHARED_WITH_ROWS = ['delta', 'union', 'slices', 'maxLoss', 'twoSided', 'mcDelta', 'metric'] as const;

/** The inputs of a row, at the full δ; undefined where an older file did not save those that were the row's own. */
function inputsOfRow(saved: SavedBound, bound: Bound, stated: StatedRow): Inputs | undefined {
  const { families: _, ...shared } = saved.inputs;
  const own = stated.inputs;
  if (own) {
    const differing = SHARED_WITH_ROWS.find((name) => own[name] !== shared[name]);
    if (differing) mismatch(`the row ${stated.id} has another ${differing} than the result.`, SAVE_AGAIN);
    return own;
  }
  // In `compare`, each row rests on the hypothesis or the posterior that is best for its own command.
  if (saved.command === 'compare' && (saved.hypotheses ?? saved.posterior)) {
    const isOtherKind = (bound.subject === 'hypothesis') !== (shared.complexity !== undefined);
    if (isOtherKind || stated.risk !== shared.risk || refusal(bound, shared)) return undefined;
  }
  // Out of bag, a row on single members has another n than a row on pairs.
  const isOutOfBag = saved.remarkIds.includes('random-bags');
  if (isOutOfBag && bound.posterior !== boundNamed(saved.certificate.id).posterior) {
    const value = upperValue(bound, shared);
    if (isClearlyAbove(value, stated.value) || isClearlyAbove(stated.value, value)) return undefined;
  }
  return shared;
}

function auditRows(audit: Audit, saved: SavedBound): void {
  for (const stated of saved.bounds ?? []) {
    const bound = boundNamed(stated.id);
    const name = `the row ${stated.id}`;
    const inputs = inputsOfRow(saved, bound, stated);
    if (inputs) {
      checkSavedInputs(bound, inputs);
      const row = rowOf(bound, inputs);
      audit.atLeast(name, stated.value, row.value, rangeOf(inputs).low);
      auditRow(audit, name, stated, row, inputs);
    } else {
      requireSameSubject(stated, bound);
      audit.unchecked.add(`bounds.${stated.id}`);
      audit.atLeast(name, stated.value, stated.risk ?? 0);
    }
  }
}

/** The certificate as an accuracy or as a score. */
function auditUsersUnits(audit: Audit, { certificate, inputs }: SavedBound, value: number): void {
  const { accuracy, score } = certificate;
  const { scoreRange, difference } = inputs;
  // Next to 1 an accuracy has fewer digits than its risk.
  if (accuracy !== undefined && accuracy > 0 && exceeds(value, 1 - accuracy + Number.EPSILON, true))
    audit.fail(`its accuracy is ${accuracy}, and the inputs support ${1 - value}`);
  if (score === undefined) return;
  if (!scoreRange) mismatch('it states a score, and its inputs have no scoreRange.', SAVE_AGAIN);
  const supported = difference === undefined ? scoreOf(value, scoreRange, 1) : -value;
  audit.atMost('its score', score, supported, rangeOf(inputs).high);
}

/** The parts add up to the certificate, so each sum on the way there must be reached. */
function auditParts(audit: Audit, { parts, inputs }: SavedBound, row: Row): void {
  if (!parts) return;
  const { low, high } = rangeOf(inputs);
  const corrected = parts.risk + parts.monteCarlo;
  audit.atLeast('the risk among its parts', parts.risk, row.risk, low);
  if (inputs.mcDelta !== undefined)
    audit.atLeast('the corrected risk among its parts', corrected, correctedRisk(inputs) * high);
  audit.atLeast('the sum of its parts', corrected + parts.complexity, row.value, low);
}

/** `judged` holds the inputs of the certificate and of each slice: a gate fails if any lower end is beyond it. */
function auditGates(audit: Audit, { gates, inputs }: SavedBound, bound: Bound, value: number, judged: Inputs[]): void {
  const { low } = rangeOf(inputs);
  for (const gate of gates) {
    audit.gatePassed(gate, (limit) => exceeds(value - low, limit - low));
    if (gate.verdict !== 'failed') continue;
    const highest = judged.reduce((most, own) => Math.max(most, lowerValue(bound, own) ?? low), low);
    if (highest <= gate.limit)
      audit.fail(`its gate is said to have failed, and the lower end, ${highest}, is not above ${gate.limit}`);
  }
}

export function auditBound(saved: SavedBound, bound: Bound): Audit {
  const { inputs, certificate: stated } = saved;
  const audit = new Audit();
  const { certificate, budget } = makeCertificate(bound, inputs, rowOf(bound, inputs));
  requireSameBudget(saved.budget, budget);
  audit.confidence(stated.confidence, certificate.confidence);
  auditRow(audit, 'the certificate', stated, certificate, inputs);
  auditUsersUnits(audit, saved, certificate.value);
  const ofSlices = auditEntries(audit, saved, bound, certificate);
  auditRows(audit, saved);
  auditParts(audit, saved, certificate);
  auditDetails(audit, saved, bound, ofSlices);
  auditGates(audit, saved, bound, certificate.value, [inputs, ...ofSlices]);
  return audit;
}
