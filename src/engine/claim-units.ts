/** A number in other units than those of a bound on the risk would nearly always hold, so such claims are caught here. */
import { formatRounded } from '../numeric/decimal.js';
import type { Claim } from '../problem/claim.js';
import { flag, InputError, usage, words } from '../problem/errors.js';
import { passRuleOf } from '../problem/fields/reading.js';
import { plainDecimal } from '../problem/quantity.js';
import type { Inputs } from '../problem/result.js';

const ambiguous = (fault: string, remedy: string) => new InputError('ambiguous', fault, { remedy });

/** Whether it is well above the bound on the loss, and either nearer to the certified score or a score that overstates it. */
function looksLikeScore(reported: number, value: number, [low, high]: [number, number]): boolean {
  const excess = reported - value;
  const certifiedScore = high - value;
  const overstatesScore = reported > certifiedScore && reported <= high && excess > 0.01 * (high - low);
  return overstatesScore || Math.abs(certifiedScore - reported) < excess;
}

/** Refuses an accuracy or a score that was reported as a bound on the risk. */
export function checkClaimUnits(
  { fields, reported, reportedAccuracy, reportedScore }: Claim,
  inputs: Inputs,
  value: number,
): void {
  const { maxLoss = 1, scoreRange } = inputs;
  if (reportedAccuracy !== undefined && maxLoss !== 1)
    usage('reported-accuracy is for losses in [0, 1].', words`With ${flag('maxLoss')}, report a bound on the risk.`);
  if ((reportedAccuracy ?? reportedScore) !== undefined) return;
  if (scoreRange && looksLikeScore(reported, value, scoreRange))
    throw ambiguous(
      `${reported} looks like a score, and reported is a bound on how far the score is below ${scoreRange[1]}.`,
      'For a lower bound on the mean score, name the field reported-score.',
    );
  const speaksOfSuccess =
    fields.accuracy ?? fields.metric ?? fields.higherIsBetter ?? passRuleOf(fields.repeats) !== undefined;
  const likeAccuracy = reported >= 0.6 && (reported < 1 || (reported === 1 && inputs.risk === 0));
  if (speaksOfSuccess && likeAccuracy && value < 0.4)
    throw ambiguous(
      `${reported} looks like an accuracy, and reported is a bound on the risk.`,
      `For a lower bound on the ${fields.metric ?? 'accuracy'}, name the field reported-accuracy.`,
    );
}

/**
 * The claim with its value read as a percentage, if it may be one: it is above the largest loss, while the recomputed
 * `value` is below that.
 */
export function asPercentage(claim: Claim, { maxLoss = 1 }: Inputs, value: number): Claim | undefined {
  const typed = `${claim.typed.reported}%`;
  const digits = plainDecimal(typed);
  const isRisk = (claim.reportedAccuracy ?? claim.reportedScore) === undefined;
  if (!(isRisk && digits && claim.reported > maxLoss && value < maxLoss)) return undefined;
  return { ...claim, reported: Number(digits), typed: { ...claim.typed, reported: typed } };
}

export function refusePercentage({ typed }: Claim, value: number): never {
  throw ambiguous(
    `${typed.reported} is above the largest loss, and looks like a percentage. As one it is understated: the bound is ${formatRounded(value, 6, 'up')}.`,
    `If it is a percentage, write ${typed.reported}%. If it is a vacuous bound, report the largest loss.`,
  );
}
