/** Simulated failure rates against exact ones, which come from plain sums over the binomial distribution. */
import { expect, test } from 'vitest';
import { simulate as simulateWithFiles } from '../../dist/files.js';
import { holdout, InputError, simulate } from '../../dist/index.js';
import { json, refusal, run } from '../support/run.ts';

const TRIALS = 20_000;
const [N, RISK, DELTA, MODELS] = [60, 0.3, 0.2, 7];

/** The distribution of the errors after one more example. */
const stepped = (masses) => [...masses, 0].map((mass, k) => mass * (1 - RISK) + (masses[k - 1] ?? 0) * RISK);
const binomial = (n) => Array.from({ length: n }).reduce(stepped, [1]);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const atMost = (errors, n) => sum(binomial(n).slice(0, errors + 1));

/** The chance that the fewest errors among these models is a count at which the method fails. */
function exactRate(fails, models = 1) {
  const single = sum(binomial(N).filter((_, errors) => fails(errors)));
  return 1 - (1 - single) ** models;
}

function exactPeekingRate(fails) {
  let surviving = [1];
  for (let seen = 1; seen <= N; seen++)
    surviving = stepped(surviving).map((mass, errors) => (fails(errors, seen) ? 0 : mass));
  return 1 - sum(surviving);
}

const term = (q, p) => (q > 0 ? q * Math.log(q / p) : 0);
const XI =
  1 +
  sum(
    Array.from({ length: N }, (_, k) =>
      Array.from({ length: k + 1 }).reduce((product, _, i) => product * (1 - i / N), 1),
    ),
  );
const klFails = (cost) => (errors) =>
  errors / N < RISK && N * (term(errors / N, RISK) + term(1 - errors / N, 1 - RISK)) > cost + Math.log(XI / DELTA);
const tailFails = (errors, n = N) => atMost(errors, n) < DELTA;

const STAKES = Array.from({ length: 64 }, (_, j) => Math.sin(((j + 0.5) * Math.PI) / 128) ** 2);
const wealthFails = (errors, n) =>
  sum(STAKES.map((b) => (1 - b) ** errors * (1 + (b * RISK) / (1 - RISK)) ** (n - errors))) / 64 > 1 / DELTA;

/** Φ⁻¹(0.8), from tables. */
const Z = 0.8416212335729143;

test.each([
  ['selection', exactRate((k) => atMost(k, N) < DELTA / MODELS, MODELS), exactRate(tailFails, MODELS)],
  ['prior', exactRate(klFails(Math.log(MODELS)), MODELS), exactRate(klFails(0), MODELS)],
  ['peeking', exactPeekingRate(wealthFails), exactPeekingRate(tailFails)],
  ['normal', exactRate(tailFails), exactRate((k) => k / N + Z * Math.sqrt(((k / N) * (1 - k / N)) / N) < RISK)],
  ['repeats', exactRate(tailFails), exactRate((k) => tailFails(10 * k, 10 * N))],
])('%s fails as often as the exact sums say', (scenario, ...rates) => {
  const hypotheses = ['selection', 'prior'].includes(scenario) ? MODELS : undefined;
  const { methods } = simulate({ scenario, n: N, risk: RISK, delta: DELTA, trials: TRIALS, hypotheses });
  expect(methods.map(({ id }) => id)).toEqual(['honest', 'mistake']);
  for (const [index, rate] of rates.entries())
    expect(Math.abs(methods[index].failureRate - rate)).toBeLessThan(4 * Math.sqrt((rate * (1 - rate)) / TRIALS));
  expect(rates[0]).toBeLessThanOrEqual(DELTA);
});

test('the mean value of peeking is that of the last look', () => {
  const expected = sum(binomial(N).map((mass, errors) => mass * holdout({ n: N, errors }).certificate.value));
  expect(simulate({ scenario: 'peeking', n: N, trials: TRIALS }).methods[1].meanValue).toBeCloseTo(expected, 2);
});

test('the best of a huge class has no errors, and the honest bound still holds', () => {
  const { methods, meanObservedRisk } = simulate({ scenario: 'selection', n: 100, hypotheses: 2 ** 128 });
  expect([meanObservedRisk, methods[0].failures, methods[1].failureRate]).toEqual([0, 0, 1]);
});

test('a seed fixes the result, in the command and in both libraries', async () => {
  const options = { scenario: 'repeats', trials: 500, seed: 3 };
  expect(json('simulate repeats --trials 500 --seed 3')).toEqual(simulate(options));
  expect(await simulateWithFiles(options)).toEqual(simulate(options));
  expect(simulate({ ...options, seed: 4 }).methods).not.toEqual(simulate(options).methods);
});

test('the plot marks as many failures as the table counts', () => {
  const { methods } = simulate({ scenario: 'peeking', trials: 150 });
  const crosses = run('simulate peeking --trials 150 --plot -').stdout.match(/<path /g).length;
  const inLegend = 1;
  expect(crosses - inLegend).toBe(methods[0].failures + methods[1].failures);
});

test('a table gives both rates and the lesson, and owns up to a mistake that did no harm', () => {
  expect(run('simulate selection').stdout).toMatch(/mistake failed 100% of the time.*Lesson: The winner/s);
  expect(run('simulate selection --hypotheses 1').stdout).toContain('the mistake stayed within δ');
});

test.each([
  [{ scenario: 'selecton' }, /Did you mean "selection"/],
  [{}, /needs a scenario/],
  [{ scenario: 'normal', hypotheses: 5 }, /hypotheses has no effect/],
  [{ scenario: 'normal', risk: 30 }, /true risk must be above 0 and below 1/],
  [{ scenario: 'normal', n: 1e7 }, /at most 1,000,000 examples/],
  [{ scenario: 'normal', trials: 1e7 }, /^trials/],
  [{ scenario: 'prior', hypotheses: 1e200 }, /at most 1e\+100 models/],
  [{ scenario: 'peeking', n: 1e5 }, /limit is 10,000/],
  [{ scenario: 'peeking', n: 1e4, trials: 1e6 }, /at most 20,000/],
  [{ scenario: 'normal', delta: 0.1, confidence: 0.9 }, /contradict/],
])('%j is refused', (options, message) => {
  expect(() => simulate(options)).toThrow(InputError);
  expect(() => simulate(options)).toThrow(message);
});

test('flags with no scenario are refused, and not dropped', () => {
  expect(refusal('simulate --n 50')).toContain('needs a scenario');
});
