/** Rows of cells, in any format. Every reader of tables works on this. */
import { faultAt, flag, InputError, type Text, words } from '../problem/errors.js';
import type { FieldName } from '../problem/fields.js';
import type { Remark } from '../problem/result.js';
import { quote, someOf, suggest } from '../problem/words.js';
import { Batch, type Wanted } from './batch.js';
import type { Cell } from './cells.js';
import { Frame } from './frame.js';
import type { Json } from './json/json.js';
import { pathsLike, pickerOf } from './json/path.js';
import { holdsNothing } from './limits.js';

/** An empty row: a blank line, or separators alone (`bare`), which is how pandas writes a row of NaN. */
export interface Gap {
  line: number;
  bare: boolean;
}

export interface Row {
  cells: Cell[];
  /** 0 where the row has no line of its own, as in a JSON object of columns. */
  line: number;
  /** What is wrong with the row's shape. It is thrown when the row's turn comes. */
  fault?: Text;
  /** The empty rows just above it. */
  gaps?: Gap[];
  /** The JSON object that the cells came from. */
  record?: Map<string, Json>;
}

export abstract class Table extends Frame {
  readonly notes: Remark[] = [];
  /** In JSON, the entries beside the list of rows, as `n` in `{"n": …, "hypotheses": […]}`. */
  beside = new Map<string, Json>();
  /** The leading columns that the file calls its index, as pandas does in Parquet and Arrow. */
  indexColumns = 0;
  /** The first row was read as data, unasked, though it could be a header of numbers. */
  maybeHeader = false;
  /** Known after the last row: the empty rows below it, and its last cell if it has no line end. */
  trailing: Gap[] = [];
  unended: string | undefined;
  protected readonly ahead: Row[] = [];
  private current: Row | undefined;
  /** Whether `scan` can fill the columns of paths. */
  protected readonly scansPaths: boolean = false;
  protected sampleRows = 200;
  /** The columns that were added for paths into nested cells. */
  protected readonly paths: { column: number; name: string; from: number; pick(row: Row): Cell }[] = [];

  /** The next row, if it is at hand. */
  protected abstract read(): Row | undefined;

  /** Brings more rows to hand. False if there is nothing left to bring. */
  protected async load(): Promise<boolean> {
    return false;
  }

  /** A fast path: adds rows that are at hand to the batch, as many as it can. */
  protected scan(_batch: Batch): void {}

  /** Whether there are now rows enough for a sample. */
  private lookAhead(): boolean {
    const { ahead } = this;
    while (ahead.length < 3 || (ahead.length < this.sampleRows && ahead.length * ahead[0].cells.length < 20_000)) {
      const row = this.read();
      if (!row) return false;
      ahead.push(this.withPaths(row));
    }
    return true;
  }

  async ready(): Promise<this> {
    while (!this.lookAhead() && (await this.load()));
    return this;
  }

  /** The first rows, without consuming them: enough to tell what the columns hold. */
  sample(): Cell[][] {
    this.lookAhead();
    return this.ahead.filter((row) => !row.fault).map((row) => row.cells);
  }

  /** Whether there is no row, not even a faulty one. Ask before reading any. */
  get isEmpty(): boolean {
    this.lookAhead();
    return this.ahead.length === 0;
  }

  /** The rows, faulty ones too, some at a time. Each becomes the current row as it is reached. */
  async *rows(): AsyncGenerator<Iterable<Row>> {
    do yield this.atHand();
    while (await this.load());
  }

  private *atHand(): Generator<Row> {
    for (let row = this.nextRow(); row; row = this.nextRow()) {
      this.line = row.line;
      this.row++;
      this.current = row;
      yield row;
    }
  }

  protected nextRow(): Row | undefined {
    if (this.ahead.length > 0) return this.ahead.shift();
    const row = this.read();
    return row && this.withPaths(row);
  }

  protected withPaths(row: Row): Row {
    for (const { column, pick } of this.paths)
      try {
        row.cells[column] = pick(row);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        row.fault ??=
          error.code === 'ambiguous'
            ? error.message
            : `a name on the way to ${this.columnName(column)} is repeated. Rename or remove one.`;
      }
    return row;
  }

  /** Visits each row's cells. A faulty row is an error. */
  async each(visit: (cells: Cell[]) => void): Promise<void> {
    for await (const rows of this.rows())
      for (const { cells, fault } of rows) {
        if (fault) throw this.error('format', undefined, fault);
        visit(cells);
      }
  }

  /** The wanted columns. A faulty row is an error, after the rows above it were given. */
  async *batches(wanted: Wanted): AsyncGenerator<Batch> {
    const batch = new Batch(this, wanted);
    const scans =
      this.scansPaths ||
      !this.paths.some(({ column }) => wanted.numbers.includes(column) || wanted.keys?.includes(column));
    for (let more = true; more; batch.clear()) {
      let row: Row | undefined;
      while (more && batch.rows < batch.capacity) {
        if (scans && this.ahead.length === 0) this.scan(batch);
        if (batch.rows === batch.capacity) break;
        row = this.nextRow();
        if (row && !row.fault) batch.add(row);
        else more = !row && (await this.load());
      }
      if (batch.rows > 0) {
        yield batch;
        batch.seek(batch.rows - 1);
      }
      if (row?.fault) throw this.faultOf(row, batch.before + batch.rows + 1);
    }
  }

  private faultOf({ fault = '', line }: Row, row: number): InputError {
    return faultAt(this.at(undefined, line, row), 'format', fault);
  }

  /** Refuses a table that has no sound row. */
  countColumns(): number {
    const [first] = this.sample();
    if (!first) throw this.isEmpty ? this.noRows() : this.faultOf(this.ahead[0], 1);
    return this.header?.length ?? first.length;
  }

  /** Adds a column for a path, whether or not the first rows have it. `current` is a row that was taken already. */
  addPath(name: string, current?: Row, title = name): number {
    this.header ??= [];
    const { header } = this;
    if (header.includes(title)) return header.indexOf(title);
    const picker = pickerOf(name, header);
    this.paths.push({ column: header.push(title) - 1, name, ...picker });
    for (const row of current ? [current, ...this.ahead] : this.ahead) this.withPaths(row);
    return header.length - 1;
  }

  /** Whether a path leads somewhere in the first rows, or in `current`. */
  showsPath(name: string, current?: Row): boolean {
    const { pick } = pickerOf(name, this.header ?? []);
    try {
      return (current ? [current] : this.ahead).some((row) => pick(row) !== undefined);
    } catch {
      // The row will say what is wrong when its turn comes.
      return true;
    }
  }

  /** The first rows, as records. */
  sampleRecords(): Map<string, Json>[] {
    const { header = [] } = this;
    return [...(this.current ? [this.current] : []), ...this.ahead].map(
      ({ record, cells }) => record ?? new Map(header.map((title, i) => [title, cells[i] ?? null])),
    );
  }

  /** The column that a flag names: exactly, or failing that in any case, or as a path. */
  column(name: string, field: FieldName): number {
    const header = this.header ?? [];
    const exact = header.flatMap((title, column) => (title === name ? [column] : []));
    const found = exact.length > 0 ? exact : this.columnsNamed(name);
    if (found.length === 1) return found[0];
    if (found.length > 1)
      throw new InputError('ambiguous', `${this.name} has ${found.length} columns named ${quote(name)}.`, {
        field,
        remedy: 'Rename one.',
      });
    const nested = this.namesRows && this.header !== undefined;
    if (nested && this.showsPath(name)) return this.addPath(name);
    const near = (nested && suggest(name, pathsLike(name, this.sampleRecords()))) || suggest(name, header);
    const known = this.header
      ? `${near} Its columns are ${someOf(header, 8)}.`.trim()
      : words`It has no header; if it does, pass ${flag('header')} yes.`;
    throw new InputError('mismatch', `${this.name} has no column ${quote(name)}.`, { field, remedy: known });
  }

  noRows(): InputError {
    return holdsNothing(`${this.name} has no rows of data.`);
  }
}
