import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GaussianKl } from '../../src/distributions/gaussian.ts';
import { bestGridIndex } from '../../src/distributions/prior-grid.ts';
import { toDeviations } from '../../src/distributions/spreads.ts';
import { between, forAll, powerOfTen, TIME_LIMIT } from '../support/cases.ts';
import { binary, expectJustAbove, relativeError, sum } from '../support/exact.ts';

/** A weight is [μ_Q, σ_Q, μ_P, σ_P]. */
function summed(weights) {
  const column = (i) => Float64Array.from(weights, (weight) => weight[i]);
  const sums = new GaussianKl();
  const alike = weights.every((weight) => weight[2] === weights[0][2] && weight[3] === weights[0][3]);
  sums.add({ mean: column(0), deviation: column(1) }, { mean: column(2), deviation: column(3), alike }, weights.length);
  return sums;
}

function exactKl(weights, factor = 1) {
  const terms = weights.map((weight) => {
    const [mean, deviation, priorMean, priorDeviation] = weight.map(binary);
    const priorVariance = priorDeviation.pow(2).times(binary(factor));
    const ratio = deviation.pow(2).div(priorVariance);
    return ratio.minus(1).minus(ratio.ln()).plus(mean.minus(priorMean).pow(2).div(priorVariance)).div(2);
  });
  return sum(terms);
}

const signed = (sizes) => fc.tuple(sizes, fc.boolean()).map(([size, negative]) => (negative ? -size : size));
const networks = (ratios, shifts) =>
  fc.array(
    fc
      .tuple(ratios, shifts, between(-1, 1), powerOfTen(-6, 2))
      .map(([ratio, shift, mean, deviation]) => [mean + shift * deviation, ratio * deviation, mean, deviation]),
    { minLength: 1, maxLength: 8 },
  );
const nearOne = (low, high) => signed(powerOfTen(low, high)).map((change) => 1 + change);

describe('the KL of diagonal Gaussians', TIME_LIMIT, () => {
  test.each([
    ['next to the prior', networks(nearOne(-14, -2), signed(powerOfTen(-18, -6)))],
    ['where the series hands over', networks(nearOne(-1.9, -1.7), fc.constant(0))],
    ['at ordinary distances', networks(powerOfTen(-3, 1), between(-5, 5))],
    ['at extreme spreads', networks(powerOfTen(-250, 90), between(-5, 5))],
  ])('is never too small, and within 1e-10, %s', (_, arbitrary) => {
    forAll(60, arbitrary, (weights) => expectJustAbove(summed(weights).value(), exactKl(weights), 1e-10));
  });

  test.each([1.016, 1.0143, 0.9858, 0.984, 1.0001, 0.3, 0.001])(
    'stays so over a long block of equal weights, at σ_Q/σ_P = %d',
    (ratio) => {
      // Equal terms round the same way each time, so their errors add up and do not cancel.
      const weight = [0, 0.03 * ratio, 0, 0.03];
      expectJustAbove(summed(Array(2 ** 18).fill(weight)).value(), exactKl([weight]).times(2 ** 18), 1e-10);
    },
  );

  test('is 0 at the prior, and infinite where either has no spread', () => {
    expect(summed([[0.3, 0.1, 0.3, 0.1]]).value()).toBe(0);
    expect(summed([[0.3, 0, 0.3, 0.1]]).value()).toBe(Number.POSITIVE_INFINITY);
    expect(summed([[0.3, 0.1, 0.3, 0]]).value()).toBe(Number.POSITIVE_INFINITY);
  });

  test('follows from the same sums at another prior variance', () => {
    const arbitrary = fc.tuple(
      networks(fc.oneof(nearOne(-9, -1), powerOfTen(-3, 1)), signed(powerOfTen(-6, 0))),
      powerOfTen(-8, 2),
    );
    forAll(150, arbitrary, ([weights, factor]) =>
      expectJustAbove(summed(weights).value(factor), exactKl(weights, factor), 1e-9, 1e-9),
    );
  });

  test('is not too small where the new prior variance is that of the posterior, and all terms cancel', () => {
    forAll(40, fc.tuple(powerOfTen(-5, 0.5), nearOne(-8, -1)), ([ratio, miss]) => {
      const weight = [0, 0.1 * ratio, 0, 0.1];
      const factor = ratio * ratio * miss;
      const count = 20_000;
      expectJustAbove(
        summed(Array(count).fill(weight)).value(factor),
        exactKl([weight], factor).times(count),
        1e-9,
        1e-12 * count,
      );
    });
  });

  test.each([
    ['std', (x) => x],
    ['variance', (x) => x.sqrt()],
    ['log_std', (x) => x.exp()],
    ['log_var', (x) => x.exp().sqrt()],
    ['rho', (x) => x.exp().plus(1).ln()],
  ])('reads a spread given as %s', (spread, deviationOf) => {
    const values = Float64Array.of(0.7);
    toDeviations(values, 1, spread);
    expect(relativeError(values[0], deviationOf(binary(0.7)))).toBeLessThan(1e-15);
  });
});

test('the index in the prior grid is the best of all', TIME_LIMIT, () => {
  const part = fc.record({
    spreads: fc.array(fc.tuple(signed(powerOfTen(-4, -1)), powerOfTen(-4, 0)), { minLength: 1, maxLength: 30 }),
    variance: powerOfTen(-3, 0),
    share: fc.constantFrom(1, 0.5),
  });
  const grids = fc.tuple(fc.array(part, { minLength: 1, maxLength: 2 }), powerOfTen(-3, 1), powerOfTen(-0.5, 2));
  forAll(100, grids, ([parts, largest, precision]) => {
    const cost = (j) => {
      const variance = largest * Math.exp(-j / precision);
      let total = 2 * Math.log(j);
      for (const { spreads, share } of parts)
        for (const [mean, deviation] of spreads)
          total += (share * (Math.log(variance / deviation ** 2) + (deviation ** 2 + mean ** 2) / variance - 1)) / 2;
      return total;
    };
    const sums = { weights: 0, squares: 0 };
    for (const { spreads, variance, share } of parts) {
      const kl = summed(spreads.map(([mean, deviation]) => [mean, deviation, 0, Math.sqrt(variance)]));
      sums.weights += share * kl.weights;
      sums.squares += share * kl.secondMoment * variance;
    }
    const everyCost = Array.from({ length: Math.ceil(25 * precision) }, (_, i) => cost(i + 1));
    expect(cost(bestGridIndex(sums, [largest, precision])) / Math.min(...everyCost)).toBeCloseTo(1, 10);
  });
});
