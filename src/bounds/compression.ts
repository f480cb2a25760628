/** A predictor that is rebuilt from a few of the examples, by a rule that was fixed beforehand. */
import { logExcessRatio } from '../numeric/binomial.js';
import { exceeds, padQuantile } from '../numeric/outward.js';
import { risingRoot } from '../numeric/search.js';
import { flag, words } from '../problem/errors.js';
import { stableCompression } from '../problem/remarks/certificates.js';
import { compressionComplexity } from '../problem/resolve.js';
import type { Bound } from './bound.js';

/** The root ε above k/n, for k < n. It is sought as the odds t in ε = (k/n + t)/(1 + t). */
function stableRoot(k: number, n: number, nats: number): number {
  const share = k / n;
  const riskAt = (odds: number) => (share + odds) / (1 + odds);
  const logRatioOver = (odds: number) =>
    logExcessRatio(k, n, Math.log1p(odds) - Math.log1p(-share)) - Math.log(n * riskAt(odds)) - nats;
  const odds = risingRoot(logRatioOver, (1 + Math.sqrt(k)) / (n - k));
  return odds === Number.POSITIVE_INFINITY ? 1 : riskAt(odds);
}

export const pickToLearn: Bound = {
  id: 'pick-to-learn',
  family: 'pick-to-learn',
  subject: 'hypothesis',
  command: 'occam',
  summary: 'Sample compression by a stable rule, which does not pay for naming the set',
  formula: 'the ε above s/N with δ·Pr[Bin(N, ε) > s] = N·ε·Pr[Bin(N, ε) = s]',
  conditions:
    'The predictor is rebuilt from s of all N examples, with no message, and makes no error on the others. Dropping examples outside the set leaves the set unchanged.',
  source: 'Campi & Garatti 2023',
  noLogTerm: true,
  assumption: stableCompression(),
  onRequest: true,
  ignoresComplexity: true,
  refuses({ n, errors, cost, inputs: { compressionSet } }) {
    if (compressionSet === undefined) return words`needs ${flag('compressionSet')}`;
    if (errors !== 0) return words`needs ${flag('errors')} 0: no error outside the compression set`;
    const hasMessage = exceeds(cost, compressionComplexity(n + compressionSet, compressionSet));
    return hasMessage ? 'takes no message: the set alone must rebuild the predictor' : undefined;
  },
  terms: ({ n, inputs: { compressionSet = 0 } }) => [
    { symbol: 's', meaning: 'the size of the compression set', value: compressionSet },
    { symbol: 'N', meaning: 'all the examples, with that set', value: n + compressionSet },
  ],
  upper: ({ n, inputs: { compressionSet = 0 } }, nats) =>
    padQuantile(stableRoot(compressionSet, n + compressionSet, nats), 1),
};
