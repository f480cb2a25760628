import { expect, test } from 'vitest';
import { diff, holdout, InputError } from '../../src/index.ts';
import { Random } from '../../src/numeric/random.ts';
import { binomialUp, csv, klDown, klUp, mean } from '../support/plain-bounds.ts';
import { json, refusal, run } from '../support/run.ts';

const N = 200;
const baseline = Array.from({ length: N }, (_, i) => Number(i % 4 === 0));
const candidate = Array.from({ length: N }, (_, i) => Number(i % 8 === 0 || i % 50 === 1));
const shifted = (one, other) => mean(one.map((loss, i) => (loss - other[i] + 1) / 2));
const NATS = Math.log(20);

test('it bounds the mean of (d + 1)/2, and reports twice that less 1', () => {
  const { certificate, inputs, models, skipped } = diff({ baseline, candidate, bound: 'occam-kl', twoSided: true });
  const q = shifted(candidate, baseline);
  expect(certificate).toMatchObject({
    subject: 'difference',
    value: expect.closeTo(2 * klUp(q, Math.log(40) / N) - 1, 11),
    lower: expect.closeTo(2 * klDown(q, Math.log(40) / N) - 1, 11),
  });
  expect(inputs).toMatchObject({ n: N, difference: expect.closeTo(-21 / N, 14) });
  expect(models).toMatchObject({ baseline: { risk: 0.25, wins: 4 }, candidate: { risk: 29 / N, wins: 25 } });
  expect(skipped).toEqual([]);
});

test('where two models always agree, only the unseen examples could differ', () => {
  const { certificate } = diff({ baseline, candidate: baseline, maxLoss: 3 });
  expect(certificate).toMatchObject({ id: 'occam-gaffke', value: expect.closeTo(3 * (1 - 0.05 ** (1 / N)), 9) });
});

test('a candidate that always wins is not certified below the exact value', () => {
  const { value } = diff({ baseline: [1, 1, 1], candidate: [0, 0, 0], bound: 'occam-kl' }).certificate;
  expect(value - (1 - 2 * 0.05 ** (1 / 3))).toSatisfy((excess) => excess >= 0 && excess < 1e-12);
});

test('it says about how many examples would tell, and that many do', () => {
  const pattern = (copies, losses) => Array.from({ length: 10 * copies }, (_, i) => losses[i % 10]);
  const at = (copies) =>
    diff({
      baseline: pattern(copies, [1, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
      candidate: pattern(copies, [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]),
    });
  const enough = at(2).examplesToTell;
  expect(at(Math.ceil(enough / 10)).certificate.value).toBeLessThan(0);
  expect(at(Math.ceil(enough / 10)).examplesToTell).toBeUndefined();
  expect(at(Math.floor(enough / 12)).certificate.value).toBeGreaterThan(0);
});

test('equal models are called better in at most δ of the trials', () => {
  const random = new Random(5);
  const draw = () => Array.from({ length: 60 }, () => Number(random.uniform() < 0.3));
  const trials = Array.from({ length: 600 }, () => diff({ baseline: draw(), candidate: draw(), delta: 0.2 }));
  const wrong = trials.filter(({ certificate }) => certificate.value < 0).length;
  expect(wrong).toSatisfy((count) => count > 30 && count <= 120);
});

const rows = (losses, order = (list) => list) => csv('id,loss', order(losses.map((loss, i) => `q${i},${loss}`)));
const FILES = { 'old.csv': rows(baseline), 'new.csv': rows(candidate, (list) => list.toReversed()) };

test('two files are joined by id, and a saved result is checked', () => {
  const result = json('diff old.csv new.csv --two-sided', { files: FILES });
  expect(result.certificate).toEqual(diff({ baseline, candidate, twoSided: true }).certificate);
  const verdict = (change) =>
    json('check -', { input: JSON.stringify({ ...result, certificate: { ...result.certificate, ...change } }) })
      .claims[0].verdict;
  const { value, lower } = result.certificate;
  expect([{}, { value: value - 0.002 }, { lower: lower + 0.002 }].map(verdict)).toEqual([
    'holds',
    'understated',
    'understated',
  ]);
});

test('a missing loss counts against the candidate at the upper end, and for it at the lower', () => {
  const cells = (losses, gap) => losses.map((loss, i) => (i % 20 === gap ? '' : loss));
  const filled = (losses, gap, value) => cells(losses, gap).map((cell) => (cell === '' ? value : cell));
  const [old, recent] = [cells(baseline, 0), cells(candidate, 3)];
  const files = {
    'l.csv': csv(
      'old,new',
      old.map((loss, i) => `${loss},${recent[i]}`),
    ),
  };
  const { certificate } = json(
    'diff l.csv --baseline old --candidate new --missing worst --two-sided --bound occam-kl',
    { files },
  );
  const budget = Math.log(40) / N;
  expect(certificate.value).toBeCloseTo(
    2 * klUp(shifted(filled(candidate, 3, 1), filled(baseline, 0, 0)), budget) - 1,
    11,
  );
  expect(certificate.lower).toBeCloseTo(
    2 * klDown(shifted(filled(candidate, 3, 0), filled(baseline, 0, 1)), budget) - 1,
    11,
  );
});

test.each([
  ['diff old.csv', /two|--baseline/],
  ['diff old.csv new.csv --baseline old', /--candidate/],
  ['diff old.csv new.csv --bound occam-binomial', /0-1 loss/],
  ['diff s.csv --baseline a --candidate b', /each example/],
])('refuses %s', (args, message) => {
  expect(refusal(args, { files: { ...FILES, 's.csv': 'name,errors,n\na,1,9\nb,2,9\n' } })).toMatch(message);
});

test('the library wants two arrays of one length', () => {
  expect(() => diff({ baseline })).toThrow(InputError);
  expect(() => diff({ baseline, candidate: [0] })).toThrow(/has 1 losses, and the first has 200/);
});

const by = baseline.map((_, i) => (i % 10 < 6 ? 10 : i % 10 < 9 ? 9 : 2));
const part = (losses, slice) => losses.filter((_, i) => by[i] === slice);

test('slices share δ, each with its own n, and the worst is the certificate', () => {
  const { slices, macro, certificate, budget, hypotheses } = holdout({ losses: { model: baseline }, by });
  const expected = [2, 9, 10].map((slice) => {
    const losses = part(baseline, slice);
    return {
      name: `${slice}`,
      n: losses.length,
      value: binomialUp(losses.filter(Boolean).length, losses.length, 0.05 / 3),
    };
  });
  expect(slices).toMatchObject(expected.map((slice) => ({ ...slice, value: expect.closeTo(slice.value, 11) })));
  expect(macro).toBeCloseTo(mean(expected.map(({ value }) => value)), 11);
  expect(certificate).toMatchObject({ slice: '9', value: Math.max(...slices.map(({ value }) => value)) });
  expect([budget[0].splits, hypotheses]).toEqual([[{ id: 'slices', ways: 3 }], undefined]);
});

test('one graded loss in any slice makes all of them graded', () => {
  expect(holdout({ losses: { model: [0, 1, 0.5, 0] }, by: ['a', 'a', 'b', 'b'] }).certificate.id).toBe('occam-kl');
});

test('slices of a difference, with their column in one of the files, pass a gate only all together', () => {
  const files = {
    ...FILES,
    'old.csv': csv(
      'id,loss,kind',
      baseline.map((loss, i) => `q${i},${loss},${by[i]}`),
    ),
  };
  const args = 'diff old.csv new.csv --by kind --bound occam-kl';
  const result = json(args, { files });
  const exact = [2, 9, 10].map((slice) => {
    const [old, recent] = [part(baseline, slice), part(candidate, slice)];
    return 2 * klUp(shifted(recent, old), (NATS + Math.log(3)) / old.length) - 1;
  });
  expect(result.slices.map(({ value }) => value)).toEqual(exact.map((value) => expect.closeTo(value, 11)));
  expect([-0.001, 0.001].map((step) => run(`${args} --margin=${Math.max(...exact) + step}`, { files }).status)).toEqual(
    [1, 0],
  );
  expect(json('check -', { input: JSON.stringify(result) }).claims[0].recomputed).toBe(result.certificate.value);
});

test('one file must say which of its two models is the baseline', () => {
  const files = { 'l.csv': 'new,old\n1,0\n1,0\n0,0\n', 'm.csv': 'new,old\n1,1\n0,0\n' };
  for (const args of ['l.csv', 'l.csv --column old new', 'l.csv m.csv --shards'])
    expect(refusal(`diff ${args}`, { files })).toMatch(/"new", "old" could be the baseline.*--baseline/);
  expect(json('diff l.csv m.csv --shards --baseline old --candidate new', { files }).inputs.difference).toBe(0.4);
});

test('a saved result answers for the risks of its two models', () => {
  const files = { 'l.csv': 'id,old_loss,new_loss\n1,1,0\n2,1,\n3,0,0\n4,1,1\n' };
  const saved = json('diff l.csv --baseline old_loss --candidate new_loss --missing worst', { files });
  const verdictOn = (result) => json('check s.json', { files: { 's.json': result } }).claims[0].verdict;
  expect(verdictOn(saved)).toBe('holds');
  saved.models.candidate.risk = 0;
  expect(verdictOn(saved)).toBe('understated');
});

test('the plan for a two-sided test has half of δ, and stays on one line', () => {
  const files = { 'l.csv': 'old_loss,new_loss\n1,0\n1,0\n0,1\n0,0\n' };
  const { stdout } = run('diff l.csv --baseline old_loss --candidate new_loss --two-sided --union 2', { files });
  expect(stdout).toContain('sample-size --difference 0.25 --disagreement 0.75 --delta 0.025 --union 2 --power 80%\n');
});
