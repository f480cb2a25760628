/** Bounds on predictors that use no noise: a weighted majority vote, the mean of a posterior, or one draw from it. */
import { binomialUpper } from '../numeric/binomial.js';
import { klUpper } from '../numeric/kl.js';
import { logXi } from '../numeric/moments.js';
import { flag, words } from '../problem/errors.js';
import { drawnOnce, weightsBeforeData } from '../problem/remarks/pac-bayes.js';
import { halfBrier } from '../statistics/half-brier.js';
import type { Statistic } from '../statistics/statistic.js';
import { tandem } from '../statistics/tandem.js';
import { voteErrors } from '../statistics/vote-errors.js';
import { type Bound, statisticOf } from './bound.js';
import { kl, klEnds } from './kl.js';
import { occamBinomial } from './occam.js';

/** Where such a predictor errs, the randomized one errs at least half of the time. */
const twiceKl: Pick<Bound, 'family' | 'formula' | 'overhead' | 'upper'> = {
  family: kl.family,
  formula: `2·${kl.formula}`,
  overhead: kl.overhead,
  upper: (evidence, nats) => 2 * kl.upper(evidence, nats),
};

export const voteFirstOrder: Bound = {
  ...twiceKl,
  id: 'vote-first-order',
  subject: 'vote',
  command: 'pac-bayes',
  summary: 'The majority vote: twice the bound on a random voter',
  conditions: '0-1 loss.',
  source: 'Germain et al. 2015',
};

/** A bound on a loss of two members that is at least ¼ wherever the vote errs. A pair pays the KL twice. */
function fromPairs(statistic: Statistic<number>, symbol: string, meaning: string) {
  return {
    subject: 'vote',
    command: 'pac-bayes',
    formula: `4·kl⁺(${symbol}, (2K + ln(ξ(n)/δ))/n)`,
    overhead: logXi,
    needs: [statistic],
    upper: (evidence, nats) => 4 * klUpper(statisticOf(evidence, statistic), (2 * evidence.cost + nats) / evidence.n),
    terms: (evidence) => [{ symbol, meaning, value: statisticOf(evidence, statistic) }],
    posterior: 'joint-errors',
  } satisfies Partial<Bound>;
}

export const voteTandem: Bound = {
  ...fromPairs(tandem, 't', 'how often two members err together'),
  id: 'vote-tandem',
  family: 'vote-tandem',
  summary: 'The majority vote, from how often two voters err together',
  conditions: "0-1 loss, and per-example losses: t is the mean square of the erring voters' weight.",
  source: 'Masegosa et al. 2020',
};

export const voteBrier: Bound = {
  ...fromPairs(halfBrier, '(t + s)/2', "half of the Brier score of the members' votes"),
  id: 'vote-brier',
  family: 'vote-brier',
  summary: 'The majority vote among many classes, whose wrong votes may scatter',
  conditions:
    "0-1 loss, and predicted labels (--label). t is the mean square of the erring voters' weight, and s is the mean sum of the squared weights of the wrong classes. It equals vote-tandem for two classes, and is never above it.",
  source: 'none that we know of; the proof is in docs/ensembles.md',
  onRequest: true,
};

export const voteHoldout: Bound = {
  id: 'vote-holdout',
  family: 'vote-holdout',
  subject: 'vote',
  command: 'pac-bayes',
  summary: 'The majority vote on a test set, for weights that were fixed beforehand',
  formula: 'the largest p with Pr[Bin(n, p) ≤ k] ≥ δ',
  conditions:
    '0-1 loss, and weights that were fixed before these examples were seen. k counts the errors of the vote, and a tie is one. Without --label, so is every example on which half of the weight errs. Never out of bag.',
  source: occamBinomial.source,
  noLogTerm: true,
  onRequest: true,
  fixedWeights: true,
  assumption: weightsBeforeData(),
  needs: [voteErrors],
  refuses: (evidence) =>
    statisticOf(evidence, voteErrors) > evidence.n ? 'has more errors of the vote than examples' : undefined,
  upper: (evidence, nats) => binomialUpper(statisticOf(evidence, voteErrors), evidence.n, nats),
  observed: (evidence) => statisticOf(evidence, voteErrors) / evidence.n,
  terms: (evidence) => [{ symbol: 'k', meaning: 'the errors of the vote', value: statisticOf(evidence, voteErrors) }],
};

export const deterministic: Bound = {
  ...twiceKl,
  id: 'deterministic',
  subject: 'deterministic',
  command: 'probit',
  summary: 'The 0-1 risk of the weights themselves, with no noise',
  conditions: 'A binary or multiclass linear predictor; q is its probit risk.',
  source: 'kl and the symmetry of the Gaussian noise',
  refuses: ({ inputs }) => (inputs.mcSamples === undefined ? undefined : 'needs 0-1 loss: not for chains'),
};

export const oneDraw: Bound = {
  id: 'one-draw',
  family: 'one-draw',
  subject: 'deterministic',
  command: 'pac-bayes',
  summary: 'The one network that was drawn from the posterior',
  formula: 'kl⁺(q, (max(0, ρ) + ln(ξ(n)/δ))/n)',
  conditions:
    'The weights w are drawn once from Q, after Q is final. q is the plain empirical risk of w, and ρ = ln(Q(w)/P(w)). The probability is over the examples and the draw. The mean of Q is no draw.',
  source: 'Rivasplata et al. 2020',
  onRequest: true,
  alone: true,
  assumption: drawnOnce(),
  overhead: logXi,
  refuses: ({ inputs }) =>
    inputs.logRatio === undefined ? words`needs ${flag('drawnWeights')} or ${flag('logRatio')}` : undefined,
  ...klEnds,
  terms: ({ inputs }) => [{ symbol: 'ρ', meaning: 'the log-ratio at the drawn weights', value: inputs.logRatio ?? 0 }],
};
