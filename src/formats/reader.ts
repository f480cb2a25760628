import { readInto, type Source } from './source.js';

/** A scanner may read four bytes at once, from as far as the end. */
const SPARE = 4;

/** A window on a source, for parsers that are plain loops. `bytes[end]` is always 0, which stops a scanner. */
export class ByteReader {
  bytes: Buffer;
  position = 0;
  end = 0;
  /** The window reaches the end of the source. */
  ended = false;
  private source: Source;

  constructor(source: Source, size = 2 ** 18) {
    this.source = source;
    this.bytes = Buffer.alloc(size + SPARE);
  }

  /** Turns to another source, with a window of at least this size. */
  restart(source: Source, size: number): void {
    this.source = source;
    if (this.bytes.length < size + SPARE) this.bytes = Buffer.allocUnsafe(Math.ceil(1.25 * size) + SPARE);
    this.position = 0;
    this.end = 0;
    this.ended = false;
  }

  /** Reads on, keeping the bytes from `position`. The window grows, so a parser may start a long item over. */
  async fill(): Promise<boolean> {
    if (this.ended) return false;
    const kept = this.bytes.subarray(this.position, this.end);
    if (2 * kept.length + SPARE > this.bytes.length) this.bytes = Buffer.allocUnsafe(2 * this.bytes.length);
    kept.copy(this.bytes);
    this.position = 0;
    this.end = kept.length + (await readInto(this.source, this.bytes.subarray(kept.length, -SPARE)));
    this.bytes[this.end] = 0;
    this.ended = this.end < this.bytes.length - SPARE;
    return true;
  }
}
