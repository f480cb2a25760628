/** A gate is passed, failed or undecided, and says which in every format. */
import { expect, test } from 'vitest';
import { json, run } from '../support/run.ts';

const flat = (text) => text.replace(/\s+/g, ' ');

// The one-sided Clopper-Pearson limits at 95% are, for 5, 21 and 40 errors of 200, at most 0.0519, from 0.0714 to
// 0.1477, and at least 0.1545.
const GATES = [
  ['passed', 5, 0, 'The gate passed'],
  ['undecided', 21, 1, 'The gate is undecided'],
  ['failed', 40, 1, 'The gate failed'],
];

test.each(GATES)('%s, with %i errors of 200', (verdict, errors, status, words) => {
  const args = `holdout --n 200 --errors ${errors} --fail-above 0.1`;
  expect(json(args).gate).toEqual({ limit: 0.1, passed: status === 0, verdict });
  for (const format of ['table --quiet', 'markdown', 'github']) {
    const outcome = run(`${args} --format ${format}`);
    expect([outcome.status, outcome.stdout.includes(words)], format).toEqual([status, true]);
  }
  expect(run(`${args} --format csv`).stderr).toContain(words);
  const { stdout } = run(`${args} --format junit`);
  expect(stdout).toContain(status === 0 ? '<system-out>passed' : `<failure type="over-limit" message="${verdict}: `);
  expect(/fresh examples.*--anytime/.test(flat(run(args).stdout))).toBe(verdict === 'undecided');
});

test('the words give both ends in the units of the flag, rounded outward', () => {
  expect(flat(run('holdout --n 200 --errors 21 --min-accuracy 90% --quiet').stdout)).toContain(
    'the accuracy may be as low as 0.8523, which --min-accuracy 0.9 does not allow, but it may be as high as 0.9286.',
  );
});

test('a bound that passes is never printed beyond its limit', () => {
  // 1 − 0.05^(1/100) is 0.02951305….
  expect(flat(run('holdout --n 100 --errors 0 --fail-above 0.029514 --quiet --digits 2').stdout)).toContain(
    'at most 0.029514, which meets',
  );
});

test('a bound with no lower end is never failed', () => {
  const args = 'catoni --n 10000 --risk 0.9 --kl 1 --fail-above 0.1';
  expect(json(args).gate.verdict).toBe('undecided');
  expect(run(args).stderr).toContain('no other end');
});

test('each run has its verdict, and the worst is that of the gate', () => {
  const files = { 'r.csv': 'name,errors\na,5\nb,21\nc,40\nd,21\n' };
  const args = 'holdout --runs r.csv --n 200 --fail-above 0.1';
  const { gate, runs } = json(args, { files });
  expect([gate, ...runs.map((entry) => entry.gate)].map(({ verdict }) => verdict)).toEqual([
    'failed',
    'passed',
    'undecided',
    'failed',
    'undecided',
  ]);
  expect(run(`${args} --format value --quiet`, { files }).stderr).toContain(
    'The gate failed: of 4 rows, 1 passed, 1 failed and 2 undecided.',
  );
  expect(run(`${args} --format github`, { files }).stdout.match(/title=[^:]*/g)).toEqual([
    'title=b is undecided',
    'title=c failed',
    'title=d is undecided',
  ]);
});

test('a failed slice is named, although a small one has the worse certificate', () => {
  const files = { 'l.csv': `part,loss\n${'large,1\nlarge,0\n'.repeat(100)}small,0\n` };
  const args = 'holdout l.csv --by part --fail-above 0.3';
  expect(json(args, { files }).certificate.slice).toBe('small');
  expect(run(args, { files }).stderr).toContain('The gate failed: in the slice "large"');
  expect(run(`${args} --format junit`, { files }).stdout.match(/type="[\w-]+" message="\w+: /g)).toEqual([
    'type="over-limit" message="failed: ',
    'type="over-limit" message="undecided: ',
  ]);
});

test('with --anytime, more examples may be added', () => {
  const { stdout } = run('holdout --n 200 --errors 21 --anytime --fail-above 0.1');
  expect(flat(stdout)).toMatch(/at every look.*add examples and look again/);
  expect(stdout).not.toContain('fresh');
});
