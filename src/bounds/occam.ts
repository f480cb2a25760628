/** One hypothesis from a countable class. */
import { binomialLower, binomialUpper } from '../numeric/binomial.js';
import { flag, words } from '../problem/errors.js';
import { variance } from '../statistics/variance.js';
import { type Bound, needsTwoExamples, statisticOf, symmetric } from './bound.js';
import { hoeffdingGap, klEnds } from './kl.js';

const shared = { family: 'occam', subject: 'hypothesis', command: 'occam' } as const;

export const occam: Bound = {
  ...shared,
  id: 'occam',
  summary: "The textbook Occam bound, from Hoeffding's inequality",
  formula: 'q + √((c + ln(2/δ))/(2n))',
  conditions: 'It bounds the gap on both sides at once.',
  source: "Hoeffding's inequality and a union bound",
  overhead: () => Math.LN2,
  ...symmetric(hoeffdingGap),
};

export const occamKl: Bound = {
  ...shared,
  id: 'occam-kl',
  summary: "The Occam bound from Chernoff's inequality: tighter at low risk",
  formula: 'kl⁺(q, (c + ln(1/δ))/n)',
  source: "Chernoff's inequality and a union bound",
  ...klEnds,
  paysPerSide: true,
};

export const occamBinomial: Bound = {
  ...shared,
  id: 'occam-binomial',
  summary: 'The exact binomial tail: the tightest for 0-1 loss',
  formula: 'the largest p with Pr[Bin(n, p) ≤ k] ≥ δ·exp(−c)',
  conditions: '0-1 loss, with k errors. At c = 0 it is the Clopper-Pearson limit.',
  source: 'Langford 2005',
  noLogTerm: true,
  refuses({ errors, inputs }) {
    if (inputs.subsample !== undefined)
      return 'needs the errors on all n examples, and a subsample only estimates them';
    return errors === undefined ? words`needs 0-1 loss: give ${flag('errors')}` : undefined;
  },
  upper: ({ errors = 0, n, cost }, nats) => binomialUpper(errors, n, cost + nats),
  lower: ({ errors = 0, n, cost }, nats) => binomialLower(errors, n, cost + nats),
  paysPerSide: true,
};

export const occamBernstein: Bound = {
  ...shared,
  id: 'occam-bernstein',
  family: 'occam-bernstein',
  summary: 'The empirical Bernstein bound: tighter when losses vary little',
  formula: 'q + √(2Vt/n) + 7t/(3(n − 1)), with t = c + ln(2/δ)',
  conditions: 'n ≥ 2, and per-example losses: V is their unbiased sample variance.',
  source: 'Maurer & Pontil 2009',
  overhead: () => Math.LN2,
  needs: [variance],
  refuses: needsTwoExamples,
  terms: (evidence, nats) => [
    { symbol: 'V', meaning: 'the sample variance of the losses', value: statisticOf(evidence, variance) },
    { symbol: 't', meaning: 'the complexity and the price of δ', value: evidence.cost + nats },
  ],
  upper(evidence, nats) {
    const { risk, n, cost } = evidence;
    return (
      risk + Math.sqrt((2 * statisticOf(evidence, variance) * (cost + nats)) / n) + (7 * (cost + nats)) / (3 * (n - 1))
    );
  },
};
