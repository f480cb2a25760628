/** Cells of a table as values of fields, for runs and for claims. */
import { type Cell, cellText, plainValue } from '../formats/cells.js';
import type { Table } from '../formats/table.js';
import { FIELDS, type FieldName } from '../problem/fields.js';

const FREE_TEXT = ['name', 'source', 'note'];

/** These are often in the thousands, so in a file with semicolons their `1.200` may well be twelve hundred. */
const OFTEN_LARGE = ['kl', 'klBits', 'bits'];

/** These take lists of numbers. A comma in one separates its items, unless the file has decimal commas. */
const NUMBER_LISTS = ['lambda', 'inverseTemperature', 'priorGrid'];

/** Whether the cells of a field are numbers, which the file may write with a decimal comma or with grouped digits. */
function holdsNumbers(name: string, table: Table): boolean {
  if (NUMBER_LISTS.includes(name)) return table.hasDecimalCommas;
  const { read, argument } = FIELDS[name as FieldName] ?? {};
  const takesText = argument !== undefined && !read.number;
  return !takesText || name.startsWith('reported');
}

/** Gives the function that turns a cell into what the field's reader takes: text with a decimal point, or a JSON value. */
export function rawValues(table: Table, column: number, name: string): (cell: Cell) => unknown {
  if (FREE_TEXT.includes(name)) return cellText;
  if (!holdsNumbers(name, table)) return plainValue;
  const isCount = FIELDS[name as FieldName]?.argument === '<count>' || OFTEN_LARGE.includes(name);
  return (cell) => (typeof cell === 'string' ? table.decimal(cell, column, isCount) : plainValue(cell));
}

/** The two sides of `risk=train/err`. Both are empty where there is no `=`. */
export function splitPick(pick: string): [field: string, title: string] {
  const [, field = '', title = ''] = /^([^=]*)=(.*)$/s.exec(pick) ?? [];
  return [field, title.trim()];
}
