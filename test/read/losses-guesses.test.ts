/** Every guess of the reader: when it is made, and that its remedy settles it. */
import { describe, expect, test } from 'vitest';
import { WRITERS } from '../support/writers.ts';
import { csv, npy, npz, readAll, refused } from './losses.ts';

const guessesOf = async (files, options) => Object.keys((await readAll(files, options)).guessed);
const many = (count, row) => Array.from({ length: count }, (_, i) => `${row(i)}\n`).join('');
const NUMBERED = csv('id,loss; 0,1; 1,0; 2,0');
const TRIED_TWICE = csv('id,loss; 0,1; 0,0; 1,0; 1,0');
const [shards, difference] = [true, true];

test.each([
  ['direction', csv('id,gpt4; x,1; y,0'), {}, { lowerIsBetter: true }],
  ['direction', csv('id,gpt4; x,1; y,0'), {}, { higherIsBetter: true }],
  ['direction', csv('id,gpt4; x,1; y,0'), { column: 'gpt4' }, { column: 'loss=gpt4' }],
  ['direction', csv('a_loss,b; 1,0'), {}, { layout: 'matrix' }],
  ['direction', csv('id,rating_a; x,1; y,0'), {}, { scoreRange: '0..5' }],
  ['direction', csv('verdict; good; bad'), { values: 'good=0,bad=1' }, { lowerIsBetter: true }],
  ['direction', { 'losses.csv': csv('svm_correct,knn; 1,0') }, {}, { lowerIsBetter: true }],
  ['direction', { 'losses.csv': csv('m,x; svm_correct,1; knn,0') }, { transpose: true }, { lowerIsBetter: true }],
  ['direction', { 'a.npy': npy([1, 0]) }, {}, { lowerIsBetter: true }],
  ['direction', csv('m,x,y; a,1,0'), { transpose: true }, { lowerIsBetter: true }],
  ['direction', csv('example,model,v; x,a,1'), { column: 'v' }, { column: 'loss=v' }],
  ['direction', csv('name,n,judge; a,9,0.5'), { column: 'judge' }, { column: 'risk=judge' }],
  ['no-header', { 'losses.csv': csv('0,1; 0.5,0.25; 0.5,0') }, {}, { header: 'no' }],
  ['maybe-transposed', { 'losses.json': '{"0":{"a":1,"b":0},"1":{"a":0,"b":0}}' }, {}, { transpose: true }],
  ['empty-rows', csv('a_loss,b_loss; 1,1; ,; 0,0'), {}, { missing: 'worst' }],
  ['separate-examples', csv('id,loss; x,1; ,0; y,0'), {}, { repeats: 'independent' }],
  ['separate-examples', csv('user,loss; u,1; u,0; v,0'), {}, { id: 'user', repeats: 'mean' }],
  ['separate-examples', `,loss\n${many(900, (i) => `${i % 500},0`)}`, {}, { repeats: 'independent' }],
  ['separate-examples', csv('id,topic,loss; x,u,1; y,u,0; z,v,0'), {}, { id: 'id' }],
  ['separate-examples', csv('id,loss; 7,1; 7.1,0; 7.2,0'), { repeats: 'mean' }, { repeats: 'independent' }],
  [
    'separate-examples',
    `id,loss\n${many(20_000, (i) => `q${i % 10_000}${i < 10_000 ? '' : '.1'},0`)}`,
    {},
    { repeats: 'independent' },
  ],
  ['separate-examples', csv('m,q7,q7.1; a_loss,1,0'), { transpose: true }, { repeats: 'independent' }],
  ['separate-examples', { 0: csv('loss; 0; 0'), 1: csv('loss; 0; 0') }, { shards }, { repeats: 'independent' }],
  ['numbered-shards', { 0: NUMBERED, 1: csv('id,loss; 0,0; 1,0') }, { shards }, { id: ['file', 'id'] }],
  ['numbered-shards', { 0: NUMBERED, 1: csv('id,loss; 0,0; 1,0') }, { shards, id: 'id' }, { repeats: 'worst' }],
  [
    'numbered-shards',
    { 0: csv('m,0,1; a_loss,1,0'), 1: csv('m,0,1; a_loss,0,0') },
    { shards, transpose: true, header: 'yes' },
    { id: ['file', 'header'] },
  ],
  [
    'separate-examples',
    csv('id,lang,loss; q7_en,en,1; q7_de,de,0'),
    { by: 'lang', macro: true },
    { repeats: 'independent' },
  ],
  ['numbered-shards', csv('id,s,loss; law/0,law,1; art/0,art,0'), { by: 's', macro: true }, { repeats: 'independent' }],
  ['numbered-shards', { 0: TRIED_TWICE, 1: TRIED_TWICE }, { shards, repeats: 'best' }, { id: 'id' }],
  [
    'numbered-shards',
    csv('topic,id,loss; u,0,1; u,1,0; v,0,0; v,1,0'),
    { id: ['topic', 'id'], by: 'topic', macro: true },
    { repeats: 'independent' },
  ],
  [
    'same-examples',
    { old: csv('id,label,pred; x,1,1; y,0,1'), new: csv('id,label,pred; x,0,1; y,0,1') },
    { difference, label: 'label' },
    { id: 'id' },
  ],
  [
    'same-examples',
    { old: csv('file,loss; x,1; y,0'), new: csv('file,loss; y,1; x,0') },
    { difference },
    { id: 'file' },
  ],
  ['filter', csv('lang,loss; en,1; de,0'), { where: 'lang!=dee' }, { where: 'lang!=de' }],
  ['filter', csv('lang,loss; en,1; NA,'), { where: 'lang=en' }, { missing: 'worst' }],
  ['filter', csv('lang,loss; en,0; NA,1'), { where: 'lang=en', missing: 'worst' }, { where: ['lang=en', 'lang!=NA'] }],
  ['separate-examples', csv('id,patient,loss; 1,p,0; 2,p,0; 3,q,1'), { repeats: 'mean' }, { id: 'patient' }],
  ['separate-examples', `id,question,loss\n${many(1000, (i) => `${i},q${i % 250},0`)}`, {}, { id: 'id' }],
  // In this file of 3 MB, the first patient to come again does so after 100,000 rows.
  ['separate-examples', `id,patient,loss\n${many(200_000, (i) => `${i},p${i % 100_000},0`)}`, {}, { id: 'id' }],
  [
    'separate-examples',
    `id,site,loss\n${many(1000, (i) => `${i},s${Math.floor(i / 500)},0`)}`,
    { repeats: 'mean' },
    { id: 'id' },
  ],
  [
    'separate-examples',
    { 0: csv('id,user,loss; a,u,0; b,v,0'), 1: csv('id,user,loss; c,w,1; d,u,0') },
    { shards },
    { id: 'user', repeats: 'mean' },
  ],
  [
    'separate-examples',
    csv('example,model,patient,loss; 1,a,p,0; 1,b,p,0; 2,a,p,1; 2,b,p,0; 3,a,q,0; 3,b,q,0'),
    {},
    { id: 'patient', repeats: 'mean' },
  ],
  [
    'separate-examples',
    csv('patient,loss; 100,0; 100,0; 101,1; 101,0'),
    { column: 'loss' },
    { id: 'patient', repeats: 'mean' },
  ],
  ['separate-examples', csv('id,loss; ,0; ,0; ,1'), {}, { repeats: 'independent' }],
  [
    'same-examples',
    { old: csv('id,question,loss; 1,why,0; 2,how,1'), new: csv('id,question,loss; 1,who,0; 2,how,1') },
    { difference },
    { id: 'id' },
  ],
  [
    'same-examples',
    { old: csv('id,label,loss; 1,cat,0; 2,dog,1'), new: csv('id,y_true,loss; 1,dog,0; 2,cat,1') },
    { difference, column: 'loss' },
    { id: 'id' },
  ],
  [
    'same-examples',
    csv('example,model,label,pred; 1,a,cat,cat; 1,b,dog,cat'),
    { needs: { aligned: true }, layout: 'long', label: 'label' },
    { id: 'example' },
  ],
  [
    'same-examples',
    { old: csv('patient,loss; p1,0; p2,1'), new: csv('patient,loss; p3,0; p4,1') },
    { difference },
    { repeats: 'independent' },
  ],
  ['filter', csv('lang,loss; en,1; ,0'), { where: 'lang=en' }, { where: ['lang=en', 'lang!='] }],
  ['filter', csv('v,loss; 1.1,1; 1.10,0; 2,0'), { where: 'v=1.10' }, { where: 'v=2' }],
  ['summary-column', { 'losses.csv': csv('a,b,min; 1,0,0') }, {}, { column: ['a', 'b'] }],
  ['summary-column', csv('example,model,loss; x,a,1; x,oracle,0'), {}, { layout: 'long' }],
  ['summary-column', csv('name,n,risk; a,9,0.5; oracle,9,0.1'), {}, { layout: 'summary' }],
  [
    'mean-of-examples',
    csv('model,n,f1,accuracy; a,9,0.5,0.5'),
    { column: 'accuracy=f1' },
    { column: 'accuracy=accuracy' },
  ],
])('%s, case %#, is a guess until it is settled', async (id, files, options, settling) => {
  expect(await guessesOf(files, options)).toEqual([id]);
  expect(await guessesOf(files, { ...options, ...settling })).toEqual([]);
});

test.each([
  ['a column called a loss', csv('id,val_error; x,1; y,0'), {}],
  ['a file called losses', { 'test-losses.csv': csv('svm,knn; 1,0') }, {}],
  ['an array called losses', { 'a.npz': npz({ losses: [1, 0] }) }, {}],
  ['rows called losses', csv('m,x,y; a_loss,1,0; b_loss,0,0'), { transpose: true }],
  ['predictions', csv('label,a; 1,0'), { label: 'label' }],
  [
    'slices whose ids have nothing else in common',
    csv('id,s,loss; law/x,law,1; art/y,art,0; z,art,0'),
    { by: 's', macro: true },
  ],
  ['a question that repeats with its id', csv('id,question,loss; 1,why,0; 1,why,1; 2,how,1'), { repeats: 'mean' }],
  [
    'a long table with a column that describes the model',
    csv('example,model,size,question,loss; 1,a,S,why,0; 1,b,L,why,0; 2,a,S,how,1; 2,b,L,how,0'),
    {},
  ],
  ['counts that are equal by chance', csv('id,tokens,loss; x,90,0; y,17,0; z,90,1'), { column: 'loss' }],
  [
    'answers that differ between models',
    { old: csv('text,loss; it is,0; it was,1'), new: csv('text,loss; so it is,0; not so,1') },
    { difference },
  ],
  ['a summary', csv('name,accuracy,n; a,0.5,9'), {}],
  ['one model in every row', csv('id,model,loss; x,m,1; y,m,0'), {}],
  ['a section number beside its chapter', csv('id,loss; 1,1; 1.1,0; 2,0'), {}],
  ['2 beside 2.0 in a condition', csv('k,loss; 2,1; 2.0,0; 3,0'), { where: 'k=2' }],
  [
    'equal labels in other spellings',
    { old: csv('id,label,pred; x,1,1; y,0,1'), new: csv('id,label,pred; y,False,1; x,1.0,1') },
    { difference, label: 'label' },
  ],
])('%s is no guess', async (_, files, options) => {
  expect(await guessesOf(files, options)).toEqual([]);
});

test('one guess covers the direction of many files, and the summary says that it is one', async () => {
  const files = Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`m${i}.csv`, csv('v; 1; 0')]));
  const { guesses, read } = await readAll(files);
  expect(guesses.map(({ text }) => text)).toEqual([expect.stringMatching(/"v" of .*m0\.csv.* and other files/)]);
  expect(read.direction).toEqual({ better: 'lower', guessed: true });
});

test('the summary names each step that changes what is bounded', async () => {
  const file = csv('id,lang,site,passed; x,en,u,1; x,en,u,-1; y,en,v,0; z,de,v,1');
  const options = { correct: true, clip: true, repeats: 'best', where: 'lang=en', by: 'site' };
  expect((await readAll(file, options)).read).toEqual({
    direction: { better: 'higher', guessed: false },
    namedAfterMetric: true,
    clippedAt: 1,
    repeats: { rule: 'best', tries: [1, 2] },
    filters: ['lang=en'],
    slicedBy: 'site',
  });
});

test('advice names the column as --id takes it, and offers both directions', async () => {
  const indexed = (loss) => csv(`,loss; 0,${loss}; 1,0; 2,1`);
  const files = { 0: indexed(0), 1: indexed(1) };
  expect((await readAll(files, { shards })).guessed['separate-examples']).toContain('--id 1 --repeats');
  expect((await readAll(files, { shards, id: '1' })).guessed['numbered-shards']).toContain('--id file --id 1.');
  expect(await refused(csv('example,model,judge; 1,a,1'))).toMatch(/loss=NAME if lower.*score=NAME/);
});

test('a column called loss is not turned round in silence', async () => {
  const file = csv('loss; 1; 0');
  expect(await refused(file, { scoreRange: '0..5' })).toMatch(/--max-loss.*score=NAME/);
  expect((await readAll(file, { scoreRange: '0..5', column: 'score=loss' })).losses).toEqual({ loss: [4, 5] });
  expect((await readAll(file, { correct: true })).remarks['doubtful-name']).toMatch(/"loss" was read as a score/);
});

test('--lower-is-better wins over the name of a score, but not over that of a label', async () => {
  expect((await readAll(csv('score; 1; 0'), { lowerIsBetter: true })).losses).toEqual({ score: [1, 0] });
  expect(await refused(csv('label,pred; 1,0'), { lowerIsBetter: true })).toMatch(/--label label/);
  expect(await refused(csv('a; 1'), { lowerIsBetter: true, column: 'score=a' })).toMatch(/contradict/);
  expect(await refused(csv('name,n,accuracy; a,9,0.5'), { lowerIsBetter: true })).toMatch(/--lower-is-better/);
});

test('shards with one loss are still copies where their rows say that they are the same', async () => {
  const shard = csv('path,loss; a.png,0; b.png,0');
  expect(await refused({ 0: shard, 1: shard }, { shards })).toMatch(/same content/);
});

describe('footers', () => {
  test.each([
    ['a filter that drops it', csv('id,split,loss; x,test,1; y,test,0; mean,,0.5'), { where: 'split=test' }, /"mean"/],
    [
      'a filter that drops the rows below it',
      csv('id,split,loss; x,test,1; y,test,0; mean,test,0.5; count,,2'),
      { where: 'split=test' },
      /"mean"/,
    ],
    ['a turned table', csv('m,x,y; a,1,0; b,0,1; min,0,0'), { transpose: true }, /:4.*last row is "min"/],
    [
      'a turned table that is filtered',
      csv('m,x,y; split,test,test; a,1,0; b,0,1; min,0,0'),
      { transpose: true, where: 'split=test' },
      /:5.*last row is "min"/,
    ],
    ['a last column', csv('m,x,y,mean; a,1,0,0.5'), { transpose: true }, /last column is "mean"/],
    [
      'a last column that is filtered out',
      csv('m,x,y,mean; split,test,test,; a,1,0,0.5'),
      { transpose: true, where: 'split=test' },
      /last column is "mean"/,
    ],
    ['a long table', csv('example,model,loss; x,a,1; x,b,0; total,b,1'), { column: 'a' }, /"total"/],
  ])('are refused with %s', async (_, file, options, message) => {
    expect(await refused(file, options)).toMatch(message);
  });

  test('may be a hypothesis that a flag names', async () => {
    const options = { difference, transpose: true, baseline: 'a', candidate: 'min' };
    expect((await readAll(csv('m,x,y; a,1,0; min,0,0'), options)).losses).toEqual({ a: [1, 0], min: [0, 0] });
  });

  test('may be excluded by their name', async () => {
    const { losses } = await readAll(csv('id,loss; x,1; y,0; mean,0.5'), { where: 'id!=mean' });
    expect(losses).toEqual({ loss: [1, 0] });
  });
});

test.each([
  ['similar-slices', csv('topic,loss; Math,1; math,0'), { by: 'topic' }, /"Math" and "math"/],
  ['similar-slices', csv('lang,loss; en-US,1; en_US,0'), { by: 'lang' }, /"en-US" and "en_US"/],
  ['footer', csv('name,risk,n; a,0.1,9; b,0.3,9; mean,0.2,9'), {}, /"mean"/],
  ['probabilities', csv('label,p; 1,0.9; 0,0.2'), { label: 'label' }, /"p".*--loss-function/],
  ['probabilities', WRITERS.jsonl(['label', 'p'], [['cat', 0.9]]), { label: 'label' }, /"p"/],
])('notes %s', async (id, file, options, text) => {
  expect((await readAll(file, options)).remarks[id]).toMatch(text);
});

test('slices that are numbers are not alike for their digits', async () => {
  expect((await readAll(csv('k,loss; -1,1; 1,0; 1.5,0; 15,0'), { by: 'k' })).remarks).not.toHaveProperty(
    'similar-slices',
  );
});
