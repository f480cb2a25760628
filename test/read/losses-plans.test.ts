/** What the detect stage decides, and the reason that it gives for each choice. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withFile } from '../../src/formats/file.ts';
import { readFields } from '../../src/problem/vocabulary.ts';
import { LogRecognizer } from '../../src/read/harnesses/log-recognizer.ts';
import { planRows } from '../../src/read/losses/planned-table.ts';
import { RemarkCollector } from '../../src/read/losses/remarks.ts';
import { fixture, folderWith } from '../support/run.ts';
import { csv } from './losses.ts';

function planOfFile(path, options = {}) {
  const presetOf = (table, request) => new LogRecognizer().presetOf(table, request);
  const request = { flags: readFields(options) };
  return withFile(path, {}, async (file) => (await planRows(file, request, presetOf, new RemarkCollector())).plan);
}

const planOf = (text, options) => planOfFile(join(folderWith({ 'l.csv': text }), 'l.csv'), options);

test('the plan in docs/architecture.md is the real one, and is plain data', async () => {
  const plan = await planOfFile(fixture('tries.csv'), { correct: true, repeats: 'best' });
  expect(plan).toMatchObject({
    layout: 'matrix',
    layoutReason: 'content',
    losses: [{ column: 1, title: 'passed', isScore: true, reason: 'flag' }],
    roles: { id: { columns: [0], titles: ['task_id'], reason: 'name' }, footers: [0], conditions: [] },
  });
  expect(JSON.parse(JSON.stringify(plan))).toEqual(plan);
});

test('each column has a reason of its own for its direction', async () => {
  const { losses } = await planOf(csv('a,b_loss,c; 1,0,1'), { column: ['a', 'b_loss', 'score=c'] });
  expect(losses.map(({ title, isScore, reason }) => [title, isScore, reason])).toEqual([
    ['a', false, 'guess'],
    ['b_loss', false, 'name'],
    ['c', true, 'flag'],
  ]);
});

test.each([
  [csv('example,model,loss; x,a,1'), {}, { layout: 'long', layoutReason: 'content', hypothesisColumn: 1 }],
  [csv('q,name,loss; x,a,1'), { layout: 'long', id: 'q' }, { layoutReason: 'flag', roles: { id: { reason: 'flag' } } }],
  [csv('name,n,val_acc; a,9,0.5'), {}, { layout: 'summary', risk: { kind: 'accuracy', reason: 'name' } }],
  [csv('m,x,y; a,1,0'), { transpose: true }, { layout: 'transposed', nameColumn: 0, exampleTitles: ['x', 'y'] }],
  [csv('m,x,y; label,1,0; a,1,1'), { transpose: true, label: 'label' }, { layout: 'matrix', isTurned: true }],
  [
    '{"task_id":"T/0","completion":"x","result":"passed","passed":true}\n',
    {},
    { layoutReason: 'harness', losses: [{ isScore: true, reason: 'harness' }], roles: { id: { reason: 'harness' } } },
  ],
])('plans case %#', async (text, options, expected) => {
  expect(await planOf(text, options)).toMatchObject(expected);
});
