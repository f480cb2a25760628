/** Accuracy, gates, and files as plain arguments. */
import { expect, test } from 'vitest';
import { json, refusal, run } from '../support/run.ts';

// With no error in 100 tries, the accuracy is at least 0.05^(1/100) = 0.97048695….
const CLEAN = 'holdout --n 100 --errors 0';
const files = { 'r.csv': 'name,n,errors\ngood,100,0\nbad,100,30\nbad,100,40\nlost,100,\n', 'l.csv': 'a,b\n0,1\n0,0\n' };
const RUNS = 'holdout --runs r.csv --skip-invalid';

test('an accuracy is rounded down, in the sentence, the table and the value, and JSON does not change', () => {
  expect(run(`${CLEAN} --as accuracy`).stdout).toMatch(
    /accuracy of the hypothesis is at least\s0\.9704\..*\nocca[^\n]* 0\.9704 /s,
  );
  const below = 0.05 ** 0.01 - Number(run(`${CLEAN} --as accuracy --format value`).stdout);
  expect(below).toBeGreaterThan(0);
  expect(below).toBeLessThan(1e-9);
  expect(run(`${RUNS} --as accuracy --format value`, { files }).stdout).toMatch(
    /^0\.970486\d+\n0\.61\d+\n0\.51\d+\n\n$/,
  );
  expect(json(`${CLEAN} --as accuracy`)).toEqual(json(CLEAN));
  // The risk lies between 0.23339… and 0.37279….
  expect(run('pac-bayes --n 1000 --risk 0.3 --kl 5 --two-sided --as accuracy').stdout).toMatch(
    /between\s0\.6272\sand\s0\.7667/,
  );
});

test('a gate is in JSON, in the units of the certificate', () => {
  expect(json(`${CLEAN} --min-accuracy 97%`).gate).toEqual({ limit: 0.03, passed: true, verdict: 'passed' });
  expect(json(`${CLEAN} --fail-above 0.02`).gate).toEqual({ limit: 0.02, passed: false, verdict: 'undecided' });
  expect(run(`${CLEAN} --min-accuracy 0.971`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/accuracy may be as low as 0\.970486, which --min-accuracy 0\.971 does not allow/),
  });
  const { gate, runs } = json(`${RUNS} --min-accuracy 0.9`, { files });
  expect([gate.passed, ...runs.map((entry) => entry.gate?.passed)]).toEqual([false, true, false, false, undefined]);
  expect(json(CLEAN)).not.toHaveProperty('gate');
});

test('a result with a gate still checks', () => {
  expect(json('check r.json', { files: { 'r.json': json(`${CLEAN} --min-accuracy 0.9`) } }).passed).toBe(true);
});

test.each(['', ' --best', ' --quiet'])('a gate says how many rows it did not judge%s', (more) => {
  expect(run(`${RUNS} --fail-above 0.9${more}`, { files })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('did not judge 1 row'),
  });
});

test('a gate is a test in JUnit, with unique names, and an annotation on GitHub', () => {
  const { status, stdout } = run(`${RUNS} --fail-above 0.1 --format junit`, { files });
  expect([
    status,
    ...[...stdout.matchAll(/<testcase name="(.*?)".*\n *<([\w-]+)/g)].map(([, name, kind]) => `${name}: ${kind}`),
  ]).toEqual([1, 'good: system-out', 'bad: failure', 'bad (2): failure', 'lost: skipped']);
  expect(stdout).toContain('tests="4" failures="2" errors="0" skipped="1"');
  expect(run(`${RUNS} --fail-above 0.1 --format github`, { files }).stdout).toMatch(/^::error file=r\.csv,line=3,/);
  expect(run(`${CLEAN} --fail-above 0.1 --format github`).stdout).toBe(
    'pacbound: The gate passed: the risk is at most 0.0295131, which meets --fail-above 0.1.\n',
  );
});

test('files after the command are its losses', () => {
  expect(json('occam l.csv --delta 0.1', { files })).toEqual(json('occam --delta 0.1 --losses l.csv', { files }));
  expect(json('occam -', { input: files['l.csv'] }).inputs.n).toBe(2);
});

test.each([
  [`${CLEAN} --min-accuracy 80`, 'write 80%'],
  [`${CLEAN} --min-accuracy 0.9 --fail-above 0.1`, 'contradict'],
  [`${CLEAN} --as accuracy --max-loss 2`, '--max-loss is 2'],
  [`${CLEAN} --min-accuracy 0.5 --max-loss 2`, '--max-loss is 2'],
  [`${CLEAN} --format junit`, 'Pass --fail-above, --min-accuracy or --min-score'],
  [`${CLEAN} --two-sided true`, '"true" belongs to no flag'],
  ['sample-size --epsilon 0.1 --bits 1 --as accuracy', '--as'],
  ['holdout --column a l.csv', 'Put files first'],
  ['holdout l.csv --column a r.csv', 'Put files first'],
  ['occam l.csv --losses r.csv', 'in one place'],
])('%s is refused', (args, message) => {
  expect(refusal(args, { files })).toContain(message);
});
