/** Recomputes a reported bound, and says why it falls short if it does. */
import type { Bound } from '../bounds/bound.js';
import { CATALOGUE } from '../bounds/catalogue.js';
import { leastWhole } from '../numeric/search.js';
import type { Finding, Verdict } from '../problem/check-result.js';
import type { Claim } from '../problem/claim.js';
import { flag, InputError, usage, words } from '../problem/errors.js';
import type { Plan } from '../problem/plan-result.js';
import { halfUnit } from '../problem/quantity.js';
import { checkCanFail } from '../problem/resolve.js';
import type { Inputs } from '../problem/result.js';
import { rangeOf } from '../statistics/statistic.js';
import { bestContender, type Problem } from './certify.js';
import { estimateFault } from './estimate.js';
import { refusal, upperValue } from './evaluate.js';
import { atSize, MISTAKES } from './mistakes.js';
import { isAbove, overconfidence, overpowered, overstatedBound } from './overstated.js';

interface Leniency {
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

function explain(claim: Claim, bound: Bound, inputs: Inputs): Pick<Finding, 'causes' | 'holdsAtN' | 'supportedBy'> {
  const { reported, fields } = claim;
  // The author may have rounded to nearest or up, and computed in float32.
  const half = Math.max(halfUnit(claim.typed.reported), 3e-7 * Math.abs(reported));
  const reproduces = (value: number) => reported - value >= -half && reported - value < 2 * half;
  const supports = (other: Bound, at: Inputs) =>
    !refusal(other, at) && !isAbove(upperValue(other, at), reported, inputs);
  const size = leastWhole((n) => n > inputs.n && supports(bound, atSize(inputs, n)));
  const causes = MISTAKES.filter((mistake) => mistake.values(bound, inputs, fields).some(reproduces));
  return {
    causes: causes.map(({ id, text }) => ({ id, text })),
    holdsAtN: size === undefined ? null : size + (fields.priorExamples ?? 0),
    supportedBy: CATALOGUE.filter(
      (other) => other.family === bound.family && other.subject === bound.subject && supports(other, inputs),
    ).map((other) => ({ id: other.id, value: upperValue(other, inputs) })),
  };
}

/** A `fault` in what else the claim states overrules the verdict on its value. */
function findingOf(claim: Claim, bound: string, onValue: Verdict, recomputed: number, fault?: string): Finding {
  const { name, reported, reportedAccuracy, max, source, note, file, line } = claim;
  const verdict = fault ? 'understated' : onValue;
  const carried = { max, source, note, file, line };
  return { name, bound, verdict, reported, recomputed, reportedAccuracy, causes: [], fault, ...carried };
}

/** An accuracy that is taken for a bound on the risk would nearly always hold. */
function checkSense({ fields, reported, reportedAccuracy }: Claim, inputs: Inputs, recomputed: number): void {
  if (reportedAccuracy !== undefined && (inputs.maxLoss ?? 1) !== 1)
    usage('reported-accuracy is for losses in [0, 1].', words`With ${flag('maxLoss')}, report a bound on the risk.`);
  const likeAccuracy = reported >= 0.6 && (reported < 1 || (reported === 1 && inputs.risk === 0));
  if (reportedAccuracy === undefined && fields.accuracy && likeAccuracy && recomputed < 0.4)
    throw new InputError('ambiguous', `${reported} looks like an accuracy, and reported is a bound on the risk.`, {
      remedy: 'For a lower bound on the accuracy, name the field reported-accuracy.',
    });
}

/** Adds the inputs that have no flag. Unlike those that were measured in a file, they can disagree with the others. */
function addStatistics({ inputs, contenders: [bound] }: Problem, statistics: Partial<Inputs>): void {
  Object.assign(inputs, statistics);
  inputs.risk = inputs.difference ?? inputs.risk;
  if (inputs.difference !== undefined && bound.subject !== 'hypothesis')
    usage(`A difference has Occam bounds only, and ${bound.id} is none.`);
  const { low, high } = rangeOf(inputs);
  for (const end of [inputs, { ...inputs, ...inputs.lowerEnd }]) {
    const remedy = words`Check ${flag('maxLoss')}.`;
    if (end.risk < low || end.risk > high)
      throw new InputError('value', `${end.risk} is outside [${low}, ${high}].`, { remedy });
    const fault = estimateFault(end);
    if (fault) throw new InputError('mismatch', words`The estimate from draws ${fault}.`);
  }
  if (inputs.lowerEnd && inputs.lowerEnd.risk > inputs.risk)
    throw new InputError('mismatch', `The lower end starts from ${inputs.lowerEnd.risk}, which is above the risk.`);
}

export function checkBound(claim: Claim, problem: Problem, { tolerance, roundedInputs }: Leniency): Finding {
  const { reported, max, statistics } = claim;
  if (statistics) addStatistics(problem, statistics);
  const { bound, choice, value } = bestContender(problem);
  const { inputs } = choice;
  if (max !== undefined) checkCanFail('max', max, inputs.maxLoss);
  checkSense(claim, inputs, value);
  const above = (one: number, other: number) => isAbove(one, other, inputs, problem.summed);
  const within = (recomputed: number, typedSlack: number) =>
    !above(recomputed, reported + Math.max(typedSlack, tolerance * Math.abs(value)));
  const ownSlack = reported === 0 ? 0 : slack(claim.typed.reported);
  // A value as coarse as 0.15 may not add its slack to that of the inputs: together they would pass for 0.152.
  const addedSlack = halfUnit(claim.typed.reported) > MOST_SLACK ? 0 : ownSlack;
  const holds = !above(value, reported);
  const passes =
    holds ||
    within(value, ownSlack) ||
    (roundedInputs && within(upperValue(bound, lowered(inputs, claim)), addedSlack));
  if (!passes) return { ...findingOf(claim, bound.id, 'understated', value), ...explain(claim, bound, inputs) };
  const verdict = max !== undefined && above(value, max) ? 'over-limit' : holds ? 'holds' : 'rounded';
  const fault = claim.stated && overstatedBound(claim.stated, value, bound, inputs);
  return findingOf(claim, bound.id, verdict, value, fault);
}

/** A saved sample size claims that so many examples are enough. */
export function checkPlan(claim: Claim, { certificate, inputs }: Plan): Finding {
  const verdict = claim.reported >= certificate.n ? 'holds' : 'understated';
  const { stated = {}, reported } = claim;
  const fault =
    overconfidence(stated, inputs) ?? (verdict === 'holds' ? overpowered(stated, reported, inputs) : undefined);
  return findingOf(claim, certificate.id, verdict, certificate.n, fault);
}
