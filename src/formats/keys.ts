import { viewOf } from './source.js';

/** Up to this length, copying ASCII letter by letter is quicker than a call of `Buffer.write`. */
const SHORT_TEXT = 24;

/** A column of text as trimmed UTF-8, so that ids can be hashed and compared without making a string for each row. */
export class Keys {
  bytes = Buffer.alloc(2 ** 12);
  view = viewOf(this.bytes);
  /** A row's bytes run from `offsets[row]` to `offsets[row + 1]`. A null is empty. */
  readonly offsets: Int32Array;
  /** For each row, 1 if its format has types and says that the cell is text. */
  readonly typedText: Uint8Array;

  constructor(capacity: number) {
    this.offsets = new Int32Array(capacity + 1);
    this.typedText = new Uint8Array(capacity);
  }

  text(row: number): string {
    return this.bytes.toString('utf8', this.offsets[row], this.offsets[row + 1]);
  }

  /** Whether the file itself says that the cell is text, as JSON does of `"1.10"`. A CSV file never does. */
  isTypedText(row: number): boolean {
    return this.typedText[row] === 1;
  }

  /** Makes room for `length` bytes in the row. */
  reserve(row: number, length: number): Buffer {
    const needed = this.offsets[row] + length;
    if (needed > this.bytes.length) {
      this.bytes = Buffer.concat([this.bytes], 2 * needed);
      this.view = viewOf(this.bytes);
    }
    return this.bytes;
  }

  /** Sets a row. Rows must be set in order, from the first. */
  put(row: number, text: string): void {
    const bytes = this.reserve(row, 3 * text.length);
    const start = this.offsets[row];
    let copied = 0;
    if (text.length < SHORT_TEXT)
      for (; copied < text.length && text.charCodeAt(copied) < 128; copied++)
        bytes[start + copied] = text.charCodeAt(copied);
    const length = copied === text.length ? copied : bytes.write(text, start);
    this.offsets[row + 1] = start + length;
  }
}
