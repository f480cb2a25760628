/**
 * The fast path from the bytes of a delimited file to a batch. It declines any row that is not plain, and leaves that
 * to the general path. On all other rows the two agree to the bit.
 */
import { BACKSLASH, COMMA, LINE_FEED, QUOTE, RETURN, SEMICOLON, SPACE } from '../ascii.js';
import type { Batch } from '../batch.js';
import type { NumberStyle } from '../cells.js';
import { decodeText } from '../encoding.js';
import type { Keys } from '../keys.js';
import { viewOf } from '../source.js';
import type { RecordReader } from './records.js';
import { cursor, scanNumbers } from './scan-numbers.js';
import { copyKey, nextStop, RecentTexts } from './scan-text.js';
import { DECLINED, NO_BYTE, UNWANTED } from './sentinels.js';

/** For each column of a table, its index in a list of wanted columns, or `UNWANTED`. */
function indicesIn(wanted: number[], width: number): Int32Array {
  const indices = new Int32Array(width).fill(UNWANTED);
  for (let i = 0; i < wanted.length; i++) indices[wanted[i]] = i;
  return indices;
}

/** Whether a row that starts here may be an empty one: a line end, separators alone, `""`, or a blank beyond ASCII. */
function mayBeEmpty(bytes: Buffer, start: number): boolean {
  const first = bytes[start];
  if (first < SPACE || first === COMMA || first === SEMICOLON) return true;
  if (first === QUOTE) return bytes[start + 1] === QUOTE;
  return first > 127 && /^\s/.test(decodeText(bytes, start, start + (first < 0xe0 ? 2 : 3)));
}

export class Scanner {
  readonly batch: Batch;
  private readonly records: RecordReader;
  private readonly separator: number;
  private readonly decimalMark: number;
  /** For each column, its index among the batch's numbers, or `UNWANTED`. */
  private readonly numberIndex: Int32Array;
  /** For each column, its index among the batch's keys, or `UNWANTED`. */
  private readonly keyIndex: Int32Array;
  /** For each column, how many numeric columns follow it that one loop can read with it. */
  private readonly numbersAfter: Int32Array;
  /** False where a column is wanted twice, or the separator has several bytes. */
  private readonly canScan: boolean;
  /** The two commonest forms of a row, which have loops of their own. */
  private readonly form: 'numbers' | 'id-and-numbers' | 'other' = 'other';
  private readonly recentTexts = new RecentTexts();
  /** The number of line ends inside the quoted cells of the current row. */
  private innerLineEnds = 0;

  constructor(records: RecordReader, batch: Batch, { separator, mark }: NumberStyle, width: number) {
    const { numbers, keys } = batch.wanted;
    const numberIndex = indicesIn(numbers, width);
    const keyIndex = indicesIn(keys, width);
    const numbersAfter = new Int32Array(width);
    for (let column = width - 2; column >= 0; column--) {
      const isNextNumber = numberIndex[column + 1] === numberIndex[column] + 1;
      if (isNextNumber && keyIndex[column] === UNWANTED && keyIndex[column + 1] === UNWANTED)
        numbersAfter[column] = numbersAfter[column + 1] + 1;
    }
    this.records = records;
    this.batch = batch;
    this.separator = separator.charCodeAt(0);
    this.decimalMark = mark === separator ? NO_BYTE : (mark ?? '.').charCodeAt(0);
    this.numberIndex = numberIndex;
    this.keyIndex = keyIndex;
    this.numbersAfter = numbersAfter;
    this.canScan =
      this.separator < 128 &&
      numbers.every((column, i) => numberIndex[column] === i) &&
      keys.every((column, i) => keyIndex[column] === i);
    const leading = width - numbers.length;
    const endsInNumbers = numberIndex[leading] === 0 && numbersAfter[leading] === numbers.length - 1;
    if (leading <= 1 && endsInNumbers && keys.every((column) => column < leading))
      this.form = leading === 0 ? 'numbers' : 'id-and-numbers';
  }

  /** The position past the closing quote. It declines if the window ends first, or backslashes must be counted. */
  private quotedEnd(bytes: Uint8Array, view: DataView, start: number): number {
    for (let i = start + 1; ; i++) {
      i = nextStop(bytes, view, i, QUOTE);
      const byte = bytes[i];
      if (byte === QUOTE) {
        if (this.records.usesEscapes && bytes[i - 1] === BACKSLASH) {
          if (bytes[i - 2] === BACKSLASH) return DECLINED;
        } else {
          i++;
          if (bytes[i] !== QUOTE) return i;
        }
      } else if (byte === 0) return DECLINED;
      else if (byte === RETURN || (byte === LINE_FEED && bytes[i - 1] !== RETURN)) this.innerLineEnds++;
    }
  }

  /** Reads a cell of any kind into `values[valueIndex]` and `keys[key]`, where wanted. It returns where the cell ends. */
  private readCell(bytes: Buffer, view: DataView, start: number, valueIndex: number, key: number): number {
    const { batch } = this;
    const isQuoted = bytes[start] === QUOTE;
    const end = isQuoted ? this.quotedEnd(bytes, view, start) : nextStop(bytes, view, start, this.separator);
    if (end === DECLINED || bytes[end] === 0 || bytes[end] === QUOTE) return DECLINED;
    if (key === UNWANTED && valueIndex === UNWANTED) return end;
    if (isQuoted && this.records.usesEscapes && bytes.subarray(start, end).includes(BACKSLASH)) return DECLINED;
    const textStart = isQuoted ? start + 1 : start;
    const textEnd = isQuoted ? end - 1 : end;
    let lacksKey = key !== UNWANTED;
    if (lacksKey && (!isQuoted || nextStop(bytes, view, textStart, QUOTE) === textEnd))
      lacksKey = !copyKey(bytes, view, textStart, textEnd, batch.keys[key], batch.rows);
    if (!lacksKey && valueIndex === UNWANTED) return end;
    const text = this.recentTexts.decode(bytes, textStart, textEnd);
    if (lacksKey) batch.keys[key].put(batch.rows, text);
    if (valueIndex !== UNWANTED) batch.put(valueIndex, text);
    return end;
  }

  /** Reads a row of any form, whose numbers go to `values` from `firstValue` on. It returns where the next row starts. */
  private readRow(bytes: Buffer, view: DataView, start: number, firstValue: number): number {
    const { separator, decimalMark, numberIndex, keyIndex, numbersAfter } = this;
    const { values } = this.batch;
    const width = numberIndex.length;
    let i = start;
    while (bytes[i] === SPACE) i++;
    if (mayBeEmpty(bytes, i)) return DECLINED;
    for (let column = 0; ; column++) {
      while (bytes[i] === SPACE) i++;
      let valueIndex = UNWANTED;
      let end = DECLINED;
      if (numberIndex[column] !== UNWANTED) {
        valueIndex = firstValue + numberIndex[column];
        const lastIndex = valueIndex + numbersAfter[column];
        end = scanNumbers(bytes, view, i, separator, decimalMark, values, valueIndex, lastIndex, width - column);
        if (end === DECLINED) {
          // The numbers before the cursor were read. The cell at the cursor is read as text.
          column += cursor.index - valueIndex;
          valueIndex = cursor.index;
          i = cursor.at;
        } else {
          column += numbersAfter[column];
          if (keyIndex[column] !== UNWANTED) end = this.readCell(bytes, view, i, UNWANTED, keyIndex[column]);
        }
      }
      if (end === DECLINED) {
        // Where spaces separate, a tab or another blank is no cell of its own.
        if (separator === SPACE && (bytes[i] < SPACE || bytes[i] > 127)) return DECLINED;
        end = this.readCell(bytes, view, i, valueIndex, keyIndex[column]);
        if (end === DECLINED) return DECLINED;
      }
      i = end;
      if (column === width - 1) break;
      if (bytes[i] !== separator) return DECLINED;
      i++;
    }
    if (bytes[i] === separator) i++;
    if (bytes[i] === RETURN) i++;
    return bytes[i] === LINE_FEED ? i + 1 : DECLINED;
  }

  /** Reads rows of wanted numbers alone. One call of `scanNumbers` reads all that the batch lacks. */
  private readNumericRows(bytes: Buffer, view: DataView): void {
    const { batch, records, separator, decimalMark } = this;
    const { values, lines, capacity, rows: firstRow } = batch;
    const { reader } = records;
    const width = batch.wanted.numbers.length;
    const first = firstRow * width;
    const last = capacity * width - 1;
    const end = scanNumbers(bytes, view, reader.position, separator, decimalMark, values, first, last, width);
    const isFull = end !== DECLINED && bytes[end] === LINE_FEED;
    batch.rows = isFull ? capacity : Math.floor(cursor.index / width);
    if (batch.rows > firstRow) reader.position = 1 + (isFull ? end : bytes.lastIndexOf(LINE_FEED, cursor.at - 1));
    const lineOfRowZero = records.lines + 1 - firstRow;
    records.lines += batch.rows - firstRow;
    for (let row = firstRow, { rows } = batch; row < rows; row++) lines[row] = lineOfRowZero + row;
  }

  /** Reads rows of a plain id and then wanted numbers. With few columns, `readRow` would take twice as long. */
  private readRowsWithIds(bytes: Buffer, view: DataView): void {
    const { batch, records, separator, decimalMark } = this;
    const { values, lines, capacity } = batch;
    const width = batch.wanted.numbers.length;
    const ids: Keys | undefined = batch.keys[0];
    const { reader } = records;
    while (batch.rows < capacity) {
      const start = reader.position;
      const idEnd = nextStop(bytes, view, start, separator);
      if (bytes[idEnd] !== separator || bytes[start] <= SPACE) return;
      if (ids && !copyKey(bytes, view, start, idEnd, ids, batch.rows)) return;
      const first = batch.rows * width;
      const end = scanNumbers(bytes, view, idEnd + 1, separator, decimalMark, values, first, first + width - 1, width);
      if (end === DECLINED || bytes[end] !== LINE_FEED) return;
      reader.position = end + 1;
      lines[batch.rows++] = ++records.lines;
    }
  }

  /** Adds rows to the batch while they are plain, and tells whether there were any. */
  scan(): boolean {
    const { batch, records, form } = this;
    const { reader } = records;
    const { bytes } = reader;
    const view = viewOf(bytes);
    const width = batch.wanted.numbers.length;
    const rowsBefore = batch.rows;
    while (this.canScan && batch.rows < batch.capacity) {
      if (form === 'id-and-numbers') this.readRowsWithIds(bytes, view);
      else if (form === 'numbers') this.readNumericRows(bytes, view);
      if (batch.rows === batch.capacity) break;
      this.innerLineEnds = 0;
      const firstValue = batch.rows * width;
      const next = this.readRow(bytes, view, reader.position, firstValue);
      if (next === DECLINED) {
        // The general path reads the row again, so what was noted of it must go.
        if (batch.nonNumbers.size > 0) for (let i = 0; i < width; i++) batch.nonNumbers.delete(firstValue + i);
        break;
      }
      reader.position = next;
      batch.lines[batch.rows++] = records.lines + 1;
      records.lines += this.innerLineEnds + 1;
    }
    return batch.rows > rowsBefore;
  }
}
