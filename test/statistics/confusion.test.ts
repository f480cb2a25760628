import { describe, expect, test } from 'vitest';
import { check, holdout } from '../../src/index.ts';
import { TIME_LIMIT } from '../support/cases.ts';
import { divisions, multinomial, total } from '../support/chances.ts';
import { big, logBinomialTail } from '../support/exact.ts';
import { times } from '../support/sampling.ts';

/** The label and the prediction of a true positive, a false positive, a false negative and a true negative. */
const OUTCOMES = [
  [1, 1],
  [0, 1],
  [1, 0],
  [0, 0],
];

function sampleOf(counts, names = [0, 1]) {
  const rows = counts.flatMap((count, outcome) => times(count, () => OUTCOMES[outcome]));
  return { label: rows.map(([truth]) => names[truth]), losses: { model: rows.map(([, guess]) => names[guess]) } };
}

const METRICS = {
  precision: ([hits, falseAlarms]) => hits / (hits + falseAlarms),
  recall: ([hits, , misses]) => hits / (hits + misses),
  f1: ([hits, falseAlarms, misses]) => (2 * hits) / (2 * hits + falseAlarms + misses),
};

describe.each(Object.entries(METRICS))('%s', TIME_LIMIT, (metric, metricOf) => {
  test('is the binomial limit on its own examples', () => {
    const counts = [40, 7, 3, 150];
    const { certificate, inputs } = holdout({ ...sampleOf(counts), metric });
    const errors = { precision: 7, recall: 3, f1: 10 }[metric];
    expect(inputs).toMatchObject({ n: 40 + errors, errors, metric });
    expect(1 - certificate.risk).toBeCloseTo(metricOf(counts), 14);
    expect(certificate.accuracy).toBeCloseTo(1 - certificate.value, 14);
    const share = metric === 'f1' ? (2 * certificate.value) / (1 + certificate.value) : certificate.value;
    const tail = logBinomialTail(errors, inputs.n, big(share)).exp().toNumber();
    expect(tail).toBeLessThanOrEqual(0.05);
    expect(tail).toBeCloseTo(0.05, 10);
  });

  test('keeps its promise at both ends, summed over every sample of 18 examples', () => {
    const delta = 0.2;
    // A sample in which no label or prediction is positive is refused, and so certifies nothing.
    const samples = divisions(18, 4)
      .filter(([, , , negatives]) => negatives < 18)
      .map((counts) => ({ counts, ...holdout({ ...sampleOf(counts), metric, delta, twoSided: true }).certificate }));
    const worlds = divisions(6, 4).map((parts) => parts.map((part) => (part + 0.5) / 8));
    const failures = worlds.map((chances) => {
      const loss = 1 - metricOf(chances);
      const missed = samples.filter(({ value, lower }) => value < loss || lower > loss);
      return total(missed.map(({ counts }) => multinomial(counts, chances)));
    });
    expect(Math.max(...failures)).toBeLessThanOrEqual(delta);
    expect(Math.max(...failures)).toBeGreaterThan(delta / 4);
  });

  test('by slice, each slice has its own examples and its share of δ, and one with none is vacuous', () => {
    const parts = [sampleOf([20, 2, 5, 30]), sampleOf([9, 4, 1, 30]), sampleOf([0, 0, 0, 5])];
    const result = holdout({
      label: parts.flatMap(({ label }) => label),
      losses: { model: parts.flatMap(({ losses }) => losses.model) },
      by: parts.flatMap(({ label }, slice) => label.map(() => slice)),
      metric,
    });
    const alone = parts.slice(0, 2).map((part) => holdout({ ...part, metric, union: 3 }).certificate.value);
    expect(result.slices.map(({ value }) => value)).toEqual([...alone, 1]);
    expect(result.certificate).toMatchObject({ slice: '2', vacuous: true, risk: 1 });
    expect(check(result).claims).toMatchObject([{ verdict: 'holds' }]);
  });
});

test.each([
  [[false, true], undefined],
  [['0.0', '1.0'], undefined],
  [['ham', 'spam'], 'spam'],
  [[-1, 1], 1],
  [['A-', 'A+'], 'A+'],
  [[1, 0], 0],
  [[0, 1], '1.0'],
])('finds the positive class among %j, named as %j', (names, positive) => {
  const { inputs } = holdout({ ...sampleOf([4, 2, 1, 9], names), metric: 'precision', positive });
  expect(inputs).toMatchObject({ n: 6, errors: 2 });
});

test('among many classes, a mistake between two others does not count', () => {
  const options = { label: ['a', 'a', 'b', 'b', 'c'], losses: { model: ['a', 'b', 'a', 'c', 'b'] }, positive: 'a' };
  expect(holdout({ ...options, metric: 'f1' }).inputs).toMatchObject({ n: 3, errors: 2 });
});

test.each([
  [{ ...sampleOf([4, 2, 1, 9], [1, 2]), metric: 'f1' }, 'Name it with positive'],
  [{ ...sampleOf([4, 2, 1, 9], ['cat', 'dog']), metric: 'f1', positive: 'dgo' }, 'Did you mean "dog"?'],
  [{ ...sampleOf([0, 0, 0, 9]), metric: 'recall' }, 'no label or prediction is "1"'],
  [{ label: [1, 0, 1], losses: { model: [1, 0.9, 0.2] }, metric: 'precision', positive: 1 }, 'look like probabilities'],
  [
    { label: ['spam', 'ham'], losses: { model: ['spam', 'Spam'] }, metric: 'precision', positive: 'spam' },
    'another spelling',
  ],
  ...['AUC', 'roc_auc', 'corpus-bleu', 'WER', 'macro-f1'].map((metric) => [{ metric }, 'no mean over examples']),
])('refuses %#', (options, message) => {
  expect(() => holdout(options)).toThrow(message);
});
