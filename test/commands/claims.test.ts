/** What a claim is taken to be about, and costs that must not be dropped. */
import { expect, test } from 'vitest';
import { check, holdout, occam, pacBayes, sampleSize } from '../../src/index.ts';
import { binomialUp, ids, pacBayesKl } from '../support/plain-bounds.ts';
import { json, refusal, TREES } from '../support/run.ts';

const first = (claims, flags = '') => json(`check c${flags}`, { files: { c: claims } }).claims[0];
const EXACT = binomialUp(27, 1000, 0.05);

test('a claim with nothing but a sample is about a test set', () => {
  expect(first('n,errors,reported\n1000,27,0.04\n')).toMatchObject({
    bound: 'occam-binomial',
    verdict: 'holds',
    recomputed: expect.closeTo(EXACT, 11),
  });
  expect(json('check --n 1000 --risk 0.027 --reported 0.05').claims[0].bound).toBe('occam-kl');
});

test.each([
  ['an empty cell', 'n,risk,kl,reported\n1000,0.1,,0.13\n', ''],
  ['a null', [{ n: 1000, risk: 0.1, kl: null, reported: 0.13 }], ''],
  [
    'another record',
    [
      { n: 1000, risk: 0.1, reported: 0.13 },
      { n: 9, risk: 0, kl: 1, reported: 1 },
    ],
    '',
  ],
  ['a flag', 'n,risk,reported\n1000,0.1,0.13\n', ' --bits 9'],
  ['draws', 'n,risk,mc_samples,reported\n1000,0.1,9,0.13\n', ''],
])('a cost in %s keeps a claim from passing as one about a test set', (_, claims, flags) => {
  expect(refusal(`check c${flags}`, { files: { c: claims } })).toMatch(/--kl/);
});

test('with a vote, a claim and compare are about the vote', () => {
  expect(first('n,risk,kl,vote,reported\n1000,0.1,5,true,0.2\n')).toMatchObject({
    bound: 'vote-first-order',
    verdict: 'understated',
    recomputed: expect.closeTo(2 * pacBayesKl(1000, 0.1, 5), 11),
  });
  const { certificate, inputs, notes } = json(['compare', ...TREES, '--vote']);
  expect([certificate, inputs.families]).toEqual([json(['pac-bayes', ...TREES, '--vote']).certificate, undefined]);
  expect(notes.find(({ id }) => id === 'vote-weights').text).toContain('chosen for vote-first-order');
});

test.each([
  ['0.9629', 'holds'],
  ['96.29%', 'holds'],
  ['0.963', 'rounded'],
  ['0.96300', 'understated'],
  ['1', 'understated'],
])('a claimed accuracy of %s: %s', (accuracy, verdict) => {
  expect(1 - EXACT).toBeCloseTo(0.962957, 6);
  expect(first(`n,errors,reported-accuracy\n1000,27,${accuracy}\n`).verdict).toBe(verdict);
  expect(json(`check --n 1000 --errors 27 --reported-accuracy ${accuracy}`).claims[0].verdict).toBe(verdict);
});

test('decimal commas are read in what is reported too', () => {
  expect(first('n;risk;reported\n1000;0,1;0,15\n').reported).toBe(0.15);
});

test('a reported 0 is never rounded', () => {
  expect(first('n,errors,reported\n1e6,0,0.000\n', ' --rounded-inputs').verdict).toBe('understated');
});

test.each([
  ['n,accuracy,reported\n1000,0.95,0.93\n', /reported-accuracy/],
  ['n,accuracy,reported\n1000,1,1\n', /reported-accuracy/],
  ['n,risk,reported,reported_accuracy\n9,0,0.5,0.5\n', /both/],
  ['n,risk,max_loss,reported_accuracy\n9,0,2,0.5\n', /\[0, 1\]/],
  ['n,risk,reported_accuracy\n9,0,93\n', /93\.5%/],
  ['n;risk;kl;reported\n900;0;1.200;1\n', /"1\.200"/],
  ['n,difference,bound,reported\n9,-2,occam-kl,0\n', /outside \[-1, 1\]/],
])('refuses %j', (claims, message) => {
  expect(refusal('check c', { files: { c: claims } })).toMatch(message);
});

test('--column names columns of the claims, or else of their losses', () => {
  const files = {
    'paper.csv': 'size,mistakes,ours\n1000,27,0.04\n',
    'c.json': [
      { losses: 'l.csv', bound: 'occam-binomial', reported: 1 },
      { n: 9, risk: 0, kl: 0, reported: 1 },
    ],
    'l.csv': 'a,b\n0,1\n0,0\n0,1\n',
  };
  const recomputed = (args) => json(args, { files }).claims[0].recomputed;
  expect(recomputed('check paper.csv --column n=size errors=mistakes reported=ours')).toBeCloseTo(EXACT, 11);
  expect(recomputed('check c.json --column b')).toBeCloseTo(binomialUp(2, 3, 0.05), 11);
  expect(refusal('check paper.csv --column n=size reported=ours', { files })).toMatch(/"mistakes".*--column/);
});

test('the library checks claims, with their arrays, and its own results', () => {
  const { claims, passed } = check(
    [
      { name: 'short', n: 1000, errors: 27, reported: 0.036 },
      { losses: { a: [0, 0, 1] }, bound: 'occam-binomial', reported: 0.9 },
      pacBayes({ n: 1000, risk: 0.1, kl: 5 }),
      sampleSize({ epsilon: 0.1, bits: 3 }),
    ],
    { delta: 0.05 },
  );
  expect([passed, ...claims.map(({ verdict }) => verdict)]).toEqual([false, 'understated', 'holds', 'holds', 'holds']);
  expect(claims[1].recomputed).toBeCloseTo(binomialUp(1, 3, 0.05), 11);
  expect(() => check({ n: 9, errors: 0, unoin: 2, reported: 1 })).toThrow(/"union"/);
  expect(() => check([])).toThrow(/checking nothing/);
});

test('costs in a table of runs are paid, on top of those in flags', () => {
  const input = 'n,risk,kl,prior_examples,union\n1000,0.1,3,400,7\n1000,0.2,3,0,1\n';
  const value = (flags) => json(`pac-bayes --runs - ${flags}`, { input });
  expect(value('--union 3').runs.map(({ certificate }) => certificate.value)).toEqual([
    expect.closeTo(pacBayesKl(600, 0.1, 3, 0.05 / 21), 11),
    expect.closeTo(pacBayesKl(1000, 0.2, 3, 0.05 / 3), 11),
  ]);
  expect(value('--prior-examples 100').runs.map(({ inputs }) => inputs.n)).toEqual([600, 900]);
  expect(value('--best').certificate.value).toBeCloseTo(pacBayesKl(600, 0.1, 3, 0.05 / 14), 11);
});

test('scaling a prior up is an assumption, and the posterior can be scaled alone', () => {
  const given = { losses: [[0, 1]], prior: [0.001, 0.001], posterior: [1, 1] };
  const whole = pacBayes({ ...given, normalize: true });
  expect(whole.assumptions.find(({ id }) => id === 'whole-class').text).toMatch(
    /--normalize multiplied its masses by 500\./,
  );
  expect(pacBayes({ ...given, normalizePosterior: true }).inputs.kl).toBeCloseTo(Math.log(500), 12);
  expect(ids(occam({ losses: [[0, 1]], prior: [3, 1], normalize: true }).assumptions)).not.toContain('whole-class');
});

test('a confidence is δ by its typed decimals, and an accuracy gives a lower bound on it', () => {
  expect([0.99, 0.07].map((confidence) => holdout({ n: 9, errors: 0, confidence }).inputs.delta)).toEqual([0.01, 0.93]);
  const { value, accuracy } = holdout({ n: 1000, accuracy: 0.9 }).certificate;
  expect(1 - value - accuracy).toSatisfy((gap) => gap > 0 && gap < 1e-15);
  expect(holdout({ n: 1000, risk: 0.1 }).certificate.accuracy).toBeUndefined();
});

test("what was assumed in reading a claim's file is noted, once", () => {
  const files = {
    c: 'losses,bound,reported\nl.csv,occam-kl,0.9\nl.csv,occam-binomial,0.9\n',
    'l.csv': `outcome\n${'True\nFalse\nFalse\n'.repeat(9)}`,
  };
  expect(ids(json('check c', { files }).notes).filter((id) => id === 'true-is-error')).toHaveLength(1);
});

test("the guesses of a claim's file are shown, and --no-guess refuses them", () => {
  const files = { c: 'losses,bound,reported\nr.csv,occam-kl,0.9\n', 'r.csv': `gpt4\n${'1\n0\n0\n'.repeat(9)}` };
  expect(ids(json('check c', { files }).guesses)).toEqual(['direction']);
  expect(refusal('check c --no-guess', { files })).toContain('--lower-is-better');
  const settled = json('check c --no-guess --lower-is-better', { files });
  expect([settled.guesses, ids(settled.notes).includes('unused-flag')]).toEqual([[], false]);
});

test('a claim may be about any kind of test set, beside others that have a KL', () => {
  const files = {
    'rating.csv': `rating\n${'9\n10\n7\n9\n'.repeat(50)}`,
    'p.csv': `label,prediction\n${'1,1\n0,0\n'.repeat(90)}${'1,0\n'.repeat(10)}`,
  };
  const claims = (claim) => ({ files: { ...files, c: [claim, { n: 9, risk: 0, kl: 0, reported: 1 }] } });
  const finding = (claim) => json('check c', claims(claim)).claims[0];
  const certified = (args) => json(`holdout ${args}`, { files }).certificate;

  expect(finding({ n: 1000, errors: 27, anytime: true, reported: 0.04 })).toMatchObject({
    bound: 'occam-anytime',
    verdict: 'understated',
  });

  const recall = { losses: 'p.csv', label: 'label', metric: 'recall' };
  expect(finding({ ...recall, 'reported-accuracy': 0.8 })).toMatchObject({
    verdict: 'holds',
    recomputed: expect.closeTo(binomialUp(10, 100, 0.05), 11),
  });
  expect(refusal('check c', claims({ ...recall, reported: 0.9 }))).toContain('reported-accuracy');

  const rating = { losses: 'rating.csv', 'score-range': '1..10' };
  const { score } = certified('rating.csv --score-range 1..10');
  const verdicts = [-0.01, 0.01].map((more) => finding({ ...rating, 'reported-score': score + more }).verdict);
  expect(verdicts).toEqual(['holds', 'understated']);
  expect(refusal('check c', claims({ ...rating, reported: 8.7 }))).toContain('reported-score');
});

test('what a flag implies goes only to the claims that take the flag', () => {
  expect(first('n,risk,kl,reported\n1000,0.1,5,0.16\n', ' --score-range 1..10').recomputed).toBeCloseTo(
    pacBayesKl(1000, 0.1, 5),
    11,
  );
});
