import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { occam } from '../../src/index.ts';
import { between, deltas, forAll, TIME_LIMIT, wholeUpTo } from '../support/cases.ts';
import { big, logBinomialTail, logFactorial, ONE, relativeError } from '../support/exact.ts';
import { allowedFailures, seeded, times } from '../support/sampling.ts';

const logChoose = (n, k) =>
  logFactorial(n)
    .minus(logFactorial(k))
    .minus(logFactorial(n - k));

/** Whether the root of Campi and Garatti's equation is at most ε. */
function rootAtMost(n, k, delta, epsilon) {
  if (epsilon.gte(1)) return true;
  const logMass = logChoose(n, k)
    .plus(epsilon.ln().times(k))
    .plus(
      ONE.minus(epsilon)
        .ln()
        .times(n - k),
    );
  const above = ONE.minus(logBinomialTail(k, n, epsilon).exp());
  return above.times(big(delta)).ln().gte(epsilon.times(n).ln().plus(logMass));
}

const sets = fc.tuple(wholeUpTo(12), between(0, 1)).map(([n, power]) => [n, Math.floor(Math.min(n, 1e5) ** power) - 1]);

describe('against 50 digits', TIME_LIMIT, () => {
  test('the complexity of a set', () => {
    forAll(100, sets, ([n, k]) => {
      const { inputs } = occam({ n, errors: 0, compressionSet: k });
      expect(inputs.n).toBe(n - k);
      const exact = logChoose(n, k).plus(big((k + 1) * (k + 2)).ln());
      expect(Math.abs(relativeError(inputs.complexity, exact))).toBeLessThan(1e-14);
    });
  });

  test('pick-to-learn is never too small, and hardly larger', () => {
    forAll(60, fc.tuple(sets, deltas), ([[n, k], delta]) => {
      const { value } = occam({ n, errors: 0, compressionSet: k, delta, bound: 'pick-to-learn' }).certificate;
      expect(rootAtMost(n, k, delta, big(value)), `${value} is too small`).toBe(true);
      expect(rootAtMost(n, k, delta, big(value).div(1 + 1e-9)), `${value} is too large`).toBe(false);
    });
  });
});

test('the smallest interval around the examples keeps both promises, and is caught without its set', () => {
  // The interval is rebuilt from its two ends. A new uniform point is an error where it falls outside.
  const [random, trials, n, delta] = [seeded(7), 4000, 50, 0.1];
  const trueRisks = times(trials, () => {
    const points = times(n, random);
    return 1 - (Math.max(...points) - Math.min(...points));
  });
  const failures = (options) => {
    const { value } = occam({ n, errors: 0, delta, ...options }).certificate;
    return trueRisks.filter((risk) => risk > value).length;
  };
  const stable = failures({ compressionSet: 2, bound: 'pick-to-learn' });
  expect(stable).toBeLessThanOrEqual(allowedFailures(trials, delta));
  expect(stable).toBeGreaterThan(0);
  expect(failures({ compressionSet: 2 })).toBeLessThanOrEqual(stable);
  expect(failures({ complexity: 0 })).toBeGreaterThan(allowedFailures(trials, delta));
});

test('a message adds its bits to the complexity', () => {
  const complexityWith = (message) => occam({ n: 100, errors: 3, compressionSet: 5, ...message }).inputs.complexity;
  expect(complexityWith({ bits: 8 }) - complexityWith({})).toBeCloseTo(8 * Math.LN2, 12);
});

test.each([undefined, 'pick-to-learn'])('a set of all the examples is vacuous under %s', (bound) => {
  const { certificate } = occam({ n: 9, errors: 0, compressionSet: 9, bound });
  expect(certificate).toMatchObject({ value: 1, vacuous: true, cause: 'no example is left for the bound' });
});

test('the stable bound is offered where it could apply, with the price of choosing it now', () => {
  const offer = (errors) => occam({ n: 100, errors, compressionSet: 5 }).notes.find(({ id }) => id === 'tighter-bound');
  expect(offer(0).text).toContain('--union 2');
  expect(offer(1)).toBeUndefined();
});

test.each([
  [{ errors: 0, compressionSet: 101 }, 'more than the 100 examples'],
  [{ errors: 96, compressionSet: 5 }, 'outside the compression set'],
  [{ risk: 0.1, compressionSet: 5 }, '--errors'],
  [{ errors: 0, compressionSet: 5, subsample: 10 }, 'subsample cannot go with compressionSet'],
  [{ errors: 1, compressionSet: 5, bound: 'pick-to-learn' }, 'errors 0'],
  [{ errors: 0, compressionSet: 5, bits: 1, bound: 'pick-to-learn' }, 'no message'],
  [{ errors: 0, bits: 1, bound: 'pick-to-learn' }, 'needs compressionSet'],
])('refuses %o', (options, message) => {
  expect(() => occam({ n: 100, ...options })).toThrow(message);
});
