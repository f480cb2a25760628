/** Gaffke's bound on one hypothesis, from the histogram of its losses. */
import { gaffkeLower, gaffkeUpper } from '../numeric/gaffke.js';
import { gaffkeIsPreprint } from '../problem/remarks/certificates.js';
import { histogram } from '../statistics/histogram.js';
import { rangeOf } from '../statistics/statistic.js';
import { type Bound, type Evidence, statisticOf } from './bound.js';
import { occamKl } from './occam.js';
import { disagreement, paddedLikeRisk, sampleOf } from './samples.js';

function sampleFor(evidence: Evidence, side: 1 | -1) {
  return sampleOf(statisticOf(evidence, histogram), evidence.n, rangeOf(evidence.inputs), side);
}

export const occamGaffke: Bound = {
  id: 'occam-gaffke',
  family: occamKl.family,
  subject: 'hypothesis',
  command: 'occam',
  summary: "Gaffke's bound: the binomial tail, extended to graded losses",
  formula: 'the 1 − δ·exp(−c) quantile of D₀ + Σ Dᵢℓᵢ, with D uniform on the simplex',
  conditions: 'Per-example losses. It equals occam-binomial on zeros and ones, and is never above occam-kl.',
  source: 'Gaffke 2005; Learned-Miller & Thomas 2019; proved in a preprint, Vlassis & Thomas 2026 (arXiv:2607.08415)',
  noLogTerm: true,
  caveat: gaffkeIsPreprint(),
  costly: true,
  needs: [histogram],
  refuses: (evidence) =>
    disagreement(statisticOf(evidence, histogram), evidence.n, evidence.risk, rangeOf(evidence.inputs)),
  // The grid and the margin could each lift it above Chernoff's bound, which its exact value never exceeds.
  upper(evidence, nats) {
    const { values, counts, mean } = sampleFor(evidence, 1);
    const bound = gaffkeUpper(values, counts, evidence.cost + nats);
    return Math.min(paddedLikeRisk(bound, evidence.risk, mean), occamKl.upper(evidence, nats));
  },
  lower(evidence, nats) {
    const { values, counts } = sampleFor(evidence, -1);
    return Math.max(gaffkeLower(values, counts, evidence.cost + nats), occamKl.lower?.(evidence, nats) ?? 0);
  },
  paysPerSide: true,
};
