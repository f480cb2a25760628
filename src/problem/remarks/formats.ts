/** What the form of a file calls for: lines that were left out, flags that had nothing to do, formulas in doubt. */
import { flag, words } from '../errors.js';
import { counted, quote, someOf } from '../words.js';
import { defineGuess, defineNote } from './remark.js';

export const titlesLeftOut = defineNote('title', (file: string, lines: number, firstLine: string) => ({
  file,
  text: `${counted(lines, 'line')} above the table, from ${quote(firstLine)}, ${lines > 1 ? 'were' : 'was'} left out.`,
}));

export const recordsNotUsed = defineNote(
  'no-records',
  (file: string) => `${file} is a table already, so --records was not used for it.`,
);

export const sheetNotUsed = defineNote(
  'no-sheets',
  (file: string) => `${file} has no sheets for --sheet to pick from, and was read whole.`,
);

export const totalsKept = defineNote('footer', (file: string, line: number) => ({
  file,
  text: `line ${line} sums up the other rows, and was read as a hypothesis. If it is none, remove it.`,
}));

export const zeroFormulas = defineGuess('zero-formulas', (file: string, columns: string[]) => ({
  file,
  text: `every formula in the ${columns.length > 1 ? 'columns' : 'column'} ${someOf(columns)} has the saved result 0, which was taken as computed. Some programs save 0 without computing.`,
  remedy: 'Recalculate the whole workbook in a spreadsheet program. If the results are still 0, paste them as values.',
}));

/** `column` is as in `column "loss"`. */
export const mergedLosses = defineGuess('separate-examples', (file: string, column: string) => ({
  file,
  text: `${column} has cells that are merged down several rows, and each of those rows was counted as an example.`,
  remedy: words`If they are one example, pass ${flag('id')} with ${flag('repeats')}. If they are separate, pass ${flag('repeats')} independent.`,
}));
