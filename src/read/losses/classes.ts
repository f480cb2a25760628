/** Labels and predictions in a form that compares well. */
import Big from 'big.js';
import type { Batch } from '../../formats/batch.js';
import { type Cell, cellText, isMissing, isWord, numberOf } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { plainDecimal } from '../../problem/quantity.js';
import { counted, nameKey } from '../../problem/words.js';
import { missingValue, strayText, type Values } from './cells.js';
import type { Job } from './job.js';

/** Undefined where it is missing. */
export type Class = string | number | undefined;

/** A class may be called `None` or `-`. */
const MISSING = /^(?:|NA|N\/A|<NA>|#N\/A|[Nn]a[Nn])$/;

/** The class in a cell of the table's current row. 2 equals 2.0; `007` is text, and so are digits past a double's. */
export function classOf(table: Table, cell: Cell, column: number, values?: Values): Class {
  const given = typeof cell === 'string' ? values?.(cell) : undefined;
  if (given !== undefined) return given;
  if (typeof cell === 'string' ? MISSING.test(cell) : isMissing(cell)) return undefined;
  if (values && isWord(cell)) throw strayText(cell, table.at(column), values);
  const text = typeof cell === 'string' ? table.decimal(cell, column) : cellText(cell);
  const value = /^[+-]?0\d/.test(text) ? Number.NaN : numberOf(text);
  if (Number.isNaN(value)) return nameKey(text);
  const digits = Math.abs(value) >= 2 ** 53 && Number.isFinite(value) ? plainDecimal(text) : undefined;
  return digits === undefined ? value : new Big(digits.replace(/^\+/, '')).toFixed();
}

function differByZeros(one: Class, other: Class): boolean {
  const bare = (label: Class) =>
    String(label)
      .replace(/^([+-]?)0+(?=\d)/, '$1')
      .replace(/(?<=^[+-]?\d+)\.0*$/, '');
  return (
    [one, other].some((label) => typeof label === 'string' && /^[+-]?0\d[\d.]*$/.test(label)) &&
    bare(one) === bare(other)
  );
}

/** Reads and compares the classes of one table. */
export class Classes {
  private readonly known = new Map<string, Class>();
  private zeros = 0;

  constructor(
    private readonly table: Table,
    private readonly job: Job,
    private readonly values?: Values,
  ) {}

  of(cell: Cell, batch: Batch, row: number, column: number, mayLack: boolean): Class {
    let found = typeof cell === 'string' ? this.known.get(cell) : undefined;
    if (found !== undefined) return found;
    batch.seek(row);
    found = classOf(this.table, cell, column, this.values);
    if (found === undefined && !mayLack) throw missingValue(cell, batch.place(row, column), this.job);
    if (found === 'NULL' || found === '\\N') {
      const text = `${this.table.name}: ${found} was read as a class, so it is right where label and prediction both say it. If it is a database's missing value, leave those cells empty.`;
      this.job.remarks.note('null-class', text);
    }
    if (typeof cell === 'string' && this.known.size < 100_000) this.known.set(cell, found);
    return found;
  }

  /** The class in a row of a batch, and in the `at`-th of its columns of numbers. */
  among(batch: Batch, row: number, at: number, mayLack: boolean): Class {
    const { numbers } = batch.wanted;
    const index = row * numbers.length + at;
    if (!Number.isNaN(batch.values[index])) return batch.values[index];
    return this.of(batch.odd.has(index) ? batch.odd.get(index) : Number.NaN, batch, row, numbers[at], mayLack);
  }

  lossOf(guess: Class, truth: string | number): number {
    if (guess === truth) return 0;
    if (differByZeros(guess, truth)) this.zeros++;
    return guess === undefined ? Number.NaN : this.job.maxLoss;
  }

  noteZeros(): void {
    const errors = counted(this.zeros, 'error differs', 'errors differ');
    const text = `${this.table.name}: ${errors} from the label only by leading zeros, which make a number text (007 is not 7).`;
    if (this.zeros > 0) this.job.remarks.note('leading-zeros', text);
  }
}
