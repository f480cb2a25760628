/** JSON values as the rows of a table. */
import type { InputError } from '../../problem/errors.js';
import type { FieldName } from '../../problem/fields.js';
import { counted, quote } from '../../problem/words.js';
import type { Batch, Wanted } from '../batch.js';
import type { Cell, Json } from '../cells.js';
import type { Row } from '../row.js';
import { Table } from '../table.js';
import { type Items, itemsAtHand, type JsonItem } from './items.js';
import { follow, type Path, parsePath } from './path.js';
import { WantedParts } from './wanted-parts.js';

export type JsonRecord = Map<string, Json>;

/** Corrects records on their way into a table. */
export interface Revision {
  /** The paths that it looks at. */
  needs: string[];
  /** It may change the record. Where it gives false, the record is left out. */
  keeps(record: JsonRecord, line: number): boolean;
  /** It is called after the last record, and gives any records to add. */
  end?(): JsonRecord[];
}

interface RecordRow extends Row {
  repeatedName?: InputError;
  /** The first of its keys that the header lacks. */
  unknownKey?: string;
}

/** Where the cells of a batch are in a record. */
interface BatchPaths {
  numbers: (Path | undefined)[];
  keys: (Path | undefined)[];
  /** Every path whose value matters, with those that a revision needs. */
  all: (Path | undefined)[];
  parts: WantedParts;
}

const MIXED_ROWS = 'the rows are empty or of different kinds. Make them all objects, or all arrays.';

/** One record of a log may hold megabytes, so the sample stops growing at this size. */
const MOST_SAMPLE_BYTES = 2 ** 23;

const trimmed = (cell: Cell) => (typeof cell === 'string' ? cell.trim() : cell);

const pathOfKey = (key: string): Path => ({
  keys: [[key, undefined]],
  index: undefined,
  selector: undefined,
  rest: undefined,
});

/** A table whose rows are records, or else arrays or lone values. */
export class JsonTable extends Table {
  /** Whether later records may bring new names, which then extend the header. */
  ragged = false;
  /** The object that was taken for columns or for one record, for want of a better reading. */
  document: JsonRecord | undefined;
  protected override readonly scansPaths = true;
  private items: Items;
  private readonly columnOfKey = new Map<string, number>();
  private readonly keyOfColumn: string[] = [];
  /** The number of cells in a row. It is undefined where the rows are records. */
  private readonly arrayWidth: number | undefined;
  private bytesRead = 0;
  private ignoresOtherFields = false;
  /** Known once the rows are asked for in batches. */
  private batchPaths: BatchPaths | undefined;
  /** The item that `scan` left for `read`. */
  private unscanned: JsonItem | undefined;
  private revision: Revision | undefined;

  /** `first` is the first row. Only arrays may come with a `header`. */
  constructor(name: string, first: Json | undefined, items: Items, header?: string[]) {
    super(name);
    this.items = items;
    this.placesNameRows = true;
    this.hasTypes = true;
    this.style = { separator: ',', mark: '.' };
    this.header = header?.map((title) => title.trim());
    if (first instanceof Map) for (const key of first.keys()) this.addColumn(key);
    else this.arrayWidth = header?.length ?? (Array.isArray(first) ? first.length : 1);
  }

  private addColumn(key: string): number {
    this.header ??= [];
    const column = this.header.length;
    this.header.push(key.trim());
    this.columnOfKey.set(key, column);
    this.keyOfColumn[column] = key;
    return column;
  }

  /** From here on, a field that is not asked for may hold anything. Any key in the first records can be asked for. */
  ignoreOtherFields(): void {
    if (this.ignoresOtherFields) return;
    this.ignoresOtherFields = true;
    this.ragged = true;
    this.remakeSample();
  }

  private remakeSample(): void {
    for (const row of this.ahead.splice(0) as RecordRow[]) {
      const { record, line, repeatedName } = row;
      this.ahead.push(record ? this.withPaths(this.recordRow(record, line, repeatedName)) : row);
    }
  }

  override column(name: string, field: FieldName): number {
    if (field === 'column') this.ignoreOtherFields();
    return super.column(name, field);
  }

  /** Call it before any row is taken. */
  async revise(revision: Revision): Promise<void> {
    this.revision = revision;
    for (const row of this.ahead.splice(0))
      if (!row.record || revision.keeps(row.record, row.line)) this.ahead.push(row);
    this.remakeSample();
    await this.ready();
  }

  override batches(wanted: Wanted): AsyncGenerator<Batch> {
    if (this.arrayWidth === undefined) {
      this.batchPaths = this.pathsFor(wanted);
      if (this.ignoresOtherFields) this.ragged = false;
    }
    return super.batches(wanted);
  }

  private pathsFor(wanted: Wanted): BatchPaths {
    const { header = [], keyOfColumn, ignoresOtherFields, revision } = this;
    const pathOf = (column: number) =>
      column in keyOfColumn
        ? pathOfKey(keyOfColumn[column])
        : parsePath(this.paths.find((path) => path.column === column)?.name ?? '');
    const numbers = wanted.numbers.map(pathOf);
    const keys = wanted.keys?.map(pathOf) ?? [];
    const columns = ignoresOtherFields ? [...numbers, ...keys] : [...header.keys()].map(pathOf);
    const all = [...columns, ...(revision?.needs.map(parsePath) ?? [])];
    // A revision may hold on to a record, or add fields to it.
    const parts = new WantedParts(all, { refusesOtherKeys: !ignoresOtherFields, reusesObjects: !revision });
    return { numbers, keys, all, parts };
  }

  private recordRow(record: JsonRecord, line: number, repeatedName?: InputError): RecordRow {
    const cells: Cell[] = new Array(this.header?.length ?? 0);
    let unknownKey: string | undefined;
    for (const [key, value] of record) {
      const column = this.columnOfKey.get(key) ?? (this.ragged ? this.addColumn(key) : undefined);
      if (column === undefined) unknownKey ??= key;
      else cells[column] = trimmed(value);
    }
    // A batch only indexes the cells. Other callers map over them, which would skip the holes of absent keys.
    return { cells: this.batchPaths ? cells : Array.from(cells), line, record, repeatedName, unknownKey };
  }

  /** Whether a record is faulty depends on the wanted columns, which were not known when the first rows were read. */
  protected override nextRow(): Row | undefined {
    const row: RecordRow | undefined = super.nextRow();
    if (!row) return undefined;
    if (this.ignoresOtherFields && this.batchPaths) {
      // Following a path throws only if the repeated name is on it.
      if (row.repeatedName) for (const path of this.batchPaths.all) follow(row.record, path);
    } else if (row.repeatedName) {
      throw row.repeatedName;
    } else if (row.unknownKey !== undefined) {
      row.fault = `${quote(row.unknownKey)} is not in the first record. Give every record the same names.`;
    }
    return row;
  }

  protected override async load(): Promise<boolean> {
    if (await this.items.load()) return true;
    const added = this.revision?.end?.() ?? [];
    this.revision = undefined;
    this.items = itemsAtHand(added.map((value) => ({ value, line: 0 })));
    return added.length > 0;
  }

  /** The next item at hand that the revision keeps. */
  private nextItem(): JsonItem | undefined {
    const { unscanned, revision } = this;
    this.unscanned = undefined;
    if (unscanned) return unscanned;
    while (true) {
      const item = this.items.next(this.batchPaths?.parts);
      if (!revision || !(item?.value instanceof Map) || revision.keeps(item.value, item.line)) return item;
    }
  }

  /** Skimmed records go straight into the batch. Anything doubtful is left for `read`. */
  protected override scan(batch: Batch): void {
    const { batchPaths } = this;
    while (batchPaths && batch.rows < batch.capacity) {
      const item = this.nextItem();
      if (!item?.skimmed || !(item.value instanceof Map) || !putRecord(batch, item.value, batchPaths)) {
        this.unscanned = item;
        return;
      }
      batch.lines[batch.rows++] = item.line;
    }
  }

  protected read(): Row | undefined {
    const item = this.nextItem();
    if (!item) return undefined;
    const { value, line, repeatedName, size = 0 } = item;
    const { arrayWidth } = this;
    this.bytesRead += size;
    if (this.bytesRead > MOST_SAMPLE_BYTES) this.sampleRows = 3;
    if (value instanceof Map && arrayWidth === undefined) return this.recordRow(value, line, repeatedName);
    if (value instanceof Map || arrayWidth === undefined) return { cells: [], line, fault: MIXED_ROWS };
    if (repeatedName) throw repeatedName;
    const cells = (Array.isArray(value) ? value : [value]).map(trimmed);
    if (cells.length === arrayWidth) return { cells, line };
    const fault = `the row has ${counted(cells.length, 'cell')}, and the first has ${arrayWidth}. Complete it.`;
    return { cells, line, fault };
  }
}

/** Fills the batch's next row. It gives false where a path is ambiguous in this record, which `read` then reports. */
function putRecord(batch: Batch, record: JsonRecord, { numbers, keys }: BatchPaths): boolean {
  const row = batch.rows;
  try {
    for (let i = 0; i < numbers.length; i++) batch.put(row * numbers.length + i, trimmed(follow(record, numbers[i])));
    for (let i = 0; i < keys.length; i++) batch.putKey(i, row, trimmed(follow(record, keys[i])));
    return true;
  } catch {
    return false;
  }
}
