/** A label or a prediction, read as a class. */
import Big from 'big.js';
import { type Cell, cellText, isMissing, isWord, numberOf } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { plainDecimal } from '../../problem/quantity.js';
import { nameKey } from '../../problem/words.js';
import type { Class } from './class-numbers.js';
import { notInValueMap, type ValueMap } from './value-map.js';

/** Fewer texts are missing here than among losses, since a class may be called `None` or `-`. */
const MISSING_CLASS = /^(?:|NA|N\/A|<NA>|#N\/A|[Nn]a[Nn])$/;

export const isMissingClass = (cell: Cell) => (typeof cell === 'string' ? MISSING_CLASS.test(cell) : isMissing(cell));

/**
 * The class in a cell of the table's current row, or undefined if it is missing. 2 equals 2.0. `007` is text, and so is
 * a number with more digits than a double has.
 */
export function classOf(table: Table, cell: Cell, column: number, valueMap?: ValueMap): Class | undefined {
  const given = typeof cell === 'string' ? valueMap?.ofText(cell) : undefined;
  if (given !== undefined) return given;
  if (isMissingClass(cell)) return undefined;
  if (valueMap && isWord(cell)) throw notInValueMap(cell, table.at(column), valueMap);
  const text = typeof cell === 'string' ? table.decimal(cell, column) : cellText(cell);
  const value = /^[+-]?0\d/.test(text) ? Number.NaN : numberOf(text);
  if (Number.isNaN(value)) return nameKey(text);
  const digits = Math.abs(value) >= 2 ** 53 && Number.isFinite(value) ? plainDecimal(text) : undefined;
  return digits === undefined ? (valueMap?.ofNumber(value) ?? value) : new Big(digits.replace(/^\+/, '')).toFixed();
}
