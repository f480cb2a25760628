/** The rows of a block that are examples. */
import type { Keys } from '../../formats/keys.js';
import type { Place } from '../../problem/errors.js';
import { type Arrivals, EMPTY_ROW } from './examples/ids/arrivals.js';
import { atLine, type Location } from './location.js';

export interface LocatedRows {
  location(row: number): Location;
  place(row: number, column?: number): Place;
}

/** Which rows were picked, where that is not all of a block's. */
export interface PickedRows {
  /** Each one's row in the block, or `EMPTY_ROW`. */
  rows: number[];
  /** Each one's position among the rows of the file, from 0. */
  positions: number[];
  /** The line of each empty row, by its index in `rows`. */
  emptyLines?: Map<number, number>;
}

/** 0, 1, 2, and so on. Every selection of a whole block shares it. */
let allRows = new Int32Array(0);

export class Selection implements Arrivals {
  /** The id of each of the block's rows, if the file has ids. */
  ids: Keys | undefined;
  /** The slice of each selected row. */
  slices: Uint32Array | undefined;
  /** In a long table, the slot of each selected row. */
  slots: Uint32Array | undefined;
  readonly count: number;

  private constructor(
    private readonly block: LocatedRows,
    readonly rows: ArrayLike<number>,
    private readonly firstPosition: number,
    private readonly picked?: PickedRows,
  ) {
    this.count = rows.length;
  }

  static whole(block: LocatedRows, count: number, firstPosition: number): Selection {
    if (allRows.length < count) allRows = new Int32Array(count).map((_, row) => row);
    return new Selection(block, allRows.length === count ? allRows : allRows.subarray(0, count), firstPosition);
  }

  static of(block: LocatedRows, picked: PickedRows): Selection {
    return new Selection(block, picked.rows, 0, picked);
  }

  get isWhole(): boolean {
    return this.picked === undefined;
  }

  position(i: number): number {
    return this.picked ? this.picked.positions[i] : this.firstPosition + i;
  }

  location(i: number): Location {
    const row = this.rows[i];
    return row === EMPTY_ROW ? atLine(this.emptyLine(i)) : this.block.location(row);
  }

  place(i: number, column?: number): Place {
    const row = this.rows[i];
    if (row !== EMPTY_ROW) return this.block.place(row, column);
    return { file: this.block.place(0).file, line: this.emptyLine(i) };
  }

  private emptyLine(i: number): number {
    return this.picked?.emptyLines?.get(i) || 1;
  }
}
