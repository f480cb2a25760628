/** Recomputes a reported bound, and says why it falls short if it does. */
import type { Bound } from '../bounds/bound.js';
import { boundNamed, CATALOGUE } from '../bounds/catalogue.js';
import { exceeds } from '../numeric/outward.js';
import { leastWhole } from '../numeric/search.js';
import type { Finding, Verdict } from '../problem/check-result.js';
import type { Claim, SavedBound } from '../problem/claim.js';
import { halfUnit } from '../problem/quantity.js';
import { notAPercentage } from '../problem/remarks/claims.js';
import { checkCanFail } from '../problem/resolve.js';
import type { Guess, Inputs } from '../problem/result.js';
import { rangeOf } from '../statistics/statistic.js';
import type { Audit } from './audit.js';
import { bestContender, type Problem } from './certify.js';
import { asPercentage, checkClaimUnits, refusePercentage } from './claim-units.js';
import { checkSavedInputs, checkStatistics } from './consistent-inputs.js';
import { refusal, rowOf, upperValue } from './evaluate.js';
import { mistakesBehind } from './mistakes.js';
import { auditBound } from './overstated.js';
import { atSize } from './resize.js';

export interface Leniency {
  /** Relative. */
  tolerance: number;
  roundedInputs: boolean;
}

export function fails({ verdict }: Finding, strict: boolean): boolean {
  return verdict === 'rounded' ? strict : verdict !== 'holds';
}

/** Few digits buy no more slack than this. */
const MOST_SLACK = 0.0005;
const MOST_KL_SLACK = 0.5;

function slack(text: string | undefined, most = MOST_SLACK): number {
  return text === undefined ? 0 : Math.min(most, halfUnit(text));
}

/** The inputs at the favourable end of what their typed digits allow. */
function lowered(inputs: Inputs, { typed }: Claim): Inputs {
  const risk = Math.max(rangeOf(inputs).low, inputs.risk - slack(typed.risk ?? typed.accuracy));
  if (inputs.kl === undefined) return { ...inputs, risk };
  const less =
    slack(typed.kl, MOST_KL_SLACK) + slack(typed.klBits, MOST_KL_SLACK) * Math.LN2 + slack(typed.klPerN) * inputs.n;
  return { ...inputs, risk, kl: Math.max(0, inputs.kl - less) };
}

/** Whether a bound lies above another by more than the margins, which are relative to the bottom of the range. */
function isAbove(one: number, other: number, inputs: Inputs, summed = false): boolean {
  const { low } = rangeOf(inputs);
  return exceeds(one - low, other - low, summed);
}

/** What a claim's inputs give. */
interface Recomputed extends Pick<Problem, 'inputs' | 'summed'> {
  bound: Bound;
  value: number;
}

function explain(claim: Claim, { bound, inputs }: Recomputed): Pick<Finding, 'causes' | 'holdsAtN' | 'supportedBy'> {
  const { reported, fields } = claim;
  // The author may have rounded to nearest or up, and computed in float32.
  const half = Math.max(halfUnit(claim.typed.reported), 3e-7 * Math.abs(reported));
  const reproduces = (value: number) => reported - value >= -half && reported - value < 2 * half;
  const supports = (other: Bound, at: Inputs) =>
    !refusal(other, at) && !isAbove(upperValue(other, at), reported, inputs);
  const relatives = CATALOGUE.filter(({ family, subject }) => family === bound.family && subject === bound.subject);
  const explanation = {
    causes: mistakesBehind(bound, inputs, fields, reproduces),
    supportedBy: relatives
      .filter((other) => supports(other, inputs))
      .map((other) => ({ id: other.id, value: upperValue(other, inputs) })),
  };
  // The cost of a compression set grows with n, and the n of a metric counts only some of the examples.
  if ((inputs.compressionSet ?? inputs.metric) !== undefined || inputs.n === 0) return explanation;
  const size = leastWhole((n) => n > inputs.n && supports(bound, atSize(inputs, n)));
  return { ...explanation, holdsAtN: size === undefined ? null : size + (fields.priorExamples ?? 0) };
}

function verdictOn(claim: Claim, { bound, inputs, value, summed }: Recomputed, leniency: Leniency): Verdict {
  const { reported, max, typed } = claim;
  const above = (one: number, other: number) => isAbove(one, other, inputs, summed);
  const within = (recomputed: number, typedSlack: number) =>
    !above(recomputed, reported + Math.max(typedSlack, leniency.tolerance * Math.abs(value)));
  const ownSlack = reported === 0 ? 0 : slack(typed.reported);
  // A value as coarse as 0.15 may not add its slack to that of the inputs: together they would pass for 0.152.
  const addedSlack = halfUnit(typed.reported) > MOST_SLACK ? 0 : ownSlack;
  const holds = !above(value, reported);
  const passes =
    holds ||
    within(value, ownSlack) ||
    (leniency.roundedInputs && within(upperValue(bound, lowered(inputs, claim)), addedSlack));
  if (!passes) return 'understated';
  if (max !== undefined && above(value, max)) return 'over-limit';
  return holds ? 'holds' : 'rounded';
}

function findingOn(claim: Claim, recomputed: Recomputed, leniency: Leniency): Finding {
  const { name, reported, reportedAccuracy, reportedScore, max, source, note, file, line } = claim;
  if (max !== undefined) checkCanFail('max', max, recomputed.inputs.maxLoss);
  const verdict = verdictOn(claim, recomputed, leniency);
  return {
    name,
    bound: recomputed.bound.id,
    verdict,
    reported,
    recomputed: recomputed.value,
    reportedAccuracy,
    reportedScore,
    causes: [],
    ...{ max, source, note, file, line },
    ...(verdict === 'understated' && explain(claim, recomputed)),
  };
}

/** A value that may be a percentage is refused where that would change its verdict, and is otherwise a guess. */
function percentGuess(claim: Claim, recomputed: Recomputed, leniency: Leniency): Guess | undefined {
  const { bound, inputs, value } = recomputed;
  const percentage = asPercentage(claim, inputs, value);
  if (!percentage) return undefined;
  // No bound is below the observed risk, so a value that would fall below it as a percentage was not meant as one.
  const isPlausible = percentage.reported >= rowOf(bound, inputs).risk;
  if (isPlausible && verdictOn(percentage, recomputed, leniency) === 'understated') refusePercentage(claim, value);
  return notAPercentage(claim.name, claim.typed.reported, inputs.maxLoss ?? 1);
}

export function checkClaim(claim: Claim, problem: Problem, leniency: Leniency): { finding: Finding; guess?: Guess } {
  if (claim.statistics) {
    const inputs = Object.assign(problem.inputs, claim.statistics);
    inputs.risk = inputs.difference ?? inputs.risk;
    checkStatistics(problem.contenders[0], inputs);
  }
  const { bound, choice, value } = bestContender(problem);
  const recomputed = { bound, inputs: choice.inputs, value, summed: problem.summed };
  checkClaimUnits(claim, choice.inputs, value);
  return { guess: percentGuess(claim, recomputed, leniency), finding: findingOn(claim, recomputed, leniency) };
}

/** A fault in what else a saved result states overrules the verdict on its value. */
export function auditedFinding(finding: Finding, { fault, unchecked }: Audit): Finding {
  const isOverruled = fault !== undefined && finding.verdict !== 'understated';
  return { ...finding, ...(isOverruled && { verdict: 'understated', fault }), unchecked: [...unchecked] };
}

export function checkSavedBound(saved: SavedBound, max: number | undefined, leniency: Leniency): Finding {
  const { name, file, line, inputs, certificate } = saved;
  const bound = boundNamed(certificate.id);
  checkSavedInputs(bound, inputs);
  const reported = certificate.value;
  const claim = { name, file, line, max, reported, fields: {}, typed: { reported: String(reported) } };
  const recomputed = { bound, inputs, value: upperValue(bound, inputs), summed: false };
  return auditedFinding(findingOn(claim, recomputed, leniency), auditBound(saved, bound));
}
