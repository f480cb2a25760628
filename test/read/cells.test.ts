/** What a cell means. */
import { describe, expect, test } from 'vitest';
import { kindOf } from '../../src/read/names.ts';
import { WRITERS } from '../support/writers.ts';
import { csv, lossesOf, npy, npz, read, readAll, refused } from './losses.ts';

test.each([
  [
    'score',
    'passed f1_score pass@1 is_success testAccuracy acc_norm ExactMatch top1_acc top-1 rougeL rouge1 mIoU F1 val/dice iscorrect',
  ],
  ['scored', 'svm_correct judgeScore svm_acc_norm'],
  ['loss', 'dice_loss brier_score not_correct valErr isWrong'],
  ['label', 'label y_true GT val_target answer'],
  ['prediction', 'pred y_pred testPrediction'],
  ['bookkeeping', 'seed Fold eval_time'],
  ['id', 'id task_id exampleID idx test_index'],
  [undefined, 'svm mixed_precision seed_1 fold3 grid valid mean notebook f10 emotion timeout'],
])('names of the kind %s', (kind, names) => {
  for (const name of names.split(' ')) expect(kindOf(name), name).toBe(kind);
});

/** One column under this name, in each layout. */
const NAMED = {
  matrix: (name) => [csv(`id,${name}; a,1; b,0; c,1`), {}],
  records: (name) => [WRITERS.jsonl([name], [[1], [0], [1]]), {}],
  parquet: (name) => [WRITERS.parquet([name], [[1], [0], [1]]), {}],
  transposed: (name) => [csv(`model,a,b,c; ${name},1,0,1`), { transpose: true }],
  long: (name) => [csv(`example,model,${name}; a,m,1; b,m,0; c,m,1`), {}],
  vectors: (name) => [npz({ [name]: [1, 0, 1] }), {}],
};

describe.each(Object.entries(NAMED))('%s', (_, save) => {
  const only = async (name, more) => Object.values(await lossesOf(save(name)[0], { ...save(name)[1], ...more }));

  test.each(['passed', 'svm_correct'])('%s is no loss unasked', async (name) => {
    expect(await refused(...save(name))).toMatch(/--correct/);
    expect(await only(name, { correct: true })).toEqual([[0, 1, 0]]);
  });

  test('a name with loss in it is a loss', async () => {
    expect(await only('dice_loss')).toEqual([[1, 0, 1]]);
  });
});

const TWO = csv('id,score,other; a,1,0; b,0.25,0');

test.each([
  ['score=', TWO, { column: 'score=score' }, { score: [0, 0.75] }],
  ['loss=', TWO, { column: 'loss=score' }, { score: [1, 0.25] }],
  ['loss= under --correct', TWO, { column: 'loss=score', correct: true }, { score: [0, 0.75] }],
  ['one of each', TWO, { column: ['score=score', 'loss=other'] }, { score: [0, 0.75], other: [0, 0] }],
  ['--layout matrix', TWO, { layout: 'matrix' }, { score: [1, 0.25], other: [0, 0] }],
  ['a name like a field', csv('bits=8,bits=4; 0,1; 1,1'), { column: 'bits=8' }, { 'bits=8': [0, 1] }],
  [
    'a score of a named array',
    npz({ z: npy([1, 0, 1, 1], [2, 2]) }),
    { column: 'score=z' },
    { h1: [0, 0], h2: [1, 0] },
  ],
  ['bookkeeping', csv('seed,a,time; 0,1,noon; 0,0,noon'), {}, { a: [1, 0] }],
  ['bookkeeping in a row', csv('model,x,y; a,1,0; seed,7,7'), { transpose: true }, { a: [1, 0] }],
  ['bookkeeping in an archive', npz({ a: [1, 0], fold: [0, 0] }), {}, { a: [1, 0] }],
  ['bookkeeping as a matrix', csv('a,seed; 1,0; 0,0'), { layout: 'matrix' }, { a: [1, 0], seed: [0, 0] }],
  ['a schedule called step', csv('step,cosine; 0,1; 0,0; 1,1'), {}, { step: [0, 0, 1], cosine: [1, 0, 1] }],
  ['epochs as examples', csv('epoch,a; 1,0.5; 2,0.25; 3,0'), { id: 'epoch' }, { a: [0.5, 0.25, 0] }],
  ['epochs in a matrix', csv('epoch,a; 1,0.5; 2,0.25; 3,0'), { layout: 'matrix' }, { a: [0.5, 0.25, 0] }],
  ['epochs of examples', csv('id,epoch,a; x,1,1; y,1,0; x,2,0; y,2,0'), { repeats: 'mean' }, { a: [0.5, 0] }],
  ['a word that is no footer', csv('op,a; max,1; add,0; max,1'), {}, { a: [1, 0, 1] }],
  ['--values', csv('a,b; Right,1; wrong,right'), { values: 'right=0,wrong=1' }, { a: [0, 1], b: [1, 0] }],
  ['--values for a missing word', csv('a; None; 0'), { values: { None: 1 } }, { a: [1, 0] }],
  [
    '--values with a comma',
    csv('a,b; "yes, fully",1; no,1'),
    { values: 'yes, fully=0,no=1' },
    { a: [0, 1], b: [1, 1] },
  ],
  ['--clip', csv('a; 7; inf; 0.5'), { clip: true }, { a: [1, 1, 0.5] }],
  ['--clip on scores', csv('a; -3; 0.25'), { clip: true, correct: true }, { a: [1, 0.75] }],
  ['a float32 step above 1', npy([1 + 2 ** -23, 0], [2], 'f4'), {}, { h1: [1, 0] }],
  ['the same in text', csv('a; 1.0000001; 1.00000012; 1.000000119209289551e+00'), {}, { a: [1, 1, 1] }],
  ['0.3 as a float32', npy([0.3, 0], [2], 'f4'), { maxLoss: 0.3 }, { h1: [0.3, 0] }],
  ['a series of pandas', '{"0":1,"1":0,"2":0.5}', {}, { h1: [1, 0, 0.5] }],
  ["pandas' index orientation", '{"0":{"id":"x","a":1},"1":{"id":"y","a":0}}', { transpose: true }, { a: [1, 0] }],
])('%s', async (_, file, options, losses) => {
  expect(await lossesOf(file, options)).toEqual(losses);
});

const BIG = 2n ** 53n;

test.each([
  [
    'labels past 2^53',
    csv(`y,a; ${BIG},${BIG + 1n}; ${BIG + 1n},${BIG + 1n}.0; 1e22,1${'0'.repeat(22)}`),
    {},
    [1, 0, 0],
  ],
  ['the same in JSON', `{"y":${BIG},"a":${BIG + 1n}}\n{"y":${BIG + 1n},"a":${BIG + 1n}}\n`, {}, [1, 0]],
  ['the same in arrays', npz({ y: npy([BIG, BIG], [2], 'i8'), a: npy([BIG + 1n, BIG], [2], 'i8') }), {}, [1, 0]],
  ['words', csv('y,a; cat,cat; None,None; ne\u0301,n\u00e9; dog,7; true,TRUE'), {}, [0, 0, 0, 1, 0]],
  [
    'words alone',
    csv('y,a; cat,cow; None,None; ne\u0301,n\u00e9; dog,7; dog,NA'),
    { missing: 'worst' },
    [1, 0, 0, 1, [0, 1]],
  ],
  ['under the name of an id', csv('y,class_id; 1,1; 2,3; 3,1; 1,1'), {}, [0, 1, 1, 0]],
  ['words with numbers', csv('y,a; 1,yes; 0,yes'), { values: 'yes=1,no=0' }, [0, 1]],
  ['a row of labels', csv('model,p,q; y,cat,dog; a,cat,cat'), { transpose: true }, [0, 1]],
  ['a long table', csv('example,model,pred,y; p,a,1,1; q,a,1,2'), {}, [0, 1]],
  ['absolute', csv('y,a; 0.3,10.3; 5,3'), { lossFunction: 'absolute', maxLoss: 10 }, [10, 2]],
  ['squared', csv('y,a; 1,4; 5,4.5'), { lossFunction: 'squared', maxLoss: 4, clip: true }, [4, 0.25]],
  ['top-1, with a tie', csv('id,p,q,y; x,-1,2,1; z,3,3,0; w,0,-inf,1'), { lossFunction: 'top-1' }, [0, 1, 1]],
  ['top-1 by column', npz({ z: npy([1, 5, 2, 0], [2, 2], 'f8', true), y: [1, 1] }), { lossFunction: 'top-1' }, [0, 1]],
  ['a file of labels', csv('a; 1; 2; 3'), { beside: { y: npy([1, 2, 0]) } }, [0, 0, 1]],
  ['a file of words', csv('a; cat; cat; dog'), { beside: { y: csv('cat; dog; cat') } }, [0, 1, 1]],
  ['a file of labels by id', csv('id,a; p,1; q,2'), { beside: { y: csv('id,class; q,2; r,0; p,1') } }, [0, 0]],
  ['labels through shards', { 1: npy([1, 2]), 2: npy([3]) }, { shards: true, beside: { y: '[1,0,3]' } }, [0, 1, 0]],
])('predictions: %s', async (_, file, options, losses) => {
  expect(Object.values(await lossesOf(file, { label: 'y', ...options }))).toEqual([losses]);
});

test("a database's NULL is a class, with a note", async () => {
  const remarksOn = async (word) => (await readAll(csv(`y,a; cat,cat; ${word},${word}`), { label: 'y' })).remarks;
  expect([(await remarksOn('NULL'))['null-class'], (await remarksOn('None'))['null-class']]).toEqual([
    expect.stringContaining('missing value'),
    undefined,
  ]);
});

test('an empty cell between a title and the name of a lone column is no loss', async () => {
  expect(await lossesOf('My report\n""\nloss\n1\n0\n')).toEqual({ loss: [1, 0] });
  expect(await refused('My report\nloss\n""\n1\n0\n')).toContain('missing');
});

const SUMMARY = { a: [100, 0.1] };

test.each([
  ['no name column', csv('lr,val_acc; 0.1,0.9'), { n: 100, column: 'accuracy=val_acc' }, { h1: SUMMARY.a }],
  ['nothing but risks', csv('lr,risk; 0.5,0.1'), { n: 100 }, { h1: SUMMARY.a }],
  ['as many risks as examples', csv('risk; 0.5; 0.25'), { n: 2 }, { risk: [2, 0.375] }],
  ['a qualified column', csv('name,test_error,n; a,0.1,100'), {}, SUMMARY],
  ['a pick among two', csv('name,accuracy,val_accuracy,n; a,0.9,0.5,100'), { column: 'accuracy' }, SUMMARY],
  ['a loss beside an accuracy', csv('name,accuracy,val_loss,n,n_train; a,0.9,2.5,100,5'), {}, SUMMARY],
  ['a score', csv('name,f1,n; a,0.9,100'), { column: 'score=f1' }, SUMMARY],
  [
    'flags with nothing to do',
    csv('name,risk,n; a,0.1,100'),
    { missing: 'worst', clip: true, repeats: 'independent' },
    SUMMARY,
  ],
])('a summary with %s', async (_, file, options, risks) => {
  expect(await read(file, options)).toEqual(risks);
});

test('a complexity is the prior only if it can be one', async () => {
  const withComplexities = (a, b) => readAll(csv(`name,risk,n,complexity; a,0.1,9,${a}; b,0.2,9,${b}`));
  expect([...(await withComplexities(1, 2)).prior.logs]).toEqual([-1, -2]);
  for (const other of [await withComplexities(0.1, 0.2), await withComplexities('low', 'high')])
    expect([other.prior, other.remarks['unused-column']]).toEqual([undefined, expect.stringMatching(/complexity/)]);
});

test.each([
  ['a picked score', TWO, { column: 'score' }, /--correct/],
  [
    'scores in a melted table',
    csv('example,model,value; x,svm_correct,1'),
    { column: ['example=example', 'value'] },
    /--correct/,
  ],
  ['a matrix of scores', npz({ correct: npy([1, 0, 1, 1], [2, 2]) }), {}, /--correct/],
  ['predictions', csv('gt,pred; 0,1'), {}, /--label gt/],
  ['a picked prediction', csv('y,pred; 0,1'), { column: 'pred' }, /--label/],
  ['labels beside a matrix', npz({ z: npy([1, 0, 1, 1], [2, 2]), labels: [0, 1] }), {}, /--label labels/],
  ['bookkeeping alone', csv('latency; 0.5'), {}, /--column/],
  ['a training log', csv('loss,step; 0.5,100; 0.25,200'), {}, /"step".*training log.*--layout matrix or --id/],
  ['a log of batches', csv('epoch,loss; 0,0.5; 0,0.4; 1,0.3; 2,0.1'), { column: 'loss' }, /training log/],
  ['a log in arrays', npz({ loss: [0.5, 0.2, 0.1], epoch: [1, 2, 3] }), {}, /training log/],
  ['a log in rows', csv('epoch,1,2,3; loss,0.5,0.2,0.1'), { transpose: true, header: 'no' }, /training log/],
  [
    'the header of a turned log',
    csv('epoch,1,2,3; loss,0.5,0.2,0.1'),
    { transpose: true, header: 'yes' },
    /training log/,
  ],
  ['a total out of range', csv('id,a; 0,1; 1,1; Total,2'), {}, /:4.*"Total"/],
  ['a footer below counting ids', csv('k,a; 1,1; 2,1; 3,0; Average,0.7'), {}, /:5.*"Average"/],
  ['a footer that goes on', csv('file,a; p,1; q,1; mean,1; median,1'), {}, /:4.*"mean"/],
  ['marks as the accuracies of a summary', csv('id,acc; p,1; q,0'), { n: 50, column: 'accuracy=acc' }, /score=NAME/],
  ['a loss out of range under the name of an id', csv('image,text; 0.5,0; 1.5,0'), {}, /1\.5 is outside/],
  ['a footer in JSON', '[{"a":1,"id":"x"},{"a":1,"id":"max"}]', {}, /"max"/],
  ['a footer of a long table', csv('model,example,loss; a,x,1; a,mean,1'), {}, /"mean"/],
  ['a column of means', csv('model,x,y,mean; a,1,0,0.5'), { transpose: true }, /last column is "mean"/],
  ['a row of minima', csv('model,x,y; a,1,0; b,0,1; min,0,0'), { transpose: true }, /"min"/],
  ['text that --values lacks', csv('a; right; unsure'), { values: 'right=0' }, /:3.*"unsure".*--values/],
  ['--values for True', csv('a; True'), { values: 'True=0' }, /changes a truth value/],
  ['a score above 1, clipped', csv('a; 3'), { clip: true, correct: true }, /3 is outside/],
  ['a negative loss, clipped', csv('a; -1'), { clip: true }, /-1 is outside/],
  ['two float32 steps', npy([1 + 2 ** -22], [1], 'f4'), {}, /outside.*--clip/],
  ['a double just above 1', csv('a; 1.00000005'), {}, /outside/],
  ['top-1 of one column', csv('y,a; 0,1'), { label: 'y', lossFunction: 'top-1' }, /each class/],
  [
    'a class with no column',
    csv('y,a,b; 2,1,0'),
    { label: 'y', lossFunction: 'top-1' },
    /"2" is not a class from 0 to 1/,
  ],
  ['too many labels', csv('a; 1'), { label: 'y', beside: { y: '[1,2]' } }, /2 labels.*1 examples/],
  ['too few labels', csv('a; 1; 2'), { label: 'y', beside: { y: '[1]' } }, /1 label,/],
  ['two accuracies', csv('name,accuracy,val_accuracy,n; a,1,0.5,9'), {}, /--column accuracy=val_accuracy/],
  ['a smaller test set', csv('name,risk,n,n_test; a,0.5,900,90'), {}, /--column n=n_test/],
  ['a summary of scores', csv('name,f1,n; a,0.9,100'), {}, /--column accuracy=f1/],
  ['a score picked in a summary', csv('name,f1,n; a,0.9,100'), { column: 'f1' }, /accuracy=f1/],
  ['1.200 bits', 'name;errors;n;bits\na;1;20;1.200\n', {}, /"1\.200"/],
])('refuses %s', async (_, file, options, message) => {
  expect(await refused(file, options)).toMatch(message);
});

test.each([
  ['true-is-error', csv('a; True; False'), {}, /--correct/],
  ['true-is-error', npy([1, 0], [2], 'b1'), {}, /--correct/],
  ['true-is-error', csv('example,model,flag; x,a,True'), { column: 'flag' }, /--correct/],
  ['no-header', csv('0,1; 1,1; 0,0'), {}, /--header yes/],
  ['no-header', csv('0.01,0.1,1.0; 0.3,0.25,0.5; 0.2,0.9,0.75'), {}, /--header yes/],
  ['maybe-transposed', '{"0":{"a":0,"b":1},"1":{"a":1,"b":1}}', {}, /--transpose/],
  ['cut-off', 'a\n0.125\n0.375\n0.6', {}, /"0\.6"/],
  ['leading-zeros', csv('y,a; 007,7; 7,07; 007,007; 1,2'), { label: 'y' }, /2 errors/],
  ['bookkeeping', csv('a,seed; 1,0'), {}, /"seed".*--column/],
  ['doubtful-name', csv('label,correct; 1,0'), { correct: true }, /"label"/],
  ['doubtful-values', csv('verdict; right; wrong'), { values: 'right=1,wrong=0' }, /"right".*--correct/],
  ['taken-for-summary', csv('risk; 0.5; 0.25'), { n: 100 }, /--n/],
  ['clipped-loss', csv('a; 0.5'), { clip: true }, /clipped at 1/],
])('says %s', async (id, file, options, text) => {
  expect((await readAll(file, options)).remarks[id]).toMatch(text);
});

test.each([
  [csv('is_wrong; True; False'), {}],
  [csv('a; True; False'), { correct: true }],
  ['a\n0.125\n0.375\n0.625', {}],
])('has nothing to say of %j', async (file, options) => {
  expect((await readAll(file, options)).remarks).toEqual({});
});

test.each([
  [csv('task_id,passed; a,1; b,0'), { correct: true }, '2 examples by task_id; passed is a score'],
  [csv('id,a,b; x,1,0; x,0,0; y,0,0'), { repeats: 'mean' }, '2 examples by id (mean of 3 rows); 2 columns of losses'],
  [csv('name,errors,n; a,1,9'), {}, 'a summary of 1 hypothesis; errors is a count of errors'],
])('says in a line what it read', async (file, options, line) => {
  expect((await readAll(file, options)).reading).toBe(line);
});
