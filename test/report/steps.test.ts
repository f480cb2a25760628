/** What `--steps` prints must be arithmetic that a student can repeat, for every bound of the catalogue. */
import { evaluate } from 'mathjs';
import { expect, test } from 'vitest';
import { CATALOGUE } from '../../src/bounds/catalogue.ts';
import { fixture, json, run } from '../support/run.ts';

const graded = (i) => `${'xy'[i % 2]},${(i % 7) / 10},${(i % 5) / 10}`;
const predicted = (i) => `${i % 3},${i % 11 ? i % 3 : 7},${i % 13 ? i % 3 : 8},${i % 5 ? i % 3 : 7}`;
const table = (header, row) => `${header}\n${Array.from({ length: 900 }, (_, i) => row(i)).join('\n')}\n`;
const files = { 'g.csv': table('part,a_loss,b_loss', graded), 'v.csv': table('y,a,b,c', predicted) };

const OWN_INPUTS = {
  'occam-binomial': 'occam --n 900 --errors 50 --bits 8',
  macro: 'holdout g.csv --column a_loss --by part --macro',
  'pick-to-learn': 'occam --n 900 --errors 0 --compression-set 5',
  'one-draw': 'pac-bayes --n 900 --risk 0.1 --log-ratio 12',
  deterministic: `probit --data ${fixture('topics.libsvm')}`,
};

function argsFor({ id, command, subject }) {
  const usual = subject === 'vote' ? 'pac-bayes v.csv --label y --vote --posterior prior' : `${command} g.csv`;
  return `${OWN_INPUTS[id] ?? usual} --bound ${id} --union 3`;
}

/** The end of the kl interval on one side of q, by bisection. */
function klEnd(q, budget, far) {
  const part = (a, b) => (a === 0 ? 0 : a * Math.log(a / b));
  let [inside, outside] = [q, far];
  for (let step = 0; step < 60; step++) {
    const p = (inside + outside) / 2;
    if (part(q, p) + part(1 - q, 1 - p) <= budget) inside = p;
    else outside = p;
  }
  return inside;
}

const SPELLINGS = { '−': '-', '·': '*', '√': 'sqrt', '²': '^2', '½': '0.5', 'kl⁺': 'up', 'kl⁻': 'down', ln: 'log' };
const calculated = (text) =>
  evaluate(
    Object.entries(SPELLINGS).reduce((plain, [sign, spelling]) => plain.replaceAll(sign, spelling), text),
    { up: (q, budget) => klEnd(q, budget, 1), down: (q, budget) => klEnd(q, budget, 0) },
  );

/** The formula with its numbers, and the value that it is said to have. Markdown does not wrap them. */
function worked(args) {
  const { stdout, stderr } = run(`${args} --steps --digits 10 --format markdown`, { files });
  const lines = [...stdout.matchAll(/^= (.*)$/gm)].map(([, line]) => line);
  expect(lines, stderr).toHaveLength(2);
  return { formula: lines[0], value: Number(lines[1]), stdout };
}

test.each(CATALOGUE.map((bound) => [bound.id, bound]))('the steps of %s give its certificate', (_, bound) => {
  const args = argsFor(bound);
  const { formula, value, stdout } = worked(args);
  expect(stdout).toContain('divided by 3 tries: δ = 0.01666666667');
  expect(Math.min(1, value)).toBeCloseTo(json(args, { files }).certificate.value, 8);
  // A root or a quantile is stated in words, which must have no symbol left that has a number.
  if (formula.startsWith('the ')) expect(formula).not.toMatch(/(?<!\p{L})[nNqKcksδ](?!\p{L})/u);
  else expect(calculated(formula), formula).toBeCloseTo(value, 7);
});

test('the steps say how a scale and an estimate change the risk', () => {
  const args = 'pac-bayes --n 900 --risk 1 --max-loss 4 --kl 5 --mc-samples 1000';
  const { formula, stdout } = worked(args);
  expect(stdout).toMatch(/δ′ = 0\.01 .*the estimated risk 1, raised to its bound at δ′, divided by 4.*Mapped back/s);
  expect(Number(/\((\S+),/.exec(formula)[1])).toBeCloseTo(klEnd(0.25, Math.log(2 / 0.01) / 1000, 1), 8);
  expect(4 * calculated(formula)).toBeCloseTo(json(args).certificate.value, 7);
});

test('an infinite KL has no formula to work out', () => {
  expect(run('pac-bayes --n 9 --risk 0 --kl inf --steps --quiet').stdout).toContain('No formula is needed');
});

test('the steps of vote-holdout do not call it vacuous for an infinite KL, which it does not pay', () => {
  const files = {
    'l.csv': `a_loss,b_loss\n${'0,0\n'.repeat(40)}`,
    'p.json': { a_loss: 1, b_loss: 0 },
    'q.json': { b_loss: 1 },
  };
  const { status, stdout } = run(
    'pac-bayes l.csv --prior p.json --posterior q.json --vote --bound vote-holdout --steps',
    { files },
  );
  expect(status).toBe(0);
  // The bounds that pay the KL are rightly vacuous in the table above the steps.
  const steps = stdout.slice(stdout.indexOf('The steps of vote-holdout'));
  expect(steps).not.toMatch(/vacuous|undefined/);
  // With no errors, the bound is 1 − 0.05^(1/40) = 0.072158.
  expect(steps).toContain('So the risk is at most 0.07216.');
});
