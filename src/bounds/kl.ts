/** PAC-Bayes-kl and its relaxations. */
import { klLower, klUpper } from '../numeric/kl.js';
import { logAnytimeFactor, logXi } from '../numeric/moments.js';
import { type Bound, type Evidence, needsTwoExamples, symmetric } from './bound.js';

const shared = { family: 'kl', subject: 'randomized', command: 'pac-bayes' } as const;
const WHERE_B = 'with B = (K + ln(2√n/δ))/n';

function maurerOverhead(n: number): number {
  return Math.LN2 + 0.5 * Math.log(n);
}

export function perExample({ cost, n }: Evidence, nats: number): number {
  return (cost + nats) / n;
}

/** The `terms` of a formula that names its budget for each example. */
export function budgetTerm(symbol: string): NonNullable<Bound['terms']> {
  return (evidence, nats) => [{ symbol, meaning: 'the budget for each example', value: perExample(evidence, nats) }];
}

export function hoeffdingGap(evidence: Evidence, nats: number): number {
  return Math.sqrt(perExample(evidence, nats) / 2);
}

export const klEnds: Required<Pick<Bound, 'upper' | 'lower'>> = {
  upper: (evidence, nats) => klUpper(evidence.risk, perExample(evidence, nats)),
  lower: (evidence, nats) => klLower(evidence.risk, perExample(evidence, nats)),
};

export const kl: Bound = {
  ...shared,
  id: 'kl',
  summary: 'PAC-Bayes-kl with its exact constant: the tightest of its family',
  formula: 'kl⁺(q, (K + ln(ξ(n)/δ))/n)',
  source: 'Maurer 2004; Germain et al. 2015',
  overhead: logXi,
  atBestLambda: true,
  ...klEnds,
};

export const klMaurer: Bound = {
  ...shared,
  id: 'kl-maurer',
  summary: 'PAC-Bayes-kl in the form that papers report',
  formula: 'kl⁺(q, (K + ln(2√n/δ))/n)',
  source: 'Maurer 2004',
  overhead: maurerOverhead,
  atBestLambda: true,
  ...klEnds,
};

export const klAnytime: Bound = {
  ...shared,
  id: 'kl-anytime',
  summary: 'PAC-Bayes-kl for all n at once: look again as data arrives',
  formula: 'kl⁺(q, (K + ln(G/δ))/n), with G = √π·Γ(n + 1)/Γ(n + ½)',
  conditions: 'It lets n depend on the data, but not with an estimated risk, or a prior learnt on a share of the rows.',
  source: 'Jang et al. 2023',
  overhead: logAnytimeFactor,
  anytime: true,
  atBestLambda: true,
  ...klEnds,
};

export const quadratic: Bound = {
  ...shared,
  id: 'quadratic',
  summary: 'A closed form for training; the λ-bound at its best λ',
  formula: `(√(q + B/2) + √(B/2))², ${WHERE_B}`,
  source: 'Rivasplata et al. 2019',
  terms: budgetTerm('B'),
  overhead: maurerOverhead,
  upper(evidence, nats) {
    const half = perExample(evidence, nats) / 2;
    return (Math.sqrt(evidence.risk + half) + Math.sqrt(half)) ** 2;
  },
};

export const refinedPinsker: Bound = {
  ...shared,
  id: 'refined-pinsker',
  summary: 'A closed form that shows the fast rate at low risk',
  formula: `q + √(2qB) + 2B, ${WHERE_B}`,
  source: "kl-maurer and the refined form of Pinsker's inequality",
  terms: budgetTerm('B'),
  overhead: maurerOverhead,
  upper(evidence, nats) {
    const budget = perExample(evidence, nats);
    return evidence.risk + Math.sqrt(2 * evidence.risk * budget) + 2 * budget;
  },
};

export const pinsker: Bound = {
  ...shared,
  id: 'pinsker',
  summary: 'The square-root form, whose gap does not depend on the risk',
  formula: `q + √(B/2), ${WHERE_B}`,
  source: "kl-maurer and Pinsker's inequality",
  terms: budgetTerm('B'),
  overhead: maurerOverhead,
  ...symmetric(hoeffdingGap),
};

export const mcallester: Bound = {
  ...shared,
  id: 'mcallester',
  summary: 'The classic PAC-Bayes bound of the textbooks',
  formula: 'q + √((K + ln(n/δ))/(2(n − 1)))',
  conditions: 'n ≥ 2.',
  source: 'McAllester 1999, 2003',
  overhead: Math.log,
  refuses: needsTwoExamples,
  ...symmetric(({ cost, n }, nats) => Math.sqrt((cost + nats) / (2 * (n - 1)))),
};
