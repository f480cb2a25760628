import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundNamed } from '../../src/bounds/catalogue.ts';
import { compare } from '../../src/index.ts';
import {
  between,
  forAll,
  powerOfTen,
  resultOf,
  risks,
  TIME_LIMIT,
  WALKED_BOUNDS,
  wholeUpTo,
} from '../support/cases.ts';
import { big } from '../support/exact.ts';
import { problemsOf } from '../support/problems.ts';
import { exactEnds, REFERENCE_IDS } from '../support/references.ts';

const TOLERANCES = { 'occam-binomial': 1e-9, 'vote-holdout': 1e-9, 'occam-gaffke': 2e-11 };

function expectTight(bound, inputs, tolerance = TOLERANCES[bound.id] ?? 1e-12) {
  const { certificate, inputs: resolved } = resultOf(bound, inputs);
  const { upperAtMost, lowerAtLeast } = exactEnds(bound.id, inputs);
  const share = (value) => big(value).div(inputs.maxLoss ?? 1);
  const upper = share(certificate.value);
  expect(upperAtMost(upper), `${certificate.value} is too small`).toBe(true);
  expect(upperAtMost(upper.div(1 + tolerance)), `${certificate.value} is too large`).toBe(false);
  if (!inputs.twoSided) return;
  const lower = share(certificate.lower);
  const slack = share(resolved.risk).times(tolerance).plus(1e-40);
  expect(lowerAtLeast(lower), `the lower end ${certificate.lower} is too large`).toBe(true);
  expect(lowerAtLeast(lower.plus(slack)), `the lower end ${certificate.lower} is too small`).toBe(false);
}

describe('against 50 digits', TIME_LIMIT, () => {
  test('every bound of the catalogue has a reference', () => {
    expect(REFERENCE_IDS.toSorted()).toEqual(WALKED_BOUNDS.map(({ id }) => id).toSorted());
  });

  test.each(WALKED_BOUNDS)('$id is never too small, and hardly larger', (bound) => {
    forAll(['catoni', 'betting'].includes(bound.id) ? 60 : 120, problemsOf(bound), (inputs) =>
      expectTight(bound, inputs),
    );
  });

  test.each([
    { n: 1e12, errors: 1e9, cost: 0, delta: 0.05, twoSided: true },
    { n: 1e12, errors: 3e11, cost: 1e4, delta: 1e-100 },
    { n: 2 ** 53, errors: 12_345, cost: 7, delta: 0.999 },
  ])('occam-binomial is within 1e-12 at $errors errors in $n', (inputs) => {
    expectTight(boundNamed('occam-binomial'), inputs, 1e-12);
  });

  test('the margin covers its hardest case: a lower end after Monte Carlo, at a risk next to the largest loss', () => {
    // Each of the two inverses magnifies the rounding of such a risk up to 17 times.
    const problems = fc.tuple(powerOfTen(-3, 6), between(1e-16, 5e-16), powerOfTen(7, 10).map(Math.round));
    forAll(100, problems, ([maxLoss, rest, mcSamples]) => {
      const risk = maxLoss * (1 - rest);
      expectTight(boundNamed('kl'), {
        n: 100,
        cost: 0,
        delta: 0.05,
        risk,
        maxLoss,
        mcSamples,
        mcDelta: 0.01,
        twoSided: true,
      });
    });
  });

  test('compare is the lesser of kl and catoni, each at half of δ', () => {
    const problems = fc.record({
      n: wholeUpTo(6).map((n) => 3000 * n),
      risk: between(0, 0.5),
      cost: powerOfTen(-2, 2),
    });
    forAll(25, problems, ({ n, risk, cost }) => {
      const value = big(compare({ n, risk, kl: cost, delta: 0.05 }).certificate.value);
      const ends = ['kl', 'catoni'].map((id) => exactEnds(id, { n, risk, cost, delta: 0.025 }));
      expect(ends.some(({ upperAtMost }) => upperAtMost(value))).toBe(true);
      expect(ends.some(({ upperAtMost }) => upperAtMost(value.div(1 + 1e-12)))).toBe(false);
    });
  });

  test('a δ next to 1, whose double and decimal have different logs, is read on the safe side', () => {
    const problems = fc.record({
      n: wholeUpTo(12),
      risk: risks,
      cost: fc.constant(0),
      delta: powerOfTen(-16, -3).map((rest) => 1 - rest),
    });
    forAll(100, problems, (inputs) => {
      const { value } = resultOf(boundNamed('occam-kl'), inputs).certificate;
      expect(exactEnds('occam-kl', inputs).upperAtMost(big(value))).toBe(true);
    });
  });

  test('a λ next to ½, where catoni-linear has a pole, is read on the safe side', () => {
    forAll(100, powerOfTen(-11, -2), (above) => {
      const inputs = { n: 1e12, risk: 0, cost: 0, delta: 0.05, lambda: [0.5 + above] };
      const { value } = resultOf(boundNamed('catoni-linear'), inputs).certificate;
      expect(exactEnds('catoni-linear', inputs).upperAtMost(big(value))).toBe(true);
    });
  });
});
