/**
 * Rows of cells, in any format. A reader looks at `sample()` to decide what the columns mean, and then takes the rows
 * once: as `batches()` of numbers and keys, or one by one with `rows()` or `each()`.
 */
import { faultAt, flag, InputError, words } from '../problem/errors.js';
import type { FieldName } from '../problem/fields.js';
import type { Guess, Remark } from '../problem/remarks/remark.js';
import { quote, someOf, suggest } from '../problem/words.js';
import { Batch, type Wanted } from './batch.js';
import type { Cell, Json } from './cells.js';
import { Frame } from './frame.js';
import { pathsLike, pickerOf } from './json/path.js';
import { holdsNothing } from './limits.js';
import type { Gap, Row } from './row.js';

/** A column that was added to the table for a path into nested cells, such as `metrics.acc`. */
export interface PathColumn {
  column: number;
  /** The path as it was typed. */
  name: string;
  pick(row: Row): Cell;
}

const LEAST_SAMPLE_ROWS = 3;
const MOST_SAMPLE_CELLS = 20_000;

export abstract class Table extends Frame {
  /** The notes and the guesses are complete only after the last row. */
  readonly notes: Remark[] = [];
  readonly guesses: Guess[] = [];
  /** In JSON, the entries beside the list of rows, as `n` in `{"n": …, "hypotheses": […]}`. */
  siblingEntries = new Map<string, Json>();
  /** The number of leading columns that the file calls its index, as pandas does in Parquet and Arrow. */
  indexColumns = 0;
  /** The first row was read as data, unasked, though it could be a header of numbers. */
  maybeHeader = false;
  /** A reader sets it where a workbook's row of totals is to get a note, and not to be refused. */
  allowsTotals = false;
  /** The empty rows below the last row. They are known once it has been read. */
  trailing: Gap[] = [];
  /** The last cell of the file, if no line end follows it. It is known once the last row has been read. */
  unended: string | undefined;

  /** Rows that were read for the sample, and have not been taken yet. */
  protected readonly ahead: Row[] = [];
  protected sampleRows = 200;
  protected readonly paths: PathColumn[] = [];
  /** Whether `scan` can fill the columns of paths. */
  protected readonly scansPaths: boolean = false;
  /** The row that `rows()` gave last. */
  private current: Row | undefined;
  private usedColumns: Set<number> | undefined;

  /** For formats: the next row, if it is at hand. */
  protected abstract read(): Row | undefined;

  /** For formats: brings more rows to hand. It gives false if there is nothing left to bring. */
  protected async load(): Promise<boolean> {
    return false;
  }

  /** For formats: a fast path that adds rows which are at hand to the batch, as many as it can. */
  protected scan(_batch: Batch): void {}

  /**
   * Says which columns matter, before any row is taken. The others may then be left undefined, and nothing in them is
   * a reason to refuse the file. `batches()` calls it with the columns that it is asked for.
   */
  use(columns: Iterable<number>): void {
    this.usedColumns = new Set(columns);
  }

  /** Until `use` is called, every column counts as used. */
  protected isUsed(column: number): boolean {
    return this.usedColumns?.has(column) ?? true;
  }

  /** Whether a column holds so much text that it should be read only if it is named or is the id. */
  isCostly(_column: number): boolean {
    return false;
  }

  private hasFullSample(): boolean {
    const rows = this.ahead.length;
    if (rows < LEAST_SAMPLE_ROWS) return false;
    return rows >= this.sampleRows || rows * this.ahead[0].cells.length >= MOST_SAMPLE_CELLS;
  }

  /** Adds rows that are at hand to the sample, and tells whether it is now full. */
  private fillSample(): boolean {
    while (!this.hasFullSample()) {
      const row = this.read();
      if (!row) return false;
      this.ahead.push(this.withPaths(row));
    }
    return true;
  }

  /** Reads the sample. */
  async ready(): Promise<this> {
    let mayHaveMore = true;
    while (mayHaveMore && !this.fillSample()) mayHaveMore = await this.load();
    return this;
  }

  /** The first rows, without taking them: enough to tell what the columns hold. */
  sample(): Cell[][] {
    this.fillSample();
    return this.ahead.filter((row) => !row.fault).map((row) => row.cells);
  }

  /** The first rows, as records. */
  sampleRecords(): Map<string, Json>[] {
    const { header = [] } = this;
    const rows = this.current ? [this.current, ...this.ahead] : this.ahead;
    return rows.map(({ record, cells }) => record ?? new Map(header.map((title, i) => [title, cells[i] ?? null])));
  }

  /** Whether there is no row, not even a faulty one. Ask before taking any. */
  get isEmpty(): boolean {
    this.fillSample();
    return this.ahead.length === 0;
  }

  /** The number of columns. A table that has no sound row is refused. */
  countColumns(): number {
    const [first] = this.sample();
    if (!first) throw this.isEmpty ? this.noRows() : this.faultOf(this.ahead[0], 1);
    return this.header?.length ?? first.length;
  }

  protected nextRow(): Row | undefined {
    if (this.ahead.length > 0) return this.ahead.shift();
    const row = this.read();
    return row && this.withPaths(row);
  }

  /** The rows, faulty ones too, some at a time. Each becomes the current row as it is reached. */
  async *rows(): AsyncGenerator<Iterable<Row>> {
    do yield this.rowsAtHand();
    while (await this.load());
  }

  private *rowsAtHand(): Generator<Row> {
    for (let row = this.nextRow(); row; row = this.nextRow()) {
      this.line = row.line;
      this.row++;
      this.current = row;
      yield row;
    }
  }

  /** Visits each row's cells. A faulty row is an error. */
  async each(visit: (cells: Cell[]) => void): Promise<void> {
    for await (const rows of this.rows())
      for (const { cells, fault } of rows) {
        if (fault) throw this.error('format', undefined, fault);
        visit(cells);
      }
  }

  /** The wanted columns, some rows at a time. A faulty row is an error, after the rows above it were given. */
  async *batches(wanted: Wanted): AsyncGenerator<Batch> {
    this.use([...wanted.numbers, ...(wanted.keys ?? [])]);
    const batch = new Batch(this, wanted);
    const canScan = this.scansPaths || !this.paths.some(({ column }) => this.isUsed(column));
    for (let mayHaveMore = true; mayHaveMore; batch.clear()) {
      let faulty = this.addRowsAtHand(batch, canScan);
      while (!faulty && mayHaveMore && batch.rows < batch.capacity) {
        mayHaveMore = await this.load();
        if (mayHaveMore) faulty = this.addRowsAtHand(batch, canScan);
      }
      if (batch.rows > 0) {
        yield batch;
        batch.seek(batch.rows - 1);
      }
      if (faulty) throw this.faultOf(faulty, batch.rowsBefore + batch.rows + 1);
    }
  }

  /** Adds the rows that are at hand, until the batch is full. It stops at a faulty row, and returns that row. */
  private addRowsAtHand(batch: Batch, canScan: boolean): Row | undefined {
    while (batch.rows < batch.capacity) {
      if (canScan && this.ahead.length === 0) this.scan(batch);
      if (batch.rows === batch.capacity) break;
      const row = this.nextRow();
      if (!row || row.fault) return row;
      batch.add(row);
    }
    return undefined;
  }

  private faultOf({ fault = '', line }: Row, rowNumber: number): InputError {
    return faultAt(this.at(undefined, line, rowNumber), 'format', fault);
  }

  noRows(): InputError {
    return holdsNothing(`${this.name} has no rows of data.`);
  }

  /** Fills in the cells of the columns that were added for paths. */
  protected withPaths(row: Row): Row {
    for (const { column, pick } of this.paths) {
      try {
        row.cells[column] = pick(row);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const repeatedName = `a name on the way to ${this.columnName(column)} is repeated. Rename or remove one.`;
        row.fault ??= error.code === 'ambiguous' ? error.message : repeatedName;
      }
    }
    return row;
  }

  /** Adds a column for a path, whether or not the first rows have it. `current` is a row that was taken already. */
  addPath(name: string, current?: Row, title = name): number {
    this.header ??= [];
    const { header } = this;
    if (header.includes(title)) return header.indexOf(title);
    const column = header.length;
    this.paths.push({ column, name, pick: pickerOf(name, header).pick });
    header.push(title);
    for (const row of current ? [current, ...this.ahead] : this.ahead) this.withPaths(row);
    return column;
  }

  /** Whether a path leads somewhere in the first rows, or in `current`. */
  showsPath(name: string, current?: Row): boolean {
    const { pick } = pickerOf(name, this.header ?? []);
    try {
      return (current ? [current] : this.ahead).some((row) => pick(row) !== undefined);
    } catch {
      // The path leads to something ambiguous, and the row will say so when its turn comes.
      return true;
    }
  }

  /** The column that a flag names: exactly, or failing that in any case, or as a path. */
  column(name: string, field: FieldName): number {
    const exact = (this.header ?? []).flatMap((title, column) => (title === name ? [column] : []));
    const found = exact.length > 0 ? exact : this.columnsNamed(name);
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const fault = `${this.name} has ${found.length} columns named ${quote(name)}.`;
      throw new InputError('ambiguous', fault, { field, remedy: 'Rename one.' });
    }
    if (this.mayNest() && this.showsPath(name)) return this.addPath(name);
    const remedy = this.header
      ? `${this.nearestName(name)} Its columns are ${someOf(this.header, 8)}.`.trim()
      : words`It has no header; if it does, pass ${flag('header')} yes.`;
    throw new InputError('mismatch', `${this.name} has no column ${quote(name)}.`, { field, remedy });
  }

  /** Whether its cells may be lists and records, into which a path can lead. */
  private mayNest(): boolean {
    return this.placesNameRows && this.header !== undefined;
  }

  private nearestName(name: string): string {
    const nearPath = this.mayNest() ? suggest(name, pathsLike(name, this.sampleRecords())) : '';
    return nearPath || suggest(name, this.header ?? []);
  }
}
