/** Seeded problems for any bound of the catalogue, with every option that it takes. */
import fc from 'fast-check';
import {
  between,
  costs,
  deltas,
  powerOfTen,
  risks,
  sampleInputs,
  sampleSizes,
  smallSamples,
  sometimes,
  wholeUpTo,
} from './cases.ts';

const STATISTICS = {
  'occam-bernstein': (risk, share, maxLoss) => ({ variance: share * risk * (maxLoss - risk) }),
  'split-kl': (risk, share, maxLoss) => ({
    excess: Math.min(risk / 2, Math.max(risk - maxLoss / 2, (share * risk) / 2)),
  }),
  'unexpected-bernstein': (risk, share, maxLoss) => ({ meanSquare: risk * Math.max(risk, share * maxLoss) }),
  'vote-tandem': (risk, share) => ({ tandem: risk * Math.max(risk, share) }),
  'vote-brier': (risk, share) => ({ halfBrier: (risk * Math.max(risk, share)) / 2 }),
};

/** The reference sums about 15·√k terms of the tail, so counts far from both ends have a test of their own. */
function errorsNear(risk, n) {
  const fewer = Math.min(Math.round(Math.min(risk, 1 - risk) * n), 3e6);
  return risk < 0.5 ? fewer : n - fewer;
}

function optionsOf({ id, command, subject, lower, needs }) {
  const options = { union: sometimes(wholeUpTo(9)) };
  if (lower) options.twoSided = fc.boolean();
  if (subject === 'hypothesis' || subject === 'randomized')
    options.maxLoss = sometimes(fc.oneof(fc.constant(0.3), powerOfTen(-3, 6)));
  if (command === 'catoni')
    options.lambda = sometimes(
      fc
        .tuple(powerOfTen(-3, 7), fc.uniqueArray(powerOfTen(-4, 0), { maxLength: 3 }))
        .map(([last, rest]) => [0.5 + last, ...rest]),
    );
  if (id === 'one-draw') options.gridIndex = sometimes(wholeUpTo(6));
  if (subject === 'randomized' && !needs) {
    options.gridIndex = sometimes(wholeUpTo(6));
    options.draws = sometimes(fc.record({ mcSamples: wholeUpTo(9), mcDelta: powerOfTen(-50, -3.1) }));
  }
  return options;
}

export function problemsOf(bound) {
  if (bound.id === 'occam-gaffke')
    return fc
      .record({ losses: smallSamples, cost: costs(0.01), delta: deltas, ...optionsOf(bound) })
      .map(({ losses, ...inputs }) => ({
        ...inputs,
        ...sampleInputs(losses.map((loss) => loss * (inputs.maxLoss ?? 1))),
      }));
  if (bound.id === 'betting')
    return sampleSizes
      .chain((n) =>
        fc.record({ n: fc.constant(n), losses: smallSamples, cost: costs(n), delta: deltas, ...optionsOf(bound) }),
      )
      .map(({ losses, ...inputs }) => {
        const { n, risk, histogram } = sampleInputs(losses.map((loss) => loss * (inputs.maxLoss ?? 1)));
        const shares = histogram.counts.map((count) => count / n);
        return { ...inputs, risk, lossShares: { values: histogram.values, shares } };
      });
  const sizes = sampleSizes.filter((n) => n > 1 || !['mcallester', 'occam-bernstein'].includes(bound.id));
  return sizes
    .chain((n) =>
      fc.record({
        n: fc.constant(n),
        cost: costs(n),
        delta: deltas,
        level: risks,
        share: between(0, 1),
        ...optionsOf(bound),
      }),
    )
    .map(({ level, share, draws, ...inputs }) => {
      if (bound.id === 'occam-binomial') return { ...inputs, errors: errorsNear(level, inputs.n) };
      if (bound.id === 'vote-holdout') return { ...inputs, risk: share, voteErrors: errorsNear(level, inputs.n) };
      if (bound.id === 'one-draw' && share < 0.2) return { ...inputs, risk: level, cost: -inputs.cost };
      const { maxLoss = 1 } = inputs;
      const risk = level * maxLoss;
      return { ...inputs, ...draws, risk, ...STATISTICS[bound.id]?.(risk, share, maxLoss) };
    });
}
