import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundNamed } from '../../src/bounds/catalogue.ts';
import { occam, pacBayes, sampleSize } from '../../src/index.ts';
import {
  between,
  costs,
  deltas,
  forAll,
  powerOfTen,
  resultOf,
  risks,
  sampleSizes,
  TIME_LIMIT,
  WALKED_BOUNDS,
  wholeUpTo,
  zeroOneStatistics,
} from '../support/cases.ts';
import { big } from '../support/exact.ts';
import { exactEnds } from '../support/references.ts';

/** Two values that are equal in exact arithmetic may differ by this factor. */
const ROUNDING = 1 + 1e-14;

describe('monotone in each input', TIME_LIMIT, () => {
  const problems = fc.record({
    n: wholeUpTo(9).map((n) => n + 1),
    level: risks,
    cost: fc.oneof(fc.constant(0), powerOfTen(-3, 4)),
    delta: powerOfTen(-30, -0.31),
    union: wholeUpTo(3),
    factor: fc.integer({ min: 2, max: 9 }),
  });

  test.each(WALKED_BOUNDS)('$id', (bound) => {
    forAll(150, problems, ({ level, factor, ...rest }) => {
      // The default grid of λ moves with n.
      const base = {
        ...rest,
        errors: Math.floor(level * (rest.n - 1)),
        lambda: bound.command === 'catoni' ? [0.7, 3, 40] : undefined,
      };
      // The variance is an input of its own, and falls as a risk above ½ rises.
      const spread = bound.id === 'occam-bernstein' ? { variance: level * (1 - level) } : {};
      const valueAt = (change) => {
        const { errors, ...inputs } = { ...base, ...change };
        const statistics = { risk: errors / inputs.n, ...zeroOneStatistics(bound.id, inputs.n, errors), ...spread };
        return resultOf(bound, { ...inputs, ...statistics }).certificate.value;
      };
      const value = valueAt({});
      const worse = [{ errors: base.errors + 1 }, { cost: base.cost * factor + 1e-6 }];
      // The grid of γ of unexpected-bernstein has fewer points to pay for at a smaller δ.
      if (bound.id !== 'unexpected-bernstein') worse.push({ delta: base.delta / factor }, { union: base.union + 1 });
      for (const change of worse)
        expect(valueAt(change) * ROUNDING, JSON.stringify(change)).toBeGreaterThanOrEqual(value);
      expect(valueAt({ n: base.n * factor, errors: base.errors * factor })).toBeLessThanOrEqual(value * ROUNDING);
    });
  });
});

describe('within a family', TIME_LIMIT, () => {
  const problems = sampleSizes.chain((n) =>
    fc.record({ n: fc.constant(n), risk: risks, cost: costs(n), delta: deltas }),
  );

  function expectLeast(id, { bounds }) {
    const { family, value } = bounds.find((row) => row.id === id);
    const others = bounds.filter((row) => row.family === family && row.id !== id);
    expect(others.length).toBeGreaterThan(1);
    for (const other of others) expect(value, other.id).toBeLessThanOrEqual(other.value * ROUNDING);
  }

  test('kl is the least', () => {
    forAll(1500, problems, ({ cost, ...inputs }) => expectLeast('kl', pacBayes({ ...inputs, kl: cost })));
  });

  test('occam-binomial is the least', () => {
    forAll(500, problems, ({ n, risk, cost, delta }) =>
      expectLeast('occam-binomial', occam({ n, errors: Math.round(risk * n), complexity: cost, delta })),
    );
  });

  test('catoni is the least', () => {
    forAll(500, fc.tuple(problems, powerOfTen(-0.3, 5)), ([inputs, lambda]) =>
      expectLeast('catoni', resultOf(boundNamed('catoni'), { ...inputs, lambda })),
    );
  });
});

describe('a sample size meets its target, and one example fewer does not', TIME_LIMIT, () => {
  const plans = fc.record({
    risk: fc.oneof(fc.constant(0), between(0, 0.6)),
    epsilon: powerOfTen(-3, -0.6),
    cost: fc.oneof(fc.constant(0), powerOfTen(-1, 3)),
    delta: powerOfTen(-20, -0.31),
  });

  test.each([
    ['complexity', ['occam', 'occam-kl']],
    [
      'kl',
      [
        'kl',
        'kl-maurer',
        'kl-anytime',
        'quadratic',
        'refined-pinsker',
        'pinsker',
        'mcallester',
        'catoni',
        'catoni-linear',
        'catoni-hoeffding',
      ],
    ],
  ])('given a %s', (costName, ids) => {
    forAll(20, plans, ({ epsilon, cost, ...inputs }) => {
      const { bounds } = sampleSize({ ...inputs, epsilon, [costName]: cost });
      const target = big(inputs.risk).plus(big(epsilon));
      for (const id of ids) {
        const { n, lambda } = bounds.find((row) => row.id === id);
        const meets = (size, level) =>
          exactEnds(id, { ...inputs, cost, n: size, lambda: lambda && [lambda] }).upperAtMost(level);
        expect(meets(n, target), `${id} at ${n}`).toBe(true);
        if (n > 1) expect(meets(n - 1, target.div(1 + 1e-12)), `${id} at ${n - 1}`).toBe(false);
      }
    });
  });

  test('for the binomial tail, where no errors are expected', () => {
    forAll(50, plans, ({ epsilon, cost, delta }) => {
      const needed = big(delta)
        .ln()
        .minus(big(cost))
        .div(big(1).minus(big(epsilon)).ln())
        .ceil()
        .toNumber();
      expect(sampleSize({ risk: 0, epsilon, complexity: cost, delta, bound: 'occam-binomial' }).certificate.n).toBe(
        needed,
      );
    });
  });

  test('for the binomial tail, at the nearest sizes with a whole number of errors', () => {
    forAll(20, plans, ({ epsilon, cost, delta }) => {
      const { n } = sampleSize({ risk: 0.25, epsilon, complexity: cost, delta, bound: 'occam-binomial' }).certificate;
      const meets = (errors) =>
        exactEnds('occam-binomial', { n: 4 * errors, errors, cost, delta }).upperAtMost(big(epsilon).plus(0.25));
      expect(meets(Math.ceil(n / 4))).toBe(true);
      if (n > 4) expect(meets(Math.ceil(n / 4) - 1)).toBe(false);
    });
  });

  test('no other λ needs fewer examples than the planned one', () => {
    forAll(60, fc.tuple(plans, powerOfTen(-0.3, 0.3)), ([{ cost, ...inputs }, factor]) => {
      for (const bound of ['catoni', 'catoni-linear', 'catoni-hoeffding']) {
        const { n, lambda } = sampleSize({ ...inputs, kl: cost, bound }).certificate;
        const other = sampleSize({ ...inputs, kl: cost, lambda: Math.max(1 / 16, lambda * factor) }).bounds.find(
          ({ id }) => id === bound,
        );
        expect(other?.n ?? Number.POSITIVE_INFINITY, bound).toBeGreaterThanOrEqual(n);
      }
    });
  });
});
