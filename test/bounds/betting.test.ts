import { describe, expect, test } from 'vitest';
import { check, compare, holdout, pacBayes } from '../../src/index.ts';
import { Random } from '../../src/numeric/random.ts';
import { TIME_LIMIT } from '../support/cases.ts';
import { total } from '../support/chances.ts';
import { big } from '../support/exact.ts';
import { exactEnds } from '../support/references.ts';
import { json } from '../support/run.ts';

/** A column for each power: a uniform number to that power, whose mean is 1/(power + 1). */
function gradedLosses(random, n, powers) {
  return Array.from({ length: n }, () => powers.map((power) => random.uniform() ** power));
}

const betting = (options) => pacBayes({ bound: 'betting', ...options });

/** The bound by its definition, from every loss, with a plain ternary search over the stake. */
function byDefinition(losses, masses, budget) {
  const atStake = (stake) => {
    const logs = losses.map((row) => total(row.map((loss, h) => masses[h] * Math.log(1 - stake * loss))));
    return (1 - Math.exp(total(logs) / losses.length - budget)) / stake;
  };
  let [low, high] = [0, 1];
  for (let step = 0; step < 70; step++) {
    const third = (high - low) / 3;
    if (atStake(low + third) < atStake(high - third)) high -= third;
    else low += third;
  }
  return atStake(low);
}

/** (K + ln(ξ(n)/δ))/n, taken from the row kl. */
function budgetOf({ bounds }) {
  const { risk, value } = bounds.find(({ id }) => id === 'kl');
  return risk * Math.log(risk / value) + (1 - risk) * Math.log((1 - risk) / (1 - value));
}

describe('from losses', TIME_LIMIT, () => {
  const posterior = [0.2, 0.3, 0.5];

  test.each([
    ['losses that are kept as they are', 500, 1e-11],
    ['a mixture that is put on the grid', 3000, 1e-6],
    ['losses that are put on the grid', 9000, 1e-6],
  ])('both ends follow the definition, for %s', (_, n, tolerance) => {
    const losses = gradedLosses(new Random(n), n, [1, 3, 5]);
    const result = betting({ losses, posterior, twoSided: true });
    const upper = byDefinition(losses, posterior, budgetOf(result));
    const mirrored = losses.map((row) => row.map((loss) => 1 - loss));
    const lower = 1 - byDefinition(mirrored, posterior, budgetOf(result));
    for (const slack of [result.certificate.value - upper, lower - result.certificate.lower]) {
      expect(slack).toBeGreaterThan(-1e-13);
      expect(slack).toBeLessThan(tolerance);
    }
    expect(result.inputs.lossShares.values.length).toBeLessThanOrEqual(4001);
    expect(check(result).claims[0].verdict).toBe('holds');
  });

  test('it scales with the largest loss', () => {
    const losses = gradedLosses(new Random(1), 200, [2, 3, 4]);
    const scaled = betting({ losses: losses.map((row) => row.map((loss) => 7 * loss)), maxLoss: 7 });
    expect(scaled.certificate.value / 7).toBeCloseTo(betting({ losses }).certificate.value, 11);
    expect(check(scaled).claims[0].verdict).toBe('holds');
  });

  test('on zeros and ones it is kl, with its best posterior too', () => {
    const losses = gradedLosses(new Random(2), 300, [2, 3, 3]).map((row) => row.map(Math.round));
    expect(betting({ losses }).certificate.value).toBeCloseTo(pacBayes({ losses }).certificate.value, 12);
  });

  test('no posterior on a fine grid beats its own, which is not that of kl', () => {
    // The second has the lesser risk, and the first the lesser variance.
    const losses = Array.from({ length: 60 }, (_, i) => [0.3, Number(i % 4 === 0), (i % 10) / 12]);
    const best = betting({ losses }).certificate.value;
    for (let first = 0; first <= 20; first++)
      for (let second = 0; first + second <= 20; second++) {
        const masses = [first / 20, second / 20, (20 - first - second) / 20];
        expect(betting({ losses, posterior: masses }).certificate.value).toBeGreaterThanOrEqual(best);
      }
    const forKl = pacBayes({ losses }).posterior.map(({ mass }) => mass);
    expect(best).toBeLessThan(0.9 * betting({ losses, posterior: forKl }).certificate.value);
  });

  test('a prior with no mass on the listed hypotheses is vacuous', () => {
    expect(betting({ losses: [[0.1, 0.2]], prior: [0, 0] }).certificate.vacuous).toBe(true);
  });

  test('a missing loss is at its most for the upper end, and at its least for the lower', () => {
    const files = {
      'l.csv': `id,loss\n${Array.from({ length: 50 }, (_, i) => `e${i},${i < 5 ? '' : 0.5}\n`).join('')}`,
    };
    const { certificate } = json('pac-bayes l.csv --bound betting --missing worst --two-sided', { files });
    const endsWith = (filled) =>
      exactEnds('betting', { n: 50, cost: 0, delta: 0.05, lossShares: { values: [filled, 0.5], shares: [0.1, 0.9] } });
    const [upper, lower] = [big(certificate.value), big(certificate.lower)];
    expect([upper, upper.minus(1e-11)].map(endsWith(1).upperAtMost)).toEqual([true, false]);
    expect([lower, lower.plus(1e-11)].map(endsWith(0).lowerAtLeast)).toEqual([true, false]);
  });
});

test('a saved result whose losses were edited is refused', () => {
  const result = betting({ losses: gradedLosses(new Random(3), 50, [2, 3]) });
  const { values, shares } = result.inputs.lossShares;
  const edited = (lossShares) => () => check({ ...result, inputs: { ...result.inputs, lossShares } });
  expect(edited({ values: values.map((value) => value / 2), shares })).toThrow(/mean is not the risk/);
  expect(edited({ values, shares: shares.map((share) => share / 2) })).toThrow(/sum to 1/);
});

test('both ends hold together over seeded samples, and the upper one fails without its KL', TIME_LIMIT, () => {
  const [delta, trials, size] = [0.2, 150, 200];
  const random = new Random(4);
  const failures = { honest: 0, withoutKl: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const losses = gradedLosses(random, 12, Array(size).fill(2));
    const { certificate, posterior } = betting({ losses, delta, twoSided: true });
    if (certificate.value < 1 / 3 || certificate.lower > 1 / 3) failures.honest++;
    const risks = posterior.map(({ risk }) => risk);
    const winner = losses.map((row) => [row[risks.indexOf(Math.min(...risks))]]);
    if (betting({ losses: winner, delta }).certificate.value < 1 / 3) failures.withoutKl++;
  }
  expect(failures.honest / trials).toBeLessThanOrEqual(delta);
  expect(failures.withoutKl / trials).toBeGreaterThan(delta);
});

describe('the note that offers a tighter bound', () => {
  const losses = gradedLosses(new Random(5), 100, [2, 3]);
  const offer = ({ notes }) => notes.find(({ id }) => id === 'tighter-bound')?.text;

  test('is free within the family', () => {
    expect(offer(pacBayes({ losses }))).toMatch(/--bound betting.*free/);
    expect(offer(holdout({ losses: losses.map(([loss]) => [loss]) }))).toMatch(/--bound occam-gaffke.*free/);
  });

  test('has a price after another family', () => {
    expect(offer(pacBayes({ losses, bound: 'split-kl' }))).toMatch(/--bound betting.*--union 2/);
    expect(offer(compare({ losses: Array(40).fill(losses).flat(), posterior: 'prior' }))).toMatch(
      /betting.*--union [23]/,
    );
  });

  test('is absent on 0-1 losses, on a typed risk, and where the bound is in use', () => {
    const zeroOne = losses.map((row) => row.map(Math.round));
    const results = [pacBayes({ losses: zeroOne }), pacBayes({ n: 100, risk: 0.1, kl: 1 }), betting({ losses })];
    expect(results.map(offer)).toEqual([undefined, undefined, undefined]);
    expect(offer(pacBayes({ losses, bound: 'kl-anytime' }))).toBeUndefined();
    expect(results[0].inputs).not.toHaveProperty('lossShares');
  });
});
