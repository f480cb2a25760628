/** Cuts a JSON file into values, so that JSON Lines and long arrays of records are never held whole. */
import { faultAt, type InputError, type Place } from '../../problem/errors.js';
import { CLOSE_ARRAY, COMMA, LINE_FEED, OPEN_ARRAY, OPEN_OBJECT, SPACE } from '../ascii.js';
import { decodeText } from '../encoding.js';
import { checkLimit } from '../limits.js';
import { ByteReader } from '../reader.js';
import type { Source } from '../source.js';
import { extentOf } from './extent.js';
import type { Items, JsonItem } from './items.js';
import { parseItem, parseOrdinaryRecord } from './json.js';
import { type Skim, skimmerOf } from './skim.js';
import type { WantedParts } from './wanted-parts.js';

/**
 * A walk through the file. It yields each item that it finds, and yields undefined where it needs more bytes. So it can
 * be written as plain loops, although the bytes come asynchronously.
 */
export type Walk<Result = void> = Generator<JsonItem | undefined, Result>;

/** A value of more bytes than this is checked against the limits before it is built. */
const LARGE_VALUE = 2 ** 20;

export class JsonStream implements Items {
  line = 1;
  name: string;
  readonly reader: ByteReader;
  /** By default the file is JSON Lines, or one value. */
  walk: Walk = this.topLevelValues();
  /** What the caller of `next` wants of the item. */
  wanted: WantedParts | undefined;
  private readonly numbersAsText: boolean;
  private skimmer: { bytes: Buffer; skim: Skim } | undefined;
  private isAfterListItem = false;
  private needsBytes = true;

  constructor(name: string, source: Source, numbersAsText = false) {
    this.name = name;
    this.reader = new ByteReader(source);
    this.numbersAsText = numbersAsText;
  }

  get place(): Place {
    return { file: this.name, line: this.line };
  }

  /** Turns to another file and loads all of it. One stream serves all the entries of an archive, so that they share a buffer. */
  async loadWhole(name: string, source: Source, size: number): Promise<void> {
    checkLimit('jsonBytes', size, name);
    this.reader.restart(source, size + 1);
    this.name = name;
    this.line = 1;
    this.walk = this.topLevelValues();
    this.needsBytes = true;
    await this.load();
  }

  next(wanted?: WantedParts): JsonItem | undefined {
    if (this.needsBytes) return undefined;
    const listItem = wanted && this.isAfterListItem && this.skimNextListItem(wanted);
    if (listItem) return listItem;
    this.wanted = wanted;
    const { value, done } = this.walk.next();
    this.needsBytes = !done && !value;
    return value ?? undefined;
  }

  /** A fast path for the next item of a list. It spares resuming each of the nested walks that lead to the list. */
  private skimNextListItem(wanted: WantedParts): JsonItem | undefined {
    if (this.peek() !== COMMA) return undefined;
    const { reader, line } = this;
    const comma = reader.position++;
    this.peek();
    const item = this.skim(wanted);
    if (item) return item;
    reader.position = comma;
    this.line = line;
    return undefined;
  }

  async load(): Promise<boolean> {
    checkLimit('jsonBytes', this.reader.end - this.reader.position, this.name);
    if (!this.needsBytes) return false;
    this.needsBytes = false;
    return this.reader.fill();
  }

  /** Skips blanks and gives the next byte, without consuming it. It gives 0 at the end of the window. */
  peek(): number {
    const { reader } = this;
    for (; reader.position < reader.end && reader.bytes[reader.position] <= SPACE; reader.position++)
      if (reader.bytes[reader.position] === LINE_FEED) this.line++;
    return reader.bytes[reader.position];
  }

  /** Like `peek`, but it waits for more bytes, and so gives 0 only at the end of the file. */
  *peekAhead(): Walk<number> {
    while (!this.peek() && !this.reader.ended) yield;
    return this.peek();
  }

  /** The array or object that comes next, if it is whole in the window and has nothing unusual in it. */
  skim(wanted?: WantedParts): JsonItem | undefined {
    const { reader, line } = this;
    if (this.skimmer?.bytes !== reader.bytes) this.skimmer = { bytes: reader.bytes, skim: skimmerOf(reader.bytes) };
    const found = this.skimmer.skim(reader.position, wanted);
    if (!found) return undefined;
    reader.position = found.end;
    this.line += found.lines;
    return { value: found.value, line, skimmed: true };
  }

  /** The next value, unless the window cuts it. */
  private valueAtHand(nested: boolean, wanted?: WantedParts): JsonItem | undefined {
    const skimmed = wanted && this.skim(wanted);
    if (skimmed) return skimmed;
    const { reader, name, line, place, numbersAsText } = this;
    const start = reader.position;
    const extent = extentOf(reader, nested, place);
    const size = extent.end - start;
    const isLarge = size > LARGE_VALUE;
    if (isLarge) {
      checkLimit('jsonContainers', extent.containers, place);
      checkLimit('jsonValues', extent.commas, place);
      checkLimit('jsonBytes', size, place);
    }
    if (!extent.isComplete && !reader.ended) return undefined;
    reader.position = extent.end;
    this.line += extent.lines;
    const text = decodeText(reader.bytes, start, extent.end);
    const value = isLarge || numbersAsText ? undefined : parseOrdinaryRecord(text, extent.colons);
    return value === undefined ? { ...parseItem(text, name, line, numbersAsText), size } : { value, line, size };
  }

  /** The value that starts here. It is `nested` if it is part of a list or an object. */
  *value(nested: boolean, wanted?: WantedParts): Walk<JsonItem> {
    while (true) {
      const item = this.valueAtHand(nested, wanted);
      if (item) return item;
      yield;
    }
  }

  expected(what: string): InputError {
    const remedy = this.peek() ? 'JSON has no comments and no trailing commas.' : 'The file may be cut off.';
    return faultAt(this.place, 'format', `expected ${what}.`, remedy);
  }

  /**
   * Steps to the next entry of a list or an object: over the opening bracket for the first, and otherwise over a comma.
   * Where there is none, it steps over the closing bracket and gives false.
   */
  *stepToEntry(isFirst: boolean, closer: number): Walk<boolean> {
    const { reader } = this;
    if (isFirst) reader.position++;
    const byte = this.peek() || (yield* this.peekAhead());
    if (byte === closer) {
      reader.position++;
      return false;
    }
    if (isFirst) return true;
    if (byte !== COMMA) throw this.expected(`a comma or ${String.fromCharCode(closer)}`);
    reader.position++;
    if (!this.peek()) yield* this.peekAhead();
    return true;
  }

  private *topLevelValues(): Walk {
    // Trying `peek` and `valueAtHand` first spares making a generator for each line.
    while (this.peek() || (yield* this.peekAhead()))
      yield this.valueAtHand(false, this.wanted) ?? (yield* this.value(false, this.wanted));
  }

  /** The items of the array that starts here. With `onlyRows`, each must be an array or an object. */
  *listItems(onlyRows = false): Walk {
    for (let isFirst = true; yield* this.stepToEntry(isFirst, CLOSE_ARRAY); isFirst = false) {
      if (onlyRows && this.peek() !== OPEN_ARRAY && this.peek() !== OPEN_OBJECT)
        throw this.expected('another row, as an array or an object');
      const item = yield* this.value(true, this.wanted);
      this.isAfterListItem = true;
      yield item;
      this.isAfterListItem = false;
    }
  }

  /** A file that is one array of rows. */
  *rowsOfArray(): Walk {
    yield* this.peekAhead();
    yield* this.listItems(true);
    if (yield* this.peekAhead()) throw this.expected('the end of the file');
  }
}
