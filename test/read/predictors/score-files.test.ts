import { expect, test } from 'vitest';
import { decodeResult } from '../../../src/engine/decode.ts';
import { SurrogateMeans } from '../../../src/engine/surrogates.ts';
import { decodeOne } from '../../../src/predictors/decoding.ts';
import { withDistributions, withScored } from '../../../src/read/predictors/scores.ts';
import { asTyped } from '../../support/errors.ts';
import { safetensors } from '../networks-files.ts';
import { jsonLines, npy, scratch } from './files.ts';

const file = scratch();

async function compare(content, fields = {}) {
  const means = new SurrogateMeans(fields);
  return means.result(await withScored(file('scores', content), fields, (example) => means.add(example)));
}

async function decode(content, fields = {}) {
  const sequences = [];
  const add = (distribution, truth) => sequences.push(decodeOne(distribution, truth));
  return decodeResult(sequences, await withDistributions(file('scores', content), fields, add));
}

const LOGITS = npy([2, 2], [0, 3, 0, 3]);
const labelFile = (name, content) => ({ label: file(name, content) });

const CHAIN = {
  unary: [[0, 1]],
  transition: [
    [0, 0],
    [0, 0],
  ],
  labels: [0],
};

test.each([
  ['a table', 'a,b,y\n0,3,0\n0,3,1\n'],
  ['no header', '0,3,0\n0,3,1\n'],
  ['labels that name columns', 'id,cat,dog,y\nx,0,3,cat\nz,0,3,dog\n'],
  ['columns named by numbers', '1,2,y\n0,3,1\n0,3,2\n', { header: 'yes' }],
  ['JSON Lines', jsonLines({ scores: [0, 3], label: 0, id: 'x' }, { scores: [0, 3], label: 1 })],
  ['an array, with an array of labels', LOGITS, labelFile('y.npy', npy([2], [0, 1]))],
  [
    'an array in Fortran order, with a column of labels',
    npy([2, 2], [0, 0, 3, 3], true),
    labelFile('y', ',y\n0,0\n1,1\n'),
  ],
  [
    'arrays of logits and labels in one file',
    safetensors({ logits: [0, 3, 0, 3], labels: [0, 1] }, 'F32', (header) => header.logits.shape.splice(0, 1, 2, 2)),
  ],
  ['a table, with a list of labels', 'cat,dog\n0,3\n0,3\n', labelFile('y.json', ['cat', 'dog'])],
  ['a forbidden class', '[{"scores": [0, 3, -Infinity], "label": 0}, {"scores": [0, 3, -Infinity], "label": 1}]'],
])('class scores as %s', async (_, content, fields) => {
  const means = Object.fromEntries((await compare(content, fields)).losses.map(({ id, mean }) => [id, mean]));
  expect(means).toMatchObject({
    task: 0.5,
    perceptron: 1.5,
    'hinge-margin': 2,
    'hinge-slack': 2,
    probit: expect.closeTo(0.5, 14),
  });
  expect((await decode(content, fields)).sequences[0].map).toEqual({
    labels: [1],
    expectedLoss: expect.closeTo(1 / (1 + Math.exp(3)), 14),
    loss: 1,
  });
});

test('decode does not take a first column of labels for the scores of a class', async () => {
  expect((await decode('label,a,b\n1,0.25,0.5\n')).sequences[0].map).toMatchObject({ labels: [1], loss: 0 });
});

test('decode keeps a last column that holds no labels', async () => {
  expect((await decode('a,b,c\n0,1,2.5\n')).sequences[0].map.labels).toEqual([2]);
});

test("a chain's start and end scores count at its first and last position", async () => {
  const chain = {
    ...CHAIN,
    unary: [
      [0, 1],
      [0, 1],
      [0, 1],
    ],
    labels: [0, 1, 0],
  };
  const ends = { ...chain, start_transitions: [3, 0], end_transitions: [0.5, -2] };
  const added = {
    ...chain,
    unary: [
      [3, 1],
      [0, 1],
      [0.5, -1],
    ],
  };
  expect(await decode(ends)).toEqual(await decode(added));
  expect(await compare(ends)).toEqual(await compare(added));
  const lone = await decode({ ...ends, unary: [[0, 1]], end_transitions: [0, 2.5] });
  expect(lone.sequences[0].map).toEqual({ labels: [1], expectedLoss: expect.closeTo(1 / (1 + Math.exp(0.5)), 14) });
});

test('an array longer than a block keeps each row with its label', async () => {
  const rows = Array.from({ length: 30_000 }, (_, row) => [0, 1, 2].map((label) => Number(label === row % 3)));
  const labels = rows.map((_, row) => (row < 27_000 ? row % 3 : (row + 1) % 3));
  const { sequences } = await decode(npy([30_000, 3], rows.flat()), labelFile('long.npy', npy([30_000], labels)));
  expect(sequences.map(({ map }) => map.loss)).toEqual(rows.map((_, row) => Number(row >= 27_000)));
});

test('decode gives the loss of each labelling where it has labels', async () => {
  const outputs = {
    outputs: [
      [0, 0],
      [1, 0],
      [1, 1],
      [1, 2],
    ],
    probabilities: [0.375, 0.25, 0.25, 0.125],
  };
  const { sequences, notes } = await decode(jsonLines({ ...outputs, labels: [1, 0] }, outputs));
  expect(sequences.map(({ map, marginal }) => [map.loss, marginal.loss])).toEqual([
    [0.5, 0],
    [undefined, undefined],
  ]);
  expect(notes).toEqual([]);
});

test('decode still decodes where it cannot use the labels, and says why', async () => {
  const { sequences, notes } = await decode(
    jsonLines(CHAIN, { ...CHAIN, labels: ['NOUN'] }, { ...CHAIN, labels: [-100] }),
  );
  expect(sequences.map(({ map }) => [map.labels, map.loss])).toEqual([
    [[1], 1],
    [[1], undefined],
    [[1], undefined],
  ]);
  expect(notes).toMatchObject([
    { text: expect.stringMatching(/for 2 sequences.*scores:2, labels\[0\]: the text "NOUN"/) },
  ]);
});

test('a first row that may be a header is a guess, until --header settles it', async () => {
  for (const read of [compare, decode]) {
    const scores = '0.01,0.1,1.5\n0.5,0.1,0.2\n';
    const labels = labelFile('two.json', [0, 1]);
    expect((await read(scores, labels)).guesses).toMatchObject([{ id: 'no-header' }]);
    expect((await read(scores, { ...labels, header: 'no' })).guesses).toEqual([]);
  }
});

test('probit is skipped once any task loss is not 0-1', async () => {
  const { losses, skipped } = await compare(
    jsonLines({ scores: [0, 1], label: 0 }, { scores: [0, 1], label: 0, losses: [0, 0.5] }),
  );
  expect(losses[0]).toEqual({ id: 'task', mean: 0.75 });
  expect(skipped.map(({ id }) => id)).toEqual(['probit']);
});

test.each([
  [
    'a label out of range',
    () => compare('a,b,y\n0,1,2\n'),
    /scores:2, column "y": the label "2" must be a whole number from 0 to 1/,
  ],
  ['a missing score', () => compare('a,b,y\n0,1,0\n0,NaN,1\n'), /scores:3, column "b": the value is missing/],
  ['an infinite score', () => compare('a,b,y\n0,inf,1\n'), /scores:2, column "b": Infinity must be/],
  ['an array with no labels', () => compare(LOGITS), /holds scores and no labels.*--label FILE/],
  ['a label too few', () => compare(LOGITS, labelFile('y.json', [0])), /y.json: it has 1 label, and .* 2 rows/],
  [
    'a label too few for a table',
    () => compare('a,b\n0,1\n0,1\n', labelFile('y.json', [0])),
    /1 label, and .* more rows/,
  ],
  ['a label too many for a table', () => compare('a,b\n0,1\n', labelFile('y.json', [0, 1])), /2 labels, and .* 1 row/],
  ['labels that count from 1', () => compare(LOGITS, labelFile('y.json', [1, 2])), /label 2: the label "2" must be/],
  ['one-hot labels', () => compare(LOGITS, labelFile('y.npy', npy([2, 2], [1, 0, 0, 1]))), /2 × 2.*argmax/],
  ['labels with ids', () => compare(LOGITS, labelFile('y.csv', 'id,y\nb,0\na,1\n')), /several columns/],
  ['labels in two places', () => compare('a,b,label\n0,1,0\n', labelFile('y.json', [0])), /Give them once/],
  ['labels that are nowhere', () => compare(LOGITS, { label: 'y' }), /"y" is neither one of its arrays nor a file/],
  ['one logit for each example', () => decode(npy([2], [0.5, -1])), /the shape 2, .*columns 0 and z/],
  ['a NaN in an array', () => decode(npy([2, 2], [0, 1, Number.NaN, 0])), /row 2: the value is missing/],
  ['one class', () => compare('a,y\n0.5,0\n'), /two or more classes/],
  [
    'a forbidden truth',
    () => compare('{"scores": [-Infinity, 0], "label": 0}'),
    /scores:1, label: the true output scores -Infinity/,
  ],
  ['a misspelt name', () => compare({ scores: [0, 1], label: 0, loss: [0, 2] }), /"losses" is missing.*rename "loss"/],
  [
    'a chain label out of range',
    () => compare([CHAIN, { ...CHAIN, labels: [2] }]),
    /scores:1, record 2, labels\[0\]: 2 must be/,
  ],
  [
    'transitions of another size',
    () => compare({ ...CHAIN, transition: [[0]] }),
    /transition: it has 1 item, and needs 2/,
  ],
  [
    'start scores of another size',
    () => decode({ ...CHAIN, start_transitions: [0] }),
    /start_transitions: it has 1 item/,
  ],
  ['--hamming with no chains', () => compare('a,b,y\n0,1,1\n', { hamming: 'count' }), /--hamming has no effect/],
  ['a distribution as scores', () => compare({ marginals: [[1]] }), /Pass it to decode/],
  [
    'probabilities that miss 1',
    () =>
      decode({
        marginals: [
          [1, 0],
          [0.5, 0.3],
        ],
      }),
    /marginals\[1\]: the probabilities sum to 0.8/,
  ],
  [
    'outputs of two lengths',
    () => decode({ outputs: [[0], [0, 1]], probabilities: [0.5, 0.5] }),
    /outputs\[1\]: it has 2 items/,
  ],
  [
    'a chain with no labelling',
    () => decode('{"unary": [[0], [0]], "transition": [[-Infinity]]}'),
    /every output scores -Infinity/,
  ],
  [
    'labels that turn into scores',
    () => decode(`a,b,c\n${'0,1,1\n'.repeat(300)}0,1,7.5\n`),
    /scores:302, column "c": "7.5" is no label/,
  ],
])('refuses %s', async (_, action, message) => {
  await expect(action().catch(asTyped)).rejects.toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringMatching(message) }),
  );
});
