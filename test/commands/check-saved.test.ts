/** Every kind of saved result holds as it is, and fails once any one of its numbers is moved to the unsafe side. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as withFiles from '../../src/files.ts';
import { check, InputError } from '../../src/index.ts';
import { compactJson } from '../../src/report/json.ts';
import { TIME_LIMIT } from '../support/cases.ts';
import { csv } from '../support/plain-bounds.ts';
import { fixture, folderWith, json, ROOT, refusal, run } from '../support/run.ts';
import { seeded, times } from '../support/sampling.ts';

const files = { ...withFiles };
const random = seeded(11);
const table = (header, row, count = 600) => csv(header, times(count, row));
const group = (i) => ['de', 'en', 'fr'][i % 3];
const wrong = (risk) => Number(random() < risk);
const graded = (most) => (most * random()).toFixed(1);
const predicted = (i, risk) => (i + wrong(risk) * (1 + wrong(0.5))) % 3;
const rating = (least) => least + Math.floor((11 - least) * random());

const folder = folderWith({
  'errors.csv': table('a,b,c', () => [wrong(0.1), wrong(0.12), wrong(0.3)]),
  'losses.csv': table('a,b,c', () => [graded(0.5), graded(0.6), graded(1)]),
  'gap-errors.csv': table('a,b,c', (i) => [wrong(0.1), i % 20 ? wrong(0.3) : '', wrong(0.5)]),
  'bag-errors.csv': table('a,b,c', (i) => times(3, (k) => (i % 3 === k ? '' : wrong(0.05)))),
  'sliced.csv': table('lang,old_loss,new_loss', (i) => [group(i), graded(0.9), graded(0.5 + 0.1 * (i % 3))]),
  'sliced-gaps.csv': table('lang,loss', (i) => [group(i), i % 25 ? graded(0.7) : '']),
  'predictions.csv': table('label,a,b,c', (i) => [i % 3, ...times(3, () => predicted(i, 0.05))]),
  'classifier.csv': table('lang,label,prediction', (i) => [group(i), i % 2, (i + wrong(0.15)) % 2]),
  'ratings.csv': table('old,new', () => [rating(2), rating(5)]),
  'rating.csv': table('rating', () => [rating(5)]),
  'tries.csv': table('task_id,passed', (i) => [`t${Math.floor(i / 5)}`, wrong(0.5)]),
  'summary.csv': 'model,errors,n\nash,60,500\nelm,75,500\noak,195,500\n',
});
const of = (name, options = {}) => ({ losses: join(folder, name), ...options });
const pair = { baseline: 'old_loss', candidate: 'new_loss' };

const KINDS = {
  'a test set': ['holdout', { n: 900, accuracy: 0.9, twoSided: true, union: 3 }],
  hypotheses: ['occam', of('errors.csv', { twoSided: true })],
  'hypotheses with a statistic': ['occam', of('losses.csv', { bound: 'occam-bernstein' })],
  slices: ['holdout', of('sliced.csv', { column: 'old_loss', by: 'lang', bound: 'occam-gaffke', twoSided: true })],
  'slices with missing losses': ['holdout', of('sliced-gaps.csv', { by: 'lang', missing: 'worst', twoSided: true })],
  'a difference': ['diff', of('sliced.csv', { ...pair, twoSided: true })],
  'an undecided difference': ['diff', of('errors.csv', { baseline: 'b', candidate: 'a', delta: 1e-6 })],
  'a difference by slice': ['diff', of('sliced.csv', { ...pair, by: 'lang' })],
  anytime: ['diff', of('sliced.csv', { ...pair, anytime: true, twoSided: true })],
  macro: ['holdout', of('sliced-gaps.csv', { by: 'lang', macro: true, missing: 'worst', twoSided: true })],
  'a macro difference': ['diff', of('sliced.csv', { ...pair, by: 'lang', macro: true })],
  f1: ['holdout', of('classifier.csv', { label: 'label', metric: 'f1', by: 'lang', twoSided: true })],
  ratings: ['holdout', of('rating.csv', { scoreRange: [1, 10] })],
  'a gain in ratings': ['diff', of('ratings.csv', { baseline: 'old', candidate: 'new', scoreRange: [1, 10] })],
  'pass@2': ['holdout', of('tries.csv', { correct: true, repeats: 'pass@2' })],
  compression: ['occam', { n: 2000, compressionSet: 20, errors: 5 }],
  'pick-to-learn': ['occam', { n: 2000, compressionSet: 20, errors: 0, bound: 'pick-to-learn' }],
  'a posterior': ['pacBayes', of('losses.csv', { posterior: 'gibbs:10', twoSided: true })],
  betting: ['pacBayes', of('losses.csv', { posterior: 'gibbs:10', bound: 'betting', twoSided: true })],
  'vote-brier': ['pacBayes', of('predictions.csv', { label: 'label', vote: true, bound: 'vote-brier' })],
  'vote-holdout': ['pacBayes', of('errors.csv', { vote: true, posterior: 'prior', bound: 'vote-holdout' })],
  'out of bag': ['pacBayes', of('bag-errors.csv', { vote: true, outOfBag: true, bound: 'vote-tandem' })],
  'one draw': ['pacBayes', { n: 5000, risk: 0.05, logRatio: 30, twoSided: true }],
  catoni: ['catoni', { n: 5000, risk: 0.05, kl: 30, mcSamples: 9000, lambda: [1, 2] }],
  compare: ['compare', of('losses.csv')],
  'a network': [
    'pacBayes',
    {
      posterior: fixture('network.safetensors'),
      fixedTensors: 'norm.*',
      n: 1e6,
      risk: 0.1,
      exactRisk: true,
      priorGrid: [10, 20],
    },
  ],
  probit: ['probit', { data: fixture('pumps.csv'), bias: true, priorSplit: 0.5, lambda: 2 }],
  'a plan': ['sampleSize', { risk: 0.02, target: 0.05, kl: 50 }],
  'a plan for a power': ['sampleSize', { risk: 0.01, target: 0.02, power: 0.9 }],
  'a plan for a comparison': ['sampleSize', { difference: 0.03, disagreement: 0.2, power: 0.8 }],
  'a ranking': ['rank', of('errors.csv', { union: 2 })],
  'a ranking of graded losses': ['rank', of('losses.csv')],
  'a ranking with missing losses': ['rank', of('gap-errors.csv', { missing: 'worst' })],
  'a ranking of ratings': ['rank', of('ratings.csv', { scoreRange: [1, 10] })],
  'a ranking from a summary': ['rank', of('summary.csv')],
};

/** The path of every number that a result states. What it was computed from, or how it was read, is no statement. */
function numbersIn(value, path = []) {
  if (typeof value === 'number') return [path];
  if (typeof value !== 'object' || value === null) return [];
  const stated = Object.keys(value).filter((key) => !['inputs', 'read', 'schemaVersion', 'weights'].includes(key));
  return stated.flatMap((key) => numbersIn(value[key], [...path, key]));
}

const TOO_LARGE =
  /(lower|confidence|accuracy|score|power|maxErrors|bestRank|candidate\.wins|baseline\.risk|toPlan\.difference)$/;
const unsafeSide = (path) => (TOO_LARGE.test(path.join('.')) ? 1 : -1);

/** Numbers that have a safe side, as opposed to those that only describe. */
const HAS_SAFE_SIDE = /(value|upper|lower|confidence|accuracy|score|macro|Rank)$/;

/**
 * An entry's own bound starts from these, and so they are inputs, which nothing in the file can confirm. A posterior's
 * list is confirmed by its sums, to which a tiny mass adds nothing. A plan holds at any λ that is near enough to its own.
 */
function isUnconfirmable(result, path) {
  const [list, index, key] = path;
  if (result.command === 'sample-size') return key === 'lambda';
  if (list === 'posterior') return result.posterior[index].mass < 1e-3;
  return (list === 'slices' || list === 'hypotheses') && ['risk', 'n', 'complexity'].includes(key);
}

function moved(result, path, side) {
  const copy = structuredClone(result);
  const holder = path.slice(0, -1).reduce((part, key) => part[key], copy);
  const key = path.at(-1);
  const isCount = /^(n|wins|maxErrors|bestRank|worstRank)$/.test(key);
  const step = key === 'examplesToTell' ? holder[key] / 2 : isCount ? 1 : 1e-3 * Math.abs(holder[key]) + 1e-6;
  holder[key] += side * step;
  return copy;
}

function outcomeOf(result) {
  try {
    return check(result, { strict: true }).passed ? 'passes' : 'fails';
  } catch (error) {
    if (error instanceof InputError) return 'refused';
    throw error;
  }
}

describe('a saved result', TIME_LIMIT, () => {
  test.each(Object.entries(KINDS))('of %s answers for every number', async (_, [command, options]) => {
    const result = JSON.parse(compactJson(await files[command](options)));
    expect(check(result, { strict: true }).claims).toMatchObject([{ verdict: 'holds', unchecked: [] }]);
    const paths = numbersIn(result).filter((path) => !isUnconfirmable(result, path));
    const missed = paths.filter((path) => outcomeOf(moved(result, path, unsafeSide(path))) === 'passes');
    expect(missed.map((path) => path.join('.'))).toEqual([]);
    // A rank cannot be better than 1.
    const movable = paths.filter((path) => HAS_SAFE_SIDE.test(path.join('.')) && path.at(-1) !== 'bestRank');
    const blamed = movable.filter((path) => outcomeOf(moved(result, path, -unsafeSide(path))) !== 'passes');
    expect([movable.length > 0, blamed.map((path) => path.join('.'))]).toEqual([true, []]);
  });
});

function edited(result, change) {
  const copy = JSON.parse(compactJson(result));
  change(copy);
  return copy;
}

test('a ranking cannot claim a win, drop a rival or rewrite a pair', async () => {
  const ranking = await files.rank(of('errors.csv'));
  const [first, second] = ranking.models;
  expect(first.beats).not.toContain(second.name);
  const claimed = edited(ranking, ({ models }) => models[0].beats.push(second.name));
  expect(check(claimed).claims[0]).toMatchObject({
    verdict: 'understated',
    fault: expect.stringContaining('not shown to beat'),
  });
  expect(() => check(edited(ranking, ({ inputs }) => inputs.models.pop()))).toThrow('a row and a column for each');
  expect(() => check(edited(ranking, ({ inputs }) => inputs.pairs.wins[0][1]++))).toThrow('does not fit their risks');
  expect(() => check(edited(ranking, ({ models }) => delete models[1].upper))).toThrow(
    'models[1].upper: it is missing',
  );
});

test('a certificate cannot be moved to another hypothesis, subject or level', async () => {
  const result = await files.occam(of('errors.csv'));
  const withCertificate = (change) => edited(result, ({ certificate }) => Object.assign(certificate, change));
  expect(check(withCertificate({ hypothesis: 'c' })).claims[0].fault).toContain('the hypothesis "c"');
  expect(() => check(withCertificate({ subject: 'vote' }))).toThrow('subject');
  expect(() => check(edited(result, ({ budget }) => Object.assign(budget[0], { delta: 0.01 })))).toThrow('budget');
  expect(() => check(edited(result, ({ inputs }) => Object.assign(inputs, { kl: 0 })))).toThrow(
    'one of kl, complexity',
  );
  expect(() => check(edited(result, ({ inputs }) => Object.assign(inputs, { anytime: true })))).toThrow('one n only');
  const cheaper = edited(result, ({ hypotheses }) => Object.assign(hypotheses[2], { complexity: 0 }));
  expect(check(cheaper).claims[0].fault).toContain('prior masses');
});

test('a gate cannot be said to have passed or failed where it is undecided', () => {
  const verdicts = (args, gateOf) => {
    const result = json(args);
    const changes = [{}, { passed: true }, { verdict: 'passed' }, { verdict: 'failed' }];
    return changes.map((change) => outcomeOf(edited(result, (copy) => Object.assign(gateOf(copy), change))));
  };
  const expected = ['passes', 'fails', 'fails', 'fails'];
  expect(verdicts('holdout --n 200 --errors 21 --min-accuracy 90%', ({ gate }) => gate)).toEqual(expected);
  expect(verdicts('holdout --errors 2 --sweep n=30,900 --fail-above 0.1', ({ gate }) => gate)).toEqual(expected);
  expect(outcomeOf(json('holdout --n 200 --errors 40 --min-accuracy 90%'))).toBe('passes');
});

test('an older file says what it saved too little to recompute', () => {
  const older = (name) => join(ROOT, 'test', 'saved', `${name}-1.json`);
  const [compare] = check(JSON.parse(readFileSync(older('compare'), 'utf8'))).claims;
  expect(compare).toMatchObject({ verdict: 'holds', unchecked: expect.arrayContaining(['bounds.kl']) });
  const { status, stdout } = run(['check', older('out-of-bag')]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/only in\spart.*What was not checked/s)]);
});

test('a saved result keeps its guesses when it is checked', () => {
  const saved = json('holdout r.csv', { files: { 'r.csv': 'gpt4\n0\n1\n0\n0\n' } });
  const options = { files: { 's.json': saved } };
  expect(json('check s.json', options).guesses).toMatchObject([{ id: 'direction' }]);
  expect(refusal('check s.json --no-guess', options)).toContain('--higher-is-better');
});

// These files are never regenerated: they stand for what users have saved.
test.each([
  'ranking',
  'ranking-graded',
  'ranking-summary',
  'comparison-plan',
  'anytime',
  'macro',
  'metric',
  'score-range',
  'pass-at-k',
  'compression',
  'vote-brier',
  'vote-holdout',
  'row-inputs',
])('the sample %s is still checked whole', async (kind) => {
  const { claims } = await files.check(join(ROOT, 'test', 'saved', `${kind}-1.json`), { strict: true });
  expect(claims).toMatchObject([
    { verdict: 'holds', unchecked: [], recomputed: expect.closeTo(claims[0].reported, 9) },
  ]);
});
