/** PAC-Bayes bounds that gain from losses between 0 and 1. Each is a family of its own. */
import { klUpper } from '../numeric/kl.js';
import { logXi } from '../numeric/moments.js';
import { excess } from '../statistics/excess.js';
import { meanSquare } from '../statistics/mean-square.js';
import { type Bound, type Evidence, statisticOf } from './bound.js';
import { budgetTerm, perExample } from './kl.js';

const shared = { subject: 'randomized', command: 'pac-bayes', posterior: 'as-kl' } as const;

export const splitKl: Bound = {
  ...shared,
  id: 'split-kl',
  family: 'split-kl',
  summary: 'Bounds the loss above and below ½ apart',
  formula: '½ + ½·kl⁺(2q₊, b) − ½·kl⁻(2q₋, b), with b = (K + ln(2ξ(n)/δ))/n',
  conditions: 'Per-example losses: q₊ and q₋ are the means of max(0, ℓ − ½) and max(0, ½ − ℓ).',
  source: 'Wu & Seldin 2022',
  overhead: (n) => Math.LN2 + logXi(n),
  needs: [excess],
  upper(evidence, nats) {
    const above = statisticOf(evidence, excess);
    const budget = perExample(evidence, nats);
    // 1 − kl⁻(2q₋) is kl⁺(1 − 2q₋), and 1 − 2q₋ is 2(q − q₊): in this form nothing cancels.
    return (klUpper(2 * above, budget) + klUpper(Math.max(0, 2 * (evidence.risk - above)), budget)) / 2;
  },
  terms(evidence, nats) {
    const above = statisticOf(evidence, excess);
    return [
      { symbol: 'q₊', meaning: 'the mean part of the loss above ½', value: above },
      { symbol: 'q₋', meaning: 'the mean part of the loss below ½', value: above + 0.5 - evidence.risk },
      ...budgetTerm('b')(evidence, nats),
    ];
  },
};

/** (−ln(1 − γ) − γ)/γ by its series, for γ ≤ ½. The closed form cancels at small γ. */
function bernsteinSlope(gamma: number): number {
  let sum = 0;
  for (let k = 2, power = gamma; power > 1e-18 * gamma; k++, power *= gamma) sum += power / k;
  return sum;
}

/** The γ of the grid that gives the least gap. `gridNats` is ln(g/δ), which pays for the g points of the grid. */
function bestGamma(evidence: Evidence, nats: number): { gamma: number; gap: number; gridNats: number } {
  const squares = statisticOf(evidence, meanSquare);
  const gridSize = Math.min(64, Math.max(1, Math.ceil(Math.log2(Math.sqrt(evidence.n / nats) / 2))));
  const gridNats = nats + Math.log(gridSize);
  const budget = perExample(evidence, gridNats);
  const best = { gamma: 0.5, gap: Number.POSITIVE_INFINITY, gridNats };
  for (let i = 1, gamma = 0.5; i <= gridSize; i++, gamma /= 2) {
    const gap = squares * bernsteinSlope(gamma) + budget / gamma;
    if (gap >= best.gap) continue;
    best.gamma = gamma;
    best.gap = gap;
  }
  return best;
}

export const unexpectedBernstein: Bound = {
  ...shared,
  id: 'unexpected-bernstein',
  family: 'unexpected-bernstein',
  summary: 'A Bernstein bound from the mean squared loss',
  formula: 'q + the least over γ of S·(−ln(1 − γ) − γ)/γ + (K + ln(g/δ))/(γn)',
  conditions: 'Per-example losses: S is the mean of ℓ². γ is 2⁻¹, …, 2⁻ᵍ, with g = max(1, ⌈log₂(√(n/ln(1/δ))/2)⌉).',
  source: 'Mhammedi et al. 2019',
  needs: [meanSquare],
  upper: (evidence, nats) => evidence.risk + bestGamma(evidence, nats).gap,
  terms(evidence, nats) {
    const { gamma, gridNats } = bestGamma(evidence, nats);
    return [
      { symbol: 'S', meaning: 'the mean squared loss', value: statisticOf(evidence, meanSquare) },
      { symbol: 'γ', meaning: 'the best point of the grid', value: gamma },
      { symbol: 'ln(g/δ)', meaning: 'the price of δ and of the grid', value: gridNats },
    ];
  },
};
