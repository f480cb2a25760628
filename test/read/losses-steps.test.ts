/** Ranges of scores, pass@K, classes, aligned models and slices that are averaged: from files and from arrays. */
import { describe, expect, test } from 'vitest';
import { diff, holdout, pacBayes } from '../../src/index.ts';
import { json } from '../support/run.ts';
import { classesOf, csv, lossesOf, npy, read, readAll, refused } from './losses.ts';

describe('--score-range', () => {
  test.each([
    ['1..10', '10; 7.5; 1', [0, 2.5, 9]],
    ['-1..1', '1; -0.5; -1', [0, 1.5, 2]],
    ['0.1..0.3', '0.3; 0.1', [0, 0.2]],
  ])('%s', async (scoreRange, cells, rating) => {
    expect(await lossesOf(csv(`rating; ${cells}`), { scoreRange })).toEqual({ rating });
  });

  test('holds in every layout', async () => {
    const scoreRange = '1..10';
    expect(await lossesOf(csv('m,x,y; a,9,2'), { scoreRange, transpose: true })).toEqual({ a: [1, 8] });
    expect(await lossesOf(csv('example,model,score; x,a,9; y,a,2'), { scoreRange })).toEqual({ a: [1, 8] });
    expect(await lossesOf(npy([9, 2]), { scoreRange })).toEqual({ h1: [1, 8] });
    expect(await read(csv('model,n,accuracy; a,50,8.25'), { scoreRange, maxLoss: 9 })).toEqual({ a: [50, 1.75] });
  });

  test('a first column of rising scores is a model, and no index', async () => {
    expect(await lossesOf(csv('a,b; 2,9; 5,9; 9,9'), { scoreRange: '1..10' })).toEqual({ a: [8, 5, 1], b: [1, 1, 1] });
  });

  test('--clip raises a score to the lowest, and --missing counts the whole width', async () => {
    const options = { scoreRange: '1..10', clip: true, missing: 'worst' };
    expect(await lossesOf(csv('id,v; x,0; y,'), options)).toEqual({ v: [9, [0, 9]] });
  });

  test.each([
    [csv('v; 5; 0'), /:3.*0 is outside \[1, 100\].*--score-range/],
    [csv('v; 5; 101'), /:3.*101 is outside/],
    [csv('v; 100%'), /"100%".*--score-range 0\.\.1/],
    [csv('model,n,accuracy; a,9,87.5%'), /"87.5%"/],
    [csv('model,n,accuracy; a,9,0.5'), /0\.5 is outside/],
    [csv('model,n,risk; a,9,5'), /holds losses.*--score-range/],
  ])('refuses case %#', async (file, message) => {
    expect(await refused(file, { scoreRange: '1..100' })).toMatch(message);
  });
});

describe('pass@K and pass^K', () => {
  const subsets = (items, size) =>
    size === 0
      ? [[]]
      : items.flatMap((item, i) => subsets(items.slice(i + 1), size - 1).map((rest) => [item, ...rest]));
  const shareOf = (tries, size, fails) => subsets(tries, size).filter(fails).length / subsets(tries, size).length;
  /** Every number of failures among three to six tries. */
  const QUESTIONS = [3, 4, 5, 6].flatMap((tries) =>
    Array.from({ length: tries + 1 }, (_, failures) => Array.from({ length: tries }, (_, i) => Number(i < failures))),
  );
  const file = `id,loss\n${QUESTIONS.flatMap((tries, id) => tries.map((loss) => `q${id},${loss}\n`)).join('')}`;

  test.each([1, 2, 3])('are the shares of the subsets of %i tries that fail', async (k) => {
    const rules = { [`pass@${k}`]: (tries) => tries.every(Boolean), [`pass^${k}`]: (tries) => tries.some(Boolean) };
    for (const [repeats, fails] of Object.entries(rules)) {
      const { losses, graded } = await readAll(file, { repeats });
      expect(losses.loss).toEqual(QUESTIONS.map((tries) => expect.closeTo(shareOf(tries, k, fails), 11)));
      expect(graded).toBe(true);
    }
  });

  test('a missing try fails for the upper end, and passes for the lower', async () => {
    const tries = csv('id,loss; x,1; x,; x,0; y,0; y,0');
    const { loss } = await lossesOf(tries, { repeats: 'pass@2', missing: 'worst' });
    expect(loss).toEqual([[0, expect.closeTo(1 / 3, 11)], 0]);
  });

  test('models that are compared may have unequal tries', async () => {
    const files = { old: csv('id,loss; x,1; x,1; y,0; y,1'), new: csv('id,loss; y,1; y,1; y,1; x,0; x,0') };
    expect(await lossesOf(files, { difference: true, repeats: 'pass@2' })).toEqual({ old: [1, 0], new: [0, 1] });
  });

  test.each([
    [csv('id,loss; x,1; x,0; y,0'), 'pass@2', /2 tries.*"y" \(.*:4\) has 1/],
    [csv('id,loss; x,1; x,0.5'), 'pass^2', /:3.*0-1 losses.*0\.5/],
    [csv('id,loss; x,1'), 'pass@0', /pass@K/],
    [csv('id,loss; x,1'), 'pass@k', /pass@4/],
    [csv('loss; 1; 0'), 'pass@1', /--id/],
  ])('refuses case %#', async (tries, repeats, message) => {
    expect(await refused(tries, { repeats })).toMatch(message);
  });
});

describe('blocks carry the classes', () => {
  const EXPECTED = { truth: ['1', 'cat', '0'], a: ['1', 'dog', '1'], b: ['2', 'cat', '0'] };

  test.each([
    ['a matrix', csv('y,a,b; 1,1.0,2; cat,dog,cat; False,True,0'), {}],
    ['a turned matrix', csv('m,p,q,r; y,1,cat,0; a,1,dog,1; b,2,cat,0'), { transpose: true }],
    [
      'a long table',
      csv('example,model,y,pred; p,a,1,1; q,a,cat,dog; r,a,0,1; r,b,0,0; q,b,cat,cat; p,b,1,2'),
      { layout: 'long' },
    ],
    [
      'a file for each model',
      { a: csv('id,y,pred; p,1,1; q,cat,dog; r,0,1'), b: csv('id,y,pred; r,0,0; p,1,2; q,cat,cat') },
      {},
    ],
    ['a file of labels', csv('a,b; 1,2; dog,cat; 1,0'), { beside: { y: '[1,"cat",0]' } }],
  ])('of %s', async (_, files, options) => {
    expect(await classesOf(files, { label: 'y', ...options })).toEqual(EXPECTED);
  });

  test('and say which predictions are missing', async () => {
    const long = csv('example,model,y,pred; p,a,u,u; q,a,v,; p,b,u,v');
    const classes = await classesOf(long, { label: 'y', layout: 'long', missing: 'worst' });
    expect(classes).toEqual({ truth: ['u', 'v'], a: ['u', null], b: ['v', null] });
  });

  test('under top-1 a tie is the other class', async () => {
    const classes = await classesOf(csv('y,c0,c1; 0,0.9,0.1; 0,0.5,0.5'), { label: 'y', lossFunction: 'top-1' });
    expect(classes).toEqual({ truth: ['0', '0'], h1: ['0', '1'] });
  });
});

describe('aligned models', () => {
  const needs = { aligned: true };
  const MODELS = [...Array(500).keys()];
  const lossOf = (model, example) => ((model * 7 + example * 3) % 10) / 10;
  const rotated = (model) => [0, 1, 2, 3].map((i) => (i + model) % 4);
  const EXPECTED = Object.fromEntries(MODELS.map((m) => [`m${m}`, [0, 1, 2, 3].map((i) => lossOf(m, i))]));

  test('500 files are joined by id, each in an order of its own', async () => {
    const fileOf = (m) =>
      `id,loss\n${rotated(m)
        .map((i) => `q${i},${lossOf(m, i)}\n`)
        .join('')}`;
    const files = Object.fromEntries(MODELS.map((m) => [`m${m}.csv`, fileOf(m)]));
    expect(await lossesOf(files, { needs })).toEqual(EXPECTED);
  });

  test('and so are 500 models of a long table', async () => {
    const rows = MODELS.flatMap((m) => rotated(m).map((i) => `q${i},m${m},${lossOf(m, i)}\n`));
    expect(await lossesOf(`example,model,loss\n${rows.join('')}`, { needs })).toEqual(EXPECTED);
  });

  test('their ids must match, and so must their tries', async () => {
    const [a, b] = [csv('id,loss; x,1; y,0'), csv('id,loss; y,1; x,0')];
    expect(await refused({ a, b, c: csv('id,loss; p,1; q,0') }, { needs })).toMatch(/c lacks 2 ids/);
    const thrice = { a, b, c: csv('id,loss; x,1; y,0; y,1') };
    expect(await refused(thrice, { needs, repeats: 'best' })).toMatch(/"a" has 1 row of the id "y".*"c" has 2/);
  });
});

describe('slices that are averaged', () => {
  const macro = { by: 'lang', macro: true, id: ['id', 'lang'] };
  const translated = csv('id,lang,loss; q1,en,0; q2,en,1; q2,de,1; q3,de,0');

  test('may not share an example', async () => {
    expect(await refused(translated, macro)).toMatch(/:4.*"q2".*"en" and "de".*--macro/);
    const files = { 'en.csv': csv('id,loss; q1,0; q2,1'), 'de.csv': csv('id,loss; q2,1; q3,0') };
    expect(await refused(files, { shards: true, by: 'file', macro: true, id: ['file', 'id'] })).toMatch(
      /"q2".*--macro/,
    );
  });

  test('nor a number that does more than count their rows', async () => {
    expect(await refused(csv('id,lang,loss; 70,en,0; 90,en,1; 70,de,1'), macro)).toMatch(/"70".*--macro/);
  });

  test('unless the rows are declared separate, or the slices are bounded one by one', async () => {
    expect(await lossesOf(translated, { ...macro, repeats: 'independent' })).toEqual({ loss: [0, 1, 1, 0] });
    expect(await lossesOf(translated, { by: 'lang', id: macro.id })).toEqual({ loss: [0, 1, 1, 0] });
  });
});

describe("a program's arrays", () => {
  const column = (cell) => Array.from({ length: 120 }, (_, i) => cell(i));
  const id = column((i) => `q${i % 30}`);
  const failed = column((i) => Number((i * i) % 7 < 2));
  const rating = column((i) => 1 + ((i * 5) % 9));
  const label = column((i) => ['cat', 'dog', 'owl'][i % 3]);
  const pred = column((i) => ['cat', 'dog', 'owl'][(i + failed[i]) % 3]);
  const rows = column((i) => `${id[i]},${failed[i]},${rating[i]},${label[i]},${pred[i]}\n`);
  const files = { 'l.csv': `id,failed,rating,label,pred\n${rows.join('')}` };

  test.each([
    [{ losses: { failed }, id, repeats: 'pass@2' }, '--column loss=failed --repeats pass@2'],
    [{ losses: failed.map((loss) => [loss]), id, repeats: 'worst' }, '--column loss=failed --repeats worst'],
    [
      { losses: { rating }, id, repeats: 'mean', scoreRange: [1, 10] },
      '--column rating --repeats mean --score-range 1..10',
    ],
    [
      { losses: { pred }, label, metric: 'f1', positive: 'dog' },
      '--column pred --label label --metric f1 --positive dog --repeats independent',
    ],
  ])('give what the same file gives, case %#', (options, flags) => {
    const [own, ofFile] = [holdout(options), json(`holdout l.csv ${flags}`, { files })];
    expect([own.certificate.id, own.inputs.n]).toEqual([ofFile.certificate.id, ofFile.inputs.n]);
    expect(own.certificate.value).toBeCloseTo(ofFile.certificate.value, 12);
    expect(own.assumptions.map((one) => one.id)).toEqual(ofFile.assumptions.map((one) => one.id));
  });

  test('of two models are merged by id too', () => {
    const { inputs } = diff({ baseline: [1, 1, 0, 0], candidate: [0, 1, 0, 0], id: [7, 7, 8, 8], repeats: 'best' });
    expect(inputs).toMatchObject({ n: 2, difference: -0.5 });
  });

  test.each([
    [{ losses: { failed }, id }, /id\[30\].*"q0" is at id\[0\].*repeats/],
    [{ losses: { failed }, repeats: 'mean' }, /repeats mean needs id/],
    [{ losses: { failed }, id: id.slice(1), repeats: 'mean' }, /119 ids.*120/],
    [{ losses: { failed }, id, repeats: 'pass@5' }, /5 tries.*"q0"/],
    [{ losses: { rating }, scoreRange: [2, 10] }, /losses\["rating"\]\[0\]: 1 is outside \[2, 10\]/],
    [{ losses: { pred }, label: label.slice(1) }, /119 labels/],
    [{ losses: { pred: [null, 'cat'] }, label: ['cat', 'cat'] }, /\[0\]: null is no class/],
  ])('are refused in case %#', (options, message) => {
    expect(() => holdout(options)).toThrow(message);
  });

  test('obey the table of steps that go together', () => {
    expect(() => pacBayes({ losses: { failed }, id, repeats: 'mean', vote: true })).toThrow(
      /repeats.*vote|vote.*repeats/,
    );
  });
});
