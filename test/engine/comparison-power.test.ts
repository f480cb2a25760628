import { describe, expect, test } from 'vitest';
import { check, diff, sampleSize } from '../../src/index.ts';
import { TIME_LIMIT } from '../support/cases.ts';
import { binomial, divisions, multinomial, total, upTo } from '../support/chances.ts';
import { times } from '../support/sampling.ts';

/** The power, term by term. */
function plainPower(n, { difference, disagreement, delta }) {
  const atMost = (k, count, p) => total(upTo(k).map((j) => binomial(j, count, p)));
  const terms = upTo(n).map((count) => {
    const tooMany = upTo(count).findIndex((k) => atMost(k, count, 0.5) >= delta);
    const convincing = tooMany > 0 ? atMost(tooMany - 1, count, (disagreement - difference) / (2 * disagreement)) : 0;
    return binomial(count, n, disagreement) * convincing;
  });
  return total(terms);
}

describe('a plan for a comparison', TIME_LIMIT, () => {
  test.each([
    { difference: 0.2, disagreement: 0.4, power: 0.8, delta: 0.05 },
    { difference: 0.1, disagreement: 0.1, power: 0.9, delta: 0.05 },
    { difference: 0.4, disagreement: 1, power: 0.7, delta: 0.01 },
    { difference: 1, disagreement: 1, power: 0.99, delta: 0.05 },
    { difference: 0.15, disagreement: 0.6, power: 0.1, delta: 0.3 },
  ])('reaches its power at n and not at n − 1: %j', (options) => {
    const { n, power } = sampleSize(options).certificate;
    expect(power).toBeCloseTo(plainPower(n, options), 10);
    expect([plainPower(n - 1, options) >= options.power, power >= options.power]).toEqual([false, true]);
  });

  test('has the chance that diff itself passes, over every possible test set', () => {
    const { n, power } = sampleSize({ difference: 0.4, disagreement: 0.5, power: 0.8, union: 2 }).certificate;
    const passing = [...divisions(n, 3)].filter(([wins, defeats]) => {
      const baseline = times(n, (i) => Number(i < wins));
      const candidate = times(n, (i) => Number(i >= wins && i < wins + defeats));
      return diff({ baseline, candidate, union: 2 }).certificate.value < 0;
    });
    expect(total(passing.map((counts) => multinomial(counts, [0.45, 0.05, 0.5])))).toBeCloseTo(power, 10);
  });

  test('for a small gain is near the normal approximation', () => {
    const { n } = sampleSize({ difference: 0.001, disagreement: 0.2, power: 0.8 }).certificate;
    expect(n / ((1.6448536 + 0.8416212) ** 2 * (0.2 / 0.001 ** 2))).toBeCloseTo(1, 2);
  });

  test('is held to its size and its power when it is checked', () => {
    const plan = sampleSize({ difference: 0.03, disagreement: 0.2, power: 0.8 });
    const verdict = (change) => check({ ...plan, certificate: { ...plan.certificate, ...change } }).claims[0].verdict;
    expect([{}, { n: 2000 }, { n: 1432 }, { power: 0.81 }].map(verdict)).toEqual([
      'holds',
      'holds',
      'understated',
      'understated',
    ]);
  });

  test.each([
    [{ difference: 0.2, disagreement: 0.1, power: 0.8 }, /above disagreement/],
    [{ difference: 0.1, power: 0.8 }, /needs disagreement/],
    [{ difference: 0.1, disagreement: 0.2 }, /needs power/],
    [{ difference: 3, disagreement: 0.2, power: 0.8 }, /3%/],
    [{ difference: 0.1, disagreement: 0.2, power: 0.8, hypotheses: 9 }, /cannot go with hypotheses/],
    [{ difference: 1e-6, disagreement: 0.2, power: 0.8 }, /more than 1,000,000,000/],
  ])('refuses %j', (options, message) => {
    expect(() => sampleSize(options)).toThrow(message);
  });
});
