import type { Batch, Keys } from '../../formats/batch.js';
import type { Table } from '../../formats/table.js';
import type { Place } from '../../problem/errors.js';
import type { Entrants } from './ids.js';

/** Some rows of a batch. A negative row is one of bare separators, at minus its line. */
export class Selection implements Entrants {
  ids: Keys | undefined;
  slices: Uint32Array | undefined;
  /** In a long table, the row that each has in the matrix of its pairs. */
  slots: Uint32Array | undefined;
  readonly count: number;

  /** `positions` has each one's row in the file, or that of the first where the batch is kept whole. */
  constructor(
    private readonly table: Table,
    readonly batch: Batch,
    readonly rows: ArrayLike<number>,
    private readonly positions: number | number[],
  ) {
    this.count = rows.length;
  }

  get isWhole(): boolean {
    return typeof this.positions === 'number';
  }

  position(i: number): number {
    return typeof this.positions === 'number' ? this.positions + i : this.positions[i];
  }

  spot(i: number): number {
    const row = this.rows[i];
    if (row < 0) return -row;
    const line = this.batch.lines[row];
    const number = this.batch.before + row + 1;
    return line === number || (line > 0 && !this.table.namesRows) ? line : -number;
  }

  place(i: number, column?: number): Place {
    const row = this.rows[i];
    return row < 0 ? { file: this.batch.place(0).file, line: -row } : this.batch.place(row, column);
  }
}

export function placeOfSpot(table: Table, spot: number, column?: number): Place {
  const place = table.at(column, Math.max(0, spot), Math.max(0, -spot));
  return spot > 0 ? place : { ...place, part: place.part ?? `row ${-spot}` };
}
