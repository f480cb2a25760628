/** Notes that offer a bound which is computed only on request, where it applies and would be tighter. */
import { betting } from '../bounds/betting.js';
import type { Bound } from '../bounds/bound.js';
import { boundNamed } from '../bounds/catalogue.js';
import { voteBrier, voteHoldout } from '../bounds/derandomized.js';
import { areSameLosses, fingerprintOf } from '../distributions/fingerprint.js';
import {
  tighterOnGradedLosses,
  tighterWithFixedWeights,
  tighterWithManyClasses,
} from '../problem/remarks/pac-bayes.js';
import type { Remark, Result } from '../problem/result.js';
import type { Setup } from './certifying.js';
import { unionForSwitch } from './notes.js';
import { choosesWeights, hasPredictedLabels } from './votes.js';

interface Offer {
  bound: Bound;
  applies(result: Result, setup: Setup): boolean;
  note(id: string, union: number | undefined): Remark;
}

function mayHaveFixedWeights({ fields, data: { hypotheses, posterior } }: Setup): boolean {
  if (!hypotheses?.perExample || choosesWeights(fields)) return false;
  const chosenOn = Array.isArray(posterior?.chosenOn) ? posterior.chosenOn : [];
  return !chosenOn.some((earlier) => areSameLosses(earlier, fingerprintOf(hypotheses, fields)));
}

const OFFERS: Offer[] = [
  {
    bound: betting,
    // The mean square falls short of the risk times the largest loss only where some loss lies between the ends.
    applies: ({ inputs: { meanSquare, risk, maxLoss = 1 } }) =>
      meanSquare !== undefined && meanSquare < risk * maxLoss * (1 - 1e-6),
    note: tighterOnGradedLosses,
  },
  {
    bound: voteBrier,
    applies: ({ inputs, certificate }, { fields }) =>
      inputs.tandem !== undefined && hasPredictedLabels(fields) && certificate.id !== voteHoldout.id,
    note: tighterWithManyClasses,
  },
  {
    bound: voteHoldout,
    applies: (_, setup) => !setup.fields.outOfBag && mayHaveFixedWeights(setup),
    note: tighterWithFixedWeights,
  },
];

export function offersFor(result: Result, setup: Setup): Remark[] {
  const { id, subject } = result.certificate;
  // None of the offered bounds survives looking again as data arrives.
  if (boundNamed(id).anytime) return [];
  const others = OFFERS.filter(({ bound }) => bound.subject === subject && bound.id !== id);
  return others
    .filter(({ applies }) => applies(result, setup))
    .map(({ bound, note }) => note(bound.id, unionForSwitch(bound.family, result)));
}
