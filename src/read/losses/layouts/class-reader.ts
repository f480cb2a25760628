/** Reads the classes in one table's batches, and compares them. */
import type { Batch } from '../../../formats/batch.js';
import type { Cell } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { leadingZeros, nullAsClass } from '../../../problem/remarks/reading.js';
import type { Class } from '../class-numbers.js';
import { classOf } from '../classes.js';
import type { RemarkCollector } from '../remarks.js';
import { type CellRules, missingValue, oddCell } from './cell-reader.js';

const MOST_REMEMBERED = 100_000;

const hasLeadingZeros = (value: Class) => typeof value === 'string' && /^[+-]?0\d[\d.]*$/.test(value);

const withoutZeros = (value: Class) =>
  String(value)
    .replace(/^([+-]?)0+(?=\d)/, '$1')
    .replace(/(?<=^[+-]?\d+)\.0*$/, '');

export class ClassReader {
  private readonly remembered = new Map<string, Class>();
  private errorsByZeros = 0;

  constructor(
    private readonly table: Table,
    private readonly rules: CellRules,
    private readonly remarks: RemarkCollector,
  ) {}

  /** The class of a cell that stands in this row of the batch and this column of the table. */
  ofCell(cell: Cell, batch: Batch, row: number, column: number, mayBeMissing: boolean): Class | undefined {
    const remembered = typeof cell === 'string' ? this.remembered.get(cell) : undefined;
    if (remembered !== undefined) return remembered;
    batch.seek(row);
    const found = classOf(this.table, cell, column, this.rules.valueMap);
    if (found === undefined) {
      if (mayBeMissing) return undefined;
      throw missingValue(cell, batch.place(row, column), this.rules);
    }
    if (found === 'NULL' || found === '\\N') this.remarks.note(nullAsClass(this.table.name, found));
    if (typeof cell === 'string' && this.remembered.size < MOST_REMEMBERED) this.remembered.set(cell, found);
    return found;
  }

  /** The class in a row of the batch, and in the `at`-th of its columns of numbers. */
  inBatch(batch: Batch, row: number, at: number, mayBeMissing: boolean): Class | undefined {
    const { numbers } = batch.wanted;
    const index = row * numbers.length + at;
    const value = batch.values[index];
    if (!Number.isNaN(value)) return this.rules.valueMap?.ofNumber(value) ?? value;
    return this.ofCell(oddCell(batch, index), batch, row, numbers[at], mayBeMissing);
  }

  /** It is NaN for a missing prediction. */
  lossOf(predicted: Class | undefined, truth: Class): number {
    if (predicted === truth) return 0;
    if (predicted === undefined) return Number.NaN;
    const eitherHasZeros = hasLeadingZeros(predicted) || hasLeadingZeros(truth);
    if (eitherHasZeros && withoutZeros(predicted) === withoutZeros(truth)) this.errorsByZeros++;
    return this.rules.range.maxLoss;
  }

  noteLeadingZeros(): void {
    if (this.errorsByZeros > 0) this.remarks.note(leadingZeros(this.table.name, this.errorsByZeros));
  }
}
