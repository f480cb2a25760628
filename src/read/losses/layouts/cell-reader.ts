/** What the readers of cells have in common. Each turns the selected rows of a batch into losses. */
import type { Batch } from '../../../formats/batch.js';
import { type Cell, cellText, isMissing, isWord } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, type InputError, type Place, type Text, words } from '../../../problem/errors.js';
import { quote } from '../../../problem/words.js';
import type { CellRange } from '../cell-range.js';
import type { RowLosses } from '../row-block.js';
import type { Selection } from '../selection.js';
import { notInValueMap, type ValueMap } from '../value-map.js';

export interface CellReader {
  /** The columns to ask the table for as numbers, and as text. */
  numberColumns: number[];
  textColumns: number[];
  read(batch: Batch, selection: Selection): RowLosses;
  /** Whether every loss in this row of the batch is missing. */
  lacksLosses(batch: Batch, row: number): boolean;
  /** Makes the notes on what it met. */
  finish?(): void;
}

/** What the flags say about single cells. */
export interface CellRules {
  range: CellRange;
  valueMap?: ValueMap;
  /** A missing loss or prediction is read as NaN, and is no error. */
  acceptsMissing: boolean;
  /** The same for a missing label. */
  acceptsMissingLabel: boolean;
  /** A sentence to add to the error for a missing cell. */
  missingAdvice?: Text;
}

export function missingValue(cell: Cell, place: Place, { missingAdvice }: CellRules): InputError {
  const shown = cell === undefined || cell === '' ? '' : ` (${cell})`;
  const remedy = words`Fill it in, or count it with ${flag('missing')} worst: leaving rows out could bias the result.`;
  return faultAt(
    place,
    'value',
    `the value is missing${shown}.`,
    missingAdvice ? [remedy, ' ', missingAdvice] : remedy,
  );
}

function notANumber(cell: Cell, place: Place): InputError {
  const remedy = words`Correct it, pick other columns with ${flag('column')}, or give text a number with ${flag('values')}.`;
  return faultAt(place, 'value', `${quote(cellText(cell))} is not a number.`, remedy);
}

/** The cell behind a NaN among a batch's values. An array has none, since its NaN is just that. */
export const oddCell = (batch: Batch, index: number): Cell =>
  batch.nonNumbers.has(index) ? batch.nonNumbers.get(index) : Number.NaN;

/** Whether the cell at this index of a batch's values is missing, and has no number from `--values` either. */
export function isMissingAt(batch: Batch, index: number, { valueMap }: CellRules): boolean {
  if (!Number.isNaN(batch.values[index])) return false;
  const cell = oddCell(batch, index);
  return isMissing(cell) && !(typeof cell === 'string' && valueMap?.ofText(cell) !== undefined);
}

/** The number at this index of a batch's values, by all the rules. It is NaN where the cell is missing and may be. */
export function numberAt(table: Table, batch: Batch, index: number, rules: CellRules): number {
  const { valueMap } = rules;
  const { numbers } = batch.wanted;
  const row = Math.floor(index / numbers.length);
  const column = numbers[index % numbers.length];
  let value = batch.values[index];
  if (Number.isNaN(value)) {
    const cell = oddCell(batch, index);
    const given = typeof cell === 'string' ? valueMap?.ofText(cell) : undefined;
    if (given !== undefined) return given;
    if (isMissing(cell)) {
      if (rules.acceptsMissing) return Number.NaN;
      throw missingValue(cell, batch.place(row, column), rules);
    }
    if (valueMap && isWord(cell)) throw notInValueMap(cell, batch.place(row, column), valueMap);
    if (isWord(cell) || typeof cell === 'object') throw notANumber(cell, batch.place(row, column));
    batch.seek(row);
    value = table.number(cell, column);
  }
  if (!valueMap?.changesNumbers) return value;
  // Once numbers are codes, one that the list lacks is on another scale than the rest.
  const mapped = valueMap.ofNumber(value);
  if (mapped === undefined) throw notInValueMap(value, batch.place(row, column), valueMap);
  return mapped;
}
