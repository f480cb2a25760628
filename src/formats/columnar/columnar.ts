/** A table that is stored by columns, in groups of rows. Past the sample, a batch reads only the columns that it wants. */
import { InputError } from '../../problem/errors.js';
import type { Batch, Wanted } from '../batch.js';
import { type Cell, dateText } from '../cells.js';
import type { Json } from '../json/json.js';
import { checkLimit, damaged } from '../limits.js';
import { type Row, Table } from '../table.js';

export interface Group {
  rows: number;
  /** The values of a stored column, in pieces that are decoded as they are asked for. */
  pieces(column: number): Iterator<ArrayLike<unknown>>;
}

/** Whatever a library throws as it reads a file is a sign of damage. */
export function undecodable(name: string, error: unknown): InputError {
  return error instanceof InputError ? error : damaged(name, `it cannot be decoded (${(error as Error).message})`);
}

export function decoding<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw undecodable(name, error);
  }
}

/** `unscaled`·10^−scale, with every digit. */
export function decimalText(unscaled: bigint, scale: number): string {
  if (scale <= 0) return `${unscaled}${'0'.repeat(unscaled ? -scale : 0)}`;
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

function cellOf(value: unknown): Json {
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object' || value === null) return (value as Json | undefined) ?? null;
  if (value instanceof Date) return dateText(value);
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length).toString('hex');
  if (Array.isArray(value)) return value.map(cellOf);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return new Map(entries.map(([key, inner]) => [String(key), cellOf(inner)]));
}

/** A place in the values of a column. */
class Cursor {
  piece: ArrayLike<unknown> = [];
  at = 0;
  private readonly pieces: Iterator<ArrayLike<unknown>>;

  constructor(pieces: Iterator<ArrayLike<unknown>>) {
    this.pieces = pieces;
  }

  /** How many values `piece` has from `at`, which is at least one. */
  left(name: string): number {
    while (this.at === this.piece.length) {
      this.piece = decoding(name, () => this.pieces.next().value);
      this.at = 0;
      if (!this.piece) throw damaged(name, 'a column has too few values');
    }
    return this.piece.length - this.at;
  }
}

function putNumbers(batch: Batch, first: number, stride: number, { piece, at }: Cursor, count: number): void {
  const { values } = batch;
  for (let i = 0, index = first; i < count; i++, index += stride) {
    const value = piece[at + i];
    if (typeof value === 'number' && Math.abs(value) < 2 ** 53) values[index] = value;
    else batch.put(index, cellOf(value));
  }
}

interface Range {
  name: unknown;
  start: number;
  step: number;
}

/** The index that pandas notes in a file: stored columns by their names, or a range. */
function pandasIndex(note = '{}'): (string | Range)[] {
  const listed = JSON.parse(note.replace(/\bNaN\b/g, 'null')).index_columns ?? [];
  return listed.filter((level: string | Range) => typeof level === 'string' || level.name !== null);
}

export class ColumnarTable extends Table {
  /** For each column of the table, the stored one, or the range that it counts. */
  private readonly sources: (number | Range)[];
  private readonly groups: Iterator<Group> | AsyncIterator<Group>;
  private group: Group | undefined;
  /** Paths are followed row by row, but in these columns alone. */
  private needed: Set<number> | undefined;
  private cursors: Cursor[] = [];
  /** The rows that the group has left, and all the rows read. */
  private left = 0;
  private done = 0;

  /** pandas' index comes first, as in its CSV. */
  constructor(name: string, stored: string[], groups: Iterator<Group> | AsyncIterator<Group>, pandasNote?: string) {
    super(name);
    this.groups = groups;
    this.namesRows = true;
    this.hasTypes = true;
    this.style = { separator: ',', mark: '.' };
    const levels = decoding(name, () => pandasIndex(pandasNote));
    const index = levels
      .map((level) => (typeof level === 'string' ? stored.indexOf(level) : level))
      .filter((at) => at !== -1);
    this.indexColumns = index.length;
    this.sources = [...index, ...[...stored.keys()].filter((column) => !index.includes(column))];
    this.header = this.sources.map((source) =>
      typeof source === 'number' ? stored[source].trim().replace(/^__index_level_\d+__$/, '') : String(source.name),
    );
  }

  protected override async load(): Promise<boolean> {
    try {
      this.group = (await this.groups.next()).value;
    } catch (error) {
      throw undecodable(this.name, error);
    }
    this.left = this.group?.rows ?? 0;
    this.cursors = [];
    if (!(this.left >= 0)) throw damaged(this.name, 'a count of rows is wrong');
    checkLimit('inflated', 8 * (this.done + this.left), this.name);
    return this.group !== undefined;
  }

  private *counting({ start, step }: Range): Generator<number[]> {
    for (let row = this.done; ; row += 1024) yield Array.from({ length: 1024 }, (_, i) => start + (row + i) * step);
  }

  private cursor(column: number): Cursor {
    const source = this.sources[column];
    this.cursors[column] ??= new Cursor(
      typeof source === 'number' ? (this.group as Group).pieces(source) : this.counting(source),
    );
    return this.cursors[column];
  }

  override batches(wanted: Wanted): AsyncGenerator<Batch> {
    this.needed = new Set([...wanted.numbers, ...(wanted.keys ?? []), ...this.paths.map(({ from }) => from)]);
    return super.batches(wanted);
  }

  protected read(): Row | undefined {
    if (this.left === 0) return undefined;
    const cells = this.sources.map((_, column): Cell => {
      if (this.needed?.has(column) === false) return undefined;
      const cursor = this.cursor(column);
      cursor.left(this.name);
      return cellOf(cursor.piece[cursor.at++]);
    });
    this.left--;
    this.done++;
    return { cells, line: 0 };
  }

  protected override scan(batch: Batch): void {
    const { numbers, keys } = batch.wanted;
    while (batch.rows < batch.capacity && this.left > 0) {
      const [ofNumbers, ofKeys] = [numbers, keys].map((columns) => columns.map((column) => this.cursor(column)));
      const cursors = new Set([...ofNumbers, ...ofKeys]);
      let count = Math.min(this.left, batch.capacity - batch.rows);
      for (const cursor of cursors) count = Math.min(count, cursor.left(this.name));
      for (const [i, cursor] of ofNumbers.entries())
        putNumbers(batch, batch.rows * numbers.length + i, numbers.length, cursor, count);
      for (const [i, { piece, at }] of ofKeys.entries())
        for (let row = 0; row < count; row++) batch.putKey(i, batch.rows + row, cellOf(piece[at + row]));
      for (const cursor of cursors) cursor.at += count;
      batch.rows += count;
      this.left -= count;
      this.done += count;
    }
  }
}
