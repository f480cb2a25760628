/** Audits what a saved result says of its posterior, its vote, its network or its two models against its inputs. */
import type { Bound } from '../bounds/bound.js';
import { total, weightedSum } from '../numeric/sums.js';
import type { SavedBound } from '../problem/claim.js';
import type { Inputs } from '../problem/result.js';
import { rangeOf } from '../statistics/statistic.js';
import type { Audit } from './audit.js';
import { refusal, upperValue } from './evaluate.js';
import { atSize } from './resize.js';

/** A prior mass below this lost its digits when it was saved as a double, and not as its logarithm. */
const LEAST_SAVED_MASS = 1e-300;

function auditPosterior(audit: Audit, { posterior, inputs }: SavedBound): void {
  if (!posterior) return;
  const held = posterior.filter(({ mass }) => mass > 0);
  audit.equal("the posterior's total mass", total(held.map(({ mass }) => mass)), 1);
  audit.atMost("the prior's total mass", total(posterior.map(({ prior }) => prior)), 1);
  audit.equal("the posterior's mean risk", total(held.map(({ mass, risk }) => mass * risk)), inputs.risk);
  const kl = inputs.kl ?? Number.POSITIVE_INFINITY;
  if (held.some(({ prior }) => prior < LEAST_SAVED_MASS)) {
    if (Number.isFinite(kl)) audit.unchecked.add('posterior.prior');
    return;
  }
  const terms = held.map(({ mass, prior }) => mass * (Math.log(mass) - Math.log(prior)));
  audit.equal("the posterior's KL", total(terms), kl, 1 + total(terms.map(Math.abs)));
}

function auditVoteRisks(audit: Audit, { voteRisks, inputs }: SavedBound): void {
  if (!voteRisks) return;
  const { maxLoss = 1, tandem, voteErrors, n } = inputs;
  audit.atLeast("the members' mean risk", voteRisks.members, inputs.risk);
  if (tandem !== undefined) audit.atLeast('the tandem loss', voteRisks.tandem, tandem * maxLoss);
  if (voteErrors !== undefined)
    audit.atLeast("the vote's risk", voteRisks.vote ?? voteRisks.voteAtMost, (voteErrors / n) * maxLoss);
}

function auditNetwork(audit: Audit, { tensors, objective, inputs }: SavedBound): void {
  const { kl, lambda, risk, n } = inputs;
  if (kl === undefined || !Number.isFinite(kl)) return;
  // The KL of the inputs was moved up by its margin, and the tensors' were not.
  if (tensors) audit.equal("the sum of its tensors' KL", total(tensors.map((tensor) => tensor.kl)), kl, 1 + 50 * kl);
  if (typeof lambda === 'number') audit.atLeast('its objective', objective, risk + (lambda * kl) / n, 50 * risk);
}

/** The parts into which a difference's examples fall: its slices, or else all of them as one. */
function partsOfSample({ inputs, slices }: SavedBound, ofSlices: Inputs[]): Pick<Inputs, 'n' | 'risk' | 'histogram'>[] {
  if (inputs.strata) return inputs.strata;
  if (inputs.slices === undefined) return [inputs];
  if (ofSlices.length === inputs.slices) return ofSlices;
  return slices?.length === inputs.slices ? slices.map(({ n = 0, risk }) => ({ n, risk })) : [];
}

/** On how many examples the difference is below 0 (`side` −1) or above it (`side` 1). */
function countOnSide(kept: NonNullable<Inputs['histogram']>, side: 1 | -1): number {
  const keys = 'values' in kept ? kept.values : kept.cells;
  return total(kept.counts.filter((_, i) => Math.sign(keys[i]) === side));
}

function auditModels(audit: Audit, saved: SavedBound, ofSlices: Inputs[]): void {
  const { models, toPlan, inputs, remarkIds } = saved;
  const parts = partsOfSample(saved, ofSlices);
  if (!models || parts.length === 0) return;
  const { baseline, candidate } = models;
  const { high } = rangeOf(inputs);
  const [baselineRisk = baseline.risk, candidateRisk = candidate.risk] = inputs.modelRisks ?? [];
  audit.equal("the baseline's risk", baseline.risk, baselineRisk, high);
  audit.equal("the candidate's risk", candidate.risk, candidateRisk, high);
  const sizes = parts.map(({ n }) => n);
  const n = total(sizes);
  const difference =
    weightedSum(
      sizes,
      parts.map(({ risk }) => risk),
    ) / n;
  // A missing loss counts as the largest in its model's risk, but as 0 for the baseline in the difference.
  if (!remarkIds.includes('missing-values'))
    audit.equal("the candidate's risk less the baseline's", candidate.risk - baseline.risk, difference, high);
  const histograms = parts.flatMap(({ histogram }) => histogram ?? []);
  if (histograms.length < parts.length) return;
  const [won, lost] = ([-1, 1] as const).map((side) => total(histograms.map((kept) => countOnSide(kept, side))));
  audit.atMost("the count of the candidate's wins", candidate.wins, won);
  audit.atLeast("the count of the baseline's wins", baseline.wins, lost);
  audit.atMost('the difference to plan for', toPlan?.difference, Math.abs(won - lost) / n);
  audit.atLeast('the disagreement to plan for', toPlan?.disagreement, (won + lost) / n);
}

function auditExamplesToTell(audit: Audit, { examplesToTell, inputs }: SavedBound, bound: Bound): void {
  if (examplesToTell === undefined) return;
  const larger = atSize(inputs, examplesToTell);
  if (refusal(bound, larger) || upperValue(bound, larger) >= 0)
    audit.fail(`${examplesToTell} examples like these would not tell the two models apart`);
}

/** `ofSlices` holds the inputs of the slices that could be recomputed. */
export function auditDetails(audit: Audit, saved: SavedBound, bound: Bound, ofSlices: Inputs[]): void {
  auditPosterior(audit, saved);
  auditVoteRisks(audit, saved);
  auditNetwork(audit, saved);
  auditModels(audit, saved, ofSlices);
  auditExamplesToTell(audit, saved, bound);
}
