/** JSON values as the rows of a table. */
import type { InputError } from '../../problem/errors.js';
import type { FieldName } from '../../problem/fields.js';
import { counted, quote } from '../../problem/words.js';
import type { Batch, Wanted } from '../batch.js';
import { type Cell, cellText } from '../cells.js';
import { type Row, Table } from '../table.js';
import type { Json, JsonItem } from './json.js';
import type { Items } from './json-stream.js';
import { follow, type Path, parsePath } from './path.js';
import { Shape } from './shape.js';

export type JsonRecord = Map<string, Json>;

/** Corrects records on their way into a table. */
export interface Revision {
  /** The paths that it looks at. */
  needs: string[];
  /** False leaves the record out. It may change the record. */
  keeps(record: JsonRecord, line: number): boolean;
  /** Records to add after the last. */
  end?(): JsonRecord[];
}

interface RecordRow extends Row {
  repeat?: InputError;
  /** The first name that the header lacks. */
  stray?: string;
}

export function itemsAtHand(items: JsonItem[]): Items {
  let given = 0;
  return { next: () => items[given++], load: async () => false };
}

const MIXED_ROWS = 'the rows are empty or of different kinds. Make them all objects, or all arrays.';

const trimmed = (cell: Cell) => (typeof cell === 'string' ? cell.trim() : cell);

const toKey = (key: string): Path => ({ keys: [[key, undefined]], rest: undefined });

/** Rows that are arrays, records or lone values. */
export class JsonTable extends Table {
  /** Lets later records bring new names, which then extend the header. */
  ragged = false;
  /** The object that was taken for columns or for one record, for want of a better reading. */
  document: JsonRecord | undefined;
  private items: Items;
  private readonly columns = new Map<string, number>();
  private readonly keys: string[] = [];
  private width = 0;
  private bytes = 0;
  /** Columns were picked by name, so the other fields may be anything. */
  private picked = false;
  /** Known once the rows are asked for in batches: the paths of the columns that matter. */
  private wanted: (Path | undefined)[] | undefined;
  private numberPaths: (Path | undefined)[] = [];
  private keyPaths: (Path | undefined)[] = [];
  private shape: Shape | undefined;
  /** The item that `scan` did not take. */
  private left: JsonItem | undefined;
  protected override readonly scansPaths = true;
  private revision: Revision | undefined;

  constructor(name: string, first: Json | undefined, items: Items, header?: string[]) {
    super(name);
    this.items = items;
    this.namesRows = true;
    this.style = { separator: ',', mark: '.' };
    this.header = header?.map((title) => title.trim());
    if (first instanceof Map) for (const key of first.keys()) this.addColumn(key);
    else this.width = header?.length ?? (Array.isArray(first) ? first.length : 1);
  }

  private addColumn(key: string): number {
    this.header ??= [];
    this.columns.set(key, this.header.length);
    this.keys[this.header.length] = key;
    return this.header.push(key.trim()) - 1;
  }

  /** From here on only named columns matter. Any name in the first records is one. */
  ignoreOtherFields(): void {
    if (this.picked) return;
    this.picked = this.ragged = true;
    this.readAgain();
  }

  private readAgain(): void {
    for (const row of this.ahead.splice(0) as RecordRow[])
      this.ahead.push(row.record ? this.withPaths(this.recordRow(row.record, row.line, row.repeat)) : row);
  }

  override column(name: string, field: FieldName): number {
    if (field === 'column') this.ignoreOtherFields();
    return super.column(name, field);
  }

  /** Call it before any row is taken. */
  async revise(revision: Revision): Promise<void> {
    this.revision = revision;
    this.ahead.push(...this.ahead.splice(0).filter(({ record, line }) => !record || revision.keeps(record, line)));
    this.readAgain();
    await this.ready();
  }

  override batches(wanted: Wanted): AsyncGenerator<Batch> {
    const pathOf = (column: number) =>
      column in this.keys
        ? toKey(this.keys[column])
        : parsePath(this.paths.find((path) => path.column === column)?.name ?? '');
    if (this.width === 0) {
      const columns = this.picked ? [...wanted.numbers, ...(wanted.keys ?? [])] : [...(this.header ?? []).keys()];
      this.wanted = [...columns.map(pathOf), ...(this.revision?.needs.map(parsePath) ?? [])];
      [this.numberPaths, this.keyPaths] = [wanted.numbers.map(pathOf), wanted.keys?.map(pathOf) ?? []];
      this.shape = new Shape(this.wanted, { closed: !this.picked, fleeting: !this.revision });
      if (this.picked) this.ragged = false;
    }
    return super.batches(wanted);
  }

  private recordRow(record: JsonRecord, line: number, repeat?: InputError): RecordRow {
    const cells: Cell[] = new Array(this.header?.length ?? 0);
    let stray: string | undefined;
    for (const [key, value] of record) {
      const column = this.columns.get(key) ?? (this.ragged ? this.addColumn(key) : undefined);
      if (column === undefined) stray ??= key;
      else cells[column] = trimmed(value);
    }
    return { cells: this.shape ? cells : Array.from(cells), line, record, repeat, stray };
  }

  /** What is a fault depends on the columns that are wanted, which were not known when the first rows were read. */
  protected override nextRow(): Row | undefined {
    const row: RecordRow | undefined = super.nextRow();
    if (!row || (!row.repeat && row.stray === undefined)) return row;
    if (this.picked && this.wanted) {
      if (row.repeat) for (const path of this.wanted) follow(row.record, path);
    } else if (row.repeat) throw row.repeat;
    else row.fault = `${quote(row.stray ?? '')} is not in the first record. Give every record the same names.`;
    return row;
  }

  protected override async load(): Promise<boolean> {
    if (await this.items.load()) return true;
    const last = this.revision?.end?.() ?? [];
    this.revision = undefined;
    this.items = itemsAtHand(last.map((value) => ({ value, line: 0 })));
    return last.length > 0;
  }

  private nextItem(): JsonItem | undefined {
    let item = this.left ?? this.items.next(this.shape);
    while (!this.left && item?.value instanceof Map && this.revision?.keeps(item.value, item.line) === false)
      item = this.items.next(this.shape);
    this.left = undefined;
    return item;
  }

  /** Records go straight into the batch, with no row between. Anything doubtful is left for `read`. */
  protected override scan(batch: Batch): void {
    const { numberPaths, keyPaths } = this;
    for (let item: JsonItem | undefined; this.shape && batch.rows < batch.capacity; batch.rows++) {
      item = this.left = this.nextItem();
      if (!item?.skimmed || !(item.value instanceof Map)) return;
      const { rows } = batch;
      try {
        for (let i = 0; i < numberPaths.length; i++)
          batch.put(rows * numberPaths.length + i, trimmed(follow(item.value, numberPaths[i])));
        for (let i = 0; i < keyPaths.length; i++)
          batch.keys[i].put(rows, cellText(trimmed(follow(item.value, keyPaths[i]))));
      } catch {
        return;
      }
      batch.lines[rows] = item.line;
      this.left = undefined;
    }
  }

  protected read(): Row | undefined {
    const item = this.nextItem();
    if (!item) return undefined;
    const { value, line, repeat, size = 0 } = item;
    this.bytes += size;
    // One record of a log may hold megabytes.
    if (this.bytes > 2 ** 23) this.sampleRows = 3;
    if (value instanceof Map !== (this.width === 0)) return { cells: [], line, fault: MIXED_ROWS };
    if (value instanceof Map) return this.recordRow(value, line, repeat);
    if (repeat) throw repeat;
    const cells = (Array.isArray(value) ? value : [value]).map(trimmed);
    if (cells.length === this.width) return { cells, line };
    const fault = `the row has ${counted(cells.length, 'cell')}, and the first has ${this.width}. Complete it.`;
    return { cells, line, fault };
  }
}
