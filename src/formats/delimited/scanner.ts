/** The fast path from bytes to a batch. It declines any row that is not plain, and agrees to the bit on the rest. */
import { BACKSLASH, LINE_FEED, QUOTE, RETURN, SPACE } from '../ascii.js';
import type { Batch, Keys } from '../batch.js';
import type { NumberStyle } from '../cells.js';
import { decodeText } from '../encoding.js';
import { viewOf } from '../source.js';
import type { RecordReader } from './records.js';
import { cursor, scanNumbers } from './scan-numbers.js';
import { copyKey, nextStop, Words } from './scan-text.js';

export class Scanner {
  readonly batch: Batch;
  private readonly records: RecordReader;
  private readonly separator: number;
  private readonly mark: number;
  /** For each column, its place among the batch's numbers and among its keys, or −1. */
  private readonly numberAt: Int32Array;
  private readonly keyAt: Int32Array;
  /** The numeric columns that follow it, which one loop can read with it. */
  private readonly run: Int32Array;
  /** A column that is wanted twice is left to the general path. */
  private readonly able: boolean;
  private readonly words = new Words();
  /** Line ends inside the quoted cells of the row. */
  private breaks = 0;

  constructor(records: RecordReader, batch: Batch, { separator, mark }: NumberStyle, width: number) {
    this.records = records;
    this.batch = batch;
    this.separator = separator.charCodeAt(0);
    this.mark = mark === separator ? -1 : (mark ?? '.').charCodeAt(0);
    const lists = [batch.wanted.numbers, batch.wanted.keys];
    const [numberAt, keyAt] = lists.map((columns) => {
      const places = new Int32Array(width).fill(-1);
      for (let i = 0; i < columns.length; i++) places[columns[i]] = i;
      return places;
    });
    [this.numberAt, this.keyAt, this.run] = [numberAt, keyAt, new Int32Array(width)];
    this.able =
      this.separator < 128 &&
      [numberAt, keyAt].every((places, i) => lists[i].every((column, at) => places[column] === at));
    for (let column = width - 2; column >= 0; column--)
      if (numberAt[column + 1] === numberAt[column] + 1 && keyAt[column] < 0 && keyAt[column + 1] < 0)
        this.run[column] = this.run[column + 1] + 1;
  }

  /** Just past the closing quote; −1 if the window ends first, or it takes a count of backslashes to tell. */
  private quotedEnd(bytes: Uint8Array, view: DataView, start: number): number {
    for (let i = start + 1; ; i++) {
      i = nextStop(bytes, view, i, QUOTE);
      const byte = bytes[i];
      if (byte === QUOTE) {
        if (this.records.escapes && bytes[i - 1] === BACKSLASH) {
          if (bytes[i - 2] === BACKSLASH) return -1;
        } else if (bytes[++i] !== QUOTE) return i;
      } else if (byte === 0) return -1;
      else if (byte === RETURN || (byte === LINE_FEED && bytes[i - 1] !== RETURN)) this.breaks++;
    }
  }

  /** Reads a cell of any kind, and returns where it ends, or −1. `index` is its place in the batch's values. */
  private cell(bytes: Buffer, view: DataView, start: number, index: number, key: number): number {
    const { batch } = this;
    const quotes = bytes[start] === QUOTE ? 1 : 0;
    const end = quotes ? this.quotedEnd(bytes, view, start) : nextStop(bytes, view, start, this.separator);
    if (end < 0 || bytes[end] === 0 || bytes[end] === QUOTE) return -1;
    if (key < 0 && index < 0) return end;
    if (quotes && this.records.escapes && bytes.subarray(start, end).includes(BACKSLASH)) return -1;
    const whole = !quotes || (key >= 0 && nextStop(bytes, view, start + 1, QUOTE) === end - 1);
    const copied =
      key < 0 || (whole && copyKey(bytes, view, start + quotes, end - quotes, batch.keys[key], batch.rows));
    if (copied && index < 0) return end;
    const text = this.words.text(bytes, start + quotes, end - quotes);
    if (!copied) batch.keys[key].put(batch.rows, text);
    if (index >= 0) batch.put(index, text);
    return end;
  }

  /** Returns where the next row starts; −1 if this one is not plain. */
  private row(bytes: Buffer, view: DataView, start: number, first: number): number {
    const { separator, numberAt, keyAt, run } = this;
    let i = start;
    while (bytes[i] === SPACE) i++;
    const lead = bytes[i];
    // It may be an empty row.
    if (lead < SPACE || lead === 44 || lead === 59 || (lead === QUOTE && bytes[i + 1] === QUOTE)) return -1;
    if (lead > 127 && /^\s/.test(decodeText(bytes, i, i + (lead < 0xe0 ? 2 : 3)))) return -1;
    for (let column = 0; ; column++) {
      while (bytes[i] === SPACE) i++;
      let index = numberAt[column] < 0 ? -1 : first + numberAt[column];
      let end = -1;
      if (index >= 0) {
        const left = numberAt.length - column;
        end = scanNumbers(bytes, view, i, separator, this.mark, this.batch.values, index, index + run[column], left);
        column += end < 0 ? cursor.index - index : run[column];
        if (end < 0) ({ index, at: i } = cursor);
        else if (keyAt[column] >= 0) end = this.cell(bytes, view, i, -1, keyAt[column]);
      }
      // Between spaces, a cell of other blanks is none.
      if (end < 0 && separator === SPACE && (bytes[i] < SPACE || bytes[i] > 127)) return -1;
      i = end < 0 ? this.cell(bytes, view, i, index, keyAt[column]) : end;
      if (i < 0 || column === numberAt.length - 1) break;
      if (bytes[i++] !== separator) return -1;
    }
    if (i < 0) return -1;
    if (bytes[i] === separator) i++;
    if (bytes[i] === RETURN) i++;
    return bytes[i] === LINE_FEED ? i + 1 : -1;
  }

  /** The commonest rows, of wanted numbers alone: one call reads all that the batch lacks. */
  private numericRows(bytes: Buffer, view: DataView): void {
    const { batch, records, separator, mark } = this;
    const { values, lines, capacity, rows: first } = batch;
    const { reader } = records;
    const width = batch.wanted.numbers.length;
    const end = scanNumbers(
      bytes,
      view,
      reader.position,
      separator,
      mark,
      values,
      first * width,
      capacity * width - 1,
      width,
    );
    const isWhole = end >= 0 && bytes[end] === LINE_FEED;
    batch.rows = isWhole ? capacity : Math.floor(cursor.index / width);
    if (batch.rows > first) reader.position = 1 + (isWhole ? end : bytes.lastIndexOf(LINE_FEED, cursor.at - 1));
    const offset = records.lines + 1 - first;
    records.lines += batch.rows - first;
    for (let row = first, { rows } = batch; row < rows; row++) lines[row] = offset + row;
  }

  /** The same after a plain id. With few columns, `row` would take twice as long. */
  private rowsWithIds(bytes: Buffer, view: DataView): void {
    const { batch, records, separator, mark } = this;
    const { values, lines, capacity } = batch;
    const width = batch.wanted.numbers.length;
    const ids: Keys | undefined = batch.keys[0];
    const { reader } = records;
    while (batch.rows < capacity) {
      const start = reader.position;
      const stop = nextStop(bytes, view, start, separator);
      if (bytes[stop] !== separator || bytes[start] <= SPACE) return;
      if (ids && !copyKey(bytes, view, start, stop, ids, batch.rows)) return;
      const first = batch.rows * width;
      const end = scanNumbers(bytes, view, stop + 1, separator, mark, values, first, first + width - 1, width);
      if (end < 0 || bytes[end] !== LINE_FEED) return;
      reader.position = end + 1;
      lines[batch.rows++] = ++records.lines;
    }
  }

  /** Adds rows to the batch while they are plain, and tells whether there were any. */
  scan(): boolean {
    const { batch, records } = this;
    const { reader } = records;
    const { bytes } = reader;
    const view = viewOf(bytes);
    const width = batch.wanted.numbers.length;
    const before = batch.rows;
    const lead = this.numberAt.length - width;
    const numeric =
      lead <= 1 &&
      this.numberAt[lead] === 0 &&
      this.run[lead] === width - 1 &&
      batch.wanted.keys.every((key) => key < lead);
    while (this.able && batch.rows < batch.capacity) {
      if (numeric && lead > 0) this.rowsWithIds(bytes, view);
      else if (numeric) this.numericRows(bytes, view);
      if (batch.rows === batch.capacity) break;
      this.breaks = 0;
      const first = batch.rows * width;
      const next = this.row(bytes, view, reader.position, first);
      if (next < 0) {
        if (batch.odd.size > 0) for (let i = 0; i < width; i++) batch.odd.delete(first + i);
        break;
      }
      reader.position = next;
      batch.lines[batch.rows++] = records.lines + 1;
      records.lines += this.breaks + 1;
    }
    return batch.rows > before;
  }
}
