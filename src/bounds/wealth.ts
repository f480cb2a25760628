/** Bounds on one hypothesis from a gambler's wealth: for all n at once, and for the mean over slices. */
import { mean, total } from '../numeric/sums.js';
import { type Bets, wealthLower, wealthUpper } from '../numeric/wealth.js';
import { independentSlices, randomOrder } from '../problem/remarks/certificates.js';
import { grouped, quote } from '../problem/words.js';
import { histogram } from '../statistics/histogram.js';
import { inUnits, rangeOf, savedIn } from '../statistics/statistic.js';
import { strata } from '../statistics/strata.js';
import { type Bound, type Evidence, statisticOf } from './bound.js';
import { disagreement, paddedLikeRisk, type Sample, sampleOf } from './samples.js';

/** The examples of a larger slice get smaller stakes, so that every slice weighs the same. */
function betsOn(samples: Sample[], sizes: number[]): Bets {
  const smallest = sizes.reduce((one, other) => Math.min(one, other));
  return {
    losses: samples.flatMap(({ values }) => values),
    counts: samples.flatMap(({ counts }) => counts),
    scales: samples.flatMap(({ values }, slice) => values.map(() => smallest / sizes[slice])),
  };
}

/** The entries that both bounds share, given the sample and the size of each slice. */
function fromWealth(slicesOf: (evidence: Evidence, side: 1 | -1) => [Sample[], number[]]) {
  return {
    subject: 'hypothesis',
    command: 'occam',
    onRequest: true,
    alone: true,
    paysPerSide: true,
    noLogTerm: true,
    upper(evidence, nats) {
      const [samples, sizes] = slicesOf(evidence, 1);
      const bound = wealthUpper(betsOn(samples, sizes), evidence.cost + nats);
      return paddedLikeRisk(bound, evidence.risk, mean(samples.map((sample) => sample.mean)));
    },
    lower: (evidence, nats) => wealthLower(betsOn(...slicesOf(evidence, -1)), evidence.cost + nats),
  } satisfies Partial<Bound>;
}

/** Where only the mean is known, zeros and ones are the worst case: the log of a bet's return is concave in the loss. */
function sampleOrWorstCase({ n, risk, inputs }: Evidence, side: 1 | -1): Sample {
  const kept = savedIn(inputs, histogram);
  if (kept) return sampleOf(kept, n, rangeOf(inputs), side);
  return { values: [0, 1], counts: [n * (1 - risk), n * risk], mean: risk };
}

export const occamAnytime: Bound = {
  ...fromWealth((evidence, side) => [[sampleOrWorstCase(evidence, side)], [evidence.n]]),
  id: 'occam-anytime',
  family: 'occam-anytime',
  summary: 'A test-set bound for all n at once: look after every example, and stop when you like',
  formula: 'the least m with ln(mean over j of Π (1 + bⱼ·(m − ℓᵢ)/(1 − m))) ≥ c + ln(1/δ)',
  conditions:
    'The 64 stakes are bⱼ = sin²((j − ½)·π/128). A later look only adds examples, in an order that has nothing to do with their losses. Its gap is about twice that of occam-gaffke.',
  source: "Ville's inequality, with a discrete form of the universal portfolio (Orabona & Jun)",
  assumption: randomOrder(),
  anytime: true,
  prefers: [histogram],
  refuses({ n, risk, inputs }) {
    const kept = savedIn(inputs, histogram);
    return kept && disagreement(kept, n, risk, rangeOf(inputs));
  },
};

/** Only slices that were read back can disagree with the other inputs. */
function strataDisagreement(evidence: Evidence): string | undefined {
  const slices = statisticOf(evidence, strata);
  const range = rangeOf(evidence.inputs);
  for (const { name, n, risk, histogram: kept } of slices) {
    const fault = disagreement(kept, n, inUnits(risk, range), range);
    if (fault) return `${fault}, in the slice ${quote(name)}`;
  }
  const size = total(slices.map(({ n }) => n));
  if (Math.abs(size - evidence.n) > 1e-11 * size)
    return `has slices of ${grouped(size)} examples, and n is ${grouped(evidence.n)}`;
  const macroRisk = inUnits(mean(slices.map(({ risk }) => risk)), range);
  return Math.abs(macroRisk - evidence.risk) > 1e-9 * macroRisk + 1e-15
    ? 'has slices whose mean is not the risk'
    : undefined;
}

export const macro: Bound = {
  ...fromWealth((evidence, side) => {
    const slices = statisticOf(evidence, strata);
    const samples = slices.map(({ n, histogram: kept }) => sampleOf(kept, n, rangeOf(evidence.inputs), side));
    return [samples, slices.map(({ n }) => n)];
  }),
  id: 'macro',
  family: 'macro',
  summary: "The plain mean of the slices' risks, at the full δ",
  formula: 'the least m with ln(mean over j of Π (1 + bⱼ·sᵢ·(m − ℓᵢ)/(1 − m))) ≥ c + ln(1/δ)',
  conditions:
    "The stakes bⱼ are those of occam-anytime, and sᵢ is the size of the smallest slice over that of the example's own. The sizes are fixed, and the examples are independent across slices too.",
  source: "Markov's inequality and 1 + x ≤ exp(x), on the wealth of occam-anytime",
  assumption: independentSlices(),
  needs: [strata],
  refuses: strataDisagreement,
};
