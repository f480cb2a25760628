/** Risks that are estimates: from draws, from a subsample, or out of bag. */
import { expect, test } from 'vitest';
import { occam, pacBayes } from '../../src/index.ts';
import { binomialUp, csv, ids, klDown, klUp, mean, pacBayesKl, xi } from '../support/plain-bounds.ts';
import { json, refusal } from '../support/run.ts';

const MC_NATS = Math.log(2 / 0.01);
const holds = (result) => json('check - --strict', { input: JSON.stringify(result) }).claims[0].verdict;

test('fresh draws count once for each example that the bound uses', () => {
  const result = pacBayes({ n: 900, priorExamples: 400, risk: 0.1, kl: 5, mcSamples: 3, freshDraws: true });
  expect(result.certificate.value).toBeCloseTo(pacBayesKl(500, klUp(0.1, MC_NATS / 1500), 5), 11);
  expect(ids(result.assumptions)).toContain('fresh-draws');
  expect(holds(result)).toBe('holds');
});

test('a subsample is corrected at both ends, and its loss is graded', () => {
  const result = occam({ n: 1e6, errors: 40, subsample: 500, complexity: 30, twoSided: true, union: 2 });
  const [estimate, budget] = [(MC_NATS + Math.LN2) / 500, (30 + Math.log(80)) / 1e6];
  expect(result.certificate).toMatchObject({
    id: 'occam-kl',
    confidence: 0.94,
    value: expect.closeTo(klUp(klUp(0.08, estimate), budget), 11),
    lower: expect.closeTo(klDown(klDown(0.08, estimate), budget), 11),
  });
  expect(holds(result)).toBe('holds');
});

// On zeros and ones Gaffke's bound is the binomial one, which gives an independent value.
const RISKS = Array.from({ length: 80 }, (_, i) => Number(i % 10 === 0));
const FILES = {
  'column.csv': csv('risk', RISKS),
  'row.csv': csv(
    RISKS.map((_, i) => `d${i}`),
    [RISKS],
  ),
  'list.json': RISKS,
  'scores.csv': csv(
    'accuracy',
    RISKS.map((risk) => 1 - risk),
  ),
  'matrix.csv': csv(
    RISKS.map((_, i) => `d${i}`),
    new Array(500).fill(RISKS),
  ),
  'same.csv': csv('a,b,c', ['0,0,0', '1,1,1', '0,0,0', '0,0,0']),
  'wide.csv': csv('a,b,c', ['0,1,0', '1,1,0']),
};

test.each([
  '--draw-risks column.csv',
  '--draw-risks row.csv',
  '--draw-risks list.json',
  '--draw-risks scores.csv --correct',
  '--draws matrix.csv --mc-bound gaffke',
])("%s is corrected by Gaffke's bound", (flags) => {
  const result = json(`pac-bayes --n 500 --kl 5 ${flags}`, { files: FILES });
  expect(result.certificate.value).toBeCloseTo(pacBayesKl(500, binomialUp(8, 80, 0.01), 5), 9);
  expect([holds(result), ids(result.notes).includes('preprint')]).toEqual(['holds', true]);
});

test("two sides and several tries each divide δ′, and --mc-bound kl undoes Gaffke's", () => {
  const { certificate } = json('pac-bayes --n 500 --kl 5 --draw-risks column.csv --two-sided --union 5', {
    files: FILES,
  });
  expect(certificate.value).toBeCloseTo(pacBayesKl(500, binomialUp(8, 80, 0.001), 5, 0.01), 9);
  expect(certificate.lower).toBeCloseTo(klDown(1 - binomialUp(72, 80, 0.001), (5 + Math.log(xi(500) / 0.01)) / 500), 9);
  expect(json('catoni --n 500 --kl 5 --draw-risks column.csv --mc-bound kl', { files: FILES }).certificate).toEqual(
    json('catoni --n 500 --kl 5 --risk 0.1 --mc-samples 80').certificate,
  );
});

test.each([
  ['--draws same.csv', 'identical-draws'],
  ['--draws wide.csv', 'wide-draws'],
  ['--n 9000 --risk 0.1 --mc-samples 30', 'monte-carlo-term'],
])('%s gets the note %s, and a sound run does not', (flags, note) => {
  expect(ids(json(`pac-bayes --kl 5 ${flags}`, { files: FILES }).notes)).toContain(note);
  expect(ids(json('pac-bayes --kl 5 --draws matrix.csv --fresh-draws', { files: FILES }).notes)).not.toContain(note);
});

test.each([
  ['pac-bayes --kl 5 --draw-risks column.csv', /needs --n/],
  ['pac-bayes --n 4 --kl 5 --draw-risks same.csv', /several columns.*--draws/],
  ['pac-bayes --n 9 --kl 5 --risk 0 --mc-samples 9 --mc-bound gaffke', /--draw-risks/],
  ['pac-bayes --kl 5 --draws same.csv --mc-bound gaffke --fresh-draws', /--fresh-draws would have no effect/],
  ['pac-bayes --n 9 --kl 5 --risk 0 --mc-samples 9 --confidence 99%', /--delta and --mc-delta/],
  ['occam --n 9 --risk 0 --bits 1 --subsample 10', /--subsample: 10 is more/],
  ['occam --n 99 --errors 11 --bits 1 --subsample 10', /--errors: 11/],
  ['occam same.csv --subsample 2', /one hypothesis/],
  ['pac-bayes same.csv --out-of-bag', /--vote/],
  ['pac-bayes same.csv --vote --out-of-bag --missing worst', /--missing/],
])('refuses %s', (args, message) => {
  expect(refusal(args, { files: FILES })).toMatch(message);
});

test('kl-anytime survives repeated looks only with an exact risk and no rows set aside', () => {
  const fixesN = (more) =>
    pacBayes({ n: 99, risk: 0.1, kl: 1, bound: 'kl-anytime', ...more }).assumptions[0].text.includes(
      'number was fixed',
    );
  expect([{}, { mcSamples: 9 }, { priorExamples: 9 }].map(fixesN)).toEqual([false, true, true]);
});

test('out of bag, each member and each pair has its own examples', () => {
  const cells = Array.from({ length: 3000 }, (_, i) =>
    [2, 3, 5].map((step, h) => (i % step === 0 ? '' : Number((i + h) % (37 + h) === 0))),
  );
  const files = {
    'l.csv': csv(
      'id,a,b,c',
      cells.map((row, i) => [i, ...row]),
    ),
  };
  const pairs = [0, 1, 2].flatMap((one) =>
    [0, 1, 2].map((other) =>
      cells.filter((row) => row[one] !== '' && row[other] !== '').map((row) => row[one] * row[other]),
    ),
  );
  const result = json('pac-bayes l.csv --vote --out-of-bag --posterior prior --bound vote-tandem', { files });
  const members = [0, 4, 8].map((pair) => mean(pairs[pair]));
  expect(result.inputs.n).toBe(1000);
  expect(result.certificate.value).toBeCloseTo(4 * pacBayesKl(1000, mean(pairs.map(mean)), 0), 11);
  expect(result.bounds.find(({ id }) => id === 'vote-first-order').value).toBeCloseTo(
    2 * pacBayesKl(1500, mean(members), 0),
    11,
  );
  expect([holds(result), ids(result.assumptions).includes('random-bags')]).toEqual(['holds', true]);
});

test('out of bag, a member or a pair with no example is an error', () => {
  const args = 'pac-bayes l.csv --vote --out-of-bag';
  expect(refusal(args, { files: { 'l.csv': 'id,a,b\nx,0,\ny,1,\n' } })).toMatch(/"b" was trained on every example/);
  expect(refusal(`${args} --bound vote-tandem`, { files: { 'l.csv': 'id,a,b\nx,0,\ny,,1\n' } })).toMatch(/each pair/);
});

test.each([
  ['pac-bayes --draws graded --kl 1 --vote', '--vote needs 0-1 loss'],
  ['pac-bayes --draw-risks risks --n 99 --kl 1 --repeats best', 'pick among the draws'],
  ['pac-bayes --draw-risks graded --n 99 --kl 1 --label a', 'no predictions'],
  ['pac-bayes --draw-risks graded --column a --n 99 --kl 1 --clip --two-sided', 'no lower end'],
  ['pac-bayes --draw-risks uneven --n 1000 --kl 1', 'the same n examples'],
  ['holdout summary --clip --two-sided', 'no lower end'],
  ['occam --n 99 --errors 1 --subsample 9 --bits 1 --bound occam-binomial', 'a subsample only estimates'],
  ['occam --n 99 --errors 10 --subsample 9 --bits 1', 'Check --subsample'],
])('two valid steps that make no valid bound: %s', (args, reason) => {
  const files = {
    graded: 'a,b\n0.1,0\n0.3,0.2\n0,0\n',
    risks: 'id,v\nx,0.1\nx,0.9\ny,0.1\ny,0.8\n',
    summary: 'name,risk,n\na,0.5,1000\n',
    uneven: 'name,risk,n\na,0.5,1000\nb,0.4,10\n',
  };
  expect(refusal(args, { files })).toContain(reason);
});

test("one draw's losses are no risks of draws", () => {
  const files = { 'losses.csv': `risk\n${'0\n1\n0\n'.repeat(20)}`, 'zeros.csv': `risk\n${'0\n'.repeat(60)}` };
  for (const sizes of ['--n 60', '--n 100 --prior-examples 40'])
    expect(refusal(`pac-bayes --kl 5 --draw-risks losses.csv ${sizes}`, { files })).toMatch(/one draw.*--draws/s);
  expect(json('pac-bayes --kl 5 --draws losses.csv --n 60', { files }).inputs.mcSamples).toBe(1);
  expect(json('pac-bayes --kl 5 --draw-risks losses.csv --n 500', { files }).inputs.mcSamples).toBe(60);
  expect(json('pac-bayes --kl 5 --draw-risks zeros.csv --n 60', { files }).inputs.mcSamples).toBe(60);
});
