/** Some rows of a table, in the columns that were asked for. Its arrays are used again for the next rows. */
import type { Place } from '../problem/errors.js';
import { type Cell, isTruth, plainNumber } from './cells.js';
import type { Frame } from './frame.js';
import { Keys } from './keys.js';
import type { Gap, Row } from './row.js';

/** The columns that a reader asks a table for. A column may be in both lists. */
export interface Wanted {
  /** The columns to read as numbers. */
  numbers: number[];
  /** The columns to read as text, such as ids and slices. */
  keys?: number[];
  /** The number of rows in each batch but the last. By default, as many as stay in the processor's cache. */
  rows?: number;
}

const VALUES_IN_CACHE = 2 ** 15;

export class Batch {
  /** The number of rows that it holds. */
  rows = 0;
  /** The number of rows of the table before this batch. */
  rowsBefore = 0;
  readonly capacity: number;
  readonly wanted: Required<Wanted>;
  /**
   * Row after row, in the order of `wanted.numbers`. True and False are 1 and 0. NaN stands for any other cell that is
   * no plain number: a missing one, text, `1,000`, `007`, or a number of 2⁵³ or more.
   */
  readonly values: Float64Array;
  /** The cell behind each NaN in `values`, by its index there. */
  readonly nonNumbers = new Map<number, Cell>();
  /** For each of `wanted.numbers`: 1 once a cell was True or False, in this batch or before. */
  readonly hadTrueOrFalse: Uint8Array;
  /** One for each of `wanted.keys`. */
  readonly keys: Keys[];
  /** The line of each row, or 0 where it has none. */
  readonly lines: Float64Array;
  /** The empty rows that were passed over, each just above the batch's `row`. */
  gaps: (Gap & { row: number })[] = [];
  private readonly table: Frame;

  constructor(table: Frame, wanted: Wanted) {
    const { numbers, keys = [], rows = Math.ceil(VALUES_IN_CACHE / Math.max(4, numbers.length)) } = wanted;
    this.table = table;
    this.wanted = { numbers, keys, rows };
    this.capacity = rows;
    this.values = new Float64Array(rows * numbers.length);
    this.hadTrueOrFalse = new Uint8Array(numbers.length);
    this.keys = keys.map(() => new Keys(rows));
    this.lines = new Float64Array(rows);
  }

  /** The place of one of the batch's rows, and of a column of the table in it. */
  place(row: number, column?: number): Place {
    return this.table.at(column, this.lines[row], this.rowsBefore + row + 1);
  }

  /** Makes this the table's current row, which `table.number`, `table.error` and the like then name. */
  seek(row: number): void {
    this.table.line = this.lines[row];
    this.table.row = this.rowsBefore + row + 1;
  }

  /** For formats: sets `values[index]`. */
  put(index: number, cell: Cell): void {
    const value = plainNumber(cell, this.table.style);
    this.values[index] = value;
    if (Number.isNaN(value)) this.nonNumbers.set(index, cell);
    else if (isTruth(cell)) this.hadTrueOrFalse[index % this.hadTrueOrFalse.length] = 1;
  }

  /** For formats: sets a row of `keys[key]`. */
  putKey(key: number, row: number, cell: Cell): void {
    const { table } = this;
    const keys = this.keys[key];
    keys.put(row, table.keyText(cell, this.wanted.keys[key]));
    keys.typedText[row] = table.isTypedText(cell) ? 1 : 0;
  }

  add({ cells, line, gaps }: Row): void {
    const { numbers, keys } = this.wanted;
    const row = this.rows++;
    for (let i = 0; i < numbers.length; i++) this.put(row * numbers.length + i, cells[numbers[i]]);
    for (let i = 0; i < keys.length; i++) this.putKey(i, row, cells[keys[i]]);
    this.lines[row] = line;
    if (gaps) for (const gap of gaps) this.gaps.push({ ...gap, row });
  }

  /** Empties it for the rows that follow. */
  clear(): void {
    this.rowsBefore += this.rows;
    this.rows = 0;
    this.nonNumbers.clear();
    this.gaps = [];
  }
}
