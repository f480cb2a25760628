/** Ratings and pass@k keep their own units in gates and in claims. */
import { expect, test } from 'vitest';
import { fixture, json, refusal, run } from '../support/run.ts';

const RATINGS = `--losses ${fixture('ratings.csv')} --score-range 1..10`;
const TRIES = `--losses ${fixture('tries.csv')} --correct --repeats pass@4`;

test('a column that is called a loss cannot be a score in a range', () => {
  expect(refusal(`holdout ${RATINGS} --column loss=new`)).toContain('contradict each other');
});

test('a score that is claimed as a loss is refused, however far it overstates', () => {
  const files = { 'r.csv': `rating\n${'4\n6\n'.repeat(30)}` };
  expect(refusal('check --losses r.csv --score-range 1..10 --reported 8.5', { files })).toContain('reported-score');
});

test('a claim about pass@k is about a test set', () => {
  const { certificate } = json(`holdout ${TRIES}`);
  const { claims } = json(`check ${TRIES} --reported-accuracy 0.6`);
  expect(claims).toMatchObject([{ verdict: 'holds', bound: 'occam-gaffke', recomputed: certificate.value }]);
});

test('a gate on pass@k calls it that', () => {
  expect(run(`holdout ${TRIES} --min-score 0.5 --quiet`).stdout).toContain('The gate passed: the pass@4 is at least');
  expect(refusal(`holdout ${TRIES.replace('pass@4', 'best')} --min-score 0.5`)).toContain('--min-accuracy');
});

test('a bound that is tied to one n does not invite further looks', () => {
  const { assumptions } = json('occam --n 100 --errors 3 --compression-set 5 --bound occam-anytime');
  expect(assumptions.map(({ id }) => id)).not.toContain('random-order');
  expect(assumptions[0].text).toContain('their number was fixed');
});

test.each(['', ' --sweep union=1,1'])('a bare pass@k is the rate, and not its risk%s', (sweep) => {
  const { accuracy } = json(`holdout ${TRIES}`).certificate;
  const { stdout } = run(`holdout ${TRIES} --format value --as score${sweep}`);
  expect(Number(stdout.split('\n')[0])).toBe(accuracy);
});
