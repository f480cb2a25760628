/** Guesses about files other than a plain table of losses: priors, weights, runs, and the JSON that pandas writes. */
import { expect, test } from 'vitest';
import { json } from '../support/run.ts';
import { workbookOf, xlsxCell } from '../support/writers.ts';

const UNCOMPUTED = '<c><f>8*100</f><v>0</v></c>';
const workbook = (...rows) =>
  workbookOf(rows.map((row) => row.map((cell) => (cell === UNCOMPUTED ? cell : xlsxCell(cell)))));

test.each([
  [
    'zero-formulas',
    'occam l.csv --prior p.xlsx',
    { 'l.csv': 'a_loss\n0\n1\n', 'p.xlsx': workbook(['name', 'bits'], ['a_loss', UNCOMPUTED]) },
  ],
  [
    'zero-formulas',
    'pac-bayes --n 99 --risk 0.1 --exact-risk --prior-std 1 --posterior q.xlsx',
    { 'q.xlsx': workbook(['mean', 'std'], [UNCOMPUTED, 1]) },
  ],
  ['mean-of-examples', 'holdout --runs r.csv --column accuracy=f1', { 'r.csv': 'name,n,f1\nx,1000,0.9\n' }],
  ['unused-cost', 'occam --runs r.jsonl --bits 3', { 'r.jsonl': '{"n":1000,"risk":0.1,"config":{"subsample":100}}\n' }],
  [
    'separate-examples',
    'holdout l.json',
    { 'l.json': { columns: ['loss'], index: ['p1', 'p1', 'p2'], data: [[0], [0], [1]] } },
  ],
  [
    'same-examples',
    'diff a.json b.json',
    { 'a.json': '{"loss":{"7":1,"3":0,"5":0}}', 'b.json': '{"loss":{"5":1,"7":0,"3":0}}' },
  ],
])('%s in %s', (id, args, files) => {
  expect(json(args, { files }).guesses.map((guess) => guess.id)).toEqual([id]);
});

test('a nested cost that is used is no guess', () => {
  const files = { 'r.jsonl': '{"n":1000,"risk":0.1,"config":{"subsample":100}}\n' };
  const { guesses, runs } = json('occam --runs r.jsonl --bits 3 --column subsample=config.subsample', { files });
  expect([guesses, runs[0].inputs.subsample]).toEqual([[], 100]);
});
