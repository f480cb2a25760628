/** Rules that hold in each layout and format, where one of those needs code of its own for them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, json, refusal } from '../support/run.ts';
import { csv, letters, lossesOf, npy, npz, read, readAll, refused } from './losses.ts';

const fixture = (name) => readFileSync(new URL(`../formats/${name}`, import.meta.url));

test('arrays of text are ids, conditions, labels and predictions', async () => {
  const file = fixture('numpy/texts.npz');
  expect(await refused(file, { label: 'label' })).toMatch(/example 3: the id "a" is at .*example 1 too/);
  expect(await lossesOf(file, { label: 'label', repeats: 'mean' })).toEqual({ svm: [0.5, 1] });
  expect(await lossesOf(file, { label: 'label', where: 'split=test' })).toEqual({ svm: [1, 1] });
  expect(await lossesOf(file, { label: 'label', where: 'task_id=é𝑥' })).toEqual({ svm: [1] });
  expect(await lossesOf(fixture('numpy/long.npz'))).toEqual({ a: [0, 1], b: [0.5, 0.25] });
});

test.each([18, 32])('%i arrays of words are predictions, though only 16 are read in step', async (count) => {
  const names = Array.from({ length: count }, (_, i) => `m${i}`);
  const models = Object.fromEntries(names.map((name, i) => [name, letters(i % 3 ? 'abb' : 'bba')]));
  expect(await lossesOf(npz({ label: letters('aba'), ...models }), { label: 'label' })).toEqual(
    Object.fromEntries(names.map((name, i) => [name, i % 3 ? [0, 0, 1] : [1, 0, 0]])),
  );
});

test('a list of ids in a PyTorch file is checked, and one of classes is passed over', async () => {
  expect(await refused(fixture('torch/texts.pt'))).toContain('the id "a" is at');
  expect(await lossesOf(fixture('torch/texts.pt'), { repeats: 'mean' })).toEqual({ loss: [0.5, 1] });
});

test('an empty array of labels is refused', async () => {
  const options = { label: 'y.npy', beside: { 'y.npy': npy([]) } };
  expect(await refused(csv('svm; 0; 1'), options)).toContain('y.npy has no rows of data');
});

test('labels in arrays are joined by their ids', async () => {
  const beside = { 'y.npz': npz({ id: [30, 10, 20], label: [1, 0, 0] }) };
  const { losses, remarks } = await readAll(csv('id,svm; 10,1; 20,0; 30,0'), { label: 'y.npz', beside });
  expect(losses).toEqual({ svm: [1, 0, 1] });
  expect(remarks['same-order']).toBeUndefined();
});

test('a long table takes a file of labels, by id or as its examples first appear', async () => {
  const file = csv('example,hypothesis,pred; p,a,1; p,b,2; q,b,2; q,a,3');
  const against = (labels) => ({ label: 'y.csv', beside: { 'y.csv': csv(labels) } });
  for (const labels of ['id,label; q,2; p,1', 'label; 1; 2'])
    expect(await lossesOf(file, against(labels))).toEqual({ a: [0, 1], b: [1, 0] });
  expect(await refused(file, against('label; 1; 2; 2; 3'))).toContain('4 labels, and the predictions cover 2');
});

test('turned, a column of seeds is no example, and a row called correct is a score', async () => {
  const { losses, remarks } = await readAll(csv('model,seed,p,q; a,0,1,1; b,0,0,1'), { transpose: true });
  expect(losses).toEqual({ a: [1, 1], b: [0, 1] });
  expect(remarks.bookkeeping).toContain('"seed"');
  const marks = csv('model,p,q; correct,1,0');
  expect(await refused(marks, { transpose: true })).toContain('--correct');
  expect(await lossesOf(marks, { transpose: true, correct: true })).toEqual({ correct: [0, 1] });
});

test('ids go by their plural too', async () => {
  for (const name of ['ids', 'sample_ids', 'indices'])
    expect(await refused(npz({ [name]: [7, 9, 7], loss: [0, 1, 0] }), { column: ['loss'] })).toContain(
      'the id "7" is at',
    );
});

test('turned, a header in which pandas may have renamed a repeat gets a note', async () => {
  const noteOn = async (header) =>
    (await readAll(csv(`model,${header}; a,0,1,0`), { transpose: true })).remarks['repeated-values'];
  expect(await noteOn('q0,q1,q0.1')).toContain('a second "q0"');
  expect(await noteOn('q0.1,q0.2,q1.1')).toBeUndefined();
});

test('empty ids, as merged cells leave them, get a note', async () => {
  expect((await readAll(csv('id,loss; a,0; ,0; b,1'))).remarks['empty-ids']).toMatch(/:3.*--repeats/);
});

test('names that only look like those of ids or counters, and ids that look like losses', async () => {
  expect(await lossesOf(csv('svm_id,svm_ood; 0,1; 0,1; 0,0'))).toEqual({ svm_id: [0, 0, 0], svm_ood: [1, 1, 0] });
  expect(await lossesOf(csv('step,cosine; 0.1,0; 0.2,0; 0.3,1'))).toEqual({ step: [0.1, 0.2, 0.3], cosine: [0, 0, 1] });
  expect(await refused(csv('question,loss; 1.1,0; 1.2,0; 1.1,1'))).toContain('the id "1.1" is at');
});

test('a summary takes an accuracy by its name alone, and tells of a risk that it ignores', async () => {
  const file = csv('name,accuracy,val_accuracy; a,1,0.75');
  expect(await read(file, { n: 8, column: ['val_accuracy'] })).toEqual({ a: [8, 0.25] });
  const { remarks } = await readAll(csv('name,error,val_acc; a,0,0.75'), { n: 8 });
  expect(remarks['other-risk']).toContain('--column accuracy=val_acc');
});

test('a lacking id is named however late it comes, and so are ids from different columns', async () => {
  const rows = Array.from({ length: 140_000 }, (_, i) => `q${i},0\n`);
  const files = { 'a.csv': `id,loss\n${rows.join('')}`, 'b.csv': `id,loss\n${rows.slice(0, -1).join('')}` };
  expect(await refused(files, { difference: true })).toContain('the id "q139999"');
  expect(refusal('pac-bayes --vote --losses a.csv b.csv absent.csv', { files })).toContain('the id "q139999"');
  const crossed = { 'a.csv': csv('id,prompt,loss; 5,p,0; 6,q,1'), 'b.csv': csv('prompt,id,loss; p,5,0; q,6,1') };
  expect(await refused(crossed, { difference: true })).toMatch(/"id" and "prompt".*--id/);
});

test('of several tables, a prior is the one so named, or that of --sheet in a file of its own', () => {
  const masses = (title, a) => `# ${title}\n\n|name|prior|\n|-|-|\n|a|${a}|\n|b|${1 - a}|\n\n`;
  const folder = folderWith({
    'l.csv': csv('a,b; 0,1; 0,1'),
    'all.md': `# losses\n\n|a|b|\n|-|-|\n|0|1|\n|0|1|\n\n${masses('prior', 0.25)}${masses('other', 0.125)}`,
  });
  const [plain, all] = [join(folder, 'l.csv'), join(folder, 'all.md')];
  const complexity = (losses, sheet) => json(`occam ${losses} --prior ${all} --sheet ${sheet}`).inputs.complexity;
  expect(complexity(all, 'losses')).toBeCloseTo(Math.log(4), 9);
  expect(complexity(plain, 'other')).toBeCloseTo(Math.log(8), 9);
});

const lines = (header, count, row) => `${header}\n${Array.from({ length: count }, (_, i) => `${row(i)}\n`).join('')}`;

test('an id or an epoch that first changes far down is found', async () => {
  const slow = (header) => lines(header, 1000, (i) => `${Math.floor(i / 300)},${i % 2},0`);
  expect(await refused(slow('question,label,svm'), { label: 'label' })).toMatch(/:602, column "question".*--id/);
  expect(await refused(slow('sample,a,b'), { clip: true })).toContain('--id');
  expect(await refused(slow('epoch,a,b'))).toContain('training log');
  const late = lines('prompt,tuned', 1000, (i) => `${[2, 0, 1][i - 500] ?? 0},0`);
  expect(await read(late, { maxLoss: 2 })).toEqual({ prompt: [1000, 0.003], tuned: [1000, 0] });
});

test('a footer is found across two batches, and with quartiles in it', async () => {
  const across = lines('id,loss', 8193, (i) => `${['mean', 'median'][i - 8191] ?? `q${i}`},0`);
  expect(await refused(across)).toContain('"mean"');
  expect(await refused(csv(',a; 0,0; 1,1; 2,0; mean,0.3; min,0; 25%,0; 75%,0.5; max,1'))).toContain('"max"');
});

test('shards are compared by one id, and across formats', async () => {
  const crossed = { 'a.csv': csv('id,prompt,loss; 5,p,0; 6,q,1'), 'b.csv': csv('prompt,id,loss; p,5,1; q,6,1') };
  expect(await refused(crossed, { shards: true })).toMatch(/"prompt".*"id".*--id/);
  const copies = { 'a.csv': csv('a,b; 0,1; 1,1'), 'b.npz': npz({ a: [0, 1], b: [1, 1] }) };
  expect(await refused(copies, { shards: true })).toContain('same content');
});

test('a constant is no id of labels', async () => {
  const beside = { 'y.csv': csv('run_id,id,label; r,20,1; r,10,0') };
  expect(await lossesOf(csv('id,svm; 10,0; 20,0'), { label: 'y.csv', beside })).toEqual({ svm: [0, 1] });
});
