import { expect, test } from 'vitest';
import { catoni, check, compare, pacBayes } from '../../src/index.ts';
import { Random } from '../../src/numeric/random.ts';
import { TIME_LIMIT } from '../support/cases.ts';
import { total } from '../support/chances.ts';

const DRAW = { n: 4881, risk: 0.03, logRatio: 39 };

test('a log-ratio gives one-draw alone, and a saved result is checked', () => {
  const result = pacBayes({ ...DRAW, twoSided: true });
  expect(result.bounds.map(({ id, subject }) => [id, subject])).toEqual([['one-draw', 'deterministic']]);
  expect(result.assumptions.map(({ id }) => id)).toEqual(expect.arrayContaining(['drawn-once', 'drawn-weights']));
  expect(check(result).claims[0].verdict).toBe('holds');
  expect(check({ ...result, inputs: { ...result.inputs, logRatio: 45 } }).claims[0].verdict).toBe('understated');
});

test.each([
  [pacBayes, { kl: 5 }, /contradict/],
  [pacBayes, { bound: 'kl' }, /one-draw/],
  [pacBayes, { mcSamples: 100 }, /mcSamples/],
  [pacBayes, { exactRisk: true }, /exactRisk/],
  [pacBayes, { vote: true }, /vote/],
  [pacBayes, { n: undefined, risk: undefined, losses: [[0, 1]] }, /losses/],
  [pacBayes, { logRatio: undefined, kl: 5, bound: 'one-draw' }, /logRatio/],
  [catoni, {}, /logRatio/],
  [compare, {}, /logRatio/],
])('refuses what does not go with one draw (%#)', (command, options, message) => {
  expect(() => command({ ...DRAW, ...options })).toThrow(message);
});

test('it holds over seeded samples and draws, and fails without the log-ratio', TIME_LIMIT, () => {
  const [n, size, delta, trials, trueRisk] = [20, 2000, 0.2, 200, 0.5];
  const random = new Random(1);
  const errorsOfOne = () => total(Array.from({ length: n }, () => Number(random.uniform() < trueRisk)));
  const failures = { honest: 0, withoutRatio: 0 };
  for (let trial = 0; trial < trials; trial++) {
    // The prior is uniform, and the posterior leans hard on the hypotheses that happened to err least.
    const errors = Array.from({ length: size }, errorsOfOne);
    const weights = errors.map((count) => Math.exp(-3 * count));
    let rest = random.uniform() * total(weights);
    let drawn = 0;
    for (; rest >= weights[drawn]; drawn++) rest -= weights[drawn];
    const fails = (logRatio) => pacBayes({ n, errors: errors[drawn], logRatio, delta }).certificate.value < trueRisk;
    if (fails(Math.log((size * weights[drawn]) / total(weights)))) failures.honest++;
    if (fails(0)) failures.withoutRatio++;
  }
  expect(failures.honest / trials).toBeLessThanOrEqual(delta);
  expect(failures.withoutRatio / trials).toBeGreaterThan(0.8);
});
