/** The rules of --where, and the other ways to pick what is read. */
import { describe, expect, test } from 'vitest';
import { json, refusal } from '../support/run.ts';
import { WRITERS } from '../support/writers.ts';
import { csv, lossesOf, npy, npz, readAll, refused } from './losses.ts';

const records = (names, ...rows) => ({ 'l.jsonl': WRITERS.jsonl(names, rows) });

describe('comparisons', () => {
  const file = csv('length,loss; 9,0.1; 10,0.2; 10.5,0.3; 100,0.4');

  test.each([
    ['length<10', [0.1]],
    ['length<=10', [0.1, 0.2]],
    ['length > 10', [0.3, 0.4]],
    ['length>=1e1', [0.2, 0.3, 0.4]],
    [
      ['length>9', 'length<100'],
      [0.2, 0.3],
    ],
  ])('%s', async (where, loss) => {
    expect(await lossesOf(file, { where })).toEqual({ loss });
  });

  test('a name may hold a sign of its own', async () => {
    expect(await lossesOf(csv('len>9,loss; yes,1; no,0'), { where: 'len>9=yes' })).toEqual({ loss: [1] });
  });

  test.each([
    [file, 'length>long', /no number/],
    [file, 'length=>9', /no row/],
    [csv('length,loss; 9,0; many,1'), 'length>5', /:3, column "length": "many"/],
    [csv('length,loss; 9,0; "1,200",1'), 'length>5', /"1,200"/],
    [file, 'loss<0.3', /choosing after looking/],
  ])('refuses case %#', async (table, where, message) => {
    expect(await refused(table, { where })).toMatch(message);
  });
});

describe('text in a typed format', () => {
  const versions = records(['v', 'loss'], ['1.1', 0.1], ['1.10', 0.2], ['2.0', 0.3]);

  test.each([
    ['v=1.1', [0.1]],
    ['v=1.10', [0.2]],
    ['v!=1.10', [0.1, 0.3]],
    ['v=2', [0.3]],
  ])('%s', async (where, loss) => {
    expect(await lossesOf(versions, { where })).toEqual({ loss });
  });

  test('an exact match far down has the file read again, and is refused on a pipe', () => {
    const rows = Array.from({ length: 9000 }, (_, i) => (i < 8990 ? ['1.1', 0] : ['1.10', 1]));
    const text = WRITERS.jsonl(['v', 'loss'], rows);
    const { inputs } = json('holdout l.jsonl --where v=1.10', { files: { 'l.jsonl': text } });
    expect(inputs).toMatchObject({ n: 10, errors: 10 });
    expect(refusal('holdout - --where v=1.10', { input: text })).toMatch(/"1\.10".*"1\.1".*file/);
  });

  test('a float32 is its shortest decimal', async () => {
    const arrays = npz({ temperature: npy([0.7, 0.2], [2], 'f4'), loss: [1, 0] });
    expect(await lossesOf({ 'a.npz': arrays }, { where: 'temperature=0.7' })).toEqual({ loss: [1] });
  });
});

describe('with --missing worst, a row that lacks its condition', () => {
  const options = { where: 'lang=en', missing: 'worst' };
  const UNKNOWN = [0, 1];

  test('is kept if it lacks its loss too', async () => {
    const file = csv('id,lang,loss; a,en,0; b,,; c,,0; d,de,; ,,; e,NA,NA');
    expect(await lossesOf(file, options)).toEqual({ loss: [0, UNKNOWN, UNKNOWN, UNKNOWN] });
  });

  test('is kept even where another condition drops empty cells', async () => {
    const where = ['lang=en', 'lang!='];
    expect(await lossesOf(csv('id,lang,loss; a,en,0; b,,; c,,0'), { ...options, where })).toEqual({
      loss: [0, UNKNOWN],
    });
  });

  test('is dropped with a note if it has its loss', async () => {
    const { losses, remarks } = await readAll(csv('id,lang,loss; a,en,0; b,,1'), options);
    expect([losses, remarks['near-match']]).toEqual([{ loss: [0] }, expect.stringMatching(/empty were left out/)]);
  });

  test('is kept if it lacks its prediction', async () => {
    const file = csv('lang,label,pred; en,cat,cat; ,cat,; ,cat,cat');
    expect(await lossesOf(file, { ...options, label: 'label' })).toEqual({ pred: [0, UNKNOWN] });
  });

  test('is judged on all its losses, also where arrays are read in several passes', async () => {
    const nan = Number.NaN;
    const columns = Array.from({ length: 20 }, (_, i) => [`m${i}`, [0, nan, i < 16 ? nan : 0]]);
    const arrays = npz({ fold: [1, nan, nan], ...Object.fromEntries(columns) });
    const losses = await lossesOf({ 'a.npz': arrays }, { where: 'fold=1', missing: 'worst' });
    expect(Object.values(losses)).toEqual(Array(20).fill([0, UNKNOWN]));
  });
});

describe('a filter on paired rows', () => {
  const options = { difference: true, where: 'status=ok', repeats: 'mean' };
  const complete = csv('id,status,loss; x,ok,1; x,ok,1; y,ok,0; y,ok,0');

  test('may not drop more of one model on some ids', async () => {
    const timedOut = csv('id,status,loss; x,ok,0; x,timeout,1; y,ok,0; y,ok,0');
    expect(await refused({ complete, timedOut }, options)).toMatch(/--where.*"x".*2 of 2 rows.*1 of 2 rows/);
  });

  test('nor in a long table', async () => {
    const long = csv('example,model,status,loss; x,a,ok,1; x,b,late,1; x,b,ok,0; y,a,ok,0; y,b,ok,0');
    expect(await refused(long, { ...options, baseline: 'a', candidate: 'b' })).toMatch(/--where.*"a".*"b"/);
  });

  test('may keep another share of each model, if it is the same for every id', async () => {
    const halved = csv('id,status,loss; x,ok,0; x,draft,1; y,draft,1; y,ok,0');
    expect(await lossesOf({ complete, halved }, options)).toEqual({ complete: [1, 0], halved: [0, 0] });
  });

  test('may keep shares that vary, if they are the same for both', async () => {
    const file = csv('id,status,loss; x,ok,0; x,draft,1; y,ok,1; z,draft,0');
    expect(await lossesOf({ a: file, b: file }, options)).toEqual({ a: [0, 1], b: [0, 1] });
  });
});

describe('--column in a long table', () => {
  const long = csv('example,model,loss; x,a,1; x,b,0; x,c,9; y,a,0; y,b,0.5');

  test('keeps hypotheses, and the others may hold anything', async () => {
    expect(await lossesOf(long, { column: 'b' })).toEqual({ b: [0, 0.5] });
    expect(await lossesOf(long, { column: ['a', 'b'] })).toEqual({ a: [1, 0], b: [0, 0.5] });
  });

  test('goes with a pick of the cells', async () => {
    const scores = csv('id,model,acc; x,a,1; x,b,0; y,a,1; y,b,0.75');
    expect(await lossesOf(scores, { column: ['score=acc', 'b'] })).toEqual({ b: [1, 0.25] });
  });

  test('does not take a misspelt column for a hypothesis', async () => {
    const pair = { difference: true, baseline: 'a', candidate: 'b' };
    expect(await refused(long, { ...pair, column: 'score=jugde' })).toMatch(/no column "jugde"/);
    expect(await refused(csv('example,model,judge; x,a,1'), { column: 'jugde' })).toMatch(/no column "jugde".*"judge"/);
  });

  test('is what holdout advises for several hypotheses, with slices and missing pairs too', () => {
    const files = { 'l.csv': csv('example,model,s,loss; x,a,u,1; y,a,v,0; y,b,v,0') };
    expect(refusal('holdout l.csv --by s --missing worst', { files })).toContain('--column');
    expect(json('holdout l.csv --by s --missing worst --column a', { files }).slices).toHaveLength(2);
  });

  test('names the nearest hypothesis, and is what --where on the models advises', async () => {
    expect(await refused(long, { column: 'bb' })).toMatch(/no hypothesis "bb".*"b"/);
    expect(await refused(long, { where: 'model=my model' })).toContain("--column 'my model'");
  });
});

describe('the pseudo-column file', () => {
  const files = { 'math.csv': csv('id,loss; 0,1; 1,0'), 'law.csv': csv('id,loss; 0,0; 1,0; 2,1') };

  test('makes slices', async () => {
    expect((await readAll(files, { shards: true, by: 'file' })).sliceOf).toEqual(['math', 'math', 'law', 'law', 'law']);
  });

  test('makes ids, alone or with a column', async () => {
    const merged = (id) => lossesOf(files, { shards: true, id, repeats: 'worst' });
    expect(await merged('file')).toEqual({ loss: [1, 1] });
    expect(await merged(['file', 'id'])).toEqual({ loss: [1, 0, 0, 0, 1] });
  });

  test('gives way to a column of that name', async () => {
    expect((await readAll(csv('file,loss; u,1; v,0'), { by: 'file' })).sliceOf).toEqual(['u', 'v']);
  });

  test('needs shards', async () => {
    expect(await refused(files, { by: 'file' })).toMatch(/--by file.*--shards/);
  });
});

describe('--by on the predictions', () => {
  test.each([
    [csv('y,y_pred; 1,1; 0,1; 0,0'), {}],
    [csv('y,svm; 1,1; 0,1; 0,0'), { by: 'svm' }],
    [csv('y,svm,knn; 1,1,0; 0,1,0; 0,0,0'), { by: 'svm', column: 'svm' }],
  ])('slices one model, case %#', async (file, options) => {
    const { losses, sliceOf } = await readAll(file, { label: 'y', by: 'y_pred', ...options });
    expect([Object.values(losses), sliceOf]).toEqual([[[0, 1, 0]], ['1', '1', '0']]);
  });

  test('is refused among several', async () => {
    const options = { label: 'y', by: 'svm', column: ['svm', 'knn'] };
    expect(await refused(csv('y,svm,knn; 1,1,0'), options)).toMatch(/choosing after looking/);
  });
});

describe('--values on numbers', () => {
  const values = '2=1,1=0,0=0.5';

  test('maps each cell once, in any spelling and format', async () => {
    const expected = { v: [1, 0, 0.5, 1] };
    expect(await lossesOf(csv('v; 2; 1; 0; 2.0'), { values })).toEqual(expected);
    expect(await lossesOf(records(['v'], [2], [1], [0], ['2']), { values })).toEqual(expected);
    expect(await lossesOf({ 'a.npz': npz({ v: [2, 1, 0, 2] }) }, { values })).toEqual(expected);
  });

  test('refuses a number that the list lacks', async () => {
    expect(await refused(csv('v; 2; 0.25'), { values })).toMatch(/:3.*"0.25" is not among/);
  });

  test('maps labels and predictions alike', async () => {
    expect(await lossesOf(csv('y,p; -1,0; 1,0; 1,1'), { label: 'y', values: '-1=0' })).toEqual({ p: [0, 1, 0] });
  });
});

test('an id that repeats although it was named gets advice that is not to name it', async () => {
  const message = await refused(csv('q,loss; x,1; x,0'), { id: 'q' });
  expect(message).toMatch(/--repeats.*more columns/);
  expect(message).not.toMatch(/another column/);
});
