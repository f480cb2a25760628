/** A table that is stored by columns, in groups of rows. Past the sample, only the leaves that are used are read. */
import type { Batch } from '../batch.js';
import { type Cell, cellText, float32Text } from '../cells.js';
import { parsePath } from '../json/path.js';
import { checkLimit, damaged } from '../limits.js';
import type { Row } from '../row.js';
import { Table } from '../table.js';
import { pandasIndex, type RangeIndex } from './pandas-index.js';
import {
  leavesOf,
  leavesOnPath,
  type Omitted,
  omittedFrom,
  type RowGroup,
  type StoredField,
  type StoredTable,
  withStandIns,
} from './stored.js';
import { cellOf, decoding } from './values.js';

const NOTHING_OMITTED: Omitted = new Set();

/** A place in the values of a column. */
class Cursor {
  piece: ArrayLike<unknown> = [];
  at = 0;

  constructor(
    private readonly file: string,
    private readonly pieces: Iterator<ArrayLike<unknown>>,
    readonly omitted: Omitted,
  ) {}

  /** Decodes more where needed, and tells how many values `piece` has from `at`. That is at least one. */
  available(): number {
    while (this.at === this.piece.length) {
      this.piece = decoding(this.file, () => this.pieces.next().value);
      this.at = 0;
      if (!this.piece) throw damaged(this.file, 'a column has too few values');
    }
    return this.piece.length - this.at;
  }

  next(): unknown {
    this.available();
    return this.piece[this.at++];
  }
}

/** Copies `count` values into one column of the batch, whose values there lie `stride` apart. */
function putNumbers(batch: Batch, first: number, stride: number, { piece, at }: Cursor, count: number): void {
  const { values } = batch;
  for (let i = 0, index = first; i < count; i++, index += stride) {
    const value = piece[at + i];
    if (typeof value === 'number' && Math.abs(value) < 2 ** 53) values[index] = value;
    else batch.put(index, cellOf(value));
  }
}

/** An endless column, with a value for each row from `firstRow` on. */
function* generated(firstRow: number, valueAt: (row: number) => unknown): Generator<unknown[]> {
  for (let row = firstRow; ; row += 1024) yield Array.from({ length: 1024 }, (_, i) => valueAt(row + i));
}

export class ColumnarTable extends Table {
  private readonly stored: StoredTable;
  /** For each column of the table, the number of the stored column, or the range that it counts. */
  private readonly sources: (number | RangeIndex)[];
  private groups: Iterator<RowGroup>;
  private group: RowGroup | undefined;
  private cursors: Cursor[] = [];
  private rowsLeftInGroup = 0;
  private rowsRead = 0;
  /** The leaves that the sample shows only a stand-in for. */
  private readonly unsampled = new Set<StoredField>();
  /** The leaves to read, and the columns that hold them. It is undefined while only the sample is being read. */
  private needed: { leaves: Set<StoredField>; columns: Set<number> } | undefined;
  private readonly float32Columns: boolean[] = [];

  constructor(name: string, stored: StoredTable) {
    super(name);
    this.stored = stored;
    this.groups = stored.groups();
    this.placesNameRows = true;
    this.hasTypes = true;
    this.style = { separator: ',', mark: '.' };
    // The index comes first, as it does in the CSV file that pandas writes.
    const index = decoding(name, () => pandasIndex(stored));
    this.indexColumns = index.length;
    this.sources = [...index, ...[...stored.columns.keys()].filter((column) => !index.includes(column))];
    this.header = this.sources.map((source) => {
      if (typeof source !== 'number') return String(source.name);
      return stored.columns[source].name.trim().replace(/^__index_level_\d+__$/, '');
    });
  }

  private fieldOf(column: number): StoredField | undefined {
    const source = this.sources[column];
    return typeof source === 'number' ? this.stored.columns[source] : undefined;
  }

  /** The leaves to which a path leads, from whichever column it starts at. */
  private leavesOfPath(name: string): StoredField[] {
    return (parsePath(name)?.keys ?? []).flatMap(([title, rest]) => {
      const field = this.fieldOf(this.header?.indexOf(title) ?? Number.NaN);
      return field ? leavesOnPath(field, rest) : [];
    });
  }

  /** The leaves that hold a column's cells, whether it is stored or was added for a path. */
  private leavesOfColumn(column: number): StoredField[] {
    const field = this.fieldOf(column);
    if (field) return leavesOf(field);
    const path = this.paths.find((added) => added.column === column);
    return path ? this.leavesOfPath(path.name) : [];
  }

  override isCostly(column: number): boolean {
    return this.leavesOfColumn(column).some((leaf) => this.unsampled.has(leaf));
  }

  override showsPath(name: string, current?: Row): boolean {
    return super.showsPath(name, current) || this.leavesOfPath(name).some((leaf) => this.unsampled.has(leaf));
  }

  override keyText(cell: Cell, column: number): string {
    if (typeof cell !== 'number') return cellText(cell);
    this.float32Columns[column] ??= this.leavesOfColumn(column).some(({ isFloat32 }) => isFloat32);
    return this.float32Columns[column] ? float32Text(cell) : cellText(cell);
  }

  protected override async load(): Promise<boolean> {
    this.group = decoding(this.name, () => this.groups.next().value);
    this.rowsLeftInGroup = this.group?.rows ?? 0;
    this.cursors = [];
    if (!(this.rowsLeftInGroup >= 0)) throw damaged(this.name, 'a count of rows is wrong');
    checkLimit('inflated', 8 * (this.rowsRead + this.rowsLeftInGroup), this.name);
    return this.group !== undefined;
  }

  protected override nextRow(): Row | undefined {
    if (!this.needed) this.settleNeeded();
    return super.nextRow();
  }

  /** Called as the first row is taken. If the sample read other leaves of a needed column, reading starts again. */
  private settleNeeded(): void {
    const used = [...(this.header ?? []).keys()].filter((column) => this.isUsed(column));
    const leaves = new Set(used.flatMap((column) => this.leavesOfColumn(column)));
    const holdsNeeded = (column: number) => this.leavesOfColumn(column).some((leaf) => leaves.has(leaf));
    const columns = [...this.sources.keys()].filter((column) => this.isUsed(column) || holdsNeeded(column));
    this.needed = { leaves, columns: new Set(columns) };
    const wasSampledAsNeeded = (leaf: StoredField) => leaves.has(leaf) && !this.unsampled.has(leaf);
    if (columns.every((column) => this.leavesOfColumn(column).every(wasSampledAsNeeded))) return;
    this.ahead.length = 0;
    this.groups = this.stored.groups();
    this.rowsLeftInGroup = 0;
    this.rowsRead = 0;
  }

  private isToBeRead(leaf: StoredField, group: RowGroup): boolean {
    if (this.needed) return this.needed.leaves.has(leaf);
    const canSample = decoding(this.name, () => group.canSample(leaf));
    if (!canSample) this.unsampled.add(leaf);
    return canSample;
  }

  private openCursor(column: number): Cursor {
    const source = this.sources[column];
    if (typeof source !== 'number') {
      const counting = generated(this.rowsRead, (row) => source.start + row * source.step);
      return new Cursor(this.name, counting, NOTHING_OMITTED);
    }
    const group = this.group as RowGroup;
    const field = this.stored.columns[source];
    const omitted = omittedFrom(field, (leaf) => this.isToBeRead(leaf, group));
    return new Cursor(
      this.name,
      omitted.has(field) ? generated(0, () => null) : group.pieces(source, omitted),
      omitted,
    );
  }

  private cursor(column: number): Cursor {
    this.cursors[column] ??= this.openCursor(column);
    return this.cursors[column];
  }

  private nextCell(column: number): Cell {
    if (this.needed && !this.needed.columns.has(column)) return undefined;
    const cursor = this.cursor(column);
    const cell = cellOf(cursor.next());
    if (this.needed || cursor.omitted.size === 0) return cell;
    // A stand-in differs from row to row, so that long prompts are still seen to be ids, and are then read.
    return withStandIns(
      cell,
      this.fieldOf(column) as StoredField,
      cursor.omitted,
      `(row ${this.rowsRead + 1}, not read)`,
    );
  }

  protected read(): Row | undefined {
    if (this.rowsLeftInGroup === 0) return undefined;
    const cells = this.sources.map((_, column) => this.nextCell(column));
    this.rowsLeftInGroup--;
    this.rowsRead++;
    return { cells, line: 0 };
  }

  protected override scan(batch: Batch): void {
    if (!this.needed) this.settleNeeded();
    const { numbers, keys } = batch.wanted;
    while (batch.rows < batch.capacity && this.rowsLeftInGroup > 0) {
      const numberCursors = numbers.map((column) => this.cursor(column));
      const keyCursors = keys.map((column) => this.cursor(column));
      const cursors = new Set([...numberCursors, ...keyCursors]);
      let count = Math.min(this.rowsLeftInGroup, batch.capacity - batch.rows);
      for (const cursor of cursors) count = Math.min(count, cursor.available());
      for (const [i, cursor] of numberCursors.entries())
        putNumbers(batch, batch.rows * numbers.length + i, numbers.length, cursor, count);
      for (const [i, { piece, at }] of keyCursors.entries())
        for (let row = 0; row < count; row++) batch.putKey(i, batch.rows + row, cellOf(piece[at + row]));
      for (const cursor of cursors) cursor.at += count;
      batch.rows += count;
      this.rowsLeftInGroup -= count;
      this.rowsRead += count;
    }
  }
}
