import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diff, holdout, occam } from '../../src/index.ts';
import { costs, deltas, forAll, risks, sampleSizes, smallSamples, TIME_LIMIT } from '../support/cases.ts';
import { binomial, upTo } from '../support/chances.ts';
import { big, ONE } from '../support/exact.ts';
import { allowedFailures, seeded, times } from '../support/sampling.ts';
import { lowerAtLeast, upperAtMost } from '../support/wealth.ts';

/** Both ends are on their safe sides, and within `tolerance` of the exact ones. */
function expectTight({ value, lower, risk }, slices, nats, tolerance) {
  expect(upperAtMost(slices, nats, big(value)), `${value} is too small`).toBe(true);
  expect(upperAtMost(slices, nats, big(value).div(1 + tolerance)), `${value} is too large`).toBe(false);
  expect(lowerAtLeast(slices, nats, big(lower)), `${lower} is too large`).toBe(true);
  const above = big(lower).plus(big(risk).times(tolerance)).plus(1e-39);
  expect(lowerAtLeast(slices, nats, above), `${lower} is too small`).toBe(false);
}

const natsForSide = (delta, cost = 0) => big(2).div(big(delta)).ln().plus(big(cost));
const eachOnce = (losses) => losses.map((loss) => [big(loss), 1]);

describe('against 50 digits', TIME_LIMIT, () => {
  test('occam-anytime from a mean, which it takes for zeros and ones', () => {
    const problems = sampleSizes.chain((n) =>
      fc.record({ n: fc.constant(n), risk: risks, cost: costs(n), delta: deltas }),
    );
    forAll(30, problems, ({ n, risk, cost, delta }) => {
      const { certificate } = occam({ n, risk, complexity: cost, delta, bound: 'occam-anytime', twoSided: true });
      const worstCase = [
        [big(0), ONE.minus(big(risk)).times(n)],
        [ONE, big(risk).times(n)],
      ];
      expectTight(certificate, [worstCase], natsForSide(delta, cost), 1e-12);
    });
  });

  test('occam-anytime on graded losses', () => {
    forAll(5, fc.tuple(smallSamples, deltas), ([losses, delta]) => {
      const { certificate } = holdout({ losses: { losses }, delta, anytime: true, twoSided: true });
      expectTight(certificate, [eachOnce(losses)], natsForSide(delta), 1e-12);
    });
  });

  test('macro, on slices of unequal size', () => {
    forAll(4, fc.tuple(smallSamples, smallSamples, deltas), ([first, second, delta]) => {
      const by = [...first.map(() => 'a'), ...second.map(() => 'b')];
      const losses = { model: [...first, ...second] };
      const { certificate } = holdout({ losses, by, delta, macro: true, twoSided: true });
      expectTight(certificate, [eachOnce(first), eachOnce(second)], natsForSide(delta), 1e-12);
    });
  });
});

describe('a look after every example', TIME_LIMIT, () => {
  const delta = 0.1;

  /** The exact chance that some look among 300 gives a bound below the true risk. */
  function failure(options, p) {
    let unfailed = [1];
    let failed = 0;
    for (let n = 1; n <= 300; n++) {
      const before = unfailed;
      unfailed = upTo(n).map((errors) => (before[errors] ?? 0) * (1 - p) + (before[errors - 1] ?? 0) * p);
      let errors = unfailed.findIndex((chance) => chance > 0);
      for (; holdout({ n, errors, delta, ...options }).certificate.value < p; errors++) {
        failed += unfailed[errors];
        unfailed[errors] = 0;
      }
    }
    return failed;
  }

  test.each([0.1, 0.5, 0.9])('keeps the promise at a true risk of %d, where a fixed-size bound does not', (p) => {
    expect(failure({ anytime: true }, p)).toBeLessThanOrEqual(delta);
    expect(failure({ anytime: true }, p)).toBeGreaterThan(delta / 4);
    expect(failure({}, p)).toBeGreaterThan(delta);
  });

  test('seldom calls one of two equal models better', () => {
    const [random, trials] = [seeded(1), 150];
    const stopsEarly = (options) => {
      const [baseline, candidate] = times(2, () => times(60, () => Number(random() < 0.4)));
      const valueAt = (n) =>
        diff({ baseline: baseline.slice(0, n), candidate: candidate.slice(0, n), delta, ...options }).certificate.value;
      return times(60, (i) => i + 1).some((n) => valueAt(n) < 0);
    };
    const stops = (options) => times(trials, () => stopsEarly(options)).filter(Boolean).length;
    expect(stops({ anytime: true })).toBeLessThanOrEqual(allowedFailures(trials, delta));
    expect(stops({})).toBeGreaterThan(delta * trials);
  });

  test('is the only row, and says that the order must be random', () => {
    const { bounds, assumptions, inputs } = holdout({ n: 100, errors: 3, anytime: true });
    expect(bounds.map(({ id }) => id)).toEqual(['occam-anytime']);
    expect(inputs.anytime).toBe(true);
    expect(assumptions.map(({ id }) => id)).toContain('random-order');
    expect(assumptions[0].text).not.toContain('their number was fixed');
    expect(() => holdout({ n: 100, errors: 3, anytime: true, bound: 'occam-kl' })).toThrow('anytime means bound');
  });
});

describe('the mean over slices', TIME_LIMIT, () => {
  const delta = 0.1;
  const [small, large] = [8, 40];
  const by = times(small + large, (i) => (i < small ? 'small' : 'large'));
  const lossesOf = (size, errors) => times(size, (i) => Number(i < errors));
  const samples = upTo(small).flatMap((first) =>
    upTo(large).map((second) => ({ first, second, model: [...lossesOf(small, first), ...lossesOf(large, second)] })),
  );

  /** The exact chance of a miss, at the worst of a grid of true risks. */
  function failure(options) {
    const ends = samples.map(
      ({ model }) => holdout({ losses: { model }, delta, twoSided: true, ...options }).certificate,
    );
    const failureAt = (p, q) =>
      samples.reduce((chance, { first, second }, i) => {
        const misses = ends[i].value < (p + q) / 2 || ends[i].lower > (p + q) / 2;
        return misses ? chance + binomial(first, small, p) * binomial(second, large, q) : chance;
      }, 0);
    const grid = [0.02, 0.2, 0.5, 0.8, 0.98];
    return Math.max(...grid.flatMap((p) => grid.map((q) => failureAt(p, q))));
  }

  test('keeps the promise, where pooling the examples does not', () => {
    const kept = failure({ by, macro: true });
    expect(kept).toBeLessThanOrEqual(delta);
    expect(kept).toBeGreaterThan(0);
    expect(failure({})).toBeGreaterThan(0.9);
  });

  test('weighs each slice alike, and lists the slices with no bounds of their own', () => {
    const model = [...lossesOf(small, 4), ...lossesOf(large, 4)];
    const { certificate, slices, macro, budget } = holdout({ losses: { model }, by, macro: true });
    expect(certificate).toMatchObject({ id: 'macro', risk: expect.closeTo(0.3, 15), value: macro });
    expect(slices).toEqual([
      { name: 'large', n: large, risk: 0.1 },
      { name: 'small', n: small, risk: 0.5 },
    ]);
    expect(budget).toEqual([{ id: 'bound', delta: 0.05 }]);
  });

  test('is not given without its flag, which also checks that the slices share no examples', () => {
    expect(() => holdout({ losses: { model: samples[0].model }, by, bound: 'macro' })).toThrow('by with macro');
  });
});
