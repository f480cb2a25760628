/** Catoni's bound and its relaxations. They are one family for each λ, and λ is fixed before the data. */
import { aboveHalf } from '../numeric/outward.js';
import { logSpaced } from '../numeric/search.js';
import type { Bound } from './bound.js';
import { budgetTerm, perExample } from './kl.js';

const shared = { family: 'catoni', subject: 'randomized', command: 'catoni', terms: budgetTerm('b') } as const;
const WHERE_B = 'with b = (K + ln(1/δ))/n';
export const LEAST_LAMBDA = 1 / 16;
export const GRID_SIZE = 32;

let lastGrid = { n: 0, values: [0] };

/** The values of λ that are tried, and paid for, when none is given. */
export function defaultLambdas(n: number): number[] {
  if (lastGrid.n !== n) lastGrid = { n, values: logSpaced(LEAST_LAMBDA, Math.sqrt(n), GRID_SIZE) };
  return lastGrid.values;
}

export const catoni: Bound = {
  ...shared,
  id: 'catoni',
  summary: "Catoni's bound: no ln √n term, for a λ fixed beforehand",
  formula: `(1 − exp(−q/λ − b))/(1 − exp(−1/λ)), ${WHERE_B}`,
  conditions: 'λ > 0. Other papers write C = 1/λ, or call n/λ λ.',
  source: 'Catoni 2007',
  upper: (evidence, nats) =>
    Math.expm1(-evidence.risk / evidence.lambda - perExample(evidence, nats)) / Math.expm1(-1 / evidence.lambda),
  plannedLambda: (risk, target) => Math.max(LEAST_LAMBDA, 1 / Math.log1p((target - risk) / (risk * (1 - target)))),
};

export const catoniLinear: Bound = {
  ...shared,
  id: 'catoni-linear',
  summary: "Catoni's bound as a regularized risk, linear in q and K",
  formula: `(q + λb)/(1 − 1/(2λ)), ${WHERE_B}`,
  conditions: 'λ > ½.',
  source: 'McAllester 2013',
  refuses: ({ lambda }) => (lambda > 0.5 ? undefined : 'needs λ > ½'),
  upper: (evidence, nats) =>
    ((evidence.risk + evidence.lambda * perExample(evidence, nats)) * evidence.lambda) / aboveHalf(evidence.lambda),
  plannedLambda: (risk, target) => target / (target - risk),
};

export const catoniHoeffding: Bound = {
  ...shared,
  id: 'catoni-hoeffding',
  summary: "The linear bound from Hoeffding's lemma",
  formula: `q + λb + 1/(8λ), ${WHERE_B}`,
  conditions: 'λ > 0.',
  source: "Catoni's bound and Hoeffding's lemma",
  upper: (evidence, nats) => evidence.risk + evidence.lambda * perExample(evidence, nats) + 1 / (8 * evidence.lambda),
  gapOnly: true,
  plannedLambda: (risk, target) => 1 / (4 * (target - risk)),
};
