/** What is said about a table of runs. */
import { flag, words } from '../errors.js';
import type { FieldName } from '../fields.js';
import { shellWord } from '../shell-word.js';
import { dashed, flagOf } from '../vocabulary.js';
import { counted, grouped, quote } from '../words.js';
import { defineGuess, defineNote } from './remark.js';

export const usedColumnsNote = defineNote('columns', (file: string, used: { field: FieldName; title: string }[]) => {
  const mapping = used.map(({ field, title }) => `${dashed(field)} from ${quote(title)}`).join(', ');
  return `${file}: ${mapping}. No other column is used.`;
});

export const invalidRowsNote = defineNote(
  'invalid-rows',
  (file: string, invalid: number, rows: number) =>
    `${file}: ${grouped(invalid)} of ${counted(rows, 'row')} could not be solved.`,
);

export const bestRunNote = defineNote(
  'best-run',
  (row: number, cells: string[], runs: number) =>
    `Row ${grouped(row)} (${quote(cells.join(', '))}) is the best of ${counted(runs, 'run')}, and δ is divided among them all.`,
);

export const unusedCostGuess = defineGuess('unused-cost', (file: string, title: string, field: FieldName) => ({
  file,
  text: `the column ${quote(title)} was not used. If it means what ${flagOf(field)} does, the bounds may be too small.`,
  remedy: words`To use it, pass ${flag('column')} ${shellWord(`${dashed(field)}=${title}`)}. If it means something else, rename it.`,
}));
