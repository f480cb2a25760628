/**
 * The rows of a nested Parquet column, put together from its leaves with about one page of each in memory.
 *
 * A leaf has an entry for each value, null and empty list. An entry's definition level says whether it is a value, and
 * a repetition level of 0 says that it starts a row.
 */
import type { SchemaTree } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { checkLimit, damaged } from '../limits.js';
import { PARSERS, type Page, type PageValues } from './parquet-pages.js';

const MOST_ROWS_AT_ONCE = 1024;

/** The entries of a leaf that were decoded, and not yet taken. */
export class LeafEntries {
  private definitionLevels: Uint8Array = new Uint8Array(0);
  private repetitionLevels: Uint8Array = new Uint8Array(0);
  private values: PageValues = [];
  private valuesTaken = 0;
  private rowsStarted = 0;
  private hasEnded = false;

  constructor(
    private readonly file: string,
    /** Its dotted path from the root of the schema. */
    readonly path: string,
    private readonly pages: Iterator<Page>,
    /** The definition level of an entry that is a value. */
    private readonly valueLevel: number,
  ) {}

  /** A row may go on in the next page, so the last one to have started is whole only at the end. */
  private get wholeRows(): number {
    return this.hasEnded ? this.rowsStarted : Math.max(0, this.rowsStarted - 1);
  }

  private append({
    data = [],
    definitionLevels = new Uint8Array(0),
    repetitionLevels = new Uint8Array(0),
  }: Page): void {
    // A page has no levels of a kind where they could only be 0.
    const entries = definitionLevels.length || data.length;
    const orZeros = (levels: ArrayLike<number>) =>
      levels.length > 0 ? (levels as Uint8Array) : new Uint8Array(entries);
    checkLimit('piece', 8 * (this.definitionLevels.length + entries), { file: this.file, column: this.path });
    for (const level of orZeros(repetitionLevels)) if (level === 0) this.rowsStarted++;
    this.definitionLevels = Buffer.concat([this.definitionLevels, orZeros(definitionLevels)]);
    this.repetitionLevels = Buffer.concat([this.repetitionLevels, orZeros(repetitionLevels)]);
    this.values = Array.from<unknown>(this.values.slice(this.valuesTaken)).concat(Array.from<unknown>(data));
    this.valuesTaken = 0;
  }

  /** Decodes pages until it has a whole row, and tells how many it has. */
  available(): number {
    while (this.wholeRows === 0) {
      if (this.hasEnded) throw damaged(this.file, 'a column has too few values');
      const page = this.pages.next();
      if (page.done) this.hasEnded = true;
      else this.append(page.value);
    }
    return this.wholeRows;
  }

  /** Removes the entries of the next rows, and gives them in the form that hyparquet assembles. */
  take(rows: number) {
    const { definitionLevels, repetitionLevels, valuesTaken: firstValue } = this;
    let entries = 0;
    for (let row = 0; row < rows; row++) {
      do {
        if (definitionLevels[entries++] === this.valueLevel) this.valuesTaken++;
      } while (repetitionLevels[entries] > 0);
    }
    this.definitionLevels = definitionLevels.subarray(entries);
    this.repetitionLevels = repetitionLevels.subarray(entries);
    this.rowsStarted -= rows;
    return {
      data: [this.values.slice(firstValue, this.valuesTaken)],
      skipped: 0,
      definitionLevels: definitionLevels.subarray(0, entries),
      repetitionLevels: repetitionLevels.subarray(0, entries),
    };
  }
}

/** `column` has the given leaves and no others. */
export function* nestedValues(column: SchemaTree, leaves: LeafEntries[], rows: number): Generator<unknown[]> {
  for (let left = rows; left > 0; ) {
    const count = leaves.reduce((least, leaf) => Math.min(least, leaf.available()), Math.min(left, MOST_ROWS_AT_ONCE));
    const entries = new Map(leaves.map((leaf) => [leaf.path, leaf.take(count)]));
    yield assembleColumn(column, entries, PARSERS, 0, count);
    left -= count;
  }
}
