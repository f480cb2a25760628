import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { probitData } from '../../../src/commands/probit-data.ts';
import { asTyped } from '../../support/errors.ts';
import { jsonLines, scratch } from './files.ts';

const file = scratch();

/** `data`, `weights` and `test` are the contents of files. */
async function run({ data, weights, test, ...flags }) {
  const paths = {
    data: file('data', data),
    weights: weights && file('weights', weights),
    test: test && file('test', test),
  };
  const read = await probitData({ ...paths, ...flags }, {}, (_, load) => load()).catch(asTyped);
  return { data: read, saved: read.savedWeights() };
}

/** Φ(−1) and Φ(−2), from tables. */
const [ONE, TWO] = [0.158655253931457, 0.022750131948179];
const TABLE = 'a,b,y\n3,0,1\n0,-2,0\n';
const SPARSE = '1 1:3\n0 2:-2\n';
const CHAIN = { features: [[1], [-1]], labels: [0, 1] };
const CHAIN_WEIGHTS = {
  unary: [[1], [-1]],
  transition: [
    [0, 0],
    [0, 0],
  ],
};

describe('one problem in many forms', () => {
  test.each([
    ['a table', { data: TABLE }],
    ['no header', { data: '3,0,1\n0,-2,0\n' }],
    ['labels first', { data: 'y,a,b\nyes,3,0\nno,0,-2\n', label: 'y' }],
    ['labels by their place', { data: '1,3,0\n0,0,-2\n', label: '1' }],
    ['classes in numeric order', { data: 'a,b,y\n3,0,10\n0,-2,9\n' }],
    ['an index from pandas', { data: ',a,b,y\n0,3,0,True\n1,0,-2,False\n' }],
    ['decimal commas', { data: 'a;b;y\n0,5;0;1,0\n0;-2,5;0,0\n' }],
    ['JSON records', { data: jsonLines({ a: 3, b: 0, y: 'yes' }, { a: 0, b: -2, y: 'no' }) }],
    ['LIBSVM', { data: SPARSE }],
    ['LIBSVM from 0, with comments', { data: '# made by\n+1 qid:1 1:0 0:3 # first\r\n\n-1 qid:1 1:-2e0' }],
    ['more rows than are sampled', { data: `id,a,b,y\n${'7,3,0,1.0\n7,0,-2,-0\n'.repeat(300)}` }],
  ])('%s', async (_, fields) => {
    const { risk, kl } = (await run({ ...fields, weights: [1, 2] })).data.measured;
    expect(risk).toBeCloseTo((ONE + TWO) / 2, 10);
    expect(kl).toBeCloseTo(2.5, 9);
  });

  test('a feature that only the test data has still carries noise', async () => {
    const { details } = (
      await run({
        data: '1 1:1\n0 1:-1\n',
        weights: [3, -1],
        bias: true,
        test: '1 1:1 3:1 9:1\n0 1:1 2:1 3:-1\n1 1:1 4:1 5:1\n',
      })
    ).data;
    expect(details.test).toEqual({ n: 3, error: 1 / 3, risk: expect.closeTo((1 + ONE) / 3, 10) });
  });

  test('labels of chains may be names', async () => {
    const riskOf = async (labels) =>
      (await run({ data: jsonLines({ ...CHAIN, labels }), weights: CHAIN_WEIGHTS })).data.measured.risk;
    expect(await riskOf(['I', 'B'])).toBe(await riskOf([1, 0]));
    expect(await riskOf(['B', 'I'])).toBeLessThan(0.2);
  });
});

test('a class of one example, which may be a slip, is pointed out', async () => {
  const { notes } = (await run({ data: `a,y\n${'1,yes\n-1,no\n'.repeat(10)}1,yse\n` })).data;
  expect(notes.at(-1).text).toMatch(/data:22, column "y": the class "yse" occurs only here/);
});

test('a column that is headed like labels, but read as a feature, is pointed out', async () => {
  const data = 'Label,a,b\n0,1.5,0\n1,-2,1\n0,1,1\n1,-1,0\n';
  const stray = async (flags) => (await run({ data, ...flags })).data.notes.filter(({ id }) => id === 'stray-labels');
  expect((await stray())[0].text).toMatch(/taken from column "b". If they are in column "Label", name it with --label/);
  expect(await stray({ label: 'Label' })).toEqual([]);
});

describe('saved weights', async () => {
  const fixture = (name) => readFileSync(new URL(`../../../fixtures/${name}`, import.meta.url), 'utf8');
  const pumps = fixture('pumps.csv');
  const { saved } = await run({ data: pumps, priorSplit: 0.5, union: 3 });

  test.each([
    ['pumps.csv', {}],
    ['topics.libsvm', {}],
    ['chains.jsonl', { mcSamples: 20 }],
  ])('give the same numbers again for %s, with no flag repeated', async (name, flags) => {
    const first = await run({ data: fixture(name), priorSplit: 0.3, bias: true, union: 4, ...flags });
    expect((await run({ data: fixture(name), weights: first.saved, ...flags })).data.measured).toEqual(
      first.data.measured,
    );
  });

  test('know their data under another separator', async () => {
    expect((await run({ data: pumps.replaceAll(',', '\t'), weights: saved })).data.measured.n).toBe(200);
  });

  const [header, first, second, ...rest] = pumps.split('\n');
  test.each([
    ['rows in another order', { data: [header, second, first, ...rest].join('\n') }, /saved for other data.*--test/],
    ['a smaller --union', { union: 2 }, /below the 3 tries/],
    ['a bias that they lack', { bias: true }, /--bias contradicts/],
    ['a prior without its rows', { weights: { ...saved, priorRows: undefined } }, /"priorRows" is missing/],
    [
      'a later version',
      { weights: { ...saved, schemaVersion: 2 } },
      /has schemaVersion 2, and this release reads 1\. Upgrade/,
    ],
  ])('refuse %s', async (_, fields, message) => {
    await expect(run({ data: pumps, weights: saved, ...fields })).rejects.toThrow(message);
  });
});

test.each([
  ['one class', { data: 'a,y\n1,no\n2,no\n' }, /data:2, column "y": every label is "no"/],
  ['a ragged row', { data: `${TABLE}1,1\n` }, /data:4: the row has 2 cells/],
  ['a missing feature', { data: `${TABLE}1,,1\n` }, /data:4, column "b": the value is missing/],
  ['a missing label', { data: `${TABLE}1,1,NA\n` }, /data:4, column "y": the value is missing/],
  [
    'a huge feature, far down',
    { data: `${TABLE}${'1,1,1\n'.repeat(500)}1,1e101,1\n1,1,1\n` },
    /data:504, column "b": 1e\+101/,
  ],
  ['classes that differ by zeros', { data: 'a,y\n1,7\n2,8\n3,007\n' }, /data:4, column "y".*"007" and "7"/],
  ['classes that one double stands for', { data: 'a,y\n1,9007199254740992\n2,1\n3,9007199254740993\n' }, /one class/],
  [
    'classes that differ in case',
    { data: 'a,y\n1,yes\n2,no\n3,Yes\n' },
    /data:4, column "y".*another spelling of "yes"/,
  ],
  [
    'a feature as the label',
    { data: `y,a\n${Array.from({ length: 30 }, (_, i) => `${i % 2},${i}.5`).join('\n')}` },
    /30 different values.*--label/,
  ],
  ['labels that are not last', { data: 'y,a\nno,1\nyes,2\n' }, /data:2, column "y".*--label/],
  ['no features', { data: 'y\n1\n0\n' }, /no features/],
  ['a header alone', { data: 'a,y\n' }, /no rows/],
  ['a broken pair', { data: `${SPARSE}1 2\n` }, /data:3: "2" is not index:value/],
  ['a pair with no value', { data: `${SPARSE}1 2:\n` }, /data:3, feature 2: the value is missing/],
  ['a repeated index', { data: `${SPARSE}1 2:1 2:1\n` }, /data:3: feature 2 is repeated/],
  ['a huge index', { data: `${SPARSE}1 9999999999:1\n` }, /data:3.*limit/],
  ['too many weights', { data: `${SPARSE}2 4000000:1\n` }, /12,000,000 weights/],
  ['several labels on a line', { data: `${SPARSE}1,2 1:1\n` }, /data:3: "1,2" is no label/],
  [
    'a ragged chain',
    { data: jsonLines(CHAIN, { features: [[1], [1, 2]], labels: [0, 0] }) },
    /data:2, features\[1\]: it has 2 items/,
  ],
  [
    'too few labels',
    { data: jsonLines(CHAIN, { ...CHAIN, labels: [0] }) },
    /data:2, labels: it has 1 item, and needs 2/,
  ],
  ['a negative label', { data: jsonLines({ ...CHAIN, labels: [0, -100] }) }, /data:1, labels\[1\]: -100 must be/],
  [
    'a label with no weights',
    { data: jsonLines(CHAIN, { ...CHAIN, labels: [0, 2] }), weights: CHAIN_WEIGHTS },
    /data:2, labels\[1\]: the label "2" is out of range/,
  ],
  [
    'a third class for one vector',
    { data: `${TABLE}1,1,2\n`, weights: [1, 2] },
    /data:4, column "y": the label "2" is out of range/,
  ],
  [
    'weights with scores for the first label',
    { data: jsonLines(CHAIN), weights: { ...CHAIN_WEIGHTS, start_transitions: [1, 0] } },
    /start_transitions: .*Add a feature/,
  ],
  [
    'an unseen feature, which may be the first',
    { data: SPARSE, weights: [1, 2, 3] },
    /0:0 if the file counts from 0.*3:0 if it counts from 1/,
  ],
  ['unseen features, counted from 0', { data: '1 0:3\n0 1:-2\n', weights: [1, 2, 3, 4] }, /add 3:0 to a line/],
  ['a bias that is not declared', { data: TABLE, weights: [1, 2, 3] }, /3 weights.*2 features.*--bias/],
  ['a weight that is no number', { data: TABLE, weights: '[1, NaN]' }, /weights, \[1\]: the value is missing/],
  ['weights of a chain for a table', { data: TABLE, weights: CHAIN_WEIGHTS }, /weights for a table must be/],
  [
    'a new class in the test data',
    { data: TABLE, test: 'a,b,y\n1,1,2\n' },
    /test:2, column "y": the label "2" is not among/,
  ],
  ['test columns in another order', { data: TABLE, test: 'b,a,y\n1,1,1\n' }, /column "b" where .* has "a"/],
  ['test features that count from 0', { data: SPARSE, test: '1 0:1\n' }, /test:1: there is a feature 0.*add 0:0/],
  ['--label on LIBSVM', { data: SPARSE, label: 'y' }, /--label has no effect/],
  ['--mc-samples off chains', { data: TABLE, mcSamples: 5 }, /--mc-samples has no effect/],
  ['--mc-delta off chains', { data: TABLE, mcDelta: 0.1 }, /--mc-delta has no effect/],
  ['--seed with nothing random', { data: TABLE, seed: 1 }, /--seed has no effect/],
  ['a list of λ', { data: TABLE, lambda: [1, 2] }, /takes one value/],
  ['a split that leaves nothing', { data: TABLE, priorSplit: 0.9 }, /leaves none for the bound/],
])('refuses %s', async (_, fields, message) => {
  await expect(run(fields)).rejects.toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringMatching(message) }),
  );
});

test('ids that repeat get a note, in any column', async () => {
  const notesOn = async (data) => (await run({ data })).data.notes.filter(({ id }) => id === 'repeated-values');
  expect(await notesOn(',id,a,y\n0,p,1,1\n1,q,-1,0\n2,p,2,1\n')).toMatchObject([
    { text: expect.stringContaining('column "id" repeats ("p")') },
  ]);
  expect(await notesOn('a,patient_id,y\n1,4,1\n-1,5,0\n2,4,1\n')).toMatchObject([
    { text: expect.stringContaining('column "patient_id" repeats ("4")') },
  ]);
  expect(await notesOn(',id,a,y\n0,p,1,1\n1,,-1,0\n2,,2,1\n')).toEqual([]);
});

test.each([
  ['an id that repeats', { data: 'id,a,y\np,1,1\nq,-1,0\np,2,1\n' }, /column "id" repeats \("p"\)/],
  ['an empty id', { data: 'id,a,y\np,1,1\n,-1,0\n' }, /column "id" is empty in some rows/],
  ['a query that repeats', { data: '1 qid:4 1:3\n0 qid:4 2:-2\n' }, /qid repeats \("4"\)/],
  [
    'sequences of one document',
    { data: jsonLines({ ...CHAIN, doc_id: 7 }, { ...CHAIN, doc_id: 7 }), weights: CHAIN_WEIGHTS, mcSamples: 1 },
    /"doc_id" repeats \("7"\)/,
  ],
])('%s is the guess separate-examples, until --repeats independent settles it', async (_, fields, text) => {
  expect((await run(fields)).data.guesses).toEqual([
    {
      id: 'separate-examples',
      text: expect.stringMatching(text),
      remedy: expect.stringContaining('--repeats independent'),
    },
  ]);
  expect((await run({ ...fields, repeats: 'independent' })).data.guesses).toEqual([]);
  await expect(run({ ...fields, repeats: 'mean' })).rejects.toThrow(/only --repeats independent/);
});

test('distinct ids, and ids that repeat only in the test data, are no guess', async () => {
  const data = 'id,a,y\np,1,1\nq,-1,0\n';
  expect((await run({ data, test: `${data}p,2,1\n` })).data.guesses).toEqual([]);
});

test('a header of numbers that is read as an example is a guess', async () => {
  const data = '0.01,0.1,1\n0.5,0.25,0\n-1,0.5,1\n';
  expect((await run({ data })).data.guesses).toMatchObject([{ id: 'no-header' }]);
  expect((await run({ data, header: 'yes' })).data.guesses).toEqual([]);
});

test('a row of bare separators may be a lost example, and a blank line is none', async () => {
  const rows = '3,0,1\n0,-2,0\n'.repeat(300);
  const guessesWith = async (empty) => (await run({ data: `a,b,y\n${rows}${empty}\n${rows}` })).data.guesses;
  expect(await guessesWith(',,')).toMatchObject([{ id: 'empty-rows', text: expect.stringContaining('1 row of') }]);
  expect(await guessesWith('')).toEqual([]);
});
