/** PAC-Bayes by betting, which gains from every loss that lies between 0 and 1. */
import { bettingLower, bettingUpper, meanLogGrowth } from '../numeric/stakes.js';
import { weightedSum } from '../numeric/sums.js';
import { lossShares } from '../statistics/loss-shares.js';
import { type Bound, type Evidence, statisticOf } from './bound.js';
import { budgetTerm, kl, klEnds, perExample } from './kl.js';

function meanLoss(evidence: Evidence): number {
  const { values, shares } = statisticOf(evidence, lossShares);
  return weightedSum(shares, values);
}

/** Only losses that were read back from a result or a claim can disagree with the other inputs. */
function disagreement(evidence: Evidence): string | undefined {
  if (evidence.inputs.mcSamples !== undefined) return 'needs the losses of listed hypotheses, and not those of draws';
  if (statisticOf(evidence, lossShares).values.some((value) => value > 1)) return 'has a loss above the largest loss';
  const agrees = Math.abs(evidence.risk - meanLoss(evidence)) <= 1e-9 * evidence.risk + 1e-15;
  return agrees ? undefined : 'has losses whose mean is not the risk';
}

export const betting: Bound = {
  id: 'betting',
  family: kl.family,
  subject: 'randomized',
  command: 'pac-bayes',
  summary: 'PAC-Bayes for graded losses: never above kl, at no cost in δ',
  formula: 'the least over λ of (1 − exp(−R − b))/λ, with b = (K + ln(ξ(n)/δ))/n',
  conditions:
    'Per-example losses of listed hypotheses: ℓ is a loss, R is the mean of −ln(1 − λℓ) over the examples and the posterior, and 0 < λ ≤ 1. It equals kl on zeros and ones.',
  source: 'Jang et al. 2023, with one stake',
  onRequest: true,
  overhead: kl.overhead,
  needs: [lossShares],
  refuses: disagreement,
  // The exact value is never above kl, so kl makes up for whatever the search misses.
  upper(evidence, nats) {
    const { value } = bettingUpper(statisticOf(evidence, lossShares), perExample(evidence, nats));
    // A risk is padded where the losses are 1 − score. Shifting every loss moves the bound by no more than the shift.
    const padding = Math.max(0, evidence.risk - meanLoss(evidence));
    return Math.min(value + padding, klEnds.upper(evidence, nats));
  },
  lower(evidence, nats) {
    const value = bettingLower(statisticOf(evidence, lossShares), perExample(evidence, nats));
    return Math.max(value, klEnds.lower(evidence, nats));
  },
  terms(evidence, nats) {
    const losses = statisticOf(evidence, lossShares);
    const { stake } = bettingUpper(losses, perExample(evidence, nats));
    return [
      { symbol: 'λ', meaning: 'the best stake', value: stake },
      { symbol: 'R', meaning: 'the mean of −ln(1 − λℓ)', value: -meanLogGrowth(losses, -stake) },
      ...budgetTerm('b')(evidence, nats),
    ];
  },
  posterior: 'stakes',
};
