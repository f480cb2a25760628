/** Subnormal, tiny and huge numbers give a sound result wherever they make sense, and a refusal elsewhere. */
import { expect, test } from 'vitest';
import { catoni, InputError, occam, pacBayes, sampleSize } from '../../src/index.ts';
import { logSpaced } from '../../src/numeric/search.ts';
import { run } from '../support/run.ts';

const { MAX_VALUE } = Number;
const BELOW_ONE = 1 - 2 ** -53;
const EXTREMES = [0, 5e-324, 1e-310, 1e-300, 1e-150, BELOW_ONE, 2 ** 53, 1e150, MAX_VALUE];
const COMMANDS = { occam, pacBayes, catoni, sampleSize };
const SPENDING = { delta: 0.05, union: 2, maxLoss: 1 };

/** For each input, the least and the largest value that a bound must be given for. */
const ANSWERED = {
  n: [1, 2 ** 53],
  errors: [0, 0],
  risk: [0, 1],
  complexity: [0, MAX_VALUE],
  priorMass: [0, 1],
  kl: [0, MAX_VALUE],
  klPerN: [0, MAX_VALUE],
  lambda: [1e-150, 1e150],
  mcSamples: [1, 2 ** 53],
  mcDelta: [1e-300, 0.9],
  delta: [1e-300, BELOW_ONE],
  union: [1, MAX_VALUE],
  // No loss can be below the observed risk of 0.1.
  maxLoss: [0.1, 1e150],
};

/** A plan must also have a goal that some n up to 2⁵³ reaches, and that n = 0 does not. */
const PLANNED = {
  ...ANSWERED,
  risk: [0, 0.15],
  epsilon: [1e-6, 0.8],
  target: [0.15, BELOW_ONE],
  bits: [0, 1e6],
  kl: [0, 1e6],
  power: [5e-324, 0.999],
  delta: [1e-300, 0.5],
  maxLoss: [0.5, 1e3],
};

const numbersOf = ({ bounds }) => bounds.map(({ value, n }) => value ?? n);

test.each([
  ['occam', { n: 100, risk: 0.1, complexity: 3 }, ANSWERED],
  ['occam', { n: 100, errors: 3, priorMass: 0.1 }, { ...ANSWERED, n: [3, 2 ** 53], maxLoss: [1e-150, 1e150] }],
  ['pacBayes', { n: 100, risk: 0.1, kl: 5, mcSamples: 100, mcDelta: 0.01 }, { ...ANSWERED, delta: [1e-300, 0.9] }],
  ['catoni', { n: 100, risk: 0.1, klPerN: 0.01, lambda: 1 }, ANSWERED],
  ['sampleSize', { risk: 0.1, epsilon: 0.1, bits: 4 }, PLANNED],
  ['sampleSize', { risk: 0.1, target: 0.2, kl: 5 }, PLANNED],
  ['sampleSize', { risk: 0.1, target: 0.2, power: 0.9 }, PLANNED],
])('%s %j, with each number at each extreme', (command, own, answered) => {
  const options = { ...own, ...SPENDING };
  for (const name of Object.keys(options)) {
    const solve = (value) => numbersOf(COMMANDS[command]({ ...options, [name]: value }));
    const [least, largest] = answered[name];
    for (const value of [least, largest, ...EXTREMES]) {
      const label = `${name} ${value}`;
      if (value < least || value > largest) {
        expect(() => solve(value), label).toThrow(InputError);
        continue;
      }
      const numbers = solve(value);
      expect(numbers.length, label).toBeGreaterThan(0);
      expect(
        numbers.filter((number) => !(number > 0 && Number.isFinite(number))),
        label,
      ).toEqual([]);
      // A tiny input changes next to nothing, except for a prior mass, whose logarithm counts.
      if (least === 0 && value < 1e-100 && name !== 'priorMass')
        for (const [i, atZero] of solve(0).entries()) expect(numbers[i] / atZero, label).toBeCloseTo(1, 12);
    }
  }
});

test('a range may span all doubles', () => {
  const [low, middle, high] = logSpaced(1e-310, 1e300, 3);
  expect([low, Math.round(Math.log10(middle)), high]).toEqual([1e-310, -5, 1e300]);
  for (const range of ['5e-324..1.79e308', '0..1.79e308', '0..1e-323']) {
    const { status, stdout, stderr } = run(`pac-bayes --n 100 --risk 0.1 --sweep kl=${range} --plot -`);
    expect(status, stderr).toBe(0);
    expect(stdout).not.toMatch(/NaN|Infinity/);
  }
});
